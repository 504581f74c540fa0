"""Edits to an export's languages and meanings, and to its other tables."""

from pathlib import Path

import openpyxl
import pytest
from edited_tables import Table, word

import lexidb as api
from lexidb.db.load_lexicon import load_names
from lexidb.db.revisions import find_revision

FILES = {
    "languages.csv": "ID,Name,Glottocode,Latitude\na,Ana,anaa1234,1.5\nb,Bek,,2\n",
    "parameters.csv": "ID,Name,Field\n1,hand,body\n2,eye,body\n",
    "forms.csv": "ID,Language_ID,Parameter_ID,Form,Cognateset_ID\n"
    "1,a,1,lima,x\n2,b,1,rima,x\n3,a,2,mata,y\n4,b,2,kuli,z\n",
}


@pytest.fixture
def words(lite, tmp_path):
    (folder := tmp_path / "words").mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)
    lite("import", folder)
    return lite


@pytest.fixture(params=["a.xlsx", "cldf"])
def path(request, export):
    return export(request.param)


def sheet(path, name):
    file = {"Words": "forms", "Languages": "languages", "Meanings": "parameters"}[name]
    return Table(path, name) if path.suffix else Table(path / f"{file}.csv")


def stored(cli):
    with api.Database(cli.db).read() as connection:
        tables = load_names(connection, find_revision(connection, "words"))
    return {x.name: x for own in tables for x in own.records().values()}


def test_details_and_names_are_taken_and_taken_back(words, path):
    with sheet(path, "Languages") as languages:
        first = [dict(row) for row in languages.rows]
        languages.rows[0].update(Latitude="3.5", Family="Big")
        languages.rows[1]["Name"] = "Beku"
    with sheet(path, "Meanings") as meanings:
        meanings.rows[1]["Field"] = ""
        meanings.rows.reverse()
    assert ": 4 changes." in words("update", "words", path).stdout
    found = stored(words)
    assert found["Ana"].extra == {"ID": "a", "Latitude": "3.5", "Family": "Big"}
    assert found["eye"].extra == {"ID": "2"} and word(words, 2, "language") == ("Beku",)
    with sheet(path, "Languages") as languages:
        languages.rows = [row | {"Family": ""} for row in first]
    words("update", "words", path, "--continues", path)
    assert [x.field for x in api.diff_revisions(api.Database(words.db), "words@1")] == ["Field"]


def test_a_new_language_has_its_details(words, path):
    with sheet(path, "Languages") as languages:
        languages.rows.append({"ID": "c", "Name": "Cor", "Latitude": "9"})
    assert "no word has the language 'Cor'" in words.fails("update", "words", path)
    with sheet(path, "Words") as table:
        row = {"DOCULECT": "Cor", "CONCEPT": "eye", "FORM": "mota"}
        table.rows.append(
            row
            if path.suffix
            else {"ID": "5", "Language_ID": "c", "Parameter_ID": "2", "Form": "mota"}
        )
    words("update", "words", path)
    assert stored(words)["Cor"].extra["Latitude"] == "9"


def test_a_row_of_details_that_is_gone_is_named(words, export):
    with Table(path := export("a.xlsx"), "Languages") as languages:
        del languages.rows[1]
    assert "the row of 'Bek' is gone" in words.fails("update", "words", path)


def test_a_code_that_is_edited_in_one_row_is_taken(words, export):
    with Table(path := export()) as table:
        table[2]["GLOTTOCODE"], table[4]["GLOTTOCODE"] = "bekk1234", "bekk1235"
    assert "several values of GLOTTOCODE" in words.fails("update", "words", path)
    with Table(path) as table:
        table[4]["GLOTTOCODE"] = ""
    words("update", "words", path)
    assert stored(words)["Bek"].glottocode == "bekk1234"


def test_a_sheet_that_is_not_read_is_named(words, export):
    book = openpyxl.load_workbook(path := export("a.xlsx"))
    book.create_sheet("Mine").append(["kuli is a loan"])
    book.save(path)
    shown = words("update", "words", path).stdout
    assert "Nothing changes" not in shown and "not read: Mine" in shown


def test_a_sets_name_in_cldf_is_not_passed_over(words, export):
    with Table(Path(folder := export("cldf"), "cognatesets.csv")) as sets:
        sets["x"]["Name"] = "*lima"
    assert "Name in cognatesets.csv" in words.fails("update", "words", folder)
