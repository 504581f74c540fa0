"""Candidates in which a row is a meaning and a column a language, or the other way round."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from lexidb.lexicon.names import name_key
from lexidb.readers.cells import clean
from lexidb.readers.delimited import Row
from lexidb.readers.grid import Worksheet
from lexidb.readers.layout.blocks import Block, is_label_row, split_blocks
from lexidb.readers.layout.columns import WideColumns, label_role
from lexidb.readers.layout.contents import LABELS, NAMES, Line, Look, shape, spread
from lexidb.readers.layout.groups import (
    Fields,
    field_roles,
    find_fields,
    find_header,
    needs_fields,
    with_names,
)
from lexidb.readers.layout.header_rows import HEADER_WITHIN, Header, HeaderRows, deep_rows
from lexidb.readers.layout.headers import WORD_ROLES, column_keys, usual_role
from lexidb.readers.layout.judgements import count_classes, find_sets
from lexidb.readers.layout.likeness import by_meaning, labels_fit
from lexidb.readers.layout.model import HEADING_ROLE, Rows, SheetLayout
from lexidb.readers.layout.named_columns import NamedColumns
from lexidb.readers.layout.weighing import CERTAIN, SAMPLED, Candidate, Slot, weigh_meanings

_KINDS: tuple[Rows, Rows] = ("meanings", "languages")
_CORNERS = {("meanings", "meaning"): 8, ("meanings", "form"): 4, ("languages", "language"): 4}
"""What a usual header over the headings says for each kind of row."""
_VOUCHED = 6
"""Above this prior, a header or an option has named the column of headings."""


def propose(grid: Worksheet, asked: NamedColumns) -> Iterator[Candidate]:
    deep = deep_rows(grid.rows)
    columns = [Line(cells) for cells in zip(*(row.cells for row in deep), strict=True)]
    if grouped := list(_with_fields(grid, columns, asked)):
        yield from grouped
        return
    found = {
        kind: list(_of_kind(grid, columns, kind, asked)) for kind in _KINDS if asked.allows(kind)
    }
    yield from found.get("meanings", ())
    # A usual header over meanings is overruled only by glosses in the header's row.
    is_vouched = any(candidate.is_usual for candidate in found.get("meanings", ()))
    for candidate in found.get("languages", ()):
        if not is_vouched or Line(candidate.meanings).glosses[1] > 0.5:
            yield candidate


def _of_kind(
    grid: Worksheet, columns: Sequence[Line], kind: Rows, asked: NamedColumns
) -> Iterator[Candidate]:
    priors = _headings(grid, columns, kind, asked)
    finders = {heading: HeaderRows(grid.rows, columns, kind, heading) for heading in priors}
    headers = {heading: finder.find(asked.is_wide) for heading, finder in finders.items()}
    glosses = [i for i in priors if kind == "meanings" and columns[i].glosses[1] > 0.7]
    if glosses and not any(headers[heading] for heading in glosses):
        return  # The first row is a meaning like the others.
    vouched = [i for i, prior in priors.items() if kind == "meanings" and prior > _VOUCHED]
    if vouched:  # Only glosses can overrule a usual header, and only one over something else.
        rivals = [] if set(vouched) & set(glosses) else glosses
        priors = {i: prior for i, prior in priors.items() if i in (*vouched, *rivals)}
    elif glosses:  # Mere numbers do not stand for meanings that are spelt out.
        priors = {i: prior for i, prior in priors.items() if columns[i].is_text}
    for heading, prior in priors.items():
        for header in headers[heading]:
            body = grid.rows[header.at + header.subheaders + 1 :]
            table = SheetLayout(
                grid.name, kind, grid.rows[header.at].line, {}, 0, header.subheaders
            )
            table = replace(table, skip=tuple(finders[heading].footers(body)))
            proposal = _Proposal(grid, table, header, heading, asked)
            if proposal.is_possible():
                for candidate in proposal.candidates(prior - 0.5 * bool(header.doubt)):
                    yield replace(candidate, is_usual=prior > _VOUCHED or asked.is_wide)


def _with_fields(
    grid: Worksheet, columns: Sequence[Line], asked: NamedColumns
) -> Iterator[Candidate]:
    """Where each language has several columns, their headers show where the table starts."""
    if (header := find_header(grid.rows[: min(HEADER_WITHIN, len(grid.rows) // 2 + 1)])) is None:
        return
    at, count = header
    top, body = grid.rows[at : at + count + 1], grid.rows[at + count + 1 :]
    fields = find_fields(Block((), top[0], top[1:], ()))
    lines = [Line(cells) for cells in zip(*(row.cells for row in body), strict=True)]
    roles = field_roles(fields, lines) if body else {}
    if roles and needs_fields(fields, roles, lines, top[0].cells):
        yield from _of_fields(grid, columns, Header(at, count), roles, asked)


def _of_fields(
    grid: Worksheet,
    columns: Sequence[Line],
    header: Header,
    roles: Mapping[int, str],
    asked: NamedColumns,
) -> Iterator[Candidate]:
    others = [Line([]) if i in roles else line for i, line in enumerate(columns)]
    glosses = [i for i, role in sorted(roles.items()) if role == "gloss"]
    is_sure = list(roles.values()).count("words") > 1
    for kind in filter(asked.allows, _KINDS):
        priors = _headings(grid, others, kind, asked)
        if kind == "meanings" and glosses:
            own = set(columns[glosses[0]].values)
            priors = {
                i: x
                for i, x in priors.items()
                if x > _VOUCHED
                or others[i].glosses[1] > 0.6
                or 2 * len(own.intersection(others[i].values)) > len(own)
            }
            priors = priors or {glosses[0]: _CORNERS["meanings", "meaning"]}
        elif glosses:
            return
        elif any(others[i].is_text for i in priors):
            priors = {i: x for i, x in priors.items() if x > _VOUCHED or others[i].is_text}
        for heading, prior in priors.items():
            finder = HeaderRows(grid.rows, columns, kind, heading)
            last = finder.last_below(header.at + header.subheaders)
            skip = tuple(finder.footers(grid.rows[last + 1 :]))
            line, count = grid.rows[header.at].line, last - header.at
            table = SheetLayout(grid.name, kind, line, {}, 0, count, skip, fields=True)
            proposal = _Proposal(grid, table, Header(header.at, count), heading, asked)
            if is_sure or proposal.is_possible():
                for candidate in proposal.candidates(prior + _VOUCHED * is_sure):
                    yield replace(candidate, is_usual=prior > _VOUCHED or asked.is_wide)


def complete(grid: Worksheet, table: SheetLayout, at: int, asked: NamedColumns) -> list[Candidate]:
    """A layout that is given, with roles for the columns that it does not know."""
    if (heading := table.heading(grid.rows[at].cells)) is None:
        return []
    return list(
        _Proposal(grid, table, Header(at, table.subheaders), heading, asked).candidates(CERTAIN)
    )


def with_sets(grid: Worksheet, table: SheetLayout) -> SheetLayout:
    """A layout that has no labels, with its rows as cognate sets if the content shows that."""
    at = next(i for i, row in enumerate(grid.rows) if row.line == table.header)
    header = grid.rows[at].cells
    heading = table.heading(header)
    assert heading is not None
    block = split_blocks(grid.rows, at, table.subheaders, heading)[0]
    block = block._replace(body=[x for x in block.body if not block.is_header_again(x, heading)])
    names = with_names(block.names(table.names), find_fields(block) if table.fields else {})
    verdict, labels = find_sets(block, names, table.roles(header), table.rows, heading)
    if verdict != "yes" or labels is None:
        return replace(table, sets=verdict == "yes")
    return replace(table, columns={**table.columns, column_keys(header)[labels]: "row labels"})


def _headings(
    grid: Worksheet, columns: Sequence[Line], kind: Rows, asked: NamedColumns
) -> dict[int, float]:
    """The columns that may say what each row is, each with its prior."""
    if HEADING_ROLE[kind] in asked.columns:
        return {asked.columns[HEADING_ROLE[kind]]: 30}
    filled = [i for i, line in enumerate(columns) if line.fill > 0.2 and i not in asked.ignored]
    filled = [i for i in filled if not (columns[i].is_text and count_classes(columns[i]))]
    text = [i for i in filled if columns[i].is_text]
    varied = [i for i in text if 2 * len(columns[i].values) > len(columns[i])]
    priors = dict.fromkeys([*filled[:1], *text[:1], *varied[:2]], 0.0)
    if kind == "languages":
        names = [i for i in text[:6] if columns[i].share(*NAMES) >= 0.5]
        # Words follow the names of their languages.
        last = next((i for i in names if i in varied and columns[i].values[1:]), len(columns))
        counts = {i: len({row.cells[i] for row in grid.rows[1:200]} - {""}) for i in names}
        groups = {i for i in names if 1.2 * (counts[i] + 1) < max(counts.values())}
        priors = {i: 0.0 for i in (*priors, *names) if (i < last or i in names) and i not in groups}
    elif text:
        priors[max([*text[:12], *text[-3:]], key=lambda i: weigh_meanings(columns[i]))] = 0.0
    widest = max(row.filled() for row in grid.rows[:HEADER_WITHIN])
    top = [row for row in grid.rows[:HEADER_WITHIN] if 2 * row.filled() > min(widest, 8)]
    top = top[: max(1, min(3, len(grid.rows) - 2))]
    for column in filled if kind == "meanings" else filled[:12]:
        corners = (_CORNERS.get((kind, usual_role(row.cells[column]) or ""), 0) for row in top)
        if usual := max(corners, default=0):
            priors[column] = usual
    return {column: prior + (kind == "meanings") for column, prior in priors.items()}


class _Proposal:
    def __init__(
        self, grid: Worksheet, table: SheetLayout, header: Header, heading: int, asked: NamedColumns
    ) -> None:
        self._table, self._header, self._heading, self._asked = table, header, heading, asked
        blocks = split_blocks(grid.rows, header.at, header.subheaders, heading)
        self._blocks = self._without_other_rows(blocks)
        self._columns = [self._columns_of(block) for block in self._blocks]
        self._prove_labels()

    def is_possible(self) -> bool:
        """Headers such as Form show a long table. A lone column needs a usual header beside it."""
        names = {
            name
            for block, columns in zip(self._blocks, self._columns, strict=True)
            for i, name in enumerate(self._names(block))
            if columns.roles[i] == "words" and columns.lines[i].sample
        }
        wanted = self._asked.language
        if wanted:
            down = {row.cells[self._heading] for block in self._blocks for row in block.body}
            known = names if self._table.rows == "meanings" else map(clean, down)
            return name_key(wanted) in map(name_key, known)
        if self._asked.is_wide or not names:
            return bool(names)
        roles = set(map(usual_role, names))
        if self._table.rows == "meanings" and roles & {"language", *WORD_ROLES}:
            return False
        corner = usual_role(self._blocks[0].header.cells[self._heading])
        if 2 * sum(usual_role(name) is not None for name in names) >= len(names):
            return False
        widest = max(list(columns.roles.values()).count("words") for columns in self._columns)
        return min(len(names), widest) > 1 or (
            corner == HEADING_ROLE[self._table.rows] and roles == {None}
        )

    def candidates(self, prior: float) -> Iterator[Candidate]:
        roles = [columns.roles for columns in self._columns]
        prior += self._custom(self._columns[0])
        if roles[0][self._heading] != "gloss":
            prior -= 5 * any(not x.cells[self._heading].strip() for x in self._blocks[0].body[:1])
        yield (likeliest := self._candidate(roles, prior, self._header.doubt))
        for doubt in dict.fromkeys(doubt for own in self._columns for doubt in own.doubts):
            other = [own.roles | own.doubts.get(doubt, {}) for own in self._columns]
            variant = self._candidate(other, prior, doubt)
            # It is in doubt on grounds that the weighing knows nothing of.
            yield replace(variant, prior=prior + likeliest.weight - variant.weight - 1)

    def _custom(self, columns: WideColumns) -> float:
        """Headings come before the words, and after nothing but numbers, codes and other names."""
        names = columns.lines[self._heading]
        if self._table.rows == "languages" and names.filled > 100 and names.share(*NAMES) < 0.2:
            return -6  # So many names without capitals are the words of a long table.
        if self._table.rows == "languages" and any(map(count_classes, columns.lines[:12])):
            return -12  # Strings such as aaba show that the columns are languages.
        before = [i for i in range(self._heading) if columns.lines[i].is_text]
        if any(columns.roles[i] == "words" for i in before):
            # Amid the words, a column with labels after it is one of them.
            after = columns.lines[self._heading + 1 :][:1]
            return -6 * any(
                x.share(*LABELS) > 0.8 and "labels" in columns.roles.values() for x in after
            )
        passed = [i for i in before if columns.lines[i].share(Look.LOWER, Look.PHONETIC) > 0.5]
        is_wordy = self._table.rows == "languages" and any(
            columns.lines[i].length > 4 for i in passed
        )
        return 3 - 0.1 * len(before) - 1.5 * is_wordy

    def _without_other_rows(self, blocks: Sequence[Block]) -> list[Block]:
        """Blocks with only their rows of words."""
        table, heading = self._table, self._heading
        pairs = [_label_rows(block, self._names(block), heading) for block in blocks]
        unheaded = sum(not labels.cells[heading].strip() for own in pairs for _, labels in own)
        size = sum(len(block.body) for block in blocks)
        has_labels = sum(map(len, pairs)) > max(1, 0.3 * size) or unheaded > 1
        if has_labels and not table.columns:
            labelled = (
                (words.cells[heading] if table.rows == "meanings" else name, form, label)
                for block, own in zip(blocks, pairs, strict=True)
                for words, labels in own
                for name, form, label in zip(block.names(0), words.cells, labels.cells, strict=True)
                if label.strip()
            )
            self._table = table = replace(table, label_rows=labels_fit(by_meaning(labelled)))
        lines = {labels.line for own in pairs for _, labels in own} if has_labels else set()

        def holds_words(block: Block, row: Row) -> bool:
            is_skipped = row.line in lines or clean(row.cells[heading]) in table.skip
            return not (is_skipped or block.is_header_again(row, heading))

        return [x._replace(body=[row for row in x.body if holds_words(x, row)]) for x in blocks]

    def _fields(self, block: Block) -> Fields:
        return find_fields(block) if self._table.fields else {}

    def _names(self, block: Block) -> list[str]:
        return with_names(block.names(self._table.names), self._fields(block))

    def _columns_of(self, block: Block) -> WideColumns:
        known = {i: role for i, role in enumerate(self._table.roles(block.header.cells)) if role}
        known |= {i: "row labels" if x == "cognates" else x for i, x in self._asked.roles().items()}
        names, fields = self._names(block), self._fields(block)
        return WideColumns(block, names, self._table.rows, self._heading, known, fields)

    def _prove_labels(self) -> None:
        samples: dict[tuple[int, str], list[tuple[str, str, str]]] = defaultdict(list)
        for columns in self._columns:
            for kind, marks in columns.unproven.items():
                samples[kind] += columns.labelled(kind[0], marks)
        has_labels = "labels" in self._table.columns.values()
        distances = sorted(samples, key=lambda kind: abs(kind[0]))
        fitting = [
            kind for kind in distances if has_labels or labels_fit(by_meaning(samples[kind]))
        ]
        for columns in self._columns:
            labelled = {i - 1 for i, role in columns.roles.items() if role == "labels"}
            for kind in fitting:
                for column in columns.unproven.get(kind, ()):
                    if column - kind[0] not in labelled:
                        labelled.add(column - kind[0])
                        columns.roles[column] = label_role(kind[0])

    def _candidate(self, roles: Sequence[Mapping[int, str]], prior: float, doubt: str) -> Candidate:
        by_key: dict[str, str] = {}
        slots: list[Slot] = []
        across: dict[str, None] = {}
        down: dict[str, None] = {}
        for block, own in zip(self._blocks, roles, strict=True):
            for column, name in enumerate(column_keys(block.header.cells)):
                by_key.setdefault(name, own[column])
            names = self._names(block)
            words = [i for i, role in sorted(own.items()) if role == "words"]
            for before, column in pairwise(words):
                names[column] = names[column] or f"{names[before]} (2)"
            across |= dict.fromkeys(names[i] for i in words)
            sampled = spread(words, max(4, 40 // len(self._blocks)))
            for row in block.body:
                heading = clean(row.cells[self._heading])
                is_wanted = heading and (heading in down or len(down) < SAMPLED)
                if is_wanted and (cells := [i for i in sampled if shape(row.cells[i])]):
                    down[heading] = None
                    slots += [self._slot(heading, names[i], _words(row, i, own)) for i in cells]
        read = [x for own in roles for x in sorted(own.items()) if x[1] in ("words", "synonyms")]
        is_down = self._table.rows == "meanings"
        return Candidate(
            replace(self._table, columns=by_key),
            prior,
            slots,
            (self._table.rows, self._header.at + self._header.subheaders, *read),
            list(across if is_down else down),
            list(down if is_down else across),
            doubt,
        )

    def _slot(self, heading: str, name: str, cell: str) -> Slot:
        names = (name, heading) if self._table.rows == "meanings" else (heading, name)
        return Slot(*names, cell.strip())


def _words(row: Row, column: int, roles: Mapping[int, str]) -> str:
    further = row.cells[column + 1] if roles.get(column + 1) == "synonyms" else ""
    return ", ".join(filter(str.strip, (row.cells[column], further)))


def _label_rows(block: Block, names: Sequence[str], heading: int) -> list[tuple[Row, Row]]:
    """Each row of labels, with the row above it."""
    rows = block.body
    named = [i for i, name in enumerate(names) if name and i > heading]
    full = [i for i in named if 4 * sum(bool(row.cells[i]) for row in rows[:40]) > len(rows[:40])]
    found: list[tuple[Row, Row]] = []
    for a, b in pairwise(rows):
        if not (found and found[-1][1] is a) and is_label_row(b, spread(full, 30)):
            found.append((a, b))
    return found
