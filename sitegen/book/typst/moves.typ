// What stands among the moves of a line.

#import "common.typ": link-to

// A letter of Nactation.
#let styled(node, render) = {
  let body = text(
    weight: if "b" in node.style { "bold" } else { "regular" },
    style: if "i" in node.style { "italic" } else { "normal" },
    node.text,
  )
  if "u" in node.style { underline(offset: 0.14em, evade: false, body) } else { body }
}

#let kinds = (
  place: (node, render) => none,
  styled: styled,
  move-link: (node, render) => link-to(node.to, render(node.line)),
  aside: (node, render) => text(weight: "regular", render(node.line)),
  clock: (node, render) => text(weight: "regular", size: 0.8em, "\u{a0}" + node.text),
)
