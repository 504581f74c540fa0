"""Which earlier file a file is compared with."""

import os
import shutil

import pytest
from edited_tables import WORDS, Table, pairs, word

import lexidb as api
from lexidb.writers import columns

LCSR = ("--scorer", "lcsr")


@pytest.fixture(params=["tsv", "xlsx", "sheet"])
def copy(request, export, source, tmp_path):
    """Hands out a copy of an export, or of the sheet that was imported."""
    first = source if request.param == "sheet" else export(f"out.{request.param}")

    def hand_out(name, **forms):
        path = (tmp_path / name).with_suffix(first.suffix)
        path.parent.mkdir(exist_ok=True)
        shutil.copy(first, path)
        with Table(path) as table:
            for key, form in forms.items():
                table[key[1:]]["FORM"] = form
        return path

    return hand_out


def forms(cli):
    return [word(cli, key, "form")[0] for key in (1, 4, 7)]


@pytest.mark.parametrize("names", [("a", "b"), ("one/a", "two/a")])
def test_two_copies_are_two_lines_of_work(words, copy, names):
    words("update", "words", copy(names[0], w1="limu"))
    words("update", "words", copy(names[1], w4="mato"))
    assert forms(words) == ["limu", "mato", "wai"]
    words("update", "words", copy(names[0], w1="lime"))
    words("update", "words", copy(names[1]))
    assert forms(words) == ["lime", "mata", "wai"]


@pytest.mark.parametrize(("choice", "form"), [("--continues", "lima"), ("--separate", "limu")])
def test_a_file_that_may_be_either_is_refused_with_both_readings(words, copy, choice, form):
    words("update", "words", copy("a", w1="limu"))
    message = words.fails("update", "words", path := copy("a", w4="mato"))
    continued, separate = message.split("--continues")[1].split("--separate")
    assert "limu -> lima" in continued and "limu" not in separate and "mata -> mato" in separate
    words("update", "words", path, choice, *[path.name] * (choice == "--continues"))
    assert forms(words) == [form, "mato", "wai"]
    assert "Nothing changes" in words("update", "words", path).stdout


def test_a_file_goes_on_under_another_name(words, copy):
    words("update", "words", copy("a", w1="limu"))
    words("update", "words", copy("a2", w1="limu", w4="mato"))
    assert "may be a later state" in words.fails("update", "words", copy("a3", w1="limu"))
    words("update", "words", copy("a2", w1="limu"))
    assert forms(words) == ["limu", "mata", "wai"]
    message = words.fails("update", "words", path := copy("a4", w1="lime"))
    assert "'limu' in the dataset, 'lime' in the file" in message and "--continues a2" in message
    words("update", "words", path, "--continues", path.with_stem("a2").name)
    assert forms(words) == ["lime", "mata", "wai"]


def test_two_people_who_share_an_edit_take_back_nothing_of_each_other(words, copy):
    words("update", "words", copy("a", w1="limu", w4="mato"), "--author", "a")
    words("update", "words", copy("b", w1="limu", w7="wei"), "--author", "b")
    assert forms(words) == ["limu", "mato", "wei"]


def test_an_edit_that_lost_a_clash_clashes_again_when_it_is_changed(words, copy):
    words("edit", "words", "set", 1, "form=lime")
    words("update", "words", copy("a", w1="limu"), "--prefer", "dataset")
    assert "Nothing changes" in words("update", "words", copy("a", w1="limu")).stdout
    assert "'lime' in the dataset" in words.fails("update", "words", copy("a", w1="limo"))


def test_a_new_export_over_a_merged_file_takes_nothing_back(words, export):
    words("run", "words", *LCSR)
    with Table(path := export(of=1)) as table:
        table[1]["FORM"] = "limu"
    words("update", "words", path)
    assert "first merge any corrections" in words.fails("export", 1, "--to", "tsv", "-o", path)
    words("update", "words", export("a.tsv", "--force", of=1))
    assert word(words, 1, "form") == ("limu",)


def test_each_data_frame_is_a_copy_of_its_own(words):
    dataset = api.open(words.db)["words"]
    a, b = dataset.table(), dataset.table()
    a.loc[0, "FORM"], b.loc[3, "FORM"] = "limu", "mato"
    dataset.update(a)
    dataset.update(b)
    a.loc[0, "FORM"] = "lime"
    dataset.update(a)
    assert forms(words) == ["lime", "mato", "wai"]


