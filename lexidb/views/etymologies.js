// What the run found beyond the sets of whole words: morphemes, word families and loans.

const etymologies = part("etymologies");

function loanMark(word) {
  const loan = loans.get(word);
  if (!loan && !marked.has(word)) return null;
  const title = loan
    ? `Taken for a loan${loan.donor ? ` from ${loan.donor}` : ""}: ${loan.evidence}`
    : "The list marks it as a loan";
  const href = address("loans", { language: languageOf(word), word: words.id[word] });
  return [" ", el("a", { class: "tag", title, href }, loan ? "loan" : "marked loan")];
}

/** The sounds of each morpheme of a word. */
const morphemesOf = (word) => words.cells[word].replace(/[- ]/g, "").split(/[+_]/).filter(Boolean);

/** The word by its morphemes, with some of them picked out. */
const dividedWord = (word, places) =>
  wordLink(
    word,
    morphemesOf(word).map((sounds, place) => [
      place > 0 && "·",
      el(places.includes(place) ? "mark" : "span", null, sounds),
    ]),
  );

/** A card of the morphemes that the chosen words share in a meaning, if any word there has parts. */
function morphemeCard(meaning, chosen) {
  if (!data.withCompounds.includes(meaning)) return null;
  if (!hasRest()) {
    const place = el("div", { hidden: true });
    restRead.then(() => place.replaceWith(morphemeCard(meaning, chosen) || ""));
    return place;
  }
  const { morphemes, labels } = etymologies();
  const uses = wordsOfMeaning[meaning].flatMap((word) =>
    [...grouped(morphemes[word].keys(), (place) => morphemes[word][place])].map(
      ([set, places]) => ({ set, word, places }),
    ),
  );
  const wanted = new Set(chosen);
  const shared = [...grouped(uses, (use) => use.set).values()].filter(
    (own) => own.length > 1 && own.some((use) => wanted.has(use.word)),
  );
  const use = ({ word, places }) =>
    el("span", null, dividedWord(word, places), small(" ", languageLink(languageOf(word))));
  const row = (own) =>
    el(
      "li",
      null,
      el("b", null, labels[own[0].set]),
      firstFew(el("div", { class: "uses" }), own, 14, use),
    );
  const rows = shared.sort((a, b) => b.length - a.length).map(row);
  const title = el("h3", null, "Shared morphemes", small("the marked parts are cognate"));
  const attributes = { class: "card wide parts", "data-key": `morphemes ${meaning}` };
  return rows.length > 0 && el("article", attributes, title, el("ul", null, rows));
}

const languageMenu = (ofWords) =>
  menu("language", "Language", new Set(ofWords.map(languageOf)), "All languages");
const isOfLanguage = (word, { language }) => !language || languageOf(word) === language;

VIEWS.set("families", {
  title: "Word families",
  shown: data.hasFamilies,
  intro: () =>
    lead(
      "These are the morphemes that a language has in several meanings, with what each means alone. ",
      "Two morphemes that sound the same are listed as one.",
    ),
  controls: () => languageMenu(etymologies().families.map(([, uses]) => uses[0][0])),
  draw(state, area) {
    const { families } = etymologies();
    const use = ([word, place]) => el("span", null, dividedWord(word, [place]), gloss(word));
    const cells = ([head, uses]) => {
      const [[word, place]] = uses;
      const form = morphemesOf(word)[place];
      return [
        languageLink(languageOf(word)),
        head == null ? el("bdi", { class: "word" }, form) : [wordLink(head, form), gloss(head)],
        firstFew(
          el("div", { class: "uses" }),
          uses.filter(([x]) => x !== head),
          14,
          use,
        ),
      ];
    };
    const own = families.filter(([, uses]) => isOfLanguage(uses[0][0], state));
    area.append(listing(["Language", "Morpheme", "In"], own, cells));
  },
});

/** By the value of the menu: its text, and which words it picks. */
const LOANS_SHOWN = new Map([
  ["", ["All loans", () => true]],
  ["found", ["Found by the run", (word) => loans.has(word)]],
  ["marked", ["Marked in the list", (word) => marked.has(word)]],
  ["unmarked", ["Found, but not marked", (word) => !marked.has(word)]],
  ["missed", ["Marked, but not found", (word) => !loans.has(word)]],
]);

function loanCells(word) {
  const { probability, donor, source, sourceWord, evidence } = loans.get(word) ?? {};
  const named = etymologies().markedSources[word];
  const ofRun = [
    probability ? figure(probability, probability.toFixed(2)) : small("not found"),
    (donor || source) && [
      donor && languageLink(donor),
      " ",
      sourceWord == null ? source : wordLink(sourceWord, source),
    ],
    evidence,
  ];
  const inList = marked.has(word)
    ? ["marked as a loan", named && [" from ", el("bdi", null, named)]]
    : small("not marked");
  return [
    languageLink(languageOf(word)),
    [wordLink(word), gloss(word)],
    ...(marked.size ? [inList] : []),
    ...(loans.size ? ofRun : []),
  ];
}

function drawLoans(state, area) {
  const picked = (word) => String(words.id[word]) === state.word;
  const onlyMarked = data.marked.filter((word) => !loans.has(word));
  onlyMarked.sort((a, b) => byName(languageOf(a), languageOf(b)));
  const all = [...loans.keys(), ...onlyMarked].filter((word) => isOfLanguage(word, state));
  const shown = all.filter(LOANS_SHOWN.get(state.show)?.[1] ?? (() => true));
  shown.sort((a, b) => picked(b) - picked(a));
  const count = (...of) => all.filter((word) => of.every((own) => own.has(word))).length;
  const names = [
    "Language",
    "Word",
    ...(marked.size ? ["In the list"] : []),
    ...(loans.size ? ["Probability", "From", "Evidence"] : []),
  ];
  fill(area, null, [
    caption(
      `The run found ${some(count(loans), "loan")}. `,
      marked.size > 0 &&
        `The list marks ${number(count(marked))}, of which the run found ${number(count(loans, marked))}. `,
      "loan_f" in ownMetrics && ["See the ", link("accuracy", {}, "accuracy on loans"), "."],
    ),
    shown.length ? listing(names, shown, loanCells, { picked }) : notice("There is no such loan."),
  ]);
}

VIEWS.set("loans", {
  title: "Loans",
  shown: loans.size + marked.size > 0,
  intro: () =>
    lead(
      "The run takes a word for a loan if the probability of that is 0.5 or more. Such words stay in ",
      "the sets of their sources, but do not count in the tree, the distances or the correspondences.",
      " A run misses many loans, above all those within one family, so a word that is not listed here may still be one.",
      marked.size > 0 && " The words that the list marks as loans do not count in the correspondences either.",
    ),
  controls: () => [
    languageMenu([...loans.keys(), ...marked]),
    marked.size > 0 &&
      select(
        "show",
        "Show",
        [...LOANS_SHOWN].map(([key, [text]]) => [key, text]),
      ),
  ],
  draw: drawLoans,
});
