// @ts-check
// What is shown follows from the address, such as #sets?list=sample&meaning=night.

/**
 * @typedef {object} View
 * @property {(place: Place, isCurrent: () => boolean) => Promise<unknown>} show
 *   It fetches what it needs, and then fills the page if the address has not changed meanwhile.
 * @property {(saved: Revised, kind: string) => Promise<unknown>} [saved] After this tab's own edit.
 * @property {(event: KeyboardEvent, key: string) => boolean} [press] Whether it took the key.
 * @property {() => unknown} [refocus]
 * @property {(files: File[], title: string) => Promise<unknown>} [drop]
 * @property {() => unknown[][]} [keys] For the list of keys.
 */

/** @type {Map<string, View>} */
const VIEWS = new Map();

/** @type {View | undefined} */
let view;
/** @type {Place} */
let place = {};
/** The revision that the view shows. */
let shownRevision = 0;
let showings = 0;

/** @type {Overview | undefined} */
let overview;

/** That of the list that is open. It is fetched anew when it may be out of date. */
async function currentOverview() {
  const { list } = place;
  if (overview && overview.dataset === list) return overview;
  /** @type {Overview} */
  const found = await get("overview", { list });
  if (list === place.list) overview = found;
  return found;
}

/** @type {(name: string, state?: Query) => string} */
const addressIn = (name, state = {}) => address(name, { list: place.list, ...state });

/** @type {(name: string, state?: Query) => void} */
function go(name, state) {
  location.hash = addressIn(name, state);
}

/** @type {(name: string, state: Query) => void} */
function replaceAddress(name, state) {
  history.replaceState(null, "", addressIn(name, state));
  place = readAddress().given;
}

function readAddress() {
  const [asked, query] = location.hash.slice(1).split(/\?(.*)/s);
  const given = Object.fromEntries(new URLSearchParams(query));
  const isKnown = VIEWS.has(asked) && (given.list || asked === "import");
  return { name: isKnown ? asked : "start", given };
}

async function show() {
  const { name, given } = readAddress();
  const [main, showing] = [byId("main"), ++showings];
  const isCurrent = () => showing === showings;
  const isOther = view !== VIEWS.get(name) || place.list !== given.list;
  if (place.list !== given.list) refill(byId("toast"));
  [view, place] = [VIEWS.get(name), given];
  main.ariaBusy = "true";
  if (isOther) {
    overview = undefined;
    refill(byId("tabs"), workbenchBar(place.list, name));
    refill(main, waiting("Loading…")).dataset.view = name;
    byId("tools").hidden = !place.list;
    document.title = [place.list, "lexidb"].filter(Boolean).join(" · ");
  }
  try {
    await view?.show(place, isCurrent);
  } catch (error) {
    const back = place.list && link(name, { list: place.list }, "Start this view again");
    const text = messageText(explanationOf(error).message);
    if (isCurrent()) refill(main, el("div", { class: "notice" }, text, back));
  }
  if (!isCurrent()) return;
  main.ariaBusy = null;
  showNews();
}

/** With all that has changed in the database. */
function showAnew() {
  overview = undefined;
  return show();
}

/**
 * The key as a letter, also on a keyboard for another alphabet.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  const isForeign = key.length === 1 && key > "~" && code.startsWith("Key");
  if (isForeign) return code.slice(3).toLowerCase();
  return key.length === 1 ? key.toLowerCase() : key;
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const [target, key] = [/** @type {HTMLElement} */ (event.target), keyOf(event)];
  if (event.altKey || event.isComposing || hasDialog() || !place.list) return;
  if (target.closest("input:not([type=checkbox]), select, textarea")) return;
  if (["Enter", " "].includes(key) && target.closest("a, button, summary, input")) return;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    undo({ redo: key === "y" || event.shiftKey });
  } else if (key === "?") showKeys();
  else if (!view?.press?.(event, key)) return;
  event.preventDefault();
}

function showKeys() {
  const everywhere = [
    ["Ctrl Z", "Undo your last change. Press it again to go further back."],
    ["Ctrl Y", "Redo what you have undone."],
    ["?", "Show this list."],
  ];
  const rows = [...(view?.keys?.() ?? []), ...everywhere];
  const entries = rows.map(([key, text]) => [keyCap(String(key)), text]);
  openDialog("Keys", glossary(entries), { wide: true });
}

/**
 * The files that were dropped or, of a folder, those in it or in its folder `cldf`.
 * @param {DataTransfer} dropped
 * @returns {Promise<[File[], string]>}
 */
async function droppedFiles(dropped) {
  const [files, first] = [[...dropped.files], dropped.items[0]?.webkitGetAsEntry()];
  if (!first?.isDirectory) return [files, "list"];
  /** @param {FileSystemEntry} folder */
  const entriesOf = async (folder) => {
    const reader = /** @type {FileSystemDirectoryEntry} */ (folder).createReader();
    /** @type {FileSystemEntry[]} */
    const found = [];
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const more = await new Promise((done, fail) => reader.readEntries(done, fail));
      if (!more.length) return found;
      found.push(...more);
    }
  };
  let entries = await entriesOf(first);
  const inner = entries.find((entry) => entry.isDirectory && entry.name === "cldf");
  if (inner) entries = await entriesOf(inner);
  const own = /** @type {FileSystemFileEntry[]} */ (entries.filter((entry) => entry.isFile));
  const read = own.map((entry) => new Promise((done, fail) => entry.file(done, fail)));
  return [await Promise.all(read), first.name];
}

/** @type {(title: string, hint: string) => HTMLElement} */
function dropZone(title, hint) {
  const onchange = () => takeFiles([...input.files], "list").finally(() => (input.value = ""));
  const input = el("input", { type: "file", multiple: true, onchange });
  const choose = el("span", { class: "choose" }, "Choose a file");
  return el("label", { class: "drop" }, el("b", null, title), small(hint), choose, input);
}

/** @type {(files: File[], title: string) => Promise<unknown>} */
async function takeFiles(files, title) {
  if (!files.length) return;
  const zone = document.querySelector(".drop");
  zone?.setAttribute("aria-busy", "true");
  await (view?.drop ?? previewFiles)(files, title).catch(showError);
  zone?.removeAttribute("aria-busy");
}
