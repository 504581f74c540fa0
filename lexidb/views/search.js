// Finding words and sounds by whatever a reader types or pastes.

const searchIndex = part("search");
restRead.then(searchIndex);

/** The terms of a query. Commas and the like only part them, and quotation marks enclose them. */
const termsOf = (query) =>
  folded(query)
    .replace(/(?<=^|\s)'([^']+)'(?=$|[\s,;])/g, "$1")
    .split(/[\s,;()[\]"“”„«»/*|]+/)
    .filter(Boolean);

/** 2 if one of the texts between bars is the term, 1 if one holds it, and else 0. */
const fit = (texts, term) => (texts.includes(term) ? 1 + texts.includes(`|${term}|`) : 0);

/** A colon may be a length mark, and a name may end in ‘?’. If nothing has them, they only part. */
function asFound(term) {
  const parts = term.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
  if (!parts.length || parts[0] === term) return [term];
  const isFound = (own) =>
    Object.values(searchIndex()).some((all) => all.some((texts) => texts.includes(own)));
  const inner = term.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, "");
  const found = [term, term.replace(/[?!.]+$/, ""), inner].find(isFound);
  return found ? [found] : parts;
}

/** For each word, how well it fits the query, or 0. Null if the query asks for nothing. */
function fitsOf(query) {
  if (!query.trim()) return null;
  const index = searchIndex();
  const label = folded(query)
    .trim()
    .match(/^set[\s:]+(.+)$/)?.[1];
  const asked = [label, label?.replace(/[?!.,;]+$/, "")];
  for (const [labels, of] of label
    ? [
        [index.labels, words.set],
        [index.gold, words.gold],
      ]
    : []) {
    const found = Uint16Array.from(of, (own) => asked.some((x) => fit(labels[own], x) === 2));
    if (found.includes(1)) return found;
  }
  const terms = termsOf(query).flatMap(asFound);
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

/** One spelling for all that are the same sound. Unlike in a word, its diacritics count. */
const spelling = (sound) =>
  sound
    .normalize("NFD")
    .replace(/[\s\u035c\u0361*/[\]]|(?<=.)[?,]/g, "")
    .replace(/[ɡʦʣʧʤʨʥː]/g, (letter) => PLAIN_IPA[letter])
    .replace(/[’ʼ]/g, "'")
    .replace(/^[‐-―−∅]$/, GAP);

/** The list's sounds that a text stands for. If there is none, Th may stand for tʰ, and 53 for ⁵³. */
function soundsTyped(text) {
  const all = [GAP, ...soundClasses.keys()];
  const loosely = (sound) => spelling(sound).normalize("NFKD").toLowerCase();
  const [exact, loose] = [spelling, loosely].map((key) => all.filter((x) => key(x) === key(text)));
  return new Set(exact.length ? exact : loose);
}
