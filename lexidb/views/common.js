// The few helpers from which every view of the report and the workbench is built.

const GAP = "-";
const isBoundary = (cell) => cell === "+" || cell === "_";

function once(make) {
  let value;
  return () => (value ??= make());
}

/** The items under each key, in their order. */
function grouped(items, keyOf) {
  const found = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!found.get(key)?.push(item)) found.set(key, [item]);
  }
  return found;
}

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

/** Letters of the IPA that are also written with ordinary ones. */
const PLAIN_IPA = { ɡ: "g", ʦ: "ts", ʣ: "dz", ʧ: "tʃ", ʤ: "dʒ", ʨ: "tɕ", ʥ: "dʑ", ː: ":" };

/** Text without case or diacritics, and with one kind of apostrophe, hyphen and length mark. */
const folded = (text) =>
  text
    .replace(/[‘’‛ʻʼʽʾʿ`´′ꞌ]/g, "'")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[‐-―−]/g, "-")
    .replace(/ß/g, "ss")
    .replace(/ς/g, "σ")
    .replace(/[ɡʦʣʧʤʨʥː]/g, (letter) => PLAIN_IPA[letter]);

function address(view, state = {}) {
  const given = Object.entries(state).filter(([, value]) => value || value === 0);
  return `#${view}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

const link = (view, state, ...text) => el("a", { href: address(view, state) }, text);

function select(name, label, options) {
  const items = options.map(([value, text]) => el("option", { value }, text));
  return el("select", { name, "aria-label": label }, items);
}

/** A menu of names in alphabetical order, perhaps after a choice of none. */
function menu(name, label, names, none) {
  const options = [...names].sort(byName).map((own) => [own, own]);
  return select(name, label, [...(none ? [["", none]] : []), ...options]);
}

const checkbox = (name, text) => el("label", null, el("input", { type: "checkbox", name }), text);
const searchBox = (name, label, placeholder) =>
  el("input", { type: "search", name, placeholder, "aria-label": label });

/** While the page is printed, nothing waits behind a button or for scrolling. */
let printing = false;

/** The first items as `draw` makes them, and a button for more. It gives their container. */
function firstFew(container, items, most, draw, holder = (button) => button) {
  const add = (from, limit) => {
    const count = printing || items.length <= limit + 2 ? items.length : limit;
    const onclick = ({ target }) => {
      const hadFocus = target === document.activeElement;
      more.remove();
      const next = container.children.length;
      add(count, Math.max(4 * limit, 200));
      if (hadFocus) focusOn(container.children[next] ?? container);
    };
    const rest = items.length - count;
    const more =
      rest > 0 && holder(el("button", { class: "more", onclick }, `${number(rest)} more`));
    const drawn = items.slice(from, count).map((item, i) => draw(item, from + i));
    return fill(container, null, [drawn, more]);
  };
  container.replaceChildren();
  return add(0, most);
}

/** Gives the focus even to a node that is no control, so that Tab goes on from there. */
function focusOn(node) {
  if (node.tabIndex < 0) node.setAttribute("tabindex", -1);
  node.focus({ preventScroll: true });
}

/** A table with a row of cells for each item. On a phone each cell stands under its heading. */
function listing(names, items, cells, { most = 100, picked = () => false, id = "" } = {}) {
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
  return panel(scroller(el("table", { class: "listing", id: id || null }, el("thead", null, head), body)));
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

/** Above a point of the window. No text hides it. */
function showTooltip(text, x, y) {
  const tooltip = document.getElementById("tooltip");
  tooltip.hidden = !text;
  tooltip.textContent = text;
  const room = document.documentElement.clientWidth - tooltip.offsetWidth - 8;
  tooltip.style.left = `${Math.max(8, Math.min(x + 14, room))}px`;
  tooltip.style.top = `${Math.max(8, y - tooltip.offsetHeight - 10)}px`;
}

/** While the pointer is over `node`, show what `describe` makes of its place there, from 0 to 1. */
function withTooltip(node, describe) {
  const show = (event) =>
    showTooltip(describe(...placeIn(node, event), event.target), event.clientX, event.clientY);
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
