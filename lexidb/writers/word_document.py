"""The tables of a paper, as a Word document."""

import re
from copy import deepcopy
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lexidb.errors import OverLimit, option
from lexidb.system.extras import require
from lexidb.writers.paper_tables import LEGEND, PaperTable, tables
from lexidb.writers.publication import Publication

MOST_CELLS = 1_000_000
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def write(publication: Publication, path: Path) -> list[str]:
    document = new_document()
    from docx.enum.section import WD_ORIENT
    from docx.shared import Mm, Pt

    pages = [page for table in tables(publication) for page in table.pages()]
    if (cells := sum(len(page.rows) * len(page.header) for page in pages)) > MOST_CELLS:
        raise OverLimit(
            f"These tables have {cells:,} cells, and a Word document takes {MOST_CELLS:,}. Choose "
            f"some languages with {option('languages')}, or export to tables-xlsx."
        )
    section = document.sections[0]
    section.orientation, section.page_width, section.page_height = (
        WD_ORIENT.LANDSCAPE,
        Mm(297),
        Mm(210),
    )
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(15)
    document.styles["Normal"].font.size = Pt(9)
    document.add_paragraph(as_xml_text(f"{publication.title}. {LEGEND}"))
    for page in pages:
        document.add_heading(page.title, 2)
        _fill(document.add_table(2, len(page.header), "Light List"), page)
    save(document, path)
    return []


def new_document() -> Any:
    require("docx")
    from docx import Document

    properties = (document := Document()).core_properties
    properties.author, properties.comments, properties.modified = "", "", datetime(2000, 1, 1)
    return document


def as_xml_text(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def save(document: Any, path: Path) -> None:
    """Without the time, so that the same words give the same file."""
    document.save(saved := BytesIO())
    with ZipFile(saved) as timed, ZipFile(path, "w") as timeless:
        for name in timed.namelist():
            timeless.writestr(ZipInfo(name), timed.read(name), ZIP_DEFLATED)


def _fill(grid: Any, table: PaperTable) -> None:
    """Rows are copies of one, since python-docx takes longer for each cell that a table has."""
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    head, model = grid.rows
    head._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
    for cell, text in zip(head.cells, table.header, strict=True):
        cell.text = as_xml_text(text)
    for cell in model.cells:
        cell.text = " "
    grid._tbl.remove(model._tr)
    for texts in table.rows:
        grid._tbl.append(row := deepcopy(model._tr))
        for element, text in zip(row.iter(qn("w:t")), texts, strict=True):
            element.text = as_xml_text(text)
