// The report's data, and the few helpers from which every view is built.

function once(make) {
  let value;
  return () => (value ??= make());
}

/** A large part of the data is packed, since a browser is slow to read a large page. */
async function unpacked(node) {
  const text = atob(node.textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).text();
}

const texts = new Map();
const readParts = (...names) =>
  Promise.all(
    names.map(async (name) => {
      const node = document.getElementById(`data-${name}`);
      texts.set(name, node.type === "application/json" ? node.textContent : await unpacked(node));
    }),
  );

// The first sets are drawn before the rest is read.
await readParts("run", "words");
let afterDrawing;
const restRead = new Promise((drawn) => (afterDrawing = drawn)).then(() =>
  readParts("search", "etymologies", "patterns", "matrix", "trees", "map"),
);
const hasRest = () => texts.size === document.querySelectorAll("script[id]").length;

/** Each part is parsed when it is first needed. */
const part = (name) => once(() => JSON.parse(texts.get(name)));

const data = part("run")();
const words = part("words")();
// Each ID is stored as the step from the last, and a form that is just its sounds as nothing.
for (let word = 1; word < words.id.length; word++) words.id[word] += words.id[word - 1];
// Shares are stored as whole numbers, and -1 is none.
const asShares = (own, whole) => own.map((value) => (value < 0 ? null : value / whole));
[words.confidence, words.regularity] = [
  asShares(words.confidence, 1e4),
  asShares(words.regularity, 100),
];
const formOf = (word) => words.form[word] || words.cells[word].replace(/[- ]/g, "");
const GAP = "-";
const isBoundary = (cell) => cell === "+" || cell === "_";
const hasGold = words.goldSet.some((set) => set >= 0);
const soundClasses = new Map(data.sounds.map(([sound, name, colour]) => [sound, { name, colour }]));
const loans = new Map(data.loans.map((loan) => [loan.word, loan]));
/** The words that the list itself marks as loans. */
const marked = new Set(data.marked);

function positionsOf(count, keys) {
  const found = Array.from({ length: count }, () => []);
  keys.forEach((key, position) => found[key]?.push(position));
  return found;
}

/** The words of each set and of each meaning, by their positions. */
const sets = positionsOf(data.labels.length, words.set);
const wordsOfMeaning = positionsOf(data.meanings.length, words.meaning);

const languageOf = (word) => data.languages[words.language[word]];
const meaningOf = (word) => data.meanings[words.meaning[word]];
const goldLabel = (word) => data.gold[words.gold[word]];
const cellsOf = (word) => words.cells[word].split(" ");
const isAside = (word, column) => (words.aside[word] || []).includes(column);

/** The items under each key, in their order. */
function grouped(items, keyOf) {
  const found = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!found.get(key)?.push(item)) found.set(key, [item]);
  }
  return found;
}

/** A meaning's sets, the largest first, each with those of its words that have the meaning. */
const setsOfMeaning = (meaning) =>
  [...grouped(wordsOfMeaning[meaning], (word) => words.set[word])].sort(
    ([a], [b]) => sets[b].length - sets[a].length,
  );

/** Children that are strings become text nodes, so no word is ever read as markup. */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

const el = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function refill(node, ...children) {
  node.replaceChildren();
  return fill(node, null, children);
}

const NUMBERS = new Intl.NumberFormat("en");
const number = (value) => NUMBERS.format(value);
const some = (count, thing) => `${number(count)} ${thing}${count === 1 ? "" : "s"}`;
const range = (count) => Array.from({ length: count }, (_, i) => i);
const byName = new Intl.Collator("en", { numeric: true }).compare;
const lead = (...text) => el("p", { class: "lead" }, text);
const caption = (...text) => el("p", { class: "caption" }, text);
const notice = (...text) => el("p", { class: "notice" }, text);
const small = (...text) => el("small", null, text);
const panel = (...children) => el("div", { class: "panel" }, children);
const scroller = (...children) => el("div", { class: "scroller" }, children);
const separated = (items, mark = ", ") => items.map((item, i) => [i > 0 && mark, item]);

/** While the page is printed, nothing waits behind a button or for scrolling. */
let printing = false;

/** The first items as `draw` makes them, and a button for more. It gives their container. */
function firstFew(container, items, most, draw, holder = (button) => button) {
  const count = printing || items.length <= most + 2 ? items.length : most;
  const onclick = () => firstFew(container, items, Math.max(4 * most, 200), draw, holder);
  const rest = items.length - count;
  const more = rest > 0 && holder(el("button", { class: "more", onclick }, `${number(rest)} more`));
  return refill(container, items.slice(0, count).map(draw), more);
}

