"""The requests of the view Ancestor."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Response

from lexidb.api import Ancestor, Run
from lexidb.web.answers import answer, plain
from lexidb.web.reviewing import check_storable, revised
from lexidb.web.state import Bench, Number, Opened

router = APIRouter(prefix="/api/ancestor")

_WORDS_SHOWN = 500


def _ancestor(
    bench: Bench,
    dataset: Opened,
    revision: Number,
    run: Number | None = None,
    proto: str | None = None,
) -> Ancestor:
    """At the revision that the page shows, so that typing laws does not reconstruct anew."""
    seen = dataset.at(revision)
    if (found := bench.ancestors.get(key := (seen.find(), run, proto))) is None:
        bench.ancestors = {key: (found := seen.ancestor(run=run, proto=proto))}
    return found


Shown = Annotated[Ancestor, Depends(_ancestor)]


@dataclass
class Name:
    pattern: Number
    sound: str
    context: str = ""


@dataclass
class NameRequest:
    seen: Number
    name: Name


@dataclass
class TrialRequest:
    text: str
    before: str
    language: str | None = None


@dataclass
class StepsRequest:
    text: str
    language: str
    ancestor: str


def _about(shown: Ancestor, **more: object) -> Response:
    return answer({"names": shown.names, "notes": list(map(plain, shown.notes))} | more)


@router.get("/phonemes")
def phonemes(shown: Shown) -> Response:
    return _about(
        shown, inventory=shown.inventory(), patterns=[x._asdict() for x in shown.patterns()]
    )


@router.post("/name")
def name(dataset: Opened, shown: Shown, request: NameRequest) -> Response:
    check_storable(given := [request.name.sound, request.name.context])
    edit = shown.naming(request.name.pattern, *given)
    return revised(dataset.edit(edit, seen_revision=request.seen), shown=0)


@router.get("/forms")
def forms(shown: Shown) -> Response:
    return _about(shown, forms=[own._asdict() for own in shown.forms])


@router.get("/innovations")
def innovations(shown: Shown) -> Response:
    branches, conflicts, notes = shown.innovations
    tree = [x._asdict() | {"innovations": [y._asdict() for y in x.innovations]} for x in branches]
    return _about(shown, tree=tree, conflicts=[own._asdict() for own in conflicts], notes=notes)


@router.get("/laws")
def laws(dataset: Opened, shown: Shown) -> Response:
    return _about(shown, languages=shown.laws.languages, **dataset.stored_laws()._asdict())


@router.post("/trial")
def trial(shown: Shown, request: TrialRequest) -> Response:
    check_storable(list(vars(request).values()))
    found = shown.laws.tried(**vars(request))
    wrong = [own for own in found.words if own.follows is False]
    changes = {
        kind: {
            "count": len(own),
            "words": [x.word._asdict() | {"before": x.before} for x in own[:_WORDS_SHOWN]],
        }
        for kind, own in vars(found).items()
        if kind in ("mended", "broken", "changed")
    }
    laws = zip(found.laws, found.lines, strict=True)
    return answer(
        changes
        | {
            "mistakes": [own._asdict() for own in found.mistakes],
            "language": found.language,
            "laws": [own._asdict() | {"line": line} for own, line in laws],
            "following": sum(own.follows is True for own in found.words),
            "wrong": {"count": len(wrong), "words": [x._asdict() for x in wrong[:_WORDS_SHOWN]]},
            "remarks": found.remarks,
        }
    )


@router.post("/steps")
def steps(shown: Shown, request: StepsRequest) -> Response:
    check_storable(list(vars(request).values()))
    return answer([own._asdict() for own in shown.laws.steps(**vars(request))])


@router.post("/find")
def find(
    bench: Bench, dataset: Opened, run: Number | None = None, proto: str | None = None
) -> Response:
    source = Run(dataset.db, run) if run else dataset
    return answer(bench.runner.start(dataset.find().dataset, partial(source.laws, proto=proto)))
