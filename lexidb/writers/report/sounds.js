// The run's scoring matrix as a heat map.

function soundsSection() {
  if (!data.matrix) {
    const reason = "This run stored no sound scores, and was made by the model of another release.";
    return [el("h2", null, "Sound scores"), lead(reason)];
  }
  const { origin, symbols, scores, sounds } = data.matrix;
  const last = symbols.length - 1;
  const values = scores.flat().slice(0, -1); // A gap is never aligned with a gap.
  const [lowest, highest] = [Math.min(0, ...values), Math.max(0, ...values)];
  const shade = (score) => score / (score < 0 ? -lowest : highest) || 0;
  const cell = (score, i, j) =>
    el("td", i + j < 2 * last && { style: `background:rgb(${heat(shade(score))})` });
  const table = el(
    "table",
    { class: "matrix", style: `--count:${symbols.length + 1}` },
    el(
      "tr",
      null,
      el("td"),
      symbols.map((sound) => soundCell(sound, "th")),
    ),
    scores.map((row, i) =>
      el(
        "tr",
        null,
        soundCell(symbols[i], "th"),
        row.map((score, j) => cell(score, i, j)),
      ),
    ),
  );
  withTooltip(table, (x, y, target) => {
    if (!target.matches("td[style]")) return "";
    const [i, j] = [target.parentNode.rowIndex - 1, target.cellIndex - 1];
    const name = (k) => (k === last ? "gap" : symbols[k]);
    return `${name(i)} : ${name(j)} scores ${scores[i][j].toFixed(2)}`;
  });
  const steps = range(11).map((i) => shade(lowest + ((highest - lowest) * i) / 10));
  return [
    el("h2", null, "Sound scores"),
    lead(
      `The matrix ${origin}. The bluer a cell, the more it speaks for cognacy when its two sounds `,
      "are aligned. The last row and column are for a gap.",
      last < sounds && ` These are the ${last} commonest of ${number(sounds)} sounds.`,
    ),
    panel(heatScale(lowest.toFixed(1), steps, highest.toFixed(1)), scroller(table)),
  ];
}
