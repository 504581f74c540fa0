// The reader's answers. The browser keeps them, and `lexidb update` merges the file that they save.

const STORE = `lexidb ${data.dataset} run ${data.run} ${data.key}`;
const isNewSet = (set) => typeof set === "string";

/** By word: perhaps a set (its number, or the name of a new one), loan (a boolean) and a note. */
let decisions = new Map();
let reader, saved;
/** Every file of this reader has her mark and a count, so that a later one replaces an earlier. */
let copy, savings;
let isKept = true;
/** The decisions before each change that was made since the page was opened. */
const earlierDecisions = [];

function recall() {
  let stored;
  try {
    // In the workbench they would never reach the database.
    if (!served) stored = JSON.parse(localStorage.getItem(STORE));
  } catch {
    isKept = false;
  }
  [decisions, reader, saved] = [
    new Map(stored?.decisions),
    stored?.reader ?? "",
    stored?.saved ?? true,
  ];
  copy = stored?.copy ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
  savings = stored?.savings ?? 0;
}

function keep() {
  try {
    const stored = { decisions: [...decisions], reader, saved, copy, savings };
    localStorage.setItem(STORE, JSON.stringify(stored));
  } catch {
    isKept = false;
  }
  markDecisionsTab();
}

/** To take back all that was saved before is a change too. */
const mustSave = () => !saved && savings > 0;

function markDecisionsTab() {
  const count = (decisions.size > 0 || mustSave()) && ` (${decisions.size}${saved ? "" : ", unsaved"})`;
  refill(document.querySelector("#tabs a[href='#decisions']") ?? el("a"), "Your decisions", count);
}

function adopt(changed) {
  [decisions, saved] = [changed, false];
  keep();
  regroup();
  redraw();
}

/** Each word gets a set, or none, and keeps its mark and note unless `answers` has new ones. */
function decideSets(placing, answers = new Map()) {
  const changed = new Map(decisions);
  for (const [word, set] of placing) {
    const { set: _, ...rest } = answers.get(word) ?? decisions.get(word) ?? {};
    const own = set == null ? rest : { set, ...rest };
    if (Object.keys(own).length) changed.set(word, own);
    else changed.delete(word);
  }
  earlierDecisions.push(decisions);
  adopt(changed);
}

/** The `others` go to the same set, and keep their own marks and notes. */
function decide(word, decision, others = []) {
  lastNews = "";
  decideSets([word, ...others].map((own) => [own, decision.set]), new Map([[word, decision]]));
}

const undoDecision = () => adopt(earlierDecisions.pop());

recall();
addEventListener("storage", ({ key }) => {
  if (served || key !== STORE) return;
  // To undo a change of this tab would now undo the other tab's too.
  [earlierDecisions.length, lastNews] = [0, ""];
  recall();
  regroup();
  markDecisionsTab();
  redraw();
});
addEventListener("beforeunload", (event) => !isKept && !saved && event.preventDefault());

const setName = (set) => (isNewSet(set) ? set : `set ${data.labels[set]}`);

function exampleForms(own) {
  const forms = [...new Set(own.map((word) => formOf(word)))];
  return [...forms.slice(0, 3), ...(forms.length > 3 ? ["…"] : [])].join(", ");
}

function decisionTexts(word) {
  const { set, loan, note } = decisions.get(word);
  const texts = [
    set != null && `${set === words.set[word] ? "confirmed in" : "moved to"} ${setName(set)}`,
    loan != null && (loan ? "a loan" : "no loan"),
  ];
  return [...texts, note && `“${note}”`].filter(Boolean);
}

/** In a card, which is itself the word's set. */
function decisionMarks(word) {
  if (!decisions.has(word)) return null;
  const texts = decisionTexts(word);
  if (decisions.get(word).set != null)
    texts[0] = isMoved(word) ? `from ${data.labels[words.set[word]]}` : "confirmed";
  return el("span", { class: "decided" }, texts.join("; "));
}

function decideButton(word) {
  const label = `Decide on ${languageOf(word)} ${formOf(word)}`;
  return el("button", { title: label, "aria-label": label, onclick: () => ask(word) }, "✎");
}

/** The sets of the word's meaning, the reader's new ones, and one more. */
function setChoices(word) {
  const others = currentSets(words.meaning[word]).filter(([set]) => set !== words.set[word]);
  return [
    ["", "No opinion"],
    [words.set[word], `It is right in ${setName(words.set[word])}`],
    [freshSet(words.meaning[word]), "A new set"],
    ...others.map(([set, own]) => [set, `${setName(set)}: ${exampleForms(own)}`]),
  ];
}

