"""The tables of a paper: cognate sets, correspondences, the proto-phonemes and the sound laws."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lexidb.lexicon.records import BOUNDARIES
from lexidb.lexicon.rows import NamedWord
from lexidb.lexicon.statements import starred
from lexidb.lexicon.trained import GAP
from lexidb.sounds.features import SOUNDS, basic_sound
from lexidb.writers.publication import Pattern, Proposal, Publication, SetKey, SoundLaw

EXAMPLES = 3
LANGUAGES_A_PAGE = 7
LEGEND = (
    "A loan is in square brackets, ? marks a doubtful member, and * a reconstructed or predicted "
    "form. A reflex in round brackets is attested once."
)


class PaperTable(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    languages: slice = slice(0, 0)
    """Which columns are languages."""

    def pages(self) -> Iterator["PaperTable"]:
        """As tables of a few languages each, without the rows that have nothing for those."""
        first, end = self.languages.start, self.languages.stop
        if first == end:
            yield self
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


class _SetRow(NamedTuple):
    label: str
    meanings: list[str]
    forms: dict[str, list[str]]
    """By language."""

    def proposed(self, proposals: Mapping[SetKey, list[Proposal]]) -> dict[str, list[str]]:
        """The forms, and after them the proposed ones."""
        forms = {name: list(own) for name, own in self.forms.items()}
        for meaning in self.meanings:
            for own in proposals.get(SetKey(meaning, self.label), ()):
                forms.setdefault(own.language, []).append("*" + own.segments.replace(" ", ""))
        return forms


def tables(publication: Publication) -> list[PaperTable]:
    """The inventory and the laws are left out if there are none."""
    present = dict.fromkeys(publication.lexicon.languages.name.tolist())
    languages = [x for x in dict.fromkeys([*publication.order, *present]) if x in present]
    sets, patterns = list(_set_rows(publication)), publication.patterns
    proto_forms = _by_set(publication.proto_forms)
    forms = {SetKey(x, own.label): own.proposed(proto_forms) for own in sets for x in own.meanings}
    lexicon, ancestors = publication.lexicon, {own.ancestor for own in patterns}
    given = lexicon.named_words(np.flatnonzero(lexicon.is_of(ancestors & present.keys())))
    more = _inventory(patterns, languages, forms, given), law_table(publication.laws, languages)
    return [
        _comparative_table(publication, sets, languages),
        pattern_table(patterns, languages, forms),
        *(own for own in more if own.rows),
    ]


def _set_rows(publication: Publication) -> Iterator[_SetRow]:
    words, loans = publication.lexicon.named_words(), publication.loans
    for gold_set in publication.word_sets.cognate_sets():
        forms: dict[str, list[str]] = {}
        for member in gold_set.members:
            word = words[member.word]
            form = f"[{word.form}]" if loans[member.word] else word.form
            forms.setdefault(word.language, []).append(form + "?" * member.doubtful)
        meanings = dict.fromkeys(words[own.word].meaning for own in gold_set.members)
        yield _SetRow(gold_set.label, list(meanings), forms)


def _by_set(proposals: Sequence[Proposal]) -> dict[SetKey, list[Proposal]]:
    found = defaultdict(list)
    for own in proposals:
        if own.rank == 1 and own.attested is None:
            found[SetKey(own.meaning, own.label)].append(own)
    return found


def _comparative_table(
    publication: Publication, sets: Sequence[_SetRow], languages: Sequence[str]
) -> PaperTable:
    """A row for each set that has two words, or a proposed one."""
    proposals, rows = _by_set(publication.proposals), []
    names = [*sorted({own.language for own in publication.proposals} - set(languages)), *languages]
    for own in sets:
        if sum(map(len, (forms := own.proposed(proposals)).values())) > 1:
            cells = (", ".join(forms.get(name, ())) for name in names)
            rows.append([own.label, "; ".join(own.meanings), *cells])
    order = {name: number for number, name in enumerate(publication.lexicon.meanings.name)}
    rows.sort(key=lambda row: order.get(row[1], len(order)))
    return PaperTable("Cognate sets", ["Set", "Meaning", *names], rows, slice(2, 2 + len(names)))


Forms = Mapping[SetKey, Mapping[str, Sequence[str]]]


def pattern_table(
    patterns: Sequence[Pattern], languages: Sequence[str], forms: Forms | None = None
) -> PaperTable:
    """Under their proto-phonemes, if they have some. Without `forms`, examples are sets' labels."""
    ancestors = sorted({own.ancestor for own in patterns} - {""})
    languages, rows = [name for name in languages if name not in ancestors], []
    for pattern in by_phoneme(patterns):
        reflexes = [pattern.reflexes.get(name, "") for name in languages]
        if sum(map(bool, reflexes)) < 2 or not set(reflexes) - {"", GAP}:
            continue
        sounds = zip(languages, (own.replace(GAP, "∅") for own in reflexes), strict=True)
        odd = (own for own in pattern.exceptions if own.language in languages)
        rows.append(
            [
                str(pattern.number),
                str(pattern.sites),
                *[pattern.proto and starred(pattern.proto)] * bool(ancestors),
                *(f"({own})" if name in pattern.once else own for name, own in sounds),
                f"{pattern.context}; else {pattern.contrast}" if pattern.context else "",
                _examples(pattern, languages, forms),
                _some([f"{own.language} {own.form} ({own.segment})" for own in odd]),
            ]
        )
    head = ["Pattern", "Sites", *(["Ancestor"] if ancestors[1:] else ancestors)]
    header = [*head, *languages, "Context", "Examples", "Exceptions"]
    return PaperTable("Correspondence patterns", header, rows, slice(len(head), len(header) - 3))


