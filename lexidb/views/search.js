// Finding words by whatever a reader types or pastes.

const searchIndex = part("search");
restRead.then(searchIndex);

/** The terms of a query. Commas and the like only part them, and quotation marks enclose them. */
const termsOf = (query) =>
  folded(query)
    .replace(/(?<=^|\s)'([^']+)'(?=$|[\s,;])/g, "$1")
    .split(/[\s,;:()[\]"“”„«»/*|]+/)
    .filter(Boolean);

/** 2 if one of the texts between bars is the term, 1 if one holds it, and else 0. */
const fit = (texts, term) => (texts.includes(term) ? 1 + texts.includes(`|${term}|`) : 0);

/** For each word, how well it fits the query, or 0. Null if the query asks for nothing. */
function fitsOf(query) {
  if (!query.trim()) return null;
  const index = searchIndex();
  const label = folded(query)
    .trim()
    .match(/^set[\s:]+(.+)$/)?.[1];
  for (const [labels, of] of label
    ? [
        [index.labels, words.set],
        [index.gold, words.gold],
      ]
    : []) {
    const found = Uint16Array.from(of, (own) => fit(labels[own], label) === 2);
    if (found.includes(1)) return found;
  }
  const terms = termsOf(query);
  const fits = new Uint16Array(words.set.length).fill(1);
  for (const term of terms.length ? terms : [query.trim()]) {
    const [languages, meanings, labels, gold] = ["languages", "meanings", "labels", "gold"].map(
      (own) => index[own].map((texts) => fit(texts, term)),
    );
    for (let word = 0; word < fits.length; word++) {
      if (!fits[word]) continue;
      const best = Math.max(
        languages[words.language[word]],
        1.5 * meanings[words.meaning[word]],
        fit(index.words[word], term),
        2 & (labels[words.set[word]] | gold[words.gold[word]]),
      );
      fits[word] = best && fits[word] + Math.floor(best);
    }
  }
  return fits;
}
