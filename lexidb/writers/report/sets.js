// The cognate sets. They are drawn as they are scrolled to, so that a long list opens at once.

const ROWS_AT_FIRST = 12;
const CARDS_AT_ONCE = 24;
const WIDE_FROM = 17; // In ems: a wider alignment gets a row to itself.
const UNSURE_BELOW = 0.6;
const REGULAR_FROM = 0.5;
const SORTED_BY = new Map([
  ["unsure", words.confidence],
  ["irregular", words.regularity],
]);
const VERDICTS = [
  "Its label in gold",
  "Gold does not put it with most of this set",
  "Gold puts it with words of another set",
];
const LEGEND = [
  ["labial", "p", "labial"],
  ["dental", "t", "dental"],
  ["sibilant", "s", "sibilant"],
  ["velar", "k", "velar"],
  ["laryngeal", "h", "guttural"],
  ["nasal", "n", "nasal"],
  ["liquid", "r", "liquid"],
  ["glide", "w", "glide"],
  ["front", "i", "front"],
  ["central", "a", "central"],
  ["back", "u", "back"],
  ["tone", "⁵", "tone"],
];

const isUnsure = (word) => !words.given[word] && (words.confidence[word] ?? 1) < UNSURE_BELOW;
const SHOWN = new Map([
  ["all", ["All sets", null]],
  ["unsure", ["Least certain first", isUnsure]],
  ["irregular", ["Least regular first", (word) => (words.regularity[word] ?? 1) < REGULAR_FROM]],
  ["disputed", ["Where gold disagrees", (word) => words.verdict[word] > 0]],
]);

/** Text without case or diacritics, so that "mere" finds mère. */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

let searchTexts;
function searchText(word) {
  searchTexts ??= words.form.map((form, i) => {
    const names = [data.languages[words.language[i]], data.meanings[words.meaning[i]]];
    const sounds = words.cells[i].replace(/[-+_ ]/g, "");
    return folded([form, sounds, ...names, data.labels[words.set[i]], words.gold[i]].join("\n"));
  });
  return searchTexts[word];
}

/** For each meaning its sets, largest first. A set that spans meanings is under each of them. */
function setsByMeaning() {
  const found = data.meanings.map(() => new Set());
  words.set.forEach((set, word) => found[words.meaning[word]].add(set));
  return found.map((own) => [...own].sort((a, b) => sets[b].length - sets[a].length));
}

/** The test that a word must pass to be picked out, or null if nothing is asked for. */
function wordTest({ query, language, shown, set }) {
  const terms = folded(query).split(/\s+/).filter(Boolean);
  const tests = [
    SHOWN.get(shown)[1],
    set != null && ((word) => words.set[word] === set),
    language !== "" && ((word) => words.language[word] === Number(language)),
    terms.length && ((word) => terms.every((term) => searchText(word).includes(term))),
  ].filter(Boolean);
  return tests.length ? (word) => tests.every((test) => test(word)) : null;
}

/** The meanings to show, each with its sets that hold a wanted word. */
function matchingGroups(byMeaning, filter, test) {
  const groups = byMeaning.flatMap((own, meaning) => {
    const wanted = (word) => words.meaning[word] === meaning && test(word);
    const kept = test ? own.filter((set) => sets[set].some(wanted)) : own;
    return kept.length ? [{ meaning, sets: kept, all: own }] : [];
  });
  const rank = (group) => {
    const values = SORTED_BY.get(filter.shown);
    if (!values) {
      return Number(folded(data.meanings[group.meaning]) !== folded(filter.query).trim());
    }
    const picked = group.sets.flatMap((set) => sets[set].filter(test));
    return picked.reduce((lowest, word) => Math.min(lowest, values[word]), 1);
  };
  for (const group of groups) group.rank = rank(group);
  return groups.sort((a, b) => a.rank - b.rank);
}

function confidenceCell(word) {
  const value = words.confidence[word];
  if (words.given[word])
    return el("td", { class: "confidence", title: "Given to the run" }, "given");
  const shown = value != null && [bar(value, isUnsure(word) ? "low" : ""), value.toFixed(2)];
  const regular = words.regularity[word];
  const title = `Confidence${regular == null ? "" : `. Its regularity is ${regular.toFixed(2)}`}`;
  return el("td", { class: "confidence", title }, shown);
}

