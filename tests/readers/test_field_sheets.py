"""Sheets as field workers lay them out: each is read rightly, or refused with the cause."""

import zipfile

import openpyxl
import pytest
from lists import counts, noted, read, segments, sets, write_table

from lexidb.errors import LexidbError
from lexidb.readers import ReadOptions, limits

WORDS = {("Ana", "hand", "li"), ("Bek", "hand", "ri"), ("Ana", "eye", "ma"), ("Bek", "eye", "mo")}
WIDE = [["English", "Ana", "Bek"], ["hand", "li", "ri"], ["eye", "ma", "mo"]]


@pytest.fixture
def sheet(tmp_path):
    return lambda text, **options: read(
        write_table(tmp_path / "t.tsv", text), ReadOptions(**options)
    )


def words(word_list):
    return {(word.language, word.meaning, word.form) for word in word_list.words}


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "text",
    [
        "Gloss|Ana|Ana notes|Bek|Source (Bek)|Page\nhand|li|arm|ri|Lee|3a\neye|ma||mo|Kim|4b",
        "Comment 1|POS|English|Ana|Bek\nchecked|n|hand|li|ri\n|n|eye|ma|mo",
        "Bek #|Bek|Ana #|Ana|English\n1|ri|1|li|hand\n1|mo|1|ma|eye",
        "Village|hand|eye\nAna|li|ma\nBek|ri|mo",
        "Village|Gloss|Reply\nAna|hand|li\nBek|hand|ri\nAna|eye|ma\nBek|eye|mo",
        "Title|Ana||Bek|\n|form|cog|form|cog\nhand|li|1|ri|1\neye|ma|1|mo|1",
        "Languages|Ana|Bek\nhand|li|ri\neye|ma|mo",
        "Gloss|Ana|Bek|Cor\nhand|li|ri|N/A\neye|ma|mo|no data",
        "Language|English|Form\nAna|hand|li\nBek|hand|ri\nAna|eye|ma\nBek|eye|mo",
    ],
)
def test_layouts(sheet, text):
    assert words(sheet(text)) == WORDS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Sprache|Bedeutung|Wort\nA|Hand|li\nB|Hand|ri\nA|Auge|ma", "columns="),
        ("Ort|Sinn|Wort\nA|Hand|li\nA|Auge|ma\nA|Ohr|ta\nA|Zahn|ni", "'language': 'HEADER'"),
        ("Gloss|Class|Form\nhand|n|li\neye|n|ma\neat|v|ka\nsee|v|ki", "language='NAME'"),
        ("hand|li|ri\neye|ma|mo", "a row of headers"),
    ],
)
def test_what_is_not_a_wide_sheet_is_not_read_as_one(sheet, text, cause):
    with pytest.raises(LexidbError, match=cause):
        sheet(text)


def test_a_column_of_few_values_is_no_language_but_a_sparse_one_is(sheet):
    rows = [
        f"m{n}|{'NV'[n % 2]}|l{c}|{'r' + c if n < 3 else 'x'}"
        for n, c in enumerate("abcdefghijklmnop")
    ]
    word_list = sheet("Gloss|Wortart|Ana|Bek\n" + "\n".join(rows))
    assert [language.name for language in word_list.languages] == ["Ana", "Bek"]
    assert word_list.meanings[1].extra == {"Wortart": "V"}


@pytest.mark.parametrize("header", ["Cognacy", "Cog", "#", "COGID"])
def test_labels_follow_their_language(sheet, header):
    word_list = sheet(f"Gloss|Ana|{header}|Bek|{header}\nhand|li|A|ri|A\neye|ma|A|mo|B")
    assert words(word_list) == WORDS
    assert sets(word_list) == [("A", "1 2"), ("A", "3"), ("B", "4")]


def test_further_headers_describe_the_languages(sheet):
    word_list = sheet("Gloss|Ana|Bek\nGlottocode|anaa1234|\nSource|Lee|Kim\nhand|li|ri\nsource|a|o")
    assert [meaning.name for meaning in word_list.meanings] == ["hand", "source"]
    assert [x.glottocode for x in word_list.languages] == ["anaa1234", None]
    assert word_list.languages[1].extra == {"Source": "Kim"}
    assert noted(word_list) == [(2, "second header"), (3, "second header")]


def test_a_meaning_that_comes_again_is_reported(sheet):
    word_list = sheet("Gloss|Ana|Bek\nbark|ku|ki\nbark|su|si\nhand|li|ri\nbark|ou|au")
    assert noted(word_list) == [(5, "heading again")]


def test_ipa_from_a_keyboard(sheet):
    word_list = sheet("Language|Gloss|IPA\nA|x|kaʼa\nB|x|ʼma\nC|x|ka!a\nD|x|a·ta\nE|x|tʼa!")
    assert segments(word_list) == ["k a ʔ a", "ʼm a", "k a ǃ a", "aː t a", "tʼ a"]


def test_the_sheet_of_words_is_found(tmp_path):
    languages = [["ID", "Language", "Glottocode", "Place"], *[[1, "Ana", "anaa1234", "hill"]] * 3]
    path = workbook(tmp_path / "t.xlsx", Cover=[["By", "me"]], Languages=languages, Data=WIDE)
    assert words(read(path)) == WORDS
    own = {name: [["Gloss", "Form"], ["hand", form]] for name, form in (("A", "li"), ("B", "ri"))}
    path = workbook(tmp_path / "t.xlsx", **own)
    assert words(read(path, ReadOptions(language="B"))) == {("B", "hand", "ri")}


def test_excels_escaped_line_break(tmp_path):
    path = workbook(tmp_path / "t.xlsx", Data=[*WIDE[:2], ["eye", "ma_x000D_\nka_x0000_", "mo"]])
    assert words(read(path)) == WORDS | {("Ana", "eye", "ka")}


def test_cells_with_only_a_style_do_not_count(tmp_path, monkeypatch):
    book = openpyxl.load_workbook(workbook(tmp_path / "t.xlsx", Data=WIDE))
    book["Data"]["XFD1048576"].number_format = "@"
    book.save(tmp_path / "t.xlsx")
    monkeypatch.setattr(limits, "TABLE_CELLS", 20)
    assert counts(read(tmp_path / "t.xlsx")) == (2, 2, 4)


def test_too_many_cells_are_refused_before_any_is_parsed(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_CELLS", 20)
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w") as archive:
        archive.writestr("xl/workbook.xml", "not XML" + "<c><v>1</v></c>" * 21)
    (tmp_path / "t.csv").write_text("<unclosed>\n" + "a,b,c\n" * 7)
    for name in ("t.xlsx", "t.csv"):
        with pytest.raises(LexidbError, match="limit is 20 cells"):
            read(tmp_path / name)


def test_a_cldf_form_of_an_unlisted_language_is_reported(tmp_path):
    (tmp_path / "forms.csv").write_text("ID,Language_ID,Parameter_ID,Form\n1,a,x,li\n2,b,x,ri\n")
    (tmp_path / "languages.csv").write_text("ID,Name\na,Ana\n")
    assert noted(read(tmp_path)) == [(3, "unknown ID")]


@pytest.mark.parametrize("label", ["4.31E+07", "4,31E+07"])
def test_labels_that_a_spreadsheet_has_rounded_are_refused(tmp_path, label):
    path = tmp_path / "t.tsv"
    path.write_text(f"DOCULECT\tCONCEPT\tFORM\tCOGID\nAna\thand\tli\t{label}\n")
    with pytest.raises(LexidbError, match="rounded the label"):
        read(path)
