"""A few bad rows or cells are set aside, and the rest of the file is read."""

import shutil
import zipfile

import openpyxl
import pytest
from lists import case, counts, noted, read, segments, word

from lexidb.errors import LexidbError

ROWS = [
    [str(3 * m + i + 1), language, f"meaning {chr(97 + m)}", f"ŋa{'ptk'[i]}{chr(97 + m)}"]
    for m in range(10)
    for i, language in enumerate(("Ana", "Bek", "Cor"))
]


def table(path, changes=()):
    """`changes` has other cells for some lines."""
    rows = dict(enumerate([["ID", "DOCULECT", "CONCEPT", "IPA"], *ROWS], 1)) | dict(changes)
    path.write_text("".join("\t".join(row) + "\n" for row in rows.values()), "utf-8")
    return path


def test_one_control_character():
    word_list = read(case(92))
    assert (counts(word_list), noted(word_list)) == ((3, 4, 12), [(3, "control character")])
    assert word(word_list, "Pelu", "moon") == ["pəsi"]


@pytest.mark.parametrize(
    ("cells", "kind", "words"),
    [
        (["4", "Ana", "meaning b", "ŋa", "pb"], "set aside", 29),
        (["4", "", "meaning b", "ŋapb"], "set aside", 29),
        (["4", "Ana", "meaning b", "Å‹apb"], "set aside", 29),
        (["4", "Ana", "meaning b", "\ufffdapb"], "set aside", 29),
        (["4", "Ana", "meaning b", "ŋa\0pb"], "control character", 30),
        (["4", "Ana", "meaning b", "ŋa\x9dpb"], "control character", 30),
        (["1", "Ana", "meaning b", "ŋapb"], "repeated ID", 30),
    ],
)
def test_one_bad_row(tmp_path, cells, kind, words):
    word_list = read(table(tmp_path / "t.tsv", {5: cells}))
    assert (noted(word_list), len(word_list.words)) == ([(5, kind)], words)
    assert len({own.source_id for own in word_list.words}) == words
    assert word(word_list, "Ana", "meaning b") == ["ŋapb"] * (words == 30)


@pytest.mark.parametrize("last", [["ŋa", "pb"], ["Å‹apb"], ["ŋa\x9dpb"]])
def test_many_bad_rows_put_the_file_in_doubt(tmp_path, last):
    changes = {line: [*ROWS[line - 2][:3], *last] for line in range(2, 12)}
    with pytest.raises(LexidbError, match="nothing was stored"):
        read(table(tmp_path / "t.tsv", changes))


def test_an_update_loses_no_word_to_a_row_that_has_gone_bad(lite, tmp_path):
    old = {5: [*ROWS[3], "too many"]}
    lite("import", table(tmp_path / "t.tsv", old))
    for cells in ([*ROWS[6], "too many"], ["1", *ROWS[6][1:]]):
        assert "line 8" in lite.fails("update", "t", table(tmp_path / "t.tsv", old | {8: cells}))
    lite("update", "t", table(tmp_path / "t.tsv", old | {8: [*ROWS[6][:3], "lima"]}))
    assert lite.sql("SELECT form FROM lexicon WHERE source_id IN ('4', '7')") == [("lima",)]
    lite("update", "t", table(tmp_path / "t.tsv", {8: [*ROWS[6][:3], "lima"]}))
    assert lite.value("SELECT count(*) FROM lexicon") == 30


def test_an_absent_table_of_cldf():
    word_list = read(case(93))
    assert (len(word_list.words), noted(word_list)) == (3, [(None, "absent table")])


def test_absent_judgements_are_not_taken_for_deleted_ones(lite, tmp_path):
    lite("import", case(4), "--name", "first")
    lite("export", "first", "--to", "cldf", "-o", tmp_path / "out")
    forms = (tmp_path / "out/forms.csv").read_text("utf-8").replace("LEXIDB_ROW", "Row")
    (tmp_path / "out/forms.csv").write_text(forms, "utf-8")
    lite("import", tmp_path / "out", "--name", "second")
    (tmp_path / "out/cognates.csv").unlink()
    assert "cognates.csv" in lite.fails("update", "second", tmp_path / "out")
    assert lite("check", tmp_path / "out").stdout.splitlines()[1].startswith("Warning")


