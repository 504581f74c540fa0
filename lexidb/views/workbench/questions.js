// @ts-check
// The view Questions: one question at a time, and the sets as the last answer has left them.

/**
 * @typedef {{meaning: string, language_a: string, form_a: string, language_b: string | null,
 *   form_b: string | null, probability: number, alignment_a: string, alignment_b: string | null,
 *   group_a: string, group_b: string | null, evidence: string, word_a: number,
 *   word_b: number | null}} Question
 * @typedef {{message: string, answers: [number, number, string][]}} Contradiction
 * @typedef {{questions: Question[], run: number, dataset: string, revision: number, words: number,
 *   unlearned: number, errors: number | null, contradictions: Contradiction[],
 *   remarks: string[], sounds: [string, string, string][]}} Asked
 */

const ANSWERS = new Map([
  ["y", "yes"],
  ["n", "no"],
  ["u", "unsure"],
]);

/**
 * The question on the screen. There is none from an answer until the next is drawn, so that a
 * second key press cannot answer one that she has not seen.
 * @type {Question | undefined}
 */
let openQuestion;
/** @type {{list: string | undefined, question: Question} | undefined} */
let lastAnswered;

/** @param {string} answer */
async function answerQuestion(answer) {
  const question = openQuestion;
  if (!question) return;
  [openQuestion, lastAnswered] = [undefined, { list: place.list, question }];
  const { word_a, word_b } = question;
  if (!(await save({ answer: { word_a, word_b, answer } })) && !openQuestion)
    openQuestion = byId("main").querySelector(`[data-asked="${word_a} ${word_b}"]`)
      ? question
      : undefined;
}

/** @type {(own: Question, run: number) => HTMLElement} */
function questionPanel(own, run) {
  const sides = [
    [own.language_a, own.form_a, own.alignment_a, own.group_a],
    [own.language_b, own.form_b, own.alignment_b, own.group_b],
  ].filter(([language]) => language !== null);
  const named = sides.map(([language, form]) => [
    el("bdi", null, language),
    " ",
    el("bdi", { class: "word" }, form),
  ]);
  const aligned = sides.map(([language, form, sounds]) =>
    el(
      "tr",
      null,
      el("th", { class: "language" }, el("bdi", null, language)),
      el("th", { class: "form" }, el("bdi", null, form)),
      sounds?.split(" ").map((sound) => el("td", null, soundCell(sound))),
    ),
  );
  const buttons = [...ANSWERS].map(([key, text]) =>
    button([text[0].toUpperCase() + text.slice(1), keyCap(key.toUpperCase())], () =>
      answerQuestion(text),
    ),
  );
  const why = () => explainPair(run, own.word_a, own.word_b ?? 0);
  return el(
    "div",
    { class: "panel", id: "question", "data-asked": `${own.word_a} ${own.word_b}` },
    el(
      "h2",
      null,
      own.word_b ? ["Are ", separated(named, " and ")] : ["Is ", named],
      glossOf(own.meaning),
      own.word_b ? " cognate?" : " a loan?",
    ),
    el("div", { class: "aligning" }, el("table", null, aligned)),
    el("div", { class: "buttons" }, buttons, own.word_b && button("Why?", why)),
    sides.map(
      ([, form, , group]) =>
        group && el("p", null, "With ", el("bdi", { class: "word" }, form), ": ", group),
    ),
    caption(`lexidb gives that a probability of ${own.probability.toFixed(2)}. ${own.evidence}`),
  );
}

/** @param {Contradiction} found */
function contradictionNotice({ message, answers }) {
  const back = answers.map(([word_a, word_b, text]) =>
    button(`Take back that ${text}`, () => save({ answer: { word_a, word_b, answer: "none" } })),
  );
  return el("div", { class: "notice problem" }, messageText(message), back);
}

