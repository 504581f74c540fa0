"""What the content of a long table's columns shows: which hold words, and which labels."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import compress

from lexidb.lexicon.names import header_key
from lexidb.readers.layout.contents import LABELS, NAMES, Line, Look, shape, spread
from lexidb.readers.layout.filled_down import filled_down
from lexidb.readers.layout.headers import WORD_ROLES
from lexidb.readers.layout.likeness import by_meaning, labels_fit, resemblance

Roles = dict[str, int]


class LongColumns:
    def __init__(self, header: Sequence[str], columns: Mapping[int, Sequence[str]]) -> None:
        """There may be more columns than headers: stand-ins that name languages or meanings."""
        self._header = header
        self.cells = cache(lambda column: list(map(str.strip, columns[column])))
        self.names = cache(lambda column: filled_down(self.cells(column)))
        self.line = cache(lambda column: Line(self.cells(column)))
        self.slots = cache(lambda x, y: list(zip(self.names(x), self.names(y), strict=True)))
        """Each row's language and meaning, by the columns that are taken for them."""
        self._follows = cache(self._follows_from)
        self._has_marks = cache(lambda column: _are_marks(self.cells(column)))

    def form_a_grid(self, language: int, meaning: int) -> bool:
        """Whether languages have several meanings, most of which they share."""
        slots = set(self.slots(language, meaning))
        languages = Counter(name for _, name in slots)
        shared = sum(count for count in languages.values() if count > 1)
        return 1.4 * len(set(self.names(language))) < len(slots) <= 2 * shared

    def is_fuller(self, language: int, meaning: int, other: int) -> bool:
        """Whether another column of glosses has none of a column's gaps, or parts its homonyms."""
        own, rival = set(self.names(meaning)), set(self.names(other))
        if (
            "" in rival
            or not self.line(other).is_text
            or not len(own) <= len(rival) < 1.5 * len(own)
        ):
            return False
        gained = len(set(self.slots(language, other))) - len(set(self.slots(language, meaning)))
        languages = len(set(self.names(language)))
        return "" in own or gained >= 0.4 * languages * (len(rival) - len(own)) > 0

    def is_finer(self, language: int, meaning: int, other: int) -> bool:
        """Whether a column only groups the languages that another names, as branches do."""
        slots = (len(set(self.slots(column, meaning))) for column in (language, other))
        return self.line(other).share(*NAMES) > 0.7 and 1.3 * next(slots) < next(slots)

    def of_words(self, free: Iterable[int], roles: Roles) -> list[int]:
        """The columns of text that vary by language and by meaning; the most varied first."""

        def holds_words(column: int) -> bool:
            line = self.line(column)
            if not line.is_text or line.share(Look.PROSE) > 0.3:
                return False
            is_few = 4 * len(line.values) < len(line) or line.share(Look.LETTER) > 0.8
            is_glosses = len(self._header) > 3 and line.glosses[1] > 0.75
            return not (len(line) > 7 and (is_few or is_glosses)) and self._is_free(column, roles)

        def variety(column: int) -> int:
            return round(4 * len(set(self.cells(column))) / len(self.cells(column)))

        return sorted(filter(holds_words, free), key=variety, reverse=True)

    def same_words(self, column: int, others: Iterable[int]) -> list[int]:
        """The columns that have one column's words, in whatever writing."""
        own = [self.line(column)]
        return sorted(i for i in others if i == column or resemblance(self.line(i), own) > 0.3)

    def writings(self, same: Sequence[int], full: Sequence[int]) -> Roles:
        """Of columns with the same words: the plain forms, the transcription and the segments."""
        spaced = [i for i in same if _is_spaced(self.line(i))]
        plain = {i: self.line(i).share(Look.PHONETIC) for i in same if i not in spaced}
        form = next((i for i in plain if i in full), None)
        if form is None:
            return {"form": full[0]}
        ipa = max(plain, key=plain.__getitem__)
        roles = {"form": form} | ({"segments": spaced[0]} if spaced else {})
        return roles | ({"ipa": ipa} if plain[ipa] > plain[form] + 0.2 else {})

    def of_labels(self, free: Iterable[int], roles: Roles) -> int | None:
        """The one column whose marks group the words that are alike, if there is just one."""
        fitting = [column for column in free if self._holds_labels(column, roles)]
        found = [i for i in fitting if header_key(self._header[i]).startswith("cog")] or fitting
        return found[0] if len(found) == 1 else None

    def _holds_labels(self, column: int, roles: Roles) -> bool:
        if not self._has_marks(column) or not self._is_free(column, roles):
            return False
        words = self.cells(next(roles[role] for role in WORD_ROLES if role in roles))
        slots = self.slots(roles["language"], roles["meaning"])
        cells = self.cells(column)
        if set(cells) <= {"0", "1", ""} and not header_key(self._header[column]).startswith("cog"):
            return False  # They say yes and no.
        firsts = dict(zip(reversed(slots), reversed(cells), strict=True))
        if len(set(firsts.values())) == 1:
            return False  # They count the synonyms.
        meanings = self.names(roles["meaning"])
        sampled = set(spread(list(dict.fromkeys(meanings)), 80))
        rows = zip(meanings, words, cells, strict=True)
        return labels_fit(by_meaning(row for row in rows if row[0] in sampled))

    def _is_free(self, column: int, roles: Roles) -> bool:
        """Whether the cells follow neither from the language nor from the meaning, as codes do."""
        named = roles.keys() & {"language", "meaning"}
        return not any(self._follows(column, roles[role]) for role in named)

    def _follows_from(self, column: int, other: int) -> bool:
        cells = self.cells(column)
        names = list(compress(self.names(other), cells))
        pairs, count = set(zip(names, filter(None, cells), strict=True)), len(set(names))
        return len(names) >= max(3, 1.5 * count) and len(pairs) <= 1.02 * count


def _are_marks(cells: Sequence[str]) -> bool:
    sample = [cell for cell in spread(cells, 30) if cell]
    marks = sum(len(cell) < 12 and " " not in cell and shape(cell) in LABELS for cell in sample)
    return marks > 0.7 * len(sample)


def _is_spaced(line: Line) -> bool:
    parts = [text.split() for text in line.values]
    short = sum(len(own) > 1 and len("".join(own)) < 2.2 * len(own) for own in parts)
    return short > 0.7 * len(parts)
