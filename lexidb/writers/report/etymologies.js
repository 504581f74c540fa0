// What the run found beyond the sets of whole words: morphemes, word families and loans.

const ROWS_AT_ONCE = 200;
const loans = new Map(data.loans.map((loan) => [loan.word, loan]));
const isLoan = (word) => loans.has(word);

function loanMark(word) {
  const loan = loans.get(word);
  if (!loan) return null;
  const from = loan.donor ? ` from ${loan.donor}` : "";
  return el("span", { class: "loan", title: `Taken for a loan${from}: ${loan.evidence}` }, "loan");
}

/** The word by its morphemes, with some of them picked out. */
const dividedWord = (word, places) =>
  el(
    "bdi",
    null,
    data.morphemes[word].map(([, sounds], place) => [
      place > 0 && "·",
      el(places.includes(place) ? "mark" : "span", null, sounds),
    ]),
  );

/** A card of the morpheme sets of a meaning's words, if any of them has parts. */
function morphemeCard(members) {
  if (!data.morphemes || !members.some((word) => data.morphemes[word].length > 1)) return null;
  const found = new Map();
  for (const word of members) {
    data.morphemes[word].forEach(([set], place) => {
      if (!found.has(set)) found.set(set, new Map());
      found.get(set).set(word, [...(found.get(set).get(word) ?? []), place]);
    });
  }
  const shared = [...found].filter(([, uses]) => uses.size > 1);
  const use = ([word, places]) =>
    el("span", null, dividedWord(word, places), el("small", null, ` ${languageOf(word)}`));
  const row = ([set, uses]) =>
    el(
      "tr",
      null,
      el("th", { scope: "row", class: "language" }, data.morphemeLabels[set]),
      el("td", { class: "uses" }, [...uses].map(use)),
    );
  const rows = shared.sort((a, b) => b[1].size - a[1].size).map(row);
  const title = el("h3", null, "Shared morphemes", el("small", null, some(rows.length, "set")));
  return rows.length
    ? el("article", { class: "card wide parts" }, title, el("table", null, el("tbody", null, rows)))
    : null;
}

/** A table of items that each have a language, which a menu picks. It grows on request. */
function tableByLanguage(items, names, row) {
  const result = el("div");
  const present = new Set(items.map((item) => item.language));
  const draw = (most) => {
    const own = items.filter((item) => menu.value === "" || item.language === Number(menu.value));
    const more = () => draw(most + ROWS_AT_ONCE);
    const body = el("tbody", null, own.slice(0, most).map(row));
    refill(
      result,
      panel(scroller(el("table", { class: "listing" }, heads(...names), body))),
      own.length > most && el("button", { class: "more", onclick: more }, "Show more"),
    );
  };
  const options = languageOptions().filter(([language]) => present.has(language));
  const menu = select("Language", [["", "All languages"], ...options], () => draw(ROWS_AT_ONCE));
  draw(ROWS_AT_ONCE);
  return [el("div", { class: "toolbar" }, menu), result];
}

function loansSection() {
  const items = data.loans.map((loan) => ({ ...loan, language: words.language[loan.word] }));
  const row = ({ word, probability, donor, source, evidence }) =>
    el(
      "tr",
      null,
      el("td", null, languageOf(word)),
      el("td", null, glossed(word)),
      el("td", { class: "figure" }, bar(probability), probability.toFixed(2)),
      el("td", null, donor, source && [" ", el("bdi", { class: "word" }, source)]),
      el("td", null, evidence),
    );
  return [
    el("h2", null, "Loans"),
    lead(
      "Words that are likelier borrowed than not. They stay in the sets of their sources, " +
        "but do not count in the tree or the correspondences.",
    ),
    tableByLanguage(items, ["Language", "Word", "Probability", "From", "Evidence"], row),
  ];
}

function familiesSection() {
  const items = data.families.map(([head, uses]) => {
    return { head, uses, language: words.language[uses[0][0]] };
  });
  const use = ([word, place]) =>
    el("span", null, dividedWord(word, [place]), el("small", null, ` ‘${meaningOf(word)}’`));
  const row = ({ head, uses }) =>
    el(
      "tr",
      null,
      el("td", null, languageOf(uses[0][0])),
      el(
        "td",
        null,
        el("bdi", { class: "word" }, data.morphemes[uses[0][0]][uses[0][1]][1]),
        head != null && el("small", null, ` ‘${meaningOf(head)}’`),
      ),
      el("td", { class: "uses" }, uses.filter(([word]) => word !== head).map(use)),
    );
  return [
    el("h2", null, "Word families"),
    lead(
      "Morphemes that a language has in several meanings, with what each means alone. " +
        "Two morphemes that sound the same are listed as one.",
    ),
    tableByLanguage(items, ["Language", "Morpheme", "In"], row),
  ];
}