def _inventory(
    patterns: Sequence[Pattern], languages: Sequence[str], forms: Forms, given: Sequence[NamedWord]
) -> PaperTable:
    """It has every sound of the user's `given` forms, even if no pattern stands for it."""
    phonemes, rows = defaultdict[tuple[str, str], list[Pattern]](list), []
    for own in by_phoneme(patterns):
        if own.proto not in ("", GAP) and not own.reflexes.keys().isdisjoint(languages):
            phonemes[own.ancestor, own.proto].append(own)
    for (ancestor, sound), found in phonemes.items():
        numbers = _some([str(own.number) for own in found], 8)
        about = basic_sound(sound).kind, str(sum(own.sites for own in found)), numbers
        rows.append([ancestor, starred(sound), *about, _examples(found[0], languages, forms)])
    rare = defaultdict[tuple[str, str], list[str]](list)
    for word in given:
        for sound in dict.fromkeys(word.written("phonetic").segments):
            if sound not in BOUNDARIES and (word.language, sound) not in phonemes:
                rare[word.language, sound].append(f"*{word.form.lstrip('*')} ‘{word.meaning}’")
    for (ancestor, sound), words in rare.items():
        about = basic_sound(sound).kind, str(len(words)), ""
        rows.append([ancestor, starred(sound), *about, _some(words)])
    rows.sort(key=lambda row: (row[0], place_of_sound(row[1].removeprefix("*"))))
    header = ["Ancestor", "Phoneme", "Kind", "Sites", "Patterns", "Examples"]
    return PaperTable("Proto-phonemes", header, rows)


def law_table(laws: Sequence[SoundLaw], languages: Sequence[str]) -> PaperTable:
    place = {name: at for at, name in enumerate(languages)}
    rows = [
        list(map(str, (*own[:4], own.first_examples, own.exceptions, own.first_exceptions)))
        for own in sorted(laws, key=lambda own: place.get(own.language, len(place)))
    ]
    header = ["Language", "Order", "Law", "Words", "Examples", "Irregular", "Exceptions"]
    return PaperTable("Sound laws", header, rows)


def by_phoneme(patterns: Sequence[Pattern]) -> list[Pattern]:
    return sorted(patterns, key=lambda x: (not x.proto, x.ancestor, place_of_sound(x.proto or GAP)))


def place_of_sound(segment: str) -> tuple[int, int, str]:
    """Consonants, vowels and tones, each in the order of the table of sounds."""
    sound = basic_sound(segment)
    kind = ("consonant", "vowel", "tone", "unknown").index(sound.kind)
    return kind, SOUNDS.index(sound), segment


def _examples(pattern: Pattern, languages: Sequence[str], forms: Forms | None) -> str:
    """The fullest sets, each with its proto-form and with words that have different reflexes."""
    keys, texts = list(dict.fromkeys(pattern.sets)), []
    if forms is None:
        return _some([f"{key.label} ‘{key.meaning}’" for key in keys])
    keys = sorted((key for key in keys if key in forms), key=lambda key: -len(forms[key]))
    for key in keys[:EXAMPLES]:
        own, shown = forms[key], dict[str, str]()
        names = [name for name in languages if name in own and name in pattern.reflexes]
        for name in names:
            shown.setdefault(pattern.reflexes[name], name)
        names = list(dict.fromkeys([*shown.values(), *names]))[:2]
        head = ["*" + form.removeprefix("*") for form in own.get(pattern.ancestor, ())[:1]]
        words = ", ".join(f"{name} {own[name][0]}" for name in names)
        texts.append(" ".join([*head, f"‘{key.meaning}’", *[f"({words})"] * bool(words)]))
    return _some(texts + [""] * len(keys[EXAMPLES:]))


def _some(items: list[str], most: int = EXAMPLES) -> str:
    return ", ".join(items[:most]) + f" and {len(items) - most} more" * (len(items) > most)
