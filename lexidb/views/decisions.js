// The reader's answers. The browser keeps them, and `lexidb update` merges the file that they save.

const STORE = `lexidb ${data.dataset} run ${data.run} ${data.key}`;
const isNewSet = (set) => typeof set === "string";

/** By word: perhaps a set (its number, or the name of a new one), loan (a boolean) and a note. */
let decisions, reader, saved;
/** Every file of this reader has her mark and a count, so that a later one replaces an earlier. */
let copy, savings;
let isKept = true;

function recall() {
  let stored;
  try {
    stored = JSON.parse(localStorage.getItem(STORE));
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

/** The `others` go to the same set, and keep their own marks and notes. */
function decide(word, decision, others = []) {
  const store = (x, own) => (Object.keys(own).length ? decisions.set(x, own) : decisions.delete(x));
  for (const other of others) {
    const { set: _, ...rest } = decisions.get(other) ?? {};
    store(other, "set" in decision ? { ...rest, set: decision.set } : rest);
  }
  store(word, decision);
  saved = false;
  keep();
  redraw();
}

recall();
addEventListener("storage", ({ key }) => {
  if (key !== STORE) return;
  recall();
  markDecisionsTab();
  redraw();
});
addEventListener("beforeunload", (event) => !isKept && !saved && event.preventDefault());

const movedInto = (set) =>
  [...decisions].filter(([x, own]) => own.set === set && words.set[x] !== set).map(([x]) => x);
const setName = (set) => (isNewSet(set) ? set : `set ${data.labels[set]}`);

function decisionTexts(word) {
  const { set, loan, note } = decisions.get(word);
  const texts = [
    set != null && `${set === words.set[word] ? "confirmed in" : "moved to"} ${setName(set)}`,
    loan != null && (loan ? "a loan" : "no loan"),
  ];
  return [...texts, note && `“${note}”`].filter(Boolean);
}

const decisionMarks = (word) =>
  decisions.has(word) &&
  el("span", { class: "decided" }, decisionTexts(word).join("; "));

function decideButton(word) {
  const label = `Decide on ${languageOf(word)} ${formOf(word)}`;
  return el("button", { title: label, "aria-label": label, onclick: () => ask(word) }, "✎");
}

/** The sets of the word's meaning, the reader's new ones, and one more. */
function setChoices(word) {
  const examples = (own) => [...new Set(own.map((x) => formOf(x)))].slice(0, 3).join(", ");
  const others = setsOfMeaning(words.meaning[word]).filter(([set]) => set !== words.set[word]);
  const moved = [...decisions].filter(
    ([x, { set }]) => isNewSet(set) && words.meaning[x] === words.meaning[word],
  );
  const made = grouped(
    moved.map(([x]) => x),
    (x) => decisions.get(x).set,
  );
  const fresh = range(made.size + 1)
    .map((i) => `new set ${i + 1}`)
    .find((name) => !made.has(name));
  return [
    ["", "No opinion"],
    [words.set[word], `It is right in ${setName(words.set[word])}`],
    [fresh, "A new set"],
    ...[...made, ...others].map(([set, own]) => [set, `${setName(set)}: ${examples(own)}`]),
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
  const fellows = sets[words.set[word]].filter((x) => words.meaning[x] === words.meaning[word]);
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
  if (!decisions.size && !savings) return area.append(notice("None yet. Press ✎ beside a word."));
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
  shown: sets.length > 0,
  intro: () =>
    lead(
      "They stay in this browser, and change nothing else. Save them, and send the file to whoever ",
      "sent you the report. To merge it: ",
      el("code", null, `lexidb update "${data.dataset}" ${FILE_NAME}`),
    ),
  draw: drawDecisions,
});
