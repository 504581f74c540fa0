"""The tables of a paper: the cognate sets by language, and the correspondence patterns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexidb.lexicon.trained import GAP
from lexidb.writers.publication import Pattern, Publication

EXAMPLES = 3
LANGUAGES_A_PAGE = 7
LEGEND = (
    "A loan is in square brackets, ? marks a doubtful member, and * a form that lexidb proposes. "
    "A reflex in round brackets is attested once."
)


class PaperTable(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    languages: slice
    """Which columns are languages."""

    def pages(self) -> Iterator["PaperTable"]:
        """As tables of a few languages each, without the rows that have nothing for those."""
        first, end = self.languages.start, self.languages.stop
        count = -(-(end - first) // LANGUAGES_A_PAGE)
        for page in range(count):
            own = slice(*(first + (end - first) * n // count for n in (page, page + 1)))
            header, *rows = (
                row[:first] + row[own] + row[end:]
                for row in (self.header, *self.rows)
                if any(row[own])
            )
            yield PaperTable(
                self.title + f" ({page + 1} of {count})" * (count > 1), header, rows, own
            )


def tables(publication: Publication) -> list[PaperTable]:
    languages = publication.lexicon.languages.name.tolist()
    return [
        comparative_table(publication, languages),
        pattern_table(publication.patterns, languages),
    ]


def comparative_table(publication: Publication, languages: Sequence[str]) -> PaperTable:
    """A row for each set that has two words, or a proposed one."""
    lexicon, proposed = publication.lexicon, defaultdict(list)
    for own in publication.proposals:
        if own.rank == 1 and own.attested is None:
            proposed[own.meaning, own.label].append(own)
    ancestors = sorted({own.language for own in publication.proposals} - set(languages))
    names, rows = [*ancestors, *languages], []
    words, loans = lexicon.named_words(), publication.loans
    for gold_set in publication.word_sets.cognate_sets():
        cells: dict[str, list[str]] = defaultdict(list)
        meanings = list(dict.fromkeys(words[m.word].meaning for m in gold_set.members))
        for member in gold_set.members:
            word = words[member.word]
            form = f"[{word.form}]" if loans[member.word] else word.form
            cells[word.language].append(form + "?" * member.doubtful)
        guesses = [own for meaning in meanings for own in proposed[meaning, gold_set.label]]
        for own in guesses:
            cells[own.language].append("*" + own.segments.replace(" ", ""))
        if guesses or len(gold_set.members) > 1:
            rows.append(
                [gold_set.label, "; ".join(meanings), *(", ".join(cells[name]) for name in names)]
            )
    order = {name: number for number, name in enumerate(lexicon.meanings.name)}
    rows.sort(key=lambda row: order.get(row[1], len(order)))
    return PaperTable("Cognate sets", ["Set", "Meaning", *names], rows, slice(2, 2 + len(names)))


def pattern_table(patterns: Sequence[Pattern], languages: Sequence[str]) -> PaperTable:
    rows = []
    for pattern in patterns:
        reflexes = [pattern.reflexes.get(name, "") for name in languages]
        context = f"{pattern.context}; else {pattern.contrast}" if pattern.context else ""
        sets = dict.fromkeys(f"{key.label} ‘{key.meaning}’" for key in pattern.sets)
        odd = [
            f"{x.language} {x.form} ({x.segment})"
            for x in pattern.exceptions
            if x.language in languages
        ]
        if sum(map(bool, reflexes)) > 1 and set(reflexes) - {"", GAP}:
            sounds = zip(languages, (own.replace(GAP, "∅") for own in reflexes), strict=True)
            cells = [f"({own})" if name in pattern.once else own for name, own in sounds]
            rows.append(
                [
                    str(pattern.number),
                    str(pattern.sites),
                    *cells,
                    context,
                    _some(list(sets)),
                    _some(odd),
                ]
            )
    header = ["Pattern", "Sites", *languages, "Context", "Examples", "Exceptions"]
    return PaperTable("Correspondence patterns", header, rows, slice(2, 2 + len(languages)))


def _some(items: list[str]) -> str:
    return ", ".join(items[:EXAMPLES]) + f" and {len(items) - EXAMPLES} more" * (
        len(items) > EXAMPLES
    )
