// @ts-check
// The map on the page: zooming, moving, and choosing a place with a pointer or a finger.

/** In pixels: how far from a dot a click or a tap may be, and how far it may move before it drags. */
const [REACH, LEAST_DRAG] = [22, 5];

/**
 * The address has the zoom, the longitude and the latitude.
 * @param {string | undefined} text
 */
function lookFrom(text = "") {
  const [zoom, longitude, latitude] = text.split("_").map(Number);
  const isGiven = [zoom, longitude, latitude].every(Number.isFinite);
  return isGiven ? withinMap({ zoom, longitude, latitude }) : wholeMap();
}

/** @param {Look} look */
const lookText = ({ zoom, longitude, latitude }) =>
  zoom > 1 ? [zoom, longitude.toFixed(4), latitude.toFixed(4)].join("_") : "";

/** @param {Spot} spot */
const spotTitle = ({ language, text }) =>
  text && text !== language ? `${language}: ${text}` : language;

/**
 * Dragging moves the map once it is zoomed. Until then a finger scrolls the page.
 * @param {HTMLElement} node
 * @param {{move: (x: number, y: number) => void, rest: () => void, tap: (event: MouseEvent) => void}} on
 */
function followPointer(node, on) {
  /** @type {number[] | null} */
  let last = null;
  let hasDragged = false;
  node.addEventListener("pointerdown", (event) => {
    [last, hasDragged] = [
      event.isPrimary && !event.button ? [event.clientX, event.clientY] : null,
      false,
    ];
  });
  node.addEventListener("pointermove", (event) => {
    if (!last || !event.buttons) return;
    const [x, y] = [event.clientX - last[0], event.clientY - last[1]];
    if (!hasDragged && Math.hypot(x, y) < LEAST_DRAG) return;
    node.setPointerCapture(event.pointerId);
    [last, hasDragged] = [[event.clientX, event.clientY], true];
    on.move(x, y);
  });
  for (const kind of ["pointerup", "pointercancel"]) {
    node.addEventListener(kind, () => {
      if (last && hasDragged) on.rest();
      last = null;
    });
  }
  node.addEventListener("click", (event) => hasDragged || on.tap(event));
}

/**
 * A tap opens nothing. It names every place within reach, the nearest first, each with its links.
 * @param {HTMLElement} area
 * @param {Spot[]} spots
 * @param {{at?: string, language?: string}} state
 * @param {(spot: Spot) => unknown} describe
 * @param {HTMLElement} save
 */
