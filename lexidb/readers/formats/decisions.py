"""The file in which a report saves what its reader has decided."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from lexidb.errors import BadFile
from lexidb.readers.cells import clean
from lexidb.readers.source import Source

_MARK, _VERSION = "lexidb_decisions", 1


class Decision(NamedTuple):
    word_id: int
    set: int | None
    """Which of the file's sets the word is to be in."""
    loan: bool | None
    note: str


class SeenSet(NamedTuple):
    label: str
    word_ids: list[int]
    """Of one meaning, as the run had them. A set that the reader has made has none."""


class Decisions(NamedTuple):
    dataset: str
    revision: int
    digest: str
    run: int
    by: str
    decisions: list[Decision]
    sets: list[SeenSet]
    copy: str
    """The same in all that one reader saves from one report, if the report marks that."""
    saved: int
    """How often she had saved."""
    sha256: str


def read_decisions(path: Path) -> Decisions | None:
    """None if it is another kind of file."""
    source = Source(path)
    if not path.is_file() or _MARK.encode() not in source.data[:200].replace(b"\0", b""):
        return None
    try:
        data = json.loads(source.text)
        if _typed(data[_MARK], int) > _VERSION:
            raise BadFile(f"{source.name} is from the report of a later lexidb. Upgrade this.")
        sets = [
            SeenSet(clean(_typed(own["label"], str)), [_typed(key, int) for key in own["word_ids"]])
            for own in data["sets"]
        ]
        decisions = [_decision(own, len(sets)) for own in data["decisions"]]
        kinds = {"dataset": str, "revision": int, "digest": str, "run": int, "by": str}
        head = (_typed(data[name], kind) for name, kind in kinds.items())
        marks = _typed(data.get("copy", ""), str), _typed(data.get("saved", 0), int)
        return Decisions._make([*head, decisions, sets, *marks, source.sha256])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise BadFile(
            f"{source.name} is damaged: {cause}. Keep it, and have its reader save the decisions "
            "again, in the browser that they were made in."
        ) from None


def _decision(data: dict[str, Any], sets: int) -> Decision:
    word_id = _typed(data["word_id"], int)
    if "set" in data and not 0 <= _typed(data["set"], int) < sets:
        raise ValueError(f"it has no set {data['set']}")
    loan = _typed(data["loan"], bool) if "loan" in data else None
    return Decision(word_id, data.get("set"), loan, _typed(data.get("note", ""), str))


def _typed(value: Any, kind: Any) -> Any:
    if type(value) is not kind or (isinstance(value, int) and abs(value) >= 1 << 31):
        raise TypeError(f"{str(value)[:40]!r} does not belong where it stands")
    return value
