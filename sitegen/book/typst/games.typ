// Games and diagrams. Each function takes a node, and `render`, which sets any data within it.

#import "boards.typ"
#import "boards.typ": board, board-width, captioned, side-by-side
#import "graphs.typ"
#import "moves.typ"
#import "tables.typ"
#import "trees.typ"

#let deepest-indent = 4

#let game-header(node, render) = if node.title == "" and node.facts == () and node.caption == none {
  v(1em, weak: true)
} else {
  block(width: 100%, above: 1.6em, below: 0.9em, breakable: false, sticky: true, {
    set align(center)
    set par(justify: false, first-line-indent: 0pt, leading: 0.5em)
    set text(hyphenate: false)
    set block(spacing: 0.55em)
    let named = node.players.map(player => box(strong(player.name) + text(size: 0.8em, " (" + player.side + ")")))
    if node.title != "" {
      block(text(size: 1.08em, {
        if named == () { strong(node.title) } else { named.join("\u{a0}– ") }
        if node.result != "" { h(0.4em) + " " + box(node.result) }
      }))
    }
    if node.facts != () { block(text(size: 0.88em, style: "italic", render(node.facts))) }
    if node.caption != none { block(text(size: 0.88em, render(node.caption))) }
  })
}

// A line inside a line is indented further, as far as a column can afford.
#let indented(depth, body) = block(
  width: 100%,
  spacing: 0.65em,
  inset: (left: calc.min(depth, deepest-indent) * 0.9em),
  if depth == 0 { body } else { text(size: 0.95em, body) },
)

#let main-line(node, render) = block(width: 100%, spacing: 0.75em, {
  set par(justify: false)
  text(weight: "bold", render(node.line))
})

// With room, a step's text stands beside its board.
#let step(node, render) = {
  let title = block(width: 100%, above: 1em, below: 0.6em, sticky: node.body != () or node.pictures != (), {
    set par(justify: false)
    if node.who != "" { text(size: 0.88em, style: "italic", node.who) + h(0.4em) + " " }
    text(weight: "bold", render(node.move))
  })
  if node.pictures == () { return title + render(node.body) }
  let shown(width) = align(center, side-by-side(node.pictures, width))
  block(width: 100%, above: 1.1em, below: 0.8em, breakable: false, layout(room => {
    title
    block(width: 100%, above: 0.6em, shown(board-width(node.pictures, room.width)))
  }))
  render(node.body)
}

#let ending(node, render) = block(width: 100%, above: 0.8em, below: 0.8em, {
  set par(justify: false)
  align(center, if node.stopped { emph(node.text) } else { strong(node.text) })
})

#let kinds = boards.kinds + graphs.kinds + moves.kinds + tables.kinds + trees.kinds + (
  game-header: game-header,
  game-end: (node, render) => v(1.4em, weak: true),
  main-line: main-line,
  comment: (node, render) => indented(node.depth, par(render(node.line))),
  note: (node, render) => indented(node.depth, render(node.prose)),
  step: step,
  ending: ending,
)
