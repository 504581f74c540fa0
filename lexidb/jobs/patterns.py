"""Stored patterns and predictions, with the names of their languages, words and meanings."""

from collections.abc import Sequence

from lexidb.db.load_lexicon import StoredList
from lexidb.db.patterns import PatternRows, RunPrediction
from lexidb.writers.content import Irregular, Pattern, Proposal, SetKey


def described_patterns(stored: StoredList, rows: PatternRows) -> list[Pattern]:
    """Those that recur, the one with most sites first."""
    words = stored.words_by_id()
    languages = {key: name for name, key in stored.language_ids.items()}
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


def described_predictions(stored: StoredList, rows: Sequence[RunPrediction]) -> list[Proposal]:
    words = stored.words_by_id()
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
