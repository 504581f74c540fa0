// @ts-check
// The reader's place at each step of the history: what she has opened, how far she has scrolled,
// and what has the focus. A view is drawn anew every time, so the place is found again by paths.

/**
 * The `data-key` of a node or of its nearest ancestor with one, and the children that lead from
 * there to the node. Whatever an edit can move has a key.
 * @typedef {[string, number[]]} Path
 */

/**
 * @typedef {object} Place
 * @property {number} top
 * @property {Path[]} pressed The buttons for more that she has pressed, in that order.
 * @property {Path[]} unfolded
 * @property {[Path, number, number][]} scrolled The boxes that scroll on their own.
 * @property {Path | null} focus
 */

const PLACES_STORE = "lexidb places";
const MOST_STORED_PLACES = 50;

/** @returns {[number, Place][]} */
function storedPlaces() {
  try {
    return JSON.parse(sessionStorage.getItem(PLACES_STORE) ?? "[]");
  } catch {
    return [];
  }
}

/** By the step of the history. */
const places = new Map(storedPlaces());

/** So that Back also finds the place after a visit to another page. */
function storePlaces() {
  try {
    sessionStorage.setItem(PLACES_STORE, JSON.stringify([...places].slice(-MOST_STORED_PLACES)));
  } catch {
    // A browser that keeps nothing for the page opens it at the top.
  }
}

/** @type {Path[]} */
let pressed = [];
/**
 * Those of the pressed buttons that are not drawn yet.
 * @type {Path[]}
 */
let toPress = [];
let isReturning = false;

/** @type {(selector: string) => HTMLElement[]} */
const inOpenView = (selector) =>
  /** @type {HTMLElement[]} */ ([
    ...document.querySelectorAll(`section:not([hidden]) ${selector}`),
  ]);

/**
 * @param {Element} node
 * @returns {Path}
 */
function pathTo(node) {
  const [key, parent] = [node.getAttribute("data-key"), node.parentElement];
  if (key || !parent) return [key ?? "", []];
  const [above, steps] = pathTo(parent);
  return [above, [...steps, [...parent.children].indexOf(node)]];
}

/** @param {Path} path */
function nodeAt([key, steps]) {
  /** @type {Element | undefined} */
  let node = key ? inOpenView(`[data-key="${CSS.escape(key)}"]`)[0] : document.documentElement;
  for (const step of steps) node = node?.children[step];
  return /** @type {HTMLElement | undefined} */ (node);
}

addEventListener(
  "click",
  ({ target }) => {
    if (isReturning || !(target instanceof Element)) return;
    if (target.matches(".more")) pressed.push(pathTo(target));
  },
  { capture: true },
);

/** @returns {Place} */
function currentPlace() {
  const focused = document.activeElement;
  return {
    top: scrollY,
    pressed: [...pressed],
    unfolded: inOpenView(".area details[open]").map(pathTo),
    scrolled: inOpenView(":is(.scroller, .distances)").flatMap((box) =>
      box.scrollLeft || box.scrollTop || box.matches(".distances")
        ? [[pathTo(box), box.scrollLeft, box.scrollTop]]
        : [],
    ),
    focus: focused && focused !== document.body ? pathTo(focused) : null,
  };
}

/** A view that draws as it is scrolled calls this after each part. */
function pressAgain() {
  const wasReturning = isReturning;
  isReturning = true;
  toPress = toPress.filter((path) => {
    const button = nodeAt(path);
    if (button?.matches(".more")) button.click();
    return !button;
  });
  isReturning = wasReturning;
}

/**
 * Draws a view, and leaves it as it was at a place. With no place, it is left at the top.
 * @param {Place | undefined} place
 * @param {() => void} drawView
 * @param {(top: number) => void} drawDownTo
 */
function drawAt(place, drawView, drawDownTo) {
  [pressed, toPress] = [[...(place?.pressed ?? [])], []];
  drawView();
  if (!place) return scrollTo(0, 0);
  [toPress, isReturning] = [[...pressed], true];
  pressAgain();
  drawDownTo(place.top);
  for (const path of place.unfolded) nodeAt(path)?.closest("details")?.setAttribute("open", "");
  for (const [path, left, top] of place.scrolled) nodeAt(path)?.scrollTo(left, top);
  const focused = place.focus && nodeAt(place.focus);
  if (focused) focusOn(focused);
  scrollTo(0, place.top);
  isReturning = false;
}
