"""Each stated limit: what is just within it is read, and what is just past it is refused."""

import tracemalloc
import zipfile

import pytest
from lists import read, write_table
from xlsxwriter import Workbook

from lexidb.errors import BadFile, OverLimit
from lexidb.lexicon.records import Language
from lexidb.readers import limits
from lexidb.readers.formats.reference_tree import read_reference

ROWS = [["DOCULECT", "CONCEPT", "FORM"], ["Ana", "hand", "lima"], ["Bek", "hand", "rima, nima"]]


@pytest.mark.parametrize(
    ("limit", "rows"),
    [
        (limits.WORD_SEGMENTS, lambda size: ["Ana | hand | " + "a " * size]),
        (limits.CELL_CHARACTERS, lambda size: ["Ana | hand | " + "a".ljust(size - 1) + "k"]),
        (limits.NAME_CHARACTERS, lambda size: ["A" * size + " | hand | a"]),
        (limits.NAME_CHARACTERS, lambda size: [f"Ana | {'h' * size} | a"]),
        (limits.WORDS_A_MEANING, lambda size: [f"L{n} | hand | a" for n in range(size)]),
    ],
)
def test_words_and_names(tmp_path, limit, rows):
    def table(size):
        return write_table(tmp_path / "t.tsv", "\n".join(["DOCULECT|CONCEPT|TOKENS", *rows(size)]))

    assert len(read(table(limit)).words) == len(rows(limit))
    with pytest.raises(OverLimit, match=f"line .*limit.* {limit:,}"):
        read(table(limit + 1))


@pytest.fixture
def workbook(tmp_path):
    with Workbook(str(path := tmp_path / "t.xlsx")) as book:
        sheet = book.add_worksheet()
        for line, row in enumerate(ROWS):
            sheet.write_row(line, 0, row)
    return path


@pytest.fixture
def text(tmp_path):
    return write_table(tmp_path / "t.tsv", "\n".join(map("|".join, ROWS)))


def unpacked_size(path):
    with zipfile.ZipFile(path) as archive:
        return sum(member.file_size for member in archive.infolist())


@pytest.mark.parametrize(
    ("limit", "file", "size"),
    [
        ("FILE_BYTES", "text", lambda path: path.stat().st_size),
        ("UNPACKED_BYTES", "workbook", unpacked_size),
        ("TABLE_CELLS", "text", lambda _: 9),
        ("TABLE_CELLS", "workbook", lambda _: 9),
    ],
)
def test_files(request, monkeypatch, limit, file, size):
    path = request.getfixturevalue(file)
    monkeypatch.setattr(limits, limit, size(path))
    assert len(read(path).words) == 2
    monkeypatch.setattr(limits, limit, size(path) - 1)
    with pytest.raises(OverLimit, match="too large"):
        read(path)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.tsv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(OverLimit, match="the limit is 250 MB"):
        read(tmp_path / "huge.tsv")


def test_xml_may_be_nested_a_hundred_deep(tmp_path):
    def dictionary(depth):
        word = "<lexical-unit><form><text>lima</text></form></lexical-unit>"
        sense = "<sense><gloss><text>hand</text></gloss></sense>"
        nest = "<x>" * (depth - 1) + "</x>" * (depth - 1)
        (tmp_path / "t.lift").write_text(f"<lift><entry>{word}{sense}</entry>{nest}</lift>")
        return tmp_path / "t.lift"

    assert len(read(dictionary(100)).words) == 1
    with pytest.raises(OverLimit, match="nested over 100 deep"):
        read(dictionary(101))


def tree(path, text):
    path.write_text(text, "utf-8")
    return read_reference(path, list(map(Language, "ABCD")), "ABCD")


def test_a_tree_of_any_depth_takes_memory_in_step_with_its_size(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100_000)  # So much is reserved for reading.
    tracemalloc.start()
    try:
        found = tree(tmp_path / "t.nwk", text := "(" * 20_000 + "(A,B),'C':1,D[x]" + ")" * 20_000)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert sorted(filter(None, found.languages)) == [[0], [1], [2], [3]]
    assert peak < 1000 * len(text)


@pytest.mark.parametrize(
    "text", ["(" * 200_000, "(A,B)(C,D);", "(A,B),(C,D);", "(A B,C,D);"], ids=range(4)
)
def test_what_is_no_tree_is_refused(tmp_path, text):
    with pytest.raises(BadFile, match="no tree in Newick"):
        tree(tmp_path / "t.nwk", text)
