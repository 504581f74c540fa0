"""The role of each column in one block of a wide sheet."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from lexidb.lexicon.names import header_key
from lexidb.readers.cells import clean
from lexidb.readers.delimited import Row
from lexidb.readers.glosses import concepts_of
from lexidb.readers.layout.blocks import Block
from lexidb.readers.layout.contents import LABELS, NAMES, Line, Look, shape, spread
from lexidb.readers.layout.evidence import DOUBT, Languages, Place, heading_odds
from lexidb.readers.layout.groups import Fields, field_roles
from lexidb.readers.layout.headers import is_detail, labelled_language, usual_role
from lexidb.readers.layout.judgements import count_classes, names_roots, names_sets
from lexidb.readers.layout.likeness import has_same_words, resemblance
from lexidb.readers.layout.model import HEADING_ROLE, KEPT, NOTE, Rows

_CODE_ROLE = {"meanings": "concepticon", "languages": "glottocode"}


class WideColumns:
    """Settles first what is plain from headers and shapes, and then weighs the columns of text."""

    def __init__(
        self,
        block: Block,
        names: Sequence[str],
        rows: Rows,
        heading: int,
        known: Mapping[int, str],
        fields: Fields,
    ) -> None:
        self._block, self._names, self._rows, self._heading = block, names, rows, heading
        self.lines = [Line([row.cells[i] for row in block.body]) for i in range(len(names))]
        self.roles = {heading: HEADING_ROLE[rows], **field_roles(fields, self.lines), **known}
        self.doubts: dict[str, dict[int, str]] = defaultdict(dict)
        """For each question, the other role that some columns may have."""
        self.unproven: dict[tuple[int, str], list[int]] = defaultdict(list)
        """Columns that may be labels, by how far from their words they are and what heads them."""
        self._mark_unproven_fields({i: x for i, x in fields.items() if i not in known})
        if self._open():
            self._attached = self._attached_columns()
            for column in self._open():
                if role := self._plain_role(column):
                    self.roles[column] = role
            self._weigh_text()
            self._place_attached()
            self._place_labels()
        self._place_strings(known)

    def labelled(self, distance: int, columns: Sequence[int]) -> Iterator[tuple[str, str, str]]:
        """Each word's meaning and form, with the cell of one of those columns as its label."""
        for row in spread(self._block.body, 60):
            for column in spread(columns, 60):
                words = column - distance
                meaning = (
                    row.cells[self._heading] if self._rows == "meanings" else self._names[words]
                )
                yield meaning, row.cells[words], row.cells[column]

    def _mark_unproven_fields(self, fields: Fields) -> None:
        words = {x.language: i for i, x in fields.items() if self.roles.get(i) == "words"}
        for column, field in fields.items():
            is_open = self.roles.get(column) == NOTE and not field.kind
            if is_open and field.language in words and self.lines[column].share(*LABELS) > 0.8:
                self.unproven[column - words[field.language], field.header].append(column)

    def _place_strings(self, known: Mapping[int, str]) -> None:
        """Strings such as aaba are labels only if they have a class for each language."""
        roles = list(self.roles.values())
        for column in [
            i for i, role in self.roles.items() if role in ("label strings", "row labels")
        ]:
            size = count_classes(self.lines[column])
            if size == roles.count("words") + roles.count("synonyms"):
                self.roles[column] = "label strings"
            elif self.roles[column] == "label strings" and column not in known:
                self.roles[column] = KEPT

    def _open(self) -> list[int]:
        return [i for i in range(len(self.lines)) if i not in self.roles]

    def _attached_columns(self) -> set[int]:
        """Those that go with the column before: headed by nothing, or as after other columns."""
        suffixes: dict[int, str] = {}
        follows: dict[str, list[str]] = defaultdict(list)
        owner = ""
        for column, name in enumerate(self._names):
            follows[name] += [self._names[column - 1]] * (name != self._names[column - 1])
            if owner and name.startswith(owner) and not name[len(owner) :][:1].isalpha():
                suffixes[column] = name[len(owner) :]
            elif name:
                owner = name
        uses = Counter(suffixes.values())

        def is_attached(column: int, name: str) -> bool:
            line = self.lines[column]
            if column in suffixes and uses[suffix := suffixes[column]] > 1:
                # `Ana north` and `Bek north` are over languages of their own.
                has_words = line.is_text and line.share(Look.PROSE) < 0.3
                return not (suffix and has_words) or bool(usual_role(suffix))
            recurs = len(follows[name]) > max(1, len(follows) / 3)
            return recurs and (len(set(follows[name])) > 1 or not line.is_text)

        return {i for i, name in enumerate(self._names) if not name or is_attached(i, name)}

    def _plain_role(self, column: int) -> str | None:
        name, line = self._names[column], self.lines[column]
        if usual_role(name) == _CODE_ROLE[self._rows]:
            return _CODE_ROLE[self._rows]
        # Beside a word, `12` is one label, and `1 2` are those of its synonyms or morphemes.
        is_own = column in self._attached or bool(labelled_language(name))
        has_strings = count_classes(line) > 2 * is_own
        if name and labelled_language(name) is not None:
            return "label strings" if self._rows == "meanings" and has_strings else None
        if not line.sample:
            is_named = name and column not in self._attached and not is_detail(name)
            return "words" if is_named and column > self._heading else KEPT
        if name and name == self._names[self._heading] and self._heads_another_table(column):
            return HEADING_ROLE[self._rows]
        if self._rows == "languages":
            is_stamp = line.values == [name] and not concepts_of(name)
            return KEPT if column < self._heading or is_stamp else None
        if has_strings:
            return "label strings"
        return KEPT if name and (is_detail(name) or names_roots(name)) else None

    def _heads_another_table(self, column: int) -> bool:
        line, first = self.lines[column], self.lines[self._heading]
        is_alike = abs(line.share(*NAMES) - first.share(*NAMES)) < 0.5
        is_alike = is_alike and line.glosses[0] == first.glosses[0]
        return line.is_text and is_alike and line.fill > first.fill / 2

    def _whose_labels(self, column: int) -> str | None:
        """By any of its headers; and empty if that names nobody."""
        if self._names[column]:
            return labelled_language(self._names[column])
        cells = (clean(row.cells[column]) for row in (*self._block.above, *self._block.below))
        return "" if any(labelled_language(cell) is not None for cell in cells if cell) else None

    def _may_be_labels(self, column: int) -> bool:
        line, name = self.lines[column], self._names[column]
        if name and labelled_language(name) is not None:
            return True
        if line.share(*LABELS) < 0.8 or is_detail(name.removeprefix(self._names[column - 1])):
            return False
        if self._rows == "languages":
            return column in self._attached or line.share(Look.NUMBER) > 0.5
        return (
            column in self._attached
            or line.share(Look.LETTER) < 0.5
            or (len(line) > 3 and line.share(*LABELS) > 0.9)
        )

    def _weigh_text(self) -> None:
        """From both ends inward, since details stand beside the headings or last."""
        named = [i for i in self._open() if i not in self._attached and not self._may_be_labels(i)]
        are_marks = sum(self.lines[i].share(*LABELS) > 0.8 for i in named) > max(1, len(named) / 2)
        for column in [
            i for i in named if not self._is_wordy(i) or (are_marks and not self.lines[i].is_text)
        ]:
            self.roles[column] = KEPT
            named.remove(column)
        self._text = sorted([*named, *(i for i, role in self.roles.items() if role == "words")])
        ends: list[Place] = ["first", "first" if named and self._heading > named[-1] else "last"]
        for order, place in zip((named, named[::-1]), ends, strict=True):
            for column in order:
                if column not in self.roles:
                    self._decide(column, place)
                if self.roles[column] == "words":
                    break
        for column in named:
            if column not in self.roles:
                self._decide(column, "within")
        self._agree(named)

    def _agree(self, columns: Sequence[int]) -> None:
        """Numbered columns between the words, such as Remark1 and Remark2, are all of one kind."""
        series = defaultdict(list)
        for column in columns:
            series[re.sub(r"\d+", "", self._names[column])].append(column)
        for own in series.values():
            is_spread = own[1:] and all(b > a + 1 for a, b in pairwise(own))
            if is_spread and 2 * sum(self.roles[i] == KEPT for i in own) >= len(own):
                self.roles |= dict.fromkeys(own, KEPT)
                for name in [name for name, doubted in self.doubts.items() if doubted.keys() & own]:
                    del self.doubts[name]

    def _is_wordy(self, column: int) -> bool:
        """The words for one meaning may well be `a` and `I`, but not numbers."""
        line = self.lines[column]
        return line.is_text or (
            self._rows == "languages" and line.share(Look.NUMBER, Look.CODE) < 0.3
        )

    @cached_property
    def _languages(self) -> Languages:
        if self._rows == "meanings":
            return Languages([self.lines[i] for i in self._text if self.lines[i].sample])
        margin = min(len(self._text) // 3, 10)
        middle = spread(self._text[margin : len(self._text) - margin // 2], 60)
        return Languages([Line([row.cells[i] for i in middle]) for row in self._sampled])

    @cached_property
    def _sampled(self) -> Sequence[Row]:
        return spread(self._block.body, 40)

    @cached_property
    def _meanings(self) -> Line:
        if self._rows == "meanings":
            return self.lines[self._heading]
        return Line([self._names[i] for i in self._text])

    def _decide(self, column: int, place: Place) -> None:
        at_edge = place != "within"
        name, line = self._names[column], self.lines[column]
        if self._rows == "meanings":
            odds = self._languages.describes_meanings(line, self._meanings, place)
            odds -= 4 * self._has_labels(column)
            odds += 2.5 * (column < self._heading < self._text[len(self._text) // 2])
        else:
            odds = self._describes_languages(column)
            odds += min(0, heading_odds(name, self._meanings)) / 2 + (0 if at_edge else -6)
            odds += 8 * (is_detail(name) and (at_edge or " " in name)) + 8 * line.share(Look.PROSE)
            odds -= 20 * self._has_labels(column)
            if at_edge and len(self._meanings) > 3:
                odds += 3 * (
                    self._meanings.shapes[shape(name)] == 1 and shape(name) is Look.CAPITAL
                )
        is_early = place == "first" and (column < self._heading or self._rows == "languages")
        is_odd = line.fill < 0.3 or is_early
        if at_edge and is_odd and self._is_undescribed(column):
            odds += 6 if is_early and len(self._text) > 10 else 3
        self.roles[column] = KEPT if odds > 0 else "words"
        if abs(odds) < DOUBT:
            self.doubts[f"whether {name!r} holds words"][column] = "words" if odds > 0 else KEPT

    def _is_undescribed(self, column: int) -> bool:
        """Whether it lacks the labels, or the further headers, that all the other columns have."""
        others = [i for i in self._text if i != column and self.roles.get(i) != KEPT]
        rows = (*self._block.above, *self._block.below)
        tests = [self._has_labels, *(lambda i, row=row: bool(row.cells[i].strip()) for row in rows)]
        return len(others) > 2 and any(not has(column) and all(map(has, others)) for has in tests)

    def _describes_languages(self, column: int) -> float:
        return self._languages.describes_languages([row.cells[column] for row in self._sampled])

    def _has_labels(self, column: int) -> bool:
        after = column + 1
        return (
            after < len(self.lines)
            and (after in self._attached or labelled_language(self._names[after]) is not None)
            and self._may_be_labels(after)
        )

    def _place_attached(self) -> None:
        for column in self._open():
            if self._may_be_labels(column):
                continue
            owner, line = self._owner(column), self.lines[column]
            if owner is None or not line.is_text or self._is_about_words(column, owner):
                self.roles[column] = KEPT
            else:
                self._place_words(column, owner)

    def _owner(self, column: int) -> int | None:
        """The column of words that an attached one goes with."""
        for before in range(column - 1, -1, -1):
            if self.roles.get(before) in ("words", "synonyms"):
                return before
            is_own = before in self._attached or self._may_be_labels(before)
            is_own = is_own or self.roles.get(before) in ("ipa", "labels")
            if before == self._heading or not is_own:
                break
        return None

    def _is_about_words(self, column: int, owner: int) -> bool:
        line, words = self.lines[column], self.lines[owner]
        if any(
            is_detail(clean(row.cells[column])) for row in (self._block.header, *self._block.below)
        ):
            return True
        if self._rows == "languages":
            odds = self._describes_languages(column)
            return odds > 0 or line.phrases > words.phrases + 0.4
        is_english = line.glosses[1] > 0.6 and words.glosses[1] < 0.5 and line.length > 3.5
        return is_english or self._languages.describes_meanings(line, self._meanings, "within") > 0

    def _place_words(self, column: int, owner: int) -> None:
        """A second column of words under one name: synonyms, a transcription or another variety."""
        line, words = self.lines[column], self.lines[owner]
        subheaders = [clean(row.cells[column]) for row in self._block.below]
        suffix = self._names[column].removeprefix(self._names[owner])
        is_ipa = "ipa" in map(usual_role, [suffix, *subheaders])
        if line.fill < 0.7 * words.fill and not is_ipa:
            self.roles[column] = "synonyms"
            return
        is_same = has_same_words(line, words)
        gain = line.share(Look.PHONETIC) - words.share(Look.PHONETIC)
        if is_ipa or (is_same and gain > 0.15 and words.share(Look.PHONETIC) < 0.05):
            self.roles[column] = "ipa"
        elif is_same and gain < -0.15 and line.share(Look.PHONETIC) < 0.05:
            self.roles[column] = KEPT  # The spelling of words that are transcribed.
        elif self._rows == "languages" and resemblance(line, [words]) < 0.3:
            self.roles[column] = "synonyms"
        else:
            self.roles[column] = "synonyms"
            other = "language" if self._rows == "meanings" else "meaning"
            self.doubts[f"whether a name's second column is another {other}"][column] = "words"
            self.doubts["whether it is to be read at all"][column] = KEPT

    def _place_labels(self) -> None:
        """A usual header makes a column labels. Without one, its content has yet to."""
        marks = self._open()
        words = [i for i, role in sorted(self.roles.items()) if role == "words"]
        named = {header_key(self._names[i]) for i in words}
        come_first = len(words) > 1 and {i - 1 for i in words} == set(marks) - set(
            range(words[0] - 1)
        )
        come_first = come_first and len({self._stem(i - 1, i) for i in words}) == 1
        for column in marks:
            name = self._names[column]
            whose = self._whose_labels(column)
            owner = column + 1 if come_first and column + 1 in words else self._owner(column)
            self.roles[column] = KEPT
            if (whose and whose in named) or self._is_mirrored(column, words):
                self.roles[column] = "labels"
            elif owner is None:
                is_sets = usual_role(name) == "cognates" and self._rows == "meanings"
                self.roles[column] = "row labels" if is_sets else KEPT
            elif whose is not None or self._is_headed_set(column, owner):
                self.roles[column] = label_role(column - owner)
            else:
                self.unproven[column - owner, self._stem(column, owner)].append(column)

    def _is_headed_set(self, column: int, owner: int) -> bool:
        """As `leaf set` is, beside `leaf`."""
        return column in self._attached and names_sets(self._stem(column, owner).strip(" _"))

    def _is_mirrored(self, column: int, words: Sequence[int]) -> bool:
        """Whether the labels are a second table beside that of the words, under the same names."""
        names = [self._names[i] for i in words]
        return (
            len(names) > 1
            and column > words[-1]
            and self._names[column] in names
            and set(names) <= set(self._names[words[-1] + 1 :])
        )

    def _stem(self, column: int, owner: int) -> str:
        """What a column's header has in common with those of its kind beside other words."""
        if self._names[owner] not in self._names[column]:  # That spares compiling a pattern.
            return re.sub(r"\d+", "", self._names[column])
        name = rf"(?<![^\W_]){re.escape(self._names[owner])}(?![^\W\d_])"
        return re.sub(rf"{name}|\d+", "", self._names[column])


def label_role(distance: int) -> str:
    return "labels" if distance > 0 else "next labels"
