// @ts-check
// Editing the alignment of one set, by moving gaps and bracketing columns.

/**
 * The sounds from a place up to the next gap move one column to the right, and fill that gap.
 * @type {(cells: string[], at: number) => string[]}
 */
function pushedRight(cells, at) {
  const gap = cells.indexOf(GAP, at);
  return (gap < 0 ? cells : cells.toSpliced(gap, 1)).toSpliced(at, 0, GAP);
}

/**
 * The sounds that follow a gap move one column to the left, and the gap goes behind them.
 * @type {(cells: string[], at: number) => string[]}
 */
function pulledLeft(cells, at) {
  const first = cells.findIndex((cell, i) => i > at && cell !== GAP);
  if (cells[at] !== GAP || first < 0) return cells;
  const end = cells.indexOf(GAP, first);
  return cells.toSpliced(end < 0 ? cells.length : end, 0, GAP).toSpliced(at, 1);
}

/** @type {(cells: string[], aside: Set<number>) => string} */
const rowText = (cells, aside) =>
  cells
    .flatMap((cell, at) => [
      aside.has(at) && !aside.has(at - 1) ? "(" : [],
      cell,
      aside.has(at) && !aside.has(at + 1) ? ")" : [],
    ])
    .flat()
    .join(" ");

/**
 * Without the columns that have only gaps.
 * @type {(grid: string[][], aside: Set<number>) => string[]}
 */
function rowTexts(grid, aside) {
  const kept = range(grid[0].length).filter((at) => grid.some((cells) => cells[at] !== GAP));
  const now = new Set(kept.flatMap((at, i) => (aside.has(at) ? [i] : [])));
  return grid.map((cells) =>
    rowText(
      kept.map((at) => cells[at]),
      now,
    ),
  );
}

/**
 * The whole set is edited, with the words that it has in other meanings.
 * @param {Row} row
 */
async function editAlignment({ word }) {
  const query = { list: place.list, meaning: review?.meaning, run: review?.run };
  /** @type {ReviewedMeaning | null} */
  const found = await get("meaning", {
    ...query,
    morphemes: showsMorphemes(),
    whole_sets: true,
  }).catch(showError);
  if (!found) return;
  const set = found.sets.find(({ words }) =>
    words.some((x) => String(picked(x)) === String(picked(word))),
  );
  if (set) alignmentDialog(found, set);
  else showAnew();
}