/** A table with a row of cells for each item. On a phone each cell stands under its heading. */
function listing(names, items, cells, { most = 100, picked = () => false, id } = {}) {
  const cell = (content, i) =>
    el("td", { "data-name": names[i].textContent ?? names[i] }, el("div", null, content));
  const row = (item) => el("tr", { class: picked(item) && "picked" }, cells(item).map(cell));
  const holder = (button) => el("tr", null, el("td", { colspan: names.length }, button));
  const head = el(
    "tr",
    null,
    names.map((name) => el("th", null, name)),
  );
  const body = firstFew(el("tbody"), items, most, row, holder);
  return panel(scroller(el("table", { class: "listing", id }, el("thead", null, head), body)));
}

/** Terms, each with what it means. */
const glossary = (entries) =>
  el(
    "dl",
    null,
    entries.filter(Boolean).map(([term, ...text]) => [el("dt", null, term), el("dd", null, text)]),
  );

const bar = (share, kind = "") =>
  el("span", { class: `bar ${kind}` }, el("span", { style: `width:${100 * share}%` }));
const figure = (share, text) => el("span", { class: "figure" }, bar(share), text);

function soundCell(sound, attributes = {}) {
  if (sound === GAP) return el("span", { class: "sound gap", ...attributes }, "–");
  if (isBoundary(sound)) return el("span", { class: "sound boundary", ...attributes }, sound);
  const { name, colour } = soundClasses.get(sound) ?? { name: "?", colour: "other" };
  return el("span", { class: `sound ${colour}`, title: `class ${name}`, ...attributes }, sound);
}

const ruler = document.createElement("canvas").getContext("2d");
const styles = getComputedStyle(document.documentElement);
const FONTS = {
  name: `13px ${styles.getPropertyValue("--sans")}`,
  sound: `15px ${styles.getPropertyValue("--serif")}`,
};
const measured = new Map();

/** In pixels, in one of FONTS. */
function widthOf(text, font) {
  if (!measured.has(font + text)) {
    ruler.font = FONTS[font];
    measured.set(font + text, Math.ceil(ruler.measureText(text).width));
  }
  return measured.get(font + text);
}

/** Draws at once, and again whenever the room for it gets another width. */
function fitted(area, draw) {
  const [gauge, drawing] = [el("div"), scroller()];
  let drawn;
  const redraw = () => {
    const width = printing ? 640 : gauge.clientWidth;
    if (width && width !== drawn) refill(drawing, draw((drawn = width)));
  };
  area.append(panel(gauge, drawing));
  redraw();
  if (!printing) new ResizeObserver(() => requestAnimationFrame(redraw)).observe(gauge);
}

/** While the pointer is over `node`, show what `describe` makes of its place there, from 0 to 1. */
function withTooltip(node, describe) {
  const tooltip = document.getElementById("tooltip");
  const show = (event) => {
    const text = describe(...placeIn(node, event), event.target);
    tooltip.hidden = !text;
    tooltip.textContent = text;
    const room = document.documentElement.clientWidth - tooltip.offsetWidth - 8;
    tooltip.style.left = `${Math.max(8, Math.min(event.clientX + 14, room))}px`;
    tooltip.style.top = `${Math.max(8, event.clientY - tooltip.offsetHeight - 10)}px`;
  };
  const leave = (event) => event.pointerType === "mouse" && hideTooltip();
  return fill(node, { onpointermove: show, onpointerdown: show, onpointerleave: leave }, []);
}

function placeIn(node, event) {
  const box = node.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

const hideTooltip = () => (document.getElementById("tooltip").hidden = true);
addEventListener("scroll", hideTooltip, { passive: true });

const TANS = [
  [250, 249, 246],
  [243, 224, 207],
  [214, 160, 124],
];
const BLUES = [
  [250, 249, 246],
  [137, 184, 211],
  [23, 68, 116],
];

/** The colour of a value from -1 (tan) through 0 (nearly white) to 1 (blue), as red, green, blue. */
function heat(value) {
  const [stops, at] = [value < 0 ? TANS : BLUES, 2 * Math.min(1, Math.abs(value))];
  const [from, to, share] = at < 1 ? [stops[0], stops[1], at] : [stops[1], stops[2], at - 1];
  return from.map((channel, i) => Math.round(channel + (to[i] - channel) * share));
}

function heatScale(left, values, right) {
  const colours = values.map((value) => `rgb(${heat(value)})`);
  const strip = el("span", { style: `background:linear-gradient(to right,${colours})` });
  return el("p", { class: "scale" }, left, strip, right);
}
