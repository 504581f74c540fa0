"""The actions of `lexidb edit` that correct cognate sets, which are named by labels or words."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from lexidb.errors import AlreadyExists, BadArgument, NotFound, option, suggestion
from lexidb.jobs.editing.loaded import Loaded
from lexidb.jobs.editing.sets.wording import named
from lexidb.lexicon.corrections import Corrections, Part
from lexidb.lexicon.names import Names, listed
from lexidb.lexicon.sets import rename_sets
from lexidb.lexicon.state import Membership, SetName, State
from lexidb.lexicon.tables import GLOBAL
from lexidb.readers.cells import clean
from lexidb.readers.labels import Claim, word_claims


@dataclass(frozen=True)
class MoveWord:
    word: int | str
    target: str
    """A set, or `new` for one of its own, or `none` to make it unjudged."""

    def apply(self, loaded: Loaded) -> str:
        sets, place = _LoadedSets(loaded), self.target
        is_word = ":" in place and all(name.label != place for name in loaded.set_names)
        is_word = is_word and bool(word_claims(place))
        key, *others = loaded.load_words([self.word, *[place] * is_word])
        word, part = loaded.old.words[key], Part(key)
        if place.lower() == "new":
            sets.split([key])
        elif place.lower() == "none" or not word_claims(place):
            sets.corrections.leave(part)
        elif not is_word:
            for own in _memberships(loaded, key, word_claims(place), must_exist=True):
                sets.corrections.move([part._replace(doubtful=own.doubtful)], own.set)
        else:
            other = others[0] if others else key
            sets.check_meanings([key, other])
            for name in sorted(
                sets.corrections.sets_of(Part(other)) or [sets.corrections.set_for(Part(other))]
            ):
                sets.corrections.move([part], name)
        return f"Move {loaded.old.title(word)} to the set {place}"


@dataclass(frozen=True)
class MergeSets:
    sets: Sequence[str]
    """The last keeps its label."""
    meanings: Names = None
    """Those in which to seek a label, if labels restart for each meaning."""

    def apply(self, loaded: Loaded) -> str:
        sets = _LoadedSets(loaded, self.meanings)
        *others, kept = sets.load_sets(self.sets)
        others = [name for name in dict.fromkeys(others) if name != kept]
        sets.check_meanings(
            {key for name in (*others, kept) for key in sets.corrections.members[name]}
        )
        sets.corrections.merge_sets(others, kept)
        return f"Merge the set(s) {', '.join(name.label for name in others)} into {kept.label}"


@dataclass(frozen=True)
class SplitWords:
    words: Sequence[int | str]

    def apply(self, loaded: Loaded) -> str:
        sets = _LoadedSets(loaded)
        sets.check_meanings(keys := loaded.load_words(self.words))
        return f"Make the set {sets.split(keys).label} of {named(loaded.old, keys)}"


@dataclass(frozen=True)
class ConfirmSets:
    sets: Sequence[str]
    meanings: Names = None

    def apply(self, loaded: Loaded) -> str:
        sets = _LoadedSets(loaded, self.meanings)
        names = sets.load_sets(self.sets)
        sets.corrections.check({key for name in names for key in sets.corrections.members[name]})
        return f"Confirm the set(s) {', '.join(name.label for name in names)}"


@dataclass(frozen=True)
class RenameSet:
    set: str
    label: str
    meanings: Names = None

    def apply(self, loaded: Loaded) -> str:
        sets = _LoadedSets(loaded, self.meanings)
        (name,) = sets.load_sets([self.set])
        new = name._replace(label=(label := clean(self.label)), twin=0)
        if word_claims(label) != (Claim(label, is_loan=name.loan),):
            raise BadArgument(f"In a sheet, {label!r} would mean something else. Choose another.")
        if new != name and sets.corrections.members[new]:
            raise AlreadyExists(
                f"There is a set {label!r}. Choose another label, or merge the two."
            )
        rename_sets(loaded.new, {name: new})
        return f"Rename the set {name.label} to {label}"


class _LoadedSets:
    def __init__(self, loaded: Loaded, meanings: Names = None) -> None:
        self._loaded, self._meanings = loaded, meanings

    @cached_property
    def corrections(self) -> Corrections:
        """Of the words that have been loaded."""
        return Corrections(self._loaded.new, self._loaded.new_sets)

    def split(self, keys: list[int]) -> SetName:
        name = self.corrections.split([Part(key) for key in keys])
        self.corrections.unlink(name, self._loaded.old.words)
        return name

    def load_sets(self, texts: Sequence[str]) -> list[SetName]:
        """Each is given by its label, or by one of its words."""
        if not texts or isinstance(texts, str):
            raise BadArgument("Give a list of at least one set.")
        loaded = self._loaded
        loaded.load()
        labels = {name.label for name in self.corrections.members}
        words = {x: loaded.find_word(x) for x in texts if ":" in x and x not in labels}
        meanings = {meaning for _, meaning in words.values()}
        meanings |= set(loaded.meanings(self._meanings) if self._meanings else ())
        return [
            self._set_of(words[x][0]) if x in words else _find_set(loaded.old, x, meanings)
            for x in texts
        ]

    def _set_of(self, key: int) -> SetName:
        """A word that is in none gets one."""
        lexicon, names = self._loaded.old, sorted(self.corrections.sets_of(Part(key)))
        if names[1:]:
            raise BadArgument(
                f"{lexicon.title(lexicon.words[key])} is in the sets "
                f"{listed([name.label for name in names])}. Give the label of one."
            )
        return names[0] if names else self.corrections.set_for(Part(key))

    def check_meanings(self, keys: Collection[int]) -> None:
        lexicon = self._loaded.old
        meanings = sorted({lexicon.words[key].meaning for key in keys})
        if meanings[1:] and self._loaded.new_sets.scope(meanings[0]) != GLOBAL:
            names = listed([lexicon.meanings[key].name for key in meanings])
            raise BadArgument(
                f"These words have several meanings ({names}). The dataset's labels restart for "
                "each meaning, so one set cannot hold them."
            )


def put_in_sets(
    loaded: Loaded, key: int, claims: Iterable[Claim], of_morphemes: bool = False
) -> None:
    """Give a word the very labels that were typed, for itself or for its morphemes."""
    word = loaded.new.words[key]
    kept = (
        m
        for m in word.sets
        if bool(m.morpheme or (m.segment_slice and not m.set.makes_pairs)) != of_morphemes
    )
    word = word.in_sets(frozenset([*kept, *_memberships(loaded, key, claims)]))
    loaded.new.words[key] = word if of_morphemes else word._replace(proposed_by=None)


def _memberships(
    loaded: Loaded, key: int, claims: Iterable[Claim], must_exist: bool = False
) -> list[Membership]:
    found, meaning = [], loaded.new.words[key].meaning
    here = {
        m
        for own in loaded.old.words.values()
        for m in own.sets
        if m.set.meaning in (GLOBAL, meaning)
    }
    for claim in claims:
        alike = [m.set for m in sorted(here) if bool(m.morpheme) == bool(claim.morpheme)]
        decides = not claim.morpheme or (alike[0].makes_pairs if alike else not here)
        typed = SetName(loaded.new_sets.scope(meaning), claim.label, claim.is_loan, decides)
        name = next((name for name in alike if name.label == claim.label), typed)
        if must_exist and name not in (*alike, *loaded.set_names) and not claim.is_loan:
            hint = suggestion(claim.label, {name.label for name in alike})
            raise NotFound(f"There is no set {claim.label!r}.{hint} `new` makes one.")
        found.append(Membership(name, claim.doubtful, claim.morpheme or 0))
    return found


def _find_set(lexicon: State, label: str, meanings: Collection[int] = ()) -> SetName:
    """Where labels restart for each meaning, it is sought in `meanings`."""
    names = [x for x in lexicon.members() if not meanings or x.meaning in (GLOBAL, *meanings)]
    found = sorted(name for name in names if name.label == label)
    found = [name for name in found if name.makes_pairs] or found
    if not found:
        hint = suggestion(label, {name.label for name in names})
        raise NotFound(
            f"There is no set {label!r} in the dataset's judgements.{hint} A run's labels name no "
            "such set, but a word does, as LANGUAGE:MEANING."
        )
    if (scopes := [lexicon.meanings[x.meaning].name for x in found if x.meaning])[1:]:
        raise BadArgument(
            f"The meanings {listed(scopes, 4)} each have a set {label!r}. Name one with "
            f"{option('meanings')}, or name the set by one of its words, as LANGUAGE:MEANING."
        )
    return found[0]
