// @ts-check
// Why the run joined two words, or kept them apart.

/**
 * @typedef {{words: {language: string, form: string}[], columns: [string, string, number | null][],
 *   steps: string[], score: number | null, threshold: number,
 *   together: boolean | null}} PairEvidence
 */

/**
 * The word to compare one word with: that of the run's suggestion, or else one of its own set.
 * @param {Row} row
 */
function counterpart({ word, set }) {
  const fellows = set.words.filter((own) => own.word_id !== word.word_id);
  const typical = fellows.find((own) => !own.suggested_with && !own.suggested_apart);
  const elsewhere = rows.find((own) => own.word.word_id !== word.word_id);
  return word.suggested_with ?? (typical ?? fellows[0] ?? elsewhere?.word)?.word_id;
}

/** @param {PairEvidence} evidence */
function evidenceView({ words, columns, steps, score, threshold, together }) {
  /** @param {0 | 1} side */
  const wordRow = (side) =>
    el(
      "tr",
      null,
      el("th", { class: "language" }, words[side].language),
      el("th", { class: "form" }, words[side].form),
      columns.map((column) => el("td", null, soundCell(column[side]))),
    );
  const scores = columns.map(([, , own]) =>
    el("td", { class: (own ?? 0) < 0 && "against" }, own?.toFixed(1)),
  );
  const isAbove = score !== null && score > threshold;
  return [
    together !== null &&
      el(
        "p",
        null,
        el("b", null, together ? "The run put them in one set." : "The run kept them apart."),
      ),
    el(
      "div",
      { class: "aligning" },
      el(
        "table",
        null,
        wordRow(0),
        wordRow(1),
        el(
          "tr",
          { class: "scores" },
          el("th", null, "Evidence"),
          el("th", { class: "form" }),
          scores,
        ),
      ),
    ),
    steps.map(messageText),
    score !== null &&
      messageText(
        `Their score is ${score.toFixed(2)}, which is ${isAbove ? "above" : "not above"} the ` +
          `threshold of ${threshold}.` +
          (together === null || together === isAbove
            ? ""
            : " Their scores with the other words outweighed that."),
      ),
  ];
}

/** @param {Row[]} chosen One word or two. */
async function explain([first, second]) {
  const [a, b, run] = [first.word.word_id, second?.word.word_id ?? counterpart(first), review?.run];
  if (b === undefined || a === b) return toast("Select two words to compare.");
  const loans = [first, second].flatMap((row) =>
    row?.word.loan_evidence
      ? [`The run takes ${row.word.form} for a loan. ${row.word.loan_evidence}`]
      : [],
  );
  const there = !second && rows.find(({ word }) => word.word_id === first.word.suggested_with);
  const follow = there && {
    action: "Move it as the run suggests",
    submit: () => correct("move", [first], there),
  };
  await explainPair(run ?? 0, a, b, loans, follow || {});
}

/**
 * @param {number} run
 * @param {number} a
 * @param {number} b
 * @param {string[]} remarks
 * @param {object} offer The dialog's action, if it has one.
 */
async function explainPair(run, a, b, remarks = [], offer = {}) {
  const area = el("div", { id: "why" }, waiting("Looking at the run…"));
  const dialog = openDialog(`The evidence of run ${run}`, [area, remarks.map(messageText)], {
    wide: true,
    cancel: "Close",
    ...offer,
  });
  /** @type {HTMLElement} */ (dialog.querySelector("[name=close]")).focus();
  try {
    refill(area, evidenceView(await get("why", { list: place.list, run, a, b })));
  } catch (error) {
    const { kind, message } = explanationOf(error);
    refill(
      area,
      messageText(kind === "NotFound" ? `Run ${run} did not see both of these words.` : message),
    );
  }
}
