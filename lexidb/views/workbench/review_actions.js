// @ts-check
// What can be done to the selected words. Each action has a button and a key.

/**
 * @typedef {object} Action
 * @property {string} key
 * @property {string} title
 * @property {string} help
 * @property {(chosen: Row[]) => unknown} act
 * @property {(chosen: Row[]) => unknown} [fits] By default, it needs at least one word.
 * @property {boolean} [isRare] It is under "More".
 */

/** @type {(chosen: Row[]) => number} */
const setCount = (chosen) => new Set(chosen.map(({ set }) => set)).size;

/** @type {(chosen: Row[]) => boolean} */
const isOne = (chosen) => chosen.length === 1;

/** @type {(chosen: Row[]) => number[]} */
const wordIds = (chosen) => [...new Set(chosen.map(({ word }) => word.word_id))];

/**
 * The selection is cleared at once, so that the next one can begin. It comes back on a failure.
 * @param {object} edit
 */
async function saveForSelection(edit) {
  const keys = [...selected];
  clearSelection();
  const saved = await save(edit);
  if (saved) return saved;
  for (const key of keys) if (rows.some((row) => row.key === key)) selected.add(key);
  if (view === VIEWS.get("sets")) showSelection();
  return null;
}

/** @type {(action: string, chosen: Row[], target?: Row) => Promise<Revised | null>} */
function correct(action, chosen, target) {
  const words = chosen.map(({ word }) => picked(word));
  const own = { action, words, run: review?.run, target: target && picked(target.word) };
  return saveForSelection({ correct: own });
}

/** @param {Row} target */
function moveInto(target) {
  const chosen = chosenRows().filter(({ set }) => set !== target.set);
  if (chosen.length) correct("move", chosen, target);
  else toast("First select the words to move, from another set.");
}

/** @param {Row[]} chosen */
function chooseSet(chosen) {
  const firsts = rows.filter(
    ({ word, set }) => word === set.words[0] && chosen.some((x) => x.set !== set),
  );
  /** @param {Row} row */
  const text = ({ set }) => {
    const forms = [...new Set(set.words.map((word) => word.form))].slice(0, 5).join(", ");
    return `${forms} (${set.words.length > 1 ? set.label : set.words[0].language})`;
  };
  const options = firsts.map((row, at) => [String(at), text(row)]);
  const menu = fill(
    select("set", "Set", options),
    { size: Math.min(12, Math.max(2, options.length)) },
    [],
  );
  menu.selectedIndex = 0;
  const dialog = openDialog("Move to which set?", menu, {
    action: "Move",
    submit: () => correct("move", chosen, firsts[Number(menu.value)]),
  });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    dialog.querySelector("form")?.requestSubmit();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => event.key === "Enter" && submit(event);
  fill(menu, { ondblclick: submit, onkeydown }, []);
}

/**
 * From unmarked to a loan, from that to no loan, and then to unmarked again.
 * @param {Row[]} chosen
 */
function markLoans(chosen) {
  const [marks] = new Set(chosen.map(({ word }) => word.loan));
  const isAlike = chosen.every(({ word }) => word.loan === marks);
  const loan = !isAlike || marks === null ? "yes" : marks ? "no" : "";
  return saveForSelection({ fields: { words: wordIds(chosen), values: { loan } } });
}

/** Whether the meaning is being confirmed, so that it need not be drawn again. */
let isLeaving = false;

function confirmMeaning() {
  if (isLeaving || byId("main").ariaBusy) return;
  if (rows.length < 2 || rows.some(({ word }) => word.state !== "unplaced"))
    return confirmAndGoOn();
  const text =
    "Neither you nor a run has put any of these into a set. Do none of them have a cognate?";
  openDialog("No cognates at all?", messageText(text), {
    action: "Yes, confirm that",
    submit: confirmAndGoOn,
  });
}

