// @ts-check
// Selecting words in the cards, and the bar with which the reader merges, splits, moves or confirms.

/**
 * Words of one meaning, in the order in which they were selected.
 * @type {Set<number>}
 */
const selected = new Set();
/** The words of the last action. A long card shows them even while it is folded. */
let actedOn = new Set();
/** What the bar says while nothing is selected. */
let lastNews = "";

const actionBar = el("div", { class: "actions", "data-key": "actions", hidden: "" });
const actionNews = el("p", { role: "status" });

/** @type {(word: number) => HTMLInputElement | undefined} */
const boxOf = (word) => /** @type {HTMLInputElement} */ (inOpenView(`[data-word="${word}"]`)[0]);

/**
 * Sets are corrected within a meaning, so a word of another meaning starts a new selection.
 * @type {(chosen: number[], isOn: boolean) => void}
 */
function setSelected(chosen, isOn) {
  const meaning = words.meaning[chosen[0]];
  if (isOn) for (const word of selected) if (words.meaning[word] !== meaning) selected.delete(word);
  for (const word of chosen) {
    if (isOn && words.meaning[word] === meaning) selected.add(word);
    else selected.delete(word);
  }
  lastNews = "";
  showSelection();
}

/** Which words each box stands for. */
const boxWords = new WeakMap();
const areSelected = (/** @type {number[]} */ own) => own.every((word) => selected.has(word));

/** @type {(own: number[], label: string) => HTMLInputElement} */
function selectionBox(own, label) {
  const attributes = { type: "checkbox", class: "select", "aria-label": label, title: label };
  const box = el("input", { ...attributes, onchange: () => setSelected(own, box.checked) });
  box.checked = areSelected(own);
  boxWords.set(box, own);
  return box;
}

/** @param {number} word */
const wordBox = (word) =>
  fill(
    selectionBox([word], `Select ${languageOf(word)} ${formOf(word)}`),
    { "data-word": word },
    [],
  );

/**
 * A click anywhere on a word's row selects it, and with Shift all from the word before.
 * @param {MouseEvent} event
 */
function clickRow({ target, shiftKey }) {
  if (!(target instanceof Element) || target.closest("a, button, input")) return;
  const box = target.closest("tr")?.querySelector("input");
  // She has dragged over the text to copy it.
  if (!box || (!shiftKey && getSelection()?.type === "Range")) return;
  const own = [...(box.closest("tbody")?.querySelectorAll("input") ?? [])].map((x) =>
    Number(x.dataset.word),
  );
  const word = Number(box.dataset.word);
  const [to, from] = [word, [...selected].at(-1) ?? -1].map((x) => own.indexOf(x));
  box.focus({ preventScroll: true });
  if (!shiftKey || from < 0) return setSelected([word], !selected.has(word));
  getSelection()?.removeAllRanges();
  setSelected(own.slice(Math.min(from, to), Math.max(from, to) + 1), true);
}

/** @type {(placing: Placing, news: string) => void} */
function act(placing, news) {
  const chosen = [...selected];
  selected.clear();
  [actedOn, lastNews] = [new Set(chosen), news];
  decideSets(placing);
  const box = boxOf(chosen[chosen.length - 1]);
  box?.focus({ preventScroll: true });
  if (box) uncover(box);
}

