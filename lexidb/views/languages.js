// How far apart the languages are, and the nearest relatives of each.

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
  others.sort((a, b) => rank(b) - rank(a));
  return listing(["From", "Distance", "Cognates in", "See"], others, cells, { most: 15 });
}

function languageHeading(language, own) {
  const views = [
    link("sets", { language }, some(words.language.filter((x) => x === own).length, "word")),
    !trees().absent && link("tree", { language }, "in the tree"),
    data.hasMap && link("map", { language }, "on the map"),
    data.patterns && link("patterns", { language }, "patterns"),
    [...loans.keys(), ...marked].some((word) => words.language[word] === own) &&
      link("loans", { language }, "loans"),
  ];
  return el("h2", null, el("bdi", null, language), small(separated(views.filter(Boolean), " · ")));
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
    if (trees().absent && !language)
      return area.append(notice("There is no heat map without a tree. Choose a language."));
    const both = el("div", { class: language && !trees().absent && "beside" });
    fill(area, null, [language && languageHeading(language, own), both]);
    const [room, relatives] = [el("div"), language && relativesOf(language, own, chosen)];
    fill(both, null, [room, relatives]);
    if (!trees().absent) drawHeatMap(room, own, chosen);
  },
});
