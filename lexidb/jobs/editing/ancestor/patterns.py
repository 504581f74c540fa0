"""Naming, merging and splitting correspondence patterns."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from lexidb.db.laws import RunPhoneme, run_rows
from lexidb.db.patterns import PatternRows, run_patterns
from lexidb.db.runs import find_run
from lexidb.errors import BadArgument, BadLaws, NotFound, Unsuitable
from lexidb.history.ancestors.names import SPLIT, ReflexTable, named_patterns
from lexidb.history.laws.parsing import parse_context
from lexidb.jobs.editing.loaded import Loaded
from lexidb.lexicon.records import BOUNDARIES
from lexidb.lexicon.statements import KnownReflex, PatternName, pattern_names, starred
from lexidb.lexicon.trained import GAP
from lexidb.sounds.segmenter import from_tokens

NO_NAME = "none"


@dataclass(frozen=True)
class NameReflexes:
    """A pattern's name, with the pattern given by its reflexes."""

    reflexes: Sequence[KnownReflex]
    sound: str
    """One segment, ∅ for no sound, or `none` to take the name back."""
    context: str = ""
    replaces: str | None = None
    """The key of the name that it has now."""

    def apply(self, loaded: Loaded) -> str:
        if len(self.reflexes) < 2:
            raise BadArgument("A pattern has the reflexes of at least two languages.")
        reflexes = tuple(sorted(map(KnownReflex._make, self.reflexes)))
        name = PatternName(reflexes, _context(self.context), _sound(self.sound))
        if earlier := pattern_names(loaded.old_statements).get(self.replaces or ""):
            name = name._replace(reflexes=earlier.reflexes)
        loaded.stated[name.key] = name.text if name.sound else None
        title = name.title({key: own.name for key, own in loaded.old.languages.items()})
        return f"Name {title} {starred(name.sound)}" if name.sound else f"Unname {title}"


@dataclass(frozen=True)
class NamePatterns:
    run: int | str
    patterns: Sequence[int]
    sound: str
    """As for `NameReflexes`."""
    context: str = ""
    """With one, such as `_ i`, the name is just for the sites in it, which are split off."""

    def apply(self, loaded: Loaded) -> str:
        patterns = _of_run(loaded, self.run)[1]
        said = [
            patterns.naming(own, self.sound, self.context).apply(loaded) for own in self.patterns
        ]
        if not said:
            raise BadArgument("Give the number of at least one pattern.")
        return said[0] + f", and {len(said) - 1:,} more patterns" * (len(said) > 1)


@dataclass(frozen=True)
class MergePatterns:
    """They all get the proto-phoneme of the last."""

    run: int | str
    patterns: Sequence[int]

    def apply(self, loaded: Loaded) -> str:
        if len(set(self.patterns)) < 2:
            raise BadArgument("Give the numbers of two or more patterns.")
        (run, patterns), last = _of_run(loaded, self.run), self.patterns[-1]
        sounds = {own.pattern_id: own.sound for own in run_rows(loaded.connection, RunPhoneme, run)}
        if not (sound := patterns.name(last) or sounds.get(last)):
            raise Unsuitable(
                f"Pattern {last} has no proto-phoneme in run {run}. Give the patterns one name "
                "with name-pattern, which merges them too."
            )
        NamePatterns(self.run, self.patterns, sound).apply(loaded)
        return f"Merge {len(set(self.patterns)):,} patterns as {starred(sound)}"


class Nameable:
    """Some numbered patterns, with the names that they have."""

    def __init__(
        self, rows: PatternRows, names: Mapping[str, PatternName], ancestors: Collection[int]
    ) -> None:
        self._whole = {
            key: (contrast, context[len(SPLIT) :])
            if contrast and context and context.startswith(SPLIT)
            else (key, "")
            for key, _, context, contrast in rows.patterns
        }
        """For each pattern, the one that it was split from and the context, or else itself."""
        own = [x for x in rows.reflexes if x[1] not in ancestors and not self._whole[x[0]][1]]
        self._table, self._names = ReflexTable(*map(np.array, zip(*own, strict=True))), names
        found = named_patterns(names, self._table)
        self._keys = {(pattern, names[key].context): key for key, pattern in found.items()}

    def naming(self, number: int, sound: str, context: str = "") -> NameReflexes:
        whole, own = self._place(number)
        context = _context(context) or own
        return NameReflexes(self._table.of(whole), sound, context, self._keys.get((whole, context)))

    def name(self, number: int) -> str | None:
        key = self._keys.get(self._place(number))
        return key and self._names[key].sound

    def _place(self, number: int) -> tuple[int, str]:
        if number not in self._whole:
            raise NotFound(f"There is no pattern {number}. The last is {len(self._whole):,}.")
        return self._whole[number]


def _of_run(loaded: Loaded, name: int | str) -> tuple[int, Nameable]:
    """Each run numbers its patterns anew, so "latest" must be the run that `show` takes it for."""
    run = find_run(loaded.connection, name)
    run.check_dataset(loaded.head)
    rows = run_patterns(loaded.connection, run.id)
    if run.status != "finished" or not rows.patterns:
        raise Unsuitable(f"Run {run.id} has no patterns.")
    ancestors = run.settings.predicted or () if run.kind != "predict" else ()
    ids = [key for key, own in loaded.old.languages.items() if own.name in ancestors]
    return run.id, Nameable(rows, pattern_names(loaded.old_statements), ids)


def _sound(text: str) -> str:
    """Empty for no name."""
    if (text := text.strip().removeprefix("*")).lower() in (NO_NAME, ""):
        return ""
    if text in ("∅", "Ø", "0", GAP):
        return GAP
    segments = from_tokens(text).segments
    if len(segments) != 1 or segments[0] in BOUNDARIES or len(text) > 12:
        raise BadArgument(f"A proto-phoneme is one segment, such as *ʔ, or ∅. {text!r} is not.")
    return segments[0]


def _context(text: str) -> str:
    """As laws write it."""
    if not text.strip():
        return ""
    try:
        first, *others = parse_context(text)
    except BadLaws as error:
        raise BadArgument(
            f"The context {text!r} cannot be read. {error.mistakes[0].text}"
        ) from None
    start = str(first) if first.link == "or" else f"{first.link} {first}"
    return " ".join([start, *(f"{own.link} {own}" for own in others)])
