// What is shown follows from the address alone, such as #sets?meaning=night&language=French.
// A control only changes the address, and both the controls and the data are then set from it.

/** By name: title, and draw(state, area). Perhaps shown, intro, controls, footer and defaults. */
const VIEWS = new Map();

const languageLink = (language) => link("languages", { language }, el("bdi", null, language));
const meaningLink = (meaning) => link("sets", { meaning }, el("bdi", null, meaning));
const gloss = (word) => small(" ‘", meaningLink(meaningOf(word)), "’");
const setOfWord = (word) => ({ meaning: meaningOf(word), set: data.labels[words.set[word]] });
const setLink = (word) => link("sets", setOfWord(word), data.labels[words.set[word]]);
const wordLink = (word, shown = formOf(word)) =>
  link("sets", { ...setOfWord(word), word: words.id[word] }, el("bdi", { class: "word" }, shown));

const built = new Map();
/** The step of the history that is drawn, its address, and the control that keys have changed. */
let entry, shownAt, typedIn;

function build(name) {
  const view = VIEWS.get(name);
  const toolbar = el("form", { class: "toolbar", autocomplete: "off" }, view.controls?.());
  const changed = ({ target }) => {
    const hash = address(name, Object.fromEntries(new FormData(toolbar)));
    // All that is typed into a box, or chosen with keys in a menu, is one step of the history.
    history[typedIn === target ? "replaceState" : "pushState"](Math.random(), "", hash);
    const top = Math.min(scrollY, area.offsetTop - toolbar.offsetHeight);
    show();
    if (!area.querySelector(".sought")) scrollTo(0, top);
    typedIn = (target.type === "search" || (isKeyed && target.matches("select"))) && target;
  };
  const isTyped = (event) => event.target.type === "search";
  toolbar.addEventListener("input", (event) => isTyped(event) && changed(event));
  toolbar.addEventListener("change", (event) => isTyped(event) || changed(event));
  toolbar.addEventListener("focusout", () => (typedIn = null));
  toolbar.addEventListener("submit", (event) => event.preventDefault());
  const area = el("div", { class: "area", "data-key": "area" });
  const intro = el("div", { "data-key": "intro" }, view.intro?.());
  toolbar.dataset.key = "toolbar";
  const section = el("section", { "data-view": name }, intro, toolbar, area, view.footer?.());
  document.getElementById("main").append(section);
  built.set(name, { section, toolbar, area });
}

/** Sets the controls. Gives the menus that lack what the address asks for. */
function setControls(toolbar, state) {
  return [...toolbar.elements].filter((control) => {
    const value = state[control.name] ?? "";
    if (control.type === "checkbox") control.checked = Boolean(value);
    else if (control.value !== value || control.selectedIndex < 0) control.value = value;
    return control.selectedIndex < 0;
  });
}

/** For a name that a menu lacks: a way on, by the names that are like it or with none. */
function notFound(view, state, control) {
  const asked = folded(state[control.name]);
  const like = [...control.options].filter(
    ({ value }) => value && asked && folded(value).startsWith(asked.slice(0, 2)),
  );
  const shared = ({ value }) => [...asked].filter((letter) => folded(value).includes(letter)).length;
  like.sort((a, b) => shared(b) - shared(a) || a.value.length - b.value.length);
  const instead = (value, text) => link(view, { ...state, [control.name]: value }, text);
  const what = control.name === "other" ? "language" : control.name;
  const offered = like.slice(0, 3).map((own) => instead(own.value, own.text));
  return notice(
    `This report has no ${what} ‘${state[control.name]}’. `,
    like.length > 0 && ["Did you mean ", separated(offered, " or "), "? "],
    instead("", "Go on without it"),
    ".",
  );
}