/** @param {number[]} chosen */
function askWhereTo(chosen) {
  const choice = (/** @type {[SetName, number[]]} */ [set, own]) => {
    const onclick = () => {
      dialog.close();
      act(
        moving(chosen, set),
        `You moved ${some(moving(chosen, set).length, "word")} to ${setName(set)}.`,
      );
    };
    const about = [
      el("bdi", { class: "word" }, exampleForms(own)),
      small(` ${some(own.length, "word")}`),
    ];
    return el("button", { class: "plain", onclick }, el("b", null, setName(set)), " ", about);
  };
  const dialog = el(
    "dialog",
    { class: "targets", onclose: () => dialog.remove() },
    el("h2", null, `Move ${some(chosen.length, "word")} to`),
    targetsOf(chosen).map(choice),
    el("button", { onclick: () => dialog.close() }, "Cancel"),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {number[]} chosen */
const targetsOf = (chosen) =>
  currentSets(words.meaning[chosen[0]]).filter(([set]) => moving(chosen, set).length);

function clearSelection() {
  const last = [...selected].at(-1) ?? [...actedOn].at(-1) ?? -1;
  if (actionBar.contains(document.activeElement)) boxOf(last)?.focus({ preventScroll: true });
  selected.clear();
  lastNews = "";
  showSelection();
}

/**
 * @typedef {object} Action
 * @property {string} name
 * @property {string} key
 * @property {(chosen: number[]) => unknown} isOffered
 * @property {(chosen: number[]) => string | false} [whyNot] Why it would change nothing.
 * @property {(chosen: number[]) => void} run
 */

const hasWords = (/** @type {number[]} */ chosen) => chosen.length > 0;

/** @type {Action[]} */
const ACTIONS = [
  {
    name: "Merge",
    key: "M",
    isOffered: hasWords,
    whyNot: (chosen) => !merging(chosen).length && "To merge sets, select a word in each of them.",
    run(chosen) {
      const [placing, count] = [merging(chosen), new Set(chosen.map(currentSet)).size];
      act(placing, `You merged ${count} sets into ${setName(placing[0][1])}.`);
    },
  },
  {
    name: "Split",
    key: "S",
    isOffered: hasWords,
    whyNot: (chosen) => !splitting(chosen).length && "The selection is a set of its own already.",
    run(chosen) {
      const placing = splitting(chosen);
      act(placing, `You split off ${some(chosen.length, "word")} as ${placing[0][1]}.`);
    },
  },
  {
    name: "Move",
    key: "V",
    isOffered: hasWords,
    whyNot: (chosen) => !targetsOf(chosen).length && "This meaning has no other set.",
    run: askWhereTo,
  },
  {
    name: "Confirm",
    key: "C",
    isOffered: hasWords,
    run: (chosen) => act(confirming(chosen), `You confirmed ${some(chosen.length, "word")}.`),
  },
  {
    name: "Take back",
    key: "T",
    isOffered: (chosen) => takingBack(chosen).length,
    run(chosen) {
      const placing = takingBack(chosen);
      act(placing, `You took back your decision on ${some(placing.length, "word")}.`);
    },
  },
  {
    name: "Undo",
    key: "U",
    isOffered: (chosen) => !chosen.length && earlierDecisions.length,
    run() {
      lastNews = "Your last change is undone.";
      undoDecision();
    },
  },
  { name: "Clear", key: "Esc", isOffered: hasWords, run: clearSelection },
  { name: "Close", key: "Esc", isOffered: (chosen) => !chosen.length, run: clearSelection },
];

/** @param {Action} action */
function perform({ whyNot, run }) {
  const reason = whyNot?.([...selected]);
  if (reason) actionNews.textContent = reason;
  else run([...selected]);
}

/** The buttons are made once, so that one of them can keep the focus. */
const actionButtons = ACTIONS.map((action) => {
  const attributes = { class: "plain", name: action.name, onclick: () => perform(action) };
  return el("button", attributes, action.name, el("kbd", null, action.key));
});
fill(actionBar, null, [actionNews, el("div", { class: "row" }, actionButtons)]);

function showSelection() {
  const chosen = [...selected];
  for (const box of document.querySelectorAll("input.select")) {
    /** @type {HTMLInputElement} */ (box).checked = areSelected(boxWords.get(box));
  }
  actionBar.hidden = !chosen.length && !lastNews;
  ACTIONS.forEach(({ isOffered, whyNot }, i) => {
    actionButtons[i].hidden = !isOffered(chosen);
    actionButtons[i].ariaDisabled = String(Boolean(chosen.length && whyNot?.(chosen)));
  });
  if (!chosen.length) return void refill(actionNews, lastNews);
  const count = `${some(chosen.length, "word")} in ${some(new Set(chosen.map(currentSet)).size, "set")}`;
  const forms = el("bdi", { class: "word" }, exampleForms(chosen));
  refill(actionNews, `Selected: ${count} of ‘${meaningOf(chosen[0])}’: `, forms);
}

/** @param {KeyboardEvent} event */
function pressInSets(event) {
  const { target, key, code } = event;
  if (
    !(target instanceof Element) ||
    !isPlainKey(event) ||
    actionBar.closest("section")?.hidden !== false
  )
    return;
  if (document.querySelector("dialog[open]") || target.matches("select, input:not(.select)"))
    return;
  const step = target.matches("input.select") && ARROWS[key]?.[0];
  if (step) {
    event.preventDefault();
    const boxes = inOpenView("input.select");
    return boxes[boxes.indexOf(/** @type {HTMLElement} */ (target)) + step]?.focus();
  }
  // On a keyboard for another script, a key counts as the Latin letter in its place.
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "");
  const name = key === "Escape" ? "Esc" : letter;
  const action = ACTIONS.find((own) => own.key === name && own.isOffered([...selected]));
  if (!action || event.repeat) return;
  event.preventDefault();
  perform(action);
}

if (!served) addEventListener("keydown", pressInSets);
