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
    ..node.rows.join().map(cell => grid.cell(breakable: false, render(cell))),
  )
}))

#let figure-cell(cell, render) = {
  let body = render(cell.line)
  if cell.strong { body = strong(body) }
  if cell.to != none { reference(cell.to, body) } else { body }
  if cell.detail != "" { text(size: 0.85em, weight: "regular", "\u{a0}(" + cell.detail + ")") }
}

#let named-figures(pairs, render) = {
  let shown = pairs.filter(((_, cell)) => cell.line != ("",))
  shown.map(((name, cell)) => box(name + "\u{a0}" + figure-cell(cell, render))).join("\u{a0}· ")
}

// A list of plays has too many columns for a page. Those that are not plain numbers go on a line under each play.
#let minor-columns(node) = range(1, node.columns.len()).filter(index => {
  let is-wordy(cell) = cell.detail != "" or cell.line.first().contains(regex("\\p{L}"))
  node.rows.any(row => row.rank != "" and is-wordy(row.cells.at(index)))
})

#let figures(node, render) = block(width: 100%, above: 0.9em, below: 1.1em, breakable: node.rows.len() > 8, tabular({
  let filled = range(node.columns.len()).filter(index => {
    index == 0 or node.rows.any(row => row.cells.at(index).line != ("",))
  })
  let minor = if filled.len() > 4 { minor-columns(node) } else { () }
  let major = filled.filter(index => index not in minor)
  let lists-plays = node.rows.any(row => row.rank != "")
  let row-cells(row) = {
    for index in major {
      let body = figure-cell(row.cells.at(index), render)
      if index == 0 and row.rank != "" { body = box(width: 1.3em, row.rank) + body }
      if index == 0 and row.badge != "" { body += text(weight: "regular", style: "italic", " " + h(0.2em) + row.badge) }
      (table.cell(breakable: false, text(weight: if row.badge != "" { "bold" } else { "regular" }, body)),)
    }
    let below = named-figures(minor.map(index => (node.columns.at(index), row.cells.at(index))), render)
    if below != none {
      (table.cell(colspan: major.len(), inset: (left: 1.3em, top: 0.1em, bottom: 0.35em), text(size: 0.82em, below)),)
    }
  }
  table(
    columns: if lists-plays { (1fr, ..(auto,) * (major.len() - 1)) } else { (auto, ..(1fr,) * (major.len() - 1)) },
    stroke: none,
    inset: (x, _) => (left: if x == 0 { 0em } else { 1.2em }, right: 0em, y: 0.3em),
    align: (x, _) => if x == 0 { left } else { right },
    table.header(
      table.hline(stroke: rule), ..major.map(index => emph(node.columns.at(index))), table.hline(stroke: hairline),
    ),
    ..node.rows.map(row-cells).flatten(),
    table.hline(stroke: rule),
  )
  if node.footnotes != () {
    let pairs = node.footnotes.map(note => (note.name + ":", note.value))
    block(above: 0.5em, text(size: 0.9em, named-figures(pairs, render)))
  }
}))

#let kinds = (move-table: move-table, step-rows: step-rows, figures: figures)