/** The name of the view that the address asks for, and what it asks of it. */
function requested() {
  const [, asked, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  const name = VIEWS.has(asked) ? asked : sets.length ? "sets" : "accuracy";
  return [name, Object.fromEntries(new URLSearchParams(query))];
}

function draw() {
  const [name, given] = requested();
  if (!built.has(name)) build(name);
  const [view, { toolbar, area }] = [VIEWS.get(name), built.get(name)];
  const state = { ...view.defaults?.(), ...given };
  for (const [key, { section }] of built) section.hidden = key !== name;
  for (const tab of document.querySelectorAll("#tabs a")) {
    tab.ariaCurrent = tab.hash === `#${name}` ? "page" : null;
  }
  hideTooltip();
  const [lacking] = setControls(toolbar, state);
  if (lacking) refill(area, notFound(name, state, lacking));
  else view.draw(state, refill(area));
}

const drawPlace = (place) => drawAt(place, draw, VIEWS.get("sets").drawDownTo);

/** Draws the same again, and keeps the reader's place. */
const redraw = () => entry && drawPlace(currentPlace());

function rememberPlace() {
  if (!entry) return;
  places.delete(entry); // The latest come last.
  places.set(entry, currentPlace());
}

/** In the middle of the window, unless it can be seen together with all from `top` down. */
function bringIntoView(node, top) {
  node.scrollIntoView({ block: "center", inline: "nearest" });
  const bottom = scrollY + node.getBoundingClientRect().bottom;
  if (scrollY > top && bottom < top + innerHeight - 60) scrollTo(0, top);
}

/** A step back or forward returns to where the reader was. Any other starts at the top. */
function show() {
  rememberPlace();
  if (!history.state) history.replaceState(Math.random(), "");
  [entry, typedIn, shownAt] = [null, null, location.hash];
  const [[name, given], place] = [requested(), places.get(history.state)];
  if (!hasRest() && (name !== "sets" || given.search || place)) return void restRead.then(show);
  entry = history.state;
  drawPlace(place);
  if (place) return;
  const { toolbar, area } = built.get(name);
  // On a phone the header fills the screen, and a link would seem to have done nothing.
  if (innerWidth <= 560 && location.hash.includes("?")) toolbar.scrollIntoView();
  const sought = area.querySelector(".sought");
  if (sought) bringIntoView(sought, area.offsetTop - toolbar.offsetHeight);
  // The link that led here is gone, so Tab would start from the top of the page.
  const focused = document.activeElement;
  if (isKeyed && (focused === document.body || focused.closest("[hidden]")))
    focusOn(sought?.closest("a, [tabindex]") ?? sought ?? area);
}

/** A step of the history within the open view, at which the page does not move. */
function stepInPlace(state) {
  const step = Math.random();
  places.set(step, { ...currentPlace(), pressed: [], unfolded: [] });
  history.pushState(step, "", address(requested()[0], state));
  show();
}

/** Notes in the address what the view has already done, with no new step of the history. */
function amendAddress(changes) {
  const [name, given] = requested();
  history.replaceState(history.state, "", address(name, { ...given, ...changes }));
  shownAt = location.hash;
  setControls(built.get(name).toolbar, { ...VIEWS.get(name).defaults?.(), ...given, ...changes });
}

/** For a part of the address that no control shows, but that a change of one must keep. */
const carried = (name) => el("input", { type: "hidden", name });

/** A line for a limit that a link has set and no control shows, with a link that lifts it. */
const narrowed = (text, view, state, rest) =>
  el("p", { class: "narrowed" }, text, " ", link(view, state, rest));

function start() {
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => location.hash !== shownAt && show());
  // A busy Firefox loses what is stored at pagehide, and a phone may not send beforeunload.
  for (const leaving of ["beforeunload", "pagehide"])
    addEventListener(leaving, () => {
      rememberPlace();
      storePlaces();
    });
  let place;
  addEventListener("beforeprint", () => {
    [place, printing] = [currentPlace(), true];
    if (entry) draw();
  });
  addEventListener("afterprint", () => {
    printing = false;
    if (entry) drawPlace(place);
  });
  show();
  setTimeout(afterDrawing, 40);
  restRead.then(() => document.getElementById("main").removeAttribute("aria-busy"));
}
