"""The tables of a CLDF dataset, as text, with their columns found by property."""

import json
import warnings
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

import numpy as np

from lexidb.errors import BadFile, NotFound, suggestion
from lexidb.lexicon.columns import Objects, objects
from lexidb.readers.delimited import Row, quoted_rows
from lexidb.readers.entry import cells_by_header, each, either, filled
from lexidb.readers.faults import Fault
from lexidb.readers.layout.headers import distinct, find_column
from lexidb.readers.options import ReadOptions
from lexidb.readers.source import Source

_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
USUAL_FILES = {
    "FormTable": "forms.csv",
    "LanguageTable": "languages.csv",
    "ParameterTable": "parameters.csv",
    "CognateTable": "cognates.csv",
    "CognatesetTable": "cognatesets.csv",
    "BorrowingTable": "borrowings.csv",
    "loans.csv": "loans.csv",
}
_USUAL_HEADERS = {
    "id": "id",
    "name": "name",
    "language_id": "languageReference",
    "parameter_id": "parameterReference",
    "form": "form",
    "value": "value",
    "segments": "segments",
    "form_id": "formReference",
    "cognateset_id": "cognatesetReference",
    "segment_slice": "segmentSlice",
    "glottocode": "glottocode",
    "concepticon_id": "concepticonReference",
    "target_form_id": "targetFormReference",
    # CLDF has no terms for these, but published datasets agree on them.
    "doubt": "doubt",
    "loan": "loan",
    "cognacy": "cognacy",
    "cogids": "cogids",
    "ipa": "ipa",
    "borrowing": "borrowing",
    "decides_cognacy": "decidesCognacy",
    "morpheme_index": "morphemeIndex",
    "phonemic_segments": "phonemicSegments",
}


@dataclass
class Component:
    """One table: where it is and what its metadata says."""

    path: Path
    headers: dict[str, str] = field(default_factory=dict)
    """By property."""
    separators: dict[str, str] = field(default_factory=dict)
    """By header, for list-valued columns."""
    nulls: dict[str, list[str]] = field(default_factory=dict)
    defaults: dict[str, str] = field(default_factory=dict)
    truths: dict[str, str] = field(default_factory=dict)
    """For a boolean column with a format such as `Y|N`, how it writes true."""
    titles: dict[str, list[str]] = field(default_factory=dict)
    """For each column that the metadata describes, the headers that it may have in the file."""
    named: dict[str, str] = field(default_factory=dict)
    """By property, the headers that the user has named."""
    dialect: Any = None
    sha256: str = ""
    size: int = 0
    faults: list[Fault] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    cells: list[tuple[str, Objects]] = field(default_factory=list)
    """Each column under its header; then, for one with a default, that in its empty rows.

    These four are known when it has been read.
    """

    @property
    def exists(self) -> bool:
        return self.path.exists() or _zipped(self.path).is_file()

    def read(self, options: ReadOptions) -> None:
        rows = self.rows(options)
        count = 1 if self.dialect is None else self.dialect.headerRowCount * self.dialect.header
        header = self._header([c.strip() for c in rows[0].cells] if count and rows else [])
        self.headers = {term: name for term, name in self.headers.items() if name in header}
        for term, name in self.named.items():
            if (at := find_column(header, name)) is None:
                raise NotFound(
                    f"{self.path.name} has no column {name!r}.{suggestion(name, header)}"
                )
            self.headers[term] = header[at]
        for name in header:
            usual = _USUAL_HEADERS.get(name.casefold())
            if usual and name not in self.headers.values():
                self.headers.setdefault(usual, name)
        self.size, self.faults, width, whole = len(rows[count:]), [], len(header), []
        for line, texts in rows[count:]:
            if len(texts) > width and "".join(texts[width:]).strip():
                message = f"{len(texts)} cells for {width} headers"
                self.faults.append(Fault(line, message, row="\t".join(texts)))
            else:
                self.lines.append(line)
                whole.append(texts)
        columns = islice(zip_longest(header, *whole, fillvalue=""), width)
        own = {column[0]: objects(column[1:]) for column in columns}
        defaults = [
            (name, np.where(filled(own.get(name, self._blank)), self._blank, text))
            for name, text in self.defaults.items()
        ]
        self.cells = [*own.items(), *defaults]
        for name, cells in self.cells:
            for null in self.nulls.get(name, ()):
                cells[cells == null] = ""

    @property
    def _blank(self) -> Objects:
        return np.full(len(self.lines), "", object)

    def values(self, term: str) -> Objects:
        """The cells of a property. They are empty if no column has it."""
        if (name := self.headers.get(term)) is None:
            return self._blank
        cells = either(*(own for header, own in self.cells if header == name))
        values = objects(map(str.strip, cells))
        if name not in self.truths:
            return values
        return each(lambda value: value and str(value == self.truths[name]).lower(), values)

    def others(self, *terms: str) -> Objects:
        """Each row's cells by header, without the empty ones and those of some properties."""
        taken = set(map(self.headers.get, terms))
        kept = ((name, own, own) for name, own in self.cells if name not in taken and any(own))
        return cells_by_header(len(self.lines), kept)

    def row(self, at: int) -> dict[str, str]:
        return {name: own[at] for name, own in self.cells if own[at]}

    def add_fault(self, at: int, message: str) -> None:
        self.faults.append(Fault(self.lines[at], message, row="\t".join(self.row(at).values())))

    def _header(self, cells: list[str]) -> list[str]:
        """The columns' names: each found by its name or a title, or else by its place."""
        names = {title: name for name, titles in self.titles.items() for title in titles}
        found = [names.get(cell) for cell in cells]
        described = list(self.titles)
        is_in_order = len(described) == len(cells) and all(
            a in (None, b) for a, b in zip(found, described, strict=True)
        )
        return (
            described
            if is_in_order or not cells
            else distinct([a or b for a, b in zip(found, cells, strict=True)])
        )

    def split(self, term: str, text: str) -> list[str]:
        """The items of a cell, which is a list if its column has a separator."""
        separator = self.separators.get(self.headers.get(term, ""))
        return list(filter(None, map(str.strip, text.split(separator) if separator else [text])))

    def separator(self, term: str) -> str:
        return self.separators.get(self.headers.get(term, ""), " ")

    def rows(self, options: ReadOptions) -> list[Row]:
        dialect = self.dialect
        encoding = options.encoding or (dialect.python_encoding if dialect else None)
        source = _unpacked(self.path, ReadOptions(encoding=encoding))
        self.sha256 = source.sha256
        skip, comment = (dialect.skipRows, dialect.commentPrefix) if dialect else (0, None)
        marks = (dialect.delimiter, dialect.quoteChar or "\0") if dialect else (",", '"')
        if any(len(mark) != 1 or mark in "\r\n" for mark in marks) or marks[0] == marks[1]:
            raise BadFile(f"The dialect of {self.path.name} has an unusable delimiter or quote.")
        escape = "\\" if dialect and not dialect.doubleQuote else None
        found = quoted_rows(self.path.name, source.lines, marks[0], marks[1], comment, escape)
        rows = [x for x in found if x.line > skip and (x.cells[0].strip() or x.filled())]
        if comment:
            rows = [row for row in rows if not row.cells[0].startswith(comment)]
        if dialect and (dialect.skipColumns or dialect.trim in ("true", "start", "end")):
            rows = [
                Row(n, list(map(dialect.trimmer, cells[dialect.skipColumns :])))
                for n, cells in rows
            ]
        return rows


