// Lays out the Worksheet that worksheet.py describes.
#let sheet = json(bytes(sys.inputs.data))
#let grey = luma(90)

#set document(title: sheet.title)
#set page(paper: (a4: "a4", letter: "us-letter").at(sheet.paper), margin: (x: 20mm, top: 18mm, bottom: 22mm))
#set text(font: "Libertinus Serif", size: 13pt, lang: "en", ligatures: false)
#set par(leading: 0.95em)
#show heading.where(level: 1): set text(size: 20pt)
#show heading.where(level: 2): set text(size: 14pt)
#show heading.where(level: 2): set block(above: 1.7em, below: 0.7em)

#let rule(width) = box(width: width, stroke: (bottom: 0.6pt), outset: (bottom: 2pt))
#let small(body) = par(leading: 0.5em, text(size: 8.5pt, fill: grey, body))

#let sentence(question, part, label: none) = {
  let solved = underline(offset: 2pt, strong(question.key))
  let gap = if question.number == 0 { solved } else { rule(part.gap_letters * 0.7em) }
  question.before
  box(label + question.given + gap)
  question.after
}

#let numbered(number, body) = block(
  above: 1.25em,
  breakable: false,
  grid(columns: (2.2em, 1fr), column-gutter: 0.2em, strong(if number == 0 [(0)] else [#number.]), body),
)

#let options(question) = if question.options.len() > 0 {
  block(above: 0.9em, question.options.map(box).join(h(2.2em, weak: true) + sym.zws))
}

#let exercise(part) = {
  if part.bank.len() > 0 {
    block(
      width: 100%, inset: 9pt, radius: 4pt, stroke: 0.6pt, above: 1.4em, sticky: true,
      align(center, part.bank.map(box).join(h(2.4em, weak: true) + sym.zws)),
    )
  }
  if part.passage {
    let label(question) = text(size: 10pt, strong[(#question.number)]) + h(0.25em)
    set par(leading: 1.15em)
    block(above: 1.3em, part.questions.map(q => sentence(q, part, label: label(q))).join())
    for q in part.questions.filter(q => q.options.len() > 0) { numbered(q.number, options(q)) }
  } else {
    for q in part.questions { numbered(q.number, { sentence(q, part); options(q) }) }
  }
}

#let pages(name, body) = page(
  footer: context small({
    (sheet.title, name).filter(each => each != "").join(" · ")
    h(1fr)
    counter(page).display()
  }),
  {
    counter(page).update(1)
    grid(
      columns: (1fr, auto), column-gutter: 1em, align: horizon,
      heading(level: 1, sheet.title),
      if name != "" { box(inset: 7pt, radius: 4pt, fill: luma(232), strong(name)) },
    )
    body
  },
)

#for version in sheet.versions {
  pages(version.name, {
    block(above: 2em)[
      Name #rule(1fr) #h(1em) Date #rule(6em) #h(1em) Score #rule(2.5em) / #version.key.len()
    ]
    for section in version.sections {
      heading(level: 2, section.heading)
      block(sticky: true, emph(section.instruction))
      for part in section.blocks {
        // A bank stays on the page of its sentences.
        let whole = part.bank.len() > 0 and not part.passage and part.questions.len() <= 8
        block(above: 1.5em, width: 100%, breakable: not whole, exercise(part))
      }
    }
    if sheet.credit != "" { block(above: 2em, small(sheet.credit)) }
  })
}

#pages("Answer key", {
  set text(size: 11pt)
  set par(leading: 0.6em)
  v(1em)
  if sheet.reading.len() > 0 [*Read aloud, in this order:* #sheet.reading.join(", ")]
  let cells(column, row) = if row < column.answers.len() {
    (strong[#(column.first + row).], column.answers.at(row))
  } else { ([], []) }
  let headings = sheet.key.filter(column => column.heading != "").map(column => column.heading)
  table(
    columns: (auto, 1fr) * sheet.key.len(),
    stroke: (x: none, top: none, bottom: 0.4pt + luma(190)),
    inset: (x: 4pt, y: 5.5pt),
    table.header(..headings.map(heading => table.cell(colspan: 2, strong(heading)))),
    ..range(sheet.key.first().answers.len())
      .map(row => sheet.key.map(column => cells(column, row)))
      .flatten(),
  )
  if sheet.links.len() > 0 { small("Sources: " + sheet.links.join(" · ")) }
})