function zoomableMap(area, spots, state, describe, save) {
  let look = lookFrom(state.at);
  let chosen = spots.find((spot) => spot.language === state.language);
  let frame = mapFrame(look, 640, 640);
  /** @type {Dot[]} */
  let dots = [];
  const attributes = { class: "atlas", "data-key": "map", tabindex: 0, role: "application" };
  const atlas = el("div", {
    ...attributes,
    "aria-label": "The map. Plus and minus zoom it, and the arrow keys move it.",
  });
  const named = el(
    "div",
    { class: "named", role: "status" },
    chosen && el("div", null, describe(chosen)),
  );

  let room = 0;
  const paint = () => {
    room = printing ? 640 : atlas.clientWidth;
    frame = mapFrame(look, room, printing ? 720 : clamped(0.7 * innerHeight, 280, 720));
    const radius = room < 500 && look.zoom < 4 ? 4 : 6;
    dots = spreadDots(spots, frame, (spot) => (spot.text ? radius : 2.5));
    const sought = dots.find((dot) => dot.language === chosen?.language);
    const isRoomy = look.zoom > 2 || dots.length <= 30;
    const labelsOf = (/** @type {Dot} */ dot) =>
      dot === sought || isRoomy
        ? [spotTitle(dot), dot.text].filter(Boolean)
        : [dot.text].filter(Boolean);
    const order = dots.toSorted((a, b) => Number(b === sought) - Number(a === sought));
    const ring =
      sought &&
      svg("circle", {
        class: "ring sought",
        cx: sought.at[0],
        cy: sought.at[1],
        r: sought.radius + 2,
      });
    refill(atlas, fill(mapDrawing(frame, order, labelsOf), null, [ring]));
    atlas.classList.toggle("zoomed", look.zoom > 1);
  };

  /** @type {(x: number, y: number) => number[]} */
  const degreesAt = (x, y) => {
    const [west, south, east, north] = frame.bounds;
    return [west + (x / frame.width) * (east - west), north - (y / frame.height) * (north - south)];
  };
  /** @type {(zoom: number, centre: number[]) => void} */
  const turnTo = (zoom, [longitude, latitude]) => {
    look = withinMap({ zoom, longitude, latitude });
    paint();
  };
  const rest = () => amendAddress({ at: lookText(look), language: chosen?.language });
  /** @type {(x: number, y: number) => void} */
  const move = (x, y) => turnTo(look.zoom, degreesAt(frame.width / 2 - x, frame.height / 2 - y));
  /** Zooming goes towards the chosen place if it is in view, and else towards the middle of the dots. */
  const zoomBy = (
    /** @type {number} */ factor,
    /** @type {number[] | undefined} */ centre = undefined,
  ) => {
    const sought = dots.find((dot) => dot.language === chosen?.language);
    const median = (/** @type {number} */ axis) =>
      dots.map((dot) => dot.place[axis]).sort((a, b) => a - b)[dots.length >> 1];
    const middle =
      look.zoom === 1 ? [median(0), median(1)] : degreesAt(frame.width / 2, frame.height / 2);
    turnTo(look.zoom * factor, centre ?? sought?.place ?? middle);
    rest();
  };

  const pointOf = (/** @type {MouseEvent} */ event) => {
    const box = atlas.firstChild.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const near = (/** @type {MouseEvent} */ event) => {
    const [x, y] = pointOf(event);
    const away = (/** @type {Dot} */ dot) => Math.hypot(dot.at[0] - x, dot.at[1] - y);
    return dots.filter((dot) => away(dot) <= REACH).sort((a, b) => away(a) - away(b));
  };
  const tap = (/** @type {MouseEvent} */ event) => {
    const [x, y] = pointOf(event);
    if (event.detail === 2) return zoomBy(2, degreesAt(x, y));
    const found = near(event);
    chosen = found[0];
    refill(
      named,
      found.slice(0, 6).map((dot) => el("div", null, describe(dot))),
    );
    paint();
    rest();
  };
  followPointer(atlas, { move, rest, tap });
  atlas.addEventListener("pointermove", (/** @type {PointerEvent} */ event) => {
    const [dot] = event.buttons ? [] : near(event);
    showTooltip(dot ? spotTitle(dot) : "", event.clientX, event.clientY);
  });
  atlas.addEventListener("pointerleave", hideTooltip);
  atlas.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const [step, factor] = [ARROWS[event.key], { "+": 2, "=": 2, "-": 0.5 }[event.key]];
    if (!isPlainKey(event) || !(factor || (step && look.zoom > 1))) return;
    event.preventDefault();
    if (factor) return zoomBy(factor);
    if (step) move(-80 * step[1], -80 * step[0]);
    rest();
  });

  /** @type {(text: string, factor: number) => HTMLElement} */
  const button = (text, factor) =>
    el("button", { class: "plain", onclick: () => zoomBy(factor) }, text);
  const buttons = [button("Zoom in", 2), button("Zoom out", 0.5), button("Whole map", 0)];
  area.append(
    panel(
      el("div", { class: "row spread" }, el("div", { class: "row" }, buttons), save),
      atlas,
      named,
    ),
  );
  paint();
  if (chosen && !atlas.querySelector(".sought")) turnTo(look.zoom, chosen.place);
  if (printing) return;
  const resized = () => atlas.clientWidth && atlas.clientWidth !== room && !printing && paint();
  new ResizeObserver(() => requestAnimationFrame(resized)).observe(atlas);
}
