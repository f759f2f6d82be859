// Markdown. Each function takes a node, and `render`, which sets any data within it.

#import "common.typ": *

#let kinds = (
  group: (node, render) => render(node.body),
  block: (node, render) => block(width: 100%, render(node.body)),
  paragraph: (node, render) => parbreak() + render(node.body) + parbreak(),
  heading: (node, render) => heading(depth: node.level + 1, render(node.body)),
  quote: (node, render) => quote(block: true, render(node.body)),
  callout: (node, render) => block(strong(render(node.title)) + render(node.body)),
  emphasis: (node, render) => emph(render(node.body)),
  strong: (node, render) => strong(render(node.body)),
  struck: (node, render) => strike(render(node.body)),
  underlined: (node, render) => underline(render(node.body)),
  raised: (node, render) => super(render(node.body)),
  lowered: (node, render) => sub(render(node.body)),
  line-break: (node, render) => linebreak(),
  rule: (node, render) => line(length: 100%),
  code: (node, render) => raw(node.text),
  listing: (node, render) => raw(node.text, block: true),
  footnote: (node, render) => [#footnote(render(node.body))#label(node.name)],
  footnote-again: (node, render) => footnote(label(node.name)),
  reference: (node, render) => reference(node.to, render(node.body)),
  web-link: (node, render) => link(node.address, render(node.body)),
  photo: (node, render) => image(node.file, alt: node.alt),
  list: (node, render) => list(..node.items.map(render)),
  text-table: (node, render) => table(columns: node.columns, ..node.rows.flatten().map(cell => render(cell.body))),
)
