"""The requests of the view Questions. An answer is an edit like any other."""

from fastapi import APIRouter, Response

from lexidb.api import Run, coloured
from lexidb.web.answers import answer, plain
from lexidb.web.shelf import safe_name
from lexidb.web.state import Bench, Number, Opened

router = APIRouter(prefix="/api")

_FOR_A_COLLEAGUE = 100


@router.post("/questions")
def file_of_questions(bench: Bench, dataset: Opened, run: Number, loans: bool = False) -> Response:
    token, place = bench.downloads.new()
    path = place / f"{safe_name(dataset.name)}-questions.xlsx"
    Run(dataset.db, run).ask(limit=_FOR_A_COLLEAGUE, loans=loans, path=path)
    return answer({"download": token})


@router.get("/question")
def question(bench: Bench, run: Number, loans: bool = False) -> Response:
    if (interview := bench.interviews.get((run, loans))) is None:
        interview = Run(bench.project.db, run).interview(loans)
        bench.interviews = {(run, loans): interview}
    asked = interview.ask(1)
    return answer(
        vars(asked)
        | {
            "questions": [own._asdict() for own in asked.questions],
            "contradictions": [own._asdict() for own in asked.contradictions],
            "sounds": coloured(
                sound
                for x in asked.questions
                for sound in f"{x.alignment_a} {x.alignment_b or ''}".split()
            ),
            "remarks": list(map(plain, asked.remarks)),
        }
    )
