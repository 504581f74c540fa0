"""Stored patterns and predictions, with the names of their languages, words and meanings."""

from collections.abc import Sequence

from lexidb.db.patterns import PatternRows, RunPrediction
from lexidb.lexicon.model import Lexicon
from lexidb.writers.publication import Irregular, Pattern, Proposal, SetKey


def described_patterns(dataset: Lexicon, rows: PatternRows) -> list[Pattern]:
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
    return list(found.values())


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
