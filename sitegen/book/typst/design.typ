// The pages of a book: type, running heads, title page, contents, chapter openings and index.

#import "common.typ": *
#import "style.typ": style

// A single page or game is a handout, which needs no title page, contents or index.
#let is-handout = book.chapters.len() == 1 or book.worksheet
#let is-small = book.paper == "a5"

#let margins = if book.worksheet { (x: 15mm, top: 18mm, bottom: 14mm) } else if is-small {
  (inside: 19mm, outside: 15mm, top: 21mm, bottom: 18mm)
} else if is-handout { (x: 19mm, top: 24mm, bottom: 22mm) } else {
  (inside: 22mm, outside: 17mm, top: 25mm, bottom: 22mm)
}

#let spaced-capitals(body) = text(tracking: 0.06em, smallcaps(body))

// Each chapter leaves its title in a <running-head>, and says whether it opens a page.
#let running-head = context {
  let number = here().page()
  let marks = query(<running-head>).filter(mark => mark.location().page() <= number)
  let opens-page = marks.any(mark => mark.value.opens-page and mark.location().page() == number)
  if marks != () and not opens-page {
    let title = if calc.even(number) { book.title } else { marks.last().value.title }
    let parts = (text(number-type: "old-style", str(number)), spaced-capitals(title))
    set text(size: 0.9em)
    set par(justify: false)
    block(width: 100%, stroke: (bottom: 0.4pt), inset: (bottom: 0.5em), if calc.even(number) {
      grid(columns: (3em, 1fr, 3em), align: (left, center + bottom), ..parts)
    } else {
      grid(columns: (3em, 1fr, 3em), align: (left, center + bottom, right), none, ..parts.rev())
    })
  }
}

// A page that opens a chapter has its number at the foot instead.
#let opening-foot = context {
  let number = here().page()
  let opens-page = query(<running-head>).any(mark => mark.value.opens-page and mark.location().page() == number)
  if opens-page and not is-handout { align(center, text(size: 0.9em, number-type: "old-style", str(number))) }
}

#let title-page = page(columns: 1, header: none, footer: none, {
  set align(center)
  set par(justify: false)
  set text(hyphenate: false)
  v(2fr)
  text(size: if is-small { 2.6em } else { 3.4em }, par(leading: 0.4em, book.title))
  v(0.6em)
  line(length: 22%, stroke: 0.6pt)
  v(0.6em)
  if book.description != "" { block(width: 75%, text(size: 1.35em, style: "italic", book.description)) }
  v(2.5em)
  for author in book.authors { block(text(size: 1.5em, spaced-capitals(author))) }
  v(4fr)
  text(size: 1.1em, spaced-capitals(book.publisher))
})

// Across the columns, at the top of a new page.
#let page-opening(title, byline: (), anchor: none, level: 1, outlined: true) = {
  pagebreak(weak: true)
  let opening = block(width: 100%, below: 1.8em, {
    set align(center)
    [#metadata((title: title, opens-page: true))<running-head>]
    mark(anchor)
    if not is-handout { v(if is-small { 1.5em } else { 3em }) }
    show heading: it => block(below: 0.6em, text(size: if book.worksheet { 16pt } else { 21pt }, weight: "regular", it.body))
    heading(level: level, outlined: outlined, bookmarked: true, title)
    if byline != () { block(above: 1em, emph(byline.join(" · "))) }
    if not book.worksheet { block(above: 1.2em, line(length: 4em, stroke: 0.6pt)) }
  })
  if column-count == 1 { opening } else { place(top, scope: "parent", float: true, clearance: 2em, opening) }
}

