// The pages of a book.

#import "common.typ": *

#let whole-book(render) = {
  set document(title: book.title, author: book.authors, date: none)
  set page(paper: if book.paper == "letter" { "us-letter" } else { book.paper }, margin: 18mm, columns: column-count)
  set text(size: 10pt, lang: book.language)
  set par(justify: true)
  for chapter in book.chapters {
    mark(chapter.anchor)
    heading(chapter.title)
    render(chapter.body)
  }
}
