"""XML documents as elements that know their lines, which ElementTree's do not."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from xml.parsers import expat

from lexidb.errors import OverLimit
from lexidb.readers.entries.garbled import CONTROL, control_note
from lexidb.readers.faults import Fault, refuse
from lexidb.readers.limits import XML_DEPTH, check_cells
from lexidb.readers.source import Source


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    line: int
    content: list["Element | str"] = field(default_factory=list)

    def all(self, *path: str) -> list["Element"]:
        """The elements that these tags lead down to. With no tag, all the children."""
        found = [
            x for x in self.content if isinstance(x, Element) and (not path or x.tag == path[0])
        ]
        return [inner for x in found for inner in x.all(*path[1:])] if path[1:] else found

    def text(self, *path: str) -> str:
        """Of the first element on the path, with that of the elements within it."""
        return " ".join(
            "".join(
                x for own in (self.all(*path)[:1] if path else [self]) for x in own._texts()
            ).split()
        )

    def _texts(self) -> Iterator[str]:
        for item in self.content:
            yield from [item] if isinstance(item, str) else item._texts()


def root_tag(source: Source) -> str:
    """Empty if the file does not start as XML."""
    tags: list[str] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, _: tags.append(tag)
    with suppress(expat.ExpatError, ValueError, LookupError):
        parser.Parse(CONTROL.sub("", _text(source)[:100_000]), False)
    return "".join(tags[:1])


def parse(source: Source) -> Element:
    """The document's root."""
    check_cells(source.name, source.data.count(b"<") // 2)
    parser = expat.ParserCreate()
    stack = [Element("", {}, 0)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(stack) > XML_DEPTH:
            message = f"XML nested over {XML_DEPTH} deep"
            refuse(source.name, [Fault(parser.CurrentLineNumber, message, OverLimit)])
        element = Element(tag, attributes, parser.CurrentLineNumber)
        stack[-1].content.append(element)
        stack.append(element)

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = lambda text: stack[-1].content.append(text)
    try:
        parser.Parse(_document(source), True)
    except expat.ExpatError as error:
        refuse(source.name, [Fault(error.lineno, f"bad XML: {expat.ErrorString(error.code)}")])
    return stack[0].all()[0]


def _text(source: Source) -> str:
    """As text, since programs that save XML anew leave its declared encoding as it was."""
    return "" if source.is_workbook else source.text.lstrip()


def _document(source: Source) -> str:
    if not CONTROL.search(text := _text(source)):
        return text
    lines = enumerate(text.split("\n"), 1)  # XML allows no control characters.
    source.notes += [control_note(n, line.strip()) for n, line in lines if CONTROL.search(line)]
    return CONTROL.sub("", text)
