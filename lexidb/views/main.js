// The header, the tabs, and what the run was.

VIEWS.set("about", {
  title: "About",
  intro: () =>
    lead(
      "A run is one pass of lexidb over a word list. Its sets, loans, patterns and tree are proposals, ",
      "made from the likeness and the regular correspondence of sounds.",
    ),
  draw(_, area) {
    const cells = ([name, value, meaning]) => [el("b", null, name), value, meaning];
    fill(area, null, [
      listing(["Setting", "In this run", "What it means"], data.settings, cells),
      data.notes.length > 0 && [el("h2", null, "Notes"), data.notes.map((note) => notice(note))],
    ]);
  },
});

function header() {
  const [metric, name] = METRICS.find(([key]) => key in ownMetrics) ?? [];
  const shared = sets.filter((members) => members.length > 1).length;
  const tiles = [
    ["languages", number(data.languages.length), "languages"],
    ["sets", number(data.meanings.length), "meanings"],
    ["sets", number(words.form.length), "words"],
    sets.length > 0 && [
      "sets",
      number(shared),
      `cognate sets, and ${some(sets.length - shared, "lone word")}`,
    ],
    metric && [
      "accuracy",
      ownMetrics[metric].toFixed(3),
      `of 1: agreement with the list's own sets (${name})`,
    ],
  ];
  const tile = ([view, value, what]) =>
    el("li", null, link(view, {}, el("b", null, value), " ", what));
  const caveats = data.caveats.length > 0 && [" · ", link("about", {}, "its figures need care")];
  return [
    el(
      "div",
      null,
      el("h1", null, data.dataset),
      el("p", null, link("about", {}, `Run ${data.run} of lexidb`), caveats),
    ),
    el("ul", null, tiles.filter(Boolean).map(tile)),
  ];
}

const TABS =
  "sets families loans patterns correspondences sounds tree languages map accuracy about decisions";
const tabs = TABS.split(" ").filter((name) => VIEWS.get(name).shown !== false);
for (const name of [...VIEWS.keys()]) if (!tabs.includes(name)) VIEWS.delete(name);
refill(document.getElementById("header"), header());
refill(
  document.getElementById("tabs"),
  tabs.map((name) => link(name, {}, VIEWS.get(name).title)),
);
markDecisionsTab();
start();