async function confirmAndGoOn() {
  if (!review) return;
  const { meaning } = review;
  isLeaving = true;
  const saved = await correct("confirm", rows).finally(() => (isLeaving = false));
  if (view !== VIEWS.get("sets")) return;
  if (!saved || review.meaning !== meaning) return void (await show());
  const progress = overview?.meanings.find((own) => own.name === meaning);
  const wasLast =
    progress?.to_review && overview?.meanings.every((x) => x === progress || !x.to_review);
  if (progress && !showsMorphemes()) progress.to_review = 0;
  meaningList?.update();
  const next = neighbour(showsMorphemes() ? 1 : "open");
  if (wasLast && !showsMorphemes())
    toast(
      "You have reviewed every meaning. ",
      el("a", { href: addressIn("files") }, "Export the list"),
    );
  else if (next !== undefined) history.pushState(null, "", meaningAddress(next));
  await show();
}

/** @type {Action[]} */
const ACTIONS = [
  {
    key: "m",
    title: "Merge",
    help: "Merge the whole sets that the selected words are in.",
    fits: (chosen) => setCount(chosen) > 1,
    act: (chosen) => correct("merge", chosen),
  },
  {
    key: "s",
    title: "Split off",
    help: "Make the selected words a set of their own.",
    act: (chosen) => correct("split", chosen),
  },
  {
    key: "v",
    title: "Move",
    help: "Move the selected words to a set that you choose. You can also drag them there.",
    fits: (chosen) => chosen.length > 0 && setCount(rows) > 1,
    act: chooseSet,
  },
  {
    key: "c",
    title: "Confirm",
    help: "Confirm that the selected words are right where they are.",
    act: (chosen) => correct("confirm", chosen),
  },
  {
    key: "d",
    title: "Doubt",
    help: "Mark the place of the selected words as doubtful, or take that mark away.",
    act: (chosen) =>
      correct(chosen.every(({ word }) => word.doubtful) ? "undoubt" : "doubt", chosen),
  },
  {
    key: "l",
    title: "Loan",
    help: "Mark the selected words as loans. Press it again for “no loan”, and again for no mark.",
    act: markLoans,
  },
  {
    key: "n",
    title: "Note",
    help: "Write a note on a word.",
    fits: isOne,
    act: ([{ word }]) => editWord(word, shownRevision, "note"),
  },
  {
    key: "w",
    title: "Why?",
    help: "Show why the run joined two words, or kept them apart.",
    fits: (chosen) => review?.run && chosen.length > 0 && chosen.length < 3,
    act: explain,
  },
  {
    key: "g",
    title: "Find cognates",
    help: "List a word's likeliest cognates in any meaning, after a run across meanings.",
    fits: (chosen) => review?.of_etyma && isOne(chosen),
    act: showCognates,
    isRare: true,
  },
  {
    key: "e",
    title: "Edit the word",
    help: "Correct a word's form, segments or note.",
    fits: isOne,
    act: ([{ word }]) => editWord(word, shownRevision),
    isRare: true,
  },
  {
    key: "x",
    title: "Cut morphemes",
    help: "Cut a word into morphemes.",
    fits: isOne,
    act: ([{ word }]) => cutWord(word, shownRevision),
    isRare: true,
  },
  {
    key: "a",
    title: "Align the set",
    help: "Edit the alignment of the word's set.",
    fits: (chosen) => setCount(chosen) === 1 && chosen[0].set.words.length > 1,
    act: ([row]) => editAlignment(row),
    isRare: true,
  },
  {
    key: "r",
    title: "Rename the set",
    help: "Give the word's set another label.",
    fits: (chosen) => setCount(chosen) === 1 && chosen[0].set.is_stored && !showsMorphemes(),
    act: ([{ set }]) => renameSet(set.label, review?.meaning ?? ""),
    isRare: true,
  },
  {
    key: "t",
    title: "Take back the judgement",
    help: "Make the selected words unjudged again, so that the run's proposal shows.",
    act: (chosen) => correct("unjudge", chosen),
    isRare: true,
  },
  {
    key: "i",
    title: "Add a word",
    help: "Add a word for this meaning.",
    fits: () => true,
    act: () => addWord("", review?.meaning ?? ""),
    isRare: true,
  },
];

