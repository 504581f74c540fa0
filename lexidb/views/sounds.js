// The run's scoring matrix as a heat map, and one sound's scores as a list.

const soundMatrix = part("matrix");
const soundName = (sound) => (sound === GAP ? "gap" : sound);

/** The table is one stop for Tab, and the arrow keys move within it. */
function matrixTable({ symbols, scores }, shade) {
  const last = symbols.length - 1;
  const describe = (i, j) =>
    `${soundName(symbols[i])} : ${soundName(symbols[j])} scores ${scores[i][j].toFixed(2)}`;
  const cell = (score, i, j) => {
    if (i + j === 2 * last) return el("td", { tabindex: -1 });
    const attributes = {
      tabindex: i + j ? -1 : 0,
      class: shade(score) > 0.65 && "dark",
      style: `background:rgb(${heat(shade(score))})`,
      "aria-label": describe(i, j),
    };
    return el("td", attributes, String(Math.round(score)).replace("-", "−"));
  };
  const head = (sound, scope) =>
    el("th", { scope }, el("a", { href: address("sounds", { sound }), tabindex: -1 }, soundCell(sound)));
  const row = (own, i) =>
    el(
      "tr",
      null,
      head(symbols[i], "row"),
      own.map((score, j) => cell(score, i, j)),
    );
  const onkeydown = (event) => {
    const own = event.target.closest("td, th");
    const at = [own.parentNode.rowIndex - 1, own.cellIndex - 1];
    const next = cellAfter(event, at, symbols.length);
    if (next) table.rows[next[0] + 1].cells[next[1] + 1].focus();
  };
  const onfocusin = ({ target }) => {
    if (!target.matches("td")) return;
    table.querySelector("[tabindex='0']").tabIndex = -1;
    target.tabIndex = 0;
    if (isKeyed) tooltipAt(target, target.getAttribute("aria-label"));
  };
  const table = el(
    "table",
    { class: "matrix", role: "grid", "aria-label": "Sound scores", onkeydown, onfocusin },
    el(
      "tr",
      null,
      el("td"),
      symbols.map((sound) => head(sound, "col")),
    ),
    scores.map(row),
  );
  table.addEventListener("focusout", hideTooltip);
  return withTooltip(table, (x, y, target) => (target.matches("td") && target.getAttribute("aria-label")) || "");
}

function scoresOfSound({ symbols, scores }, sound) {
  const own = scores[symbols.indexOf(sound)];
  const others = range(symbols.length).filter((i) => sound !== GAP || symbols[i] !== GAP);
  const cells = (i) => [
    el("span", { class: "pair" }, soundCell(sound), " : ", soundCell(symbols[i])),
    own[i].toFixed(2),
    data.patterns && link("patterns", { sound, against: symbols[i] }, "patterns"),
  ];
  others.sort((a, b) => own[b] - own[a]);
  return listing(["Sounds", "Score", "See"], others, cells, { most: 8 });
}

function drawSoundScores({ sound }, area) {
  const matrix = soundMatrix();
  if (!matrix) {
    return area.append(
      notice("This run stored no sound scores, and was made by the model of another release."),
    );
  }
  const values = matrix.scores.flat().slice(0, -1); // A gap is never aligned with a gap.
  const [lowest, highest] = [Math.min(0, ...values), Math.max(0, ...values)];
  const shade = (score) => score / (score < 0 ? -lowest : highest) || 0;
  const steps = range(11).map((i) => shade(lowest + ((highest - lowest) * i) / 10));
  const hint = "The cells are rounded. Point at one, or reach it with the arrow keys, for its exact score.";
  fill(area, null, [
    sound && scoresOfSound(matrix, sound),
    panel(
      heatScale(lowest.toFixed(1), steps, highest.toFixed(1)),
      el("p", { class: "readout" }, hint),
      scroller(matrixTable(matrix, shade)),
    ),
  ]);
}

function soundScoresIntro({ origin, symbols, sounds }) {
  const shown = symbols.length - 1;
  return lead(
    `This is the matrix ${origin}. A score above 0, in blue, speaks for cognacy when its two sounds are `,
    "aligned, and a score below 0 speaks against it. The last row and column are for a gap.",
    shown < sounds && ` Only the ${shown} commonest of ${number(sounds)} sounds are shown.`,
  );
}

VIEWS.set("sounds", {
  title: "Sound scores",
  intro: () => soundMatrix() && soundScoresIntro(soundMatrix()),
  controls: () =>
    soundMatrix() &&
    select("sound", "Sound", [
      ["", "Choose a sound"],
      ...soundMatrix().symbols.map((sound) => [sound, soundName(sound)]),
    ]),
  draw: drawSoundScores,
});
