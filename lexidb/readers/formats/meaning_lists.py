"""Which of a dataset's meanings a user asks for: by a well-known list, by a file or by name."""

import os
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lexidb.errors import LexidbError, NotFound, option
from lexidb.lexicon.names import Names, choose_names, header_key, listed, name_key
from lexidb.lexicon.records import Meaning
from lexidb.readers.glosses import concept_name, concepts_of
from lexidb.readers.sheets import read_grids
from lexidb.readers.source import Source
from lexidb.system.resources import SEEDS

_HEADERS = ("concept", "concepts", "meaning", "meanings", "gloss", "glosses", "english")


def choose_meanings(given: Names | Path, known: Sequence[Meaning]) -> tuple[list[str], list[str]]:
    """The meanings, in their own order, and notes on what the dataset lacks."""
    names = [meaning.name for meaning in known]
    if not isinstance(given, str | Path):
        return choose_names(given, names, "meaning"), []
    seeds = _seeds()
    lists = {header_key(name): own for name, own in seeds["lists"].items()}
    if os.path.isfile(path := os.path.expanduser(given)):  # noqa: PTH111, PTH113 - of any length
        found = _Finder(known, seeds["near"]).of_file(Source(Path(path)))
    elif header_key(str(given)) in lists:
        found = _Finder(known, seeds["near"]).of_concepts(lists[header_key(str(given))])
    else:
        try:
            return choose_names(str(given), names, "meaning"), []
        except LexidbError as error:
            raise NotFound(
                f"{error.message} {option('meanings')} takes names, a file of them, "
                f"or {', '.join(seeds['lists'])}."
            ) from None
    title, chosen = Path(given).name, {name for own in found.values() for name in own}
    if not chosen:
        raise NotFound(f"None of the dataset's meanings ({listed(names, 3)}) is in {title}.")
    lacking = [item for item, own in found.items() if not own]
    note = f"Only the meanings of {title} are used: {len(chosen):,} of {len(names):,}."
    note += f" None was found for {listed(lacking, 30)}." * bool(lacking)
    return [name for name in names if name in chosen], [note]


def basic_meanings(known: Sequence[Meaning]) -> list[str]:
    """Those of Swadesh's hundred."""
    seeds = _seeds()
    found = _Finder(known, seeds["near"]).of_concepts(seeds["lists"]["swadesh-100"])
    return [name for own in found.values() for name in own]


def _seeds() -> dict[str, Any]:
    return tomllib.loads((SEEDS / "meanings.toml").read_text(encoding="utf-8"))


class _Finder:
    """Each method gives, for each item of a list, the meanings that are it."""

    def __init__(self, known: Sequence[Meaning], near: list[list[str]]) -> None:
        self._near = near
        self._by_name = defaultdict(list)
        self._by_concept: dict[tuple[str, bool], list[str]] = defaultdict(list)
        """By Concepticon's gloss, and whether that is only a less likely reading of the name."""
        for meaning in known:
            self._by_name[name_key(meaning.name)].append(meaning.name)
            given = concept_name(meaning.concepticon_id or "")
            for rank, concept in enumerate([given] if given else _readings(meaning.name)):
                self._by_concept[concept, rank > 0].append(meaning.name)

    def of_concepts(self, concepts: Sequence[str]) -> dict[str, list[str]]:
        return {concept: self._of_concept(concept) for concept in concepts}

    def of_file(self, source: Source) -> dict[str, list[str]]:
        """Its items are its lines, or the column in which most are found, or its only row."""
        grid = read_grids(source)[0]
        # A row whose first cell is an error, such as #N/A, looks like a comment.
        lines = sorted([*grid.rows, *(x for x in grid.comments if len(x.cells) == grid.width > 1)])
        rows = [[cell.strip() for cell in row.cells] for row in lines]
        ways = [[", ".join(filter(None, row)) for row in rows], *map(list, zip(*rows, strict=True))]
        if len(rows) == 1:
            ways.append(rows[0])
        found = map(self._of_column, ways)
        return max(found, key=lambda own: (sum(map(bool, own.values())), self._named(own)))

    def _named(self, found: dict[str, list[str]]) -> int:
        return sum(name_key(item) in self._by_name for item in found)

    def _of_column(self, cells: list[str]) -> dict[str, list[str]]:
        keys = list(map(header_key, cells[:5]))
        if "concepticonid" in keys:
            ids = cells[keys.index("concepticonid") + 1 :]
            return self.of_concepts([concept_name(key) or key for key in ids if key])
        is_header = [key in _HEADERS and key not in self._by_name for key in keys]
        items = filter(None, cells[is_header.index(True) + 1 :] if any(is_header) else cells)
        return {
            item: self._by_name.get(name_key(item)) or self._of_concept([*_readings(item), ""][0])
            for item in items
        }

    def _of_concept(self, concept: str) -> list[str]:
        near = [concept, *(other for row in self._near if concept in row for other in row)]
        keys = [*((own, False) for own in near), (concept, True)]
        return next((self._by_concept[key] for key in keys if key in self._by_concept), [])


def _readings(gloss: str) -> list[str]:
    """Concepticon's glosses for it, the likeliest first."""
    found = concepts_of(gloss)
    return list(map(concept_name, found.get("en") or next(iter(found.values()), [])))