function goldCell(word) {
  const verdict = words.verdict[word];
  const attributes = { class: verdict ? "label disputed" : "label", title: VERDICTS[verdict] };
  const text = `${["", "× ", "→ "][verdict]}${words.gold[word]}`;
  return el("td", { class: "gold" }, words.gold[word] && el("span", attributes, text));
}

/** Each word's cells, without the columns of an alignment in which none of them has a sound. */
function cellsOf(members, aligned) {
  const rows = members.map((word) => words.cells[word].split(" "));
  if (!aligned) return rows;
  const used = rows[0].map((_, column) => rows.some((row) => row[column] !== GAP));
  return rows.map((row) => row.filter((_, column) => used[column]));
}

function wordRow(word, cells, meaning, picked) {
  const other = words.meaning[word] !== meaning && ` ‘${data.meanings[words.meaning[word]]}’`;
  return el(
    "tr",
    { class: picked && "picked" },
    el("th", { scope: "row", class: "language" }, data.languages[words.language[word]]),
    el(
      "td",
      { class: "form" },
      el("bdi", null, words.form[word]),
      other && el("small", null, other),
      loanMark(word),
      words.metathesis[word] > 0 && el("small", { title: "Metathesis" }, " ⇄"),
    ),
    el(
      "td",
      { class: "cells" },
      cells.map((sound) => soundCell(sound)),
    ),
    confidenceCell(word),
    hasGold && goldCell(word),
  );
}

/** A table of words. A long one shows the words that were asked for, and the rest on request. */
function card(title, aside, members, meaning, test, aligned) {
  const picked = new Set(test ? members.filter(test) : []);
  const first = new Set([...picked, ...members].slice(0, ROWS_AT_FIRST));
  const [article, body] = [
    el("article", { class: aligned ? "card aligned" : "card" }),
    el("tbody"),
  ];
  const draw = (shown) => {
    const cells = cellsOf(shown, aligned);
    const marks = shown.every((word) => picked.has(word)) ? new Set() : picked;
    refill(
      body,
      shown.map((word, i) => wordRow(word, cells[i], meaning, marks.has(word))),
    );
    // All cells are as wide as the widest sound, so that the columns line up.
    const letters = (sound) => sound.replace(/\p{M}/gu, "").length;
    const widest = cells.flat().reduce((most, sound) => Math.max(most, letters(sound)), 2);
    const width = 0.6 + 0.45 * widest;
    article.style.setProperty("--cell", `${width}em`);
    article.classList.toggle(
      "wide",
      cells.some((row) => row.length * width > WIDE_FROM),
    );
  };
  const short = members.length > ROWS_AT_FIRST + 3;
  draw(short ? members.filter((word) => first.has(word)) : members);
  const showAll = (event) => {
    draw(members);
    event.target.remove();
  };
  return refill(
    article,
    el("h3", null, title, el("small", null, aside)),
    scroller(el("table", null, body)),
    short && el("button", { class: "more", onclick: showAll }, `Show all ${members.length}`),
  );
}

function* meaningCards(group, test) {
  const alone = group.sets.filter((set) => sets[set].length === 1).map((set) => sets[set][0]);
  for (const set of group.sets.filter((own) => sets[own].length > 1)) {
    const [title, size] = [`Set ${data.labels[set]}`, some(sets[set].length, "word")];
    yield card(title, size, sets[set], group.meaning, test, data.aligned);
  }
  if (alone.length) {
    yield card("No cognate found", some(alone.length, "word"), alone, group.meaning, test, false);
  }
  const own = group.all.flatMap((set) => sets[set]);
  const parts = morphemeCard(own.filter((word) => words.meaning[word] === group.meaning));
  if (parts) yield parts;
}

