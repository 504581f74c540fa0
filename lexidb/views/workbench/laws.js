// @ts-check
// Writing sound laws, and seeing at once which words they mend and which they break.

const LAWS_EXAMPLE = "Tongan:\n  t > s / _ i\n  r > ∅\n\nMaori, Tahitian:\n  l > r\n  ʔ > ∅";
const [TRY_AFTER, SAVE_AFTER] = [60, 1500];

/**
 * Stores what has been typed and not yet stored. Gives whether that made a new revision.
 * @type {() => Promise<boolean>}
 */
let keepLaws = async () => false;
addEventListener("hashchange", () => keepLaws());

/** @type {(text: string | null) => HTMLElement} */
const asWord = (text) => inIpa((text ?? "").replaceAll(" ", ""));

/** @type {(text: string, word: DerivedWord) => Promise<void>} */
async function showSteps(text, { language, meaning, ancestor, attested }) {
  /** @type {{position: number, law: string, form: string}[]} */
  const steps = await post("ancestor/steps", ancestorQuery, { text, language, ancestor });
  const rows = [
    [inIpa(starred(ancestor)), "The ancestor's form"],
    ...steps.map((own) => [asWord(own.form), `${own.position}. `, inIpa(own.law)]),
    [asWord(attested), "The attested word"],
  ];
  openDialog(`${language}, ‘${meaning}’`, glossary(rows));
}

/** @type {(title: string, id: string, found: SomeWords, text: string) => unknown} */
function derivedWords(title, id, { count, words }, text) {
  const isChange = id !== "wrong";
  /** @param {DerivedWord} own */
  const cells = (own) => [
    [meaningInSets(own.meaning), isChange && [" ", small(own.language)]],
    inIpa(starred(own.ancestor)),
    ...(isChange ? [asWord(own.before)] : []),
    slowButton(asWord(own.derived), () => showSteps(text, own), {
      class: "derived",
      title: "Show each step",
    }),
    asWord(own.attested),
  ];
  const names = ["Meaning", "Ancestor", ...(isChange ? ["Before"] : []), "Derived", "Attested"];
  const rest = count > words.length && caption(`The first ${words.length} can be shown.`);
  const heading = el("h3", { class: id }, `${title} ${some(count, "word")}`);
  return (
    count > 0 && [heading, listing(names, words, cells, { id, most: isChange ? 8 : 30 }), rest]
  );
}

class LawEditor {
  /** @param {StoredLaws} found */
  constructor({ text, languages }) {
    /** @type {HTMLTextAreaElement} */
    this.box = el("textarea", {
      id: "laws",
      "aria-label": "Sound laws",
      placeholder: LAWS_EXAMPLE,
      spellcheck: "false",
      autocapitalize: "off",
      wrap: "off",
      oninput: () => this.typed(),
      onblur: () => this.keep(),
    });
    this.box.value = text;
    /** As it was stored, as it was before this line was changed, and when it last had no mistake. */
    this.stored = this.before = this.sound = this.box.value;
    this.line = this.trying = this.saving = this.tries = 0;
    this.list = place.list;
    this.language = place.language ?? "";
    this.languages = languages;
    this.mistakes = el("div", { id: "mistakes", "aria-live": "polite" });
    this.results = el("div", { id: "trial" });
    this.unsaved = el("div");
    /** @type {Promise<unknown>} */
    this.storing = Promise.resolve();
  }

  typed() {
    const line = this.box.value.slice(0, this.box.selectionStart).split("\n").length;
    if (line !== this.line) [this.before, this.line] = [this.sound, line];
    this.box.classList.add("editing");
    this.results.ariaBusy = "true";
    clearTimeout(this.trying);
    clearTimeout(this.saving);
    this.trying = setTimeout(() => this.tryOut(), TRY_AFTER);
    this.saving = setTimeout(() => this.keep(), SAVE_AFTER);
  }

  /** Even laws with mistakes are stored, so that nothing typed is lost. */
  async keep() {
    clearTimeout(this.saving);
    const [text, earlier] = [this.box.value, this.stored];
    if (text === earlier || this.list !== place.list) {
      await this.storing;
      const isSafe = this.box.value === this.stored && !this.unsaved.hasChildNodes();
      if (isSafe) this.box.classList.remove("editing");
      return false;
    }
    this.stored = text;
    const storing = save({ laws: { text, is_draft: true } });
    this.storing = storing;
    if (await storing) {
      if (this.box.value === text) this.box.classList.remove("editing");
      refill(this.unsaved);
      return true;
    }
    const again = () => {
      this.stored = earlier;
      this.keep();
    };
    const buttons = [
      button("Save them", again, { name: "again" }),
      " ",
      button("Show the stored laws", showAnew),
    ];
    refill(
      this.unsaved,
      el("p", { class: "notice problem" }, "These laws are not saved. ", buttons),
    );
    return false;
  }

