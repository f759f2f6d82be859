// A site's own `book-design/style.typ` takes this one's place. Its rules outrank those of design.typ.

#let style(body) = body
