// @ts-check
// The report's data: the run, its words and its sets. A word is its position in each column.

/**
 * A large part of the data is packed, since a browser is slow to read a large page.
 * @param {string} packed
 */
async function unpacked(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).text();
}

/** @type {Map<string, string>} */
const texts = new Map();

/** @param {string[]} names */
const readParts = (...names) =>
  Promise.all(
    names.map(async (name) => {
      const node = /** @type {HTMLScriptElement} */ (document.getElementById(`data-${name}`));
      texts.set(name, node.type === "application/json" ? node.text : await unpacked(node.text));
    }),
  );

// The first sets are drawn before the rest is read.
// @ts-expect-error The page runs its scripts as one module, where they may wait.
await readParts("run", "words");

/** @type {(value?: unknown) => void} */
let afterDrawing;
const restRead = new Promise((drawn) => {
  afterDrawing = drawn;
}).then(() => readParts("search", "etymologies", "patterns", "matrix", "trees", "map"));
const hasRest = () => texts.size === document.querySelectorAll("script[id^=data-]").length;

/**
 * Each part is parsed when it is first needed.
 * @param {string} name
 */
const part = (name) => once(() => JSON.parse(texts.get(name) ?? "null"));

/**
 * The fields that all views use. page_data.py has the others.
 * @type {Record<"languages" | "meanings" | "labels" | "gold", string[]> & {
 *   dataset: string, sounds: [string, string, string][], loans: {word: number}[],
 *   marked: number[]}}
 */
const data = part("run")();

/**
 * @type {Record<"id" | "language" | "meaning" | "set" | "gold" | "goldSet", number[]> &
 *   Record<"confidence" | "regularity", (number | null)[]> &
 *   Record<"form" | "cells", string[]> & {aside: (number[] | 0)[]}}
 */
const words = part("words")();

// Each ID is stored as the step from the last.
for (let word = 1; word < words.id.length; word++) words.id[word] += words.id[word - 1];

/**
 * Shares are stored as whole numbers, and -1 is none.
 * @type {(own: (number | null)[], whole: number) => (number | null)[]}
 */
const asShares = (own, whole) => own.map((x) => (x === null || x < 0 ? null : x / whole));
words.confidence = asShares(words.confidence, 1e4);
words.regularity = asShares(words.regularity, 100);

/**
 * A form that is just its sounds is stored as nothing.
 * @param {number} word
 */
const formOf = (word) => words.form[word] || words.cells[word].replace(/[- ]/g, "");
const hasGold = words.goldSet.some((set) => set >= 0);
const soundClasses = new Map(data.sounds.map(([sound, name, colour]) => [sound, { name, colour }]));
const loans = new Map(data.loans.map((loan) => [loan.word, loan]));
/** The words that the list itself marks as loans. */
const marked = new Set(data.marked);

/** @type {(count: number, keys: number[]) => number[][]} */
function positionsOf(count, keys) {
  const found = Array.from({ length: count }, () => /** @type {number[]} */ ([]));
  for (let position = 0; position < keys.length; position++) found[keys[position]]?.push(position);
  return found;
}

/** The words of each set and of each meaning. */
const sets = positionsOf(data.labels.length, words.set);
const wordsOfMeaning = positionsOf(data.meanings.length, words.meaning);

/** @param {number} word */
const languageOf = (word) => data.languages[words.language[word]];
/** @param {number} word */
const meaningOf = (word) => data.meanings[words.meaning[word]];
/** @param {number} word */
const goldLabel = (word) => data.gold[words.gold[word]];
/** @param {number} word */
const cellsOf = (word) => words.cells[word].split(" ");
/** @type {(word: number, column: number) => boolean} */
const isAside = (word, column) => (words.aside[word] || []).includes(column);

/**
 * A meaning's sets, the largest first, each with those of its words that have the meaning.
 * @type {(meaning: number) => [number, number[]][]}
 */
const setsOfMeaning = (meaning) =>
  [...grouped(wordsOfMeaning[meaning], (/** @type {number} */ word) => words.set[word])].sort(
    ([a], [b]) => sets[b].length - sets[a].length,
  );