/** Adds to `list` a card at a time, and pauses after each. */
function* drawGroups(list, groups, test) {
  for (const group of groups) {
    const cards = el("div", { class: "cards" });
    const drawAll = (event) => {
      refill(cards, [...meaningCards({ ...group, sets: group.all }, test)]);
      group.whole = true;
      event.target.remove();
    };
    const rest = group.sets.length < group.all.length;
    const button = rest && el("button", { onclick: drawAll }, `all ${group.all.length} sets`);
    list.append(el("h2", null, el("bdi", null, data.meanings[group.meaning]), button), cards);
    for (const next of meaningCards(group, test)) {
      if (!group.whole) cards.append(next);
      yield;
    }
  }
}

function legend() {
  const used = new Set(data.sounds.map(([, , colour]) => colour));
  const item = (mark, text) => el("span", { class: "item" }, mark, text);
  const swatch = ([colour, sound, name]) =>
    item(el("span", { class: `sound ${colour}` }, sound), name);
  const disputed = (text) => el("span", { class: "label disputed" }, text);
  return el(
    "p",
    { class: "legend" },
    el("span", { class: "classes" }, LEGEND.filter(([colour]) => used.has(colour)).map(swatch)),
    item(bar(0.8), "confidence: 1 is sure, 0.5 a toss-up"),
    hasGold && [
      item(el("span", { class: "label" }, "7"), "label in gold"),
      item(disputed("×"), "gold parts it from this set"),
      item(disputed("→"), "gold joins it to another"),
    ],
  );
}

/** Narrows the sets to one. It works once their section is built. */
let showSet;

function setsSection() {
  if (!sets.length) return notice("This run scored pairs of words but made no sets.");
  const byMeaning = setsByMeaning();
  const filter = { query: "", meaning: "", language: "", shown: "all" };
  const [list, end] = [el("div", { id: "list" }), el("div", { class: "end" })];
  const tally = el("p", { id: "tally", role: "status" });
  let drawing;
  const drawMore = () => {
    watcher.unobserve(end);
    // Watching again reports at once if the end is still in sight.
    if (range(CARDS_AT_ONCE).every(() => !drawing.next().done)) watcher.observe(end);
  };
  const whenSeen = (entries) => entries.at(-1).isIntersecting && drawMore();
  const watcher = new IntersectionObserver(whenSeen, { rootMargin: "800px" });
  const update = () => {
    const test = wordTest(filter);
    const chosen = (group) => filter.meaning === "" || group.meaning === Number(filter.meaning);
    const groups = matchingGroups(byMeaning, filter, test).filter(chosen);
    const count = new Set(groups.flatMap((group) => group.sets)).size;
    const found = `${some(count, "set")} in ${some(groups.length, "meaning")}`;
    tally.textContent = count ? found : "No word matches";
    drawing = drawGroups(refill(list), groups, test);
    drawMore();
  };
  const change = (key) => (event) => {
    Object.assign(filter, { [key]: event.target.value, set: null });
    update();
    scrollTo(0, Math.min(scrollY, document.getElementById("header").offsetHeight));
  };
  const search = el("input", {
    type: "search",
    placeholder: "Search words, meanings, languages",
    "aria-label": "Search",
    oninput: change("query"),
  });
  const views = [...SHOWN].filter(
    ([key]) => ({ disputed: hasGold, irregular: data.patterns.length > 0 })[key] ?? true,
  );
  const toolbar = el(
    "div",
    { class: "toolbar sticky" },
    search,
    select("Meaning", [["", "All meanings"], ...data.meanings.entries()], change("meaning")),
    select("Language", [["", "All languages"], ...languageOptions()], change("language")),
    select(
      "Show",
      views.map(([key, [text]]) => [key, text]),
      change("shown"),
    ),
    tally,
  );
  showSet = (set) => {
    const meaning = String(words.meaning[sets[set][0]]);
    Object.assign(filter, { query: "", meaning, language: "", shown: "all", set });
    const values = [filter.query, filter.meaning, filter.language, filter.shown];
    toolbar.querySelectorAll("input, select").forEach((control, i) => (control.value = values[i]));
    update();
    scrollTo(0, 0);
  };
  update();
  return [toolbar, legend(), list, end];
}