/** @type {(action: Action, chosen: Row[]) => boolean} */
const isPossible = ({ fits }, chosen) => Boolean(fits ? fits(chosen) : chosen.length);

/** @param {Action} action */
function perform(action) {
  const chosen = chosenRows();
  if (!isPossible(action, chosen))
    return toast(`That does not fit what is selected. ${action.help}`);
  action.act(chosen);
  if (action.key === "w" || action.key === "v") return;
  if (chosen.length && !chosen.some(({ key }) => key === cursor)) cursor = chosen[0].key;
  clearSelection();
}

function actionBar() {
  /** @param {Action} action */
  const buttonFor = (action) => {
    const onclick = () => {
      more.open = false;
      focusCursor();
      perform(action);
    };
    const text = [action.title, keyCap(action.key.toUpperCase())];
    return button(text, onclick, { title: action.help, "data-action": action.key });
  };
  const rare = el("div", null, ACTIONS.filter((own) => own.isRare).map(buttonFor));
  const more = el("details", null, el("summary", null, "More"), rare);
  return el(
    "div",
    { id: "actions", role: "toolbar", "aria-label": "Actions" },
    ACTIONS.filter((own) => !own.isRare).map(buttonFor),
    more,
    button("", clearSelection, { id: "selected", title: "Clear the selection" }),
  );
}

function showActions() {
  const [chosen, own] = [chosenRows(), document.getElementById("actions")];
  if (!own) return;
  for (const action of ACTIONS) {
    const control = own.querySelector(`[data-action=${action.key}]`);
    control?.toggleAttribute("disabled", !isPossible(action, chosen));
  }
  own.classList.toggle("selecting", selected.size > 0);
  byId("selected").textContent = selected.size ? `${number(selected.size)} selected ✕` : "";
}

/** @type {(event: KeyboardEvent, key: string) => boolean} */
function pressInReview(event, key) {
  if (!document.getElementById("cards")) return false;
  const at = rows.findIndex((row) => row.key === cursor);
  const action = ACTIONS.find((own) => own.key === key);
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (step) {
    const row = rows[Math.max(0, Math.min(rows.length - 1, at + step))];
    if (event.shiftKey) selectUpTo(row);
    setCursor(row);
  } else if (key === "ArrowLeft" || key === "ArrowRight") {
    openMeaning(neighbour(key === "ArrowLeft" ? -1 : 1));
  } else if (event.repeat) return key === "Enter" || key === " ";
  else if (action) perform(action);
  else if (/^[1-9]$/.test(key) && cards[Number(key) - 1]?.set)
    moveInto(cards[Number(key) - 1].rows[0]);
  else if (key === " " && at >= 0) {
    toggleRows(event.shiftKey ? rows.filter(({ set }) => set === rows[at].set) : [rows[at]]);
  } else if (key === "Enter") confirmMeaning();
  else if (key === "Escape") clearSelection();
  else if (key === "j") goToUncertain();
  else if (key === "p") go("sets", { ...place, parts: showsMorphemes() ? "" : "morphemes" });
  else if (key === "f") meaningList?.node.querySelector("input")?.focus();
  else return false;
  return true;
}

function reviewKeys() {
  return [
    ["↑ ↓", "Go from word to word. With Shift, select them on the way."],
    ["Space", "Select the word, as a click does. With Shift, select its whole set."],
    ["Esc", "Clear the selection. An action then applies to the word that you are on."],
    ...ACTIONS.map(({ key, help }) => [key.toUpperCase(), help]),
    ["J", "Go to the next word that the run is unsure of, or would put somewhere else."],
    ["1 to 9", "Move the selected words to the set that has this number."],
    ["Enter", "Confirm all the sets of this meaning, and open the next that is left to review."],
    ["← →", "Open the meaning before, or the next one."],
    ["F", "Find a meaning."],
    ["P", "Change between the sets of whole words and those of morphemes."],
  ];
}
