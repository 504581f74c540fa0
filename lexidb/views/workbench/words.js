// @ts-check
// The view Words: a table to sort and filter. word_cells.js lets its cells be edited.

const WORDS_A_PAGE = 100;
const MOST_WORDS_AT_ONCE = 250_000;

/**
 * @typedef {{word_id: number, source_id: string, language: number, meaning: number, form: string,
 *   segments: string, set: string, morpheme_sets: string, proposed: boolean, loan: boolean,
 *   extra: Record<string, string>, folded?: string}} TableWord
 * @typedef {{[Name in keyof TableWord]-?: TableWord[Name][]} & {revision: number, deleted: number[],
 *   languages: Record<number, string>, meanings: Record<number, string>}} WordColumns
 * @typedef {{title: string, text: (word: TableWord) => string, field?: string}} Column
 *   It can be edited if it has a field.
 */

/** The words that have been fetched. Only changes are fetched again. */
const table = {
  source: "",
  revision: 0,
  /** @type {Map<number, TableWord>} */
  words: new Map(),
  /** @type {Record<number, string>} */
  languages: {},
  /** @type {Record<number, string>} */
  meanings: {},
  /** @type {Column[]} */
  columns: [],
  /** @type {number[]} The IDs on the page that is shown. */
  page: [],
};

/** @type {(word: TableWord) => string} */
const noteOf = ({ extra }) =>
  extra[Object.keys(extra).find((key) => /^note$/i.test(key)) ?? "NOTE"] ?? "";

/** @type {(word: TableWord) => NamedWord} */
const namedWord = (word) => ({
  ...word,
  language: table.languages[word.language],
  meaning: table.meanings[word.meaning],
  note: noteOf(word),
});

/** @type {Column[]} */
const USUAL_COLUMNS = [
  { title: "ID", text: (word) => word.source_id },
  { title: "Language", field: "language", text: (word) => table.languages[word.language] },
  { title: "Meaning", field: "meaning", text: (word) => table.meanings[word.meaning] },
  { title: "Form", field: "form", text: (word) => word.form },
  { title: "Segments", field: "segments", text: (word) => word.segments },
  { title: "Set", field: "set", text: (word) => word.set },
  { title: "Morpheme sets", text: (word) => word.morpheme_sets },
  { title: "Loan", field: "loan", text: (word) => (word.loan ? "yes" : "") },
  { title: "Note", field: "note", text: noteOf },
];

/** @type {Map<string, [string, (word: TableWord) => unknown]>} */
const WORD_FILTERS = new Map([
  ["", ["All words", () => true]],
  ["open", ["Not judged by you", (word) => word.proposed || !(word.set || word.morpheme_sets)]],
  ["doubtful", ["Doubtful", (word) => `${word.set}${word.morpheme_sets}`.includes("?")]],
  ["loans", ["Loans", (word) => word.loan]],
  ["notes", ["With a note", noteOf]],
]);

/** @param {Query} part Nothing, or the language or meaning to fetch. */
async function fetchWords(part) {
  const source = JSON.stringify([(await currentOverview()).dataset_id, part]);
  const since = source === table.source ? table.revision : null;
  /** @type {WordColumns} */
  const found = await get("words", { list: place.list, ...part, since });
  if (since === null) table.words = new Map();
  else if (source !== table.source || found.revision < table.revision) return;
  for (const id of found.deleted) table.words.delete(id);
  for (const [at, id] of found.word_id.entries()) {
    table.words.set(id, {
      word_id: id,
      source_id: found.source_id[at],
      language: found.language[at],
      meaning: found.meaning[at],
      form: found.form[at],
      segments: found.segments[at],
      set: found.set[at],
      morpheme_sets: found.morpheme_sets[at],
      proposed: found.proposed[at],
      loan: found.loan[at],
      extra: found.extra[at],
    });
  }
  const { revision, languages, meanings } = found;
  Object.assign(table, { source, revision, languages, meanings });
}

/** @type {() => Column[]} */
function otherColumns() {
  const headers = new Set();
  for (const { extra } of table.words.values()) for (const header in extra) headers.add(header);
  return [...headers]
    .filter((header) => !/^note$/i.test(header))
    .map((title) => ({
      title,
      field: `column:${title}`,
      text: ({ extra }) => (Object.hasOwn(extra, title) ? extra[title] : ""),
    }));
}

/** The words that the address asks for, in its order. */
function chosenWords() {
  const terms = folded(place.search ?? "")
    .split(/\s+/)
    .filter(Boolean);
  const [, test] = WORD_FILTERS.get(place.show ?? "") ?? ["", () => true];
  const [languages, meanings] = [table.languages, table.meanings].map(
    (names) => new Map(Object.entries(names).map(([id, name]) => [Number(id), folded(name)])),
  );
  /** @param {TableWord} word */
  const fits = (word) => {
    word.folded ??= folded(
      [word.source_id, word.form, word.segments.replaceAll(" ", ""), word.set, noteOf(word)].join(
        " ",
      ),
    );
    const texts = [word.folded, languages.get(word.language), meanings.get(word.meaning)];
    return terms.every((/** @type {string} */ term) => texts.some((text) => text?.includes(term)));
  };
  const found = [...table.words.values()].filter(
    (word) =>
      (!place.language || table.languages[word.language] === place.language) &&
      (!place.meaning || table.meanings[word.meaning] === place.meaning) &&
      test(word) &&
      (!terms.length || fits(word)),
  );
  const column = table.columns.find(({ title }) => title === place.sort);
  if (!column) return found.sort((a, b) => a.word_id - b.word_id);
  const texts = [...new Set(found.map(column.text))].sort(byName);
  if (place.down) texts.reverse();
  const ranks = new Map(texts.map((text, at) => [text, text ? at : texts.length]));
  const keyed = found.map((word) => ({ word, rank: ranks.get(column.text(word)) ?? 0 }));
  return keyed.sort((a, b) => a.rank - b.rank).map(({ word }) => word);
}

