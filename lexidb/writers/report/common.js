// The report's data, and the few helpers from which every section is built.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const words = data.words;
const GAP = "-";
const isBoundary = (cell) => cell === "+" || cell === "_";
const hasGold = words.gold.some(Boolean);
const soundClasses = new Map(data.sounds.map(([sound, name, colour]) => [sound, { name, colour }]));

/** The words of each set, by their positions. */
const sets = data.labels.map(() => []);
words.set.forEach((set, word) => sets[set]?.push(word));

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

const number = (value) => value.toLocaleString("en");
const some = (count, thing) => `${number(count)} ${thing}${count === 1 ? "" : "s"}`;
const range = (count) => Array.from({ length: count }, (_, i) => i);
const lead = (...text) => el("p", { class: "lead" }, text);
const notice = (...text) => el("p", { class: "notice" }, text);
const panel = (...children) => el("div", { class: "panel" }, children);
const scroller = (...children) => el("div", { class: "scroller" }, children);
const heads = (...names) =>
  el(
    "thead",
    null,
    el(
      "tr",
      null,
      names.map((x) => el("th", null, x)),
    ),
  );

const languageOf = (word) => data.languages[words.language[word]];
const meaningOf = (word) => data.meanings[words.meaning[word]];
const glossed = (word) => [
  el("bdi", { class: "word" }, words.form[word]),
  el("small", null, ` ‘${meaningOf(word)}’`),
];

function bar(share, kind = "") {
  return el("span", { class: `bar ${kind}` }, el("span", { style: `width:${100 * share}%` }));
}

function soundCell(sound, tag = "span") {
  if (sound === GAP) return el(tag, { class: "sound gap" }, "–");
  if (isBoundary(sound)) return el(tag, { class: "sound boundary" }, sound);
  const { name, colour } = soundClasses.get(sound);
  return el(tag, { class: `sound ${colour}`, title: `class ${name}` }, sound);
}

function select(label, options, onchange) {
  const items = options.map(([value, text]) => el("option", { value }, text));
  return el("select", { "aria-label": label, onchange }, items);
}

function languageOptions() {
  const named = data.languages.map((name, i) => [i, name]);
  return named.sort((a, b) => a[1].localeCompare(b[1], "en"));
}

/** While the pointer is over `node`, show what `describe` makes of its place there, from 0 to 1. */
function withTooltip(node, describe) {
  const tooltip = document.getElementById("tooltip");
  const show = (event) => {
    const box = node.getBoundingClientRect();
    const x = (event.clientX - box.left) / box.width;
    const text = describe(x, (event.clientY - box.top) / box.height, event.target);
    tooltip.hidden = !text;
    tooltip.textContent = text;
    const room = document.documentElement.clientWidth - tooltip.offsetWidth - 8;
    tooltip.style.left = `${Math.max(8, Math.min(event.clientX + 14, room))}px`;
    tooltip.style.top = `${Math.max(8, event.clientY - tooltip.offsetHeight - 10)}px`;
  };
  const hide = () => (tooltip.hidden = true);
  addEventListener("scroll", hide, { passive: true });
  const leave = (event) => event.pointerType === "mouse" && hide();
  return fill(node, { onpointermove: show, onpointerdown: show, onpointerleave: leave }, []);
}

/** The colour of a value from -1 (tan) through 0 (nearly white) to 1 (blue), as red, green, blue. */
function heat(value) {
  const stops =
    value < 0
      ? [
          [250, 249, 246],
          [243, 224, 207],
          [214, 160, 124],
        ]
      : [
          [250, 249, 246],
          [137, 184, 211],
          [23, 68, 116],
        ];
  const at = 2 * Math.min(1, Math.abs(value));
  const [from, to, share] = at < 1 ? [stops[0], stops[1], at] : [stops[1], stops[2], at - 1];
  return from.map((channel, i) => Math.round(channel + (to[i] - channel) * share));
}

function heatScale(left, values, right) {
  const colours = values.map((value) => `rgb(${heat(value)})`);
  const strip = el("span", { style: `background:linear-gradient(to right,${colours})` });
  return el("p", { class: "scale" }, left, strip, right);
}
