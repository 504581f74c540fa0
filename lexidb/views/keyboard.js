// @ts-check
// What every view needs so that it can be used with the keyboard alone.

/** Whether the reader's last action was to press a key. */
let isKeyed = false;
for (const kind of ["keydown", "keyup", "pointerdown"]) {
  addEventListener(
    kind,
    () => {
      isKeyed = kind !== "pointerdown";
    },
    { capture: true },
  );
}

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {KeyboardEvent} event */
const isPlainKey = (event) => !event.ctrlKey && !event.metaKey && !event.altKey;

/** @type {(value: number, least: number, most: number) => number} */
const clamped = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * The cell of a square table to which a key leads, if it is a key for moving.
 * @param {KeyboardEvent} event
 * @param {number[]} cell The row and the column.
 * @param {number} size
 */
function cellAfter(event, [row, column], size) {
  /** @type {typeof ARROWS} */
  const leaps = { PageUp: [-10, 0], PageDown: [10, 0], Home: [0, -size], End: [0, size] };
  const step = isPlainKey(event) && (ARROWS[event.key] ?? leaps[event.key]);
  if (!step) return null;
  event.preventDefault();
  return [row + step[0], column + step[1]].map((own) => clamped(own, 0, size - 1));
}

/**
 * Scrolls the page just so far that no bar at its top or bottom covers the node.
 * @param {Element} node
 */
function uncover(node) {
  const [toolbar] = inOpenView("> form.toolbar");
  const [bottomBar] = inOpenView(".actions:not([hidden])");
  const top = Math.max(0, toolbar?.getBoundingClientRect().bottom ?? 0) + 4;
  const bottom = (bottomBar?.getBoundingClientRect().top ?? innerHeight) - 4;
  const box = node.getBoundingClientRect();
  if (box.height > bottom - top) return;
  if (box.top < top) scrollBy(0, box.top - top);
  else if (box.bottom > bottom) scrollBy(0, box.bottom - bottom);
}

addEventListener("focusin", ({ target }) => {
  if (!isKeyed || isReturning || !(target instanceof Element) || !target.closest(".area")) return;
  // The browser first scrolls as if there were no bars.
  requestAnimationFrame(() => target === document.activeElement && uncover(target));
});

/**
 * Shows for a node that keys have reached what the pointer would show there.
 * @param {Element} node
 * @param {string | null} text
 */
function tooltipAt(node, text) {
  const show = () => {
    const { left, top } = node.getBoundingClientRect();
    if (document.activeElement?.contains(node)) showTooltip(text, left, top);
  };
  // Scrolling hides a tooltip, and the page may scroll to the node in the next frame.
  requestAnimationFrame(() => requestAnimationFrame(show));
}
