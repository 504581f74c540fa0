// Recurring sound correspondences, counted from the alignments for the two languages chosen.

/** Pairs of sounds that share a column in two or more sets, each with an example from every set. */
function correspondences(one, other) {
  const found = new Map();
  sets.forEach((members, set) => {
    const inherited = members.filter((word) => !loans.has(word) && !marked.has(word));
    const of = (language) => inherited.filter((word) => words.language[word] === language);
    for (const a of of(one)) {
      for (const b of of(other)) {
        const [upper, lower] = [a, b].map(cellsOf);
        upper.forEach((_, column) => {
          const pair = [upper[column], lower[column]];
          if (isAside(a, column)) return;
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

function correspondenceTable({ language, other, differing }) {
  if (language === other) return notice("Choose two different languages.");
  const found = correspondences(...[language, other].map((x) => data.languages.indexOf(x))).filter(
    ({ pair }) => !differing || pair[0] !== pair[1],
  );
  if (!found.length) return notice("No correspondence recurs between these two languages.");
  const example = ([a, b]) => el("span", null, wordLink(a), " : ", wordLink(b), gloss(a));
  const cells = ({ pair, examples }) => [
    el("span", { class: "pair" }, soundCell(pair[0]), " : ", soundCell(pair[1])),
    figure(examples.size / found[0].examples.size, examples.size),
    firstFew(el("div", { class: "uses examples" }), [...examples.values()], 3, example),
  ];
  const [ours, theirs] = [language, other].map((x) => data.family[data.languages.indexOf(x)]);
  return [
    ours !== theirs &&
      notice("These two are not shown to be related, so what recurs may be due to loans or chance."),
    caption(
      "On the left ",
      languageLink(language),
      ", and on the right ",
      languageLink(other),
      ".",
    ),
    listing(["Sounds", "Sets", "Examples"], found, cells),
  ];
}

VIEWS.set("correspondences", {
  title: "Correspondences",
  intro: () =>
    lead(
      "Sounds of two languages that stand in one column of an alignment, and in how many sets they do. ",
      "Loans do not count, whether the run found them or the list marks them. Nor does a pair that ",
      "only one set shows, or a column that is set aside. – is no sound.",
    ),
  defaults: once(() => {
    const [language, other] = firstPair().map((own) => data.languages[own]);
    return { language, other };
  }),
  controls: () => [
    menu("language", "First language", data.languages),
    menu("other", "Second language", data.languages),
    checkbox("differing", "Only sounds that differ"),
  ],
  draw(state, area) {
    const none = "This run has no aligned sets to count correspondences in.";
    refill(area, data.aligned ? correspondenceTable(state) : notice(none));
  },
});
