// The cognate sets. They are drawn as they are scrolled to, so that a long list opens at once.

const CARDS_AT_ONCE = 8;
const REGULAR_FROM = 0.5;
const CLASS_KEY =
  "labial p,dental t,sibilant s,velar k,laryngeal h,nasal n,liquid r,glide w,front i,central a,back u,tone ⁵";

/** By the value of the menu: its text, which words it picks, and by what it sorts them. */
const SHOWN = new Map([
  ["", ["All sets"]],
  ["unsure", ["Least certain first", isUnsure, words.confidence]],
  [
    "irregular",
    ["Least regular first", (x) => (words.regularity[x] ?? 1) < REGULAR_FROM, words.regularity],
  ],
  ["disputed", ["Where gold disagrees", (word) => words.verdict[word] > 0]],
]);
if (!hasGold) SHOWN.delete("disputed");
if (!data.patterns) SHOWN.delete("irregular");

/** How sets are counted wherever they are. */
function tally(found) {
  const lone = found.filter((set) => grouping.members[set].length === 1).length;
  return `${some(found.length - lone, "cognate set")} and ${some(lone, "lone word")}`;
}

const wordWithId = (id) => (id ? words.id.indexOf(Number(id)) : -1);

/** The words that the address asks for, by meaning; and how well each fits the search. */
function chosenWords(state) {
  const [fits, picks] = [fitsOf(state.search ?? ""), SHOWN.get(state.show ?? "")[1]];
  const [language, inGold] = [data.languages.indexOf(state.language), wordWithId(state.gold)];
  const tests = [
    picks,
    fits && ((word) => fits[word]),
    state.set &&
      ((word) => [words.set, grouping.setOf].some((of) => grouping.names[of[word]] === state.set)),
    state.gold && ((word) => words.goldSet[word] === words.goldSet[inGold]),
    state.language && ((word) => words.language[word] === language),
  ].filter(Boolean);
  const all = state.meaning
    ? [wordsOfMeaning[data.meanings.indexOf(state.meaning)]]
    : wordsOfMeaning;
  const groups = all.map((own) => tests.reduce((kept, test) => kept.filter(test), own));
  return { groups: groups.filter((own) => own.length), fits };
}

/** One meaning's words by the cards that they are on, the largest first. Lone words share one. */
function byCard(chosen) {
  const { setOf, members } = grouping;
  const cardOf = (word) => (members[setOf[word]].length > 1 ? setOf[word] : -1);
  // By the run's sizes, so that the cards do not change places as the reader corrects them.
  const size = ([set, [word]]) => (set < 0 ? 0 : (sets[set]?.length ?? sets[words.set[word]].length - 0.5));
  const cards = [...grouped(chosen, cardOf)].sort((a, b) => size(b) - size(a));
  return cards.map(([, own]) => own);
}

/** Runs of cards under one meaning. Sorted by a figure, the lowest word of all comes first. */
function runsOf({ groups, fits }, values) {
  if (!values) {
    const best = (own) => own.reduce((most, word) => Math.max(most, fits[word]), 0);
    const ranked = groups.map((own) => [fits ? best(own) : 0, own]).sort(([a], [b]) => b - a);
    const cards = (own) => (fits ? byCard(own).sort((a, b) => best(b) - best(a)) : byCard(own));
    return ranked.map(
      ([, own]) =>
        () =>
          cards(own),
    );
  }
  const lowestFirst = (a, b) => values[a] - values[b];
  const cards = groups.flatMap(byCard).map((own) => own.sort(lowestFirst));
  const runs = [];
  for (const own of cards.sort((a, b) => lowestFirst(a[0], b[0]))) {
    if (words.meaning[runs.at(-1)?.[0][0]] === words.meaning[own[0]]) runs.at(-1).push(own);
    else runs.push([own]);
  }
  return runs.map((own) => () => own);
}

function setCard(picked, view) {
  const set = grouping.setOf[picked[0]];
  const [members, label] = [grouping.members[set], grouping.names[set]];
  if (members.length === 1)
    return card({ key: "lone", title: "No cognate found", members: picked, picked }, view);
  const [state, isNew] = [{ meaning: meaningOf(picked[0]), set: label }, set >= sets.length];
  const title = link("sets", state, isNew ? `Your ${label}` : `Set ${label}`);
  const patterns = data.patterns && sets[set]?.length > 1 && link("patterns", state, "its patterns");
  const key = isNew ? label : set;
  return card({ key, title, members, picked, aligned: data.aligned, patterns }, view);
}

/** Adds to `list` a card at a time, and pauses after each. */
function* drawRuns(list, runs, state) {
  const [sought, inGold] = [wordWithId(state.word), wordWithId(state.gold)];
  const sorted = Boolean(SHOWN.get(state.show ?? "")[2]);
  for (const run of runs) {
    const [own, cards] = [run(), el("div", { class: sorted ? "cards sorted" : "cards" })];
    const [chosen, meaning] = [own.flat(), words.meaning[own[0][0]]];
    const [name, all] = [data.meanings[meaning], wordsOfMeaning[meaning]];
    const view = {
      meaning,
      sought,
      sorted,
      whole: state.set,
      byRegularity: state.show === "irregular",
    };
    const links = [
      chosen.length < all.length &&
        link("sets", { meaning: name }, `all ${some(all.length, "word")}`),
      data.hasMap && link("map", { meaning: name }, "map"),
    ];
    const href = served && workbenchAddress("sets", { list: served.dataset, meaning: name });
    const title = el(
      "h2",
      { "data-key": `meaning ${own[0][0]}` },
      meaningLink(name),
      small(separated(links.filter(Boolean), " · ")),
      served && el("a", { class: "correct", href }, "Correct these sets"),
    );
    list.append(el("div", { class: "meaning" }, title, cards));
    const disputed = inGold >= 0 ? [inGold] : chosen.filter((word) => words.verdict[word] > 0);
    const compares = disputed.length > 0 && !sorted;
    const comparesFirst = state.show === "disputed" || inGold >= 0;
    if (compares && comparesFirst) cards.append(bothGroupings(meaning, disputed));
    for (const picked of own) {
      cards.append(setCard(picked, view));
      yield;
    }
    if (compares && !comparesFirst && state.meaning) cards.append(bothGroupings(meaning, disputed));
    if (!sorted) fill(cards, null, [morphemeCard(meaning, chosen)]);
  }
}

