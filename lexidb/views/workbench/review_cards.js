// @ts-check
// A meaning's sets as cards, and which of their words are selected.

const ROWS_AT_ONCE = 30;
const UNSURE_BELOW = 0.6;
/** In pixels: wider names, words and sounds get a row of cards to themselves. */
const WIDE_FROM = 390;

/**
 * @typedef {{key: string, word: ReviewedWord, set: ReviewedSet, node?: HTMLElement}} Row
 * @typedef {{title: string, set?: ReviewedSet, rows: Row[], hint?: string}} Card
 */

/** @type {Card[]} */
let cards = [];
/** @type {Row[]} */
let rows = [];
/** @type {Set<string>} */
const selected = new Set();
/** The key of the row that the arrow keys have reached. */
let cursor = "";
/** Draws the rows that are still to be drawn, or so many of them. */
let drawRest = (_most = Infinity) => {};

/** @type {(word: ReviewedWord) => Picked} */
const picked = ({ word_id: id, morpheme }) => (morpheme ? [id, morpheme] : id);

/** The selected rows or, if there are none, the one at the cursor. */
const chosenRows = () =>
  rows.filter(({ key }) => (selected.size ? selected.has(key) : key === cursor));

/**
 * Within one visit to a meaning, a card stays where most of its words were.
 * @type {(found: ReviewedMeaning, before: Card[]) => Card[]}
 */
function cardsOf(found, before) {
  const places = new Map(before.flatMap((card, at) => card.rows.map(({ key }) => [key, at])));
  /** @type {(set: ReviewedSet) => Row[]} */
  const rowsOf = (set) => set.words.map((word) => ({ key: String(picked(word)), word, set }));
  /** @param {Card} card */
  const placeOf = (card) => {
    const own = card.rows.map(({ key }) => places.get(key) ?? before.length);
    return own.sort((a, b) => a - b)[Math.floor((own.length - 1) / 2)];
  };
  const shared = found.sets
    .filter((set) => set.words.length > 1)
    .map((set) => ({
      title: `${set.is_stored ? "Set" : "Proposed set"} ${set.label}`,
      set,
      rows: rowsOf(set),
    }));
  const lone = found.sets.filter((set) => set.words.length === 1).flatMap(rowsOf);
  const hint = "If you confirm the meaning, each of these counts as having no cognate.";
  return [
    ...shared.sort((a, b) => placeOf(a) - placeOf(b)),
    { title: "No cognate", rows: lone.filter(({ word }) => word.state !== "unplaced") },
    { title: "Not yet placed", hint, rows: lone.filter(({ word }) => word.state === "unplaced") },
  ].filter((card) => card.rows.length);
}

/**
 * The places of the sounds that follow a boundary.
 * @param {string} segments
 */
function cutsOf(segments) {
  const [cuts, own] = [new Set(), segments.split(" ")];
  for (const [at, segment] of own.entries()) if (isBoundary(segment)) cuts.add(at - cuts.size);
  return cuts;
}

/**
 * As wide as the widest sound of each column, in pixels.
 * @param {string[][]} cells
 */
const columnWidths = (cells) =>
  cells[0].map((_, at) =>
    cells.reduce((most, own) => Math.max(most, widthOf(own[at], "sound") + 6), 22),
  );

/** @type {(row: Row) => unknown} */
function suggestion(row) {
  const { suggested_with: other, suggested_apart: isApart } = row.word;
  if (!other && !isApart) return null;
  const there = rows.find((own) => own.word.word_id === other && own.set !== row.set);
  const name =
    there && (there.set.words.length > 1 ? `in ${there.set.label}` : `with ${there.word.form}`);
  const text = name ? `The run has it ${name}` : "The run keeps it apart";
  return button(text, () => explain([row]), {
    class: "suggestion",
    title: "Show why",
    tabindex: -1,
  });
}

