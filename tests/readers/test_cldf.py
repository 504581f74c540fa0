import json
import shutil

import pytest
from lists import case, counts, read, segments, sets

from lexidb.errors import LexidbError
from lexidb.readers import ReadOptions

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
    (note,) = (note for note in read(folder).notes if note.kind == "set aside")
    assert (note.line, note.message) == (
        6,
        "Not imported: there is no form 'zz'. (Table cognates.csv)",
    )
    with (folder / "cognates.csv").open("a") as file:
        file.write("6,yy,M,,false\n")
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


def dataset(folder, rows, columns=None, dialect=None):
    """A form table with the usual columns, and further ones as they are described."""
    terms = "http://cldf.clld.org/v1.0/terms.rdf#"
    usual = {"ID": "id", "L": "languageReference", "P": "parameterReference", "Form": "form"}
    described = {name: {"propertyUrl": term} for name, term in usual.items()}
    for name, details in (columns or {}).items():
        described[name] = described.get(name, {}) | details
    for details in described.values():
        details.update(
            {"propertyUrl": terms + details["propertyUrl"]} if "propertyUrl" in details else {}
        )
    schema = {"columns": [{"name": name} | details for name, details in described.items()]}
    forms = {"url": "forms.csv", "dc:conformsTo": f"{terms}FormTable", "tableSchema": schema}
    metadata = {"@context": "http://www.w3.org/ns/csvw", "dc:conformsTo": f"{terms}Wordlist"}
    metadata |= {"tables": [forms], "dialect": dialect or {}}
    (folder / "Wordlist-metadata.json").write_text(json.dumps(metadata))
    (folder / "forms.csv").write_text(rows, "utf-8")
    return read(folder)


@pytest.mark.parametrize(
    ("separator", "cell", "expected"),
    [
        (" + ", "l i + m a", "l i + m a"),
        (";", "l i;m a", "l i + m a"),
        ("|", "l|i|+|m|a", "l i + m a"),
    ],
)
def test_segments_with_another_separator(tmp_path, separator, cell, expected):
    columns = {"S": {"propertyUrl": "segments", "separator": separator}}
    assert segments(dataset(tmp_path, f"ID,L,P,Form,S\n1,a,x,lima,{cell}", columns)) == [expected]


def test_a_slice_of_morphemes_becomes_one_of_segments(folder):
    describe(folder, lambda m: m["tables"][0]["tableSchema"]["columns"][-1].update(separator=" + "))
    table = folder / "cognates.csv"
    text = table.read_text().replace("5:8", "2").replace("1:3", "1").replace("1:4", "1")
    table.write_text(text)
    slices = [[m.segment_slice for m in s.members] for s in read(folder).sets]
    assert slices == [["1:3", "1:3"], ["5:8", "1:4"]]


def test_quotes_that_are_escaped_and_not_doubled(tmp_path):
    rows = 'ID,L,P,Form,Note\n1,a,x,li,"the \\"hand\\", or arm"'
    (found,) = dataset(tmp_path, rows, {"Note": {}}, {"doubleQuote": False}).words
    assert found.extra == {"Note": 'the "hand", or arm'}


def test_titles_defaults_and_boolean_formats(tmp_path):
    columns = {
        "Form": {"titles": ["Wort", "Mot"]},
        "L": {"default": "Ana"},
        "Loan": {"datatype": {"base": "boolean", "format": "ja|nee"}},
    }
    words = dataset(tmp_path, "ID,P,L,Mot,Loan\n1,x,,li,ja\n2,x,Bek,ri,nee", columns).words
    assert [(w.language, w.form, w.loan) for w in words] == [
        ("Ana", "li", True),
        ("Bek", "ri", False),
    ]


def test_any_id_names_a_set(tmp_path):
    rows = "".join(f"{n},L{n},x,li,{label}\n" for n, label in enumerate(["0", "0", "na", "-a"]))
    found = dataset(
        tmp_path, f"ID,L,P,Form,S\n{rows}", {"S": {"propertyUrl": "cognatesetReference"}}
    )
    assert sets(found) == [("0", "0 1"), ("na", "2"), ("-a", "3")]
    assert not any(x.loan for x in (*found.words, *found.sets))


def test_the_cells_of_a_borrowing_are_kept(tmp_path):
    (tmp_path / "forms.csv").write_text(FORMS)
    (tmp_path / "borrowings.csv").write_text(
        "ID,Target_Form_ID,Source_Form_ID,Comment\n1,c,a,late\n"
    )
    assert read(tmp_path).words[2].extra == {"Loan_Source_Form_ID": "a", "Loan_Comment": "late"}


def test_an_option_that_does_not_apply_is_refused(folder):
    with pytest.raises(LexidbError, match="`language` does not apply"):
        read(folder, ReadOptions(language="Ana"))
