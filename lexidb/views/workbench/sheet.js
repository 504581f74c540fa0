// @ts-check
// Before an import: the sheet itself, with what was made of each column and each cell.

const ROLE_TITLES = new Map(
  Object.entries({
    id: "ID",
    language: "Language",
    meaning: "Meaning",
    segments: "Segments",
    ipa: "Transcription (IPA)",
    form: "Form",
    cognates: "Cognate set",
    partial: "Sets of morphemes",
    loan: "Loan mark",
    glottocode: "Glottocode",
    concepticon: "Concepticon ID",
    words: "Words",
    synonyms: "Synonyms of the column before",
    gloss: "The language's own gloss",
    note: "Note on the word",
    labels: "Sets of the column before",
    "next labels": "Sets of the next column",
    "row labels": "Set of the whole row",
    "label strings": "A class for each language",
    kept: "Only keep it",
    ignore: "Ignore",
  }),
);
const ROW_KINDS = [
  ["words", "a word"],
  ["meanings", "a meaning"],
  ["languages", "a language"],
];
const ENCODINGS = [
  ["", "UTF-8"],
  ["cp1252", "Western European (cp1252)"],
  ["cp1250", "Central European (cp1250)"],
  ["cp1251", "Cyrillic (cp1251)"],
  ["mac-roman", "Mac Roman"],
  ["gb18030", "Chinese (GB 18030)"],
  ["shift_jis", "Japanese (Shift JIS)"],
  ["utf-16-le", "UTF-16"],
];
const COLUMNS_AT_FIRST = 60;

/** @type {{upload?: string, choices: ReadingChoices, name: string, open: Set<string>}} */
let reading = { choices: {}, name: "", open: new Set() };

/** @param {ReadingChoices} choices */
function readAgain(choices) {
  Object.assign(reading.choices, choices);
  return show();
}

/** @type {(sheets: SheetPreview[], sheet: SheetPreview, layout: SheetLayout | null) => unknown} */
function readWithLayout(sheets, sheet, layout) {
  const own = sheets.map((x) => (x === sheet ? layout : x.is_read && x.layout));
  return readAgain({ tables: own.filter((x) => x !== null && x !== false) });
}

/**
 * A role that only one column can have leaves the column that had it.
 * @type {(sheet: SheetPreview, column: number, role: string) => SheetLayout}
 */
function withRole({ layout, keys, roles }, column, role) {
  const isSole = layout.rows === "words" ? role !== "ignore" : `${role}s` === layout.rows;
  const now = roles.map((own, i) => (i === column ? role : isSole && own === role ? "kept" : own));
  const standIns = Object.entries(layout.columns).filter(
    ([key, own]) => ["(sheet)", "(titles)"].includes(key) && own !== role,
  );
  const columns = Object.fromEntries([...standIns, ...keys.map((key, i) => [key, now[i]])]);
  return { ...layout, columns };
}

/** @type {(word: PreviewWord) => HTMLElement} */
const asRead = ({ segments, sets }) =>
  el(
    "div",
    { class: "read" },
    segments.split(" ").map((sound) => el("span", null, sound)),
    sets && el("i", null, `set ${sets}`),
  );

