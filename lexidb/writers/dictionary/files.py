"""Setting a dictionary's text as HTML, as LaTeX and in Word."""

from collections.abc import Callable, Sequence
from html import escape
from itertools import groupby
from pathlib import Path

from lexidb.writers import latex, word_document
from lexidb.writers.dictionary.text import Paragraph
from lexidb.writers.publication import write_lines

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Etymological dictionary</title>
<style>
body { font: 11pt/1.35 "Charis SIL", "Gentium Plus", "DejaVu Serif", serif; max-width: 60em;
  margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }
p { margin: 0; }
.entry p { margin-top: 0.7em; break-after: avoid; }
.reflexes { margin-left: 1.5em; }
.index { columns: 17em; font-size: 90%; }
.index p { padding-left: 1em; text-indent: -1em; }
h2, h3 { break-after: avoid; }
i, b { unicode-bidi: isolate; }
:target { background: #fe9; }
@media print { a { color: inherit; text-decoration: none; } }
</style>"""
_HTML = {
    "plain": "{0}",
    "bold": "<b>{0}</b>",
    "italic": "<i>{0}</i>",
    "number": '<span id="e{0}">{0}</span>',
    "reference": '<a href="#e{0}">{0}</a>',
}
_HEADINGS = {"title": 0, "part": 1, "section": 2}

_PREAMBLE = rf"""\documentclass[twocolumn]{{article}}
\usepackage[a4paper,margin=20mm]{{geometry}}
\usepackage{{fontspec}}
{latex.FONT}
\setlength{{\parindent}}{{0pt}}
\begin{{document}}
\raggedright\small"""
_LATEX = {
    "bold": r"\textbf{{{}}}",
    "italic": r"\textit{{{}}}",
    "title": r"\section*{{\LARGE {}}}",
    "part": r"\section*{{{}}}",
    "section": r"\subsection*{{{}}}",
    "text": r"{}\par",
    "entry": r"\medskip {}\par\nopagebreak",
    "reflexes": r"{{\leftskip=1em {}\par}}",
    "index": r"\hangindent=1em {}\par",
}


def _html(blocks: Sequence[Paragraph], path: Path) -> list[str]:
    lines = [_PAGE]
    for kind, own in groupby(blocks, lambda block: block.kind):
        tag = f"h{_HEADINGS[kind] + 1}" if kind in _HEADINGS else "p"
        texts = ("".join(_HTML[x.style].format(escape(x.text)) for x in b.spans) for b in own)
        lines += [f'<div class="{kind}">', *(f"<{tag}>{x}</{tag}>" for x in texts), "</div>"]
    write_lines(path, [*lines, "</html>"])
    return []


def _latex(blocks: Sequence[Paragraph], path: Path) -> list[str]:
    lines = [_PREAMBLE]
    for kind, spans in blocks:
        text = "".join(_LATEX.get(x.style, "{}").format(latex.escaped(x.text)) for x in spans)
        lines.append(_LATEX[kind].format(text))
    write_lines(path, [*lines, r"\end{document}"])
    return [latex.HOW_TO_TYPESET]


def _word(blocks: Sequence[Paragraph], path: Path) -> list[str]:
    document = word_document.new_document()
    from docx.enum.style import WD_STYLE_TYPE
    from docx.shared import Pt

    styles = {}
    for kind, before, indent in (
        ("text", 0, 0),
        ("entry", 8, 0),
        ("reflexes", 0, 14),
        ("index", 0, 0),
    ):
        style = document.styles.add_style(f"Dictionary {kind}", WD_STYLE_TYPE.PARAGRAPH)
        own, styles[kind] = style.paragraph_format, style.style_id
        own.space_before, own.space_after, own.left_indent = Pt(before), Pt(0), Pt(indent)
        own.keep_with_next = kind == "entry"
    for kind, level in _HEADINGS.items():
        styles[kind] = document.styles[f"Heading {level}" if level else "Title"].style_id
    last = document.add_paragraph()  # To add before it takes no longer as the document grows.
    for kind, spans in blocks:
        paragraph = last.insert_paragraph_before()
        paragraph._p.style = styles[kind]  # By its name, each would be sought among all.
        for text, face in spans:
            run = paragraph.add_run(word_document.as_xml_text(text))
            if face in ("bold", "italic"):
                setattr(run, face, True)
    word_document.save(document, path)
    return []


WRITERS: dict[str, Callable[[Sequence[Paragraph], Path], list[str]]] = {
    ".html": _html,
    ".tex": _latex,
    ".docx": _word,
}
