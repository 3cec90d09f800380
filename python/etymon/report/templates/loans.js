// Who borrowed from whom, the layers of loans, and the loans themselves.
const MOST_ARROWS = 16;
const loanViews = (loans) => () => loans.map((loan) => ({ word: loan.id, note: () => sentence(loan.reason) }));

// Donors on the left, borrowers on the right, and an arrow as thick as its loans are many.
function contactFigure(loans, width) {
  const contacts = [...grouped(loans.filter((loan) => loan.donor), (loan) => `${loan.donor}\n${loan.word.language}`).values()].sort((a, b) => b.length - a.length);
  const drawn = contacts.slice(0, MOST_ARROWS).map((own) => ({ donor: own[0].donor, borrower: own[0].word.language, own }));
  if (!drawn.length) return null;
  // Every arrow has a line of its own, so that none crosses another.
  const donors = [...grouped(drawn, ({ donor }) => donor)], STEP = 25;
  const left = textWidth(donors.map(([name]) => shortName(name)), 15) + 8, names = textWidth(drawn.map(({ borrower }) => shortName(borrower)), 15) + 48;
  const right = left + Math.min(Math.max(width - left - names, 70), 190), middle = (left + right) / 2;
  let line = 0;
  const groups = donors.map(([donor, arrows]) => {
    const top = line, from = STEP * (top + arrows.length / 2);
    line += arrows.length + 0.35;
    return [
      shape("text", { x: left - 7, y: from, "text-anchor": "end" }, shortName(donor)),
      arrows.map(({ borrower, own }, k) => {
        const y = STEP * (top + k + 0.5), thick = 1 + 7 * Math.sqrt(own.length / contacts[0].length), title = `Loans from ${donor} in ${borrower}`;
        return shape(
          "g", { class: own.some((loan) => loan.sure) ? "arrow" : "arrow unsure", ...pressable(title, () => showWords(() => title, loanViews(own))) },
          shape("path", { d: `M${left} ${from}C${middle} ${from} ${middle} ${y} ${right - 10} ${y}`, "stroke-width": thick }),
          shape("polygon", { points: `${right - 10},${y - 3 - thick / 2} ${right},${y} ${right - 10},${y + 3 + thick / 2}` }),
          shape("text", { x: right + 6, y }, shortName(borrower), shape("tspan", { dx: 6 }, number(own.length))),
        );
      }),
    ];
  });
  const box = { width: right + names, height: STEP * line };
  const caption = `${contacts.length > drawn.length ? `The ${drawn.length} largest of ${number(contacts.length)} contacts. ` : ""}Unless the data names it, the donor is the language whose word is nearest; the true one may be a relative. A dashed arrow has no sure loan.`;
  return el("figure", {}, shape("svg", { class: "contacts", viewBox: `0 0 ${box.width} ${box.height}`, ...box }, groups), el("figcaption", {}, caption));
}

function layerRow({ language, donor, marks, own }) {
  const title = `${language}: a layer of loans${donor && ` from ${donor}`}`;
  return el("tr", {}, cell(language), headed("from", cell(donor || small("unknown"))), headed("loans", numberCell(toWords(own.length, title, loanViews(own)))), el("td", { class: "reason" }, joined(marks.map((text) => el("span", { class: "unit" }, text)))));
}

function loanRow(loan) {
  const { word } = loan, source = lexicon().words.get(loan.source);
  const made = el(
    "tr",
    { "data-key": `loan ${loan.id}` },
    cell(word.language),
    cell(toWords(wholeWord(word), "A loan", loanViews([loan])), " ", meaning(word.meaning ?? word.entry.gloss)),
    headed(loan.donor && "from", cell(loan.donor, source && [source.language !== loan.donor && `; cf. ${source.language}`, " ", toWords(wholeWord(source), "The source of a loan", () => [{ word: source.id }])])),
    numberCell(loan.chance < 1 ? chance(loan.chance) : word.loan ? "marked" : ">99%"),
    el("td", { class: "reason" }, loan.reason),
  );
  return hook("loan", made, aboutWord(word));
}

section("loans", "Loans", ["loans", "words"], () => {
  const loans = parts.loans.words.map((loan) => ({ ...loan, word: lexicon().words.get(loan.id) })).filter(({ word }) => word);
  const members = grouped(loans, (loan) => `${loan.word.language} ${loan.layer}`);
  const layers = parts.loans.layers.map(([language, layer, donor, marks]) => ({ language, donor, marks, own: members.get(`${language} ${layer}`) ?? [] }))
    .filter(({ own }) => own.length > 1).sort((a, b) => b.own.length - a.own.length);
  const layerList = layers.length > 0 && el("div", {}, el("h5", {}, "Layers: loans that treat their donor's sounds alike"), listing("layers", {
    items: layers, text: ({ language, donor, marks }) => [language, donor, marks], languages: ({ language, donor }) => [language, donor], draw: layerRow,
    holder: () => el("table", { class: "listed" }, headings("Language", "Donor", "#Loans", layers.some(({ marks }) => marks.length) ? "Sounds" : "")), noun: "layer", first: 10,
  }));
  const figure = contactFigure(loans, Math.min(byId("sections").clientWidth - 30, 520));
  return [
    lead("Words that are closer to another language's than kinship explains, that stand oddly on the tree, or that have missed their language's changes."),
    remarks("loans", parts.loans.notes),
    (figure || layerList) && el("div", { class: "beside reversed" }, figure && el("div", {}, el("h5", {}, "Who borrowed from whom"), figure), layerList),
    loans.length > 0 && el("h5", {}, "The words"),
    listing("loans", {
      menus: [["Kind", [["All loans", (all) => all], ["Found by etymon", (all) => all.filter(({ word }) => !word.loan)], ["Marked in the data", (all) => all.filter(({ word }) => word.loan)]]]],
      items: loans, text: ({ word, donor, reason }) => [word.language, word.text, word.meaning, word.entry.gloss, donor, reason], languages: ({ word, donor }) => [word.language, donor], draw: loanRow,
      holder: () => el("table", { class: "listed" }, headings("Language", "Word", "Source", "#Chance", "Why")), noun: "loan", none: parts.loans.sought ? "No word looks borrowed." : "Loans were not sought.", first: 12,
    }),
  ];
});