/** @type {(preview: Preview, sheet: SheetPreview) => HTMLElement} */
function sheetTable(preview, sheet) {
  const { layout, keys, roles, rows } = sheet;
  const isLong = layout.rows === "words";
  const width = reading.open.has("columns") ? keys.length : Math.min(keys.length, COLUMNS_AT_FIRST);
  const options = preview.choices.roles[layout.rows].map((x) => [x, ROLE_TITLES.get(x) ?? x]);
  /** @param {number} i */
  const roleMenu = (i) =>
    chooser(`Role of ${keys[i]}`, options, roles[i], (role) =>
      readWithLayout(preview.sheets, sheet, withRole(sheet, i, role)),
    );
  const byLine = grouped(preview.words, (/** @type {PreviewWord} */ word) => word.line);
  /** @param {[number, string[]]} row */
  const drawRow = ([line, cells]) => {
    const texts = cells.map((cell) => cell.trim());
    /** @type {PreviewWord[]} */
    const words = (byLine.get(line) ?? []).filter((/** @type {PreviewWord} */ word) =>
      texts.some((text) => text && (word.cell.includes(text) || text.includes(word.form))),
    );
    /** @param {number} i */
    const wordsIn = (i) => {
      if (isLong || !["words", "synonyms"].includes(roles[i])) return [];
      const fitting = words.filter((word) => word.cell.trim() === texts[i]);
      const own = fitting.filter((word) => [word.language, word.meaning].includes(keys[i]));
      return [...new Map((own.length ? own : fitting).map((x) => [x.segments, x])).values()];
    };
    /** @param {PreviewWord} word */
    const summary = (word) => [small(word.language, " ‘", word.meaning, "’"), asRead(word)];
    return el(
      "tr",
      { class: line === layout.header ? "header" : line < layout.header && "title" },
      el("th", { scope: "row" }, line),
      isLong && el("td", { class: "result" }, words.map(summary)),
      range(width).map((i) =>
        el("td", { "data-role": roles[i] }, el("bdi", null, cells[i]), wordsIn(i).map(asRead)),
      ),
    );
  };
  const head = el(
    "tr",
    null,
    el("th", null, "Line"),
    isLong && el("th", null, "Read as"),
    range(width).map((i) => el("th", { "data-role": roles[i] }, roleMenu(i))),
  );
  const showAll = () => reading.open.add("columns") && show();
  return el(
    "div",
    null,
    el(
      "div",
      { class: "sheet", tabindex: 0, "data-keeps": `sheet ${layout.sheet}` },
      el("table", null, el("thead", null, head), el("tbody", null, rows.map(drawRow))),
    ),
    caption(
      sheet.more_rows > 0 && `${some(sheet.more_rows, "more row")} of this sheet are not shown. `,
      width < keys.length && button(`Show all ${keys.length} columns`, showAll),
    ),
  );
}

/** @type {(preview: Preview, sheet: SheetPreview) => HTMLElement} */
function sheetPanel(preview, sheet) {
  const { layout } = sheet;
  const isOnly = preview.sheets.length === 1;
  const isShown = isOnly || sheet.is_read || preview.sheets.every((own) => !own.is_read);
  /** @param {Partial<SheetLayout>} change */
  const anew = (change) => {
    const { sheet: name, rows, header } = layout;
    readWithLayout(preview.sheets, sheet, { sheet: name, rows, header, columns: {}, ...change });
  };
  const lines = sheet.rows.slice(0, 30).map(([line]) => [String(line), `line ${line}`]);
  const onchange = () => readWithLayout(preview.sheets, sheet, sheet.is_read ? null : layout);
  const tick = el("input", { type: "checkbox", checked: sheet.is_read, onchange });
  const rowSets = el("input", {
    type: "checkbox",
    checked: Boolean(layout.sets),
    onchange: () => readWithLayout(preview.sheets, sheet, { ...layout, sets: !layout.sets }),
  });
  return panel(
    el(
      "div",
      { class: "toolbar" },
      !isOnly && el("label", null, tick, "Read the sheet ", el("b", null, layout.sheet)),
      isShown && [
        el(
          "label",
          null,
          "A row is",
          chooser("A row is", ROW_KINDS, layout.rows, (rows) => anew({ rows })),
        ),
        el(
          "label",
          null,
          "The headers are on",
          chooser("Headers", [["0", "no line"], ...lines], String(layout.header), (line) =>
            anew({ header: Number(line) }),
          ),
        ),
      ],
      isShown &&
        layout.rows !== "words" &&
        el(
          "label",
          null,
          rowSets,
          `Each ${layout.rows === "meanings" ? "row" : "column"} is one cognate set`,
        ),
    ),
    isShown && sheetTable(preview, sheet),
  );
}

