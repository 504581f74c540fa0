"""The actions of `lexidb edit` that correct cognate sets, which are named by labels or words."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from lexidb.errors import LexidbError, suggestion
from lexidb.jobs.editing.loaded import Loaded
from lexidb.jobs.editing.sets.wording import named
from lexidb.lexicon.corrections import Corrections, Part
from lexidb.lexicon.names import Names, listed
from lexidb.lexicon.sets import rename_sets
from lexidb.lexicon.state import Membership, SetName, State
from lexidb.lexicon.tables import GLOBAL
from lexidb.readers.cells import clean
from lexidb.readers.labels import Claim, word_claims


class SetEdits:
    """Each action changes the loaded words, and says what it did."""

    def __init__(self, loaded: Loaded, meanings: Names) -> None:
        """`meanings` are those in which to seek a label."""
        self._loaded, self._meanings = loaded, meanings

    def move(self, target: str, place: str) -> str:
        loaded = self._loaded
        (key,) = loaded.load_words([target])
        word, part = loaded.old.words[key], Part(key)
        if place.lower() == "new":
            self._split([key])
        elif place.lower() == "none" or not word_claims(place):
            self._sets.leave(part)
        elif ":" not in place or any(name.label == place for name in loaded.set_names):
            for own in _memberships(loaded, key, word_claims(place), must_exist=True):
                self._sets.move([part._replace(doubtful=own.doubtful)], own.set)
        else:
            other, meaning = loaded.find_word(place)
            if meaning != word.meaning:
                raise LexidbError(f"{place} has another meaning. Give the label of its set.")
            for name in sorted(
                self._sets.sets_of(Part(other)) or [self._sets.set_for(Part(other))]
            ):
                self._sets.move([part], name)
        return f"Move {loaded.old.title(word)} to the set {place}"

    def merge_sets(self, *texts: str) -> str:
        *others, kept = self._load_sets(texts)
        others = [name for name in dict.fromkeys(others) if name != kept]
        self._check_meanings({key for name in (*others, kept) for key in self._sets.members[name]})
        self._sets.merge_sets(others, kept)
        return f"Merge the set(s) {', '.join(name.label for name in others)} into {kept.label}"

    def split(self, *targets: str) -> str:
        self._check_meanings(keys := self._loaded.load_words(targets))
        return f"Make the set {self._split(keys).label} of {named(self._loaded.old, keys)}"

    def confirm(self, *texts: str) -> str:
        names = self._load_sets(texts)
        self._sets.check({key for name in names for key in self._sets.members[name]})
        return f"Confirm the set(s) {', '.join(name.label for name in names)}"

    def rename_set(self, text: str, label: str) -> str:
        (name,) = self._load_sets([text])
        new = name._replace(label=(label := clean(label)), twin=0)
        if word_claims(label) != (Claim(label, is_loan=name.loan),):
            raise LexidbError(f"In a sheet, {label!r} would mean something else. Choose another.")
        if new != name and self._sets.members[new]:
            raise LexidbError(f"There is a set {label!r}. `edit DATASET merge-sets` joins the two.")
        rename_sets(self._loaded.new, {name: new})
        return f"Rename the set {name.label} to {label}"

    @cached_property
    def _sets(self) -> Corrections:
        """Of the words that have been loaded."""
        return Corrections(self._loaded.new, self._loaded.new_sets)

    def _split(self, keys: list[int]) -> SetName:
        name = self._sets.split([Part(key) for key in keys])
        self._sets.unlink(name, self._loaded.old.words)
        return name

    def _load_sets(self, texts: Sequence[str]) -> list[SetName]:
        """Each is given by its label, or by one of its words."""
        loaded = self._loaded
        loaded.load()
        labels = {name.label for name in self._sets.members}
        words = {x: loaded.find_word(x) for x in texts if ":" in x and x not in labels}
        meanings = {meaning for _, meaning in words.values()}
        meanings |= set(loaded.meanings(self._meanings) if self._meanings else ())
        return [
            self._set_of(words[x][0]) if x in words else _find_set(loaded.old, x, meanings)
            for x in texts
        ]

    def _set_of(self, key: int) -> SetName:
        """A word that is in none gets one."""
        lexicon, names = self._loaded.old, sorted(self._sets.sets_of(Part(key)))
        if names[1:]:
            raise LexidbError(
                f"{lexicon.title(lexicon.words[key])} is in the sets "
                f"{listed([name.label for name in names])}. Give the label of one."
            )
        return names[0] if names else self._sets.set_for(Part(key))

    def _check_meanings(self, keys: Collection[int]) -> None:
        lexicon = self._loaded.old
        meanings = sorted({lexicon.words[key].meaning for key in keys})
        if meanings[1:] and self._loaded.new_sets.scope(meanings[0]) != GLOBAL:
            names = listed([lexicon.meanings[key].name for key in meanings])
            raise LexidbError(
                f"These words have several meanings ({names}). The dataset's labels restart for "
                "each meaning, so one set cannot hold them."
            )


def put_in_sets(
    loaded: Loaded, key: int, claims: Iterable[Claim], of_morphemes: bool = False
) -> None:
    """Give a word the very labels that were typed, for itself or for its morphemes."""
    word = loaded.new.words[key]
    kept = (m for m in word.sets if bool(m.morpheme) != of_morphemes)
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
            raise LexidbError(f"There is no set {claim.label!r}.{hint} `new` makes one.")
        found.append(Membership(name, claim.doubtful, claim.morpheme or 0))
    return found


def _find_set(lexicon: State, label: str, meanings: Collection[int] = ()) -> SetName:
    """Where labels restart for each meaning, it is sought in `meanings`."""
    names = [x for x in lexicon.members() if not meanings or x.meaning in (GLOBAL, *meanings)]
    found = sorted(name for name in names if name.label == label)
    found = [name for name in found if name.makes_pairs] or found
    if not found:
        hint = suggestion(label, {name.label for name in names})
        raise LexidbError(
            f"There is no set {label!r} in the dataset's judgements.{hint} A run's labels name no "
            "such set, but a word does, as LANGUAGE:MEANING."
        )
    if (scopes := [lexicon.meanings[x.meaning].name for x in found if x.meaning])[1:]:
        raise LexidbError(
            f"The meanings {listed(scopes, 4)} each have a set {label!r}. Name one with "
            "--meanings, or name the set by one of its words, as LANGUAGE:MEANING."
        )
    return found[0]
