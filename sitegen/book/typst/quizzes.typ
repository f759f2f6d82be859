// Quizzes and solutions. Each function takes a node, and `render`, which sets any data within it.

#import "boards.typ"
#import "common.typ": *

// White on black, so that it cannot be taken for a move's number.
#let badge(number) = box(
  fill: black, radius: 1.5pt, inset: (x: .35em), outset: (y: .22em),
  text(fill: white, weight: "bold", size: .95em, number-type: "lining", str(number)),
)

#let small(body) = text(size: .85em, body)

// Such as "Solution on page 12".
#let pointer(node) = link-to(node.to, small(emph(node.pointer.map(words => [#words]).join(page-of(node.to)))))

#let question(node, render) = block(spacing: .6em, {
  link-to(node.to, badge(node.number))
  h(.5em)
  text(weight: "bold", render(node.question))
})

#let board(node, width) = block(spacing: .6em, width: width, boards.board(node.picture, width))

#let choice(body) = box(box(square(size: .7em, stroke: .5pt)) + h(.35em) + body)

// All that stands under the board.
#let details(node, render) = {
  set par(spacing: .55em, leading: .45em)
  if node.situation != "" { par(small(node.situation)) }
  if node.facts != "" { par(small(emph(node.facts))) }
  if node.caption != none { block(spacing: .55em, small(render(node.caption))) }
  if node.body != () { block(spacing: .55em, render(node.body)) }
  if node.choices != () {
    block(above: .75em, par(leading: .6em, node.choices.map(one => choice(render(one))).join(h(.8em, weak: true) + " ")))
  }
}

#let is-wide(node) = node.picture.width > 1.15 * node.picture.height

#let quiz(node, render) = {
  set par(justify: false, first-line-indent: 0pt)
  set text(hyphenate: false)
  // Only a long introduction may run on to the next column.
  block(width: 100%, above: 1.4em, below: 1.4em, breakable: node.body != (), {
    block(breakable: false, below: .6em, layout(size => {
      question(node, render)
      board(node, calc.min(size.width, if is-wide(node) { 72mm } else { 54mm }))
    }))
    details(node, render)
    block(above: .7em, pointer(node))
  })
}

// On a page with one column, those that follow each other stand in pairs.
#let quizzes(node, render) = if column-count > 1 or node.quizzes.len() == 1 {
  render(node.quizzes)
} else {
  for pair in node.quizzes.chunks(2) {
    let cells = pair.map(one => block(breakable: one.body != (), render(one)))
    block(spacing: 1.4em, breakable: pair.any(one => one.body != ()), grid(columns: (1fr, 1fr), gutter: 1.5em, ..cells))
  }
}

#let answer(node, render) = {
  block(above: .7em, below: .55em, sticky: node.body != (), {
    let moves = (node.choice, node.line).filter(part => part not in (none, ())).map(render).join[: ]
    if node.right { text(weight: "bold", moves) } else { moves }
    if node.verdict != "" { h(.6em) + box(small(emph(node.verdict))) }
    if node.figures != "" { h(.6em) + " " + box(small(node.figures)) }
  })
  render(node.body)
}

#let solution(node, render) = block(width: 100%, above: 1.2em, below: 1.2em, {
  set par(first-line-indent: 0pt, spacing: .55em)
  if book.worksheet {
    let indent = if book.sheet.solutions.len() < 100 { 2.2em } else { 3em }
    grid(columns: (indent, 1fr), link-to(node.to, badge(node.number)), render(node.answers) + render(node.analysis))
  } else {
    block(sticky: true, below: .7em, link-to(node.to, badge(node.number)) + h(.6em) + pointer(node))
    render(node.answers)
    render(node.analysis)
  }
})

#let kinds = (
  quiz: quiz,
  quizzes: quizzes,
  answer: answer,
  solution: solution,
  solutions: (node, render) => {
    // Never on the page of a quiz.
    pagebreak(weak: true)
    heading(depth: 2, node.title)
    render(node.body)
  },
)
