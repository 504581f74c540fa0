// @ts-check
// The distances of all pairs of languages as a heat map, on the page and as a figure.

const HEAT_CELL = 17;
const NO_DISTANCE = [214, 160, 124];

/**
 * The languages in the tree's order, and row by row the likeness of each pair. That goes from 0,
 * at the distance `farthest`, to 1. It is NaN for two languages that share no meaning.
 * @type {() => {order: number[], likeness: number[], farthest: number}}
 */
const heatData = once(() => {
  /** @type {{nodes: (number | null)[][]}[]} */
  const families = trees().families;
  const order = families.flatMap(({ nodes }) => nodes.flatMap((node) => node[2] ?? []));
  const shares = order
    .map(sharedWith)
    .flatMap((own) => order.map((x) => own.cognate[x] / own.meanings[x]));
  const least = shares.reduce(
    (found, own) => (Number.isNaN(own) ? found : Math.min(found, own)),
    0.9,
  );
  const lowest = Math.floor(10 * least) / 10;
  const likeness = shares.map((share) => (share - lowest) / (1 - lowest));
  return { order, likeness, farthest: 1 - lowest };
});

const heatImage = once(() => {
  const { order, likeness } = heatData();
  const image = new ImageData(order.length, order.length);
  const colours = range(101).map((own) => [...heat(own / 100), 255]);
  likeness.forEach((own, pixel) => {
    image.data.set(colours[Math.round(100 * own)] ?? [...NO_DISTANCE, 255], 4 * pixel);
  });
  return image;
});

/**
 * One path for each shade, in which a run of equal cells is one stroke. That keeps the file small.
 * @param {number} shades
 */
function heatStrokes(shades) {
  const { order, likeness } = heatData();
  const shadeAt = (/** @type {number} */ cell) =>
    Number.isNaN(likeness[cell]) ? -1 : Math.round(likeness[cell] * shades);
  /** @type {Map<number, {x: number, y: number, d: string}>} */
  const pens = new Map();
  for (let y = 0; y < order.length; y++) {
    for (let x = 0, end = 0; x < order.length; x = end) {
      const shade = shadeAt(y * order.length + x);
      while (end < order.length && shadeAt(y * order.length + end) === shade) end++;
      const pen = pens.get(shade) ?? { x: 0, y: 0, d: "M0 .5" };
      pens.set(shade, { x: end, y, d: `${pen.d}m${x - pen.x} ${y - pen.y}h${end - x}` });
    }
  }
  return [...pens].map(([shade, { d }]) =>
    svg("path", { d, stroke: `rgb(${shade < 0 ? NO_DISTANCE : heat(shade / shades)})` }),
  );
}

/** @returns {Piece[]} */
function heatFigure() {
  const { order, likeness, farthest } = heatData();
  const shades = order.length > 250 ? 20 : 50;
  const side = order.length > 25 ? 15 : 32;
  const names = order.map((own) => data.languages[own]);
  const margin = 6 + Math.max(...names.map(roomFor));
  const middle = (/** @type {number} */ i) => margin + (i + 0.5) * side;
  const labels = names.map((name, i) => [
    svg("text", { x: margin - 6, y: middle(i) + 4.5, "text-anchor": "end" }, name),
    svg("text", { transform: `translate(${middle(i) + 4.5} ${margin - 6}) rotate(-90)` }, name),
  ]);
  /** @type {(own: number, cell: number) => unknown} */
  const value = (own, cell) => {
    const [x, y] = [middle(cell % order.length), middle(Math.floor(cell / order.length)) + 3.5];
    const attributes = {
      class: own > 0.65 ? "value dark" : "value",
      x,
      y,
      "text-anchor": "middle",
    };
    return !Number.isNaN(own) && svg("text", attributes, ((1 - own) * farthest).toFixed(2));
  };
  const transform = `translate(${margin} ${margin}) scale(${side})`;
  const cells = svg(
    "g",
    { transform, fill: "none", "shape-rendering": "crispEdges" },
    heatStrokes(shades),
  );
  const size = margin + side * order.length;
  const step = 300 / (shades + 1);
  const scale = [
    svg("text", { y: 12 }, "Distance"),
    range(shades + 1).map((i) => {
      const box = { x: (80 + i * step).toFixed(1), width: Math.ceil(step) + 1, height: 14 };
      return svg("rect", { ...box, fill: `rgb(${heat(1 - i / shades)})` });
    }),
    [0, 0.5, 1].map((at) => {
      const attributes = { class: "tick", x: 80 + 300 * at, y: 29, "text-anchor": "middle" };
      return svg("text", attributes, (at * farthest).toFixed(2));
    }),
  ];
  const tan = svg("rect", { x: -7, y: -7, width: 14, height: 14, fill: `rgb(${NO_DISTANCE})` });
  const meaning =
    "The distance of two languages is the share of their common meanings in which they have no cognate.";
  // The key grows with the figure, so that it can still be read when that is fitted to a page.
  const growth = Math.max(1, Math.round(size / 1000));
  /** @type {Piece[]} */
  const key = [
    { nodes: scale, width: 400, height: 32 },
    ...(likeness.includes(Number.NaN)
      ? [keyPiece([[tan, "The two share no meaning."]], size)]
      : []),
    paragraphPiece(meaning, Math.max(size / growth, 400)),
  ];
  const values = order.length <= 25 && likeness.map(value);
  return [
    { nodes: [cells, labels, values], width: size, height: size },
    ...key.map(({ nodes, width, height }) => ({
      nodes: svg("g", { transform: `scale(${growth})` }, nodes),
      width: growth * width,
      height: growth * height,
    })),
  ];
}

