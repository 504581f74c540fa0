"""Which language or meaning each name in an edited file stands for, and which were renamed."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from lexidb.lexicon.names import name_key
from lexidb.lexicon.records import Language, Meaning
from lexidb.lexicon.state import State


class FileNames:
    """The languages or the meanings of a file. New ones get negative IDs."""

    def __init__(
        self, kind: str, base: State, dataset: State, rows: Iterable[tuple[int, str]]
    ) -> None:
        """`rows` has each word of `base` with the name that the file had for it."""
        self._kind, self._new = kind, dict[str, int]()
        self._current: dict[int, Any] = dataset.named(kind)
        self._known = {item.name: key for key, item in self._current.items()}
        votes: dict[str, Counter[int]] = defaultdict(Counter)
        self._heirs: dict[int, int] = {}
        """For one that has been merged into another since, that other."""
        for key, name in rows:
            votes[name][own := getattr(base.words[key], kind)] += 1
            if own not in self._current and key in dataset.words:
                self._heirs[own] = getattr(dataset.words[key], kind)
        self.earlier = {name: counts.most_common(1)[0][0] for name, counts in votes.items()}

    def resolve(self, rows: Iterable[tuple[str | None, str]], into: State) -> dict[str, int]:
        """The ID for each name, from each row's earlier name and its name now.

        What is renamed or new goes `into` a lexicon.
        """
        items: dict[int, Any] = into.named(self._kind)
        became: dict[str | None, dict[str, None]] = defaultdict(dict)
        for old, new in rows:
            became[old][new] = None
        used = {name: None for names in became.values() for name in names}
        ids = {name: self._heirs.get(key, key) for name, key in self.earlier.items()}
        for old, names in became.items():
            if old in self.earlier and old not in names and (key := self.earlier[old]) in items:
                own = [name for name in names if self._known.get(name) == key]
                free = [name for name in names if name not in ids and name not in self._known]
                if new := next(iter(own or free * (len(names) == 1)), ""):
                    is_variant = name_key(new) != name_key(old) and name_key(new) in self._loose(
                        ids
                    )
                    if own or not is_variant:
                        ids[new], items[key] = key, replace(items[key], name=new)
        loose = self._loose(ids)
        for name in used:
            if name not in ids:
                found = self._known.get(name) or loose.get(name_key(name))
                ids[name] = found or self._new.setdefault(name_key(name), -len(self._new) - 1)
            if ids[name] not in items:
                made = Language(name) if self._kind == "language" else Meaning(name)
                items[ids[name]] = self._current.get(ids[name], made)
        return ids

    def _loose(self, ids: dict[str, int]) -> dict[str, int]:
        return {name_key(name): key for name, key in (self._known | ids).items()}
