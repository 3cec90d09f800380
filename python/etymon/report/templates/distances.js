// The network and the matrix of distances.
function networkFigure({ languages, radius, turns, tips, outline, edges, fit }) {
  const half = radius + textWidth(languages.map(shortName), 13) + 10;
  const names = languages.map((name, k) => {
    const [x, y] = [radius * Math.cos(turns[k]), radius * Math.sin(turns[k])], left = x < 0;
    const transform = `translate(${x} ${y}) rotate(${(turns[k] * 180) / Math.PI + 180 * left})`;
    return [
      shape("path", { class: "guide", d: `M${tips[k]}L${x} ${y}` }),
      shape("circle", { cx: tips[k][0], cy: tips[k][1], r: 2.2 }),
      shape("text", { transform, x: left ? -4 : 4, "text-anchor": left && "end" }, shortName(name)),
    ];
  });
  const picture = shape(
    "svg",
    { class: "network", viewBox: `${-half} ${-half} ${2 * half} ${2 * half}`, width: 2 * half, role: "img", "aria-label": "NeighborNet" },
    shape("path", { class: "edges", "stroke-width": edges.length > 1000 ? 0.25 : 0.6, d: edges.map(([from, to]) => `M${from}L${to}`).join("") }),
    shape("polygon", { points: outline.join(" ") }),
    names,
  );
  picture.style.minWidth = `${1.3 * half}px`;
  const caption = ` Boxes are groupings that conflict, as borrowing and dialect chains cause. It fits ${fit}% of the distances.`;
  return el("figure", {}, scroller("network", picture), el("figcaption", {}, el("b", {}, "NeighborNet."), caption));
}

const sharedSets = (...languages) => () =>
  lexicon().all.filter((set) => languages.every((name) => entryLanguages(set).includes(name)))
    .map((set) => ({ set: set.set, only: (word) => languages.includes(word.language) }));

function matrixFigure({ languages, values }) {
  const n = languages.length, step = n > 40 ? 10 : n > 16 ? 16 : 32, size = Math.min(step - 1, 13), SHADES = 24;
  const margin = textWidth(languages.map(shortName), size) + 8, at = (k) => margin + step * k;
  const apart = values.flatMap((row, i) => row.filter((value, j) => value !== null && i !== j)).sort((a, b) => a - b);
  const [least, most] = [apart[0], apart.at(-1)], nearness = (value) => (most - value) / (most - least || 1);
  const cells = values.flatMap((row, i) => row.map((value, j) => ({ i, j, value }))).filter(({ i, j, value }) => i !== j && value !== null);
  const shades = [...grouped(cells, ({ value }) => Math.round(SHADES * nearness(value)))].map(([shade, own]) =>
    shape("path", { "fill-opacity": 0.06 + (0.9 * shade) / SHADES, d: own.map(({ i, j }) => `M${at(j)} ${at(i)}h${step}v${step}h${-step}z`).join("") }));
  const figures = step > 30 && cells.map(({ i, j, value }) =>
    shape("text", { class: nearness(value) > 0.55 ? "value dark" : "value", x: at(j + 0.5), y: at(i + 0.5) }, value.toFixed(2).replace(/^0/, "")));
  const labels = languages.map((name, k) => [
    shape("text", { x: margin - 5, y: at(k + 0.5), "text-anchor": "end", "font-size": size }, shortName(name)),
    shape("text", { transform: `translate(${at(k + 0.5)} ${margin - 5}) rotate(-90)`, "font-size": size }, shortName(name)),
  ]);
  const title = shape("title");
  const pairAt = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    return [(event.clientY - box.top) / box.height, (event.clientX - box.left) / box.width].map((share) => Math.min(n - 1, Math.max(0, Math.floor(n * share))));
  };
  const pointer = shape("rect", {
    x: margin, y: margin, width: step * n, height: step * n,
    onmousemove(event) {
      const [i, j] = pairAt(event);
      title.textContent = `${languages[i]} : ${languages[j]}, ${values[i][j] ?? "not measured"}`;
    },
    onclick(event) {
      const pair = pairAt(event).map((k) => languages[k]);
      showWords(() => `The cognates of ${pair.join(" and ")}`, sharedSets(...pair));
    },
  }, title);
  const picture = shape("svg", { class: "matrix", viewBox: `0 0 ${at(n)} ${at(n)}`, width: at(n), role: "img", "aria-label": "Distances" }, shades, figures, labels, pointer);
  picture.style.minWidth = `${0.75 * at(n)}px`;
  const caption = " The darker, the closer in words and sounds. A cell leads to the cognates of its two languages.";
  return el("figure", {}, scroller("matrix", picture), el("figcaption", {}, el("b", {}, "Distances."), caption));
}