/** @type {(found: ReviewedMeaning, question: Question) => HTMLElement} */
function answeredSets({ meaning, sets, run }, { word_a, word_b }) {
  /** @param {ReviewedWord} word */
  const entry = ({ word_id: id, language, form, loan }) =>
    el(
      id === word_a || id === word_b ? "mark" : "span",
      null,
      el("bdi", { class: "word" }, form),
      small(" ", el("bdi", null, language), loan && ", loan"),
    );
  const lone = sets.filter((set) => set.words.length === 1).flatMap((set) => set.words);
  return el(
    "div",
    { class: "panel", id: "answered" },
    el("h3", null, "After your last answer, these are the sets of", glossOf(meaning)),
    el(
      "ul",
      null,
      sets.map((set) => set.words[1] && el("li", null, separated(set.words.map(entry)))),
      lone.length > 0 && el("li", null, "No cognate: ", separated(lone.map(entry))),
    ),
    el("a", { href: addressIn("sets", { meaning, run }) }, "Review this meaning"),
  );
}

/** @type {(asked: Asked, isOfLoans: boolean) => HTMLElement} */
function questionsHead({ dataset, run, words, errors, unlearned }, isOfLoans) {
  /** @type {(about: string, text: string) => HTMLElement} */
  const mode = (about, text) => {
    const href = addressIn("questions", { ...place, about });
    return el("a", { href, "aria-current": Boolean(about) === isOfLoans && "true" }, text);
  };
  const learn = () => followRun(post("learn", { list: dataset, run }));
  const send = async () => {
    /** @type {{download: string}} */
    const file = await post("questions", { list: dataset, run, loans: isOfLoans });
    saveDownload(file.download);
  };
  return el(
    "div",
    { class: "review-head" },
    el("h1", null, "Questions"),
    el("span", { class: "modes" }, mode("", "Cognates"), mode("loans", "Loans")),
    slowButton("Download for a colleague", send),
    unlearned > 0 &&
      slowButton(`Learn from ${some(unlearned, "new answer")}`, learn, { class: "primary" }),
    el(
      "p",
      { class: "caption", id: "left" },
      `The questions are about run ${run}. `,
      errors !== null &&
        `About ${number(errors)} of its ${some(words, "word")} are probably still misplaced.`,
      isOfLoans && "The likeliest loans come first.",
    ),
  );
}

VIEWS.set("questions", {
  async show(asked, isCurrent) {
    openQuestion = undefined;
    const own = await currentOverview();
    const [run, loans] = [Number(asked.run ?? proposingRuns(own)[0]?.id), asked.about === "loans"];
    if (!run) {
      if (!isCurrent()) return;
      shownRevision = own.revision;
      const text = lead("There are no questions yet. They come from a run.");
      return refill(byId("main"), el("h1", null, "Questions"), text, runForm(own));
    }
    /** @type {Asked} */
    const found = await get("question", { run, loans });
    if (!isCurrent()) return;
    [shownRevision, [openQuestion]] = [found.revision, found.questions];
    for (const [sound, name, colour] of found.sounds) soundClasses.set(sound, { name, colour });
    refill(
      byId("main"),
      questionsHead(found, loans),
      found.contradictions.slice(0, 5).map(contradictionNotice),
      openQuestion
        ? questionPanel(openQuestion, run)
        : !found.remarks.length && notice("No question is left that is likely to change anything."),
      found.remarks.map((text) => notice(text)),
    );
    const last = lastAnswered?.list === own.dataset ? lastAnswered.question : undefined;
    if (!last) return;
    /** @type {ReviewedMeaning | null} */
    const sets = await get("meaning", { list: own.dataset, run, meaning: last.meaning }).catch(
      () => null,
    );
    if (sets && isCurrent()) byId("main").append(answeredSets(sets, last));
  },
  saved: () => show(),
  press({ repeat }, key) {
    const answer = ANSWERS.get(key);
    if (answer && !repeat) answerQuestion(answer);
    return Boolean(answer);
  },
  keys: () => [...ANSWERS].map(([key, text]) => [key.toUpperCase(), `Answer ${text}.`]),
});
