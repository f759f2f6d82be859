// Moves within a line of text.

#import "boards.typ": figurine
#import "common.typ": link-to

// What is said between bold moves is not bold.
#let aside(body) = text(weight: "regular", body)

#let move-part(part) = if type(part) == str {
  part
} else if "figure" in part {
  figurine(part.text, part.figure)
} else {
  let body = text(
    weight: if "b" in part.style { "bold" } else { "regular" },
    style: if "i" in part.style { "italic" } else { "normal" },
    part.text,
  )
  if "u" in part.style { underline(offset: 0.14em, evade: false, body) } else { body }
}

#let move(node, render) = {
  let body = node.parts.map(move-part).join()
  link-to(node.at("to", default: none), if node.whole { box(body) } else { text(hyphenate: false, body) })
  if "flag" in node { " " + aside(emph("(" + node.flag + ")")) }
  if "clock" in node { " " + aside(text(size: 0.8em, node.clock)) }
  if "aside" in node { " " + aside(render(node.aside)) }
}

#let kinds = (
  move: move,
  aside: (node, render) => aside(render(node.line)),
)
