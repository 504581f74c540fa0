"""The tables of a paper: the cognate sets by language, and the correspondence patterns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexidb.lexicon.trained import GAP
from lexidb.writers import labels
from lexidb.writers.content import Content, Pattern

EXAMPLES = 3
LANGUAGES_A_PAGE = 7
LEGEND = (
    "A loan is in square brackets, ? marks a doubtful member, and * a form that lexidb proposes. "
    "A reflex in round brackets is attested once."
)


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    languages: slice
    """Which columns are languages."""

    def pages(self) -> Iterator["Table"]:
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
            yield Table(self.title + f" ({page + 1} of {count})" * (count > 1), header, rows, own)


def tables(content: Content) -> list[Table]:
    languages = [language.name for language in content.records.languages]
    return [comparative_table(content, languages), pattern_table(content.patterns, languages)]


def comparative_table(content: Content, languages: Sequence[str]) -> Table:
    """A row for each set that has two words, or a proposed one."""
    records, proposed = content.records, defaultdict(list)
    for own in content.proposals:
        if own.rank == 1 and own.attested is None:
            proposed[own.meaning, own.label].append(own)
    ancestors = sorted({own.language for own in content.proposals} - set(languages))
    names, rows = [*ancestors, *languages], []
    loans = records.loans()
    if evidence := content.evidence:
        loans = {word for word, loan in enumerate(evidence.loans) if loan or evidence.marked[word]}
    for gold_set in labels.word_sets(records.gold):
        cells: dict[str, list[str]] = defaultdict(list)
        meanings = list(dict.fromkeys(records.words[m.word].meaning for m in gold_set.members))
        for member in gold_set.members:
            word = records.words[member.word]
            form = f"[{word.form}]" if member.word in loans else word.form
            cells[word.language].append(form + "?" * member.doubtful)
        guesses = [own for meaning in meanings for own in proposed[meaning, gold_set.label]]
        for own in guesses:
            cells[own.language].append("*" + own.segments.replace(" ", ""))
        if guesses or len(gold_set.members) > 1:
            rows.append(
                [gold_set.label, "; ".join(meanings), *(", ".join(cells[name]) for name in names)]
            )
    order = {meaning.name: number for number, meaning in enumerate(records.meanings)}
    rows.sort(key=lambda row: order.get(row[1], len(order)))
    return Table("Cognate sets", ["Set", "Meaning", *names], rows, slice(2, 2 + len(names)))


def pattern_table(patterns: Sequence[Pattern], languages: Sequence[str]) -> Table:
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
    return Table("Correspondence patterns", header, rows, slice(2, 2 + len(languages)))


def _some(items: list[str]) -> str:
    return ", ".join(items[:EXAMPLES]) + f" and {len(items) - EXAMPLES} more" * (
        len(items) > EXAMPLES
    )
