// A cognate set as a card: its words, their alignment, and what else is known of each.

const ROWS_AT_FIRST = 12;
const WIDE_FROM = 430; // In pixels: wider names, words and sounds get a row to themselves.
const UNSURE_BELOW = 0.6;
const VERDICTS = [
  "Its label in gold",
  "Gold does not put it with most of this set",
  "Gold puts it with words of another set",
];

const isUnsure = (word) => !words.given[word] && (words.confidence[word] ?? 1) < UNSURE_BELOW;

function confidenceCell(word, byRegularity) {
  const [value, regular] = [words.confidence[word], words.regularity[word]];
  const attributes = { class: "confidence", title: byRegularity ? "Regularity" : "Confidence" };
  if (isMoved(word)) return el("td", { class: "confidence" }); // The figures are of its old place.
  if (byRegularity)
    return el("td", attributes, regular != null && [bar(regular), regular.toFixed(2)]);
  if (words.given[word]) return el("td", { ...attributes, title: "Given to the run" }, "given");
  const kind = isUnsure(word) ? "low" : "";
  return el("td", attributes, value != null && [bar(value, kind), value.toFixed(2)]);
}

function goldCell(word) {
  const [verdict, label] = [words.verdict[word], goldLabel(word)];
  const attributes = {
    class: verdict ? "label disputed" : "label",
    title: `${VERDICTS[verdict]}: ${label}`,
    href: address("sets", { meaning: meaningOf(word), gold: words.id[word] }),
  };
  const text = `${["", "× ", "→ "][verdict]}${label}`;
  return el("td", { class: "gold" }, label && el("a", attributes, text));
}

/** Each word's sounds. Aligned, they lose the columns that are empty in all of these words. */
function soundRows(members, aligned) {
  const rows = members.map(cellsOf);
  if (!aligned) return rows.map((row) => row.filter((sound) => sound !== GAP).map((x) => [x]));
  const widest = (_, column) =>
    rows.reduce((most, { [column]: x }) => Math.max(most, x === GAP ? 0 : widthOf(x, "sound")), 0);
  const widths = rows[0].map(widest).map((width) => width && Math.max(22, width + 6));
  const cell = (sound, i) => [sound, widths[i], isAside(members[0], i)];
  return rows.map((row) => row.map(cell).filter(([, width]) => width));
}

/** In the workbench a word is corrected on the workbench's own page. */
function workbenchLink(word) {
  const state = { list: served.dataset, meaning: meaningOf(word), word: words.id[word] };
  const label = `Correct ${languageOf(word)} ${formOf(word)}`;
  return el("a", { href: workbenchAddress("sets", state), title: label, "aria-label": label }, "open");
}

function wordRow(word, sounds, { meaning, sought, byRegularity }, picked) {
  const cell = ([sound, width, aside]) =>
    soundCell(sound, {
      ...(width && { style: `width:${width}px` }),
      ...(aside && { class: "sound aside", title: "Set aside: no evidence of a correspondence" }),
    });
  return el(
    "tr",
    {
      class: [picked && "picked", word === sought && "sought"].filter(Boolean).join(" ") || null,
      "data-key": `word ${meaning} ${word}`,
    },
    el(
      "th",
      { scope: "row", class: "language" },
      el("div", null, !served && wordBox(word), languageLink(languageOf(word))),
    ),
    el(
      "td",
      { class: "form" },
      el("bdi", null, formOf(word)),
      words.meaning[word] !== meaning && gloss(word),
      loanMark(word),
      words.metathesis[word] > 0 && el("small", { title: "Metathesis" }, " ⇄"),
      decisionMarks(word),
    ),
    el("td", { class: "cells" }, sounds.map(cell)),
    confidenceCell(word, byRegularity),
    hasGold && goldCell(word),
    el("td", { class: "decide" }, served ? workbenchLink(word) : decideButton(word)),
  );
}

