"""The requests of the views Sets, Words and History."""

import re
from dataclasses import astuple, dataclass
from typing import Any

from fastapi import APIRouter, Response

from lexidb import edits
from lexidb.api import Revised, Run
from lexidb.errors import BadArgument, OverLimit
from lexidb.web.answers import answer, plain
from lexidb.web.state import Number, Opened

router = APIRouter(prefix="/api")

_CHANGES_SHOWN, _MOST_ITEMS = 500, 30_000


@dataclass
class EditRequest:
    """It has just one edit. None of them names a file."""

    seen: Number
    """The revision that the page showed."""
    correct: edits.CorrectSets | None = None
    answer: edits.AnswerQuestion | None = None
    align: edits.AlignWords | None = None
    fields: edits.SetFieldsOfAll | None = None
    add: edits.AddWord | None = None
    delete: edits.DeleteWords | None = None
    rename: edits.Rename | None = None
    relabel: edits.RenameSet | None = None
    accept: edits.AcceptRun | None = None
    proto_forms: edits.SetProtoForms | None = None
    laws: edits.SetLaws | None = None
    undo: edits.Undo | None = None


@dataclass
class RevertRequest:
    seen: Number
    revision: Number


@router.get("/overview")
def overview(dataset: Opened) -> Response:
    return answer(dataset.overview())


@router.get("/meaning")
def meaning(
    dataset: Opened,
    meaning: str,
    run: Number | None = None,
    morphemes: bool = False,
    whole_sets: bool = False,
) -> Response:
    return answer(dataset.review(meaning, run=run, morphemes=morphemes, whole_sets=whole_sets))


@router.get("/why")
def why(dataset: Opened, run: Number, a: Number, b: Number) -> Response:
    found = Run(dataset.db, run).explain(a, b)
    words = [{"language": x.language, "form": x.form} for x in found.words]
    return answer(vars(found) | {"words": words, "steps": list(map(plain, found.steps))})


@router.get("/cognates")
def cognates(dataset: Opened, run: Number, word: Number, language: str | None = None) -> Response:
    found = Run(dataset.db, run).cognates(word, language=[language] if language else None)
    return answer(found.to_dict("records"))


@router.get("/words")
def words(
    dataset: Opened,
    since: Number | None = None,
    language: str | None = None,
    meaning: str | None = None,
) -> Response:
    return answer(dataset.word_columns(since=since, language=language, meaning=meaning))


@router.get("/history")
def history(dataset: Opened) -> Response:
    return answer(dataset.revisions())


@router.get("/changes")
def changes(dataset: Opened, revision: Number) -> Response:
    return answer(listed_changes(dataset.changes(revision)))


@router.get("/word-history")
def word_history(dataset: Opened, word: Number) -> Response:
    return answer(dataset.log(word).astype(str).to_dict("records"))


@router.post("/edit")
def edit(dataset: Opened, request: EditRequest) -> Response:
    given = [own for name, own in vars(request).items() if name != "seen" and own is not None]
    if len(given) != 1:
        raise BadArgument("A request has just one edit.")
    check_storable(astuple(given[0]))
    return revised(dataset.edit(given[0], seen_revision=request.seen), shown=0)


@router.post("/revert")
def revert(dataset: Opened, request: RevertRequest) -> Response:
    found = dataset.revert(request.revision, expected_revision=request.seen)
    found.message = f"Go back to revision {request.revision}"
    return revised(found, shown=0)


def check_storable(value: object) -> None:
    """JSON has numbers and characters that a database does not."""
    if isinstance(value, int) and not 0 <= value < 2**31:
        raise BadArgument("A number in the request is out of range.")
    if isinstance(value, str) and (found := re.search("[\0\ud800-\udfff]", value)):
        raise BadArgument(
            f"The text holds U+{ord(found[0]):04X}, which is no character. Retype it."
        )
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        if len(value) > _MOST_ITEMS:
            raise OverLimit(f"An edit names at most {_MOST_ITEMS:,} words.")
        for own in value:
            check_storable(own)


def listed_changes(found: list[Any], shown: int = _CHANGES_SHOWN) -> dict[str, Any]:
    return {"count": len(found), "changes": [own._asdict() for own in found[:shown]]}


def revised(found: Revised, shown: int = _CHANGES_SHOWN) -> Response:
    notes = (f"Line {x.line}: {x.message}" if x.line else x.message for x in found.notes)
    remarks = list(map(plain, [*found.remarks, *notes]))
    summary = {
        "revision": found.revision,
        "message": found.message,
        "remarks": remarks,
        "meanings": found.meanings,
    }
    return answer(summary | listed_changes(found.differences, shown))
