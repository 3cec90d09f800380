// The list of the user's decisions, the newest first.
section("decisions", "Your decisions", ["decisions"], () => {
  const unused = new Map(parts["unused decisions"]), { revision } = status;
  const all = parts.decisions.list.map(([text, languages, lapse], place) => ({ text, languages, place, lapse: lapse || unused.get(text) })).reverse();
  const draw = ({ text, place, lapse }) => el("tr", {},
    el("td", { class: "ordinal" }, place + 1),
    el("td", { class: "main" }, text, lapse && notice(lapse)),
    cell(button("Withdraw", () => attempt({ withdraw: place }, revision), { "data-key": `withdraw ${place}` })),
  );
  const lapsed = (decisions) => decisions.filter(({ lapse }) => lapse);
  return [
    lead("Each is saved at once in ", el("code", { title: status.folder }, status.file), ", and still applies when your data has grown."),
    listing("decisions", {
      items: all, text: ({ text }) => text, languages: ({ languages }) => languages, draw, holder: () => el("table", { class: "listed rules" }), noun: "decision", first: 10,
      none: "None yet. Use ✎ beside a word, a proto-form or a proto-sound, or answer the questions of the queue.",
      menus: [["Decisions", [["All decisions", (decisions) => decisions], ["Those that do not apply", lapsed]]]],
    }),
  ];
}, { uses: ["unused decisions", "status"], short: "Decisions" });
