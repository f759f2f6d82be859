// Sets each node with the function for its kind, and hands the chapters to the page design.

#import "common.typ": book, mark
#import "design.typ"
#import "games.typ"
#import "quizzes.typ"
#import "text.typ" as markdown
#import "worksheet.typ"

#let kinds = markdown.kinds + games.kinds + quizzes.kinds

#let render(data) = if type(data) == dictionary {
  mark(data.at("anchor", default: none))
  kinds.at(data.kind)(data, render)
} else if type(data) == array {
  for item in data { render(item) }
} else [#data]

#if book.worksheet { worksheet.whole-sheet(render) } else { design.whole-book(render) }
