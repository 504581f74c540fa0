// The correspondence patterns of all the languages. Each leads to its sets.

const MOST_COLUMNS = 12;

/** A pattern's reflexes are packed: for each sound, its languages, and those that show it once. */
const patterns = part("patterns");
const patternLink = (pattern, { columns }) => link("patterns", { pattern, columns }, pattern);
const byLanguageName = (a, b) => byName(data.languages[a], data.languages[b]);
const reflexIn = (pattern, language) =>
  pattern.reflexes.find(([, firm, once]) => firm.includes(language) || once.includes(language));

/** Of many languages, each sound with those that have it. */
function reflexList(reflexes) {
  const item = ([sound, firm, once]) => {
    const name = (language, i) => [
      i > 0 && ", ",
      el("span", { class: once.includes(language) && "once" }, languageLink(data.languages[language])),
    ];
    const all = [firm, once].flatMap((own) => own.toSorted(byLanguageName));
    return el("div", null, soundCell(sound), " ", firstFew(small(), all, 3, name));
  };
  return firstFew(el("div", { class: "reflexes" }), reflexes, 4, item);
}

function reflexCell(pattern, language) {
  const [sound, , once] = reflexIn(pattern, language) ?? [];
  return sound && el("span", { class: once.includes(language) && "once" }, soundCell(sound));
}

/** Each set with its forms in the chosen languages, or else with a few of its forms. */
function patternSets(pattern, chosen) {
  const wordsIn = (set) => chosen.map((language) => sets[set].find((x) => words.language[x] === language));
  const count = (own) => own.filter((word) => word != null).length;
  const form = (word) =>
    word == null ? small("none") : fill(wordLink(word), { title: languageOf(word) }, []);
  const item = ([set, own]) => {
    const few = [...grouped(sets[set], formOf).values()].slice(0, 3).map(([word]) => word);
    const forms = count(own) ? separated(own.map(form), " : ") : separated(few.map(form));
    const first = own.find((word) => word != null) ?? few[0];
    return el("div", null, link("sets", setOfWord(first), small(`‘${meaningOf(first)}’`)), " ", forms);
  };
  const found = pattern.sets.map((set) => [set, wordsIn(set)]);
  found.sort(([, a], [, b]) => count(b) - count(a));
  return firstFew(el("div", { class: "links" }), found, 3, item);
}

/** Those of the chosen languages come first. */
function patternExceptions({ exceptions }, chosen) {
  const isChosen = ([word]) => chosen.includes(words.language[word]);
  const order = (a, b) =>
    isChosen(b) - isChosen(a) || byLanguageName(words.language[a[0]], words.language[b[0]]);
  const named = (sound) => (sound === GAP ? "no sound" : el("b", { class: "word" }, sound));
  const item = ([word, sound, expected]) =>
    el(
      "div",
      null,
      [languageLink(languageOf(word)), " ", wordLink(word), gloss(word)],
      [" has ", named(sound), " where ", named(expected), " is expected."],
    );
  const summary = el("summary", null, some(exceptions.length, "exception"));
  const list = firstFew(el("div", { class: "exceptions" }), exceptions.toSorted(order), 6, item);
  return el("details", { open: printing }, summary, list);
}

function patternCells(pattern, columns, chosen, state) {
  const { context, contrast, exceptions } = pattern;
  const otherwise = ["; elsewhere, see pattern ", patternLink(contrast, state)];
  return [
    patternLink(pattern.number, state),
    ...columns.map((language) => reflexCell(pattern, language)),
    ...(columns.length < 2 ? [reflexList(pattern.reflexes)] : []),
    pattern.sites,
    [
      context && el("div", null, el("b", null, context), otherwise),
      patternSets(pattern, chosen),
      exceptions.length > 0 && patternExceptions(pattern, chosen),
    ],
  ];
}

/** The languages in which a pattern has what one half of the search asks for. Null if it is empty. */
function sideOfSearch(name, typed = "") {
  if (!name && !typed.trim()) return null;
  const [language, sounds] = [data.languages.indexOf(name), typed.trim() && soundsTyped(typed)];
  return ({ reflexes }) =>
    reflexes
      .filter(([sound]) => !sounds || sounds.has(sound))
      .flatMap(([, firm, once]) => [...firm, ...once])
      .filter((own) => language < 0 || own === language);
}

