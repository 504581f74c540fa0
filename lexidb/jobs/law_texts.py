"""The text of some laws: a file's, a run's, or the dataset's own."""

from pathlib import Path
from typing import NamedTuple

from lexidb.db.engine import Connection
from lexidb.db.laws import RunLaw, run_rows
from lexidb.db.revisions import Revision
from lexidb.db.runs import find_run, finished_of_kind, finished_runs, is_run
from lexidb.db.statements import load_statements
from lexidb.errors import BadFile, NeedsOption, NotFound, Unsuitable, command, option
from lexidb.history.laws.notation import heading
from lexidb.lexicon.statements import LAWS
from lexidb.readers.source import Source

_COMMENTS_AT = 44


class LawText(NamedTuple):
    name: str
    """What messages call it."""
    text: str


def named_laws(connection: Connection, name: str | Path | int) -> LawText:
    """A file's or, if there is no such file, a run's."""
    if isinstance(name, Path) or not is_run(name) or Path(str(name)).is_file():
        file = Source(Path(str(name)).expanduser())
        try:
            return LawText(file.name, file.text)
        except NeedsOption:
            raise BadFile(f"{file.name} is not plain text in UTF-8. Save it as that.") from None
    return LawText(f"run {name}", laws_of_run(connection, name))


def laws_of_dataset(connection: Connection, revision: Revision) -> LawText:
    """The user's own or, if she has stored none, those that were found last."""
    if text := load_statements(connection, revision).get(LAWS):
        return LawText(f"The laws of {revision.dataset}", text)
    if found := [x for x in finished_runs(connection, revision.dataset_id) if x.kind == "laws"]:
        return LawText(f"The laws of run {found[-1].id}", laws_of_run(connection, found[-1].id))
    raise NotFound(
        f"{revision.dataset} has no sound laws. Name a file of them with {option('laws')}, or find "
        f"some with {command('laws', revision.dataset)}."
    )


def laws_of_run(connection: Connection, name: int | str) -> str:
    """As a file has them, with each law's examples and exceptions in a comment."""
    run = find_run(connection, name, finished_of_kind("laws"))
    if run.settings.daughters is None or run.status != "finished":
        raise Unsuitable(f"Run {run.id} has no sound laws. {command('laws')} finds some.")
    lines: dict[str, list[str]] = {own: [heading(own)] for own in run.settings.daughters}
    for language, _, law, examples, exceptions in run_rows(connection, RunLaw, run.id):
        counts = f"examples: {examples}" + f", exceptions: {exceptions}" * bool(exceptions)
        lines[language].append(f"  {law:{_COMMENTS_AT}} // {counts}")
    return "\n\n".join(map("\n".join, lines.values())) + "\n"