def bare_components(forms: Path) -> dict[str, Component]:
    """A form table without metadata, and the tables that lie beside it under their usual names."""
    beside = {name: forms.with_name(file) for name, file in USUAL_FILES.items()}
    found = {name: Component(path) for name, path in beside.items() if path.is_file()}
    return found | {"FormTable": Component(forms)}


class Credit(NamedTuple):
    citation: str | None = None
    licence: str | None = None


def described_components(metadata: Source) -> tuple[dict[str, Component], Credit]:
    """The tables that a metadata file describes, and the dataset's citation and licence."""
    from csvw import Dialect, TableGroup

    try:
        description = json.loads(metadata.text)
        for part in (description, *description["tables"]):
            if any(isinstance(part.get(name), str) for name in ("tableSchema", "dialect")):
                raise ValueError("it refers to a schema or dialect in another document")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            dataset = TableGroup.fromvalue(description)
        components = {}
        for table in dataset.tables:
            name = str(table.common_props.get("dc:conformsTo", "")).removeprefix(_TERMS)
            if (name := name or str(table.url)) in USUAL_FILES:
                dialect = table.dialect or dataset.dialect or Dialect(commentPrefix=None)
                components[name] = _component(metadata, table, dialect)
    except (
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        AssertionError,
        RecursionError,
    ) as error:
        raise BadFile(f"{metadata.name} is not usable CLDF metadata: {error}.") from None
    if "FormTable" not in components:
        raise BadFile(f"{metadata.name} describes no FormTable, so it is not a word list.")
    properties = map(dataset.common_props.get, ("dc:bibliographicCitation", "dc:license"))
    return components, Credit(*(_text(own) or None for own in properties))


def _text(value: object) -> str:
    """A property in JSON-LD may also be an object, or several values."""
    if isinstance(value, list):
        return " AND ".join(filter(None, map(_text, value)))
    if isinstance(value, dict):
        return _text(next(filter(None, map(value.get, ("@id", "url", "@value", "name"))), None))
    return value.replace("\0", "") if isinstance(value, str) else ""


def _component(metadata: Source, table: Any, dialect: Any) -> Component:
    url, folder = str(table.url), metadata.path.parent
    anywhere = PureWindowsPath(url)  # It knows both kinds of slash, and drives.
    if "://" in url or anywhere.anchor or ".." in anywhere.parts:
        raise BadFile(f"{metadata.name} names the table {url}, which is outside its folder.")
    component = Component(folder / url, dialect=dialect)
    for column in table.tableSchema.columns:
        if column.virtual:
            continue
        titles = [title for own in (column.titles or {}).values() for title in own]
        component.titles[column.header] = [column.header, *titles]
        if default := column.inherit("default"):
            component.defaults[column.header] = str(default)
        kind = column.inherit("datatype")
        if kind and kind.base == "boolean" and "|" in str(kind.format):
            component.truths[column.header] = kind.format.partition("|")[0]
        if column.propertyUrl and column.propertyUrl.uri.startswith(_TERMS):
            component.headers[column.propertyUrl.uri.removeprefix(_TERMS)] = column.header
        if separator := column.inherit("separator"):
            component.separators[column.header] = str(separator)
        if nulls := [null for null in column.inherit_null() if null]:
            component.nulls[column.header] = nulls
    return component


def _zipped(path: Path) -> Path:
    return path.with_name(path.name + ".zip")


def _unpacked(path: Path, options: ReadOptions) -> Source:
    """A table, which may be zipped as NAME.zip."""
    zipped = _zipped(path)
    source = Source(zipped if zipped.is_file() and not path.exists() else path, options)
    if source.is_zip:
        with source.archive() as archive:
            names = [
                n for n in archive.namelist() if Path(n).name == path.name.removesuffix(".zip")
            ]
            if not names:
                raise BadFile(f"{source.name} does not hold {path.name}.")
            source.data = archive.read(names[0])
    return source
