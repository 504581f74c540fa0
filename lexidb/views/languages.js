// How far apart the languages are: one from all others, and all in a heat map.

const CELL = 17;
const UNDEFINED_COLOUR = [214, 160, 124, 255];

/** Without loans: each language's words, and for each meaning and set, its languages there. */
const holders = once(() => {
  const inherited = range(words.set.length).filter((word) => !loans.has(word));
  const languagesBy = (keyOf) => {
    const found = grouped(inherited, keyOf);
    for (const [key, own] of found) found.set(key, [...new Set(own.map((x) => words.language[x]))]);
    return found;
  };
  const setIn = (word) => words.set[word] * data.meanings.length + words.meaning[word];
  const byLanguage = grouped(inherited, (word) => words.language[word]);
  return {
    byLanguage,
    setIn,
    ofMeaning: languagesBy((x) => words.meaning[x]),
    ofSet: languagesBy(setIn),
  };
});

/** For each language, how many meanings it has in common with one, and how many of those with a cognate. */
function sharedWith(language) {
  const { byLanguage, setIn, ofMeaning, ofSet } = holders();
  const [meanings, cognate, last] = range(3).map(() => new Int32Array(data.languages.length));
  for (const [meaning, own] of grouped(byLanguage.get(language) ?? [], (x) => words.meaning[x])) {
    for (const other of ofMeaning.get(meaning)) meanings[other]++;
    for (const word of own) {
      for (const other of ofSet.get(setIn(word))) {
        if (last[other] !== meaning + 1) cognate[other]++;
        last[other] = meaning + 1;
      }
    }
  }
  return { meanings, cognate };
}

function describePair(a, b) {
  const [{ meanings, cognate }, names] = [
    sharedWith(a),
    `${data.languages[a]} and ${data.languages[b]}`,
  ];
  if (a === b) return data.languages[a];
  if (!meanings[b]) return `${names} share no meaning`;
  const counts = `cognates in ${cognate[b]} of ${some(meanings[b], "meaning")}`;
  return `${names}: distance ${(1 - cognate[b] / meanings[b]).toFixed(2)}, with ${counts}`;
}

const treeOrder = () =>
  trees().families.flatMap(({ nodes }) => nodes.flatMap((node) => node[2] ?? []));

/** The picture, and the distance at which it is palest. */
const heatImage = once(() => {
  const order = treeOrder();
  const shares = order
    .map(sharedWith)
    .flatMap((own) => order.map((x) => own.cognate[x] / own.meanings[x]));
  const lowest =
    Math.floor(10 * shares.reduce((least, own) => (own < least ? own : least), 0.9)) / 10;
  const image = new ImageData(order.length, order.length);
  const colours = range(101).map((own) => [...heat(own / 100), 255]);
  shares.forEach((share, pixel) => {
    const colour = colours[Math.round((100 * (share - lowest)) / (1 - lowest))];
    image.data.set(colour ?? UNDEFINED_COLOUR, 4 * pixel);
  });
  return { image, farthest: (1 - lowest).toFixed(1) };
});

function heatMap(area, row, column) {
  const order = treeOrder();
  const side = Math.max(CELL, Math.min(34, Math.floor(420 / order.length)));
  const canvas = el("canvas", {
    width: order.length,
    height: order.length,
    role: "img",
    "aria-label": "Distances",
  });
  canvas.getContext("2d").putImageData(heatImage().image, 0, 0);
  const pairAt = (x, y) =>
    [y, x].map(
      (own) => order[Math.max(0, Math.min(order.length - 1, Math.floor(own * order.length)))],
    );
  const onclick = (event) => {
    const [language, other] = pairAt(...placeIn(canvas, event)).map((own) => data.languages[own]);
    location.hash = address("languages", { language, other: other !== language && other });
  };
  fill(
    withTooltip(canvas, (x, y) => describePair(...pairAt(x, y))),
    { onclick },
    [],
  );
  const names = (kind, chosen) =>
    el(
      "div",
      { class: kind },
      order.map((own) =>
        el("span", { class: own === chosen && "picked" }, languageLink(data.languages[own])),
      ),
    );
  const [i, j] = [order.indexOf(row), order.indexOf(column < 0 ? row : column)];
  const mark =
    i >= 0 && el("span", { class: "mark", style: `top:${i * side}px;left:${j * side}px` });
  const grid = el(
    "div",
    { class: "distances", style: `--side:${side}px;--count:${order.length}` },
    el("div", { class: "corner" }),
    names("columns", column),
    names("rows", row),
    el("div", { class: "cells" }, canvas, mark),
  );
  const key = caption(
    "In the tree's order. Click a cell for its pair. A tan one has no distance: the two share no meaning.",
  );
  area.append(
    el("h2", null, "All pairs"),
    panel(heatScale("distance 0", [1, 0.5, 0], heatImage().farthest), grid, key),
  );
  const room = [
    grid.clientWidth - grid.firstChild.offsetWidth,
    grid.clientHeight - grid.firstChild.offsetHeight,
  ];
  if (i >= 0) grid.scrollTo(j * side - room[0] / 2, i * side - room[1] / 2);
}

function relativesOf(language, own, chosen) {
  const { meanings, cognate } = sharedWith(own);
  const share = (other) => cognate[other] / meanings[other];
  // A likeness in just a few meanings does not come first.
  const rank = (other) => cognate[other] / (meanings[other] + 10);
  const others = range(data.languages.length).filter(
    (x) => x !== own && (chosen < 0 || x === chosen),
  );
  const cells = (other) => [
    languageLink(data.languages[other]),
    meanings[other] ? figure(1 - share(other), (1 - share(other)).toFixed(2)) : "none",
    `${cognate[other]} of ${some(meanings[other], "meaning")}`,
    data.aligned &&
      link("correspondences", { language, other: data.languages[other] }, "correspondences"),
  ];
  const places = [
    link("sets", { language }, some(words.language.filter((x) => x === own).length, "word")),
    !trees().absent && link("tree", { language }, "in the tree"),
    data.hasMap && link("map", { language }, "on the map"),
    data.patterns && link("patterns", { language }, "patterns"),
    [...loans.keys(), ...marked].some((word) => words.language[word] === own) &&
      link("loans", { language }, "loans"),
  ];
  return [
    el("h2", null, el("bdi", null, language), small(separated(places.filter(Boolean), " · "))),
    listing(
      ["From", "Distance", "Cognates in", "See"],
      others.sort((a, b) => rank(b) - rank(a)),
      cells,
      { most: 10 },
    ),
  ];
}

VIEWS.set("languages", {
  title: "Distances",
  intro: () =>
    lead(
      "The distance of two languages is the share of their common meanings in which they have no cognate. ",
      "Words that the run takes for loans do not count. ",
      data.kinship,
    ),
  controls: () => [
    menu("language", "Language", data.languages, "Find a language"),
    menu("other", "Other language", data.languages, "From all others"),
  ],
  draw(state, area) {
    if (!sets.length) return area.append(notice("This run made no sets, and so has no distances."));
    const [language, other] = [...new Set([state.language, state.other].filter(Boolean))];
    const [own, chosen] = [language, other].map((name) => data.languages.indexOf(name));
    if (language) fill(area, null, relativesOf(language, own, chosen));
    if (!trees().absent) heatMap(area, own, chosen);
    else if (!language)
      area.append(notice("There is no heat map without a tree. Choose a language."));
  },
});
