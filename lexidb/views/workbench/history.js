// @ts-check
// The view History: every revision, what it changed, and the ways back.

/** @param {Changes} found */
function changesTable({ count, changes }) {
  /** @param {Difference} own */
  const cells = ({ change, what, field, before, after }) => [
    what,
    change === "changed" ? field : [el("b", null, change), field && `, ${field}`],
    before,
    after,
  ];
  return [
    listing(["What", "Change", "Before", "After"], changes, cells, { most: 20 }),
    count > changes.length &&
      caption(`These are the first ${number(changes.length)} of ${number(count)}.`),
  ];
}

/** @type {(target: number, newest: number) => void} */
function askToGoBack(target, newest) {
  const text =
    `The word list will be as it was at revision ${target}, without the ` +
    `${some(newest - target, "later change")}. They stay in the history, and you can undo this too.`;
  const submit = () => save({ revision: target }, newest, "revert");
  openDialog(`Go back to revision ${target}?`, messageText(text), { action: "Go back", submit });
}

/** @type {(revision: ListedRevision, newest: number, undoneBy?: number) => unknown[]} */
function revisionCells(
  { number: own, author, created_at: time, message, undoes },
  newest,
  undoneBy,
) {
  const ontoggle = once(async () => {
    const area = details.appendChild(el("div", null, waiting("Loading…")));
    /** @type {Changes | null} */
    const found = await get("changes", { list: place.list, revision: own }).catch(showError);
    return refill(area, found && changesTable(found));
  });
  const summary = el("summary", { class: undoneBy && "undone" }, message);
  const details = own > 1 ? el("details", { ontoggle }, summary) : message;
  const isUndo = undoes && message.startsWith("Undo");
  return [
    el("b", null, own),
    [details, undoneBy && small(`It was taken back by revision ${undoneBy}.`)],
    [author, " ", small(localTime(time))],
    el(
      "span",
      { class: "buttons" },
      own > 1 &&
        !undoneBy &&
        button(isUndo ? "Redo" : "Undo", () => undo({ revision: own }), {
          "aria-label": `Undo revision ${own}`,
        }),
      own < newest &&
        button("Go back to this", () => askToGoBack(own, newest), {
          "aria-label": `Go back to revision ${own}`,
        }),
    ),
  ];
}

/** @param {string} word */
async function wordHistory(word) {
  /** @type {Record<string, string>[]} */
  const found = await get("word-history", { list: place.list, word });
  /** @param {Record<string, string>} own */
  const cells = (own) => [
    el("b", null, own.revision),
    own.message,
    own.field,
    own.before,
    own.after,
    [own.author, " ", small(localTime(own.created_at))],
  ];
  return [
    el("h1", null, `History of word ${word}`),
    lead(el("a", { href: addressIn("history") }, "Show the whole history")),
    listing(["Revision", "Action", "Change", "Before", "After", "By"], found.reverse(), cells),
  ];
}

VIEWS.set("history", {
  async show({ list, word }, isCurrent) {
    /** @type {ListedRevision[]} */
    const found = await get("history", { list });
    const ofWord = word && (await wordHistory(word));
    if (!isCurrent()) return;
    shownRevision = found.length;
    const undoneBy = new Map(found.map((own) => [own.undoes, own.number]));
    /** @param {ListedRevision} own */
    const cells = (own) => revisionCells(own, found.length, undoneBy.get(own.number));
    refill(
      byId("main"),
      ofWord || [
        el("h1", null, "History"),
        lead(
          "Every change is a revision, and none is ever removed. “Undo” takes back one change and ",
          "keeps the later ones. Click a change to see its details.",
        ),
        el(
          "div",
          { id: "revisions" },
          listing(["Revision", "Change", "By", ""], found.reverse(), cells),
        ),
      ],
    );
  },
});
