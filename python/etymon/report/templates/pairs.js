// One language pair: its laws, its bubble plot and its models.
const pairName = (pair) => pair.languages.map((language) => data.languages[language]).join(" : ");

function lawRow(p, law, k) {
  const after = law.after.length ? `unless by ${law.after.join(", ")}` : "";
  return el(
    "tr",
    {},
    numberCell(el("small", {}, law.number)),
    cell(
      el("span", { class: "word statement" }, law.statement),
      " ",
      el("small", {}, [law.description, after].filter(Boolean).join("; ")),
      el("div", { class: "word" }, el("small", {}, law.shown.join(", "))),
    ),
    headed("words", numberCell(link(["examples", p, k], law.examples.length))),
    headed("exceptions", numberCell(law.exceptions.length ? link(["exceptions", p, k], law.exceptions.length) : el("small", {}, "0"))),
    headed("bits saved", numberCell(law.bits > 0 && law.bits)),
  );
}

function briefLaw(p, law, k) {
  const exceptions = law.exceptions.length > 0 && [", but ", link(["exceptions", p, k], law.exceptions.length)];
  const counts = el("small", {}, link(["examples", p, k], law.examples.length), exceptions);
  return el("span", {}, el("span", { class: "word" }, law.statement), " ", counts);
}

function showLaws(p) {
  const { laws, sections, notes } = data.pairs[p];
  const parts = notes.map((note) => el("p", { class: "notice" }, `No laws: ${note}.`));
  for (const [title, members] of sections) {
    const inFull = title.includes("laws");
    const entries = members.map((k) => (inFull ? lawRow : briefLaw)(p, laws[k], k));
    const list = inFull
      ? el("table", { class: "listed" }, headings("", "", "#Words", "#Exceptions", "#Bits saved"), entries)
      : el("p", { class: "brief" }, entries);
    parts.push(el("h3", {}, title), list);
  }
  byId("laws").replaceChildren(...parts);
}

function showBubbles(p) {
  const pair = data.pairs[p];
  // A page has more room down than across, so a language with far more sounds goes down.
  const turned = pair.axes[1].length > 1.5 * pair.axes[0].length;
  const downAndAcross = ([source, target]) => (turned ? [target, source] : [source, target]);
  const [rows, columns] = downAndAcross(pair.axes);
  const STEP = 16, MARGIN = 30;
  const at = (k) => MARGIN + STEP * (k + 0.5);
  const width = at(columns.length), height = at(rows.length);
  const text = (sound, x, y) => shape("text", { x, y }, data.sounds[sound][0]);
  const plot = shape(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width: 1.25 * width, height: 1.25 * height, role: "img" },
    rows.map((s, k) => [shape("line", { x1: MARGIN, x2: width, y1: at(k), y2: at(k) }), text(s, 14, at(k))]),
    columns.map((t, k) => [shape("line", { y1: MARGIN, y2: height, x1: at(k), x2: at(k) }), text(t, at(k), 16)]),
    pair.bubbles.map(([s, t, n], k) => {
      const r = Math.max(1, 0.75 * STEP * Math.sqrt(n / pair.bubbles[0][2]));
      const [row, column] = downAndAcross([s, t]);
      const place = { cx: at(columns.indexOf(column)), cy: at(rows.indexOf(row)), r, class: (s === GAP || t === GAP) && "lost" };
      const title = shape("title", {}, `${data.sounds[s][0]} : ${data.sounds[t][0]}, ${counted(n, "time")}`);
      return shape("a", { href: `#bubble/${p}/${k}` }, shape("circle", place, title));
    }),
  );
  // Many sounds shrink the plot only while their letters can be read; then it scrolls.
  plot.style.minWidth = `${0.6 * plot.getAttribute("width")}px`;
  const [down, across] = downAndAcross(pair.languages).map((language) => data.languages[language]);
  const caption = ` ${down} down, ${across} across, in ${counted(pair.words.length, "word pair")}. A circle's area is its count, and it leads to its words.`;
  byId("bubbles").replaceChildren(el("div", { class: "scroll" }, plot), el("figcaption", {}, el("b", {}, "Correspondences:"), caption));
}

function showModels(p) {
  const { models } = data.pairs[p];
  const longest = Math.max(...models.map(([, bits]) => bits));
  const rows = models.map(([name, bits, general]) => {
    const bar = el("div", { class: general ? "bar general" : "bar", style: `width: ${(100 * bits) / longest}%` });
    return el("tr", {}, cell(name), numberCell(bits.toLocaleString("en")), cell(bar));
  });
  const caption = " for the same word pairs, in bits. The shorter code has found more regularity.";
  byId("models").replaceChildren(el("table", {}, rows), el("figcaption", {}, el("b", {}, "Code length by model"), caption));
}

function showPair(p) {
  byId("pair").value = p;
  for (const show of [showLaws, showBubbles, showModels]) show(p);
}

filled(byId("pair"), {}, data.pairs.map((pair, p) => el("option", { value: String(p) }, pairName(pair))));
byId("pair").onchange = (event) => showPair(Number(event.target.value));
showPair(data.firstPair);
