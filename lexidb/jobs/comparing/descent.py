"""An ancestor's words with their reflexes, and what some laws make of them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexidb.db.laws import RunDerivation, RunLaw, RunLawWord
from lexidb.history.laws.derivation import EXAMPLE, EXCEPTION, Derivation, sounds_alone
from lexidb.history.laws.notation import Law
from lexidb.jobs.comparing.reconstruction import Reconstruction
from lexidb.jobs.detecting.comparison import certain_sets
from lexidb.lexicon.arrays import best_of_each
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.records import BOUNDARIES, Segments
from lexidb.sounds.aligned import AlignedRow, users_row
from lexidb.sounds.stress import stressed_segments, unstressed


class AncestralWord(NamedTuple):
    segments: Segments
    """With their stress."""
    word_id: int
    label: str


class Descendant(NamedTuple):
    word: int
    """The position of the ancestor's."""
    word_id: int
    segments: Segments


_Reflexes = defaultdict[str, list[Descendant]]


class Derived(NamedTuple):
    """For one language."""

    laws: list[RunLaw]
    law_words: list[RunLawWord]
    words: list[RunDerivation]
    lacking: list[tuple[Law, str]]
    """As `Derivation.lacking` gives them."""


@dataclass(frozen=True)
class Descent:
    words: Sequence[AncestralWord]
    reflexes: Mapping[str, Sequence[Descendant]]
    """By language."""

    @classmethod
    def of_reconstruction(cls, found: Reconstruction) -> "Descent":
        """A set has one form of the ancestor, and each language's most regular word."""
        comparison, cells = found.comparison, found.comparison.cells
        lexicon, ids = comparison.selection.lexicon, comparison.word_ids.tolist()
        given = {int(cells.sets[row]): int(cells.words[row]) for row in found.given}
        forms = {
            number: (stressed_segments(lexicon.transcriptions[word]), int(lexicon.words.id[word]))
            for number, word in given.items()
        }
        for number, (best, *_), attested in found.proposed:
            if attested is None:
                segments = tuple(map(cells.symbols.__getitem__, best.symbols))
                forms[number] = segments, ids[cells.first_row[number]]
        place, reflexes = {number: at for at, number in enumerate(sorted(forms))}, _Reflexes(list)
        rows = np.flatnonzero(cells.counts & ~np.isin(cells.language, found.ancestors))
        for row, number in zip(rows.tolist(), cells.sets[rows].tolist(), strict=True):
            if number in place:
                segments = _inherited_part(lexicon, int(cells.words[row]), given.get(number))
                reflexes[cells.languages[cells.language[row]]] += [
                    Descendant(place[number], ids[row], own)
                    for own in _with_parts(segments, forms[number][0])
                ]
        return cls([AncestralWord(*forms[x], comparison.labels[x]) for x in place], dict(reflexes))

    @classmethod
    def of_language(cls, lexicon: Lexicon, ancestor: str) -> "Descent":
        """A word's reflexes are those of its set or, if it has no judgement, of its meaning."""
        gold, ids, is_own = lexicon.judgements, lexicon.words.id.tolist(), lexicon.is_of([ancestor])
        sets, meanings = certain_sets(gold), lexicon.words.meaning.tolist()
        fellows = defaultdict[object, list[int]](list)
        for word in np.flatnonzero(~is_own & ~lexicon.loans).tolist():
            fellows[meanings[word]].append(word)
            fellows[sets.get(word)].append(word)
        fellows.pop(None, None)
        words, reflexes = list[AncestralWord](), _Reflexes(list)
        for own in np.flatnonzero(is_own).tolist():
            for word in fellows.get(sets.get(own) if gold.judged[own] else meanings[own], ()):
                parts = _with_parts(
                    _inherited_part(lexicon, word, own), lexicon.segmented.segments[own]
                )
                reflexes[lexicon.language_names[word]] += [
                    Descendant(len(words), ids[word], x) for x in parts
                ]
            label = "+".join(map(gold.label, sets.get(own, ())))
            words.append(
                AncestralWord(stressed_segments(lexicon.transcriptions[own]), ids[own], label)
            )
        return cls(words, dict(reflexes))

    def pairs(self, language: str) -> list[tuple[Segments, Segments]]:
        """Each of the ancestor's words that has a reflex, with the nearest."""
        older, attested = (
            [own.word for own in self.reflexes[language]],
            [own.segments for own in self.reflexes[language]],
        )
        words = [self.words[at].segments for at in older]
        distances, _ = Derivation([], words, attested).compared(np.arange(len(words)), attested)
        return [(words[at], attested[at]) for at in best_of_each(np.array(older), -distances)]

    def derived(self, language: str, laws: Sequence[Law], everything: bool = False) -> Derived:
        """The words that have a reflex in the language, or all. Each is compared with its nearest
        reflex, unless that is nearer still to another.
        """
        reflexes = self.reflexes.get(language, ())
        older = np.array([own.word for own in reflexes], np.int64)
        chosen = np.arange(len(self.words)) if everything else np.unique(older)
        attested, words = [own.segments for own in reflexes], [self.words[at] for at in chosen]
        derivation = Derivation(laws, [own.segments for own in words], attested)
        distances, verdicts = derivation.compared(older := chosen.searchsorted(older), attested)
        kept = best_of_each(older, -distances) if reflexes else older
        least = dict[int, float]()
        for at in kept[np.argsort(distances[kept], kind="stable")].tolist():
            least.setdefault(reflexes[at].word_id, distances[at])
        kept = kept[distances[kept] == [least[reflexes[at].word_id] for at in kept]]
        reflex_of, rows = {int(older[at]): reflexes[at] for at in kept}, []
        for at, (word, form) in enumerate(zip(words, derivation.forms, strict=True)):
            own, texts = reflex_of.get(at), (word.segments, map(unstressed, form))
            follows = own and sounds_alone(form) == sounds_alone(own.segments)
            head = language, int(chosen[at]) + 1, word.word_id, word.label
            older_text, text = map(" ".join, texts)
            rows.append(RunDerivation(*head, older_text, text, own and own.word_id, follows))
        verdicts, numbers = verdicts[kept].T, (chosen[older[kept]] + 1).tolist()
        counts = zip(
            *((verdicts == x).sum(axis=1).tolist() for x in (EXAMPLE, EXCEPTION)), strict=True
        )
        return Derived(
            [RunLaw(language, at + 1, str(laws[at]), *own) for at, own in enumerate(counts)],
            [
                RunLawWord(language, law + 1, numbers[word], bool(verdicts[law, word] == EXAMPLE))
                for law, word in np.argwhere(verdicts >= EXAMPLE).tolist()
            ],
            rows,
            derivation.lacking(),
        )


def _with_parts(word: Segments, ancestral: Segments) -> list[Segments]:
    """The word and, if it has more morphemes than the ancestor's, each run of as many as that."""
    starts = [0, *(at + 1 for at, own in enumerate(word) if own in BOUNDARIES), len(word) + 1]
    size = 1 + sum(own in BOUNDARIES for own in ancestral)
    parts = (word[first : end - 1] for first, end in zip(starts, starts[size:], strict=False))
    return list(dict.fromkeys([word, *filter(None, parts)]))


def _inherited_part(lexicon: Lexicon, word: int, ancestral: int | None) -> Segments:
    """Without what the user's alignment has in brackets, unless the ancestor has such a part."""
    words, extra = lexicon.segmented, lexicon.words.extra
    if "(" not in (text := users_row(extra[word])):
        return words.segments[word]
    places = (row := AlignedRow.parse(text)).places(sounds := words.sounds[word])
    if not places or (ancestral is not None and "(" in users_row(extra[ancestral])):
        return words.segments[word]
    return tuple(own for own, at in zip(sounds, places, strict=True) if at not in row.aside)