function patternTest(state, chosen) {
  const sides = [
    sideOfSearch(state.language, state.sound),
    sideOfSearch(state.other, state.against),
  ].filter(Boolean);
  const isFound = (pattern) => {
    const found = sides.map((side) => side(pattern));
    return found.every((own) => own.length) && new Set(found.flat()).size >= sides.length;
  };
  const isTheSet = (set) =>
    data.labels[set] === state.set && sets[set].some((word) => meaningOf(word) === state.meaning);
  const shown = (pattern) => new Set(chosen.flatMap((own) => reflexIn(pattern, own)?.[0] ?? []));
  const differs = (pattern) => (chosen.length > 1 ? shown(pattern).size : pattern.reflexes.length) > 1;
  return (pattern) =>
    (state.pattern ? String(pattern.number) === state.pattern : !chosen.length || shown(pattern).size) &&
    (!state.set || pattern.sets.some(isTheSet)) &&
    (!state.differing || differs(pattern)) &&
    isFound(pattern);
}

/** In the address, tabs part the names of the languages that the reader has added. */
const addedColumns = (state) =>
  (state.columns ?? "").split("\t").filter((name) => data.languages.includes(name));

function columnChooser(state) {
  const added = addedColumns(state);
  const choose = (names) => stepInPlace({ ...state, columns: names.join("\t") });
  const rest = data.languages.filter((name) => !added.includes(name));
  const choice = menu("column", "Language of a new column", rest, "Choose a language");
  const onsubmit = (event) => {
    event.preventDefault();
    if (choice.value) choose([...added, choice.value]);
    else choice.focus();
  };
  const chip = (name) => {
    const onclick = () => {
      choice.focus();
      choose(added.filter((own) => own !== name));
    };
    const label = `Remove the column of ${name}`;
    return el("button", { type: "button", class: "chip", "aria-label": label, onclick }, name, " ×");
  };
  const add = el("button", { class: "plain" }, "Add its column");
  return el("form", { class: "row", "data-key": "columns", onsubmit }, choice, add, added.map(chip));
}

function drawPatterns(state, area) {
  const added = addedColumns(state);
  const named = new Set([state.language, state.other, ...added].filter(Boolean));
  const chosen = [...named].map((name) => data.languages.indexOf(name));
  const allFit =
    data.languages.length <= MOST_COLUMNS &&
    !printing &&
    area.clientWidth > 360 + 70 * data.languages.length;
  const columns = allFit && !added.length ? range(data.languages.length) : chosen;
  const names = [
    "Pattern",
    ...columns.map((language) => languageLink(data.languages[language])),
    // One language alone shows no correspondence, so the sounds of all stand beside it.
    ...(columns.length < 2 ? ["Reflexes"] : []),
    "Sites",
    "Sets",
  ];
  const cells = (pattern) => patternCells(pattern, columns, chosen, state);
  const found = patterns().filter(patternTest(state, chosen));
  // A pattern says most about the chosen languages if several sites show each of their reflexes.
  const borneOut = ({ reflexes }) => chosen.filter((x) => reflexes.some(([, firm]) => firm.includes(x))).length;
  found.sort((a, b) => borneOut(b) - borneOut(a));
  const only = state.set
    ? `Only the patterns of the set ${state.set} are shown.`
    : state.pattern && `Only pattern ${state.pattern} is shown.`;
  const unknown = [state.sound, state.against].find((x) => x?.trim() && !soundsTyped(x).size);
  fill(area, null, [
    columnChooser(state),
    only && narrowed(only, "patterns", { columns: state.columns }, "Show the others"),
    found.length
      ? listing(names, found, cells, { most: 40 })
      : notice(unknown ? `No word has the sound ‘${unknown}’.` : "No recurring pattern matches."),
  ]);
}

VIEWS.set("patterns", {
  title: "Patterns",
  shown: data.patterns,
  intro: () =>
    lead(
      "A site is one column of a set's alignment. Sites in which the languages have the same sounds ",
      "make a correspondence pattern. The more sites it has, the less likely it is to be chance. A ",
      "reflex is faint if only one site shows it, and – stands for no sound.",
    ),
  controls: () => [
    menu("language", "Language", data.languages, "Any language"),
    searchBox("sound", "Sound", "A sound"),
    el("span", { class: "between" }, "against"),
    menu("other", "Other language", data.languages, "Any other language"),
    searchBox("against", "Sound of the other language", "Its sound"),
    checkbox("differing", "Only sounds that differ"),
    carried("columns"),
  ],
  draw: drawPatterns,
});
