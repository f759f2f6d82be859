// The pages of a worksheet: three rows of quizzes to a page, and then the solutions.

#import "common.typ": *
#import "design.typ": text-style
#import "quizzes.typ": board, details, is-wide, question

#let is-small = book.paper == "a5"
#let rows-to-a-page = 3
#let gutter = if is-small { 5mm } else { 7mm }
#let row-gap = if is-small { 3mm } else { 5mm }
#let line-height = if is-small { 5mm } else { 6.5mm } // of handwriting
#let lowest-board = if is-small { 27mm } else { 38mm }

// Ticking a choice needs less room than writing a line of play.
#let lines-wanted(quiz) = if quiz.choices != () or is-small { 1 } else { 2 }

#let writing-lines(count) = for _ in range(count) {
  block(width: 100%, height: line-height, spacing: 0pt, stroke: (bottom: (thickness: .5pt, dash: "dotted")))
}

// The boards stand level, and shrink to make room for the text. Only when they can shrink no more does the row grow.
#let row(quizzes, columns, area, render) = {
  let width = (area.width - (columns - 1) * gutter) / columns
  let height = (area.height - (rows-to-a-page - 1) * row-gap) / rows-to-a-page - .1pt
  let gap = 1.6mm
  let tallest(parts) = calc.max(..parts.map(part => measure(part, width: width).height))
  let above = quizzes.map(quiz => question(quiz, render))
  let below = quizzes.map(quiz => details(quiz, render) + block(above: 0pt, writing-lines(lines-wanted(quiz))))
  let text-height = tallest(above) + tallest(below) + 2 * gap
  let board-height = calc.max(height - text-height, lowest-board)
  let boards = quizzes.map(quiz => board(quiz, calc.min(width, board-height * quiz.picture.width / quiz.picture.height)))
  let blanks = (none,) * (columns - quizzes.len())
  let cells = grid(
    columns: (width,) * columns, column-gutter: gutter, row-gutter: gap,
    ..quizzes.zip(above).map(((quiz, body)) => grid.cell(align: bottom, mark(quiz.anchor) + body)), ..blanks,
    ..boards, ..blanks,
    ..below, ..blanks,
  )
  let needed = text-height + board-height
  let fits-a-page = needed < area.height
  block(spacing: row-gap, breakable: not fits-a-page, height: if fits-a-page { needed } else { auto }, cells)
}

#let running-head(right-side) = {
  grid(columns: (1fr, auto), column-gutter: 1em, align: bottom, text(size: 1.35em, strong(book.title)), right-side)
  v(-.6em)
  line(length: 100%, stroke: .6pt)
}

#let whole-sheet(render) = {
  let sheet = book.sheet
  let side = if is-small { 10mm } else { 15mm }
  set document(title: book.title, author: book.authors, date: none)
  show: text-style
  set text(size: if is-small { 8pt } else { 9.5pt })
  set par(justify: false, first-line-indent: 0pt, leading: .5em)
  set page(
    paper: if book.paper == "letter" { "us-letter" } else { book.paper },
    margin: (x: side, top: side + 10mm, bottom: side),
    header-ascent: 4mm,
    header: running-head[#sheet.words.name #box(width: 4.5 * side - 12mm, stroke: (bottom: .5pt))],
    numbering: "1",
  )
  for chapter in book.chapters { mark(chapter.anchor) }
  let columns = if is-small or sheet.quizzes.any(is-wide) { 2 } else { 3 }
  context {
    let area = (width: page.width - 2 * side, height: page.height - 2 * side - 10mm)
    for quizzes in sheet.quizzes.chunks(columns) { row(quizzes, columns, area, render) }
  }

  set page(columns: 2, header: running-head(text(size: 1.35em, sheet.words.solutions)))
  render(sheet.solutions)
}
