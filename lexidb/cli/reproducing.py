"""`lexidb reproduce`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from lexidb.cli import common
from lexidb.cli import options as o
from lexidb.cli.common import DbOption, Format, FormatOption

if TYPE_CHECKING:
    from lexidb.papers.bench import PaperComparison, PaperFigure

_MOST_COLUMNS, _COLUMNS_OF_A_PART = 7, 5


def command(
    data: Annotated[
        Path | None, o.option("DIR", "A folder with dyen/ and kessler/. Default: download them.")
    ] = None,
    output: Annotated[
        Path, o.option("DIR", "The folder for the figures.", "-o", "--output")
    ] = Path("lexidb-figures"),
    jobs: o.Jobs = None,
    db: DbOption = None,
    form: FormatOption = Format.table,
) -> None:
    """Rerun the experiments of the two founding papers, beside their published figures.

    Example: lexidb reproduce -o figures
    """
    from lexidb.papers import reproduce

    database = common.open_database(db)
    with common.progress_bars(database) as progress:
        found = reproduce(database, output, data=data, jobs=jobs, progress=progress)
    if form == Format.table:
        common.show("Figures in [brackets] are quoted from the papers, not computed.")
        for table in found.tables:
            _print_comparison(table)
    else:
        rows = [(table.name, *entry) for table in found.tables for entry in table.entries]
        common.print_table(["table", "row", "column", "computed", "quoted", "run_id"], rows, form)
    common.say(f"\nDrew {', '.join(path.name for path in found.figures)} in {output}.")


def _print_comparison(table: "PaperComparison") -> None:
    runs = sorted({entry.run_id for entry in table.entries if entry.run_id})
    span = f"run {runs[0]}" if len(runs) == 1 else f"runs {runs[0]} to {runs[-1]}"
    common.show(f"\n{table.title} ({span})")
    cells = {(entry.row, entry.column): _cell(entry) for entry in table.entries}
    rows, columns = (list(dict.fromkeys(names)) for names in zip(*cells, strict=True))
    width = len(columns) if len(columns) <= _MOST_COLUMNS else _COLUMNS_OF_A_PART
    for start in range(0, len(columns), width):
        part = columns[start : start + width]
        common.show()
        common.print_table(["", *part], [[row, *(cells[row, c] for c in part)] for row in rows])


def _cell(entry: "PaperFigure") -> str:
    computed = f"{entry.computed:.3f}" if isinstance(entry.computed, float) else entry.computed
    quoted = "" if entry.quoted is None else f"[{entry.quoted:.3f}]"
    return f"{computed or ''} {quoted}".strip()
