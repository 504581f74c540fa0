"""An etymological dictionary as headings and paragraphs, which each kind of file sets its way."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from lexidb.lexicon.names import sort_key
from lexidb.lexicon.senses import senses_of
from lexidb.writers.dictionary.entries import DictionaryEntry, Reflex

_LEGEND = (
    "A loan is in square brackets, and ? marks a doubtful reflex. A proto-form that is marked as "
    "proposed is lexidb's, and so is its gloss, which is the commonest sense of the reflexes."
)


class Span(NamedTuple):
    text: str
    style: Literal["plain", "bold", "italic", "number", "reference"] = "plain"
    """A `reference` leads to the entry that has this `number`."""


class Paragraph(NamedTuple):
    kind: Literal["title", "part", "section", "text", "entry", "reflexes", "index"]
    spans: list[Span]


def blocks(title: str, entries: Sequence[DictionaryEntry]) -> Iterator[Paragraph]:
    yield Paragraph("title", [Span("Etymological dictionary")])
    yield Paragraph("text", [Span(f"{title}. {_LEGEND}")])
    yield Paragraph("part", [Span("Etyma")])
    forms: dict[str, dict[tuple[str, str], set[int]]] = defaultdict(lambda: defaultdict(set))
    senses: dict[tuple[str, str], set[int]] = defaultdict(set)
    for number, entry in enumerate(entries, 1):
        yield from _entry(number, entry)
        for own in entry.reflexes:
            forms[own.language][own.form, own.gloss].add(number)
            for sense in senses_of(own.gloss) or [own.gloss]:
                senses["", sense].add(number)
    yield Paragraph("part", [Span("Index by language")])
    for language in sorted(forms, key=sort_key):
        yield Paragraph("section", [Span(language)])
        yield from _index(forms[language])
    yield Paragraph("part", [Span("Index by meaning")])
    yield from _index(senses)


def _entry(number: int, entry: DictionaryEntry) -> Iterator[Paragraph]:
    about = "proposed; " if entry.is_proposed else f"{entry.source}; " * bool(entry.source)
    head = [Span(str(number), "number"), Span(". "), Span(entry.headword, "bold")]
    yield Paragraph("entry", [*head, Span(f" ‘{entry.gloss}’ ({about}set {entry.label})")])
    for subgroup, reflexes in groupby(entry.reflexes, lambda own: own.subgroup):
        spans = [Span(f"{subgroup}: ", "bold")] * bool(subgroup)
        for at, (language, own) in enumerate(groupby(reflexes, lambda own: own.language)):
            spans.append(Span("; " * bool(at) + f"{language} "))
            for place, reflex in enumerate(own):
                spans += [Span(", ")] * bool(place) + _reflex(reflex)
        yield Paragraph("reflexes", [*spans, Span(".")])


def _reflex(own: Reflex) -> list[Span]:
    form = f"[{own.form}]" if own.is_loan else own.form
    after = "?" * own.is_doubtful + f" ‘{own.gloss}’" + f" ({own.note})" * bool(own.note)
    return [Span(form, "italic"), Span(after)]


def _index(found: Mapping[tuple[str, str], set[int]]) -> Iterator[Paragraph]:
    """From each form, if there is one, and gloss."""
    for form, gloss in sorted(found, key=lambda own: (*map(sort_key, own), own)):
        spans = [Span(form, "italic"), Span(f" ‘{gloss}’ ")] if form else [Span(f"{gloss} ")]
        for at, number in enumerate(sorted(found[form, gloss])):
            spans += [Span(", ")] * bool(at) + [Span(str(number), "reference")]
        yield Paragraph("index", spans)