def test_a_change_to_a_writer_is_no_edit(words, export, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(columns, "token_cells", lambda own: ["x"] * len(own.lexicon))
        with Table(path := export("a.tsv")) as table:
            table[1]["NOTE"] = "new"
    assert "Nothing changes" in words("update", "words", export("b.tsv")).stdout
    assert ": 1 change." in words("update", "words", path).stdout


@pytest.mark.parametrize("name", ["a.tsv", "a.xlsx"])
def test_a_database_that_may_not_be_written_is_exported_and_merged_later(
    words, export, monkeypatch, name
):
    words("run", "words", *LCSR)
    with monkeypatch.context() as locked:
        allowed = os.access
        locked.setattr(
            os, "access", lambda path, *how: "sqlite" not in str(path) and allowed(path, *how)
        )
        path = export(name, of=1)
    assert words.value("SELECT count(*) FROM export") == 0
    words("delete", "run", 1)
    for form in ("limu", "lime"):
        with Table(path) as table:
            table[1]["FORM"] = form
        words("update", "words", path)
    assert forms(words)[0] == "lime" and pairs(words) == [(1, 2), (4, 5), (7, 8)]


def test_a_run_of_a_sheet_that_lacks_a_language_deletes_nothing(words, tmp_path):
    (path := tmp_path / "part" / "words.tsv").parent.mkdir()
    path.write_text("".join(x for x in WORDS.splitlines(True) if "\tCor\t" not in x), "utf-8")
    assert "no word of the language Cor" in words("run", path, *LCSR).stderr
    words("run", path, *LCSR)
    api.run(api.Database(words.db), path, scorer="lcsr")
    words("induce", path)
    words("run", "words", *LCSR)
    counts = "SELECT count(DISTINCT language) FROM cognate_sets GROUP BY run_id ORDER BY run_id"
    assert words.sql(counts) == [(2,), (2,), (2,), (2,), (3,)]
    assert words.value("SELECT count(*) FROM revisions") == 1
    words("update", "words", path, "--allow-deletions")
    assert words.value("SELECT count(*) FROM lexicon") == 6


def test_a_wide_sheet_is_run_with_the_languages_and_meanings_that_it_has_now(lite, tmp_path):
    whole = ["Meaning,Ana,Bek,Cor", "hand,lima,rima,lime", "eye,mata,maka,mat", "sun,la,ra,laa"]
    part = [line.rpartition(",")[0] for line in whole[:3]]
    for lines in (whole, part, whole):
        (path := tmp_path / "wide.csv").write_text("\n".join(lines))
        lite("run", path, *LCSR)
    sizes = lite.sql("SELECT count(*) FROM cognate_sets GROUP BY run_id ORDER BY run_id")
    assert sizes == [(9,), (4,), (9,)] and lite.value("SELECT count(*) FROM revisions") == 1


def test_an_export_is_known_even_under_the_name_of_the_sheet(words, export, source):
    words("run", "words", *LCSR, "--threshold", "0.1")
    words("import", source, "--name", "other")
    shutil.copy(export(of="other"), source)
    assert "It belongs to other" in words.fails("update", "words", source)
    shutil.copy(export(of=1), source)
    with Table(source) as table:
        for row in table.rows:
            del row["LEXIDB_ROW"]
    assert "Nothing changes" in words("update", "words", source).stdout


def test_an_export_that_was_imported_is_the_sheet_of_its_own_dataset(words, export):
    words("import", path := export(), "--name", "own")
    with Table(path) as table:
        table[1]["FORM"] = "limu"
    words("update", "own", path.rename(path.with_stem("b")))
    assert words.value("SELECT dataset FROM lexicon WHERE form = 'limu'") == "own"


@pytest.mark.parametrize("columns", [("FORM",), ("FORM", "TOKENS")])
def test_a_cleared_form_in_the_own_sheet_is_refused(words, source, columns):
    with Table(source) as table:
        table[1].update(dict.fromkeys(columns, ""))
    assert "line 2, Ana 'lima' for 'hand' has no form now" in words.fails("update", "words", source)


def test_the_own_sheet_renames_its_sets_and_an_export_does_not(words, source, export):
    for path in (export(), source):
        with Table(path) as table:
            table[1]["COGID"] = table[2]["COGID"] = "70"
        words("update", "words", path)
        assert api.open(words.db)["words"].words().sets[0] == ("70" if path == source else "1")


def test_rows_that_were_sorted_without_their_stamps_are_refused(words, export):
    with Table(path := export()) as table:
        stamps = [row["LEXIDB_ROW"] for row in table.rows]
        for row, stamp in zip(table.rows, reversed(stamps), strict=True):
            row["LEXIDB_ROW"] = stamp
    assert "only some of the columns were sorted" in words.fails("update", "words", path)


def test_a_row_that_has_lost_its_stamp_is_still_its_word(words, export):
    with Table(path := export()) as table:
        table[1].update(LEXIDB_ROW="", FORM="limu")
    words("update", "words", path)
    assert forms(words)[0] == "limu" and words.value("SELECT count(*) FROM lexicon") == 9
