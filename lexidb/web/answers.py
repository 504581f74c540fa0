"""Results and errors as JSON, with their messages worded for the workbench."""

import logging
import re
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json

from lexidb import errors
from lexidb.errors import LexidbError, Mention, Message, worded

_STATUS = {
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.OverLimit: 413,
    errors.DatabaseError: 503,
}
_FLAGS_IN_NOTES = {
    r" \((see|to overrule:) --[a-z][^()]*\)": "",
    r'give --column "cognates=.*"': "choose “Cognate set” in the menu above it",
    r"put `sets = true` .* --layout": "tick “Each row is one cognate set”",
    r"correct the layout that .* --layout": "say so above its column, or under “Labels”",
}
"""A file's notes are stored, and so are worded once, for the command line."""
_CONTROLS = {
    "across_meanings": "Compare words",
    "allow_deletions": "Delete the missing words",
    "columns": "the menus above the columns",
    "continues": "It is a later state",
    "donors": "Donor languages",
    "dry_run": "the preview",
    "encoding": "Encoding",
    "format": "A row is",
    "ignore": "Ignore",
    "keep_gold": "Keep my judgements",
    "keep_missing": "Keep the missing words",
    "language": "Language",
    "languages": "Languages",
    "loans": "Loans",
    "marks": "Marks",
    "name": "Name",
    "notation": "Forms are in",
    "outgroup": "Outgroup",
    "proto": "Ancestor",
    "profile": "Segmentation",
    "separate": "It is another copy",
    "sheet": "Sheet",
    "threshold": "Threshold",
}
_COMMANDS = {
    "run": "Find cognate sets",
    "update": "Merge a corrected file",
    "resume": "Resume",
    "laws": "Find laws",
}
"""What the page calls the options and commands that it has. The others are the command line's."""


def answer(content: object, status: int = 200) -> Response:
    return Response(to_json(content), status, media_type="application/json")


def plain(message: str) -> str:
    text = worded(message.message if isinstance(message, Message) else message, _on_the_page)
    for flags, control in _FLAGS_IN_NOTES.items():
        text = re.sub(flags, control, text)
    return text


def explained(message: str) -> dict[str, Any]:
    """A message, and the options that it offers, for which the page may have buttons."""
    offered: list[dict[str, Any]] = []

    def note(mention: Mention) -> str:
        if not mention.name:
            offered.append(mention.options)
        return _on_the_page(mention)

    return {"message": worded(message, note), "options": offered}


def _on_the_page(mention: Mention) -> str:
    if mention.name:
        title = _COMMANDS.get(mention.name)
        return f"“{title}”" if title else f"the command `lexidb {mention.name}`"
    ((name, value),) = mention.options.items()
    if name == "prefer":
        return f"“Prefer the {'file' if value == 'file' else 'word list'}”"
    if name == "reading":
        return f"“Reading {value}”"
    if name not in _CONTROLS:
        return f"the command line's option “{name.replace('_', '-')}”"
    if _CONTROLS[name][0].islower():
        return _CONTROLS[name]
    return (
        f"“{_CONTROLS[name]}: {value}”" if name == "encoding" and value else f"“{_CONTROLS[name]}”"
    )


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(LexidbError)
    def mistake(_: Request, error: LexidbError) -> Response:
        status = next((own for kind, own in _STATUS.items() if isinstance(error, kind)), 400)
        found = explained(error.message) | {"kind": type(error).__name__}
        return answer(found | {"newest": getattr(error, "newest", None)}, status)

    @app.exception_handler(RequestValidationError)
    def misfit(_: Request, error: RequestValidationError) -> Response:
        faults = (f"{x['loc'][-1]}: {x['msg']}" for x in error.errors()[:3])
        return answer({"message": f"The request cannot be used. {'; '.join(faults)}."}, 422)

    @app.exception_handler(OSError)
    def failure(_: Request, error: OSError) -> Response:
        return answer({"message": f"The computer refused: {error.strerror or error}."}, 503)

    @app.exception_handler(Exception)
    def fault(_: Request, error: Exception) -> Response:
        """The server goes on to log its traceback."""
        logging.getLogger("lexidb").error("A request failed with %s.", type(error).__name__)
        text = "lexidb has a fault here, and stored nothing. Its terminal window has the details."
        return answer({"message": text}, 500)