/** @param {Query} change */
function showWords(change) {
  replaceAddress("words", { ...place, page: "", ...change });
  return show();
}

/** @param {Overview} own */
function wordsToolbar(own) {
  const search = searchBox("search", "Search", "Search forms, sets and notes");
  search.value = place.search ?? "";
  search.addEventListener("input", () => showWords({ search: search.value }));
  /** @type {(name: string, label: string, names: string[]) => HTMLElement} */
  const nameMenu = (name, label, names) => {
    const options = [["", `All ${name}s`], ...[...names].sort(byName).map((x) => [x, x])];
    return chooser(label, options, place[name] ?? "", (value) => showWords({ [name]: value }));
  };
  const filters = [...WORD_FILTERS].map(([key, [text]]) => [key, text]);
  const onchange = () => showWords({ columns: others.checked && "all", page: place.page });
  const others = el("input", { type: "checkbox", checked: Boolean(place.columns), onchange });
  return el(
    "div",
    { class: "toolbar" },
    search,
    nameMenu("language", "Language", own.languages),
    nameMenu(
      "meaning",
      "Meaning",
      own.meanings.map(({ name }) => name),
    ),
    chooser("Show", filters, place.show ?? "", (value) => showWords({ show: value })),
    el("label", null, others, "Other columns"),
  );
}

function wordsTable() {
  table.columns = place.columns ? [...USUAL_COLUMNS, ...otherColumns()] : USUAL_COLUMNS;
  const found = chosenWords();
  const pages = Math.max(1, Math.ceil(found.length / WORDS_A_PAGE));
  const sought = found.findIndex((word) => String(word.word_id) === place.word);
  const asked = sought < 0 ? Number(place.page) || 1 : 1 + Math.floor(sought / WORDS_A_PAGE);
  const page = Math.min(pages, Math.max(1, Math.floor(asked)));
  const first = (page - 1) * WORDS_A_PAGE;
  table.page = found.slice(first, first + WORDS_A_PAGE).map((word) => word.word_id);
  replaceAddress("words", { ...place, page: page > 1 && page, word: "" });
  /** @param {Column} column */
  const heading = ({ title }) => {
    const isSorted = place.sort === title;
    const order = isSorted && (place.down ? "descending" : "ascending");
    const sort = () => showWords({ sort: title, down: isSorted && !place.down && 1 });
    return el(
      "th",
      { "aria-sort": order },
      button(title, sort, { class: "", "aria-label": `Sort by ${title}` }),
    );
  };
  /** @type {(text: string, to: number) => HTMLElement} */
  const turn = (text, to) =>
    button(text, () => showWords({ page: to }), {
      disabled: to < 1 || to > pages,
      "aria-label": text,
    });
  const count = found.length
    ? `Words ${number(first + 1)} to ${number(first + table.page.length)} of ${number(found.length)}`
    : "No word matches.";
  return [
    el(
      "div",
      { class: "toolbar" },
      wordButtons(),
      el(
        "span",
        { class: "pages" },
        el("span", { id: "count" }, count),
        turn("Earlier", page - 1),
        turn("Later", page + 1),
      ),
    ),
    el(
      "div",
      { class: "sheet", "data-keeps": `words ${page}` },
      el(
        "table",
        { id: "words", role: "grid" },
        el("thead", null, el("tr", null, table.columns.map(heading))),
        wordRows(found[sought]?.word_id),
      ),
    ),
  ];
}

/** A very long list is fetched a language or a meaning at a time. */
async function partToFetch() {
  const { meanings } = await currentOverview();
  if (meanings.reduce((sum, own) => sum + own.words, 0) <= MOST_WORDS_AT_ONCE) return {};
  return place.meaning
    ? { meaning: place.meaning }
    : place.language
      ? { language: place.language }
      : null;
}

/** @type {Overview | undefined} */
let toolbarOverview;

VIEWS.set("words", {
  async show(_, isCurrent) {
    const [own, part] = [await currentOverview(), await partToFetch()];
    if (part) await fetchWords(part);
    if (!isCurrent()) return;
    shownRevision = part ? table.revision : own.revision;
    keepingPlace(() => {
      if (toolbarOverview !== own || !document.getElementById("table")) {
        refill(byId("main"), wordsToolbar(own), el("div", { id: "table" }));
      }
      toolbarOverview = own;
      refill(
        byId("table"),
        part ? wordsTable() : notice("This list is very long. Choose a language or a meaning."),
      );
    });
    focusCell(true);
  },
  async saved(_, kind) {
    if (kind !== "fields" || !document.getElementById("words")) {
      const known = new Set(table.words.keys());
      await fetchWords((await partToFetch()) ?? {});
      const [word] = [...table.words.keys()].filter((id) => !known.has(id));
      replaceAddress("words", {
        ...place,
        word,
        ...(kind === "rename" && { language: "", meaning: "" }),
      });
      return showAnew();
    }
    await fetchWords((await partToFetch()) ?? {});
    shownRevision = table.revision;
    refreshCells();
  },
  press: pressInTable,
  refocus: focusCell,
  keys: () => [
    ["↑ ↓ ← →", "Go from cell to cell."],
    ["Enter", "Edit the cell, as a double click does. You can also just start typing."],
    ["Enter", "While you edit: save, and go down. Tab saves and goes right, and Esc cancels."],
    ...WORD_ACTIONS.map(({ key, title }) => [key, `${title}.`]),
  ],
});