def test_bad_rows_of_cldf(tmp_path):
    rows = [
        ["ID", "Language_ID", "Parameter_ID", "Form"],
        *ROWS,
        [*ROWS[0], "x"],
        ["99", "Ana", "", "li"],
    ]
    (tmp_path / "forms.csv").write_text("".join(",".join(row) + "\n" for row in rows), "utf-8")
    word_list = read(tmp_path)
    assert (len(word_list.words), noted(word_list)) == (30, [(32, "set aside"), (33, "set aside")])


def test_a_control_character_in_xml(tmp_path):
    text = (case(49) / "Kosu.lift").read_text("utf-8").replace("</text>", "\x02</text>", 1)
    (tmp_path / "Kosu.lift").write_text(text, "utf-8")
    word_list = read(tmp_path / "Kosu.lift")
    assert segments(word_list) == segments(read(case(49) / "Kosu.lift"))
    assert "control character" in [note.kind for note in word_list.notes]


def workbook(path, cells=(), merged=()):
    book = openpyxl.Workbook()
    for line in case(83).read_text("utf-8").splitlines()[:-1]:
        book.active.append(line.split("\t"))
    for name, text in dict(cells).items():
        book.active[name] = text
    for area in merged:
        book.active.merge_cells(area)
    book.save(path)
    return path


@pytest.mark.parametrize("cell", ["XFD1048576", "ZZ60000", "XFD3", "C1048576"])
def test_a_cell_far_from_the_table(tmp_path, cell):
    word_list = read(workbook(tmp_path / "t.xlsx", {cell: "ka"}))
    assert word_list.words == read(workbook(tmp_path / "clean.xlsx")).words
    assert [note.raw for note in word_list.notes] == [cell]


def test_a_word_that_is_merged_across_languages_is_each_ones(tmp_path):
    path = workbook(tmp_path / "t.xlsx", {"A8": "Animals"}, ["C2:E2", "A8:G8"])
    word_list = read(path)
    assert [own.form for own in word_list.words[:5]] == ["waɾi"] * 3 + ["wadi", "tolo"]
    assert counts(word_list) == (5, 6, 30)


def test_libreoffice_has_merged_and_far_cells_too(tmp_path):
    def cell(text, more=""):
        start = f'<table:table-cell {more} office:value-type="string">'
        return f"{start}<text:p>{text}</text:p></table:table-cell>"

    rows = [
        "".join(map(cell, ["Gloss", "Ana", "Bek", "Cor"])),
        cell("hand")
        + cell("lima", 'table:number-columns-spanned="2"')
        + "<table:covered-table-cell/>"
        + cell("kamaj"),
        "".join(map(cell, ["eye", "mata", "maka", "mato"])),
    ]
    gap = '<table:table-row table:number-rows-repeated="1000000">'
    gap += "<table:table-cell/></table:table-row>"
    far = '<table:table-cell table:number-columns-repeated="16000"/>' + cell("x")
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(case(46)) as old, zipfile.ZipFile(tmp_path / "t.ods", "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name == "content.xml":
                text = data.decode()
                start, end = text.index("<table:table-row"), text.rindex("</table:table>")
                data = (
                    f"{text[:start]}{body}{gap}<table:table-row>{far}</table:table-row>{text[end:]}"
                )
            new.writestr(name, data)
    assert [own.form for own in read(tmp_path / "t.ods").words][:3] == ["lima", "lima", "kamaj"]


def test_a_copy_of_a_dictionary_keeps_its_language(lite, tmp_path):
    lite("import", case(49) / "Kosu.lift")
    lite("update", "Kosu", shutil.copy(case(49) / "Kosu.lift", tmp_path / "Kosu (1).lift"))
    assert lite.sql("SELECT DISTINCT language FROM lexicon") == [("Kosu",)]