/** @type {(row: Row, widths?: number[]) => HTMLElement} */
function drawRow(row, widths) {
  const { word, set, key } = row;
  const cuts = word.morpheme ? new Set() : cutsOf(word.segments);
  let sounds = 0;
  const cells = word.cells.map((sound, at) => {
    const cell = soundCell(sound, widths ? { style: `width:${widths[at]}px` } : {});
    if (set.aside.includes(at)) cell.classList.add("aside");
    if (sound !== GAP && cuts.has(sounds++)) cell.classList.add("cut");
    return cell;
  });
  /** @type {(text: string, title: string, kind?: string) => HTMLElement} */
  const tag = (text, title, kind = "") => el("span", { class: `tag ${kind}`, title }, text);
  const { confidence, loan_evidence: evidence } = word;
  const standing =
    confidence === null
      ? { own: "✓", proposed: "proposed", unplaced: "" }[word.state]
      : [bar(confidence, confidence < UNSURE_BELOW ? "low" : ""), confidence.toFixed(2)];
  const title = word.state === "own" ? "Your judgement" : "The run's confidence in this place";
  row.node = el(
    "tr",
    {
      class: word.state,
      tabindex: key === cursor ? 0 : -1,
      draggable: "true",
      "data-key": key,
      "aria-selected": String(selected.has(key)),
    },
    el("td", { class: "language" }, el("bdi", null, word.language)),
    el(
      "td",
      { class: "form" },
      el("bdi", null, word.form),
      word.meaning !== review?.meaning && glossOf(word.meaning),
      word.morpheme > 0 && small(` part ${word.morpheme}`),
      word.doubtful && tag("doubtful", "You have marked its place as doubtful."),
      word.loan && tag("loan", "It is marked as a loan."),
      word.loan === false && tag("no loan", "It is marked as no loan.", "quiet"),
      word.loan === null &&
        evidence !== null &&
        tag("loan?", `The run takes it for a loan. ${evidence}`, "quiet"),
      word.other_sets.map((label) => tag(`also ${label}`, "It is in this set too.", "quiet")),
      word.note && el("span", { class: "note" }, word.note),
      suggestion(row),
    ),
    el("td", { class: "cells" }, cells),
    el("td", { class: "confidence", title }, standing),
  );
  return /** @type {HTMLElement} */ (row.node);
}

/** @type {(card: Card, at: number) => HTMLElement} */
function cardFrame({ title, set, rows: own, hint }, at) {
  const selectAll = () => toggleRows(own);
  /** @param {DragEvent} event */
  const ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  /** @param {DragEvent} event */
  const ondrop = (event) => {
    if (event.dataTransfer?.types.includes("Files")) return;
    const target = rowAt(event.target) ?? own[0];
    if (!chosenRows().some((row) => row.set === target.set)) moveInto(target);
  };
  const unit = showsMorphemes() ? "morpheme" : "word";
  return el(
    "article",
    { class: set && !set.is_stored ? "card proposed" : "card", ondragover, ondrop },
    el(
      "h3",
      null,
      set && at < 9 && keyCap(String(at + 1)),
      button(el("bdi", null, title), selectAll, {
        class: "title",
        title: "Select them all",
        tabindex: -1,
      }),
      small(
        some(own.length, unit),
        set?.links.length ? `, linked with ${set.links.join(", ")}` : "",
      ),
      set && [
        button("Move here", () => moveInto(own[0]), { class: "move", tabindex: -1 }),
        button("Align", () => editAlignment(own[0]), { class: "align", tabindex: -1 }),
      ],
    ),
    hint && caption(hint),
    scroller(
      el(
        "table",
        { role: "grid", "aria-multiselectable": "true", "aria-label": title },
        el("tbody"),
      ),
    ),
  );
}

/**
 * Above a long meaning, each card's commonest form leads to it.
 * @type {(card: Card, at: number) => HTMLElement}
 */
function indexEntry({ title, set, rows: own }, at) {
  /** @type {Map<string, Row[]>} */
  const byForm = grouped(own, (/** @type {Row} */ { word }) =>
    word.morpheme ? word.cells.filter((x) => x !== GAP).join("") : word.form,
  );
  const [[form]] = [...byForm].sort((a, b) => b[1].length - a[1].length);
  const text = [
    set && at < 9 && keyCap(String(at + 1)),
    el("bdi", null, set ? form : title),
    small(own.length),
  ];
  return button(text, () => setCursor(own[0], "center"), { title, class: "", tabindex: -1 });
}

/** @type {(word: ReviewedWord) => boolean} */
const isUncertain = (word) =>
  (word.confidence ?? 1) < UNSURE_BELOW || word.suggested_apart || word.suggested_with !== null;

function goToUncertain() {
  const at = rows.findIndex(({ key }) => key === cursor) + 1;
  const next = [...rows.slice(at), ...rows.slice(0, at)].find(({ word }) => isUncertain(word));
  if (next) setCursor(next, "center");
}

/**
 * The first rows are drawn at once, and the others once those are on the screen.
 * @param {ReviewedMeaning} found
 * @param {boolean} isSame Whether this meaning is open already.
 * @param {number} sought The ID of a word to select.
 */
