"""From a lexicon to files. A format's module has `write(publication, path)`, which returns what the
user should know, such as what the format cannot express. One that holds words also has
`tables(publication)`, which gives the cells, and its `write` takes those too."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from lexidb.lexicon.export_cells import Tables
    from lexidb.writers.publication import Publication


class FileFormat(NamedTuple):
    module: str
    suffix: str
    """The usual end of its file's name. A folder has none."""
    holds_words: bool
    """Otherwise it holds only what follows from the cognate sets."""
    compares: bool = False
    """It shows sets and patterns for people to read, and marks the loans itself."""
    lists_patterns: bool = False
    roots: bool = False
    """It takes an outgroup."""

    @property
    def counts_sets(self) -> bool:
        """It is for programs that make trees, and holds just who shares which set."""
        return not (self.holds_words or self.compares)

    def tables(self, publication: "Publication") -> "Tables":
        return dict(import_module(f"{__name__}.{self.module}").tables(publication))

    def write(
        self, publication: "Publication", path: Path, tables: "Tables | None" = None
    ) -> list[str]:
        cells = [tables or self.tables(publication)] if self.holds_words else []
        return list(import_module(f"{__name__}.{self.module}").write(publication, path, *cells))


FORMATS = {
    "tsv": FileFormat("tsv", ".tsv", holds_words=True),
    "cldf": FileFormat("cldf", "", holds_words=True, lists_patterns=True),
    "xlsx": FileFormat("xlsx", ".xlsx", holds_words=True),
    "nexus": FileFormat("nexus", ".nex", holds_words=False),
    "nexus-beast": FileFormat("beast", "-beast.nex", holds_words=False),
    "nexus-mrbayes": FileFormat("mrbayes", "-mrbayes.nex", holds_words=False),
    "beast-xml": FileFormat("beast_xml", "-beast.xml", holds_words=False, roots=True),
    "distances": FileFormat("phylip", ".dist", holds_words=False),
    "newick": FileFormat("newick", ".nwk", holds_words=False, roots=True),
    "tables-xlsx": FileFormat("tables_xlsx", "-tables.xlsx", holds_words=False, compares=True),
    "latex": FileFormat("latex", ".tex", holds_words=False, compares=True),
    "docx": FileFormat("word_document", ".docx", holds_words=False, compares=True),
    "dictionary": FileFormat("dictionary", "-dictionary.html", holds_words=False, compares=True),
}
