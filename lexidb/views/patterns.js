// The correspondence patterns of all the languages. Each leads to its sets.

const MOST_COLUMNS = 12;

/** A pattern's reflexes are packed: for each sound, its languages, and those that show it once. */
const patterns = part("patterns");
const patternLink = (pattern) => link("patterns", { pattern }, pattern);

/** Of many languages, each sound with those that have it. */
function reflexList(reflexes) {
  const item = ([sound, firm, once]) => {
    const name = (language, i) => [
      i > 0 && ", ",
      el("span", { class: i >= firm.length && "once" }, languageLink(data.languages[language])),
    ];
    return el("div", null, soundCell(sound), " ", firstFew(small(), [...firm, ...once], 3, name));
  };
  return firstFew(el("div", { class: "reflexes" }), reflexes, 4, item);
}

function patternCells(pattern, inColumns) {
  const cell = (_, language) =>
    pattern.reflexes.map(([sound, firm, once]) => [
      firm.includes(language) && soundCell(sound),
      once.includes(language) && el("span", { class: "once" }, soundCell(sound)),
    ]);
  const odd = ([word, sound]) =>
    el(
      "div",
      null,
      languageLink(languageOf(word)),
      " ",
      wordLink(word),
      gloss(word),
      ` has ${sound}`,
    );
  const set = (own) => [link("sets", setOfWord(sets[own][0]), meaningOf(sets[own][0])), " "];
  const { context, contrast, exceptions } = pattern;
  const summary = el("summary", null, some(exceptions.length, "exception"));
  return [
    patternLink(pattern.number),
    ...(inColumns ? data.languages.map(cell) : [reflexList(pattern.reflexes)]),
    pattern.sites,
    [
      context && el("div", null, el("b", null, context), "; else pattern ", patternLink(contrast)),
      firstFew(el("div", { class: "links" }), pattern.sets, 6, set),
      exceptions.length > 0 &&
        el("details", { open: printing }, summary, firstFew(el("div"), exceptions, 6, odd)),
    ],
  ];
}

function patternTest(state) {
  const [language, sound] = [
    data.languages.indexOf(state.language),
    state.sound?.trim().normalize(),
  ];
  const has = ([own, firm, once]) =>
    (!sound || own.normalize() === sound) &&
    (language < 0 || firm.includes(language) || once.includes(language));
  const isTheSet = (set) =>
    data.labels[set] === state.set && sets[set].some((word) => meaningOf(word) === state.meaning);
  return (pattern) =>
    (!state.pattern || String(pattern.number) === state.pattern) &&
    (!state.set || pattern.sets.some(isTheSet)) &&
    (!state.differing || pattern.reflexes.length > 1) &&
    pattern.reflexes.some(has);
}

VIEWS.set("patterns", {
  title: "Patterns",
  shown: data.patterns,
  intro: () =>
    lead(
      "A site is one column of one set's alignment. Sites in which the languages have the same sounds ",
      "make a correspondence pattern, and the more it has, the less it can be chance. A reflex is faint ",
      "if only one site shows it, and – is a lost sound. An exception is a word that departs from it.",
    ),
  controls: () => [
    menu("language", "Language", data.languages, "Any language"),
    searchBox("sound", "Sound", "A sound"),
    checkbox("differing", "Only sounds that differ"),
  ],
  draw(state, area) {
    const inColumns =
      data.languages.length <= MOST_COLUMNS &&
      !printing &&
      area.clientWidth > 360 + 70 * data.languages.length;
    const names = [
      "Pattern",
      ...(inColumns ? data.languages.map(languageLink) : ["Reflexes"]),
      "Sites",
      "Sets",
    ];
    const found = patterns().filter(patternTest(state));
    const only = state.set
      ? `Only those of the set ${state.set}.`
      : state.pattern && `Only pattern ${state.pattern}.`;
    fill(area, null, [
      only && narrowed(only, "patterns", {}, "Show the others"),
      found.length
        ? listing(names, found, (own) => patternCells(own, inColumns), { most: 40 })
        : notice("No recurring pattern matches."),
    ]);
  },
});