/** @type {(found: ReviewedMeaning, set: ReviewedSet) => void} */
function alignmentDialog(found, set) {
  for (const [sound, name, colour] of found.sounds) soundClasses.set(sound, { name, colour });
  let grid = set.words.map(({ cells }) => cells);
  let [line, column] = [0, 0];
  const aside = new Set(set.aside);
  const together = el("input", { type: "checkbox", checked: true, name: "together" });
  const [head, body] = [el("tr"), el("tbody")];
  /** @type {HTMLElement[]} */
  const lines = set.words.map((word, i) => {
    const gloss = word.meaning !== found.meaning && small(` ‘${word.meaning}’`);
    const names = [
      el("th", { class: "language" }, word.language),
      el("th", { class: "form" }, word.form, gloss),
    ];
    return body.appendChild(el("tr", { "data-line": i }, names));
  });
  /** @param {number} i */
  const drawLine = (i) => {
    const cell = (/** @type {string} */ sound, /** @type {number} */ at) =>
      el(
        "td",
        { tabindex: -1, class: aside.has(at) && "bracketed", "data-column": at },
        soundCell(sound),
      );
    refill(lines[i], [...lines[i].children].slice(0, 2), grid[i].map(cell));
  };
  const focus = () => {
    column = Math.max(0, Math.min(column, grid[0].length - 1));
    line = Math.max(0, Math.min(line, grid.length - 1));
    body.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    const cell = /** @type {HTMLElement} */ (lines[line].children[column + 2]);
    cell.tabIndex = 0;
    cell.focus();
  };
  const draw = (which = range(grid.length)) => {
    /** @param {number} at */
    const bracketButton = (at) =>
      button("( )", () => bracket(at), {
        title: "Put this column in brackets, or take it out",
        "aria-label": `Brackets round column ${at + 1}`,
        "aria-pressed": String(aside.has(at)),
        tabindex: -1,
      });
    refill(
      head,
      el("td"),
      el("td", { class: "form" }),
      range(grid[0].length).map((at) => el("td", null, bracketButton(at))),
    );
    for (const i of which) drawLine(i);
    focus();
  };
  /** @param {number} at */
  const bracket = (at) => {
    if (!aside.delete(at)) aside.add(at);
    draw();
  };
  /** @type {(move: (cells: string[], at: number) => string[], at: number) => void} */
  const shift = (move, at) => {
    const [old, width] = [grid[line].join(" "), grid[0].length];
    const moved = range(grid.length).filter(
      (i) => i === line || (together.checked && grid[i].join(" ") === old),
    );
    for (const i of moved) grid[i] = move(grid[i], at);
    const now = Math.max(...grid.map((cells) => cells.findLastIndex((cell) => cell !== GAP) + 1));
    grid = grid.map((cells) => range(now).map((i) => cells[i] ?? GAP));
    for (const own of aside) if (own >= now) aside.delete(own);
    draw(now === width ? moved : undefined);
  };
  /** @param {MouseEvent} event */
  const onclick = ({ target }) => {
    const cell = /** @type {HTMLElement | null} */ (
      /** @type {Element} */ (target).closest("[data-column]")
    );
    if (!cell) return;
    [line, column] = [Number(cell.parentElement?.dataset.line), Number(cell.dataset.column)];
    shift(grid[line][column] === GAP ? pulledLeft : pushedRight, column);
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const key = `${event.shiftKey ? "Shift " : ""}${keyOf(event)}`;
    const cells = grid[line];
    if (key === " " || key === "Shift ArrowRight") {
      const next = cells.findIndex((cell, at) => at >= column && cell !== GAP);
      if (next >= 0) {
        column++;
        shift(pushedRight, next);
      }
    } else if (key === "Backspace" || key === "Shift ArrowLeft") {
      const gap = cells.lastIndexOf(GAP, column - 1);
      if (column > 0 && gap >= 0) {
        column--;
        shift(pulledLeft, gap);
      }
    } else if (key === "Delete") shift(pulledLeft, column);
    else if (key === "b") bracket(column);
    else if (key === "Enter") dialog.querySelector("form")?.requestSubmit();
    else if (key.startsWith("Arrow")) {
      line += { ArrowUp: -1, ArrowDown: 1 }[key] ?? 0;
      column += { ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0;
      focus();
    } else return;
    event.preventDefault();
  };
  const ids = new Set(set.words.map((word) => word.word_id));
  const others = found.sets
    .filter((own) => own !== set)
    .flatMap((own) =>
      own.words.map((x) => [x.word_id, x.morpheme, rowText(x.cells, new Set(own.aside))]),
    )
    .filter(([id]) => ids.has(Number(id)));
  const submit = () => {
    const edit = {
      words: set.words.map(picked),
      rows: rowTexts(grid, aside),
      other_morphemes: others,
    };
    return save({ align: { ...edit, run: found.run } }, found.revision);
  };
  const forget = async () => {
    const edit = { fields: { words: [...ids], values: { alignment: "" } } };
    if (await save(edit, found.revision)) dialog.close();
  };
  const ofMorphemes = set.words[0].morpheme > 0;
  const mixes =
    ofMorphemes !== found.has_morpheme_rows && (found.has_morpheme_rows || set.is_aligned_by_user);
  const dialog = openDialog(
    `Alignment of ${set.label}`,
    [
      caption(
        "Click a sound to put a gap before it, and click a gap to close it. With the keys, Space ",
        "moves a sound to the right, Backspace moves it to the left, and B brackets its column. ",
        "A column in brackets, such as an affix, is no evidence for a correspondence.",
      ),
      mixes &&
        notice(
          "A word has one alignment, either as a whole or morpheme by morpheme. If you save, ",
          `these words will be aligned ${ofMorphemes ? "morpheme by morpheme" : "as wholes"}.`,
        ),
      el(
        "div",
        { class: "aligning" },
        el(
          "table",
          { role: "grid" },
          el("thead", null, head),
          fill(body, { onclick, onkeydown }, []),
        ),
      ),
      el("label", { class: "tick" }, together, "Move identical rows together"),
    ],
    {
      action: "Save",
      submit,
      others:
        set.is_aligned_by_user && !ofMorphemes && button("Let lexidb align them anew", forget),
      wide: true,
    },
  );
  draw();
}
