// Precision-recall curves, and the evaluation history of the dataset.

const METRICS = [
  ["bcubed_f", "B-cubed F"],
  ["pair_f", "Pair F"],
  ["set_f", "Set F"],
  ["precision_11pt", "11-point"],
];
const CUT_SHORT = new Map([
  ["above threshold", "stored only the pairs above its threshold"],
  ["links", "stored only the links that it made"],
]);
const PLOT = { width: 520, height: 400, left: 52, right: 506, top: 12, bottom: 352 };

const ownMetrics = data.history.find((line) => line.run === data.run)?.metrics ?? {};
const plotX = (recall) => PLOT.left + recall * (PLOT.right - PLOT.left);
const plotY = (precision) => PLOT.bottom - precision * (PLOT.bottom - PLOT.top);

function axes() {
  const text = (attributes, label) =>
    svg("text", { "text-anchor": "middle", ...attributes }, label);
  const marks = range(6)
    .map((i) => i / 5)
    .map((at) => [
      svg("path", { class: "grid", d: `M${PLOT.left} ${plotY(at)}H${PLOT.right}` }),
      svg("path", { class: "grid", d: `M${plotX(at)} ${PLOT.top}V${PLOT.bottom}` }),
      text({ class: "tick", x: plotX(at), y: PLOT.bottom + 18 }, at.toFixed(1)),
      text({ class: "tick", x: PLOT.left - 16, y: plotY(at) + 4 }, at.toFixed(1)),
    ]);
  return [
    marks,
    text({ x: plotX(0.5), y: PLOT.height - 6 }, "Recall"),
    text({ transform: `translate(13 ${plotY(0.5)}) rotate(-90)` }, "Precision"),
  ];
}

function curveLine({ points }, i) {
  const places = points.map(([recall, precision]) => [plotX(recall), plotY(precision)]);
  const dot = ([cx, cy]) => svg("circle", { class: `series-${i}`, cx, cy, r: 2 });
  const line = svg("polyline", { class: `curve series-${i}`, points: places.join(" ") });
  return [line, places.slice(-1).map(dot)];
}

/** The point of any curve that is nearest to the pointer. */
function describePoint(x, y) {
  let [nearest, text] = [30, ""];
  for (const { scorer, points } of data.curves) {
    for (const [recall, precision, score] of points) {
      const away = Math.hypot(plotX(recall) - x * PLOT.width, plotY(precision) - y * PLOT.height);
      const figures = `precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}`;
      if (away < nearest) [nearest, text] = [away, `${scorer} from ${score} up: ${figures}`];
    }
  }
  return text;
}

function curvesPanel() {
  const { pair_precision: precision, pair_recall: recall } = ownMetrics;
  const decided = precision !== undefined && recall !== undefined;
  const plot = svg(
    "svg",
    { class: "plot", viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img" },
    axes(),
    data.curves.map(curveLine).reverse(),
    decided && svg("circle", { class: "decided", cx: plotX(recall), cy: plotY(precision), r: 5.5 }),
  );
  const key = ({ run, scorer, stored_pairs: stored }, i) =>
    el(
      "li",
      null,
      el("span", { class: `swatch series-${i}` }),
      el("b", null, scorer),
      `, run ${run}`,
      CUT_SHORT.has(stored) && `. It ${CUT_SHORT.get(stored)}, so its curve stops there.`,
    );
  const figures = decided && `precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}`;
  const about = [
    el(
      "ul",
      { class: "key" },
      data.curves.map(key),
      decided &&
        el(
          "li",
          null,
          el("span", { class: "swatch decided" }),
          `What this run decided: ${figures}`,
        ),
    ),
    el(
      "p",
      { class: "caption" },
      "Pairs of judged words are taken from the highest score down. Precision is the share of ",
      "those taken that gold calls certainly cognate, and recall the share of all such pairs.",
      words.given.includes(1) && " Pairs of two words that the run was given do not count.",
    ),
    data.notes.filter((note) => note.includes("was trained on")).map((note) => notice(note)),
  ];
  return el(
    "div",
    { class: "panel halves" },
    withTooltip(plot, describePoint),
    el("div", null, about),
  );
}

function historyTable() {
  const figure = (value) =>
    el("td", { class: "figure" }, value !== undefined && [bar(value), value.toFixed(3)]);
  const row = (line) =>
    el(
      "tr",
      { class: line.run === data.run && "picked" },
      [line.run, line.date].map((cell) => el("td", { class: "plain" }, cell)),
      el(
        "td",
        { class: "scorer" },
        line.scorer,
        line.remarks.map((x) => el("small", null, x)),
      ),
      [line.threshold, line.languages, line.judgements].map((cell) => el("td", null, cell)),
      METRICS.map(([name]) => figure(line.metrics[name])),
    );
  const names = ["Run", "Date", "Scorer", "Threshold", "Languages", "Judgements"];
  const head = heads(...names, ...METRICS.map(([, name]) => name));
  const body = el("tbody", null, [...data.history].reverse().map(row));
  return panel(scroller(el("table", { class: "listing", id: "history" }, head, body)));
}

function accuracySection() {
  const why = hasGold
    ? "No cognate pair is left to test this run on: it was given them all, or gold has none."
    : "This run's words had no judgements to compare it with.";
  return [
    el("h2", null, "Precision and recall"),
    data.curves.length ? curvesPanel() : notice(why),
    el("h2", null, "Evaluation history"),
    data.history.length
      ? [
          lead("Every evaluation on this dataset. Compare only like languages and judgements."),
          historyTable(),
        ]
      : notice("No run on this dataset has been evaluated yet."),
  ];
}
