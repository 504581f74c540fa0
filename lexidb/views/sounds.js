// The run's scoring matrix as a heat map.

function drawSoundScores(_, area) {
  const matrix = part("matrix")();
  if (!matrix) {
    return area.append(
      notice("This run stored no sound scores, and was made by the model of another release."),
    );
  }
  const { origin, symbols, scores, sounds } = matrix;
  const last = symbols.length - 1;
  const values = scores.flat().slice(0, -1); // A gap is never aligned with a gap.
  const [lowest, highest] = [Math.min(0, ...values), Math.max(0, ...values)];
  const shade = (score) => score / (score < 0 ? -lowest : highest) || 0;
  const cell = (score, i, j) =>
    el("td", i + j < 2 * last && { style: `background:rgb(${heat(shade(score))})` });
  const head = (sound) =>
    el(
      "th",
      null,
      data.patterns && sound !== GAP
        ? link("patterns", { sound }, soundCell(sound))
        : soundCell(sound),
    );
  const row = (own, i) =>
    el(
      "tr",
      null,
      head(symbols[i]),
      own.map((score, j) => cell(score, i, j)),
    );
  const table = el(
    "table",
    { class: "matrix" },
    el("tr", null, el("td"), symbols.map(head)),
    scores.map(row),
  );
  withTooltip(table, (x, y, target) => {
    if (!target.matches("td[style]")) return "";
    const [i, j] = [target.parentNode.rowIndex - 1, target.cellIndex - 1];
    const name = (k) => (k === last ? "gap" : symbols[k]);
    return `${name(i)} : ${name(j)} scores ${scores[i][j].toFixed(2)}`;
  });
  const steps = range(11).map((i) => shade(lowest + ((highest - lowest) * i) / 10));
  fill(area, null, [
    lead(
      `The matrix ${origin}. A score above 0, in blue, speaks for cognacy when its two sounds are `,
      "aligned, and one below speaks against it. The last row and column are for a gap. Point at a cell for its score.",
      last < sounds && ` These are the ${last} commonest of ${number(sounds)} sounds.`,
    ),
    panel(heatScale(lowest.toFixed(1), steps, highest.toFixed(1)), scroller(table)),
  ]);
}

VIEWS.set("sounds", { title: "Sound scores", draw: drawSoundScores });
