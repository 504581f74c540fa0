// The neighbour-joining tree, and the distances that it is made from.

const UNDEFINED_COLOUR = [214, 160, 124, 255];

/** Each node's depth and height. Nodes come in preorder, so parents come before children. */
function layOut(nodes) {
  let tips = 0;
  const placed = [];
  for (const [parent, length, isTip] of nodes) {
    const x = parent < 0 ? 0 : placed[parent].x + length;
    placed.push({ parent: placed[parent], x, tip: isTip ? tips++ : null, children: [] });
  }
  for (const node of [...placed].reverse()) {
    node.y = node.tip ?? (node.children[0].y + node.children.at(-1).y) / 2;
    node.parent?.children.push(node);
  }
  return placed;
}

function treeDrawing({ nodes, tips }, width) {
  const placed = layOut(nodes);
  const step = Math.max(17, Math.min(44, 480 / tips.length));
  const names = Math.min(240, 16 + 7.5 * Math.max(...tips.map((name) => name.length)));
  const deepest = Math.max(...placed.map((node) => node.x)) || 1;
  const x = (depth) => (4 + (depth / deepest) * (width - names - 4)).toFixed(1);
  const y = (row) => (40 + row * step).toFixed(1);
  const branch = (node) => `M${x(node.parent.x)} ${y(node.parent.y)}V${y(node.y)}H${x(node.x)}`;
  const name = (node) =>
    svg("text", { x: x(node.x), y: y(node.y), dx: 6, dy: "0.35em" }, tips[node.tip]);
  const unit = 10 ** Math.floor(Math.log10(deepest / 1.5));
  return svg(
    "svg",
    { class: "tree", width, height: y(tips.length - 0.3), role: "img", "aria-label": "The tree" },
    svg("path", { d: placed.slice(1).map(branch).join("") }),
    placed.filter((node) => node.tip !== null).map(name),
    svg("path", { class: "ruler", d: `M${x(0)} 8v4H${x(unit)}v-4` }),
    svg("text", { class: "tick", x: x(unit), y: 14, dx: 6 }, unit.toPrecision(1)),
  );
}

function distanceMap({ tips, meanings, cognate }) {
  const size = tips.length;
  const at = (i, j) => (Math.max(i, j) * (Math.max(i, j) - 1)) / 2 + Math.min(i, j);
  const share = (i, j) => (i === j ? 1 : cognate[at(i, j)] / meanings[at(i, j)]);
  const canvas = el("canvas", {
    width: size,
    height: size,
    role: "img",
    "aria-label": "Distances",
  });
  const image = new ImageData(size, size);
  const colours = range(101).map((percent) => [...heat(percent / 100), 255]);
  for (let pixel = 0; pixel < size * size; pixel++) {
    const percent = Math.round(100 * share(Math.floor(pixel / size), pixel % size));
    image.data.set(colours[percent] ?? UNDEFINED_COLOUR, 4 * pixel);
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  withTooltip(canvas, (x, y) => {
    const [i, j] = [y, x].map((part) => Math.max(0, Math.min(size - 1, Math.floor(part * size))));
    if (i === j) return tips[i];
    if (!meanings[at(i, j)]) return `${tips[i]} and ${tips[j]} share no meaning`;
    const counts = `cognates in ${cognate[at(i, j)]} of ${some(meanings[at(i, j)], "meaning")}`;
    return `${tips[i]} and ${tips[j]}: ${(1 - share(i, j)).toFixed(2)}, with ${counts}`;
  });
  const names =
    size <= 25 &&
    el(
      "div",
      { class: "names" },
      tips.map((x) => el("span", null, x)),
    );
  return el("div", { class: "distances" }, names, canvas);
}

function treeSection() {
  const tree = data.tree;
  if (tree.absent) return notice(tree.absent);
  const drawing = scroller();
  const redraw = ([{ contentRect: box }]) => {
    if (box.width) refill(drawing, treeDrawing(tree, Math.max(Math.floor(box.width), 320)));
  };
  // The ruler has the drawing's width but no height, so that drawing does not resize it.
  const ruler = el("div");
  new ResizeObserver(redraw).observe(ruler);
  return [
    el("h2", null, "Tree and distances"),
    lead(
      "The distance of two languages is the share of their meanings without a cognate. The tree ",
      "is by neighbour joining, rooted at its midpoint. It is a check on the sets: it knows ",
      "nothing of loans or of shared innovations.",
    ),
    tree.leftOut.length > 0 &&
      notice(
        `Left out, for sharing no meaning with some other language: ${tree.leftOut.join(", ")}.`,
      ),
    el(
      "div",
      { class: "halves" },
      panel(ruler, drawing),
      el(
        "div",
        { class: "panel follows" },
        heatScale("distance 0", [1, 0.5, 0], "1"),
        distanceMap(tree),
        el(
          "p",
          { class: "caption" },
          "In the tree's order. Point at a cell for its figures.",
          tree.meanings.includes(0) && " Tan cells are undefined: the two share no meaning.",
        ),
      ),
    ),
  ];
}
