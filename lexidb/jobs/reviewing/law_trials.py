"""What a change to some laws does to the words, before anything is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from lexidb.db.laws import RunDerivation
from lexidb.errors import BadLaws, Mistake
from lexidb.history.laws.notation import Law
from lexidb.jobs.comparing.descent import Derived, Descent
from lexidb.jobs.comparing.laws import by_language, remarks
from lexidb.jobs.patterns import described_laws
from lexidb.jobs.reviewing.laws import AppliedLaw, DerivedWord, WordDescriber, steps_of
from lexidb.lexicon.model import Lexicon
from lexidb.writers.publication import SoundLaw

_REMEMBERED = 16


class ChangedWord(NamedTuple):
    word: DerivedWord
    before: str
    """The form that the earlier laws gave."""


@dataclass
class Trial:
    mistakes: Sequence[Mistake] = ()
    """If there are any, the rest is empty."""
    mended: list[ChangedWord] = field(default_factory=list)
    broken: list[ChangedWord] = field(default_factory=list)
    changed: list[ChangedWord] = field(default_factory=list)
    """These follow neither before nor now."""
    language: str = ""
    """The one that the rest is about."""
    laws: list[SoundLaw] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """Of each law."""
    words: list[DerivedWord] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


class LawTrials:
    def __init__(self, descent: Descent, dataset: Lexicon) -> None:
        self._dataset, self._described = dataset, WordDescriber(dataset)
        self._derived = lru_cache(_REMEMBERED)(lambda name, laws, _: descent.derived(name, laws))
        self._known = dataset.languages.name.tolist()
        self.languages = [name for name in self._known if name in descent.reflexes]
        """Those that have words to compare."""

    def tried(self, text: str, before: str, language: str | None = None) -> Trial:
        """Two versions of a file of laws. If `language` is not among those whose laws differ, the
        trial is about the first that is.
        """
        try:
            now = self._read(text)
            earlier = self._earlier(before, now)
            changed = [x for x in self.languages if _texts(now.get(x)) != _texts(earlier.get(x))]
            known = [own for own in (*now, *self.languages) if own in self.languages]
            names = changed or known
            found = Trial(
                language=language if language and language in names else "".join(names[:1])
            )
            for name in changed:
                self._compare(found, *(self._of(name, own) for own in (now, earlier)))
            own = self._of(found.language, now)
        except BadLaws as error:
            return Trial(error.mistakes)
        found.laws, found.words = (
            described_laws(self._dataset, *own[:3]),
            self._described(own.words),
        )
        found.lines = [law.line for law in now.get(found.language, ())]
        unknown = {name: Derived([], [], [], []) for name in now if name not in self._known}
        found.remarks = list(remarks({found.language: own} | unknown, self._known))
        return found

    def steps(self, text: str, language: str, ancestor: str) -> list[AppliedLaw]:
        """Of the ancestor's word with these segments."""
        return steps_of(self._read(text).get(language, ()), tuple(ancestor.split()))

    def _read(self, text: str) -> dict[str, list[Law]]:
        return by_language(text, "The laws", self._known)

    def _earlier(self, text: str, now: dict[str, list[Law]]) -> dict[str, list[Law]]:
        """Laws that had mistakes give nothing to compare with."""
        try:
            return self._read(text)
        except BadLaws:
            return now

    def _of(self, language: str, laws: dict[str, list[Law]]) -> Derived:
        own = tuple(laws.get(language, ()))
        return self._derived(language, own, tuple(law.line for law in own))

    def _compare(self, found: Trial, now: Derived, earlier: Derived) -> None:
        pairs: list[tuple[RunDerivation, RunDerivation]] = [
            (new, old)
            for new, old in zip(now.words, earlier.words, strict=True)
            if new.segments != old.segments and (new.attested_word_id or old.attested_word_id)
        ]
        for word, (_, old) in zip(self._described([x for x, _ in pairs]), pairs, strict=True):
            kind = found.mended if word.follows else found.broken if old.follows else found.changed
            if not (word.follows and old.follows):
                kind.append(ChangedWord(word, old.segments))


def _texts(laws: Sequence[Law] | None) -> list[str]:
    return list(map(str, laws or ()))
