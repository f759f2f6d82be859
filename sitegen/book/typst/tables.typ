// Moves in columns, and tables of figures.

#import "common.typ": reference

#let rule = 0.6pt
#let hairline = 0.3pt

#let tabular(size: 0.88em, body) = {
  set text(size: size, hyphenate: false, number-width: "tabular")
  set par(justify: false, first-line-indent: 0pt, leading: 0.4em)
  body
}

#let move-table(node, render) = block(width: 100%, above: 0.8em, below: 0.8em, tabular(size: 1em, {
  set text(weight: "bold")
  let cells = node.rows.map(((number, first, second)) => (
    number.replace("…", "."), if first == none { "…" } else { render(first) }, render(second),
  ))
  let columns = (2em, 7em, 7em)
  align(center, grid(columns: columns, column-gutter: 0.7em, row-gutter: 0.55em, align: (right, left, left), ..cells.flatten()))
}))

// The players are named once in a game, and again wherever the rows run on to another column.
#let step-rows(node, render) = block(width: 100%, above: 0.8em, below: 0.8em, breakable: node.rows.len() > 3, tabular({
  let names = ([], ..node.players.map(emph))
  grid(
    columns: (1.7em, 1fr, 1fr),
    column-gutter: 0.6em,
    inset: (y: 0.25em),
    align: (right, left, left),
    ..if node.is-first or node.rows.len() > 3 { (grid.header(..names, grid.hline(stroke: hairline)),) },
    ..node.rows.flatten().map(cell => grid.cell(breakable: false, render(cell))),
  )
}))

// A narrow column has a cell's detail below it, and a wide one beside it.
#let figure-cell(cell, render, stacked: false) = {
  let body = render(cell.line)
  if cell.strong { body = strong(body) }
  if cell.to != none { reference(cell.to, body) } else { body }
  if cell.detail != "" {
    if stacked and cell.detail.len() > 4 { linebreak() } else { " " }
    text(size: 0.8em, weight: "regular", cell.detail)
  }
}

#let figures(node, render) = block(width: 100%, above: 0.9em, below: 1em, breakable: node.rows.len() > 8, layout(room => {
  let is-narrow = room.width < 34em.to-absolute()
  let is-crowded = is-narrow and node.columns.len() > 4
  let row-cells(row) = row.cells.enumerate().map(((index, cell)) => {
    let body = figure-cell(cell, render, stacked: is-narrow)
    if index == 0 and row.badge != "" { body += " " + text(size: 0.9em, weight: "regular", style: "italic", row.badge) }
    if index == 0 and row.rank != "" { body = grid(columns: (1.3em, 1fr), row.rank, body) }
    table.cell(breakable: false, text(weight: if row.badge != "" { "bold" } else { "regular" }, body))
  })
  tabular(size: if is-crowded { 0.8em } else { 0.88em }, {
    table(
      columns: (1fr, ..(auto,) * (node.columns.len() - 1)),
      stroke: none,
      inset: (x, _) => (left: if x == 0 { 0em } else if is-crowded { 0.6em } else { 1.2em }, right: 0em, y: 0.3em),
      align: (x, _) => if x == 0 { left } else { right },
      table.header(table.hline(stroke: rule), ..node.columns.map(emph), table.hline(stroke: hairline)),
      ..node.rows.map(row-cells).flatten(),
      table.hline(stroke: rule),
    )
    if node.footnotes.len() > 0 {
      let notes = node.footnotes.map(note => box(note.name + ": " + figure-cell(note.value, render)))
      block(above: 0.5em, notes.join("\u{a0}· "))
    }
  })
}))

#let kinds = (move-table: move-table, step-rows: step-rows, figures: figures)
