"""Stored patterns, predictions and laws, with the names of their languages, words and meanings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from lexidb.db.laws import RunDerivation, RunLaw, RunLawWord, RunPhoneme
from lexidb.db.patterns import PatternRows, RunPrediction
from lexidb.lexicon.model import Lexicon
from lexidb.writers.paper_tables import EXAMPLES
from lexidb.writers.publication import Irregular, Pattern, Proposal, SetKey, SoundLaw


def described_patterns(
    dataset: Lexicon, rows: PatternRows, phonemes: Iterable[RunPhoneme] = ()
) -> list[Pattern]:
    """Those that recur, the one with most sites first."""
    words = dataset.by_id([*(x[3] for x in rows.sites), *(x[0] for x in rows.exceptions)])
    languages = dataset.languages.name_of
    found = {own[0]: Pattern(*own, {}, [], [], []) for own in rows.patterns if own[1] > 1}
    for key, language, segment, attested in rows.reflexes:
        if key in found:
            found[key].reflexes[languages[language]] = segment
            found[key].once.extend([languages[language]] * (attested == 1))
    for _, _, key, word_id, label in rows.sites:
        if key in found:
            found[key].sets.append(SetKey(words[word_id].meaning, label))
    for word_id, _, key, segment, expected in rows.exceptions:
        if key in found:
            word = words[word_id]
            found[key].exceptions.append(
                Irregular(word.language, word.meaning, word.form, segment, expected)
            )
    for key, ancestor, sound, named in phonemes:
        if key in found:
            found[key] = found[key]._replace(ancestor=ancestor, proto=sound, named=bool(named))
    return list(found.values())


def described_laws(
    dataset: Lexicon,
    laws: Iterable[RunLaw],
    law_words: Iterable[RunLawWord],
    derivations: Iterable[RunDerivation],
) -> list[SoundLaw]:
    """A law's first examples are those that follow wholly."""
    derived, shown = {own[:2]: own for own in derivations}, defaultdict(list)
    for language, position, number, is_example in law_words:
        shown[language, position, bool(is_example)].append(derived[language, number])
    first = {key: sorted(own, key=lambda x: not x.follows)[:EXAMPLES] for key, own in shown.items()}
    ids = {
        key for own in first.values() for x in own for key in (x.word_id, x.attested_word_id) if key
    }
    words = dataset.by_id(ids)

    def text(rows: list[RunDerivation]) -> str:
        return ", ".join(
            f"*{own.ancestor.replace(' ', '')} > {words[own.attested_word_id or 0].form} "
            f"‘{words[own.word_id].meaning}’"
            for own in rows
        )

    return [
        SoundLaw(*own, *(text(first.get((*own[:2], x), [])) for x in (True, False))) for own in laws
    ]


def described_predictions(dataset: Lexicon, rows: Sequence[RunPrediction]) -> list[Proposal]:
    words = dataset.by_id(key for x in rows for key in (x.word_id, x.attested_word_id) if key)
    return [
        Proposal(
            row.language,
            words[row.word_id].meaning,
            row.label,
            row.rank,
            row.segments,
            row.probability,
            words[row.attested_word_id].form if row.attested_word_id else None,
            row.patterns,
        )
        for row in rows
    ]
