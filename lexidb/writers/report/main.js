// The header, and the tabs. A section is built when it is first opened.

function aboutSection() {
  const row = ([name, value]) =>
    el("tr", null, el("th", { scope: "row" }, name), el("td", null, value));
  const rows = [...data.settings, ...(data.citation ? [["Source", data.citation]] : [])].map(row);
  return [
    el("h2", null, "About this run"),
    panel(el("table", { class: "listing" }, el("tbody", null, rows))),
    data.notes.length > 0 && [el("h2", null, "Notes"), data.notes.map((note) => notice(note))],
  ];
}

const SECTIONS = new Map([
  ["sets", ["Cognate sets", setsSection]],
  ...(data.families.length ? [["families", ["Word families", familiesSection]]] : []),
  ...(data.loans.length ? [["loans", ["Loans", loansSection]]] : []),
  ...(data.patterns.length ? [["patterns", ["Patterns", patternsSection]]] : []),
  ["correspondences", ["Correspondences", correspondencesSection]],
  ["sounds", ["Sound scores", soundsSection]],
  ["tree", ["Tree", treeSection]],
  ["accuracy", ["Accuracy", accuracySection]],
  ["about", ["About", aboutSection]],
]);

function header() {
  const shared = sets.filter((members) => members.length > 1).length;
  const [metric, name] = METRICS.find(([key]) => key in ownMetrics) ?? [];
  const flattered = data.notes.some((note) => note.includes("was trained on"));
  const figures = [
    [number(data.languages.length), "languages"],
    [number(data.meanings.length), "meanings"],
    [number(words.form.length), "words"],
    sets.length > 0 && [number(shared), "sets of 2 or more"],
    metric && [ownMetrics[metric].toFixed(3), `${name}${flattered ? ", seen in training" : ""}`],
  ];
  const settings = new Map(data.settings);
  const how = `Run ${data.run} · ${settings.get("Scorer")} · threshold ${settings.get("Threshold")}`;
  const tile = ([value, what]) => el("li", null, el("b", null, value), what);
  return [
    el("div", null, el("h1", null, data.dataset), el("p", null, how)),
    el("ul", null, figures.filter(Boolean).map(tile)),
  ];
}

const built = new Map();

function openSection() {
  const first = sets.length ? "sets" : "accuracy";
  const [name, set] = location.hash.slice(1).split("/");
  const wanted = SECTIONS.has(name) ? name : first;
  if (!built.has(wanted)) {
    built.set(wanted, el("section", { "data-section": wanted }, SECTIONS.get(wanted)[1]()));
    document.getElementById("main").append(built.get(wanted));
  }
  if (wanted === "sets" && sets[Number(set)]) showSet(Number(set));
  for (const [key, section] of built) section.hidden = key !== wanted;
  for (const tab of document.querySelectorAll("#tabs a")) {
    tab.ariaCurrent = tab.hash === `#${wanted}` ? "page" : null;
  }
  document.getElementById("tooltip").hidden = true;
}

refill(document.getElementById("header"), header());
refill(
  document.getElementById("tabs"),
  [...SECTIONS].map(([key, [title]]) => el("a", { href: `#${key}` }, title)),
);
addEventListener("hashchange", openSection);
openSection();
