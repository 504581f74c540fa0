// @ts-check
// The view Files: downloading exports, and merging a file that has been corrected elsewhere.

/** Each group's title, and for each of its formats the name, a title and what it is for. */
const EXPORTS = /** @type {const} */ ([
  [
    "The word list",
    [
      ["cldf", "CLDF", "The standard for publishing a word list, as a zip."],
      ["xlsx", "Spreadsheet", "To correct elsewhere, and merge again."],
      ["tsv", "TSV", "For EDICTOR and LingPy."],
    ],
  ],
  [
    "For readers",
    [
      ["report", "Report", "A run's results in one page that works offline."],
      ["docx", "Word", "Tables of sets, patterns, proto-phonemes and laws."],
      ["latex", "LaTeX", "The same tables, for LaTeX."],
      ["tables-xlsx", "Tables", "The same tables, as a spreadsheet."],
    ],
  ],
  [
    "An etymological dictionary",
    [
      ["dictionary", "Web page", "An entry for each etymon, with its proto-form, and indexes."],
      ["dictionary.docx", "Dictionary in Word", "The same, to edit."],
      ["dictionary.tex", "Dictionary in LaTeX", "The same, to typeset."],
    ],
  ],
  [
    "For trees",
    [
      ["newick", "Newick", "The tree, with its support."],
      ["nexus", "NEXUS", "For SplitsTree, IQ-TREE and others."],
      ["nexus-beast", "NEXUS for BEAST", "To open in BEAUti."],
      ["beast-xml", "BEAST XML", "An analysis that is ready to run."],
      ["nexus-mrbayes", "NEXUS for MrBayes", "With its commands."],
      ["distances", "Distances", "A matrix in PHYLIP format."],
    ],
  ],
]);
const LOAN_CHOICES = [
  ["", "Leave out misleading ones"],
  ["missing", "Leave them all out"],
  ["keep", "Keep them in their sets"],
  ["merge", "Count them with their sources"],
];

/** @param {Overview} own */
function exportPanel({ dataset, languages, meanings, runs }) {
  const finished = runs.filter(({ status }) => status === "finished");
  const options = [["", "My judgements"], ...finished.map(({ id }) => [String(id), `Run ${id}`])];
  const left = meanings.reduce((sum, own) => sum + own.to_review, 0);
  const proposing = finished.find((run) => run.has_sets)?.id;
  const accept = () => save({ accept: { run: proposing } });
  const unreviewed = el(
    "div",
    { class: "notice", hidden: !left },
    messageText(
      `You have not reviewed ${some(left, "word")}. A word that has no stored set is exported without one.`,
    ),
    proposing && button(`Store the proposals of run ${proposing} for them`, accept),
  );
  const source = chooser("Sets", options, "", (run) => {
    unreviewed.hidden = !left || Boolean(run);
  });
  const loans = select("loans", "Loans", LOAN_CHOICES);
  const [chosen, outgroup] = [
    namePicker("Languages", "all", languages),
    namePicker("Outgroup", "none", languages),
  ];
  const notes = el("div", { id: "export-notes", role: "status" });
  /** @type {(to: string, isForTrees: boolean) => Promise<void>} */
  const download = async (to, isForTrees) => {
    /** @type {{download: string, notes: string[]}} */
    const found = await post(
      "export",
      { list: dataset },
      {
        to: to.split(".")[0],
        suffix: to.includes(".") ? `-${to}` : null,
        run: Number(source.value) || (to === "report" ? finished[0].id : null),
        languages: chosen.chosen(),
        outgroup: ["newick", "beast-xml", "report"].includes(to) ? outgroup.chosen() : null,
        loans: (isForTrees && loans.value) || null,
      },
    );
    saveDownload(found.download);
    refill(
      notes,
      found.notes.length > 0 && el("div", { class: "notice" }, found.notes.map(messageText)),
    );
    notes.scrollIntoView({ block: "nearest" });
  };
  const groups = EXPORTS.map(([title, formats]) => {
    const buttons = formats.map(([to, name, use]) => {
      const attributes = { "data-format": to, disabled: to === "report" && !finished.length };
      return [slowButton(name, () => download(to, title === "For trees"), attributes), small(use)];
    });
    return el("div", null, el("h3", null, title), el("div", { class: "choices" }, buttons));
  });
  return panel(
    el(
      "div",
      { class: "fields" },
      labelled("Take the cognate sets from", source),
      labelled("Loans, in files for trees", loans),
    ),
    chosen.node,
    outgroup.node,
    unreviewed,
    el("div", { class: "formats" }, groups),
    notes,
  );
}

