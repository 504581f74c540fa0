// @ts-check
// Drawing a part of the map: the coasts, the grid, and a dot for each language that hides no other.

/**
 * @typedef {object} Spot A language on the map.
 * @property {string} language
 * @property {number[]} place Its longitude and latitude.
 * @property {number[]} found Its words for the chosen meaning.
 * @property {string} text Its label. Without one it has only a small dot.
 * @property {string[]} colours
 */

/** @typedef {Spot & {exact: number[], at: number[], radius: number}} Dot */
/** @typedef {{width: number, height: number, bounds: number[], place: (x: number, y: number) => number[]}} Frame */
/** @typedef {{zoom: number, longitude: number, latitude: number}} Look */

/** @type {() => {bounds: number[], places: number[][], coasts: number[][]}} */
const mapData = part("map");
const MOST_ZOOM = 256;

/**
 * The nearest look that does not go beyond the map.
 * @param {Look} look
 * @returns {Look}
 */
function withinMap(look) {
  const [west, south, east, north] = mapData().bounds;
  const zoom = clamped(look.zoom, 1, MOST_ZOOM);
  const [wide, high] = [(east - west) / zoom / 2, (north - south) / zoom / 2];
  return {
    zoom,
    longitude: clamped(look.longitude, west + wide, east - wide),
    latitude: clamped(look.latitude, south + high, north - high),
  };
}

const wholeMap = () => withinMap({ zoom: 1, longitude: 0, latitude: 0 });

/**
 * From degrees to pixels. Longitudes shrink as they do at the middle latitude.
 * @type {(look: Look, room: number, tallest: number) => Frame}
 */
function mapFrame({ zoom, longitude, latitude }, room, tallest) {
  const [west, south, east, north] = mapData().bounds;
  const shrink = Math.cos((Math.PI * (south + north)) / 360);
  const scale = zoom * Math.min(room / ((east - west) * shrink), tallest / (north - south));
  const width = Math.floor(Math.min(room, (east - west) * shrink * scale));
  const height = Math.floor(Math.min(tallest, (north - south) * scale));
  const [wide, high] = [width / scale / shrink, height / scale];
  const left = clamped(longitude - wide / 2, west, east - wide);
  const top = clamped(latitude + high / 2, south + high, north);
  return {
    width,
    height,
    bounds: [left, top - high, left + wide, top],
    place: (x, y) => [(x - left) * shrink * scale, (top - y) * scale],
  };
}

/** @type {(a: number[], b: number[]) => boolean} */
const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/**
 * @param {Frame} frame
 * @param {number[][]} boxes The room that is taken. The grid's labels are added to it.
 */
function graticule({ width, height, place, bounds: [west, south, east, north] }, boxes) {
  const steps = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 60, 90];
  const step = steps.find((x) => place(west + x, 0)[0] > 70) ?? 180;
  /** @type {(from: number, to: number) => number[]} */
  const marks = (from, to) =>
    range(Math.floor(to / step) - Math.ceil(from / step) + 1).map(
      (i) => (Math.ceil(from / step) + i) * step,
    );
  /** @type {(value: number, signs: string) => string} */
  const degrees = (value, signs) =>
    `${Number(Math.abs(value).toFixed(2))}°${signs[Number(value < 0)]}`;
  /** @type {(d: string, text: string, x: number, y: number) => unknown} */
  const line = (d, text, x, y) => {
    const box = [x, y - 12, x + widthOf(text, "name"), y + 4];
    const fits = box[2] < width && y > 12 && !boxes.some((other) => overlap(other, box));
    if (fits) boxes.push(box);
    return [svg("path", { class: "grid", d }), fits && svg("text", { class: "tick", x, y }, text)];
  };
  const meridians = marks(west, east).map((x) => {
    const at = Math.round(place(x, 0)[0]);
    return line(`M${at} 0V${height}`, degrees(((x + 540) % 360) - 180, "EW"), at + 3, height - 5);
  });
  const parallels = marks(south, north).map((y) => {
    const at = Math.round(place(0, y)[1]);
    return line(`M0 ${at}H${width}`, degrees(y, "NS"), 3, at - 3);
  });
  return [meridians, parallels];
}

/**
 * What lies beyond the frame runs along its edge, so that a figure needs no clipping.
 * @param {Frame} frame
 */
function land({ width, height, place }) {
  const outlines = mapData().coasts.map((own) => {
    const points = range(own.length / 2).map((i) => place(own[2 * i], own[2 * i + 1]));
    const edges = [
      [0, 0, 1],
      [0, width, -1],
      [1, 0, 1],
      [1, height, -1],
    ];
    const inside = edges.reduce(cutAtEdge, points);
    return inside.length
      ? `M${inside.map((point) => point.map((x) => x.toFixed(1))).join("L")}Z`
      : "";
  });
  return svg("path", { class: "land", d: outlines.join("") });
}

/**
 * The part of a polygon on one side of a line.
 * @param {number[][]} points
 * @param {number[]} edge Which coordinate the line fixes, its value, and the sign of the side to keep.
 */
