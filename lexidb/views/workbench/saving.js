// @ts-check
// Saving each change at once and in its order, and telling what has happened elsewhere.

/** @type {Promise<unknown>} */
let lastSave = Promise.resolve();
let savesWaiting = 0;

/** The revisions that this tab has made, each as its number and its list. */
const ownRevisions = new Set();

/** @type {(list: string | undefined, revision: number) => number} */
function pastOwnChanges(list, revision) {
  let last = revision;
  while (ownRevisions.has(`${last + 1} ${list}`)) last++;
  return last;
}

/**
 * Gives null if nothing was stored. The user has then been told why.
 * @param {object} edit
 * @param {number} seen The revision that she had before her when she began the change.
 * @param {string} path
 * @param {Query} query
 * @returns {Promise<Revised | null>}
 */
function save(edit, seen = shownRevision, path = "edit", query = {}) {
  const { list } = place;
  showSaving(1);
  const result = lastSave.then(() =>
    store({ ...query, list }, path, edit, pastOwnChanges(list, seen)),
  );
  lastSave = result.catch(() => null).then(() => showSaving(-1));
  return result;
}

/** @type {(query: Query, path: string, edit: object, seen: number) => Promise<Revised | null>} */
async function store(query, path, edit, seen) {
  const { list } = query;
  /** @type {Revised} */
  let saved;
  try {
    saved = await post(path, query, { ...edit, seen });
  } catch (error) {
    const about = explanationOf(error);
    if (about.kind === "Gone") {
      const text = "Your last change may not have been saved. History will show whether it was.";
      openDialog("The workbench has stopped", [messageText(about.message), messageText(text)]);
      return null;
    }
    if (!about.newest) return showError(error);
    if (await insists(about)) return store(query, path, edit, about.newest);
    if (!hasDialog() && !document.querySelector(".editing")) await showAnew();
    return null;
  }
  if (saved.count) {
    ownRevisions.add(`${saved.revision} ${list}`);
    const isUndo = "undo" in edit && saved.message.startsWith("Undo");
    const back = () => undo({ revision: saved.revision });
    toast(saved.message, " ", button(isUndo ? "Redo" : "Undo", back));
  }
  if (list === place.list)
    await (view?.saved ?? showAnew)(saved, Object.keys(edit)[0]).catch(showError);
  // The view Questions shows an answer's remarks itself, with a way to mend them.
  if (saved.remarks.length && !("answer" in edit))
    openDialog("Saved, with a remark", saved.remarks.map(messageText));
  return saved;
}

/**
 * Shows a clash, and gives whether the user wants her change all the same.
 * @param {Explained} about
 * @returns {Promise<boolean>}
 */
function insists({ message }) {
  return new Promise((answer) => {
    let isSure = false;
    const anyway = button("Make my change anyway", () => {
      isSure = true;
      dialog.close();
    });
    const hint = caption("What your change would replace stays in History.");
    const dialog = openDialog("A clash with another change", [messageText(message), hint], {
      cancel: "Keep what is there",
      others: anyway,
      wide: true,
    });
    dialog.classList.add("clash");
    /** @type {HTMLElement} */ (dialog.querySelector("[name=close]")).focus();
    dialog.addEventListener("close", () => answer(isSure));
  });
}

/**
 * The focus leaves the button, or Enter would undo again.
 * @param {{revision?: number, redo?: boolean}} which
 */
function undo(which) {
  view?.refocus?.();
  return save({ undo: which });
}

/** @param {number} change */
function showSaving(change) {
  savesWaiting += change;
  byId("saving").textContent = savesWaiting ? "Saving…" : "";
}

/** @type {{running: RunState | null, newest: {revision: number, run: number | null} | null}} */
let serverStatus = { running: null, newest: null };
/** @type {string | undefined} */
let statusList;
let [statusError, statusTimer, newsShown, runFollowed] = ["", 0, "", 0];

async function askStatus() {
  clearTimeout(statusTimer);
  const { list } = place;
  try {
    if (!document.hidden) {
      [serverStatus, statusList, statusError] = [await get("status", { list }), list, ""];
    }
  } catch (error) {
    const { kind, message } = explanationOf(error);
    [serverStatus, statusError] = [
      { running: null, newest: null },
      kind === "NotFound" ? "" : message,
    ];
  }
  const { running } = serverStatus;
  const isRunning = running?.status === "running";
  clearTimeout(statusTimer);
  statusTimer = setTimeout(askStatus, isRunning ? 300 : 2000);
  if (isRunning) runFollowed = running.number;
  else if (running?.number === runFollowed) {
    runFollowed = 0;
    runEnded(running);
  }
  showNews();
}

/**
 * Proposals never change under the user's hands. Only where there were none do they come unasked.
 * @param {RunState} run
 */
function runEnded({ dataset, status, error, run }) {
  if (status === "failed") openDialog("The run did not finish", messageText(error));
  if (status === "finished") toast(`Run ${run} has finished.`);
  const isIdle =
    view === VIEWS.get("sets")
      ? !review?.run
      : !(view === VIEWS.get("questions") && openQuestion) &&
        view !== VIEWS.get("words") &&
        !document.querySelector(".problem button[name=again]");
  if (dataset === place.list && isIdle && !hasDialog() && view !== VIEWS.get("files")) showAnew();
}

function showNews() {
  const { running } = serverStatus;
  const newest = statusList === place.list && !byId("main").ariaBusy ? serverStatus.newest : null;
  const seen = pastOwnChanges(place.list, shownRevision);
  const isBehind = newest && !savesWaiting && newest.revision > seen;
  const isListed = overview?.runs.some(
    (run) => run.id === newest?.run && run.status === "finished",
  );
  const name = readAddress().name;
  const newRun = ["sets", "questions"].includes(name) && overview && !isListed && newest?.run;
  const working = running?.status === "running" ? running : null;
  const news = JSON.stringify([statusError, isBehind, newRun, working?.number]);
  if (news !== newsShown) {
    newsShown = news;
    const cancel = () => post("cancel").then(askStatus);
    /** @param {unknown[]} content */
    const line = (...content) => el("div", null, content);
    const useRun = () => {
      replaceAddress(readAddress().name, { ...place, run: "" });
      showAnew();
    };
    refill(byId("news"), [
      statusError && el("div", { class: "gone" }, messageText(statusError)),
      working &&
        line(el("progress"), el("span", { id: "stage" }), slowButton("Cancel the run", cancel)),
      isBehind && line("This word list has been changed elsewhere.", button("Show that", showAnew)),
      newRun && line(`Run ${newRun} has new proposals.`, button("Show them", useRun)),
    ]);
  }
  if (!working) return;
  const meter = /** @type {HTMLProgressElement} */ (byId("news").querySelector("progress"));
  if (working.total) [meter.max, meter.value] = [working.total, working.done];
  else meter.removeAttribute("value");
  byId("stage").textContent = `${working.dataset}: ${working.stage}`;
}