// The games of a file follow each other down the columns.
#let game-opening(chapter, number) = block(width: 100%, above: 2.4em, below: 0.7em, sticky: true, breakable: false, {
  set align(center)
  [#metadata((title: chapter.title, opens-page: false))<running-head>]
  mark(chapter.anchor)
  block(below: 0.7em, text(size: 1.1em, number-type: "old-style")[– #number –])
  show heading: it => block(above: 0pt, text(size: 11.5pt, it.body))
  heading(level: chapter.depth + 1, chapter.title)
})

#let contents = {
  let is-long = book.chapters.len() > 36
  set page(columns: if is-long { column-count } else { 1 })
  set par(justify: false)
  show outline.entry: set block(above: 0.75em)
  set outline.entry(fill: repeat(gap: 0.45em)[.])
  let title = block(width: 100%, inset: (top: 3em, bottom: 1em), align(center, text(size: 21pt, book.words.contents)))
  place(top, scope: "parent", float: true, title)
  // A few chapters leave room for their sections.
  let depth = calc.max(..book.chapters.map(chapter => chapter.depth)) + if book.chapters.len() > 12 { 1 } else { 2 }
  show outline.entry.where(level: 1): it => if depth == 1 { it } else { block(above: 1.3em, strong(it)) }
  pad(x: if is-long or is-small { 0pt } else { 12% }, outline(title: none, depth: depth, indent: 1.2em))
}

#let player-index = {
  page-opening(book.words.book_index, byline: (book.words.book_index_legend,))
  set par(justify: false, first-line-indent: 0pt, spacing: 0.5em, hanging-indent: 2em)
  let pages(games) = context {
    let places = games.map(game => (page: locate(label(game.to)).page(), ..game))
    places
      .dedup(key: place => (place.page, place.moved_first))
      .map(place => link(label(place.to), text(weight: if place.moved_first { "bold" } else { "regular" }, str(place.page))))
      .join(", ")
  }
  let entries = for player in book.index {
    block(above: 1.1em, below: 0.5em, sticky: true, strong(player.name))
    for opponent in player.opponents { par(h(1em) + opponent.name + h(0.6em) + pages(opponent.games)) }
  }
  if column-count == 1 { columns(2, entries) } else { entries }
}

#let text-style(body) = {
  // All three come with Typst. The last two have the annotation signs and the chess pieces.
  set text(font: ("Libertinus Serif", "Sitegen Figurines", "New Computer Modern Math", "DejaVu Sans Mono"), size: 10pt, lang: book.language)
  set par(justify: true, leading: 0.58em, spacing: 0.85em)
  show heading: set par(justify: false)
  show heading: set text(hyphenate: false, size: 10pt)
  show heading: set block(above: 1.7em, below: 0.8em)
  show raw: set text(size: 7.8pt)
  show footnote.entry: set text(size: 8.5pt)
  show footnote.entry: it => {
    let number = counter(footnote).at(it.note.location()).first()
    set par(justify: false)
    link(it.note.location(), super(str(number))) + h(0.3em) + it.note.body
  }
  set footnote.entry(indent: 0pt, separator: line(length: 25%, stroke: 0.4pt))
  style(body)
}

#let whole-book(render) = {
  set document(title: book.title, author: book.authors, date: none)
  set page(
    paper: if book.paper == "letter" { "us-letter" } else { book.paper },
    margin: margins,
    columns: column-count,
    header: running-head,
    footer: opening-foot,
  )
  set columns(gutter: 7mm)
  show: text-style

  if not is-handout {
    title-page
    contents
  }
  let game-number = 0
  for (number, chapter) in book.chapters.enumerate() {
    game-number = if chapter.is_game { game-number + 1 } else { 0 }
    set text(lang: chapter.language)
    counter(footnote).update(0)
    if not chapter.is_game or book.chapters.len() == 1 {
      page-opening(chapter.title, byline: chapter.byline, anchor: chapter.anchor, level: chapter.depth + 1)
    } else {
      if number == 0 { page-opening(book.title, outlined: false) }
      game-opening(chapter, game-number)
    }
    set heading(offset: chapter.depth)
    render(chapter.body)
  }
  if book.index != () and not is-handout { player-index }
}
