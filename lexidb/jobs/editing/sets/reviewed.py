"""Corrections of the sets as they are shown in a review, where some words are only proposed.

The proposed words of the sets that a correction touches are stored first, as the run's. So what the
reviewer saw stays as it was, except for what she changed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from lexidb.errors import BadArgument, NotFound
from lexidb.jobs.editing.loaded import Loaded
from lexidb.jobs.editing.sets.shown import (
    ShownSet,
    load_proposals,
    shown_etyma,
    shown_sets,
    users_rows,
)
from lexidb.jobs.editing.sets.wording import named
from lexidb.jobs.editing.wording import with_cell
from lexidb.lexicon.corrections import Corrections, Part, memberships
from lexidb.lexicon.records import BOUNDARIES
from lexidb.lexicon.state import SetName, Word
from lexidb.lexicon.trained import GAP
from lexidb.sounds.aligned import AlignedRow, is_alignment
from lexidb.writers.alignments import with_boundaries

Picked: TypeAlias = int | tuple[int, int]
"""A word_id, or a word_id and the place of one of its morphemes, from 1."""


@dataclass(frozen=True)
class CorrectSets:
    action: Literal["merge", "split", "move", "confirm", "doubt", "undoubt", "unjudge"]
    """`merge` joins the whole sets that the words are in. The others concern just the words."""
    words: Sequence[Picked]
    """Of one meaning, unless the run has joined sets into etyma."""
    run: int | None = None
    """The run whose proposals were shown."""
    target: Picked | None = None
    """For `move`, a word of the set to move them to."""

    def apply(self, loaded: Loaded) -> str:
        if (self.target is None) == (self.action == "move"):
            raise BadArgument("A move needs a word of the set to move to, and only a move does.")
        parts = list(dict.fromkeys(map(_part, self.words)))
        target = [] if self.target is None or not parts else [_part(self.target)]
        review = _Review(loaded, parts + target, self.run, self.action == "merge")
        what, sets = review.titles(parts), review.sets
        if self.action == "unjudge":
            for part in parts:
                sets.leave(part)
            return review.finish(f"Take back the judgement of {what}")
        names = {part: review.store(part) for part in parts + target}
        match self.action:
            case "merge":
                said = f"Merge the sets of {what} as {review.merge(parts).label}"
            case "split":
                sets.unlink(name := sets.split(parts), review.words)
                said = f"Split off {what} as the set {name.label}"
            case "move":
                sets.move(parts, name := names[target[0]] or sets.set_for(target[0]))
                said = f"Move {what} to the set {name.label}"
            case "confirm":
                sets.check(part.word for part in parts if not part.morpheme)
                said = f"Confirm {'all the sets' if review.is_all(parts) else what}"
            case "doubt" | "undoubt":
                for part in parts:
                    sets.doubt(part, names[part] or sets.set_for(part), self.action == "doubt")
                said = f"Mark {what} as {'doubtful' if self.action == 'doubt' else 'certain'}"
            case _:
                raise BadArgument(f"There is no correction {self.action!r}.")
        return review.finish(said)


@dataclass(frozen=True)
class AlignWords:
    words: Sequence[Picked]
    """Those of one set."""
    rows: Sequence[str]
    """For each, its sounds and gaps, with round brackets around the columns that are set aside."""
    run: int | None = None
    other_morphemes: Sequence[tuple[int, int, str]] = ()
    """A word's cell has a row for each of its morphemes. These are for those that have none yet."""

    def apply(self, loaded: Loaded) -> str:
        parts, rows = list(map(_part, self.words)), list(map(AlignedRow.parse, self.rows))
        if len(set(parts)) != len(rows) or len(parts) != len(rows):
            raise BadArgument("Give each word once, and one row for each.")
        review = _Review(loaded, parts, self.run, spanning=True, within_meaning=False)
        segments, words = review.proposals.segments, loaded.new.words
        for part, row in zip(parts, rows, strict=True):
            sounds = [x for x in segments[part] if x not in BOUNDARIES]
            if [cell for cell in row.cells if cell != GAP] != sounds:
                raise BadArgument(f"{str(row)!r} does not have the sounds {' '.join(sounds)}.")
        if len({(len(row.cells), row.aside) for row in rows}) > 1:
            raise BadArgument("The rows of a set must have the same columns and brackets.")
        if parts[0].morpheme:
            found = {Part(key, at): AlignedRow.parse(x) for key, at, x in self.other_morphemes}
            found |= users_rows(loaded.new, review.proposals) | dict(zip(parts, rows, strict=True))
            pieces = {part.word: list[str]() for part in parts}
            for part in (part for part in segments if part.word in pieces):
                fits = part in found and found[part].places(segments[part])
                pieces[part.word].append(str(found[part]) if fits else " ".join(segments[part]))
            texts = {key: " + ".join(own) for key, own in pieces.items()}
        else:
            whole = with_boundaries(rows, [segments[part] for part in parts])
            texts = {part.word: str(row) for part, row in zip(parts, whole, strict=True)}
        for part in parts:
            review.store(part)
        for key, text in texts.items():
            header = next(filter(is_alignment, words[key].extra), "ALIGNMENT")
            words[key] = with_cell(words[key], header, text)
        return review.finish(f"Align {review.titles(parts)}")


