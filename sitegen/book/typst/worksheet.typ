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
#let tallest-board = if is-small { 42mm } else { 60mm }
#let board-gap = 1.6mm

// Ticking a choice needs less room than writing a line of play.
#let lines-wanted(quiz) = if quiz.choices != () or is-small { 1 } else { 2 }

#let writing-lines(count) = for _ in range(count) {
  block(width: 100%, height: line-height, spacing: 0pt, stroke: (bottom: (thickness: .5pt, dash: "dotted")))
}

#let marks(quiz) = mark(quiz.anchor) + mark(quiz.at("chapter_anchor", default: none))

// What stands above and below each board of a row, and how much height that takes.
#let measured-row(quizzes, width, render) = {
  let tallest(parts) = calc.max(..parts.map(part => measure(part, width: width).height))
  let above = quizzes.map(quiz => marks(quiz) + question(quiz, render))
  let below = quizzes.map(quiz => details(quiz, render) + block(above: 0pt, writing-lines(lines-wanted(quiz))))
  (quizzes: quizzes, above: above, below: below, text-height: tallest(above) + tallest(below) + 2 * board-gap)
}

// What each row has left for its boards, if these rows share a page.
#let board-room(rows, page-height) = {
  let taken = rows.map(row => row.text-height).sum() + (rows.len() - 1) * row-gap
  (page-height - taken) / rows.len() - .1pt
}

#let row-grid(row, columns, width, board-height) = {
  let blanks = (none,) * (columns - row.quizzes.len())
  let board-width(picture) = calc.min(width, board-height * picture.width / picture.height)
  grid(
    columns: (width,) * columns, column-gutter: gutter, row-gutter: board-gap,
    ..row.above.map(grid.cell.with(align: bottom)), ..blanks,
    ..row.quizzes.map(quiz => board(quiz, board-width(quiz.picture))), ..blanks,
    ..row.below, ..blanks,
  )
}

// A page's boards are equally tall, and shrink to make room for its text. When they can shrink no more, it loses a row.
#let quiz-pages(quizzes, area, render) = {
  let columns = if is-small or quizzes.any(is-wide) { 2 } else { 3 }
  let width = (area.width - (columns - 1) * gutter) / columns
  let rows = quizzes.chunks(columns).map(row => measured-row(row, width, render))
  let done = 0
  while done < rows.len() {
    let on-page = rows.slice(done, calc.min(done + rows-to-a-page, rows.len()))
    while on-page.len() > 1 and board-room(on-page, area.height) < lowest-board { on-page = on-page.slice(0, -1) }
    let room = board-room(on-page, area.height)
    let board-height = calc.min(calc.max(room, lowest-board), tallest-board)
    for row in on-page {
      let cells = row-grid(row, columns, width, board-height)
      if room < lowest-board {
        block(spacing: row-gap, cells) // its text runs on to the next page
      } else {
        block(spacing: row-gap, breakable: false, height: row.text-height + board-height, cells)
      }
    }
    done += on-page.len()
  }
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
  context quiz-pages(sheet.quizzes, (width: page.width - 2 * side, height: page.height - 2 * side - 10mm), render)

  set page(columns: 2, header: running-head(text(size: 1.35em, sheet.words.solutions)))
  render(sheet.solutions)
}
