// The correspondence patterns of all the languages. Each leads to its sets.

const PATTERNS_AT_ONCE = 40;
const SETS_AT_FIRST = 6;
const MOST_COLUMNS = 14;

function setLinks(members) {
  const cell = el("span", { class: "links" });
  const link = (set) => [el("a", { href: `#sets/${set}` }, meaningOf(sets[set][0])), " "];
  const rest = members.length - SETS_AT_FIRST;
  const more = el("button", { onclick: () => refill(cell, members.map(link)) }, `${rest} more`);
  return refill(cell, members.slice(0, SETS_AT_FIRST).map(link), rest > 0 && more);
}

/** Of many languages, each sound with those that have it. */
function reflexList(reflexes) {
  const found = new Map();
  const recurring = reflexes.filter(([, , once]) => !once);
  for (const [language, sound] of recurring.length > 1 ? recurring : reflexes) {
    found.set(sound, [...(found.get(sound) ?? []), data.languages[language]]);
  }
  const item = ([sound, names]) => {
    const shown = names.length > 3 ? `${names[0]} and ${names.length - 1} more` : names.join(", ");
    return el("span", { title: names.join(", ") }, soundCell(sound), el("small", null, shown));
  };
  return el("td", { class: "uses" }, [...found].sort((a, b) => b[1].length - a[1].length).map(item));
}

function patternRow(pattern, inColumns) {
  const reflexes = new Map(pattern.reflexes.map((own) => [own[0], own]));
  const cell = (_, i) => {
    const [, sound, once] = reflexes.get(i) ?? [];
    return el("td", { class: once && "once" }, sound && soundCell(sound));
  };
  const odd = ([language, meaning, form, sound]) =>
    el("div", null, `${language} `, el("bdi", { class: "word" }, form), ` ‘${meaning}’ has ${sound}`);
  const exceptions = pattern.exceptions.map(odd);
  const summary = el("summary", null, some(exceptions.length, "exception"));
  return el(
    "tr",
    null,
    el("th", { scope: "row" }, pattern.number),
    inColumns ? data.languages.map(cell) : reflexList(pattern.reflexes),
    el("td", { class: "figure" }, pattern.sites),
    el(
      "td",
      { class: "about" },
      pattern.context && el("div", null, el("b", null, pattern.context), `; else ${pattern.contrast}`),
      setLinks(pattern.sets),
      exceptions.length > 0 && el("details", null, summary, exceptions),
    ),
  );
}

function patternsSection() {
  const [result, inColumns] = [el("div"), data.languages.length <= MOST_COLUMNS];
  const fits = (pattern) =>
    (!changes.checked || new Set(pattern.reflexes.map(([, own]) => own)).size > 1) &&
    pattern.reflexes.some(
      ([language, own]) =>
        (menu.value === "" || language === Number(menu.value)) &&
        ["", own].includes(sound.value.trim()),
    );
  const draw = (most) => {
    const found = data.patterns.filter(fits);
    const names = ["Pattern", ...(inColumns ? data.languages : ["Sounds"]), "Sites", "Sets"];
    const rows = found.slice(0, most).map((pattern) => patternRow(pattern, inColumns));
    const table = el("table", { class: "listing patterns" }, heads(...names), el("tbody", null, rows));
    const more = el("button", { class: "more", onclick: () => draw(2 * most) }, "Show more");
    refill(result, found.length ? panel(scroller(table)) : notice("No pattern matches."));
    if (found.length > most) result.append(more);
  };
  const update = () => draw(PATTERNS_AT_ONCE);
  const menu = select("Language", [["", "Any language"], ...languageOptions()], update);
  const sound = el("input", { type: "search", placeholder: "A sound", oninput: update });
  const changes = el("input", { type: "checkbox", onchange: update });
  sound.ariaLabel = "Sound";
  update();
  return [
    el("h2", null, "Correspondence patterns"),
    lead(
      "A site is one column of one set's alignment. Sites in which the languages have the same " +
        "sounds make a pattern. A sound is faint if only one site shows it, and blank if none does.",
    ),
    el("div", { class: "toolbar" }, menu, sound, el("label", null, changes, "Only sounds that differ")),
    result,
  ];
}
