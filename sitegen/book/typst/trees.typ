// An opening tree: its index, the choices at a fork and the headings of its branches.

#import "common.typ": link-to, page-of
#import "tables.typ": hairline, tabular

#let deepest-indent = 6

#let entry(node, render) = block(width: 100%, spacing: 0.5em, inset: (left: calc.min(node.depth, deepest-indent) * 0.8em), {
  set par(hanging-indent: 1.6em)
  link-to(node.to, {
    strong(node.name + ")") + " " + render(node.moves)
    if node.to != none { " " + box(width: 1fr, repeat(gap: 0.3em, justify: false)[.]) + "\u{a0}" + page-of(node.to) }
  })
})

#let line-index(node, render) = block(width: 100%, above: 1em, below: 1.3em, stroke: (bottom: hairline), inset: (bottom: 0.8em), {
  block(sticky: true, below: 0.6em, smallcaps(node.title))
  tabular({
    if node.moves.len() > 0 { block(sticky: true, below: 0.6em, text(weight: "bold", render(node.moves))) }
    for line in node.entries { entry(line, render) }
  })
})

#let fork(node, render) = block(width: 100%, above: 0.7em, below: 0.9em, breakable: node.entries.len() > 5, inset: (left: 1em), {
  tabular(size: 0.94em, for line in node.entries { entry(line, render) })
})

#let branch(node, render) = block(width: 100%, above: 1.4em, below: 0.65em, breakable: false, sticky: true, {
  set par(justify: false, first-line-indent: 0pt, leading: 0.5em)
  if node.path.len() > 0 { block(below: 0.6em, text(size: 0.8em, render(node.path))) }
  block(text(size: 1.1em, weight: "bold", node.name + ")" + h(0.5em) + render(node.move)))
})

#let kinds = (line-index: line-index, fork: fork, branch: branch)