/** @param {Preview} preview */
function readingControls({ notation, error }) {
  const { choices } = reading;
  const language = textBox("language", choices.language, {
    onchange: () => readAgain({ language: language.value.trim() || undefined }),
  });
  const notations = [
    ["", notation && !choices.notation ? `As found: ${notation}` : "As found"],
    ["phonetic", "IPA"],
    ["spelling", "Ordinary spelling"],
  ];
  const readings = (error?.options ?? []).flatMap(({ reading: own }) => (own ? [Number(own)] : []));
  return [
    error &&
      el(
        "div",
        { class: "notice problem", role: "alert" },
        messageText(error.message),
        readings.map((own) =>
          button(`Reading ${own}`, () => readAgain({ reading: own, tables: [] })),
        ),
      ),
    el(
      "div",
      { class: "fields" },
      labelled(
        "Forms are in",
        chooser("Forms are in", notations, choices.notation ?? "", (own) =>
          readAgain({ notation: own || undefined }),
        ),
      ),
      labelled(
        "Encoding",
        chooser("Encoding", ENCODINGS, choices.encoding ?? "", (own) =>
          readAgain({ encoding: own || undefined }),
        ),
      ),
      labelled("Language", language, "Only for a list of one language that does not name it."),
    ),
  ];
}

/** @type {(preview: Preview, lists: string[]) => HTMLElement} */
function importControls({ counts, error }, lists) {
  const name = textBox("name", reading.name, {
    placeholder: "As the file is named",
    oninput: () => Object.assign(reading, { name: name.value }),
  });
  const destinations = [["", "A new word list"], ...lists.map((own) => [own, `Add to ${own}`])];
  const into = chooser("Import as", destinations, "", (own) => {
    name.disabled = Boolean(own);
  });
  const store = async () => {
    const own = { name: into.value || name.value.trim() || null, append: Boolean(into.value) };
    /** @type {{dataset: string, outcome: string, remarks: string[]}} */
    const found = await post(
      "import",
      { upload: reading.upload },
      { ...own, choices: reading.choices },
    );
    const known =
      found.outcome === "unchanged" ? [`${found.dataset} has these words already.`] : [];
    await beginWith(found.dataset);
    const remarks = [...known, ...found.remarks];
    if (remarks.length) openDialog("About this import", remarks.map(messageText));
  };
  const figures = ["language", "meaning", "word"].map((own) => some(counts[`${own}s`], own));
  const judged = counts.judged ? `${number(counts.judged)} of them have` : "None of them has";
  return el(
    "div",
    { class: "importing" },
    el(
      "p",
      { id: "counts" },
      error
        ? "The file cannot be imported yet."
        : [el("b", null, figures.join(", ")), `. ${judged} a cognate set.`],
    ),
    lists.length > 0 && labelled("Import as", into),
    labelled("Name", name),
    slowButton("Import", store, { class: "primary", disabled: Boolean(error) }),
  );
}

/** Draws anew, with the same control in focus and each sheet scrolled as it was. */
function keepingPlace(/** @type {() => unknown} */ draw) {
  const label = document.activeElement?.ariaLabel;
  const scrollers = () =>
    /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-keeps]")]);
  const places = new Map(scrollers().map((x) => [x.dataset.keeps, [x.scrollLeft, x.scrollTop]]));
  draw();
  for (const own of scrollers())
    [own.scrollLeft, own.scrollTop] = places.get(own.dataset.keeps) ?? [0, 0];
  const controls = /** @type {HTMLElement[]} */ ([
    ...document.querySelectorAll("main [aria-label]"),
  ]);
  controls.find((own) => own.ariaLabel === label)?.focus({ preventScroll: true });
}

VIEWS.set("import", {
  async show({ upload }, isCurrent) {
    if (reading.upload !== upload) reading = { upload, choices: {}, name: "", open: new Set() };
    /** @type {[Preview, {lists: StoredList[]}]} */
    const [preview, { lists }] = await Promise.all([
      post("preview", { upload }, reading.choices),
      get("lists"),
    ]);
    if (!isCurrent()) return;
    /** @param {PreviewWord} word */
    const cells = (word) => [word.language, word.meaning, word.form, asRead(word)];
    const names = lists.map((own) => own.dataset);
    keepingPlace(() =>
      refill(
        byId("main"),
        el("h1", null, "How ", el("bdi", null, preview.name), " is read"),
        lead("Nothing is stored until you press Import. If something is misread, correct it here."),
        importControls(preview, names),
        readingControls(preview),
        preview.sheets.map((sheet) => sheetPanel(preview, sheet)),
        !preview.sheets.length &&
          preview.words.length > 0 &&
          listing(["Language", "Meaning", "Form", "Read as"], preview.words, cells),
        soundPanels(preview),
      ),
    );
  },
});
