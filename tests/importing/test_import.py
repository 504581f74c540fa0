import subprocess
import sys

import pytest
from lists import case, write_table

from lexidb.db.engine import Database
from lexidb.db.load_lexicon import load_lexicon
from lexidb.db.revisions import find_revision
from lexidb.errors import LexidbError
from lexidb.jobs.editing.opening import dataset_for
from lexidb.jobs.importing import import_file
from lexidb.readers import read

LIST = "DOCULECT|CONCEPT|IPA|COGID\nAna|hand|lima|1\nBek|hand|rima|1"


def test_what_is_read_is_what_is_stored(db):
    database = Database(db)
    for number in (3, 5, 6, 17, 19, 23, 25, 26):
        name = import_file(database, case(number)).dataset
        with database.read() as connection:
            stored = load_lexicon(connection, find_revision(connection, name))
        assert parts(stored) == parts(read(case(number)).lexicon), number


def parts(lexicon):
    """All but the IDs."""
    names = [list(own.records().values()) for own in (lexicon.languages, lexicon.meanings)]
    sets = [
        x._replace(meaning=lexicon.meanings.name_of.get(x.meaning)) for x in lexicon.cognate_sets()
    ]
    return lexicon.notation, names, lexicon.named_words(), sets, lexicon.words.judged.tolist()


def test_dyen_and_kessler(lexidb, data):
    lexidb("import", data / "dyen/iedata-with-intro.txt")
    lexidb("import", data / "kessler/comparanda.xml")
    assert set(lexidb.sql("SELECT dataset, level, count(*) FROM gold_pairs GROUP BY 1, 2")) == {
        ("dyen", "certain", 206_727),
        ("dyen", "doubtful", 16_628),
        ("kessler", "certain", 571),
        ("kessler", "doubtful", 62),
    }


def test_the_report_and_the_notes(lexidb):
    output = lexidb("import", case(8), "--name", "dogs").stdout
    assert "'dogs': 4 languages, 1 meaning, 4 words" in output
    assert "ipa = IPA" in output and "line 7: Skipped" in output
    notes = lexidb.sql("SELECT line, kind, raw FROM import_notes ORDER BY line")
    assert len(notes) == 4 and notes[-1] == (7, "missing", "6\tFal\tdog\t?")


def test_a_dry_run_and_an_error_store_nothing(lexidb):
    assert "line 7: Skipped" in lexidb("import", case(8), "--dry-run").stdout
    assert "line 4" in lexidb.fails("import", case(1))
    assert not Database(lexidb.db).exists()


def test_an_import_that_fails_halfway_stores_nothing(db, lexidb, monkeypatch):
    monkeypatch.setattr("lexidb.db.store_lexicon.add_gold", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        import_file(Database(db), case(2))
    assert lexidb.value("SELECT count(*) FROM dataset") == 0


def test_the_same_list_is_imported_once(lexidb, tmp_path):
    path = write_table(tmp_path / "list.tsv", LIST)
    lexidb("import", path)
    again = tmp_path / "saved-again.csv"
    again.write_text("Title\n" + path.read_text().replace("\t", ";"), encoding="utf-16")
    for same in (path, again):
        assert "already in 'list'" in lexidb("import", same).stdout
    assert lexidb.value("SELECT count(*) FROM source") == 1


def test_an_edited_file_that_is_imported_gets_a_new_name(lite, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    database, path = Database(lite.db), write_table(tmp_path / "list", LIST)
    assert dataset_for(database, "list")[1].outcome == "created"
    assert dataset_for(database, "list")[:2] == ("list", None)
    for edit, expected in ((("rima", "nima"), "list-2"), (("rima|1", "rima|2"), "list-3")):
        write_table(path, LIST.replace(*edit))
        assert f"named {expected!r}. `lexidb update`" in lite("import", path).stdout
    assert "never overwritten" in lite.fails("import", path, "--name", "list")
    assert lite.sql("SELECT form FROM lexicon WHERE dataset = 'list'") == [("lima",), ("rima",)]


def test_an_edited_cldf_table_is_noticed(lite, tmp_path):
    forms = tmp_path / "oceanic" / "cldf" / "forms.csv"
    forms.parent.mkdir(parents=True)
    for form, name in (("lima", "oceanic"), ("lima", "oceanic"), ("rima", "oceanic-2")):
        forms.write_text(f"ID,Language_ID,Parameter_ID,Form\n1,ana,hand,{form}\n")
        assert dataset_for(Database(lite.db), tmp_path / "oceanic")[0] == name


def test_a_file_that_needed_options_is_known_without_them(lite, tmp_path):
    path = write_table(tmp_path / "list.tsv", "hand|lima")
    lite("import", path, "--language", "Ana")
    assert dataset_for(Database(lite.db), path)[:2] == ("list", None)
    assert "'list-2'" in lite("import", path, "--language", "Bek").stdout


def test_names(lite, tmp_path):
    database = Database(lite.db)
    assert import_file(database, write_table(tmp_path / "7.tsv", LIST)).dataset == "list-7"
    assert "would mean a run" in lite.fails("import", case(2), "--name", "latest")
    with pytest.raises(LexidbError, match=r"fetch\('dyen'\)"):
        dataset_for(database, "dyen")
    with pytest.raises(LexidbError, match="Did you mean 'list-7'"):
        dataset_for(database, "lst-7")


def test_the_sample(lite):
    report = dataset_for(Database(lite.db), "sample")[1]
    assert (report.languages, report.meanings, report.judged_words) == (10, 60, 600)
    assert report.notes == []
    assert "model-labelled" in lite.value("SELECT citation FROM dataset")
    assert dataset_for(Database(lite.db), "sample")[:2] == ("sample", None)


def test_a_clean_table_loads_no_heavy_library():
    heavy = "{'pycldf', 'csvw', 'openpyxl', 'clevercsv', 'pooch', 'numba', 'anyascii'}"
    program = (
        "import sys; from lexidb import readers; "
        f"readers.read(sys.argv[1]); assert not {heavy} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, case(2)], check=True)


def test_a_run_says_where_to_give_an_import_option(lite, tmp_path):
    path = tmp_path / "list.csv"
    path.write_text("Sprache,Gloss,Form\nAna,hand,lima\nBek,eye,maka\n")
    assert f"lexidb import {path}" in lite.fails("run", path)
    lite("import", path, "--column", "language=Sprache")
    lite("run", path, "--scorer", "nedit", "--partition", "none")
    assert lite.sql("SELECT dataset FROM runs") == [("list",)]
