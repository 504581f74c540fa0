"""What the rows of a sheet say differently from its earlier rows."""

from collections.abc import Iterable
from typing import Any

from lexidb.jobs.editing.row_matching import identity
from lexidb.jobs.editing.sets.labels import Labels, Places, Scope
from lexidb.jobs.editing.sheets.history import (
    Rows,
)
from lexidb.jobs.editing.sheets.rows import FileRow, SheetRows
from lexidb.lexicon.lines import ADDED, DELETED, Edits
from lexidb.lexicon.names import header_key
from lexidb.lexicon.state import State
from lexidb.lexicon.tables import GLOBAL

_ROLES = {
    "\tset": ("cognates", "labels"),
    "\tmorphemes": ("partial",),
    "\tloan": ("loan",),
    "\tsounds": ("segments", "ipa"),
}
"""The roles of the columns that each field is read from. No header has a tab."""


def sheet_labels(file: SheetRows, theirs: State) -> Labels:
    lexicon = file.records.lexicon
    is_scoped = lexicon.sets.meaning != GLOBAL
    of_morphemes = lexicon.members.morpheme[is_scoped[lexicon.member_sets]] != 0
    typed = not of_morphemes.all(), bool(of_morphemes.any())
    scope = Scope(*(a or b for a, b in zip(Scope.of(file.base), typed, strict=True)))

    def places(rows: Rows, lexicon: State) -> Places:
        return {k: scope.places(k, lexicon.words[k].meaning, x.claims) for k, x in rows.items()}

    before = places(file.before, file.base)
    after = places({key: with_lost_labels(file, key) for key in file.after}, theirs)
    are_stored = file.is_appended and all(
        {label.text for label, _ in own} <= {m.set.label for m in file.base.words[key].sets}
        for key, own in before.items()
    )
    restart = bool(lexicon.sets.makes_pairs[is_scoped].any())
    return Labels(before, before, after, restart=restart, are_names=True, shows_stored=are_stored)


def with_lost_labels(file: SheetRows, key: int) -> FileRow:
    """A column of labels that was taken out leaves them as they were."""
    row, lost = file.after[key], [_lacks(file, "\tset"), _lacks(file, "\tmorphemes")]
    if key not in file.before or not any(lost):
        return row
    return row._replace(
        claims=row.claims | {x for x in file.before[key].claims if lost[bool(x.morpheme)]}
    )


def _lacks(file: SheetRows, column: str) -> bool:
    return any(map(file.lost, _ROLES[column]))


def _cells(row: FileRow) -> dict[str, Any]:
    word = row.word
    own = {
        "\tlanguage": word.language,
        "\tmeaning": word.meaning,
        "\tform": word.form,
        "\tsounds": word.phonetic and word.phonetic.segments,
        "\tloan": word.loan,
        "\tset": frozenset(claim for claim in row.claims if not claim.morpheme),
        "\tmorphemes": frozenset(claim for claim in row.claims if claim.morpheme),
    }
    return own | {header_key(header): cell for header, cell in word.extra.items()}


def sheet_edits(first: Rows, rows: Rows) -> Edits:
    edits: dict[tuple[Any, str], Any] = {(key, DELETED): None for key in first.keys() - rows.keys()}
    for key, row in rows.items():
        if key not in first:
            edits[identity(row.word), ADDED] = None
        elif row is not first[key] and not row.says(first[key]):
            old, new = _cells(first[key]), _cells(row)
            edits |= {(key, x): new.get(x) for x in old | new if old.get(x) != new.get(x)}
    return edits


def lost_columns(file: SheetRows, earlier: Iterable[Rows]) -> set[str]:
    """Those of `sheet_edits` that the file says nothing of."""
    headers = {header for rows in earlier for row in rows.values() for header in row.word.extra}
    lost = {header_key(header) for header in headers if file.lost_column(header)}
    return lost | {column for column in _ROLES if _lacks(file, column)}
