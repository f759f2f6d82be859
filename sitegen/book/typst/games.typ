// Games and diagrams. Each function takes a node, and `render`, which sets any data within it.

#import "boards.typ"
#import "boards.typ": board, board-width, side-by-side
#import "common.typ": column-count
#import "graphs.typ"
#import "moves.typ"
#import "tables.typ"
#import "trees.typ"

#let deepest-indent = 6

#let game-header(node, render) = if node.title == "" and node.facts == () and node.caption == none {
  v(1em, weak: true)
} else {
  block(width: 100%, above: if node.title == "" { 0.6em } else { 1.6em }, below: 1.2em, breakable: false, sticky: true, {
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

// A line inside a line is indented further, as far as a column can afford. A bullet marks where each begins.
#let indented(node, body) = if node.depth == 0 {
  block(width: 100%, spacing: 0.75em, body)
} else {
  block(width: 100%, spacing: 0.65em, inset: (left: calc.min(node.depth, deepest-indent) * 0.85em), {
    set text(size: 0.95em)
    body
  })
}

#let comment(node, render) = indented(node, par({
  if "opens" in node { h(-0.85em) + box(width: 0.85em)[•] + sym.wj }
  render(node.line)
}))

#let main-line(node, render) = block(width: 100%, above: 0.95em, below: 0.75em, sticky: "sticky" in node, {
  par(justify: false, first-line-indent: 0pt, text(weight: "bold", render(node.line)))
})

// On a page of one column, a short note stands beside its board.
#let step(node, render) = {
  let title = block(width: 100%, above: 1em, below: 0.6em, sticky: node.body != (), {
    set par(justify: false)
    if node.who != "" { text(size: 0.88em, style: "italic", node.who) + h(0.4em) + " " }
    text(weight: "bold", render(node.move))
  })
  if node.pictures == () { return title + render(node.body) }
  let whole = block.with(width: 100%, above: 1.1em, below: 0.9em, breakable: false, sticky: "sticky" in node)
  let stacked = whole(layout(room => {
    title
    align(center, side-by-side(node.pictures, board-width(node.pictures, room.width)))
  }))
  if column-count > 1 or node.pictures.len() > 1 { return stacked + render(node.body) }
  let first-other = node.body.position(item => item.kind not in ("comment", "note"))
  let count = if first-other == none { node.body.len() } else { first-other }
  let (notes, rest) = (render(node.body.slice(0, count)), render(node.body.slice(count)))
  block(width: 100%, above: 1.1em, below: 0.9em, layout(room => {
    let width = board-width(node.pictures, room.width * 0.52)
    let beside = { set par(justify: false); pad(top: 0.8em, title + notes) }
    let pair = grid(columns: (width, 1fr), gutter: 1em, board(node.pictures.first(), width), beside)
    if measure(pair, width: room.width).height < 1.2 * width { whole(pair) } else { stacked + notes }
  }))
  rest
}

#let ending(node, render) = block(width: 100%, above: 0.8em, below: 0.8em, {
  set par(justify: false)
  align(center, if node.stopped { emph(node.text) } else { strong(node.text) })
})

#let kinds = boards.kinds + graphs.kinds + moves.kinds + tables.kinds + trees.kinds + (
  game-header: game-header,
  game-end: (node, render) => v(1.9em, weak: true),
  main-line: main-line,
  comment: comment,
  note: (node, render) => indented(node, render(node.prose)),
  step: step,
  ending: ending,
)
