// What is shown follows from the address alone, such as #sets?meaning=night&language=French.
// A control only changes the address, and both the controls and the data are then set from it.

/** By name: title, and draw(state, area). Perhaps shown, intro(), controls() and defaults(). */
const VIEWS = new Map();

const languageLink = (language) => link("languages", { language }, el("bdi", null, language));
const meaningLink = (meaning) => link("sets", { meaning }, el("bdi", null, meaning));
const gloss = (word) => small(" ‘", meaningLink(meaningOf(word)), "’");
const setOfWord = (word) => ({ meaning: meaningOf(word), set: data.labels[words.set[word]] });
const setLink = (word) => link("sets", setOfWord(word), data.labels[words.set[word]]);
const wordLink = (word, shown = formOf(word)) =>
  link("sets", { ...setOfWord(word), word: words.id[word] }, el("bdi", { class: "word" }, shown));

const built = new Map();
const scrolled = new Map();
let entry, typedIn, shownAt;

function build(name) {
  const view = VIEWS.get(name);
  const toolbar = el("form", { class: "toolbar", autocomplete: "off" }, view.controls?.());
  const changed = ({ target }) => {
    const hash = address(name, Object.fromEntries(new FormData(toolbar)));
    // All that is typed into a box at one go is one step of the history.
    history[typedIn === target ? "replaceState" : "pushState"](null, "", hash);
    const top = Math.min(scrollY, area.offsetTop - toolbar.offsetHeight);
    show();
    if (!area.querySelector(".sought")) scrollTo(0, top);
    typedIn = target.type === "search" && target;
  };
  const isTyped = (event) => event.target.type === "search";
  toolbar.addEventListener("input", (event) => isTyped(event) && changed(event));
  toolbar.addEventListener("change", (event) => isTyped(event) || changed(event));
  toolbar.addEventListener("submit", (event) => event.preventDefault());
  const area = el("div", { class: "area" });
  const section = el("section", { "data-view": name }, view.intro?.(), toolbar, area);
  document.getElementById("main").append(section);
  built.set(name, { section, toolbar, area });
}

/** Sets the controls. Gives what the address asks for that a menu lacks. */
function setControls(toolbar, state) {
  return [...toolbar.elements].flatMap((control) => {
    const value = state[control.name] ?? "";
    if (control.type === "checkbox") control.checked = Boolean(value);
    else if (control.value !== value) control.value = value;
    return control.selectedIndex < 0 ? [`${control.name} ‘${value}’`] : [];
  });
}

function draw() {
  const [, asked, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  const name = VIEWS.has(asked) ? asked : sets.length ? "sets" : "accuracy";
  const given = Object.fromEntries(new URLSearchParams(query));
  if (!hasRest() && (name !== "sets" || given.search)) return void restRead.then(() => show(true));
  if (!built.has(name)) build(name);
  const [view, { toolbar, area }] = [VIEWS.get(name), built.get(name)];
  const state = { ...view.defaults?.(), ...given };
  for (const [key, { section }] of built) section.hidden = key !== name;
  for (const tab of document.querySelectorAll("#tabs a")) {
    tab.ariaCurrent = tab.hash === `#${name}` ? "page" : null;
  }
  hideTooltip();
  const [lacking] = setControls(toolbar, state);
  if (lacking) refill(area, notice(`This report has no ${lacking}.`));
  else view.draw(state, refill(area));
}

/** Draws the same again, as far down as it was. */
function redraw(top = scrollY) {
  draw();
  VIEWS.get("sets").drawDownTo(top);
  scrollTo(0, top);
}

/** A step back or forward returns to where the reader was. Any other starts at the top. */
function show(hasWaited = false) {
  if (!hasWaited) scrolled.set(entry, scrollY);
  if (!history.state) history.replaceState(Math.random(), "");
  [entry, typedIn, shownAt] = [history.state, null, location.hash];
  redraw(scrolled.get(entry) ?? 0);
  if (scrolled.has(entry)) return;
  const section = document.querySelector("section:not([hidden])");
  // On a phone the header fills the screen, and a link would seem to have done nothing.
  if (innerWidth <= 560 && location.hash.includes("?"))
    section?.querySelector(".toolbar").scrollIntoView();
  section?.querySelector(".sought")?.scrollIntoView({ block: "center" });
}

/** A line for a limit that a link has set and no control shows, with a link that lifts it. */
const narrowed = (text, view, state, rest) =>
  el("p", { class: "narrowed" }, text, " ", link(view, state, rest));

function start() {
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => location.hash !== shownAt && show());
  let top;
  addEventListener("beforeprint", () => {
    [top, printing] = [scrollY, true];
    draw();
  });
  addEventListener("afterprint", () => {
    printing = false;
    redraw(top);
  });
  show();
  setTimeout(afterDrawing, 40);
  restRead.then(() => document.getElementById("main").removeAttribute("aria-busy"));
}
