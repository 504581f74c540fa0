"""The requests that bring files in and take them out."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from fastapi import APIRouter, Header, Request, Response
from fastapi.responses import FileResponse

from lexidb.api import SUFFIXES, ReadingChoices, check_upload
from lexidb.web.answers import answer, explained, plain
from lexidb.web.reviewing import revised
from lexidb.web.shelf import safe_name
from lexidb.web.state import Bench, Number, Opened

router = APIRouter(prefix="/api")


@dataclass
class ImportRequest:
    choices: ReadingChoices = field(default_factory=ReadingChoices)
    name: str | None = None
    append: bool = False


@dataclass
class UpdateRequest:
    dry_run: bool
    expected_revision: Number | None = None
    prefer: Literal["file", "dataset"] | None = None
    continues: str | None = None
    """The name of a file that was merged before."""
    separate: bool = False
    allow_deletions: bool = False
    keep_missing: bool = False


@dataclass
class ExportRequest:
    to: str
    run: Number | None = None
    languages: list[str] | None = None
    outgroup: list[str] | None = None
    loans: str | None = None
    suffix: Literal["-dictionary.tex", "-dictionary.docx"] | None = None
    """In place of the format's usual one."""


@router.get("/lists")
def lists(bench: Bench) -> Response:
    found = bench.project.list("datasets")[
        ["dataset", "languages", "meanings", "words", "revision"]
    ]
    return answer({"database": bench.project.db.name, "lists": found.to_dict("records")})


@router.post("/sample")
def sample(bench: Bench, judged: bool) -> Response:
    return answer({"dataset": bench.project.sample(judged=judged).name})


@router.post("/uploads")
def new_upload(bench: Bench, title: str = "list") -> Response:
    return answer({"upload": bench.uploads.new(title)[0]})


@router.post("/uploads/check")
def check_size(name: str, size: int) -> Response:
    """A browser that is refused in the middle of an upload does not show the answer."""
    check_upload(name, size)
    return answer(None)


@router.put("/uploads")
async def upload(
    bench: Bench,
    request: Request,
    upload: str,
    name: str,
    content_length: Annotated[int, Header()] = 0,
) -> Response:
    await bench.uploads.receive(upload, name, content_length, request.stream())
    return answer(None)


@router.post("/preview")
def preview(bench: Bench, upload: str, choices: ReadingChoices) -> Response:
    found = bench.project.preview(bench.uploads.uploaded(upload), choices)
    own = {
        "error": found.error and explained(found.error),
        "assumptions": list(map(plain, found.assumptions)),
        "notes": [(x.line, plain(x.message)) for x in found.notes],
    }
    return answer(vars(found) | own)


@router.post("/import")
def import_upload(bench: Bench, upload: str, request: ImportRequest) -> Response:
    found = bench.project.import_previewed(
        bench.uploads.uploaded(upload), request.choices, name=request.name, append=request.append
    )
    remarks = list(map(plain, found.remarks))
    return answer({"dataset": found.dataset, "outcome": found.outcome, "remarks": remarks})


@router.post("/update")
def update(bench: Bench, dataset: Opened, upload: str, request: UpdateRequest) -> Response:
    path = bench.uploads.uploaded(upload)
    earlier = request.continues and path.parent / "earlier" / safe_name(request.continues)
    return revised(dataset.update(path, **vars(request) | {"continues": earlier}))


@router.post("/export")
def export(bench: Bench, dataset: Opened, request: ExportRequest) -> Response:
    stem = safe_name(dataset.name + (f"-run-{request.run}" if request.run else ""))
    token, place = bench.downloads.new(f"{stem}-{request.to}")
    if request.to == "report":
        run = bench.project.run(request.run or 0)
        run.report(place / f"{stem}.html", outgroup=request.outgroup)
        return answer({"download": token, "notes": []})
    source = bench.project.run(request.run) if request.run else dataset
    path = place / (stem + (request.suffix or SUFFIXES.get(request.to, "")))
    options = {name: getattr(request, name) for name in ("languages", "outgroup", "loans")}
    notes = source.export(request.to, path, **options).notes
    return answer({"download": token, "notes": list(map(plain, notes))})


@router.get("/download")
def download(bench: Bench, download: str) -> Response:
    path = bench.downloads.download(download)
    return FileResponse(path, filename=path.name, media_type="application/octet-stream")
