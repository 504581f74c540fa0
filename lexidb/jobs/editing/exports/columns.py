"""What each column of an export is for, and which column of a returning file is which."""

from collections.abc import Mapping

from lexidb.errors import NotFound, suggestion
from lexidb.lexicon.export_cells import Columns, ExportCells
from lexidb.lexicon.names import header_key
from lexidb.lexicon.records import ALIGNMENTS
from lexidb.lexicon.stamps import HEADER, OF_A_RUN
from lexidb.readers.formats.export import SETS
from lexidb.readers.layout.headers import find_column, usual_role
from lexidb.readers.options import ReadOptions

_ROLES = ("id", "language", "meaning", "form", "segments", "cognates")
_OF_A_TABLE = ("ID", "DOCULECT", "CONCEPT", "FORM", "TOKENS", "COGID")
_OF_CLDF = ("ID", "Language_ID", "Parameter_ID", "Form", "Segments", SETS)
_BY_KEY = {
    "cogids": "partial",
    "loan": "loan",
    "ipa": "ipa",
    "value": "value",
    "lexidblabel": "labels",
    "lexidbsourceid": "source id",
    "lexidbnotation": "notation",
} | dict.fromkeys(ALIGNMENTS, "alignment")
CODES = {"language": "glottocode", "meaning": "concepticon"}
"""The roles of the columns that say something of a row's language or meaning."""
FIXED = "fixed"
"""The role of a column that says what a run found, or how lexidb is to read the file."""


class ExportColumns:
    def __init__(self, export: ExportCells, run: int) -> None:
        self._export, self._run = export, run
        self.headers = dict(zip(_ROLES, _OF_CLDF if export.is_cldf else _OF_A_TABLE, strict=True))
        """By role."""
        if "COGID" not in export.words.columns and not export.is_cldf:
            self.headers["cognates"] = "COGNACY"
        self._roles = {header: role for role, header in self.headers.items()}
        for header in export.words.columns:
            self.headers.setdefault(self.role(header), header)

    def role(self, header: str) -> str:
        """Empty for a column that is just kept with the word."""
        if header in self._roles:
            return self._roles[header]
        key, is_own = header_key(header), header in self._export.words.columns
        if is_own and (
            key in ("lexidbcitation", "lexidblicence", "sourcetokens")
            or (self._run and key in OF_A_RUN)
        ):
            return FIXED
        if key in ("glottocode", "concepticonid") and not self._export.is_cldf:
            return key.removesuffix("id")
        return _BY_KEY.get(key, "")

    def cell(self, row: Mapping[str, str], role: str) -> str:
        return row.get(self.headers.get(role, ""), "")

    def of_file(self, name: str, columns: Columns, options: ReadOptions) -> Columns:
        """The file's columns under the export's headers, however they are typed now."""
        own, headers = self._export.words.columns, list(columns)
        found = {
            _header(name, headers, given): self.headers.get(role, given)
            for role, given in options.columns.items()
        }
        wanted = [header for header in (*own, HEADER) if header not in found.values()]
        for alike in (str, header_key, self._usual_role):
            free = {alike(header): header for header in reversed(wanted) if alike(header)}
            for header in headers:
                if header not in found and (known := free.pop(alike(header), None)):
                    found[header] = known
                    wanted.remove(known)
        for header in headers:
            if header not in found and (role := usual_role(header)) in ("loan", "partial"):
                usual = "LOAN" if role == "loan" else "COGIDS"
                found[header] = header if usual in (*found.values(), *headers) else usual
        return {found.get(header, header): cells for header, cells in columns.items()}

    def _usual_role(self, header: str) -> str:
        """A header may have been changed for a synonym, as DOCULECT for LANGUAGE."""
        role = usual_role(header) or ""
        is_other = header in self._export.words.columns and self.headers.get(role) != header
        return "" if is_other else role


def _header(name: str, headers: list[str], given: str) -> str:
    if (at := find_column(headers, given)) is None:
        raise NotFound(f"{name} has no column {given!r}.{suggestion(given, headers)}")
    return headers[at]