function cutAtEdge(points, [axis, value, sign]) {
  return points.flatMap((point, i) => {
    const last = points[(i || points.length) - 1];
    const [from, to] = [last, point].map((own) => sign * (own[axis] - value));
    const kept = to >= 0 ? [point] : [];
    if (from >= 0 === to >= 0) return kept;
    return [last.map((x, k) => x + ((point[k] - x) * from) / (from - to)), ...kept];
  });
}

/**
 * The spots within the frame. One that would cover another moves along a spiral until it is free.
 * @param {Spot[]} spots
 * @param {Frame} frame
 * @param {(spot: Spot) => number} radiusOf
 */
function spreadDots(spots, { width, height, place }, radiusOf) {
  /** @type {Dot[]} */
  const dots = [];
  /** @type {(at: number[], margin: number) => boolean} */
  const isInside = ([x, y], margin) => Math.min(x, y, width - x, height - y) >= margin;
  for (const spot of spots.toSorted((a, b) => radiusOf(b) - radiusOf(a))) {
    const [exact, radius] = [place(spot.place[0], spot.place[1]), radiusOf(spot)];
    if (!isInside(exact, 0)) continue;
    const isFree = (/** @type {number[]} */ [x, y]) =>
      dots.every(
        (own) => (own.at[0] - x) ** 2 + (own.at[1] - y) ** 2 >= (own.radius + radius + 0.5) ** 2,
      );
    let at = exact;
    for (let turn = 1; turn < 2000 && !(isInside(at, radius) && isFree(at)); turn++) {
      const [away, angle] = [(radius / 2) * Math.sqrt(turn), 2.4 * turn];
      at = [exact[0] + away * Math.cos(angle), exact[1] + away * Math.sin(angle)];
    }
    dots.push({ ...spot, exact, radius, at: at.map((x) => Math.round(10 * x) / 10) });
  }
  return dots;
}

/**
 * A text beside a dot, if there is room that no box takes. It then takes that room.
 * @type {(dot: Dot, text: string, boxes: number[][], frame: Frame) => SVGElement | undefined}
 */
function labelAt({ at: [x, y], radius }, text, boxes, { width, height }) {
  const [size, away] = [roomFor(text), radius + 4];
  /** @type {[number, number, string, number][]} */
  const tries = [
    [x + away, y - 9, "start", 0],
    [x - away - size, y - 9, "end", size],
    [x - size / 2, y - away - 18, "middle", size / 2],
    [x - size / 2, y + away, "middle", size / 2],
  ];
  for (const [left, top, anchor, shift] of tries) {
    const box = [left, top, left + size, top + 18];
    const isInside = left > 0 && top > 0 && box[2] < width && box[3] < height;
    if (isInside && !boxes.some((other) => overlap(box, other))) {
      boxes.push(box);
      const at = { x: (left + shift).toFixed(1), y: (top + 13).toFixed(1) };
      return svg("text", { class: "name", ...at, "text-anchor": anchor }, text);
    }
  }
}

/**
 * A language with words in several sets has a slice for each.
 * @param {Dot} dot
 */
function dotShape({ at: [cx, cy], radius: r, colours }) {
  const rim = (/** @type {number} */ i) => {
    const angle = (2 * Math.PI * i) / colours.length;
    return [cx + r * Math.sin(angle), cy - r * Math.cos(angle)].map((x) => x.toFixed(1));
  };
  const slices = colours.map((fill, i) => {
    return (
      i > 0 && svg("path", { fill, d: `M${cx} ${cy}L${rim(i)}A${r} ${r} 0 0 1 ${rim(i + 1)}Z` })
    );
  });
  return svg("g", { class: "spot" }, svg("circle", { cx, cy, r, fill: colours[0] }), slices);
}

/**
 * @param {Frame} frame
 * @param {Dot[]} dots Earlier ones have the first claim to room for a label.
 * @param {(dot: Dot) => string[]} labelsOf The texts to try, from the best.
 * @returns {SVGSVGElement}
 */
function mapDrawing(frame, dots, labelsOf) {
  const { width, height } = frame;
  const boxes = dots.map(({ at: [x, y], radius: r }) => [x - r, y - r, x + r, y + r]);
  const grid = graticule(frame, boxes);
  const labels = dots.map((dot) => {
    for (const text of labelsOf(dot)) {
      const label = labelAt(dot, text, boxes, frame);
      if (label) return label;
    }
    return null;
  });
  const moved = dots.filter(
    ({ at, exact, radius }) => Math.hypot(at[0] - exact[0], at[1] - exact[1]) > radius,
  );
  const leaders = moved.map(({ at, exact }) => `M${exact.map((x) => x.toFixed(1))}L${at}`);
  return svg(
    "svg",
    { class: "map", width, height },
    svg("rect", { class: "sea", width, height }),
    land(frame),
    grid,
    moved.length > 0 && svg("path", { class: "leader", d: leaders.join("") }),
    dots.map(dotShape),
    labels,
    svg("rect", { class: "edge", width, height }),
  );
}
