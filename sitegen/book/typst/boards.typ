// Boards, put together from the pages of artwork.pdf; see artwork.py.

#import "common.typ": book, column-count

// `unit` is the length of one of the scene's pixels.
#let sprite(placed, unit) = {
  let (page, x, y, width, height) = placed
  place(top + left, dx: x * unit, dy: y * unit, image("/artwork.pdf", page: page, width: width * unit, height: height * unit))
}

// `width` is a length, not a ratio.
#let board(picture, width) = {
  let unit = width / picture.width
  let drawn = block(width: width, height: picture.height * unit, breakable: false, pdf.artifact({
    for placed in picture.sprites { sprite(placed, unit) }
  }))
  figure(drawn, alt: picture.alt, kind: "board", supplement: none, numbering: none, outlined: false)
}

// Boards of any game are about equally tall, so a wide one is wider.
#let board-height = if book.paper == "a5" { 12em } else { 13em }
#let board-gap = 0.6em

// Call it in a context. `room` is the width that all the pictures must share.
#let board-width(pictures, room) = {
  let count = pictures.len()
  let natural = board-height.to-absolute() * pictures.first().width / pictures.first().height
  calc.min(natural, (room - (count - 1) * board-gap.to-absolute()) / count)
}

#let side-by-side(pictures, width) = grid(
  columns: (width,) * pictures.len(),
  gutter: board-gap,
  ..pictures.map(picture => board(picture, width)),
)

#let caption-text(body) = {
  set par(justify: false, first-line-indent: 0pt, leading: 0.5em)
  text(size: 0.88em, hyphenate: false, body)
}

#let captioned(pictures, caption, sticky: false) = block(width: 100%, breakable: false, sticky: sticky, above: 0.8em, below: 1.1em, layout(room => {
  set align(center)
  side-by-side(pictures, board-width(pictures, room.width))
  block(above: 0.45em, caption-text(caption))
}))

#let gallery(node, render) = layout(room => {
  let count = calc.max(2, calc.floor(room.width / 11em.to-absolute()))
  let width = (room.width - (count - 1) * board-gap.to-absolute()) / count
  let cell(item) = grid.cell(breakable: false, align: center, {
    board(item.pictures.first(), width)
    block(above: 0.4em, caption-text(render((kind: "group", anchor: item.anchor, body: item.caption))))
  })
  grid(columns: (width,) * count, column-gutter: board-gap, row-gutter: 0.9em, ..node.boards.map(cell))
})

#let kinds = (
  picture: (node, render) => captioned((node,), none),
  boards: (node, render) => captioned(node.pictures, render(node.caption), sticky: "sticky" in node),
  diagram: (node, render) => captioned(node.pictures, {
    let parts = (if node.name != "" { strong(node.name) }, render(node.caption), render(node.move))
    parts.filter(part => part not in (none, [])).join(h(0.5em, weak: true) + " ")
  }),
  diagram-pair: (node, render) => if column-count > 1 { render(node.diagrams) } else {
    block(above: 0.9em, below: 1.1em, breakable: false, grid(columns: (1fr, 1fr), gutter: 1em, ..node.diagrams.map(render)))
  },
  gallery: gallery,
)
