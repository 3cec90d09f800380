// Links such as #exceptions/3/5 choose what the alignments show, so they can be bookmarked and gone back from.
function pairView(pair, word, marked) {
  const [set, ...rows] = pair.words[word];
  return { set, rows, marked };
}

function witnesses(p, k, part, lead) {
  const pair = data.pairs[p], law = pair.laws[k];
  showPair(p);
  const views = law[part].map(([word, start, stop]) => pairView(pair, word, (place) => start <= place && place < stop));
  return [views, `${pairName(pair)}, ${lead} ${law.statement}`];
}

// Each gives the views of the sets to show, and their title.
const routes = new Map(Object.entries({
  sets: () => [],
  set: (set, row) => [[{ set, row }], data.sets[set].gloss || data.sets[set].name],
  examples: (p, k) => witnesses(p, k, "examples", "words that follow"),
  exceptions: (p, k) => witnesses(p, k, "exceptions", "exceptions to"),
  pattern: (k) => [data.patterns[k].sites.map(([set, column]) => ({ set, marked: (place) => place === column })), `Pattern ${k + 1}`],
  bubble(p, k) {
    const pair = data.pairs[p], sounds = pair.bubbles[k].slice(0, 2);
    showPair(p);
    const views = pair.words.flatMap(([index, ...rows], word) => {
      const set = data.sets[index];
      const hits = columnsOf(set, rows).map((column) => rows.every((row, side) => set.words[row][1][column] === sounds[side]));
      return hits.includes(true) ? [pairView(pair, word, (place) => hits[place])] : [];
    });
    return [views, `${pairName(pair)}, ${sounds.map((sound) => data.sounds[sound][0]).join(" : ")}`];
  },
}));

function follow() {
  const [name, ...numbers] = location.hash.slice(1).split("/");
  if (!routes.has(name)) return;
  byId("search").value = "";
  showSets(...routes.get(name)(...numbers.map(Number)));
  byId("alignments").scrollIntoView();
}

addEventListener("hashchange", follow);
// A second click on the same link changes no hash.
addEventListener("click", (event) => event.target.closest("a")?.getAttribute("href") === location.hash && follow());
follow();
