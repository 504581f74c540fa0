// Where the languages are spoken, and which cognate set each has for a meaning.

const mapData = part("map");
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

/** From degrees to pixels. Longitudes shrink as they do at the middle latitude. */
function projection([west, south, east, north], room) {
  const shrink = Math.cos((Math.PI * (south + north)) / 360);
  const scale = Math.min(room / ((east - west) * shrink), 720 / (north - south));
  const [width, height] = [(east - west) * shrink * scale, (north - south) * scale];
  const place = (longitude, latitude) => [
    (longitude - west) * shrink * scale,
    (north - latitude) * scale,
  ];
  return { width, height, place };
}

function graticule([west, south, east, north], { width, height, place }) {
  const step =
    [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 60, 90].find((x) => place(west + x, 0)[0] > 70) ?? 180;
  const marks = (from, to) =>
    range(Math.floor(to / step) - Math.ceil(from / step) + 1).map(
      (i) => (Math.ceil(from / step) + i) * step,
    );
  const degrees = (value, signs) =>
    `${Number(Math.abs(value).toFixed(1))}°${signs[Number(value < 0)]}`;
  const boxes = [];
  const line = (d, text, x, y) => {
    const fits =
      x + 48 < width && y > 12 && !boxes.some((box) => overlap(box, [x, y - 12, x + 48, y + 4]));
    if (fits) boxes.push([x, y - 12, x + 48, y + 4]);
    return [svg("path", { class: "grid", d }), fits && svg("text", { class: "tick", x, y }, text)];
  };
  const meridian = (x, [at] = place(x, 0)) =>
    line(`M${at} 0V${height}`, degrees(((x + 540) % 360) - 180, "EW"), at + 3, height - 5);
  const parallel = (y, [, at] = place(0, y)) =>
    line(`M0 ${at}H${width}`, degrees(y, "NS"), 3, at - 3);
  return [
    [marks(west, east).map((x) => meridian(x)), marks(south, north).map((y) => parallel(y))],
    boxes,
  ];
}

const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** A text beside a point, if there is room that no box takes. It then takes that room. */
function labelAt(x, y, text, boxes, { width, height }) {
  const size = widthOf(text, "name") + 2;
  for (const [left, top] of [
    [x + 8, y - 9],
    [x - 8 - size, y - 9],
    [x - size / 2, y - 25],
    [x - size / 2, y + 7],
  ]) {
    const box = [left, top, left + size, top + 18];
    const isInside = left > 0 && top > 0 && box[2] < width && box[3] < height;
    if (isInside && !boxes.some((other) => overlap(box, other))) {
      boxes.push(box);
      return svg("text", { class: "name", x: left, y: top + 13 }, text);
    }
  }
}

function mapDrawing(room, spots, sought) {
  const { bounds, coasts } = mapData();
  const view = projection(bounds, room);
  const coast = (own) =>
    `M${range(own.length / 2)
      .map((i) => view.place(own[2 * i], own[2 * i + 1]).map((x) => x.toFixed(1)))
      .join("L")}Z`;
  const [grid, boxes] = graticule(bounds, view);
  const placed = spots.map((spot) => ({ ...spot, at: view.place(...spot.place) }));
  for (const {
    at: [x, y],
    text,
  } of placed)
    if (text) boxes.push([x - 5, y - 5, x + 5, y + 5]);
  const rank = ({ language, text }) => 2 * (language === sought) + Boolean(text);
  placed.sort((a, b) => rank(b) - rank(a));
  const drawn = placed.map(({ at: [x, y], language, colours, text, href, title }) => {
    const dot = (fill, i) =>
      svg("circle", { cx: x, cy: y, r: text ? 6 - (5 * i) / colours.length : 2.5, fill });
    const ring =
      language === sought && svg("circle", { class: "ring sought", cx: x, cy: y, r: 11 });
    return svg(
      "a",
      { href },
      svg("title", null, title),
      ring,
      colours.map(dot),
      text && labelAt(x, y, text, boxes, view),
    );
  });
  return svg(
    "svg",
    {
      class: "map",
      width: Math.floor(view.width),
      height: Math.floor(view.height),
      "aria-label": "The map",
    },
    svg("path", { class: "land", d: coasts.map(coast).join("") }),
    grid,
    drawn.reverse(),
  );
}

function drawMap({ meaning, language: sought }, area) {
  const own = meaning && sets.length ? setsOfMeaning(data.meanings.indexOf(meaning)) : [];
  const shared = own.filter(([, members]) => members.length > 1).slice(0, SET_COLOURS.length);
  const colours = new Map(shared.map(([set], i) => [set, SET_COLOURS[i]]));
  const byLanguage = grouped(
    own.flatMap(([, members]) => members),
    languageOf,
  );
  const spots = mapData().places.map(([position, ...place]) => {
    const language = data.languages[position];
    const found = byLanguage.get(language);
    const forms = found?.map((word) => formOf(word)).join(", ");
    return {
      ...{
        language,
        place,
        text: meaning ? forms : language,
        title: forms ? `${language}: ${forms}` : language,
      },
      colours: found?.map((word) => colours.get(words.set[word]) ?? REST_COLOUR) ?? [
        meaning ? "#fff" : SET_COLOURS[0],
      ],
      href: found ? address("sets", { meaning, language }) : address("languages", { language }),
    };
  });
  const swatch = (colour, ...text) =>
    el(
      "span",
      { class: "item" },
      el("span", { class: "dot", style: `background:${colour}` }),
      text,
    );
  const key = shared.map(([set, [word]]) =>
    swatch(colours.get(set), setLink(word), ` (${formOf(word)})`),
  );
  if (meaning)
    area.append(caption(key, swatch(REST_COLOUR, "another set"), swatch("#fff", "no word")));
  fitted(area, (room) => mapDrawing(room, spots, sought));
  const located = new Set(spots.map((spot) => spot.language));
  const absent = data.languages.filter((name) => !located.has(name));
  const name = (language, i) => [i > 0 && ", ", languageLink(language)];
  if (absent.length)
    area.append(caption("Without coordinates: ", firstFew(el("span"), absent, 20, name)));
}

VIEWS.set("map", {
  title: "Map",
  shown: data.hasMap,
  intro: () =>
    lead(
      "Choose a meaning to see its words, coloured by cognate set. Where a dot has no room for its label, point at it. Coasts are from Natural Earth.",
    ),
  controls: () => [
    menu("meaning", "Meaning", data.meanings, "No meaning"),
    menu("language", "Language", data.languages, "Find a language"),
  ],
  draw: drawMap,
});
