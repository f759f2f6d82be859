// Graphs and match reports. Lines differ by their dashes, never by colour, so that a photocopy keeps them apart.

#import "boards.typ": caption-text
#import "common.typ": reference
#import "tables.typ": hairline, rule, tabular

#let grid-line = (thickness: hairline, dash: (hairline, 1.5pt))
#let seat-strokes = ((thickness: 0.9pt), (thickness: 0.9pt, dash: (2.5pt, 1.2pt)))

// `levels` are pairs of a label and a ratio from the top. `drawn` fills the plot.
#let plot(height, levels, drawn) = pad(left: 1.8em, top: 0.3em, block(width: 100%, height: height, {
  drawn
  for (name, y) in levels {
    place(top + left, line(start: (0%, y), end: (100%, y), stroke: grid-line))
    place(top + left, dx: -3.3em, dy: y - 0.25em, box(width: 3em, align(right, text(size: 0.72em, name))))
  }
}))

#let evaluation-graph(node, render) = block(width: 100%, above: 1em, below: 1em, breakable: false, {
  let count = node.leads.len()
  let points = node.leads.enumerate().map(((index, lead)) => ((index + 1) / count * 100%, (1 - lead) * 50%))
  plot(6em, node.scale.map(level => (level.label, (1 - level.lead) * 50%)), {
    let outline = ((0%, 50%), ..points, (100%, 0%)).map(curve.line)
    place(top + left, curve(fill: luma(185), stroke: rule, curve.move((0%, 0%)), ..outline, curve.close(mode: "straight")))
    place(top + left, rect(width: 100%, height: 100%, stroke: hairline))
  })
  block(above: 0.6em, width: 100%, align(center, caption-text(node.caption)))
})

#let loss-graph(graph) = block(width: 100%, above: 1.2em, below: 1em, breakable: false, {
  plot(6.5em, graph.levels.map(level => (level.text, level.at * 1%)), {
    let ends = (..graph.games.slice(1).map(game => game.at), 100)
    for (game, end) in graph.games.zip(ends) {
      place(top + left, line(start: (game.at * 1%, 0%), end: (game.at * 1%, 100%), stroke: grid-line))
      if end - game.at > 4 { place(top + left, dx: game.at * 1%, dy: 100% + 0.3em, text(size: 0.72em, game.text)) }
    }
    for (seat, losses) in graph.lines.enumerate() {
      let (level, steps) = (100%, ())
      for (x, y, is-mistake) in losses.points {
        steps += (curve.line((x * 1%, level)), curve.line((x * 1%, y * 1%)))
        level = y * 1%
        if is-mistake { place(top + left, dx: x * 1% - 1.3pt, dy: level - 1.3pt, circle(radius: 1.3pt, fill: black)) }
      }
      place(top + left, curve(stroke: seat-strokes.at(seat), curve.move((0%, 100%)), ..steps, curve.line((100%, level))))
    }
  })
  let keys = graph.lines.zip(seat-strokes).map(((losses, stroke)) => box({
    box(baseline: -0.25em, line(length: 1.6em, stroke: stroke)) + " " + losses.player
  }))
  block(above: 1.3em, width: 100%, align(center, caption-text(graph.title + linebreak() + keys.join(" " + h(0.5em)))))
})

#let mistake(node, render) = block(width: 100%, spacing: 0.75em, breakable: false, {
  text(size: 0.9em, reference(node.to, emph(node.who)))
  linebreak()
  text(weight: "bold", render(node.move))
  if node.best != "" { h(0.6em) + " " + box(node.best) }
  h(1fr) + node.loss
})

#let report(node, render) = {
  block(above: 1.6em, below: 0.6em, sticky: true, text(weight: "bold", node.title))
  render(node.figures)
  loss-graph(node.graph)
  block(above: 1.2em, below: 0.7em, sticky: true, smallcaps(node.mistakes-title))
  tabular(for listed in node.mistakes { mistake(listed, render) })
  block(above: 1em, below: 1.6em, text(size: 0.8em, node.method))
}

#let kinds = (graph: evaluation-graph, report: report)
