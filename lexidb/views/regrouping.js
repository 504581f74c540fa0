// @ts-check
// The sets as the reader's decisions leave them, and the ways in which she changes them.

/**
 * A set of the run by its number, or one of the reader's by its name, which holds within a meaning.
 * @typedef {number | string} SetName
 */

/** @type {(word: number) => SetName} */
const currentSet = (word) => decisions.get(word)?.set ?? words.set[word];
const isMoved = (/** @type {number} */ word) => currentSet(word) !== words.set[word];

/** The sets that the cards show. The reader's new ones are numbered after the run's. */
let grouping = { setOf: words.set, members: sets, names: data.labels };

function regroup() {
  const moved = [...decisions.keys()].filter(isMoved);
  grouping = { setOf: words.set, members: sets, names: data.labels };
  if (!moved.length) return;
  const [setOf, names] = [[...words.set], [...data.labels]];
  /** @type {Map<string, number>} */
  const numbers = new Map();
  for (const word of moved) {
    const set = currentSet(word);
    const key = `${words.meaning[word]} ${set}`;
    if (typeof set === "string" && !numbers.has(key)) numbers.set(key, names.push(set) - 1);
    setOf[word] = numbers.get(key) ?? Number(set);
  }
  grouping = { setOf, names, members: positionsOf(names.length, setOf) };
}

/**
 * A meaning's sets as they are now, the largest first, each with its words of that meaning.
 * @type {(meaning: number) => [SetName, number[]][]}
 */
const currentSets = (meaning) =>
  [...grouped(wordsOfMeaning[meaning], currentSet)].sort(([, a], [, b]) => b.length - a.length);

/** @type {(word: number) => number[]} */
const fellowsOf = (word) =>
  wordsOfMeaning[words.meaning[word]].filter((own) => currentSet(own) === currentSet(word));

/** @param {number} meaning */
function freshSet(meaning) {
  const taken = new Set(wordsOfMeaning[meaning].map(currentSet));
  let count = 1;
  while (taken.has(`new set ${count}`)) count++;
  return `new set ${count}`;
}

/**
 * A change: which words go into which set. A word that goes into the set it has is confirmed.
 * @typedef {[number, SetName | undefined][]} Placing
 */

/**
 * The sets of some words of one meaning, joined. The run's largest keeps its name, if there is one.
 * @type {(chosen: number[]) => Placing}
 */
function merging(chosen) {
  const theirs = new Set(chosen.map(currentSet));
  const found = currentSets(words.meaning[chosen[0]]).filter(([set]) => theirs.has(set));
  const [target] =
    found.find(([set]) => typeof set === "number" && sets[set].length > 1) ?? found[0];
  return moving(
    found.flatMap(([, own]) => own),
    target,
  );
}

/** @type {(chosen: number[], target: SetName) => Placing} */
const moving = (chosen, target) =>
  chosen.filter((word) => currentSet(word) !== target).map((word) => [word, target]);

/**
 * The words as a set of their own. It is no change if they are one already.
 * @type {(chosen: number[]) => Placing}
 */
function splitting(chosen) {
  const fellows = fellowsOf(chosen[0]);
  const isWhole = fellows.length === chosen.length && fellows.every((x) => chosen.includes(x));
  return isWhole ? [] : moving(chosen, freshSet(words.meaning[chosen[0]]));
}

/** @type {(chosen: number[]) => Placing} */
const confirming = (chosen) => chosen.map((word) => [word, currentSet(word)]);

/** @type {(chosen: number[]) => Placing} */
const takingBack = (chosen) =>
  chosen.filter((word) => decisions.get(word)?.set != null).map((word) => [word, undefined]);

regroup();