/**
 * The heat map is one stop for Tab. The arrow keys move its mark, and Enter chooses that pair.
 * @param {HTMLElement} area
 * @param {number} row The chosen language, or -1.
 * @param {number} column
 */
function drawHeatMap(area, row, column) {
  const { order, likeness, farthest } = heatData();
  const count = order.length;
  const side = clamped(Math.floor(420 / count), HEAT_CELL, 34);
  let cursor = [row, column < 0 ? row : column].map((own) => order.indexOf(own));
  const isChosen = cursor.every((own) => own >= 0);
  const describe = (/** @type {number[]} */ [i, j]) => describePair(order[i], order[j]);
  /** @type {(x: number, y: number) => number[]} */
  const cellAt = (x, y) => [y, x].map((own) => clamped(Math.floor(own * count), 0, count - 1));
  const choose = (/** @type {number[]} */ cell) => {
    const [language, other] = cell.map((own) => data.languages[order[own]]);
    stepInPlace({ language, other: other !== language && other });
    // The heat map may have become narrower, to make room for the language's relatives.
    inOpenView(".mark")[0].scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  const mark = el("span", { class: isChosen ? "mark sought" : "mark", hidden: !isChosen && "" });
  const moveMark = (/** @type {number[]} */ cell) => {
    cursor = cell;
    Object.assign(mark.style, { top: `${cell[0] * side}px`, left: `${cell[1] * side}px` });
  };
  const readout = el("p", { class: "readout", role: "status" });
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" && !mark.hidden) return choose(cursor);
    const next = cellAfter(event, cursor, count);
    if (!next) return;
    moveMark(next);
    mark.hidden = false;
    readout.textContent = describe(next);
    mark.scrollIntoView({ block: "nearest", inline: "nearest" });
    uncover(mark);
    tooltipAt(mark, describe(next));
  };
  const onclick = (/** @type {MouseEvent} */ event) => {
    const [x, y] = placeIn(canvas, event);
    choose(cellAt(x, y));
  };
  const canvas = el("canvas", { width: count, height: count, onclick });
  canvas.getContext("2d").putImageData(heatImage(), 0, 0);
  withTooltip(canvas, (/** @type {number} */ x, /** @type {number} */ y) => describe(cellAt(x, y)));
  /** @type {(kind: string, chosen: number) => HTMLElement} */
  const names = (kind, chosen) => {
    const name = (/** @type {number} */ own) =>
      fill(languageLink(data.languages[own]), { tabindex: -1 }, []);
    const items = order.map((own) => el("span", { class: own === chosen && "picked" }, name(own)));
    return el("div", { class: kind }, items);
  };
  const corner = el("div", { class: "corner" });
  const grid = el(
    "div",
    {
      class: "distances",
      style: `--side:${side}px;--count:${count}`,
      "data-key": "heat map",
      tabindex: 0,
      role: "application",
      "aria-label": "Distances. The arrow keys move from pair to pair.",
      onkeydown,
      onblur: hideTooltip,
    },
    [corner, names("columns", column), names("rows", row)],
    el("div", { class: "cells" }, canvas, mark),
  );
  moveMark(cursor);
  readout.append(
    isChosen && column >= 0
      ? describe(cursor)
      : "Click a cell for its pair, or reach it with the arrow keys and press Enter.",
  );
  const scale = heatScale("distance 0", [1, 0.5, 0], farthest.toFixed(1));
  const key = caption(
    "The languages are in the order of the tree.",
    likeness.includes(Number.NaN) && " A cell is tan if its two languages share no meaning.",
  );
  const save = saveButton("distances", "Distances", heatFigure);
  area.append(panel(el("div", { class: "row spread" }, scale, save), readout, grid, key));
  grid.style.scrollPadding = `${corner.offsetHeight}px 0 0 ${corner.offsetWidth}px`;
  if (!isChosen) return;
  const [wide, high] = [
    grid.clientWidth - corner.offsetWidth,
    grid.clientHeight - corner.offsetHeight,
  ];
  grid.scrollTo((cursor[1] + 0.5) * side - wide / 2, (cursor[0] + 0.5) * side - high / 2);
}
