"""The tables of a paper, as a document for XeLaTeX or LuaLaTeX."""

from collections.abc import Iterator
from pathlib import Path

from lexidb.writers.paper_tables import LEGEND, PaperTable, tables
from lexidb.writers.publication import Publication, write_lines

HOW_TO_TYPESET = (
    "Typeset it with xelatex or lualatex, and a font that has your sounds, such as Charis SIL."
)
FONT = r"""\IfFontExistsTF{Charis SIL}{\setmainfont{Charis SIL}}{%
  \IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}}{}}"""
_PREAMBLE = rf"""\documentclass{{article}}
\usepackage[a4paper,landscape,margin=15mm]{{geometry}}
\usepackage{{array,booktabs,fontspec,longtable}}
{FONT}
\begin{{document}}
\footnotesize"""
_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*-`'!?<>,"}  # Else an option of \\, or a ligature.
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {'"': r"\textquotedbl{}", ",": ","}
    | dict.fromkeys(map(chr, (*range(32), 127)), " ")
)


def write(publication: Publication, path: Path) -> list[str]:
    pages = (
        line for table in tables(publication) for page in table.pages() for line in _table(page)
    )
    title = rf"\noindent {escaped(publication.title)}. {LEGEND}"
    write_lines(path, [_PREAMBLE, title, *pages, r"\end{document}"])
    return [HOW_TO_TYPESET]


def escaped(text: str) -> str:
    return text.translate(_ESCAPES)


def _table(table: PaperTable) -> Iterator[str]:
    def line(cells: list[str]) -> str:
        return " & ".join(map(escaped, cells)) + r" \\"

    sizes = [
        min(max(map(len, column)), 24) + 2 for column in zip(table.header, *table.rows, strict=True)
    ]
    widths = (rf"\dimexpr {size / sum(sizes):.3f}\linewidth-2\tabcolsep" for size in sizes)
    yield ""
    yield (
        r"\begin{longtable}{"
        + "".join(rf">{{\raggedright\arraybackslash}}p{{{x}}}" for x in widths)
        + "}"
    )
    head = rf"\toprule {line(table.header)} \midrule"
    yield rf"\caption{{{table.title}}} \\ {head} \endfirsthead"
    yield rf"{head} \endhead \bottomrule \endfoot"
    yield from map(line, table.rows)
    yield r"\end{longtable}"
