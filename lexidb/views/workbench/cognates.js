// @ts-check
// A word's likeliest cognates in any meaning, to take into its etymon or to put out of it.

/**
 * @typedef {{word_id: number, language: string, form: string, meaning: string,
 *   probability: number, as_predicted: boolean, sounds: string, senses: string}} LikelyCognate
 */

/** @param {Row[]} chosen One word. */
async function showCognates([{ word, set }]) {
  const run = review?.run;
  const area = el("div", { id: "cognates" });
  /** @param {LikelyCognate} other */
  const choice = ({ word_id: id }) => {
    /** @type {(text: string, correction: object) => HTMLElement} */
    const offer = (text, correction) =>
      button(text, () => {
        dialog.close();
        save({ correct: { ...correction, run } });
      });
    if (set.words.some((own) => own.word_id === id))
      return offer("Put it out", { action: "split", words: [id] });
    return [
      offer("Take it in", { action: "move", words: [id], target: word.word_id }),
      " ",
      offer("Join the etyma", { action: "merge", words: [word.word_id, id] }),
    ];
  };
  /** @param {LikelyCognate} other */
  const line = (other) =>
    el(
      "tr",
      null,
      el("td", { class: "language" }, el("bdi", null, other.language)),
      el(
        "td",
        { class: "form" },
        el("bdi", null, other.form),
        glossOf(other.meaning),
        other.as_predicted && el("span", { class: "tag" }, "as predicted"),
        caption(`${other.sounds}; ${other.senses}`),
      ),
      el("td", null, other.probability.toFixed(2)),
      el("td", null, choice(other)),
    );
  let asked = "";
  /** @param {string} language */
  const search = async (language) => {
    asked = language;
    refill(area, waiting("Searching…"));
    const query = { list: place.list, run, word: word.word_id, language };
    const content = await get("cognates", query).then(
      (/** @type {LikelyCognate[]} */ found) => scroller(el("table", null, found.map(line))),
      (error) => messageText(explanationOf(error).message),
    );
    if (asked === language) refill(area, content);
  };
  const names = (overview?.languages ?? []).map((name) => [name, name]);
  const where = chooser("Language", [["", "All the others"], ...names], "", search);
  const dialog = openDialog(
    [`The likeliest cognates of ${word.language} `, el("bdi", null, word.form)],
    [labelled("Search in", where), area],
    { wide: true },
  );
  await search("");
}

/** @type {(meaning: string) => HTMLElement} */
const glossOf = (meaning) => el("span", { class: "gloss" }, " ‘", el("bdi", null, meaning), "’");
