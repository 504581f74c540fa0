// @ts-check
// The first page: the word lists that there are, and ways to get one.

/** @typedef {Record<"languages" | "meanings" | "words" | "revision", number> & {dataset: string}} StoredList */

/** @type {(files: File[], title: string) => Promise<void>} */
async function previewFiles(files, title) {
  location.hash = address("import", { upload: await upload(files, title) });
}

/**
 * Opens a list that has just been imported, and starts its first run.
 * @param {string} list
 */
async function beginWith(list) {
  /** @type {Overview} */
  const { runs, languages } = await get("overview", { list });
  const hasRun = runs.some((run) => ["finished", "running"].includes(run.status));
  if (!hasRun && languages.length > 1) await startRun(list, {}).catch(showError);
  location.hash = address("sets", { list });
}

/** @param {boolean} judged */
async function openSample(judged) {
  /** @type {{dataset: string}} */
  const { dataset } = await post("sample", { judged });
  await beginWith(dataset);
}

VIEWS.set("start", {
  async show(_, isCurrent) {
    /** @type {{database: string, lists: StoredList[]}} */
    const { database, lists } = await get("lists");
    if (!isCurrent()) return;
    /** @param {StoredList} own */
    const cells = (own) => [
      link("sets", { list: own.dataset }, el("b", null, own.dataset)),
      ...[own.languages, own.meanings, own.words, own.revision].map(number),
    ];
    refill(
      byId("main"),
      lists.length
        ? [
            el("h1", null, "Your word lists"),
            listing(["Word list", "Languages", "Meanings", "Words", "Revisions"], lists, cells),
            el("h2", null, "Add a word list"),
          ]
        : [
            el("h1", null, "Welcome to lexidb"),
            lead(
              "lexidb proposes the cognate sets of your word list. You review and correct them ",
              "here, and then export the result.",
            ),
          ],
      dropZone(
        "Drop your word list here",
        "It may be a spreadsheet, CSV, TSV, EDICTOR, CLDF, LIFT, Toolbox or WordSurv. You will " +
          "see how it is read before anything is stored.",
      ),
      el("h2", null, "Or try the sample"),
      lead(
        "It has 60 meanings in 10 European languages. Its own cognate sets are model-labelled, ",
        "and are no evidence about these languages.",
      ),
      el(
        "div",
        { class: "buttons" },
        slowButton("Practise on the sample", () => openSample(false), { class: "primary" }),
        slowButton("Open it with its own sets", () => openSample(true)),
      ),
      caption("Your work is saved in ", el("code", null, database), "."),
    );
  },
});
