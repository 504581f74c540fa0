// @ts-check
// Before an import: the marks, the segmentation, and what was assumed or looks wrong.

const MARK_TITLES = new Map(
  Object.entries({
    accents: "Accents (á)",
    digits: "Digits (a5)",
    apostrophes: "Apostrophes (a'a)",
    questions: "Question marks (a?a)",
    bars: "Bars (|a)",
    tone: "tone",
    sound: "a sound",
    none: "nothing",
    click: "a click",
    stem: "the stem's edges",
  }),
);

/** @type {(name: string, title: string, content: () => unknown) => HTMLElement} */
function foldedPanel(name, title, content) {
  const draw = once(() => fill(own, null, [content()]));
  const ontoggle = () => (own.open ? reading.open.add(name) && draw() : reading.open.delete(name));
  const attributes = { class: "panel", id: name, open: reading.open.has(name), ontoggle };
  const own = el("details", attributes, el("summary", null, title));
  if (own.open) draw();
  return own;
}

/** @param {Preview} preview */
function marksTable({ marks, choices, inventories }) {
  const kinds = Object.keys(choices.marks);
  const given = reading.choices.marks ?? [];
  /** @type {(language: string, kind: string) => HTMLElement} */
  const markMenu = (language, kind) => {
    const start = `${language && `${language}:`}${kind}=`;
    const options = choices.marks[kind].map((own) => [own, MARK_TITLES.get(own) ?? own]);
    const chosen = given.find((own) => own.startsWith(start))?.slice(start.length);
    const value = chosen ?? (Object.hasOwn(marks, language) && marks[language][kind]);
    /** @param {string} own */
    const changed = (own) => {
      const kept = given.filter((x) => !(language ? x.startsWith(start) : x.includes(start)));
      readAgain({ marks: own ? [...kept, start + own] : kept });
    };
    const label = `${kind} in ${language || "all languages"}`;
    return chooser(label, [["", "as found"], ...options], value || "", changed);
  };
  /** @param {string} language */
  const cells = (language) => [
    language || el("b", null, "All languages"),
    ...kinds.map((kind) => markMenu(language, kind)),
  ];
  return [
    lead("One mark can stand for different things. Say what it stands for in each language."),
    listing(
      ["Language", ...kinds.map((kind) => MARK_TITLES.get(kind) ?? kind)],
      ["", ...inventories.map(([language]) => language)],
      cells,
    ),
  ];
}

/** @param {Preview} preview */
function profileTable({ graphemes }) {
  const given = new Map(reading.choices.profile?.map(([letters, sounds]) => [letters, sounds]));
  const drafted = new Set(graphemes.map(([letters]) => letters));
  const rows = [...[...given].filter(([letters]) => !drafted.has(letters)), ...graphemes];
  const profile = new Map(
    rows.map(([x, sounds]) => [x, given.get(x) ?? sounds.replace("NULL", "")]),
  );
  /** @type {(letters: string, sounds: string) => unknown} */
  const change = (letters, sounds) => readAgain({ profile: [...profile.set(letters, sounds)] });
  /** @param {string[]} row */
  const cells = ([letters, , count, examples]) => {
    const box = textBox("sounds", profile.get(letters), {
      "aria-label": `Sounds of ${letters}`,
      onchange: () => change(letters, box.value),
    });
    return [el("bdi", { class: "word" }, letters), box, count, el("bdi", null, examples)];
  };
  const [letters, sounds] = [textBox("letters"), textBox("their-sounds")];
  const add = () =>
    letters.value.trim() && change(letters.value.trim().toLowerCase(), sounds.value);
  return [
    lead(
      "Give the sounds of each grapheme in IPA, with spaces between them. For example, ng may be ",
      "the one sound ŋ. Leave the box empty if it is silent. This does not apply to a column of ",
      "segments, which is taken as it is.",
    ),
    el(
      "div",
      { class: "fields" },
      labelled("Another grapheme", letters),
      labelled("Its sounds", sounds),
      button("Add", add),
      given.size > 0 && button("Forget my changes", () => readAgain({ profile: [] })),
    ),
    listing(["Grapheme", "Sounds", "Uses", "Examples"], rows, cells, { most: 300 }),
  ];
}

/** @param {CellConventions} cells */
function cellControls(cells) {
  /** @param {Partial<CellConventions>} change */
  const change = (change) => readAgain({ cells: { ...cells, ...change } });
  const zeros = [
    ["unjudged", "that the word is not judged"],
    ["set", "a cognate set"],
  ];
  const places = [
    ["apart", "in cells of their own"],
    ["before", "before the word, as in 1 lima"],
    ["after", "after the word, as in lima (1)"],
  ];
  const onchange = () => {
    const missing = box.value.split(",").flatMap((own) => own.trim() || []);
    const words = [...cells.words, ...cells.missing].filter((own) => !missing.includes(own));
    change({ missing, words });
  };
  const box = textBox("missing", cells.missing.join(", "), { onchange });
  return el(
    "div",
    { class: "fields" },
    labelled(
      "Cognate labels stand",
      chooser("Cognate labels stand", places, cells.labels, (labels) => change({ labels })),
    ),
    labelled(
      "The label 0 means",
      chooser("The label 0 means", zeros, cells.zero, (zero) => change({ zero })),
    ),
    labelled(
      "These stand for a missing word",
      box,
      "Put commas between them. Blanks and dashes always do.",
    ),
  );
}

/** @param {Preview} preview */
function soundPanels(preview) {
  const { notes, findings, assumptions, inventories, counts, cells } = preview;
  /** @type {(shown: unknown[], all: number) => unknown} */
  const rest = (shown, all) =>
    all > shown.length && caption(`These are the first ${number(shown.length)}.`);
  /** @param {unknown[]} row */
  const asCells = (row) => row;
  const isChanged = reading.choices.marks?.length || reading.choices.profile?.length;
  if (preview.error && !isChanged) return [];
  if (notes.length) reading.open.add("notes");
  return [
    notes.length > 0 &&
      foldedPanel(
        "notes",
        `Rows that were skipped or are doubtful (${number(counts.notes)})`,
        () => [listing(["Line", "Note"], notes, asCells, { most: 10 }), rest(notes, counts.notes)],
      ),
    foldedPanel("marks", "Marks: accents, digits and apostrophes", () => marksTable(preview)),
    foldedPanel("segmentation", "Segmentation: which letters are which sounds", () =>
      profileTable(preview),
    ),
    cells && foldedPanel("cells", "Labels and missing words", () => cellControls(cells)),
    foldedPanel("inventories", "The sounds of each language", () =>
      listing(
        ["Language", "Words", "Sounds"],
        inventories.map(([language, words, sounds]) => [language, words, sounds.join(" ")]),
        asCells,
      ),
    ),
    findings.length > 0 &&
      foldedPanel("findings", `Likely slips (${number(counts.findings)})`, () => [
        listing(["Kind", "Language", "What", "Why"], findings, asCells),
        rest(findings, counts.findings),
      ]),
    foldedPanel("assumptions", "What lexidb has assumed", () => assumptions.map(messageText)),
  ];
}