def _part(picked: Picked) -> Part:
    return Part(picked) if isinstance(picked, int) else Part(*picked)


class _Review:
    """The meaning of the first of some parts, loaded and shown as the reviewer saw it."""

    def __init__(
        self,
        loaded: Loaded,
        parts: list[Part],
        run: int | None,
        spanning: bool,
        within_meaning: bool = True,
    ) -> None:
        """`spanning` also loads the words that the meaning's sets have in other meanings."""
        meanings = loaded.meanings_of([part.word for part in parts])
        of_etyma = not parts[0].morpheme and loaded.takes_etyma(run)
        is_mixed = len({bool(part.morpheme) for part in parts}) > 1
        if is_mixed or (within_meaning and meanings[1:] and not of_etyma):
            raise BadArgument("Choose words, or morphemes, of one meaning.")
        loaded.load(meaning_id=meanings)
        seen = set(loaded.old.words)
        if of_etyma and run:
            loaded.load_etyma(run)
        elif spanning:
            loaded.load_fellows(list(loaded.old.words))
        self._loaded, self._run, self._meaning = loaded, run or 0, meanings[0]
        state, self._of_morphemes = loaded.new, bool(parts[0].morpheme)
        self.proposals = load_proposals(
            loaded.connection, loaded.head, state, run, self._of_morphemes, of_etyma
        )
        if lacking := [part for part in parts if part not in self.proposals.segments]:
            raise NotFound(f"Word {lacking[0].word} has no morpheme {lacking[0].morpheme}.")
        self._start = dict(state.words)
        self.words = {key for key, word in state.words.items() if word.meaning == self._meaning}
        if of_etyma:
            shown = shown_etyma(state, self.proposals, seen)
            self.words = {part.word for own in shown for part in own.parts}
        else:
            shown = shown_sets(state, self.proposals, self.words)
        self._shown = {part: own for own in shown for part in own.parts}
        loaded.new_sets.spared = {own.proposed_label for own in shown}
        known = [m.set for word in state.words.values() for m in word.sets if m.morpheme]
        self.sets = Corrections(state, loaded.new_sets, any(x.makes_pairs for x in known))

    def store(self, part: Part) -> SetName | None:
        """Give the proposed words of its set that set. A word judged to be alone may have none."""
        own, sets = self._shown.get(part) or ShownSet(None), self.sets
        if waiting := [x for x in own.parts if not sets.is_judged(x)]:
            if not own.name and (judged := list(filter(sets.is_judged, own.parts))):
                own.name = sets.set_for(judged[0])
            own.name = own.name or sets.new_set(part, own.proposed_label)
            sets.fill(waiting, own.name, self._run * (waiting[0] in self.proposals.rows))
        return own.name

    def merge(self, parts: list[Part]) -> SetName:
        """The largest set that the dataset had keeps its label."""
        shown = list({id(own): own for own in map(self._shown.__getitem__, parts)}.values())
        if not shown[1:]:
            raise BadArgument("These are in one set already. To merge, choose from two sets.")
        had = self._loaded.old.members()
        shown.sort(key=lambda own: (own.name not in had, -len(own.parts)))
        kept, *others = (own.name or self.sets.set_for(own.parts[0]) for own in shown)
        if self._of_morphemes:
            words = self._loaded.new.words
            self.sets.merge_morphemes(
                [x for x in self.proposals.segments if _is_in(words[x.word], x, others)],
                others,
                kept,
            )
        else:
            self.sets.merge_sets(others, kept)
        return kept

    def is_all(self, parts: list[Part]) -> bool:
        return len(parts) == len(self._shown)

    def titles(self, parts: list[Part]) -> str:
        words = named(self._loaded.old, dict.fromkeys(part.word for part in parts))
        return f"a morpheme of {words}" if self._of_morphemes else words

    def finish(self, said: str) -> str:
        """A word that the correction left alone keeps its slices."""
        old, new = self._loaded.old, self._loaded.new
        new.words |= {k: old.words[k] for k, word in new.words.items() if word == self._start[k]}
        kind = "the morphemes of " * self._of_morphemes
        return f"{said}, in {kind}{old.meanings[self._meaning].name!r}"


def _is_in(word: Word, part: Part, names: Sequence[SetName]) -> bool:
    return any(m.set in names for m in memberships(word, part.morpheme))
