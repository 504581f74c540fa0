// @ts-check
// Moving about the table of words, and editing its cells as in a spreadsheet.

/** The cell that the user is at: a word's ID, and the place of a column. */
const cell = { word: 0, column: 3 };

/** @type {{key: string, title: string, needsWord: boolean, act: (word: NamedWord) => unknown}[]} */
const WORD_ACTIONS = [
  {
    key: "Insert",
    title: "Add a word",
    needsWord: false,
    act: () => addWord(place.language ?? "", place.meaning ?? ""),
  },
  {
    key: "F3",
    title: "Cut morphemes",
    needsWord: true,
    act: (word) => cutWord(word, shownRevision),
  },
  {
    key: "F4",
    title: "Show its set",
    needsWord: true,
    act: ({ meaning, word_id: word }) => {
      const parts = table.columns[cell.column].title === "Morpheme sets" && "morphemes";
      go("sets", { meaning, word, parts });
    },
  },
  {
    key: "F8",
    title: "Rename its language",
    needsWord: true,
    act: (word) => rename("language", word.language),
  },
  {
    key: "F9",
    title: "Rename its meaning",
    needsWord: true,
    act: (word) => rename("meaning", word.meaning),
  },
  {
    key: "Shift Delete",
    title: "Delete the word",
    needsWord: true,
    act: (word) => save({ delete: { words: [word.word_id] } }),
  },
];

/** @param {(typeof WORD_ACTIONS)[number]} action */
function actOnWord({ needsWord, act }) {
  const word = table.page.includes(cell.word) && table.words.get(cell.word);
  if (word) act(namedWord(word));
  else if (needsWord) toast("First click a word in the table.");
  else addWord(place.language ?? "", place.meaning ?? "");
}

const wordButtons = () =>
  WORD_ACTIONS.map((action) =>
    button(action.title, () => actOnWord(action), { title: `Key: ${action.key}` }),
  );

/** @type {(id?: number, column?: number) => HTMLTableCellElement | undefined} */
function cellNode(id = cell.word, column = cell.column) {
  const body = /** @type {HTMLTableElement | null} */ (document.getElementById("words"))
    ?.tBodies[0];
  return body?.rows[table.page.indexOf(id)]?.cells[column];
}

/** @type {(node: HTMLElement, word: TableWord | undefined, column: Column) => HTMLElement} */
function fillCell(node, word, { text, field }) {
  node.textContent = word ? text(word) : "";
  node.className = field === "set" && word?.proposed ? "proposed" : "";
  return node;
}

/** @param {number | undefined} sought A word to go to. */
function wordRows(sought) {
  cell.word = sought ?? (table.page.includes(cell.word) ? cell.word : 0);
  cell.column = Math.min(cell.column, table.columns.length - 1);
  /** @param {number} id */
  const row = (id) => {
    const cells = table.columns.map((column, at) => {
      const isHere = id === (cell.word || table.page[0]) && at === cell.column;
      const attributes = { tabindex: isHere ? 0 : -1, dir: "auto", "data-field": column.field };
      return fillCell(el("td", attributes), table.words.get(id), column);
    });
    return el("tr", { "aria-selected": String(id === cell.word) }, cells);
  };
  let wasHere = false;
  /** @param {Event} event */
  const onfocusin = ({ target }) => {
    if (!(target instanceof HTMLTableCellElement)) return;
    const line = /** @type {HTMLTableRowElement} */ (target.parentElement);
    for (const own of body.querySelectorAll("[tabindex='0']")) own.tabIndex = -1;
    body.querySelector("[aria-selected=true]")?.setAttribute("aria-selected", "false");
    Object.assign(cell, { word: table.page[line.sectionRowIndex], column: target.cellIndex });
    [target.tabIndex, line.ariaSelected] = [0, "true"];
  };
  /** @param {Event} event */
  const onpointerdown = ({ target }) => {
    wasHere = target === document.activeElement;
  };
  /** A second click or tap on a cell edits it. */
  const onclick = (/** @type {Event} */ { target }) =>
    wasHere && target === cellNode() && editCell();
  const body = el("tbody", { onfocusin, onpointerdown, onclick }, table.page.map(row));
  return body;
}

/** With the newest values, and no row in another place. */
function refreshCells() {
  for (const id of table.page) {
    for (const [at, column] of table.columns.entries()) {
      const node = cellNode(id, at);
      if (node && !node.matches(".editing")) fillCell(node, table.words.get(id), column);
    }
  }
}

function focusCell(onlyIfIdle = false) {
  if (!onlyIfIdle || document.activeElement === document.body) cellNode()?.focus();
}

/** @type {(down: number, right: number) => void} */
function moveCell(down, right) {
  const id = table.page[table.page.indexOf(cell.word) + down] ?? cell.word;
  (cellNode(id, cell.column + right) ?? cellNode())?.focus();
}

/**
 * What was typed stays in the cell until it has been saved, or the user cancels.
 * @param {string} [typed] In place of what the cell holds.
 */
function editCell(typed) {
  const [node, word, column] = [cellNode(), table.words.get(cell.word), table.columns[cell.column]];
  if (!node || !word || node.matches(".editing")) return;
  const { field, text, title } = column;
  if (!field)
    return toast(
      title === "ID" ? "A word keeps its ID." : "“Show its set” opens the sets of its morphemes.",
    );
  const seen = shownRevision;
  const names = { language: table.languages, meaning: table.meanings }[field];
  const box = textBox("cell", text(word), { "aria-label": title, list: names && "cell-names" });
  const before = box.value;
  let [isSettled, refused] = [false, before];
  const close = () => {
    const hadFocus = document.activeElement === box;
    fillCell(node, table.words.get(word.word_id), column);
    if (hadFocus) node.focus();
  };
  const finish = async () => {
    if (isSettled) return;
    isSettled = box.readOnly = true;
    const values = { [field]: box.value };
    if (box.value === before || (await saveFields(namedWord(word), values, seen))) return close();
    [isSettled, box.readOnly, refused] = [false, false, box.value];
    box.ariaInvalid = "true";
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.isComposing || !["Enter", "Tab", "Escape"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Escape") {
      isSettled = true;
      close();
      if (box.ariaInvalid) show();
      return;
    }
    Object.assign(cell, { word: word.word_id, column: node.cellIndex });
    const step = event.shiftKey ? -1 : 1;
    finish();
    moveCell(event.key === "Enter" ? step : 0, event.key === "Tab" ? step : 0);
  };
  // Another window may only have been asked for a phonetic letter.
  const onblur = () =>
    document.hasFocus() && (!box.ariaInvalid || box.value !== refused) && finish();
  node.className = "editing";
  refill(
    node,
    fill(box, { onkeydown, onblur }, []),
    names && completions("cell-names", Object.values(names)),
  );
  box.value = typed ?? before;
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
}

/** @type {(event: KeyboardEvent, key: string) => boolean} */
function pressInTable(event, key) {
  const action = WORD_ACTIONS.find((own) => own.key === `${event.shiftKey ? "Shift " : ""}${key}`);
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[key];
  if (action) {
    if (!event.repeat) actOnWord(action);
  } else if (document.activeElement !== cellNode()) return false;
  else if (step) moveCell(step[0], step[1]);
  else if (key === "Enter" || key === "F2") editCell();
  else if (key === "Backspace" || key === "Delete") editCell("");
  else if ([...event.key].length === 1) editCell(event.key);
  else return false;
  return true;
}