/** What the page can answer to a file that could be meant in two ways. */
const MERGE_ANSWERS = new Map([
  ["prefer dataset", "Prefer the word list"],
  ["prefer file", "Prefer the file"],
  ["continues", "It is a later state"],
  ["separate", "It is another copy"],
  ["keep_missing", "Keep the missing words"],
  ["allow_deletions", "Delete the missing words"],
]);

/**
 * Shows what the file would change. Nothing is stored until the user agrees.
 * @type {(token: string, name: string, answers: Record<string, unknown>) => Promise<void>}
 */
async function previewMerge(token, name, answers) {
  const query = { list: place.list, upload: token };
  /** @type {(text: string, more: Record<string, unknown>) => HTMLElement} */
  const answer = (text, more) =>
    slowButton(text, () => previewMerge(token, name, { ...answers, ...more }));
  /** @param {unknown[]} content */
  const present = (...content) => {
    const area = document.getElementById("merging");
    if (area)
      refill(area, panel(el("h3", null, name), content)).scrollIntoView({ block: "nearest" });
  };
  /** @param {unknown} error */
  const refused = (error) => {
    const { message, options = [] } = explanationOf(error);
    const buttons = options.flatMap(Object.entries).map(([option, value]) => {
      const text = MERGE_ANSWERS.get(option === "prefer" ? `prefer ${value}` : option);
      return text && answer(text, { [option]: value ?? true });
    });
    present(
      el("div", { class: "notice problem" }, messageText(message)),
      el("div", { class: "buttons" }, buttons),
    );
  };
  /** @type {Revised} */
  let found;
  try {
    found = await post("update", query, { ...answers, dry_run: true });
  } catch (error) {
    return refused(error);
  }
  const merge = async () => {
    /** @type {Revised | void} */
    const stored = await post("update", query, {
      ...answers,
      dry_run: false,
      expected_revision: found.revision,
    }).catch(refused);
    if (!stored) return;
    toast(`${name} is merged, as revision ${stored.revision}.`);
    await showAnew();
  };
  const isCopy = found.remarks.some((own) => own.includes(`the edits of ${name}`));
  present(
    found.remarks.map(messageText),
    found.count
      ? [messageText(`It would make ${some(found.count, "change")}.`), changesTable(found)]
      : messageText("It changes nothing."),
    el(
      "div",
      { class: "buttons" },
      found.count > 0 && slowButton("Merge these changes", merge, { class: "primary" }),
      isCopy && answer("It is a later state of that file", { continues: name }),
    ),
  );
}

VIEWS.set("files", {
  async show(_, isCurrent) {
    const own = await currentOverview();
    if (!isCurrent()) return;
    shownRevision = own.revision;
    refill(
      byId("main"),
      el("h1", null, "Download"),
      exportPanel(own),
      el("h1", null, "Merge a corrected file"),
      dropZone(
        "Drop the corrected file here",
        "It may be an export, the sheet that you imported, or the decisions that a reader saved " +
          "from a report. You will see its changes before they are stored.",
      ),
      el("div", { id: "merging" }),
    );
  },
  drop: async (files, title) =>
    previewMerge(await upload(files, title), files[1] ? title : files[0].name, {}),
});
