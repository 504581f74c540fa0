"""The tables of a paper, as a workbook."""

from pathlib import Path

from lexidb.writers.names import Distinct
from lexidb.writers.paper_tables import LEGEND, tables
from lexidb.writers.publication import Publication
from lexidb.writers.xlsx import SheetWriter, workbook


def write(publication: Publication, path: Path) -> list[str]:
    with workbook(path, publication.title) as book:
        for title, header, rows, _ in tables(publication):
            names = map(Distinct().name, header)
            columns = {name: [row[i] for row in rows] for i, name in enumerate(names)}
            SheetWriter(book, title, columns).fill([range(len(rows))])
    return [LEGEND]
