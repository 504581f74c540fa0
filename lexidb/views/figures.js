// @ts-check
// Saving a drawing as an SVG file that needs nothing else.

/**
 * A figure is a stack of these.
 * @typedef {{nodes: unknown, width: number, height: number}} Piece
 */

const FIGURE_MARGIN = 16;
const LINE_HEIGHT = 18;
/** Another program may set the text in a wider font than the one it was measured in. */
const FONT_SLACK = 1.1;

/** Written as attributes, which every program for drawing understands. */
const STYLES = [
  ...["fill", "fill-rule", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray"],
  ...["stroke-linejoin", "font-family", "font-size", "font-weight"],
];

const FILE_STEM = data.dataset.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-/, "");

/** @type {(name: string, type: string, text: string) => void} */
function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  el("a", { href, download: name }).click();
}

/** @type {(text: string) => number} */
const roomFor = (text) => Math.ceil(FONT_SLACK * widthOf(text, "name"));

/**
 * @param {SVGSVGElement} drawing
 * @returns {Piece}
 */
const pieceOf = (drawing) => ({
  nodes: svg("g", { class: drawing.getAttribute("class") }, [...drawing.children]),
  width: drawing.width.baseVal.value,
  height: drawing.height.baseVal.value,
});

/**
 * A paragraph, broken into lines.
 * @type {(text: string, width: number) => Piece}
 */
function paragraphPiece(text, width) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (roomFor(longer) > width && longer !== word) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return {
    nodes: lines.map((line, i) => svg("text", { y: 13 + i * LINE_HEIGHT }, line)),
    width: Math.max(...lines.map(roomFor)),
    height: lines.length * LINE_HEIGHT,
  };
}

/**
 * Texts in as many columns as fit, each after a sign that is drawn around 0, 0.
 * @type {(entries: [unknown, string][], width: number) => Piece}
 */
function keyPiece(entries, width) {
  const step = 40 + Math.max(0, ...entries.map(([, text]) => roomFor(text)));
  const rows = Math.ceil(entries.length / Math.max(1, Math.floor(width / step)));
  const nodes = entries.map(([sign, text], i) => {
    const at = [10 + Math.floor(i / rows) * step, 9 + (i % rows) * LINE_HEIGHT];
    return svg("g", { transform: `translate(${at})` }, sign, svg("text", { x: 15, y: 4.5 }, text));
  });
  return { nodes, width: step * Math.ceil(entries.length / rows || 0), height: rows * LINE_HEIGHT };
}

/**
 * What the page's style sheet says of a node and its descendants, where it is not inherited.
 * @param {Element} node
 * @param {Record<string, string>} inherited
 * @returns {[Element, string, string][]}
 */
function stylesOf(node, inherited) {
  const style = getComputedStyle(node);
  const own = STYLES.map((name) => [name, style.getPropertyValue(name).replaceAll("px", "")]);
  const below = [...node.children].flatMap((child) => stylesOf(child, Object.fromEntries(own)));
  for (const [name, value] of own) if (value !== inherited[name]) below.push([node, name, value]);
  return below;
}

/** @type {(title: string, pieces: Piece[]) => string} */
function figureFile(title, pieces) {
  let height = FIGURE_MARGIN;
  const placed = pieces.map((piece) => {
    const transform = `translate(${FIGURE_MARGIN} ${height})`;
    height += Math.ceil(piece.height) + 12;
    return svg("g", { transform }, piece.nodes);
  });
  const width = Math.ceil(Math.max(...pieces.map((piece) => piece.width))) + 2 * FIGURE_MARGIN;
  const root = svg(
    "svg",
    { class: "saved", width, height, viewBox: `0 0 ${width} ${height}` },
    svg("title", null, title),
    svg("rect", { width, height, fill: "#fff" }),
    placed,
  );
  for (const own of root.querySelectorAll("a")) own.replaceWith(...own.childNodes);
  const stage = el("div", { hidden: "" }, root);
  document.body.append(stage);
  const changes = stylesOf(root, {});
  stage.remove();
  for (const [node, name, value] of changes) node.setAttribute(name, value);
  for (const node of [root, ...root.querySelectorAll("[class]")]) node.removeAttribute("class");
  // XML has no way to write a control character.
  const text = new XMLSerializer().serializeToString(root).replace(/[\p{Cc}\ufffe\uffff]/gu, " ");
  return `<?xml version="1.0" encoding="UTF-8"?>\n${text}\n`;
}

/**
 * @param {string} name Of the figure, for its file.
 * @param {string} title
 * @param {() => Piece[]} pieces
 */
function saveButton(name, title, pieces) {
  const onclick = () => {
    const file = `${FILE_STEM}-${name.replace(/[^\p{L}\p{N}]+/gu, "-")}.svg`;
    download(file, "image/svg+xml", figureFile(`${title}: ${data.dataset}`, pieces()));
  };
  return el("button", { type: "button", class: "plain save", onclick }, "Save as SVG");
}