function ask(word) {
  const before = decisions.get(word) ?? {};
  const set = select("set", "Cognate set", setChoices(word));
  const loan = select("loan", "Loan", [
    ["", "No opinion"],
    ["true", "It is a loan"],
    ["false", "It is no loan"],
  ]);
  const note = el("textarea", { name: "note", rows: 3, maxlength: 1000 });
  [set.value, loan.value, note.value] = [before.set ?? "", before.loan ?? "", before.note ?? ""];
  const fellows = fellowsOf(word);
  const whole = el("input", { type: "checkbox", name: "whole" });
  const onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    const decision = {
      ...(set.value && { set: /^\d+$/.test(set.value) ? Number(set.value) : set.value }),
      ...(loan.value && { loan: loan.value === "true" }),
      ...(note.value.trim() && { note: note.value.trim() }),
    };
    decide(word, decision, whole.checked ? fellows : []);
  };
  const form = el(
    "form",
    { onsubmit },
    el("h2", null, `${languageOf(word)} `, el("bdi", null, formOf(word)), ` ‘${meaningOf(word)}’`),
    el("label", null, "Cognate set", set),
    fellows.length > 1 &&
      el("label", { class: "tick" }, whole, `The same for all ${fellows.length} words of its set`),
    el("label", null, loans.has(word) ? "Loan (the run takes it for one)" : "Loan", loan),
    el("label", null, "Note", note),
    el("button", { class: "primary" }, "Done"),
    el("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
  );
  const dialog = el("dialog", { onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
}

/** It holds the sets that the reader saw, so that it can be merged even if the run is deleted. */
function decisionsFile() {
  const [listed, places] = [[], new Map()];
  const place = (meaning, set, own = []) => {
    const key = `${meaning} ${set}`;
    if (!places.has(key)) {
      places.set(key, listed.length);
      listed.push({ label: data.labels[set] ?? set, word_ids: own.map((word) => words.id[word]) });
    }
    return places.get(key);
  };
  const entry = ([word, { set, ...rest }]) => {
    const meaning = words.meaning[word];
    const about = {
      word_id: words.id[word],
      word: `${languageOf(word)} ${formOf(word)} ‘${meaningOf(word)}’`,
    };
    if (set == null) return { ...about, ...rest };
    for (const [other, own] of setsOfMeaning(meaning)) place(meaning, other, own);
    return { ...about, set: place(meaning, set), ...rest };
  };
  const lines = (items) => `[\n${items.map((item) => JSON.stringify(item)).join(",\n")}\n]`;
  const head = {
    lexidb_decisions: 1,
    dataset: data.dataset,
    ...data.origin,
    run: data.run,
    by: reader,
    copy,
    saved: savings,
  };
  const made = lines([...decisions].map(entry));
  return `${JSON.stringify(head).slice(0, -1)},\n"decisions":${made},\n"sets":${lines(listed)}}\n`;
}

const FILE_NAME = `${FILE_STEM}-decisions.json`;

function saveDecisions() {
  savings++;
  download(FILE_NAME, "application/json", decisionsFile());
  saved = true;
  keep();
  redraw();
}

function drawDecisions(_, area) {
  const lost = "This browser keeps nothing for the page. Save your decisions before you close it.";
  if (!isKept) area.append(notice(lost));
  const none = "You have made no decision yet. Click words in the cognate sets, or press ✎ beside one.";
  if (!decisions.size && !savings) return area.append(notice(none));
  const oninput = ({ target }) => {
    reader = target.value;
    keep();
  };
  const cells = ([word]) => [
    languageLink(languageOf(word)),
    [wordLink(word), gloss(word)],
    decisionTexts(word).join("; "),
    [decideButton(word), el("button", { onclick: () => decide(word, {}) }, "Take back")],
  ];
  fill(area, null, [
    el(
      "div",
      { class: "toolbar" },
      el("input", {
        type: "text",
        value: reader,
        placeholder: "Your name",
        "aria-label": "Your name",
        oninput,
      }),
      el("button", { class: "primary", onclick: saveDecisions }, "Save as a file"),
    ),
    decisions.size
      ? listing(["Language", "Word", "Decision", ""], [...decisions], cells, { most: Infinity })
      : notice("You have taken back all your decisions. Save and send the file again to say so."),
  ]);
}

VIEWS.set("decisions", {
  title: "Your decisions",
  shown: sets.length > 0 && !served,
  intro: () =>
    lead(
      "Your decisions stay in this browser, and change nothing else. Save them, and send the file to whoever ",
      "sent you the report. This command merges it: ",
      el("code", null, `lexidb update "${data.dataset}" ${FILE_NAME}`),
    ),
  draw: drawDecisions,
});
