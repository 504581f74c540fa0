"""The labels in an export's cells, as the sets that its reader saw."""

from collections.abc import Iterator, Mapping, Sequence

from lexidb.jobs.editing.exports.changes import Cells
from lexidb.jobs.editing.exports.columns import ExportColumns
from lexidb.jobs.editing.exports.records import Export
from lexidb.jobs.editing.sets.labels import Labels, Place, Places, Scope
from lexidb.jobs.editing.sets.numbering import Numbering
from lexidb.lexicon.export_cells import ExportCells
from lexidb.lexicon.state import State
from lexidb.readers.formats.export import set_claims
from lexidb.readers.labels import (
    Claim,
    morpheme_claims,
    seem_to_restart,
    spanning_labels,
    word_claims,
)

LABEL_ROLES = ("cognates", "labels", "partial")
_SET_NAMES = "Name in cognatesets.csv"

Labelled = tuple[State, Mapping[int, Cells]]
"""A file's words, and its cells where they are not the export's."""


class ExportLabels:
    def __init__(self, export: Export, columns: ExportColumns, file: ExportCells) -> None:
        self._export, self._columns = export, columns
        self._names = file.fixed.get(_SET_NAMES, {}) | export.cells.fixed.get(_SET_NAMES, {})
        table = export.cells.words
        cells = [
            table.columns.get(columns.headers.get(x, ""), [""] * table.size) for x in LABEL_ROLES
        ]
        self._written = dict(zip(export.cells.word_ids, zip(*cells, strict=True), strict=True))
        self._numbers: dict[str, tuple[str, set[int]]] = {}
        """For each of a TSV's integers, the label that it stands for and its meanings."""
        for key, (_, hint, _) in self._written.items():
            number, _, cell = hint.partition("=")
            if claims := word_claims(cell):
                own = claims[0].label[claims[0].is_loan :], set[int]()
                meanings = self._numbers.setdefault(number.removeprefix("-"), own)[1]
                meanings.add(export.lexicon.words[key].meaning)
        self._texts = {text for text, _ in self._numbers.values()}
        self._scope = Scope.of(export.lexicon)

    def labels(
        self, before: Labelled, after: Labelled, numbering: Numbering
    ) -> tuple[Labels, Numbering]:
        """With the `numbering` that the file had before. Also gives the one that it has now."""
        words, run = self._export.lexicon.words, self._export.origin.run
        written = {key: self._claims(key, words[key].meaning, {}) for key in self._written}
        has_parts = any(c.morpheme for own in written.values() for c in own)
        if run:
            meanings = [words[key].meaning for key in written]
            self._scope = Scope(
                *(
                    self._scope[x] or not spanning_labels(_uses(written, meanings, bool(x)))
                    for x in (0, 1)
                )
            )
        elif not any(word.sets for word in words.values()):
            typed = {
                k: self._claims(k, x.meaning, after[1].get(k, {}))
                for k, x in after[0].words.items()
            }
            meanings = [word.meaning for word in after[0].words.values()]
            spoken = [(word.language, str(word.meaning)) for word in after[0].words.values()]
            uses = (_uses(typed, meanings, kind) for kind in (False, True))
            self._scope = Scope(*(seem_to_restart(own, spoken) for own in uses))
        original = {k: self._scope.places(k, words[k].meaning, own) for k, own in written.items()}
        old, new = (self._places(original, *state) for state in (before, after))
        now = numbering.following(old, new)
        labels = Labels(
            original,
            numbering.applied(old),
            now.applied(new),
            run,
            morphemes_of_run=bool(run and has_parts),
            restart=not run and self._scope.words,
            shows_stored=bool(run) and self._export.origin.format == "xlsx",
        )
        return labels, now

    def _places(self, original: Places, lexicon: State, changed: Mapping[int, Cells]) -> Places:
        first, roles = self._export.lexicon.words, self._columns.role
        present = {word.meaning for word in lexicon.words.values()}
        found: dict[int, frozenset[Place]] = {}
        for key, word in lexicon.words.items():
            if key not in changed:
                found[key] = original.get(key, frozenset())
                continue
            meaning = word.meaning
            is_relabelled = any(roles(header) in LABEL_ROLES for header in changed[key])
            # A label goes to another meaning with its word, unless it is one that restarts there.
            goes_along = self._export.origin.format != "xlsx" or bool(self._export.origin.run)
            if (
                key in original
                and not is_relabelled
                and (goes_along or first[key].meaning not in present)
            ):
                meaning = first[key].meaning
            found[key] = self._scope.places(key, meaning, self._claims(key, meaning, changed[key]))
        return found

    def _claims(self, key: int, meaning: int, changed: Cells) -> list[Claim]:
        cell, hint, parts = self._written.get(key, ("", "", ""))
        roles = {self._columns.role(header): own for header, own in changed.items()}
        parts, cell = roles.get("partial", parts), roles.get("cognates", cell).strip()
        if self._export.cells.is_cldf:
            claims: Sequence[Claim] = set_claims(cell, self._names)
        elif "cognates" in roles or not (hint or "labels" in roles):
            claims = [self._numbered(claim, meaning) for claim in word_claims(cell)]
        else:
            claims = word_claims(
                roles.get("labels", "").split("=", 1)[-1].strip() or hint.partition("=")[2]
            )
        return [*claims, *(morpheme_claims(parts) if parts else ())]

    def _numbered(self, claim: Claim, meaning: int) -> Claim:
        """In a TSV, an integer stands for the label that LEXIDB_LABEL gave it."""
        stem = claim.label[claim.is_loan :]
        text, meanings = self._numbers.get(stem, (stem, set()))
        if not meanings or (self._scope.words and meaning not in meanings):
            text = f"{stem}\tnumber" if stem.isdecimal() and stem in self._texts else stem
        return claim._replace(label="-" * claim.is_loan + text)


def _uses(
    claims: Mapping[int, list[Claim]], meanings: Sequence[int], of_morphemes: bool
) -> Iterator[tuple[str, str]]:
    """Each label with the meaning that it is used in."""
    rows = zip(claims.values(), map(str, meanings), strict=True)
    return ((c.label, name) for x, name in rows for c in x if bool(c.morpheme) == of_morphemes)


def mark_loans(labels: Labels, before: State, after: State) -> None:
    """A label such as -7 marks its word as a loan."""
    for lexicon, places in ((before, labels.before), (after, labels.after)):
        for key, own in places.items():
            first = labels.original.get(key, frozenset())
            if own is not first and any(label.is_loan for label, _ in own - first):
                lexicon.words[key] = lexicon.words[key]._replace(loan=True)
