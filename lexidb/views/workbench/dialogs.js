// @ts-check
// Buttons, fields, dialogs and messages.

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {unknown} text
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} attributes
 * @returns {HTMLButtonElement}
 */
const button = (text, onclick, attributes = {}) =>
  el("button", { type: "button", class: "plain", onclick, ...attributes }, text);

/** @type {(key: string) => HTMLElement} */
const keyCap = (key) => el("kbd", null, key);

/** @type {(title: string, control: HTMLElement, hint?: string) => HTMLElement} */
const labelled = (title, control, hint) =>
  el("label", { class: "field" }, el("span", null, title), control, hint && small(hint));

/** @type {(name: string, value?: string, more?: Record<string, unknown>) => HTMLInputElement} */
const textBox = (name, value = "", more = {}) =>
  el("input", {
    type: "text",
    name,
    value,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    dir: "auto",
    ...more,
  });

/** @type {(id: string, names: string[]) => HTMLElement} */
const completions = (id, names) =>
  el(
    "datalist",
    { id },
    names.map((value) => el("option", { value })),
  );

/**
 * @param {string} label
 * @param {string[][]} options Each value with its text.
 * @param {string} value
 * @param {(value: string) => unknown} changed
 * @returns {HTMLSelectElement}
 */
function chooser(label, options, value, changed) {
  const control = select(label, label, options);
  control.value = value;
  control.addEventListener("change", () => changed(control.value));
  return control;
}

/**
 * Ticks for some of many names. `chosen` gives null if none is ticked.
 * @param {string} title
 * @param {string} hint
 * @param {string[]} names
 */
function namePicker(title, hint, names) {
  /** @type {Set<string>} */
  const ticked = new Set();
  const [count, list] = [small(hint), el("div", { class: "ticks" })];
  /** @param {string} name */
  const tick = (name) => {
    const onchange = () => {
      if (!ticked.delete(name)) ticked.add(name);
      count.textContent = ticked.size ? [...ticked].join(", ") : hint;
    };
    return el("label", null, el("input", { type: "checkbox", onchange }), el("bdi", null, name));
  };
  const ontoggle = once(() => fill(list, null, [...names].sort(byName).map(tick)));
  const summary = el("summary", null, title, " ", count);
  return {
    node: el("details", { class: "picker", ontoggle }, summary, list),
    chosen: () => (ticked.size ? [...ticked] : null),
  };
}

/**
 * @typedef {object} DialogParts
 * @property {string} [action] The text of the button that Enter presses.
 * @property {() => unknown} [submit] The dialog stays open if this gives null.
 * @property {string} [cancel]
 * @property {unknown} [others] Further buttons.
 * @property {boolean} [wide]
 */

/**
 * @param {unknown} title
 * @param {unknown} content
 * @param {DialogParts} parts
 * @returns {HTMLDialogElement}
 */
function openDialog(title, content, { action, submit, cancel, others, wide } = {}) {
  let isWaiting = false;
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isWaiting) return;
    isWaiting = true;
    const result = await submit?.();
    isWaiting = false;
    if (result !== null) dialog.close();
  };
  const form = el(
    "form",
    { onsubmit },
    el("h2", null, title),
    content,
    el(
      "div",
      { class: "buttons" },
      action && el("button", { class: "primary" }, action),
      others,
      button(cancel ?? (action ? "Cancel" : "Close"), () => dialog.close(), { name: "close" }),
    ),
  );
  const onclose = () => {
    dialog.remove();
    if (!hasDialog() && document.activeElement === document.body) view?.refocus?.();
  };
  const dialog = el("dialog", { class: wide && "wide", onclose }, form);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

const hasDialog = () => Boolean(document.querySelector("dialog[open]"));

/** @type {(text: string) => HTMLElement} */
const messageText = (text) =>
  el(
    "p",
    { class: "message" },
    text.split("`").map((piece, i) => (i % 2 ? el("code", null, piece) : piece)),
  );

/**
 * Gives null, as a job does that has failed.
 * @param {unknown} error
 */
function showError(error) {
  openDialog("That did not work", messageText(explanationOf(error).message));
  return null;
}

let toastTimer = 0;

/** @param {unknown[]} content */
function toast(...content) {
  clearTimeout(toastTimer);
  refill(byId("toast"), el("div", null, content));
  toastTimer = setTimeout(() => refill(byId("toast")), 7000);
}

/**
 * A button that says that it waits while its job is done, and shows what goes wrong.
 * @param {unknown} text
 * @param {() => Promise<unknown>} job
 * @param {Record<string, unknown>} attributes
 */
function slowButton(text, job, attributes = {}) {
  const onclick = async () => {
    if (own.ariaBusy) return;
    own.ariaBusy = "true";
    await job().catch(showError);
    own.ariaBusy = null;
  };
  const own = button(text, onclick, attributes);
  return own;
}

/** @type {(text: string) => HTMLElement} */
const waiting = (text) => el("p", { class: "waiting" }, el("progress"), text);

/**
 * The database keeps times in UTC.
 * @param {string} time
 */
const localTime = (time) =>
  new Date(`${time.replace(" ", "T").slice(0, 19)}Z`).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