  /** @param {string} text */
  replace(text) {
    [this.box.value, this.line] = [text, 0];
    this.typed();
    return this.keep();
  }

  /** @param {number} line */
  select(line) {
    const lines = this.box.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, own) => sum + own.length + 1, 0);
    this.box.focus();
    this.box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.box.scrollTop = ((line - 4) * this.box.scrollHeight) / lines.length;
  }

  async tryOut() {
    const [text, attempt] = [this.box.value, ++this.tries];
    const asked = { text, before: this.before, language: this.language };
    this.results.ariaBusy = "true";
    try {
      /** @type {Trial} */
      const found = await post("ancestor/trial", ancestorQuery, asked);
      if (attempt === this.tries) this.draw(found, text);
    } catch (error) {
      refill(this.mistakes, notice(messageText(explanationOf(error).message)));
    }
    if (attempt === this.tries && text === this.box.value) this.results.ariaBusy = null;
  }

  /** @type {(found: Trial, text: string) => void} */
  draw(found, text) {
    /** @param {{line: number, text: string}} own */
    const mistake = (own) => [
      button(`Line ${own.line}`, () => this.select(own.line)),
      messageText(own.text),
    ];
    refill(this.mistakes, [
      found.mistakes.map((own) => el("div", { class: "notice problem" }, mistake(own))),
      found.remarks.map((own) => notice(own)),
    ]);
    this.results.classList.toggle("outdated", found.mistakes.length > 0);
    if (found.mistakes.length) return;
    [this.sound, this.language] = [text, found.language];
    const { mended, broken, changed, wrong, following } = found;
    const effects = [
      derivedWords("Your change mends", "mended", mended, text),
      derivedWords("Your change breaks", "broken", broken, text),
      derivedWords("Your change alters, but does not mend,", "changed", changed, text),
    ].filter(Boolean);
    const count = `${number(following)} of ${some(following + wrong.count, "word")} follow.`;
    refill(
      this.results,
      el("div", { class: "row" }, this.chooser(), el("b", { id: "following" }, count)),
      effects.length ? effects : text !== this.before && lead("Your change alters no word."),
      found.laws.length > 0 && this.lawTable(found.laws),
      derivedWords("The laws do not give", "wrong", wrong, text),
    );
  }

  chooser() {
    const names = this.languages.map((name) => [name, name]);
    return chooser("Language", names, this.language, (language) => {
      [this.language, this.before] = [language, this.sound];
      replaceAddress("ancestor", { ...place, language });
      this.tryOut();
    });
  }

  /** @param {TriedLaw[]} laws */
  lawTable(laws) {
    /** @param {TriedLaw} own */
    const cells = (own) => [
      button(inIpa(own.law), () => this.select(own.line), { class: "derived" }),
      [own.examples, " ", small(own.first_examples)],
      [own.exceptions, " ", small(own.first_exceptions)],
    ];
    return listing(["Law", "Examples", "Exceptions"], laws, cells, { most: 12, id: "tried" });
  }
}

ANCESTOR_PARTS.set("laws", {
  title: "Laws",
  /** @param {StoredLaws} found */
  draw(found) {
    const editor = new LawEditor(found);
    const { list, run, proto } = ancestorQuery;
    const find = () => followRun(post("ancestor/find", { list, run, proto }));
    const take = () => editor.replace(found.found);
    keepLaws = () => editor.keep();
    editor.tryOut();
    const buttons = [
      slowButton("Find laws", find, { class: found.text || found.run ? "plain" : "primary" }),
      found.run &&
        slowButton(
          `${found.text ? "Replace mine by" : "Take"} the laws of run ${found.run}`,
          take,
          {
            class: found.text ? "plain" : "primary",
          },
        ),
    ];
    return [
      lead(
        "Write a language's name with a colon, and below it its laws in their order. Put spaces ",
        "between segments. What you type is saved as you go.",
      ),
      el(
        "div",
        { class: "laws" },
        el(
          "div",
          null,
          el("div", { class: "buttons" }, buttons),
          editor.box,
          editor.unsaved,
          editor.mistakes,
        ),
        editor.results,
      ),
    ];
  },
});
