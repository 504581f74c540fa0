// @ts-check
// The workbench's bar, which also stands above the results that it shows.

/**
 * @typedef {object} Served What the workbench says of the run whose results it shows.
 * @property {string} dataset
 * @property {number} changes How many revisions the dataset has had since the run.
 */

/**
 * Null on the workbench's own page, and in a report that is a file.
 * @type {Served | null}
 */
const served = JSON.parse(document.getElementById("workbench")?.textContent ?? "null");

const WORKBENCH_TABS = new Map([
  ["sets", "Sets"],
  ["questions", "Questions"],
  ["words", "Words"],
  ["runs", "Runs"],
  ["results", "Results"],
  ["ancestor", "Ancestor"],
  ["history", "History"],
  ["files", "Files"],
]);

/**
 * An address in the workbench, from either of its pages.
 * @param {string} view
 * @param {Record<string, string | number | undefined>} state
 */
const workbenchAddress = (view, state) => `./${address(view, state)}`;

/**
 * @param {string | undefined} list The dataset that is open.
 * @param {string} current The view.
 * @returns {HTMLElement[]}
 */
function workbenchBar(list, current) {
  const tabs = [...WORKBENCH_TABS].map(([view, title]) => {
    const href = workbenchAddress(view, { list });
    return el("a", { href, "aria-current": view === current && "page" }, title);
  });
  const home = { href: workbenchAddress("start", {}), title: "All word lists", class: "home" };
  return [
    el("a", home, "lexidb"),
    list && el("bdi", { class: "list" }, list),
    list && el("nav", { "aria-label": "Workbench" }, tabs),
  ];
}

/**
 * Above a run's results: the bar, and whether the results are still up to date.
 * @param {Served} about
 */
function showWorkbenchBar({ dataset, changes }) {
  const href = workbenchAddress("runs", { list: dataset });
  const text = changes
    ? `The word list has had ${some(changes, "change")} since this run. `
    : "The word list has not changed since this run. ";
  const onward = el("a", { href }, changes ? "Run again to include them" : "All runs");
  document.body.prepend(
    el("div", { class: "topbar" }, workbenchBar(dataset, "results")),
    el("p", { class: changes ? "freshness stale" : "freshness" }, text, onward),
  );
}

if (served) showWorkbenchBar(served);
