// @ts-check
// The view Ancestor: its frame, the proto-phonemes, the proto-forms and the innovations.

/**
 * @typedef {object} AncestorPart
 * @property {string} title
 * @property {(found: never) => unknown} draw It gets the answer to the request of its name.
 */

/** @type {Map<string, AncestorPart>} */
const ANCESTOR_PARTS = new Map();

/**
 * What every request of this view says: which sets, which ancestor, and at which revision.
 * @type {Query}
 */
let ancestorQuery = {};

/** @type {(sound: string) => string} */
const starred = (sound) => (sound === GAP ? "∅" : `*${sound.replaceAll(" ", "")}`);
/** @type {(text: string) => HTMLElement} */
const inIpa = (text) => el("bdi", { class: "ipa" }, text);
/** @type {(meaning: string) => HTMLElement} */
const meaningInSets = (meaning) =>
  el("a", { href: addressIn("sets", { meaning }) }, el("bdi", null, `‘${meaning}’`));

/** @type {(names: string[], most?: number) => HTMLElement} */
function someNames(names, most = 2) {
  const shown = names.length > most + 1 ? names.slice(0, most) : names;
  const rest = names.length > shown.length ? ` and ${names.length - shown.length} more` : "";
  return el("small", { title: names.join(", ") }, shown.join(", "), rest);
}

/** @type {(reflexes: Reflexes) => HTMLElement} */
const reflexList = (reflexes) =>
  firstFew(el("div"), reflexes, 6, (/** @type {Reflexes[0]} */ [sound, languages]) =>
    el("span", { class: "item" }, inIpa(sound === GAP ? "∅" : sound), " ", someNames(languages)),
  );

/** @param {ReviewedPattern} pattern */
function namePattern({ number: pattern, proto, named, reflexes }) {
  const [query, seen] = [ancestorQuery, shownRevision];
  const sound = textBox("sound", proto === GAP ? "∅" : proto, { required: true });
  const context = textBox("context", "", { placeholder: "Everywhere" });
  /** @param {string} given */
  const name = (given) =>
    save({ name: { pattern, sound: given, context: context.value } }, seen, "ancestor/name", query);
  const unname = async () => (await name("none")) && dialog.close();
  const dialog = openDialog(
    `Pattern ${pattern}`,
    [
      reflexList(reflexes),
      el(
        "div",
        { class: "fields" },
        labelled("Proto-phoneme", sound, "One segment, or 0 if the ancestor had no sound here."),
        labelled("Only in this context", context, "A context such as _ i splits the pattern."),
      ),
      caption("To merge two patterns, give them the same proto-phoneme."),
    ],
    {
      action: "Name it",
      submit: () => name(sound.value),
      others: named && button("Take my name back", unname),
    },
  );
  sound.select();
}

ANCESTOR_PARTS.set("phonemes", {
  title: "Phonemes",
  /** @param {{names: string[], inventory: string[], patterns: ReviewedPattern[]}} found */
  draw({ names, inventory, patterns }) {
    /** @param {ReviewedPattern} own */
    const cells = (own) => [
      [
        button(inIpa(own.proto ? starred(own.proto) : "?"), () => namePattern(own), {
          title: "Name this pattern",
          "data-pattern": own.number,
        }),
        own.named && el("span", { class: "tag" }, "yours"),
        names.length > 1 && small(" ", own.ancestor),
      ],
      own.number,
      own.sites,
      [reflexList(own.reflexes), own.context && small(own.context)],
      separated(own.meanings.map(meaningInSets)),
    ];
    return [
      lead(
        "Each correspondence pattern has one proto-phoneme. Click it to change it, and all ",
        "proposed forms follow.",
      ),
      el("p", { id: "inventory" }, inIpa(inventory.map(starred).join(" "))),
      listing(["Phoneme", "Pattern", "Sites", "Reflexes", "Examples"], patterns, cells, {
        most: 200,
        id: "patterns",
      }),
    ];
  },
});

