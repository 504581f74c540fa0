// The tree of each family, with the support of its branches.

const TREE_STEP = 25;
const WELL_SUPPORTED = 0.7;
const trees = part("trees");

/** Each node's depth and height. A fork stands between the two languages that it parts. */
function layOut(nodes) {
  let tips = 0;
  const placed = [];
  for (const [parent, length, language, support, contradicted] of nodes) {
    const above = placed[parent];
    if (above && above.children++ === 1) above.y = tips - 0.5;
    const node = {
      above,
      x: (above?.x ?? 0) + length,
      children: 0,
      language,
      support,
      contradicted,
    };
    placed.push(Object.assign(node, { y: language == null ? null : tips++ }));
  }
  return placed;
}

function treeDrawing(nodes, room, sought) {
  const placed = layOut(nodes);
  const tips = placed.filter((node) => node.language != null);
  const nameOf = (tip) => 12 + widthOf(data.languages[tip.language], "name");
  const deepest = Math.max(...placed.map((node) => node.x)) || 1;
  const fitting = Math.min(
    800 / deepest,
    ...tips.map((tip) => (room - nameOf(tip)) / (tip.x || 1e-9)),
  );
  const scale = Math.max(fitting, 120 / deepest);
  const width = Math.ceil(
    Math.max(scale * deepest + 40, ...tips.map((tip) => scale * tip.x + nameOf(tip))),
  );
  const x = (depth) => (4 + depth * scale).toFixed(1);
  const y = (row) => (40 + row * TREE_STEP).toFixed(1);
  const text = (node, attributes, shown) =>
    svg("text", { x: x(node.x), y: y(node.y), dx: 4, dy: "0.35em", ...attributes }, shown);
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
  const support = (node) => text(node, { class: "support" }, Math.round(100 * node.support));
  const unit = 10 ** Math.floor(Math.log10(deepest / 1.5));
  return svg(
    "svg",
    { class: "tree", width, height: y(tips.length - 0.4), "aria-label": "The tree" },
    placed.slice(1).map(branch),
    placed.filter((node) => node.support != null).map(support),
    tips.map(name),
    svg("path", { class: "ruler", d: `M${x(0)} 8v4H${x(unit)}v-4` }),
    svg("text", { class: "tick", x: x(unit), y: 14, dx: 6 }, unit.toPrecision(1)),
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
      "A branch's length is the expected number of word replacements per meaning. The ruler gives the ",
      "scale. Words that the run takes for loans do not count.",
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

VIEWS.set("tree", {
  title: "Tree",
  intro: () => !trees().absent && [treeKey(trees()), trees().notes.map((note) => notice(note))],
  controls: () =>
    !trees().absent && menu("language", "Language", data.languages, "Find a language"),
  draw({ language }, area) {
    const { absent, families } = trees();
    if (absent) return area.append(notice(absent));
    for (const { nodes } of families.filter((own) => own.nodes.length > 1)) {
      fitted(area, (width) => treeDrawing(nodes, width, language));
    }
    const alone = families
      .filter((own) => own.nodes.length === 1)
      .map((own) => data.languages[own.nodes[0][2]]);
    const name = (own) => el("span", { class: own === language && "sought" }, languageLink(own));
    if (alone.length) area.append(panel("With no relative shown: ", separated(alone.map(name))));
  },
});