function drawCards(found, isSame, sought) {
  const [area, before] = [byId("cards"), isSame ? cards : []];
  const hadFocus =
    document.activeElement === document.body || !isSame || area.contains(document.activeElement);
  const height = isSame ? area.offsetHeight : 0;
  const reached = isSame
    ? rows.findLastIndex(({ node }) => node && node.getBoundingClientRect().top < innerHeight)
    : 0;
  cards = cardsOf(found, before);
  rows = cards.flatMap((card) => card.rows);
  const keys = new Set(rows.map(({ key }) => key));
  for (const key of selected) if (!isSame || !keys.has(key)) selected.delete(key);
  const first = rows.find(({ word }) => word.word_id === sought);
  if (first) selected.add(first.key);
  if (first || !isSame || !keys.has(cursor)) cursor = first?.key ?? "";
  area.style.minHeight = `${height}px`;
  refill(area);
  refill(byId("index"), rows.length > ROWS_AT_ONCE && cards.length > 1 && cards.map(indexEntry));
  const steps = (function* () {
    for (const [at, card] of cards.entries()) {
      const frame = area.appendChild(cardFrame(card, at));
      const widths = card.set && columnWidths(card.rows.map(({ word }) => word.cells));
      const body = /** @type {HTMLElement} */ (frame.querySelector("tbody"));
      const sounds = widths?.reduce((sum, own) => sum + own + 2, 0) ?? 0;
      const names = card.rows.reduce(
        (most, { word }) => Math.max(most, word.language.length + word.form.length),
        0,
      );
      const isGlossed = card.rows.some(({ word }) => word.meaning !== found.meaning);
      frame.classList.toggle("wide", isGlossed || sounds + 7 * names > WIDE_FROM);
      frame.classList.toggle("glossed", isGlossed);
      for (const row of card.rows) yield body.append(drawRow(row, widths));
    }
    area.style.minHeight = "";
    area.ariaBusy = null;
  })();
  const draw = (most = Infinity) => {
    for (let count = 0; count < most; count++) if (steps.next().done) return;
    requestAnimationFrame(() => setTimeout(() => draw === drawRest && draw(4 * ROWS_AT_ONCE)));
  };
  [drawRest, area.ariaBusy] = [draw, "true"];
  draw(first ? Infinity : reached + ROWS_AT_ONCE);
  if (!isSame) scrollTo(0, 0);
  first?.node?.scrollIntoView({ block: "center" });
  if (hadFocus && !hasDialog()) focusCursor();
  showSelection();
}

/** @type {(target: EventTarget | null) => Row | undefined} */
function rowAt(target) {
  const node = target instanceof Element ? target.closest("tr[data-key]") : null;
  return rows.find((row) => row.node === node);
}

function focusCursor() {
  const node = rows.find(({ key }) => key === cursor)?.node ?? document.getElementById("cards");
  if (node?.id) node.tabIndex = 0;
  node?.focus({ preventScroll: true });
}

/** @type {(row: Row, block?: ScrollLogicalPosition) => void} */
function setCursor(row, block = "nearest") {
  if (!row.node) drawRest();
  rows.find(({ key }) => key === cursor)?.node?.setAttribute("tabindex", "-1");
  cursor = row.key;
  row.node?.setAttribute("tabindex", "0");
  focusCursor();
  row.node?.scrollIntoView({ block });
  showSelection();
}

/**
 * Selects them all or, if they all are selected, none.
 * @param {Row[]} own
 */
function toggleRows(own) {
  const wereAll = own.every(({ key }) => selected.has(key));
  for (const { key } of own) selected[wereAll ? "delete" : "add"](key);
  showSelection();
  focusCursor();
}

/** @param {Row} row */
function selectUpTo(row) {
  const ends = [rows.findIndex(({ key }) => key === cursor), rows.indexOf(row)].filter(
    (x) => x >= 0,
  );
  for (const { key } of rows.slice(Math.min(...ends), Math.max(...ends) + 1)) selected.add(key);
}

function clearSelection() {
  selected.clear();
  showSelection();
}

function showSelection() {
  for (const { key, node } of rows) {
    const now = String(selected.has(key));
    if (node && node.ariaSelected !== now) node.ariaSelected = now;
  }
  document.getElementById("cards")?.classList.toggle("selecting", selected.size > 0);
  showActions();
}

/** @param {MouseEvent} event */
function clickRow(event) {
  const row = rowAt(event.target);
  if (!row || /** @type {Element} */ (event.target).closest("button")) return;
  if (event.type === "dblclick") editWord(row.word, shownRevision);
  else if (event.type === "dragstart") {
    /** @type {DragEvent} */ (event).dataTransfer?.setData("text/plain", row.word.form);
    if (!selected.has(row.key)) selected.clear();
  } else if (event.shiftKey) selectUpTo(row);
  else toggleRows([row]);
  setCursor(row);
}

for (const type of /** @type {const} */ (["click", "dblclick", "dragstart"])) {
  document.addEventListener(type, clickRow);
}
