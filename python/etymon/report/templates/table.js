// The table of correspondences: a row for each proto-sound, and a column for each language.
const MOST_COLUMNS = 150, MOST_IN_FULL = 12;

// The sets of a row, with the proto-sound outlined, and what `language` has in its place.
function reflexView(family, row, place, language, reflex) {
  const fits = (sound) => (reflex === NOTHING ? sound === GAP : reflex.includes(sound));
  const marked = (word, { oldest }, sound) => oldest === row.sound && (!language || word.language === family.name || (word.language === language && fits(sound)));
  return { set: row.sets[place], ancestors: [family.name], marked, only: language && ((word) => [language, family.name].includes(word.language)) };
}

const soundLink = (family, row, label) =>
  toWords(label, () => ["The sets with ", notation(family.star + row.sound)], () => [...row.sets.keys()].map((place) => reflexView(family, row, place)));

// The commonest reflex comes first, so that a row can be read across. A loss under some condition never does.
// A `brief` cell has only the sounds.
function reflexCell(family, row, column, brief) {
  const language = family.languages[column], [reflexes, deviants] = row.cells[column];
  const weight = ([sound, environment, places]) => (sound === NOTHING && environment ? 0 : places.length);
  const main = reflexes.reduce((best, reflex) => (weight(reflex) >= weight(best) ? reflex : best), reflexes[0]);
  const ordered = (main ? [main, ...reflexes.filter((reflex) => reflex !== main)] : []).map(([sound, environment, places], k, all) => {
    const rival = !environment && all.slice(0, k).some((other) => !other[1]);
    const where = environment ? ` ${environment.startsWith("in ") ? "" : "/ "}${environment}` : k > 0 && !rival ? " elsewhere" : "";
    return { sound, where, places, rival };
  });
  const irregular = () => deviants.map(([place, found, regular]) => ({ ...reflexView(family, row, place, language, found), note: () => el("span", { class: "irregular" }, `Irregular: ${found} for ${regular}`) }));
  const link = (label, own, more = () => []) => {
    const title = () => [`${language}: `, joined(own.map(({ sound, where }) => notation(`${family.star}${row.sound} > ${sound}${where}`)), "; ")];
    return toWords(label, title, () => [...own.flatMap(({ sound, places }) => places.map((place) => reflexView(family, row, place, language, sound))), ...more()]);
  };
  const weak = ordered.reduce((sum, { places }) => sum + places.length, 0) <= Math.max(deviants.length, 1);
  const attributes = { class: weak ? "weak" : main[0] !== row.sound && "changed" };
  if (brief) {
    const title = [language, ...ordered.map(({ sound, where, places }) => `${sound}${where}: ${counted(places.length, "word")}`), `${deviants.length} irregular`].join("\n");
    const [first, ...rest] = [...grouped(ordered, ({ sound }) => sound)].map(([sound, own], k) => (k ? link(sound, own) : link(weak ? `(${sound})` : sound, own, irregular)));
    return el("td", { ...attributes, title }, first, rest.length > 0 && el("div", { class: "minor" }, joined(rest, " ")));
  }
  const [first, ...rest] = ordered.map((own) => link([own.rival && small("or "), own.sound, el("span", { class: "environment" }, own.where), el("sub", {}, own.places.length)], [own]));
  const others = deviants.length > 0 && toWords(el("sub", { class: "irregular" }, `+${deviants.length}`), () => [`${language}: irregular reflexes of `, notation(family.star + row.sound)], irregular);
  return el("td", attributes, el("div", {}, first, others), rest.map((line) => el("div", { class: "minor" }, line)));
}

