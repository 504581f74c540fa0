"""The three-way merge: a file's changes to the revision that it started from, and the newest."""

from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any, Literal

from lexidb.errors import Clash
from lexidb.lexicon.changes import Fields, as_text, attributes, field_title, fields
from lexidb.lexicon.state import State, Word

Side = Literal["file", "dataset"]


def merge(
    base: State,
    dataset: State,
    file: State,
    prefer: Side = "dataset",
    relabelled: Container[int] = (),
) -> tuple[State, list[Clash]]:
    """Both sides' changes together. Where they clash, the result has those of `prefer`.

    `file` is `base` as edited. A word that neither of those has is left as the dataset has it.
    So are all sets, which corrections change. `relabelled` has the words that they are for.
    """
    merger = _ThreeWay(base, dataset, file, prefer == "file")
    for kind in ("language", "meaning"):
        merger.merge_names(kind)
    for key in base.words | file.words:
        if base.words.get(key) != file.words.get(key) or key in relabelled:
            merger.merge_word(key)
    if file.notation != base.notation:
        merger.merged.notation = file.notation
    return merger.merged, merger.clashes


class _ThreeWay:
    def __init__(self, base: State, dataset: State, file: State, file_wins: bool) -> None:
        self._base, self._dataset, self._file, self._file_wins = base, dataset, file, file_wins
        self.merged = dataset.copy()
        self.clashes: list[Clash] = []

    def merge_names(self, kind: str) -> None:
        """One that the dataset lacks is taken in. It is stored only if it has words."""
        merged: dict[int, Any] = self.merged.named(kind)
        base: Mapping[int, Any] = self._base.named(kind)
        for key, item in self._file.named(kind).items():
            if key not in merged:
                merged[key] = item
            elif base.get(key, item) != item:
                what = f"the {kind} {base[key].name!r}"
                parts = self._fields(what, fields(base[key]), fields(merged[key]), fields(item))
                merged[key] = replace(item, **attributes(parts))

    def merge_word(self, key: int) -> None:
        base, ours, theirs = (x.words.get(key) for x in (self._base, self._dataset, self._file))
        if base and ours and theirs:
            self.merged.words[key] = self._word(key, base, ours, theirs)
            return
        if base and ours != theirs and not (ours and _is_same(ours, base)):
            sides = ("'changed'", "'deleted'") if ours else ("'deleted'", "'changed'")
            self.clashes.append(Clash(self._title(key, base), "word", *sides))
            if not self._file_wins:
                return
        if theirs:
            self.merged.words[key] = theirs
        else:
            self.merged.words.pop(key, None)

    def _word(self, key: int, base: Word, ours: Word, theirs: Word) -> Word:
        parts = self._fields(self._title(key, base), fields(base), fields(ours), fields(theirs))
        word = ours._replace(**attributes(parts))
        if theirs.raw != base.raw and word.form == theirs.form:
            return word._replace(raw=theirs.raw)
        return word

    def _fields(self, what: str, base: Fields, ours: Fields, theirs: Fields) -> Fields:
        merged = dict(ours)
        for name in base | theirs:
            before, our, their = base.get(name), ours.get(name), theirs.get(name)
            if their in (before, our):
                continue
            if our != before:
                values = as_text(self._dataset, name, our), as_text(self._file, name, their)
                self.clashes.append(Clash(what, field_title(name), *map(repr, values)))
            if our == before or self._file_wins:
                merged[name] = their
        return merged

    def _title(self, key: int, word: Word) -> str:
        return f"{self._base.title(word)} (word {key})"


def _is_same(a: Word, b: Word) -> bool:
    return fields(a) == fields(b)
