// Precision-recall curves, and the evaluation history of the dataset.

const METRICS = [
  [
    "bcubed_f",
    "B-cubed F",
    "For each word, it measures how much of its set is cognate with it in gold, and how many of its cognates are in its set.",
  ],
  [
    "pair_f",
    "Pair F",
    "It measures how many of the pairs that the run joins are cognate in gold, and how many of gold's pairs the run joins.",
  ],
  [
    "set_f",
    "Set F",
    "It measures how many of the run's sets are exactly as in gold, and how many of gold's sets the run has.",
  ],
  [
    "precision_11pt",
    "11-point",
    "Pairs are ranked by score. It is the mean precision at eleven levels of recall, and needs no threshold.",
  ],
];
/** These are measured only in a list that has judgements of morphemes, or marks of loans. */
const FURTHER_METRICS = [
  [
    "morpheme_bcubed_f",
    "Morpheme F",
    "This is B-cubed F, counted morpheme by morpheme against gold's sets of morphemes.",
  ],
  [
    "loan_f",
    "Loan F",
    "It measures how many of the run's loans the list marks too, and how many of the marked loans the run finds.",
  ],
].filter(([name]) => data.history.some((line) => name in line.metrics));
const MEASURED = [
  ["bcubed", "Words (B-cubed)"],
  ["pair", "Pairs of words"],
  ["set", "Whole sets"],
  ["morpheme_bcubed", "Morphemes (B-cubed)"],
  ["loan", "Loans"],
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
      at > 0 && text({ class: "tick", x: PLOT.left - 16, y: plotY(at) + 4 }, at.toFixed(1)),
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
    decided && svg("circle", { class: "ring", cx: plotX(recall), cy: plotY(precision), r: 5.5 }),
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
      { class: "curves" },
      data.curves.map(key),
      decided &&
        el("li", null, el("span", { class: "swatch ring" }), `What this run decided: ${figures}`),
    ),
    el(
      "p",
      { class: "caption" },
      "Pairs of judged words are taken from the highest score down. Precision is the share of ",
      "those taken that gold calls certainly cognate, and recall the share of all such pairs that are taken.",
      words.given.includes(1) && " Pairs of two words that the run was given do not count.",
    ),
  ];
  return el(
    "div",
    { class: "panel halves" },
    withTooltip(plot, describePoint),
    el("div", null, about),
  );
}

const metricCell = (metrics, name) => name in metrics && figure(metrics[name], metrics[name].toFixed(3));

function ownFigures() {
  const measured = MEASURED.filter(([name]) => `${name}_f` in ownMetrics);
  const cells = ([name, title]) => [
    title,
    ...["precision", "recall", "f"].map((own) => metricCell(ownMetrics, `${name}_${own}`) || "none"),
  ];
  return (
    measured.length > 0 && [
      el("h2", null, "This run"),
      lead(
        "Precision is the share of what the run found that is in gold too. Recall is the share of ",
        "what is in gold that the run found. F is high only if both are.",
      ),
      listing(["Measure", "Precision", "Recall", "F"], measured, cells, { id: "figures" }),
    ]
  );
}

/** What the pointer shows on the curves, at every tenth of recall. */
function curveTable() {
  const rows = data.curves.flatMap(({ scorer, points }) => {
    const reached = range(10).map((i) => points.find(([recall]) => recall >= (i + 1) / 10));
    return [...new Set([...reached, points.at(-1)])].filter(Boolean).map((own) => [scorer, ...own]);
  });
  const cells = ([scorer, recall, precision, score]) => [
    scorer,
    score,
    precision.toFixed(3),
    recall.toFixed(3),
  ];
  const table = listing(["Scorer", "Lowest score", "Precision", "Recall"], rows, cells);
  return el("details", null, el("summary", null, "The curves as a table"), table);
}

function historyTable() {
  const metrics = [...METRICS, ...FURTHER_METRICS];
  const cells = (line) => [
    line.run,
    el("span", { class: "figure" }, line.date),
    [line.scorer, line.remarks.map((remark) => el("div", null, small(remark)))],
    ...[line.threshold, line.languages, line.judgements],
    ...metrics.map(([name]) => metricCell(line.metrics, name)),
  ];
  const names = [
    "Run",
    "Date",
    "Scorer",
    "Threshold",
    "Languages",
    "Gold",
    ...metrics.map((own) => own[1]),
  ];
  const picked = (line) => line.run === data.run;
  return listing(names, [...data.history].reverse(), cells, { picked, id: "history" });
}

VIEWS.set("accuracy", {
  title: "Accuracy",
  intro: () =>
    lead(
      "These figures say how far the run agrees with gold, which is the cognate judgements that are stored with the word list. ",
      data.caveats.join(" "),
    ),
  draw(_, area) {
    const why = hasGold
      ? "No cognate pair is left to test this run on: it was given them all, or gold has none."
      : "This run's words had no judgements to compare it with.";
    fill(area, null, [
      ownFigures(),
      el("h2", null, "Precision and recall"),
      data.curves.length ? [curvesPanel(), curveTable()] : notice(why),
      el("h2", null, "Every evaluation of this dataset"),
      data.history.length
        ? [
            lead(
              "Each figure goes from 0 to 1, which is full agreement. Compare only runs that have the same languages and gold.",
            ),
            historyTable(),
            glossary([
              ...[...METRICS, ...FURTHER_METRICS].map((own) => own.slice(1)),
              [
                "Scorer, threshold",
                "These are the ",
                link("about", {}, "settings"),
                " by which words were scored and then put in sets.",
              ],
            ]),
          ]
        : notice("No run on this dataset has been evaluated yet."),
    ]);
  },
});