/** @type {(forms: [ReviewedForm, string][], isTyped?: boolean) => Promise<Revised | null>} */
function acceptForms(forms, isTyped = false) {
  const given = forms.map(([own, form]) => ({
    language: own.ancestor,
    word: own.word_id,
    form,
    is_segmented: !isTyped,
  }));
  return save({ proto_forms: { forms: given, run: ancestorQuery.run || null } });
}

/** @param {ReviewedForm} own */
function correctForm(own) {
  const form = textBox("form", own.forms[0][0], { required: true });
  const hint = "Put spaces between the segments, or write the form whole.";
  openDialog(`‘${own.meaning}’`, [reflexList(own.reflexes), labelled(own.ancestor, form, hint)], {
    action: "Accept",
    submit: () => acceptForms([[own, form.value]], true),
  });
  form.select();
}

/** @param {ReviewedForm} own */
function formCells(own) {
  const [[best, probability], ...others] = own.forms;
  /** @type {(form: string, text: unknown) => HTMLElement} */
  const accept = (form, text) =>
    button(text, () => acceptForms([[own, form]]), { title: `Accept ${starred(form)}` });
  return [
    [meaningInSets(own.meaning), " ", small(own.label)],
    el("b", null, inIpa(starred(best))),
    own.is_accepted
      ? el("span", { class: "tag" }, "yours")
      : figure(probability, `${Math.round(100 * probability)}%`),
    reflexList(own.reflexes),
    el(
      "div",
      { class: "buttons" },
      !own.is_accepted && accept(best, "Accept"),
      others.slice(0, 2).map(([form]) => accept(form, inIpa(starred(form)))),
      button("Change…", () => correctForm(own)),
    ),
  ];
}

/** So many rows were drawn last, and are drawn again after a change. */
let formsDrawn = 0;

ANCESTOR_PARTS.set("forms", {
  title: "Forms",
  /** @param {{forms: ReviewedForm[]}} found */
  draw({ forms }) {
    const [search, area] = [searchBox("q", "Search", "A meaning or a form"), el("div")];
    /** @param {ReviewedForm} own */
    const isSought = (own) =>
      [own.meaning, starred(own.forms[0][0]), ...own.reflexes.map(([form]) => form)].some((text) =>
        folded(text).includes(folded(search.value.trim())),
      );
    const redraw = () => {
      const shown = forms.filter(isSought);
      const open = shown.filter((own) => !own.is_accepted);
      const acceptAll = () => acceptForms(open.map((own) => [own, own.forms[0][0]]));
      const names = ["Meaning", "Proto-form", "Probability", "Reflexes", ""];
      refill(
        area,
        listing(names, shown, formCells, { id: "forms", most: Math.max(100, formsDrawn) }),
        open.length > 1 &&
          el("p", null, slowButton(`Accept all ${number(open.length)} proposals`, acceptAll)),
      );
    };
    search.value = place.q ?? "";
    search.addEventListener("input", () => {
      replaceAddress("ancestor", { ...place, q: search.value });
      redraw();
    });
    redraw();
    return [
      lead(
        "A form that you accept becomes a word of the ancestor in your list. The more you accept ",
        "or correct, the better the other proposals become.",
      ),
      el("div", { class: "toolbar" }, search),
      area,
    ];
  },
});

/** @param {Branch} branch */
function branchRow({ depth, language, innovations }) {
  /** @param {Innovation} own */
  const item = (own) =>
    el("span", { class: "item", title: own.words }, own.change, " ", small(own.weight.toFixed(2)));
  return el(
    "li",
    { style: `--depth:${depth}` },
    language ? el("b", null, language) : "●",
    firstFew(el("div"), innovations, 4, item),
  );
}