function setsKey() {
  const used = new Set(data.sounds.map(([, , colour]) => colour));
  const swatch = ([colour, sound]) =>
    el("span", { class: "item" }, el("span", { class: `sound ${colour}` }, sound), colour);
  const classes = CLASS_KEY.split(",").map((own) => own.split(" "));
  const label = (text, kind = "") => el("span", { class: `label ${kind}` }, text);
  const entries = glossary([
    [
      "Colours",
      "Sounds in one column correspond. ",
      classes.filter(([x]) => used.has(x)).map(swatch),
    ],
    [[bar(0.8), "0.80"], "This is the run's confidence in the word's place. 1 is sure, and 0.5 is an even chance."],
    words.given.includes(1) && ["given", "The run was told this, and did not find it."],
    hasGold && [
      label("7"),
      "This is the word's set in ",
      link("about", {}, "gold"),
      ", the cognate judgements that are stored with the list.",
    ],
    hasGold && [
      [label("×", "disputed"), label("→", "disputed")],
      "Gold parts the word from this set, or joins it to another.",
    ],
    loans.size > 0 && [
      el("span", { class: "tag" }, "loan"),
      "The run finds it more likely borrowed than inherited.",
    ],
    data.marked.some((word) => !loans.has(word)) && [
      el("span", { class: "tag" }, "marked loan"),
      "The list marks it as a loan, and the run did not find that.",
    ],
    words.aside.some(Boolean) && [
      el("span", { class: "sound aside" }, "t"),
      "The column is set aside, as an affix is. It is no evidence of a correspondence.",
    ],
    words.metathesis.some(Boolean) && ["⇄", "Two of its sounds have changed places."],
    !served && [
      "Click",
      "Click words to select them. You can then merge their sets, split them off, move them or confirm them.",
    ],
    !served && [
      "✎",
      "Mark a loan or leave a note. When you have finished, save and send your ",
      link("decisions", {}, "decisions"),
      ".",
    ],
  ]);
  const open = matchMedia("(min-width: 821px)").matches;
  return el("details", { class: "key", open }, el("summary", null, "How to read a set"), entries);
}

const WHAT_IS_SHOWN = new Map([
  ["unsure", `These words have a confidence below ${UNSURE_BELOW}. The lowest comes first.`],
  [
    "irregular",
    `The figure is now regularity: the share of a word's sounds that follow a recurring pattern. These are below ${REGULAR_FROM}.`,
  ],
]);

let drawing, end;
const watcher = new IntersectionObserver((seen) => seen.at(-1).isIntersecting && drawCards(), {
  rootMargin: "800px",
});

/** Gives whether there are more. Watching anew reports at once if the end is still in sight. */
function drawCards() {
  watcher.disconnect();
  const more = range(CARDS_AT_ONCE).every(() => !drawing.next().done);
  pressAgain();
  if (more) watcher.observe(end);
  return more;
}

VIEWS.set("sets", {
  title: "Cognate sets",
  intro: () => sets.length > 0 && setsKey(),
  controls: () =>
    sets.length > 0 && [
      searchBox("search", "Search", "Search words, meanings or sets"),
      menu("meaning", "Meaning", data.meanings, "All meanings"),
      menu("language", "Language", data.languages, "All languages"),
      select(
        "show",
        "Show",
        [...SHOWN].map(([key, [text]]) => [key, text]),
      ),
    ],
  footer: () => !served && actionBar,
  draw(state, area) {
    if (!sets.length)
      return area.append(notice("This run scored pairs of words but made no sets."));
    const [chosen, list] = [chosenWords(state), el("div", { id: "list" })];
    const seen = new Uint8Array(grouping.members.length);
    for (const own of chosen.groups) for (const word of own) seen[grouping.setOf[word]] = 1;
    const found = range(seen.length).filter((set) => seen[set]);
    const count = found.length
      ? `${tally(found)} in ${some(chosen.groups.length, "meaning")}.`
      : "No word matches.";
    const only = state.set
      ? `Only the set ${state.set} is shown.`
      : state.gold && "Only one set of gold is shown.";
    fill(area, null, [
      el(
        "p",
        { class: "caption", role: "status" },
        el("span", { id: "tally" }, count),
        " ",
        WHAT_IS_SHOWN.get(state.show),
      ),
      only && narrowed(only, "sets", { meaning: state.meaning }, "Show the others"),
      list,
      (end = el("div", { class: "end" })),
    ]);
    drawing = drawRuns(list, runsOf(chosen, SHOWN.get(state.show ?? "")[2]), state);
    while (drawCards() && printing);
    if (!served) showSelection();
  },
  drawDownTo(top) {
    const isShort = () => end?.offsetParent && end.offsetTop < top + innerHeight;
    while (top > 0 && isShort() && drawCards());
  },
});
