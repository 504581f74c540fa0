// @ts-check
// The views Runs and Results: finding cognate sets, and the way to a run's report.

/** @type {(list: string, settings: object) => Promise<void>} */
const startRun = (list, settings) => followRun(post("run", { list }, settings));

/** @param {Promise<RunState>} started */
async function followRun(started) {
  runFollowed = (await started).number;
  await askStatus();
}

/** @param {Overview} own */
function runForm({ dataset, revision, languages, meanings }) {
  const threshold = el("input", {
    type: "number",
    name: "threshold",
    min: 0,
    max: 1,
    step: "any",
    placeholder: "As usual",
  });
  const chosen = namePicker("Languages", "all", languages);
  const donors = namePicker("Donor languages", "none", languages);
  const reach = select("across", "Meanings", [
    ["", "Across meanings only in dictionaries"],
    ["true", "Across meanings"],
    ["false", "Within each meaning"],
  ]);
  /** @param {boolean} keepsJudgements */
  const start = async (keepsJudgements) => {
    if (!threshold.reportValidity()) return;
    await startRun(dataset, {
      keep_gold: keepsJudgements,
      threshold: threshold.value ? threshold.valueAsNumber : null,
      languages: chosen.chosen(),
      donors: donors.chosen(),
      across_meanings: reach.value ? reach.value === "true" : null,
    });
  };
  const hasJudgements = revision > 1 || meanings.some((own) => own.to_review < own.words);
  return panel(
    el(
      "div",
      { class: "choices" },
      hasJudgements && [
        slowButton("Run with my judgements", () => start(true), { class: "primary" }),
        small(
          "The run keeps your sets, answers and marks of loans, learns your standard from them, and places the other words. Its results then show your corrections.",
        ),
      ],
      slowButton("Find cognate sets", () => start(false), {
        class: hasJudgements ? "plain" : "primary",
      }),
      small(
        "The run sees only the words. Where it disagrees with a judgement of yours, you get a suggestion.",
      ),
    ),
    el(
      "details",
      null,
      el("summary", null, "Settings"),
      labelled("Threshold", threshold, "From 0 to 1. A higher one gives smaller sets."),
      labelled("Compare words", reach, "Across meanings, sets are joined into etyma."),
      chosen.node,
      donors.node,
      caption("A donor is a language that the others may have borrowed from."),
    ),
  );
}

/** @type {(own: Overview, run: ListedRun) => unknown[]} */
function runCells({ dataset, revision }, run) {
  const isDone = run.status === "finished";
  const later = revision - run.revision;
  const resume = () => followRun(post("resume", { list: dataset, run: run.id }));
  const how = [
    run.keeps_judgements ? "With your judgements" : "From the words alone",
    some(run.languages, "language"),
    `threshold ${run.threshold}`,
    run.scorer !== "adaptive" && `scorer ${run.scorer}`,
  ];
  return [
    el("b", null, run.id),
    localTime(run.started_at),
    how.filter(Boolean).join(", "),
    later ? some(later, "change") : "none",
    isDone
      ? el(
          "span",
          { class: "links" },
          el("a", { href: addressIn("results", { run: run.id }) }, "Results"),
          " ",
          run.has_sets &&
            el("a", { href: addressIn("sets", { run: run.id }) }, "Review its proposals"),
        )
      : run.status === "running"
        ? "It is at work."
        : [
            run.status === "failed" ? "It failed. " : "It was stopped. ",
            slowButton("Resume", resume),
          ],
  ];
}

VIEWS.set("runs", {
  async show(_, isCurrent) {
    const own = await currentOverview();
    if (!isCurrent()) return;
    shownRevision = own.revision;
    const names = ["Run", "Started", "How", "Changes since", ""];
    refill(
      byId("main"),
      el("h1", null, "Runs"),
      lead(
        "A run proposes cognate sets, loans, correspondence patterns and a tree. It never changes ",
        "your word list, and you can go on working while it runs.",
      ),
      runForm(own),
      own.runs.length > 0 &&
        listing(names, own.runs, (/** @type {ListedRun} */ run) => runCells(own, run)),
    );
  },
});

VIEWS.set("results", {
  async show(asked, isCurrent) {
    const own = await currentOverview();
    const run = asked.run ?? own.runs.find(({ status }) => status === "finished")?.id;
    if (!isCurrent()) return;
    shownRevision = own.revision;
    if (!run) {
      const text = lead("There are no results yet. They come from a run.");
      return refill(byId("main"), el("h1", null, "Results"), text, runForm(own));
    }
    const text = `Preparing the results of run ${run}. The first time, its tree has to be made, which can take a minute for a long list. You can go on working, and come back.`;
    refill(byId("main"), waiting(text));
    await post("results", { run });
    if (isCurrent()) location.replace(`results?run=${run}`);
  },
});
