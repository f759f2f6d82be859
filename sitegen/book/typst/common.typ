// The book's data, and what every template needs.

#let book = json("/book.json")

// Pages of A5 hold one column. A worksheet makes its own grid.
#let column-count = if book.paper == "a5" or book.worksheet { 1 } else { 2 }

#let mark(name) = if name != none [#metadata(none)#label(name)]

// `to` is none if the place is not in the book.
#let link-to(to, body) = if to == none { body } else { link(label(to), body) }

// The number of the page that a label is on.
#let page-of(to) = context locate(label(to)).page()

// A link that adds its page, as in "Fig. 2 (p. 14)", unless that is this one.
#let reference(to, body) = if to == none { body } else {
  link(label(to), {
    body
    context {
      let page = locate(label(to)).page()
      if page != here().page() {
        text(weight: "regular", " (" + book.words.book_page.replace(" ", "\u{a0}").replace("{page}", str(page)) + ")")
      }
    }
  })
}
