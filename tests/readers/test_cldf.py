import json
import shutil

import pytest
from lists import case, counts, sets

from lexidb.errors import LexidbError
from lexidb.readers import read

FORMS = "ID,Language_ID,Parameter_ID,Form,Cognateset_ID\na,1,h,lima,7\nb,2,h,rima,7\nc,3,h,ka,\n"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(case(26), tmp_path / "oceanic")


def describe(folder, change):
    path = folder / "Wordlist-metadata.json"
    metadata = json.loads(path.read_text())
    change(metadata)
    path.write_text(json.dumps(metadata))


def test_the_folder_its_metadata_and_its_forms_are_one_dataset(folder):
    assert read(folder) == read(folder / "Wordlist-metadata.json") == read(folder / "forms.csv")


def test_a_bare_form_table_and_the_tables_beside_it(tmp_path):
    (tmp_path / "forms.csv").write_text(FORMS)
    assert sets(read(tmp_path / "forms.csv")) == [("7", "a b")]
    (tmp_path / "languages.csv").write_text("ID,Name,Glottocode\n1,Ana,anaa1234\n2,Bek,\n3,Bek,\n")
    (tmp_path / "borrowings.csv").write_text("ID,Target_Form_ID\n1,c\n")
    word_list = read(tmp_path)
    names = [(language.name, language.glottocode) for language in word_list.languages]
    assert names == [("Ana", "anaa1234"), ("Bek (2)", None), ("Bek (3)", None)]
    assert [word.loan for word in word_list.words] == [False, False, True]


def test_a_dialect_is_followed(folder):
    describe(folder, lambda metadata: metadata.update(dialect={"delimiter": "\t"}))
    for table in folder.glob("*.csv"):
        table.write_text(table.read_text().replace(",", "\t"))
    assert counts(read(folder)) == (3, 1, 3)


def test_a_judgement_of_no_form_is_named(folder):
    with (folder / "cognates.csv").open("a") as file:
        file.write("5,zz,M,,false\n")
    with pytest.raises(LexidbError, match=r"(?s)cognates\.csv.*line 6: there is no form 'zz'"):
        read(folder)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda m: m["tables"][0].update(url="../forms.csv"), "outside its folder"),
        (lambda m: m["tables"][0].update(url="gone.csv"), "gone.csv: No such file"),
        (lambda m: m["tables"][0].update(tableSchema="schema.json"), "another document"),
        (lambda m: m["tables"].pop(0), "no FormTable|not usable"),
        (lambda m: m.update(tables=3), "not usable"),
    ],
)
def test_bad_metadata(folder, change, cause):
    describe(folder, change)
    with pytest.raises(LexidbError, match=cause):
        read(folder)