function reflexTable(id, family, rows) {
  const columns = (filter) => [...family.languages.keys()].filter((k) => filter.languages?.has(family.languages[k]) ?? true);
  // The conditions are shown at first only where they leave the table readable.
  const filledCells = rows.flatMap((row) => row.cells).filter(([reflexes]) => reflexes.length);
  const crowded = filledCells.filter(([reflexes]) => reflexes.length > 2).length > filledCells.length / 8;
  const most = innerWidth < 640 ? 2 : crowded ? MOST_IN_FULL / 2 : MOST_IN_FULL, large = family.languages.length > most;
  const FULL = "With conditions", BRIEF = "Sounds alone";
  const isBrief = (filter) => choices.get(`${id} Detail`) === BRIEF && (!large || columns(filter).length > most);
  const draw = (row, filter) => {
    const { colour, description } = sounds().get(row.sound) ?? {}, brief = isBrief(filter);
    const head = hook("protosound", el("th", { "data-class": colour, title: description }, family.star + row.sound), { sound: row.sound, family: family.name });
    const cells = columns(filter).slice(0, MOST_COLUMNS).map((k) => reflexCell(family, row, k, brief));
    const examples = row.examples.slice(0, !brief && cells.some((own) => own.children.length > 1) ? 2 : 1).map((set) => {
      const view = () => [reflexView(family, row, row.sets.indexOf(set))];
      return el("div", {}, toWords(wordAt(set, family.name), "In the dictionary", view), " ", small(briefGloss(set)));
    });
    return el("tr", { "data-key": `${id} ${row.sound}` }, head, el("td", { class: "instances" }, examples), numberCell(soundLink(family, row, row.sets.length)), cells);
  };
  const holder = (filter) => {
    const names = columns(filter).slice(0, MOST_COLUMNS).map((k) => el("th", { class: "language" }, el("span", {}, shortName(family.languages[k]))));
    const wide = names.length > (isBrief(filter) ? 36 : MOST_IN_FULL);
    const kinds = ["reflexes", isBrief(filter) && "compact", isBrief(filter) && (names.length > MOST_IN_FULL || innerWidth < 640) && "upright", wide && "wide"];
    return el("table", { class: present(kinds).join(" ") }, filled(headings("", "As in", "#Sets"), {}, names));
  };
  return listing(id, {
    items: rows, draw, holder, noun: "proto-sound", none: "No sound recurs.", first: family.languages.length > 50 ? 30 : 60, hint: "Search a sound",
    text: (row) => [row.sound, row.cells.map(([reflexes]) => reflexes.map(([sound]) => sound))],
    languages: (row) => family.languages.filter((_, k) => row.cells[k].some((own) => own.length)),
    menus: [["Detail", (large ? [BRIEF, FULL] : [FULL, BRIEF]).map((name) => [name, (items) => items])]],
    after: (_, filter) => el(
      "p", { class: "caption" },
      isBrief(filter) ? "Choose a sound for its condition and its words." : "The small numbers count the regular words, and those in red the irregular ones.",
      columns(filter).length > MOST_COLUMNS && ` The first ${MOST_COLUMNS} languages are shown: choose a language or a group to see others.`,
    ),
  });
}

section("correspondences", "Correspondences", ["table", "history", "words"], () => {
  const { families } = parts.table;
  if (!families.length) return el("p", { class: "none" }, "No languages are shown to be related, so nothing is reconstructed.");
  const table = (family) => [
    reflexTable(`table ${family.name}`, family, family.sounds),
    family.rare.length > 0 && fold(`rare ${family.name}`, [`Too rare to be sure of: `, family.rare.slice(0, 24).map((row) => family.star + row.sound).join(" "), family.rare.length > 24 && " …"], () => reflexTable(`rare ${family.name}`, family, family.rare)),
  ];
  return [
    lead("What each language makes of each proto-sound: its main reflex first, and then those under other conditions. A cell is shaded where the sound has changed, and grey where it rests on one word or most words are irregular."),
    families.length > 1 ? el("div", { class: "folds" }, families.map((family, k) => fold(`table of ${family.name}`, familyTitle(family.name), () => table(family), k === 0))) : table(families[0]),
  ];
});