/** A long card shows first the words that are `picked`, and the rest on request. */
function card({ key, title, members, picked, aligned, patterns }, view) {
  const article = el("article", { class: "card", "data-key": `card ${view.meaning} ${key}` });
  const body = el("tbody", !served && { class: "selectable", onclick: clickRow });
  const marked = new Set(picked.length < members.length ? picked : []);
  // Words that the reader has brought from another set keep that set's alignment, so they stand apart.
  const blocks = (own) => (key === "lone" ? [own] : [...grouped(own, (word) => words.set[word]).values()]);
  const sorted = view.sorted ? [...new Set([...picked, ...members])] : members;
  const ordered = blocks(sorted.toSorted((a, b) => isMoved(a) - isMoved(b))).flat();
  const drawRows = (shown) => {
    const rows = blocks(shown).flatMap((own) => soundRows(own, aligned));
    refill(
      body,
      shown.map((word, i) => wordRow(word, rows[i], view, marked.has(word))),
    );
    for (const [word] of blocks(shown).slice(1)) body.children[shown.indexOf(word)].classList.add("apart");
    const widest = (widths) => widths.reduce((most, own) => Math.max(most, own), 0);
    const width = (row) => row.reduce((total, [, own]) => total + (own ?? 24) + 2, 0);
    const needed = [
      rows.map(width),
      shown.map((word) => widthOf(languageOf(word), "name")),
      shown.map((word) => 9 * formOf(word).length),
    ].reduce((total, own) => total + widest(own), 0);
    const isGlossed = shown.some((word) => words.meaning[word] !== view.meaning);
    article.classList.toggle("wide", isGlossed || needed > (hasGold ? WIDE_FROM - 60 : WIDE_FROM));
    article.classList.toggle("glossed", isGlossed);
  };
  const first = new Set(
    [...marked, ...ordered].slice(0, Math.max(ROWS_AT_FIRST, Math.min(marked.size, 40))),
  );
  const arrivals = blocks(ordered.filter(isMoved)).flatMap((own) => own.slice(0, 3));
  const recent = members.filter((word) => actedOn.has(word)).slice(-ROWS_AT_FIRST);
  for (const word of [...arrivals, ...recent]) first.add(word);
  const short = !printing && !view.whole && members.length > first.size + 3;
  drawRows(short ? ordered.filter((word) => first.has(word)) : ordered);
  const showAll = ({ target }) => {
    const hadFocus = target === document.activeElement;
    drawRows(ordered);
    target.remove();
    if (hadFocus) focusOn(body.children[ordered.findIndex((word) => !first.has(word))]);
  };
  const more = { class: "more", "data-key": `all ${view.meaning} ${key}`, onclick: showAll };
  const ofMeaning = members.filter((word) => words.meaning[word] === view.meaning);
  const all = !served && selectionBox(ofMeaning, "Select all these words");
  return refill(
    article,
    el("h3", null, all, title, small(patterns && [patterns, " · "], some(members.length, "word"))),
    scroller(el("table", null, body)),
    short && el("button", more, `Show all ${members.length}`),
  );
}

/** Side by side, the run's sets and gold's that some words are in, and all that overlap those. */
function bothGroupings(meaning, about) {
  const judged = wordsOfMeaning[meaning].filter((word) => words.goldSet[word] >= 0);
  const [ours, theirs] = [words.set, words.goldSet].map((of) => new Set(about.map((x) => of[x])));
  const touched = judged.filter((x) => ours.has(words.set[x]) || theirs.has(words.goldSet[x]));
  const marked = new Set(about);
  const item = (word) =>
    el(
      "span",
      { class: marked.has(word) && "picked" },
      wordLink(word),
      small(" ", languageLink(languageOf(word))),
    );
  const side = (title, of, name) => {
    const wanted = new Set(touched.map((word) => of[word]));
    const groups = grouped(
      judged.filter((word) => wanted.has(of[word])),
      (word) => of[word],
    );
    const group = (own) => {
      own.sort((a, b) => marked.has(b) - marked.has(a));
      const items = firstFew(el("div", { class: "uses" }), own, 14, item);
      return el("li", null, el("b", null, name(own)), items);
    };
    const largestFirst = [...groups.values()].sort((a, b) => b.length - a.length);
    return el("div", null, el("h4", null, title), el("ul", null, largestFirst.map(group)));
  };
  const labels = (own) => [...new Set(own.map(goldLabel))].join(" + ");
  return el(
    "article",
    { class: "card wide groupings", "data-key": `groupings ${meaning}` },
    el("h3", null, "Both groupings", small("of the words that gold has judged")),
    el(
      "div",
      { class: "halves" },
      side("This run", words.set, (own) => setLink(own[0])),
      side("Gold", words.goldSet, labels),
    ),
  );
}
