// Where the languages are spoken, and which cognate set each has for a meaning.

const SET_COLOURS = [
  "#22598c",
  "#d9822b",
  "#3f9160",
  "#b23a48",
  "#8a63ad",
  "#2aa3b0",
  "#8a6a3b",
  "#d96fb0",
];
const REST_COLOUR = "#9a9da3";

/** A spot for each language that has coordinates, and the colours of the meaning's largest sets. */
function spotsOf(meaning) {
  const own = meaning && sets.length ? setsOfMeaning(data.meanings.indexOf(meaning)) : [];
  const shared = own.filter(([, members]) => members.length > 1).slice(0, SET_COLOURS.length);
  const colours = new Map(shared.map(([set], i) => [set, SET_COLOURS[i]]));
  const byLanguage = grouped(
    own.flatMap(([, members]) => members),
    languageOf,
  );
  const spots = mapData().places.map(([position, ...place]) => {
    const language = data.languages[position];
    const found = byLanguage.get(language) ?? [];
    const ofWords = new Set(found.map((word) => colours.get(words.set[word]) ?? REST_COLOUR));
    return {
      language,
      place,
      found,
      text: meaning ? found.map((word) => formOf(word)).join(", ") : language,
      colours: found.length ? [...ofWords] : [meaning ? "#fff" : SET_COLOURS[0]],
    };
  });
  const has = (colour) => spots.some((spot) => spot.colours.includes(colour));
  const key = [
    ...shared.map(([set, [word]]) => ({ colour: colours.get(set), word })),
    ...(has(REST_COLOUR) ? [{ colour: REST_COLOUR, text: "another set" }] : []),
    ...(has("#fff") ? [{ colour: "#fff", text: "no word" }] : []),
  ];
  return { spots: spots.sort((a, b) => byName(a.language, b.language)), key };
}

/** The whole map. If some name has no room beside its dot, all dots are numbered and listed. */
function mapFigure(meaning, spots, key) {
  const frame = mapFrame(wholeMap(), spots.length > 60 ? 1200 : 800, spots.length > 60 ? 1100 : 720);
  const width = Math.max(frame.width, 500);
  const named = mapDrawing(frame, spreadDots(spots, frame, () => 6), (dot) => [spotTitle(dot)]);
  const pieces = [];
  if (named.querySelectorAll(".name").length === spots.length) pieces.push(pieceOf(named));
  else {
    const numbers = new Map(spots.map((spot, i) => [spot.language, i + 1]));
    const digits = ({ at: [x, y], language, colours }) => {
      const kind = colours[0] === "#fff" ? "number" : "number dark";
      return svg("text", { class: kind, x, y: y + 3, "text-anchor": "middle" }, numbers.get(language));
    };
    const dots = spreadDots(spots, frame, () => 9);
    const entry = (spot) => {
      const dot = { ...spot, at: [0, 0], radius: 8.5 };
      return [[dotShape(dot), digits(dot)], spotTitle(spot)];
    };
    const numbered = fill(mapDrawing(frame, dots, () => []), null, dots.map(digits));
    pieces.push(pieceOf(numbered), keyPiece(spots.map(entry), width));
  }
  const swatch = ({ colour, word, text }) => [
    dotShape({ at: [0, 0], radius: 6, colours: [colour] }),
    text ?? `${data.labels[words.set[word]]} (${formOf(word)})`,
  ];
  const sentences = [
    meaning && `The colours show the cognate sets of the words for ‘${meaning}’. `,
    "A dot that would cover another is moved aside. ",
    "The coasts are from Natural Earth.",
  ];
  const note = paragraphPiece(sentences.filter(Boolean).join(""), width);
  return pieces.toSpliced(1, 0, note, ...(key.length ? [keyPiece(key.map(swatch), width)] : []));
}

const colourDot = (colour) => el("span", { class: "dot", style: `background:${colour}` });

function placesList(spots, { meaning }) {
  const nearBy = ({ language, place: [longitude, latitude] }) =>
    link("map", { meaning, language, at: lookText({ zoom: 8, longitude, latitude }) }, "show on the map");
  const cells = (spot) => [
    languageLink(spot.language),
    ...(meaning ? [spotWords(spot), separated(spot.found.map(setLink))] : []),
    nearBy(spot),
  ];
  const names = ["Language", ...(meaning ? ["Word", "Set"] : []), "Place"];
  return [el("h2", null, "All places"), listing(names, spots, cells, { most: 20 })];
}

const spotWords = ({ found, colours }) =>
  found.length ? [colours.map(colourDot), separated(found.map((word) => wordLink(word)))] : small("no word");

function drawMap(state, area) {
  const { meaning } = state;
  const { spots, key } = spotsOf(meaning);
  const swatch = ({ colour, word, text }) =>
    el("span", { class: "item" }, colourDot(colour), text ?? [setLink(word), ` (${formOf(word)})`]);
  if (meaning) area.append(caption(key.map(swatch)));
  const describe = (spot) => [languageLink(spot.language), " ", meaning && spotWords(spot)];
  const save = saveButton(meaning ? `map-${meaning}` : "map", "Map", () => mapFigure(meaning, spots, key));
  zoomableMap(area, spots, state, describe, save);
  const located = new Set(spots.map((spot) => spot.language));
  const absent = data.languages.filter((name) => !located.has(name)).sort(byName);
  const name = (language, i) => [i > 0 && ", ", languageLink(language)];
  fill(area, null, [
    placesList(spots, state),
    absent.length > 0 && caption("These have no coordinates: ", firstFew(el("span"), absent, 20, name)),
  ]);
}

VIEWS.set("map", {
  title: "Map",
  shown: data.hasMap,
  intro: () =>
    lead(
      "Choose a meaning to see its words, coloured by cognate set. Click a dot to name it and its ",
      "neighbours, or zoom in and drag the map. A dot that would cover another is moved aside. ",
      "The coasts are from Natural Earth.",
    ),
  controls: () => [
    menu("meaning", "Meaning", data.meanings, "No meaning"),
    menu("language", "Language", data.languages, "Find a language"),
    carried("at"),
  ],
  draw: drawMap,
});
