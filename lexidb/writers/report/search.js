// Finding words by whatever a reader types or pastes.

/** Text without case or diacritics, and with one kind of apostrophe and of hyphen. */
const folded = (text) =>
  text
    .replace(/[‘’‛ʻʼʽʾʿ`´′ꞌ]/g, "'")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[‐-―−]/g, "-")
    .replace(/ß/g, "ss")
    .replace(/ς/g, "σ");

/** Folded text as one types it without special letters: glowa for głowa. */
const PLAIN = new Map(data.plain);
const plain = (text) => text.replace(/[^\0-&(-~]/gu, (letter) => PLAIN.get(letter) ?? "");

/** Each text folded, and then plain. All are done at one go, which is many times faster. */
function searchable(texts, dropped = /$^/g) {
  const all = folded(texts.join("\0")).replace(dropped, "");
  return [all, plain(all)].map((own) => own.split("\0"));
}

const searchIndex = once(() => ({
  languages: searchable(data.languages),
  meanings: searchable(data.meanings),
  labels: searchable(data.labels),
  forms: searchable(words.form),
  sounds: searchable(words.cells, /[-+_ ]/g),
  gold: searchable(words.gold)[0],
}));

/** The terms of a query. Commas and the like only part them, and quotation marks enclose them. */
const termsOf = (query) =>
  folded(query)
    .replace(/(?<=^|\s)'([^']+)'(?=$|[\s,;])/g, "$1")
    .split(/[\s,;:()[\]"“”„«»/*]+/)
    .filter(Boolean);

/** 2 if the text is the term, 1 if it holds it, and else 0. */
function fit([own, typed], i, term) {
  if (own[i] === term || typed[i] === term) return 2;
  return Number(own[i].includes(term) || typed[i].includes(term));
}

/** For each word, how well it fits the query, or 0. Null if the query asks for nothing. */
function fitsOf(query) {
  if (!query.trim()) return null;
  const index = searchIndex();
  const label = folded(query)
    .trim()
    .match(/^set[\s:]+(.+)$/)?.[1];
  for (const labelOf of label ? [(x) => index.labels[0][words.set[x]], (x) => index.gold[x]] : []) {
    const found = Uint16Array.from(words.set, (_, word) => labelOf(word) === label);
    if (found.includes(1)) return found;
  }
  const terms = termsOf(query);
  const fits = new Uint16Array(words.set.length).fill(1);
  for (const term of terms.length ? terms : [query.trim()]) {
    const [languages, meanings] = [index.languages, index.meanings].map((names) =>
      names[0].map((_, i) => fit(names, i, term)),
    );
    for (let word = 0; word < fits.length; word++) {
      if (!fits[word]) continue;
      const best = Math.max(
        languages[words.language[word]],
        1.5 * meanings[words.meaning[word]],
        fit(index.forms, word, term),
        fit(index.sounds, word, term),
        2 * (index.labels[0][words.set[word]] === term || index.gold[word] === term),
      );
      fits[word] = best && fits[word] + Math.floor(best);
    }
  }
  return fits;
}
