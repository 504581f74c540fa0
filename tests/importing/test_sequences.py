"""Files that are edited and read again, or added to others: cases 49, 50, 72 to 74 and 77."""

import csv
import io
import shutil

import openpyxl
import pytest
from lists import case, write_table
from pycldf import Dataset

SIZE = "SELECT count(DISTINCT language), count(DISTINCT meaning), count(*) FROM lexicon"
SETS = "SELECT count(DISTINCT set_id) FROM gold_sets WHERE is_current = 1"
QUICKLY = ("--scorer", "nedit", "--partition", "none")


@pytest.fixture
def copy(tmp_path, monkeypatch):
    return lambda number: monkeypatch.chdir(shutil.copytree(case(number), tmp_path / "case"))


@pytest.mark.parametrize(("number", "ending"), [(49, "lift"), (50, "db")])
def test_a_dictionary_a_language(lite, number, ending):
    for language, size in (("Tavolu", (1, 5, 5)), ("Merani", (2, 5, 9)), ("Kosu", (3, 5, 13))):
        flags = ("--language", language, "--name", "x", *["--append"] * (language != "Tavolu"))
        lite("import", case(number) / f"{language}.{ending}", *flags)
        assert lite.sql(SIZE) == [size]
    assert lite.sql("SELECT meaning FROM lexicon WHERE form LIKE 'lima%'") == [("hand",), ("five",)]


def test_an_edited_file_is_read_by_the_same_profile(lexidb, copy):
    copy(72)
    lexidb("import", "words.tsv", "--profile", "profile.tsv")
    shutil.move("edited.tsv", "words.tsv")
    shutil.move("profile.tsv", "elsewhere.tsv")
    assert "revision 2" in lexidb("run", "words.tsv", *QUICKLY).stderr
    ours = "WHERE dataset = (SELECT dataset FROM runs)"
    assert lexidb.sql(f"{SIZE} {ours}") == [(3, 4, 12)]
    found = dict(lexidb.sql(f"SELECT form, segments FROM lexicon {ours}"))
    assert (found["shima"], found["ashi"]) == ("ʃ i m a", "a ʃ i")


def test_another_file_of_the_same_name_is_read_afresh(lite, copy, tmp_path):
    copy(72)
    lite("import", "words.tsv", "--profile", "profile.tsv")
    lite(
        "import", write_table(tmp_path / "words.tsv", "Gloss|Ana|Bek\nsun|shol|sul\nmoon|lun|luna")
    )
    assert lite.value("SELECT segments FROM lexicon WHERE form = 'shol'") == "s h o l"


def test_an_edited_sheet_keeps_its_layout_and_gains_a_language(lite, tmp_path):
    path = write_table(
        tmp_path / "t.tsv", "Gloss|Old|Ana||Bek|\nhand|le|li|1|li|1\neye|me|ma|1|wok|2"
    )
    lite("import", path, "--ignore", "Old")
    write_table(
        path, "Our list\nGloss|Cor||Old|Ana||Bek|\nhand|ki|2|le|li|1|li|1\neye|ma|1|me|ma|1|wok|2"
    )
    assert "Languages: Cor, Ana, Bek." in lite("import", path, "--name", "again").stdout
    assert lite.value("SELECT count(*) FROM gold_pairs WHERE dataset = 'again'") == 2


def test_one_name_for_two_concepts_is_two_meanings(lite, copy):
    copy(73)
    lite("import", "base.tsv")
    for _ in range(2):
        output = lite("import", "more.tsv", "--name", "base", "--append").stdout
        assert "1504" in output and "1441" in output and lite.sql(SIZE) == [(3, 4, 9)]
    assert lite.value("SELECT meaning FROM lexicon WHERE form = 'ləpad'") == "fly (1441)"


def test_one_languages_own_labels_join_nothing_unasked(lite, copy):
    copy(74)
    lite("import", "base.tsv")
    assert "--labels" in lite.fails("import", "more.tsv", "--name", "base", "--append")
    assert lite.sql(SIZE) == [(2, 3, 6)]
    lite("import", "more.tsv", "--name", "base", "--append", "--labels", "separate")
    assert (lite.sql(SIZE), lite.value(SETS)) == ([(3, 3, 9)], 7)


def test_every_output_guards_what_a_spreadsheet_would_compute(lite, tmp_path):
    lite("import", case(77), "--name", "f")
    query = "SELECT form, extra FROM lexicon WHERE dataset = '{}' ORDER BY word_id"
    forms = [form for form, _ in lite.sql(query.format("f"))]
    assert forms[:3] == ["=ŋku", "-ku", "+ko"]
    for to in ("tsv", "cldf"):
        assert "formulas" in lite("export", "f", "--to", to, "-o", tmp_path / to).stderr
        lite("import", tmp_path / to, "--name", to)
        assert [form for form, _ in lite.sql(query.format(to))] == forms
        assert "=1+1" in lite.sql(query.format(to))[1][1].replace("'=", "")
    texts = [
        (tmp_path / "tsv").read_text("utf-8").replace("\t", ","),
        (tmp_path / "cldf/forms.csv").read_text("utf-8"),
        lite("sql", "--format", "csv", "SELECT form, -7 FROM lexicon").stdout,
    ]
    cells = {cell for text in texts for row in csv.reader(io.StringIO(text)) for cell in row}
    assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} == {"-7"}
    dataset = Dataset.from_metadata(tmp_path / "cldf/Wordlist-metadata.json")
    assert [row["Form"] for row in dataset["FormTable"]] == forms


def test_sql_writes_a_workbook(lexidb, tmp_path):
    lexidb("import", case(77))
    query = "SELECT form, word_id FROM lexicon ORDER BY word_id"
    lexidb("sql", query, "-o", tmp_path / "rows.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "rows.xlsx").active.iter_rows())
    assert [(cell.value, cell.data_type) for cell in rows[1]] == [("=ŋku", "s"), (1, "n")]
    assert "-o FILE.xlsx" in lexidb.fails("sql", query, "--format", "xlsx")


def test_languages_are_chosen_by_glottocode(lite, tmp_path):
    rows = "Ana|anaa1234|li\nAna 2|anaa1234|le\nBek|beka1234|ri\nCor||ni".replace("\n", "|hand\n")
    path = write_table(tmp_path / "t.tsv", f"DOCULECT|GLOTTOCODE|FORM|CONCEPT\n{rows}|hand")
    lite("run", path, "--scorer", "nedit", "--languages", "anaa1234,Cor")
    assert sorted(lite.sql("SELECT language FROM cognate_sets")) == [("Ana",), ("Ana 2",), ("Cor",)]
