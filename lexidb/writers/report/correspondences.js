// Recurring sound correspondences, counted from the alignments for the two languages chosen.

const EXAMPLES_AT_FIRST = 3;

/** Pairs of sounds that share a column in two or more sets, each with an example from every set. */
function correspondences(one, other) {
  const found = new Map();
  sets.forEach((members, set) => {
    const of = (language) =>
      members.filter((word) => words.language[word] === language && !isLoan(word));
    for (const a of of(one)) {
      for (const b of of(other)) {
        const [upper, lower] = [a, b].map((word) => words.cells[word].split(" "));
        upper.forEach((_, column) => {
          const pair = [upper[column], lower[column]];
          if (pair.every((cell) => cell === GAP || isBoundary(cell))) return;
          const key = pair.join(" ");
          if (!found.has(key)) found.set(key, { pair, examples: new Map() });
          const { examples } = found.get(key);
          if (!examples.has(set)) examples.set(set, [a, b]);
        });
      }
    }
  });
  const recurring = [...found.values()].filter(({ examples }) => examples.size > 1);
  return recurring.sort((a, b) => b.examples.size - a.examples.size);
}

/** The first language, and the one that shares most sets with it. */
function firstPair() {
  const shared = data.languages.map(() => 0);
  for (const members of sets) {
    const languages = new Set(members.map((word) => words.language[word]));
    if (languages.delete(0)) for (const language of languages) shared[language]++;
  }
  return [0, Math.max(1, shared.indexOf(Math.max(...shared)))];
}

function exampleList(examples) {
  const cell = el("div", { class: "examples" });
  const example = ([a, b]) =>
    el(
      "span",
      null,
      el("bdi", null, words.form[a]),
      " : ",
      el("bdi", null, words.form[b]),
      el("small", null, ` ‘${data.meanings[words.meaning[a]]}’`),
    );
  const rest = examples.length - EXAMPLES_AT_FIRST;
  const onclick = () => refill(cell, examples.map(example));
  const more = rest > 0 && el("button", { onclick }, `${rest} more`);
  return refill(cell, examples.slice(0, EXAMPLES_AT_FIRST).map(example), more);
}

function correspondenceTable(one, other, changesOnly) {
  if (one === other) return notice("Choose two different languages.");
  const found = correspondences(one, other).filter(
    ({ pair }) => !changesOnly || pair[0] !== pair[1],
  );
  if (!found.length) return notice("No correspondence recurs between these two languages.");
  const rows = found.map(({ pair, examples }) =>
    el(
      "tr",
      null,
      el("td", { class: "pair" }, soundCell(pair[0]), " : ", soundCell(pair[1])),
      el("td", { class: "figure" }, bar(examples.size / found[0].examples.size), examples.size),
      el("td", null, exampleList([...examples.values()])),
    ),
  );
  const examples = `Examples in ${data.languages[one]} and ${data.languages[other]}`;
  return panel(
    el("table", { class: "listing" }, heads("Sounds", "Sets", examples), el("tbody", null, rows)),
  );
}

function correspondencesSection() {
  if (!data.aligned) return notice("This run has no aligned sets to count correspondences in.");
  const result = el("div");
  const update = () => {
    refill(result, correspondenceTable(Number(one.value), Number(other.value), changes.checked));
  };
  const one = select("First language", languageOptions(), update);
  const other = select("Second language", languageOptions(), update);
  const changes = el("input", { type: "checkbox", onchange: update });
  [one.value, other.value] = firstPair();
  update();
  return [
    el("h2", null, "Sound correspondences"),
    lead("Sounds that stand in one column of the alignments in two or more sets, without loans."),
    el(
      "div",
      { class: "toolbar" },
      one,
      other,
      el("label", null, changes, "Only sounds that differ"),
    ),
    result,
  ];
}
