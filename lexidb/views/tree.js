// The tree of each family, with the support of its branches.

const TREE_STEP = 25;
/** In pixels: the shortest branch when all are equal, and the narrowest tree when they are not. */
const [LEAST_BRANCH, LEAST_TREE] = [9, 120];
const WELL_SUPPORTED = 0.7;
const trees = part("trees");

/** Each node's depth and height. A fork stands between the two languages that it parts. */
function layOut(nodes, toScale) {
  let tips = 0;
  const placed = [];
  for (const [parent, length, language, support, contradicted] of nodes) {
    const above = placed[parent];
    if (above && above.children++ === 1) above.y = tips - 0.5;
    const node = {
      above,
      x: (above?.x ?? 0) + (toScale ? length : Number(Boolean(above))),
      children: 0,
      language,
      support,
      contradicted,
    };
    placed.push(Object.assign(node, { y: language == null ? null : tips++ }));
  }
  return placed;
}

function treeDrawing(nodes, room, toScale, sought) {
  const placed = layOut(nodes, toScale);
  const tips = placed.filter((node) => node.language != null);
  const nameOf = (tip) => 12 + roomFor(data.languages[tip.language]);
  const deepest = Math.max(...placed.map((node) => node.x)) || 1;
  const fitting = Math.min(
    toScale ? 800 / deepest : 36,
    ...tips.map((tip) => (room - nameOf(tip)) / (tip.x || 1e-9)),
  );
  // A large tree is scrolled sideways, since a narrow one would hide its groups.
  const narrowest = Math.max(LEAST_TREE, Math.min(4 * tips.length, 480));
  const scale = Math.max(fitting, toScale ? narrowest / deepest : LEAST_BRANCH);
  const width = Math.ceil(
    Math.max(scale * deepest + 40, ...tips.map((tip) => scale * tip.x + nameOf(tip))),
  );
  const x = (depth) => (4 + depth * scale).toFixed(1);
  const y = (row) => ((toScale ? 40 : 14) + row * TREE_STEP).toFixed(1);
  const text = (node, attributes, shown) =>
    svg("text", { x: x(node.x), y: y(node.y), dx: 4, dy: 4.5, ...attributes }, shown);
  const branch = (node) => {
    const kind = node.contradicted
      ? "contradicted"
      : (node.support ?? 1) < WELL_SUPPORTED && "weak";
    return svg("path", {
      class: kind,
      d: `M${x(node.above.x)} ${y(node.above.y)}V${y(node.y)}H${x(node.x)}`,
    });
  };
  const name = (node) => {
    const language = data.languages[node.language];
    const own = text(node, { class: language === sought ? "name sought" : "name" }, language);
    return svg("a", { href: address("languages", { language }) }, own);
  };
  const support = (node) => text(node, { class: "support", dx: 2, dy: 3.5 }, Math.round(100 * node.support));
  const unit = 10 ** Math.floor(Math.log10(deepest / 1.5));
  return svg(
    "svg",
    { class: "tree", width, height: y(tips.length - 0.4), "aria-label": "The tree" },
    placed.slice(1).map(branch),
    placed.filter((node) => node.support != null).map(support),
    tips.map(name),
    toScale && [
      svg("path", { class: "ruler", d: `M${x(0)} 8v4H${x(unit)}v-4` }),
      svg("text", { class: "tick", x: x(unit), y: 14, dx: 6 }, unit.toPrecision(1)),
    ],
  );
}

function treeKey({ families, outgroup, compared }) {
  const [{ resamplings, byLikelihood }] = families;
  const methods = byLikelihood
    ? `${byLikelihood} by likelihood and the rest by neighbour joining`
    : "all by neighbour joining";
  return glossary([
    resamplings > 0 && [
      "Support",
      `The number at a fork is the percentage of ${resamplings} trees that have its group, each from meanings `,
      `drawn at random, ${methods}. Below ${100 * WELL_SUPPORTED} a branch is dashed: do not rely on it.`,
    ],
    [
      "Length",
      "When branches are drawn to scale, a branch's length is the expected number of word replacements ",
      "per meaning, and the ruler gives the scale. Words that the run takes for loans do not count.",
    ],
    [
      "Root",
      outgroup.length
        ? ["It is set by the outgroup: ", separated(outgroup.map(languageLink)), "."]
        : "It is halfway along the longest path, which is no evidence of the first split.",
    ],
    compared && ["Red", "The reference tree contradicts this branch."],
  ]);
}

const relatedFamilies = () => trees().families.filter((own) => own.nodes.length > 1);
const isolates = () =>
  trees()
    .families.filter((own) => own.nodes.length === 1)
    .map((own) => data.languages[own.nodes[0][2]])
    .sort(byName);

/** All the families, and a key. */
function treeFigure(toScale) {
  const drawings = relatedFamilies().map(({ nodes }) => pieceOf(treeDrawing(nodes, 900, toScale)));
  const width = Math.max(560, ...drawings.map((own) => own.width));
  const { families, outgroup, compared } = trees();
  const sign = (kind) => svg("g", { class: "tree" }, svg("path", { class: kind, d: "M-10 0h20" }));
  const signs = [
    families[0].resamplings > 0 && [sign("weak"), `Support is below ${100 * WELL_SUPPORTED}%.`],
    compared && [sign("contradicted"), "The reference tree contradicts this branch."],
  ].filter(Boolean);
  const sentences = [
    families[0].resamplings > 0 &&
      `The number at a fork is the percentage of ${families[0].resamplings} resampled trees that have its group.`,
    toScale
      ? "The ruler shows expected word replacements per meaning."
      : "All branches are drawn with the same length.",
    outgroup.length
      ? `The outgroup is ${outgroup.join(", ")}.`
      : "The root is halfway along the longest path.",
    isolates().length > 0 && `No relative is shown for ${isolates().join(", ")}.`,
  ];
  return [...drawings, keyPiece(signs, width), paragraphPiece(sentences.filter(Boolean).join(" "), width)];
}

function drawTrees({ language, branches }, area) {
  if (trees().absent) return area.append(notice(trees().absent));
  const toScale = branches === "scaled";
  if (relatedFamilies().length)
    area.append(saveButton("tree", "Tree", () => treeFigure(toScale)));
  for (const { nodes } of relatedFamilies()) {
    fitted(area, (width) => treeDrawing(nodes, width, toScale, language));
  }
  const name = (own) => el("span", { class: own === language && "sought" }, languageLink(own));
  if (isolates().length)
    area.append(panel("With no relative shown: ", separated(isolates().map(name))));
}

VIEWS.set("tree", {
  title: "Tree",
  intro: () => !trees().absent && [treeKey(trees()), trees().notes.map((note) => notice(note))],
  // On a phone the short branches of a large tree would run together.
  defaults: once(() => ({
    branches: innerWidth <= 560 && data.languages.length > 20 ? "equal" : "scaled",
  })),
  controls: () =>
    !trees().absent && [
      menu("language", "Language", data.languages, "Find a language"),
      select("branches", "Branches", [
        ["scaled", "Branches to scale"],
        ["equal", "Equal branches"],
      ]),
    ],
  draw: drawTrees,
});
