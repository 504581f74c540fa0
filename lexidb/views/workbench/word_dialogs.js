// @ts-check
// Dialogs that correct, cut, add and rename. Each keeps what was typed until it is saved.

/** @typedef {Pick<ReviewedWord, "word_id" | "language" | "meaning" | "form" | "segments" | "note">} NamedWord */

/** @param {NamedWord} word */
const wordTitle = ({ language, form, meaning }) => [
  el("bdi", null, language),
  " ",
  el("bdi", null, el("i", null, form)),
  ` ‘${meaning}’`,
];

/** @type {(word: NamedWord, values: Record<string, string>, seen: number) => Promise<Revised | null>} */
const saveFields = (word, values, seen) =>
  save({ fields: { words: [word.word_id], values } }, seen);

/**
 * @param {NamedWord} word
 * @param {number} seen
 * @param {"form" | "note"} first The field to begin in.
 */
function editWord(word, seen, first = "form") {
  const names = /** @type {const} */ (["form", "segments", "note"]);
  const boxes = Object.fromEntries(names.map((name) => [name, textBox(name, word[name])]));
  // A box drops line breaks, so each is compared with what it held at first.
  const before = names.map((name) => boxes[name].value);
  const submit = () => {
    const changed = names.filter((name, at) => boxes[name].value !== before[at]);
    const values = Object.fromEntries(changed.map((name) => [name, boxes[name].value]));
    return changed.length > 0 && saveFields(word, values, seen);
  };
  const hint =
    "Put spaces between the sounds, and + between morphemes. If you leave the segments alone, they follow the form.";
  const href = addressIn("history", { word: word.word_id });
  const dialog = openDialog(
    wordTitle(word),
    [
      labelled("Form", boxes.form),
      labelled("Segments", boxes.segments, hint),
      labelled("Note", boxes.note),
    ],
    {
      action: "Save",
      submit,
      others: el("a", { href, onclick: () => dialog.close() }, "Its history"),
    },
  );
  boxes[first].focus();
  boxes[first].setSelectionRange(boxes[first].value.length, boxes[first].value.length);
}

/** @type {(word: NamedWord, seen: number) => void} */
function cutWord(word, seen) {
  const segments = word.segments.split(" ");
  const sounds = segments.flatMap((sound, at) => {
    const before = isBoundary(segments[at - 1]) ? segments[at - 1] : "";
    return isBoundary(sound) ? [] : [{ sound, before }];
  });
  /** @type {HTMLInputElement[]} */
  const ticks = sounds.map(({ sound, before }, at) => {
    /** @param {KeyboardEvent} event */
    const onkeydown = ({ key }) =>
      ticks[at + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)]?.focus();
    const label = `Cut before ${sound}, sound ${at + 1}`;
    return el("input", {
      type: "checkbox",
      checked: Boolean(before),
      "aria-label": label,
      onkeydown,
    });
  });
  const submit = () => {
    const cut = sounds.flatMap(({ sound, before }, at) =>
      ticks[at].checked ? [before || "+", sound] : [sound],
    );
    return saveFields(word, { segments: cut.join(" ") }, seen);
  };
  const row = sounds.map(({ sound }, at) => [at > 0 && ticks[at], soundCell(sound)]);
  const hint = caption(
    "Click between two sounds to cut the word there, or to join it again. You can also use the ",
    "arrow keys and Space. Afterwards, put the parts into sets under “Morphemes”.",
  );
  openDialog(["Cut ", wordTitle(word)], [el("div", { class: "cutting" }, row), hint], {
    action: "Save",
    submit,
    wide: true,
  });
}

/** @type {(language: string, meaning: string) => Promise<void>} */
async function addWord(language, meaning) {
  const [own, seen] = [await currentOverview(), shownRevision];
  const known = { language: own.languages, meaning: own.meanings.map(({ name }) => name) };
  const form = textBox("form", "", { required: true });
  const kinds = /** @type {const} */ (["language", "meaning"]).map((kind) => {
    const tick = el("input", { type: "checkbox", name: `new-${kind}` });
    const isNew = el("label", { class: "tick", hidden: true }, tick, `This is a new ${kind}`);
    const oninput = () => {
      isNew.hidden = known[kind].includes(box.value);
    };
    const box = textBox(kind, { language, meaning }[kind], {
      list: `${kind}-names`,
      required: true,
      oninput,
    });
    const title = kind === "language" ? "Language" : "Meaning";
    return {
      kind,
      box,
      tick,
      nodes: [labelled(title, box), completions(`${kind}-names`, known[kind]), isNew],
    };
  });
  const submit = () => {
    const [language, meaning] = kinds.map(({ box }) => box.value);
    const fresh = kinds.filter(({ tick }) => tick.checked).map(({ kind }) => kind);
    return save({ add: { language, meaning, form: form.value, new: fresh } }, seen);
  };
  const hint = "It is cut into segments as the other words were.";
  openDialog("Add a word", [kinds.map(({ nodes }) => nodes), labelled("Form", form, hint)], {
    action: "Add",
    submit,
  });
  ([...kinds.map(({ box }) => box), form].find((box) => !box.value) ?? form).focus();
}

/** @type {(title: string, name: string, edit: (name: string) => object) => void} */
function askForName(title, name, edit) {
  const [box, seen] = [textBox("name", name, { required: true }), shownRevision];
  openDialog(title, labelled("New name", box), {
    action: "Rename",
    submit: () => save(edit(box.value), seen),
  });
  box.select();
}

/** @type {(set: string, meaning: string) => void} */
const renameSet = (set, meaning) =>
  askForName(`Rename the set ${set}`, set, (label) => ({
    relabel: { set, label, meanings: [meaning] },
  }));

/** @type {(kind: string, name: string) => void} */
const rename = (kind, name) =>
  askForName(`Rename the ${kind} ${name}`, name, (own) => ({
    rename: { kind, name, new_name: own },
  }));