ANCESTOR_PARTS.set("innovations", {
  title: "Innovations",
  /** @param {{tree: Branch[], conflicts: Innovation[]}} found */
  draw({ tree, conflicts }) {
    /** @param {Innovation} own */
    const cells = (own) => [
      own.change,
      own.weight.toFixed(2),
      own.origins,
      someNames(own.languages, 6),
      own.words,
    ];
    const names = ["Innovation", "Weight", "Origins", "Languages", "Examples"];
    return [
      lead(
        "Each subgroup is shown with the changes and new words that its languages share. The ",
        "weight is near 1 for an innovation that rarely happens twice.",
      ),
      panel(scroller(el("ul", { id: "subgroups" }, tree.map(branchRow)))),
      el("h2", null, "In conflict with the tree"),
      conflicts.length
        ? listing(names, conflicts, cells, { most: 30, id: "conflicts" })
        : lead("No innovation conflicts with the tree."),
    ];
  },
});

/** @type {(own: Overview, part: string, run: string, names: string[]) => HTMLElement} */
function ancestorHead(own, part, run, names) {
  const runs = own.runs.filter((found) => found.status === "finished" && found.has_sets);
  const sources = runs.map(({ id }) => [String(id), `Run ${id}`]);
  const languages = [...own.languages].sort(byName).map((name) => [name, name]);
  const parts = ["phonemes", "forms", "laws", "innovations"].map((name) => {
    const title = ANCESTOR_PARTS.get(name)?.title;
    const href = addressIn("ancestor", { ...place, part: name, q: "" });
    return el("a", { href, "aria-current": name === part && "page" }, title);
  });
  /** @type {(name: string) => (value: string) => void} */
  const choose = (name) => (value) => go("ancestor", { ...place, [name]: value });
  const sets = chooser("Sets", [["own", "My judgements"], ...sources], run, choose("run"));
  const ancestors = [["", "As usual"], ...languages];
  return el(
    "div",
    { class: "review-head" },
    el("h1", null, names.length === 1 ? names[0] : "Ancestor"),
    el("div", { class: "modes" }, parts),
    el("label", null, "Sets", sets),
    el(
      "label",
      null,
      "Ancestor",
      chooser("Ancestor", ancestors, place.proto ?? "", choose("proto")),
    ),
  );
}

/**
 * The user's judgements, unless most words are still to be reviewed and a run has sets for them.
 * @param {Overview} own
 */
function usualSets({ meanings, runs }) {
  const judged = meanings.reduce((sum, own) => sum + own.words - 2 * own.to_review, 0);
  const run = runs.find((own) => own.status === "finished" && own.has_sets);
  return judged < 0 && run ? String(run.id) : "own";
}

VIEWS.set("ancestor", {
  async show(asked, isCurrent) {
    formsDrawn = document.querySelectorAll("#forms tbody tr").length;
    await keepLaws();
    overview = undefined;
    const own = await currentOverview();
    const part = asked.part && ANCESTOR_PARTS.has(asked.part) ? asked.part : "phonemes";
    const sets = asked.run ?? usualSets(own);
    const run = sets === "own" ? null : Number(sets);
    const query = { list: own.dataset, revision: own.revision, run, proto: asked.proto };
    /** @type {{names: string[], notes: string[], problem?: string}} */
    const found = await get(`ancestor/${part}`, query).catch((error) => ({
      names: [],
      notes: [],
      problem: explanationOf(error).message,
    }));
    if (!isCurrent()) return;
    // What was typed while the answer was on its way must be stored, and shown again.
    if (await keepLaws()) return show();
    [shownRevision, ancestorQuery] = [own.revision, query];
    const draw = /** @type {AncestorPart} */ (ANCESTOR_PARTS.get(part)).draw;
    refill(
      byId("main"),
      ancestorHead(own, part, sets, found.names),
      found.problem ? notice(messageText(found.problem)) : draw(/** @type {never} */ (found)),
      found.notes.map((note) => notice(messageText(note))),
    );
  },
  async saved(_, kind) {
    if (kind !== "laws") showAnew(); // It may save laws, which must not wait for it in turn.
  },
});
