// Markdown. Each function takes a node, and `render`, which sets any data within it.

#import "common.typ": *

#let section-heading(node, render) = {
  let looks = ((size: 1.25em), (size: 1.05em), (style: "italic", weight: "regular", size: 1.05em))
  show heading: it => block(sticky: true, text(..looks.at(calc.min(node.level, 3) - 1), it.body))
  heading(depth: node.level + 1, render(node.body))
}

#let callout(node, render) = block(
  width: 100%,
  above: 1.1em,
  below: 1.1em,
  stroke: (left: 1.5pt),
  inset: (left: 0.9em, y: 0.3em),
  block(sticky: true, below: 0.6em, strong(render(node.title))) + render(node.body),
)

// A position's ID or an address has no spaces, and would run out of the column.
#let breakable(body) = {
  show regex("[^\s]{24,}"): it => it.text.clusters().join(sym.zws)
  body
}

#let listing(node, render) = block(width: 100%, stroke: (y: 0.4pt), inset: (x: 0.3em, y: 0.6em), above: 1em, below: 1em, {
  set par(justify: false)
  breakable(raw(node.text, block: true))
})

// Paper cannot be clicked, so the address goes in a footnote.
#let web-link(node, render) = {
  link(node.address, render(node.body))
  let address = link(node.address, node.address)
  if node.spell_out == "below" { footnote(address) } else if node.spell_out == "beside" [ (#address)]
}

// At 96 pixels to the inch, or as much smaller as the column needs.
#let photo(node, render) = if node.stands_alone {
  block(width: 100%, breakable: false, above: 1.1em, below: 1.1em, layout(column => {
    let natural = if node.width > 0 { (width: node.width * 0.75pt, height: node.height * 0.75pt) } else {
      measure(image(node.file))
    }
    let scale = calc.min(1, column.width / natural.width, 0.75 * column.height / natural.height)
    set align(center)
    image(node.file, alt: node.alt, width: natural.width * scale)
    if node.caption != "" { block(above: 0.7em, text(size: 0.9em, emph(node.caption))) }
  }))
} else {
  let is-icon = node.height > 0 and node.height <= 48
  box(image(node.file, alt: node.alt, ..if is-icon { (height: 1em) }))
}

#let item-list(node, render) = {
  let items = node.items.map(render)
  if node.start == none { list(tight: node.is_tight, indent: 0.4em, ..items) } else {
    enum(tight: node.is_tight, start: node.start, indent: 0.2em, ..items)
  }
}

#let text-table(node, render) = {
  let alignments = (left: left, center: center, right: right)
  let cells(row, look) = {
    let filled = row.map(cell => table.cell(colspan: cell.span, align: alignments.at(cell.align), look(render(cell.body))))
    filled + (none,) * (node.columns - row.map(cell => cell.span).sum(default: 0))
  }
  let has-many-columns = node.columns > 6
  let whole(size) = {
    set text(size: size, hyphenate: true)
    set par(justify: false)
    set align(center)
    if node.caption != () { block(sticky: true, below: 0.6em, strong(render(node.caption))) }
    table(
      columns: node.columns,
      stroke: none,
      inset: (x: if has-many-columns { 0.3em } else { 0.5em }, y: 0.36em),
      table.hline(stroke: 0.7pt),
      ..if node.heading != none { (table.header(..cells(node.heading, strong), table.hline(stroke: 0.4pt)),) },
      ..node.rows.map(row => cells(row, body => body)).flatten(),
      table.hline(stroke: 0.7pt),
    )
  }
  // A table whose words cannot be broken to fit, such as a crosstable, is set smaller.
  block(width: 100%, above: 1.1em, below: 1.1em, breakable: node.rows.len() > 8, if node.least_width < 40 { whole(0.9em) } else {
    layout(column => whole(calc.min(0.9 * text.size, column.width / (0.5 * node.least_width))))
  })
}

#let kinds = (
  group: (node, render) => render(node.body),
  block: (node, render) => block(width: 100%, render(node.body)),
  paragraph: (node, render) => parbreak() + render(node.body) + parbreak(),
  heading: section-heading,
  quote: (node, render) => pad(x: 1.3em, text(size: 0.95em, render(node.body))),
  callout: callout,
  emphasis: (node, render) => emph(render(node.body)),
  strong: (node, render) => strong(render(node.body)),
  struck: (node, render) => strike(render(node.body)),
  underlined: (node, render) => underline(render(node.body)),
  raised: (node, render) => super(render(node.body)),
  lowered: (node, render) => sub(render(node.body)),
  line-break: (node, render) => linebreak(),
  rule: (node, render) => block(width: 100%, above: 1.3em, below: 1.3em, align(center, line(length: 25%, stroke: 0.4pt))),
  code: (node, render) => if node.text.len() < 24 { raw(node.text) } else { breakable(raw(node.text)) },
  listing: listing,
  footnote: (node, render) => [#footnote(render(node.body))#label(node.name)],
  footnote-again: (node, render) => footnote(label(node.name)),
  reference: (node, render) => reference(node.to, render(node.body)),
  web-link: web-link,
  photo: photo,
  list: item-list,
  text-table: text-table,
)
