import json
import shutil
from pathlib import Path

import openpyxl
import pytest
from edited_tables import Table, pairs, word

import lexidb as api

CASES = Path(__file__).parent.parent / "cases"
PAIRS = [(1, 2), (4, 5), (7, 8)]


def test_every_kind_of_edit_is_taken(words, export):
    with Table(path := export()) as table:
        table[1].update(FORM="limba", NOTE="")
        table[2].update(FORM="rina", TOKENS="r i nː a", LOAN="yes", COMMENT="=ni")
        table[6]["COGID"] = "3"
        table[7]["FORM"] = "waiŋ"
        del table[9]
        table.rows.append({"DOCULECT": "Dua", "CONCEPT": "eye", "FORM": "mɔta", "COGID": "3"})
        table.rows.append({"DOCULECT": "Dua", "CONCEPT": "fire", "FORM": "api"})
        table.rows.reverse()
    assert "Nothing was stored" in words("update", "words", path, "--dry-run").stdout
    assert words.value("SELECT count(*) FROM revisions") == 1
    words("update", "words", path, "-m", "Monday", "--author", "a")
    assert words.sql("SELECT revision, author, message FROM revisions")[1] == (2, "a", "Monday")
    assert word(words, 1, "form, segments, extra") == ("limba", "l i m b a", "{}")
    assert word(words, 2, "form, segments, loan") == ("rina", "r i nː a", 1)
    assert json.loads(*word(words, 2, "extra"))["COMMENT"] == "=ni"
    assert word(words, 7) == ("waiŋ", "w ai ŋ")
    assert words.sql("SELECT word_id, meaning, segments FROM lexicon WHERE word_id > 8") == [
        (10, "fire", "a p i"),
        (11, "eye", "m ɔ t a"),
    ]
    assert pairs(words) == [(1, 2), (4, 5), (4, 6), (4, 11), (5, 6), (5, 11), (6, 11), (7, 8)]
    assert "Nothing changes" in words("update", "words", path).stdout


def test_names_are_renamed_with_their_words(words, export):
    with Table(path := export()) as table:
        for row in table.rows:
            row["DOCULECT"] = row["DOCULECT"].replace("Bek", "Beku")
            row["CONCEPT"] = row["CONCEPT"].replace("hand", "arm")
    assert "2 changes" in words("update", "words", path).stdout
    assert word(words, 2, "language, meaning") == ("Beku", "arm")
    assert pairs(words) == PAIRS


def test_a_workbook_and_a_cldf_folder_are_merged(words, export):
    path, folder = export("a.xlsx"), export("cldf")
    book = openpyxl.load_workbook(path)
    row = next(row for row in book.active.iter_rows() if row[3].value == "mataʔ")
    row[5].value = 3
    book.save(path)
    with Table(folder / "forms.csv") as forms, Table(folder / "cognates.csv") as cognates:
        forms[6]["Form"] = "matak"
        cognates[3]["Cognateset_ID"] = "1"
    words("update", "words", path)
    words("update", "words", folder)
    assert word(words, 6) == ("matak", "m a t a k")
    assert pairs(words) == [(1, 2), (1, 3), (2, 3), (4, 5), (4, 6), (5, 6), (7, 8)]


def test_two_copies_merge_and_their_new_sets_stay_apart(words, export):
    with Table(export("a.tsv")) as a, Table(export("b.tsv")) as b:
        a[1].update(FORM="lim", COGID="70")
        b[1]["NOTE"] = "checked"
        b[4]["COGID"] = "70"
        for table, form in ((a, "mito"), (b, "mota")):
            table.rows.append({"ID": "10", "DOCULECT": "Dua", "CONCEPT": "eye", "FORM": form})
    words("update", "words", a.path)
    assert "another set labelled 70" in words("update", "words", b.path).stdout
    assert word(words, 1, "form, extra") == ("lim", '{"NOTE": "checked"}')
    assert pairs(words) == [(7, 8)]
    assert words.sql("SELECT source_id, form FROM lexicon WHERE language = 'Dua'") == [
        ("10", "mito"),
        ("11", "mota"),
    ]


@pytest.mark.parametrize(("side", "form"), [("file", "lina"), ("dataset", "limu")])
def test_a_clash_names_both_values_and_stores_nothing(words, export, side, form):
    with Table(path := export()) as table:
        table[1]["FORM"], table[2]["NOTE"], table[3]["NOTE"] = "lina", "new", "gone"
    words("edit", "words", "set", 1, "form=limu")
    words("edit", "words", "delete", "word", 3)
    message = words.fails("update", "words", path)
    assert "Ana 'lima' for 'hand' (word 1), form: 'limu' in the dataset, 'lina' in" in message
    assert "'deleted' in the dataset, 'changed' in the file" in message
    assert word(words, 2, "extra") == ("{}",)
    words("update", "words", path, "--prefer", side)
    assert (word(words, 1)[0], word(words, 2, "extra")) == (form, ('{"NOTE": "new"}',))
    assert words.value("SELECT count(*) FROM lexicon WHERE word_id = 3") == (side == "file")


def test_a_word_follows_the_set_that_another_has_moved(words, export):
    with Table(export("a.tsv")) as a, Table(export("b.tsv")) as b:
        a[4]["COGID"] = a[5]["COGID"] = "1"
        b[6]["COGID"] = "3"
    words("update", "words", a.path)
    words("update", "words", b.path)
    assert words.sql(
        "SELECT DISTINCT label FROM gold_sets WHERE is_current AND word_id IN (4, 6)"
    ) == [("1",)]


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_joining_a_set_that_another_has_split_is_a_clash(words, export, order):
    with Table(export("a.tsv")) as a, Table(export("b.tsv")) as b:
        a[1]["COGID"], b[3]["COGID"] = "70", "1"
    first, second = (a.path.with_stem(name) for name in order)
    words("update", "words", first)
    message = words.fails("update", "words", second)
    assert all(x in message for x in ("Ana 'lima'", "Bek 'rima'", "Cor 'taŋan'", "--prefer"))


def test_a_partial_export_deletes_only_what_it_held(words, export):
    with Table(path := export("a.tsv", "--languages", "Ana,Bek")) as table:
        del table[1]
        table[4]["COGID"] = "4"  # Cor's, which the file does not show.
    words("update", "words", path)
    assert words.sql("SELECT min(word_id), count(*) FROM lexicon") == [(2, 8)]
    assert pairs(words) == [(7, 8)]


def test_a_large_deletion_has_to_be_confirmed(words, export):
    with Table(path := export()) as table:
        table.rows = table.rows[::4]
        table[1]["FORM"] = "limu"
    assert "--allow-deletions" in words.fails("update", "words", path)
    words("update", "words", path, "--keep-missing")
    assert (words.value("SELECT count(*) FROM lexicon"), word(words, 1, "form")) == (9, ("limu",))
    words("update", "words", path, "--allow-deletions")
    assert words.sql("SELECT word_id FROM lexicon") == [(1,), (5,), (9,)]


@pytest.mark.parametrize("column", ["COGID", "TOKENS", "NOTE", "IPA"])
def test_a_column_that_is_taken_out_clears_nothing(words, export, column):
    with Table(path := export()) as table:
        for row in table.rows:
            del row[column]
    assert "Nothing changes" in words("update", "words", path).stdout


def test_a_file_that_a_spreadsheet_has_saved_again_changes_nothing(words, export):
    words("edit", "words", "set", 1, "loan=yes", "column:SCORE=0.50", "column:AGE=1.50")
    with Table(export()) as table:
        table[1].update(LOAN="TRUE", SCORE="0.5", AGE="1,5")
    saved = table.path.with_suffix(".txt")
    saved.write_text(table.path.read_text("utf-8").replace("\t", ";"), "utf-16")
    assert "Nothing changes" in words("update", "words", saved).stdout


def test_a_text_that_another_program_has_made_a_formula_is_not_lost(words, export):
    words("edit", "words", "set", 1, "note== 'five'")
    with Table(path := export("a.xlsx")) as table:
        table[2]["NOTE"] = "new"
    assert ": 1 change." in words("update", "words", path).stdout


def test_a_copied_row_is_a_new_word(words, export):
    with Table(path := export()) as table:
        table.rows.insert(0, table[1] | {"ID": "", "FORM": "kai", "TOKENS": "k ai", "COGID": ""})
    words("update", "words", path)
    assert (word(words, 1), word(words, 10)) == (("lima", "l i m a"), ("kai", "k ai"))


def test_an_export_of_another_dataset_is_refused(words, export, source):
    words("import", source, "--name", "other")
    assert "another dataset" in words.fails("update", "other", export())


def test_correcting_a_run_fills_in_just_the_unjudged_words_of_that_meaning(words, export):
    for key in (3, 6):
        words("edit", "words", "move", key, "none")
    words("run", "words", "--scorer", "lcsr", "--threshold", "0.1")
    assert "Nothing changes" in words("update", "words", export(of=1)).stdout
    with Table(path := export("b.tsv", of=1)) as table:
        table[4]["COGID"] = "99"
        table[7]["ALIGNMENT"] = "w – ai"
    words("update", "words", path)
    assert pairs(words) == [(1, 2), (5, 6), (7, 8)]
    assert words.sql("SELECT word_id FROM lexicon WHERE proposed_by = 1") == [(6,)]
    assert words.sql("SELECT word_id FROM lexicon WHERE NOT judged") == [(3,)]
    assert words.sql("SELECT word_id FROM lexicon WHERE extra LIKE '%ALIGNMENT%'") == [(7,), (8,)]
    assert word(words, 7, "extra") == ('{"ALIGNMENT": "w - ai"}',)


def test_the_own_sheet_is_merged_with_edits_made_since(words, source):
    words("edit", "words", "set", "Ana:eye", "form=mato")
    with Table(source) as table:
        table[1]["FORM"] = "limu"
        table[3]["COGID"] = "1"
    assert "words is at revision 3" in words("run", source, "--scorer", "lcsr").stderr
    assert (word(words, 1), word(words, 4)) == (("limu", "l i m u"), ("mato", "m a t o"))
    with Table(source) as table:
        table[1]["TOKENS"] = "l iː m u"
        table[3]["COGID"] = "2"
    words("run", source, "--scorer", "lcsr")
    assert (word(words, 1), pairs(words)) == (("limu", "l iː m u"), PAIRS)
    assert words.sql("SELECT dataset, revision FROM runs") == [("words", 3), ("words", 4)]
    with Table(source) as table:
        table[4]["FORM"] = "mate"
    assert "'mato' in the dataset, 'mate' in the file" in words.fails("run", source)


def test_a_wide_sheet_keeps_its_word_ids(lite, tmp_path):
    path = tmp_path / "wide.csv"
    path.write_text("Meaning,Ana,Bek\nhand,lima,rima\neye,mata,maka\nwater,wai,vai\n")
    lite("import", path)
    before = lite.sql("SELECT word_id, source_id FROM lexicon ORDER BY word_id")
    path = tmp_path / "wide, corrected.csv"
    path.write_text(
        'Meaning,Ana,Beku,Cor\nfire,api,,apuj\narm,lima,rima,\neye,"kuli, mato",maka,\n'
        "water,wai,vai,"
    )
    lite("update", "wide", path)
    assert lite.sql("SELECT word_id, source_id FROM lexicon ORDER BY word_id")[:6] == before
    assert lite.sql("SELECT language, meaning, form FROM lexicon ORDER BY word_id")[1:3] == [
        ("Beku", "arm", "rima"),
        ("Ana", "eye", "mato"),
    ]
    assert lite.sql("SELECT count(*), count(DISTINCT source_id) FROM lexicon") == [(9, 9)]


def test_an_appended_sheet_updates_only_its_own_words(words, tmp_path):
    path, rows = tmp_path / "dua.csv", "meaning,form,cogid\nHand,kamay,{}\nHand,kama,1\nEye,{},2\n"
    path.write_text(rows.format(7, "mota"))
    words(
        "import", path, "--name", "words", "--append", "--language", "Dua", "--labels", "separate"
    )
    assert "Nothing changes" in words("update", "words", path).stdout
    path.write_text(rows.format(1, "moto"))
    words("update", "words", path)
    assert (word(words, 12, "meaning, form"), pairs(words)) == (("eye", "moto"), [*PAIRS, (10, 11)])


def test_another_list_of_the_same_name_is_another_dataset(words, table):
    words("run", table("A one un 1", "B one uno 1", name="words"), "--scorer", "lcsr")
    assert words.sql("SELECT dataset, revision FROM revisions") == [("words", 1), ("words-2", 1)]


def test_case_75_other_edits_are_reported_by_import_and_taken_by_update(lite):
    edited = CASES / "75_judgements_other_edits/edited.tsv"
    lite("import", edited.with_name("base.tsv"))
    report = lite("import", edited, "--name", "base", "--judgements", "revised").stdout
    assert lite.sql("SELECT line - 1 FROM import_notes WHERE kind = 'not taken' ORDER BY 1") == [
        (n,) for n in (3, 4, 5, 7, 8, 9)
    ]
    assert "lexidb update" in report
    lite("update", "base", edited)
    rows = lite.sql("SELECT loan, segments, extra FROM lexicon ORDER BY word_id")
    assert (rows[2][0], rows[6][1]) == (1, "w ai")
    assert json.loads(rows[3][2])["ALIGNMENT"] == "m a t a -"
    assert json.loads(rows[8][2])["NOTE"] == "ask again"


def test_case_76_compounds_are_no_contradiction(lite):
    shown = lite("run", CASES / "76_cogids_no_contradiction.tsv", "--keep-gold").text
    assert "contradict " not in shown
    assert sorted(lite.sql("SELECT kind FROM run_notes")) == [("compounds",), ("loans",)]


def test_a_list_with_only_morpheme_sets_stays_judged(lite, tmp_path):
    lite("import", CASES / "76_cogids_no_contradiction.tsv", "--name", "parts")
    lite("export", "parts", "--to", "tsv", "-o", path := tmp_path / "a.tsv")
    with Table(path) as table:
        table[6]["COGID"] = "9"
        table[3]["COGIDS"] = "1"
    lite("update", "parts", path)
    assert lite.value("SELECT sum(judged) FROM lexicon") == 9
    assert pairs(lite)[:4] == [(1, 2), (1, 3), (2, 3), (4, 5)]
    lite("import", path, "--name", "parts", "--judgements", "again")
    assert lite.value("SELECT sum(judged) FROM lexicon") == 9


def test_correcting_a_run_keeps_the_doubts_and_morphemes_that_it_does_not_show(lite, tmp_path):
    rows = ["lima 1", "lime 1,2?", "kotu 2", "kota 2", "rimu 1"]
    parts = ["lima 1", "lime+wai 1+2", "kotu 3", "kota 3", "rimu 1"]
    for name, header, lines in (("whole", "COGID", rows), ("parts", "COGIDS", parts)):
        cells = [f"L{at}\thand\t" + line.replace(" ", "\t") for at, line in enumerate(lines)]
        (path := tmp_path / f"{name}.tsv").write_text(
            "\n".join([f"DOCULECT\tCONCEPT\tIPA\t{header}", *cells])
        )
        lite("run", path, "--scorer", "nedit", "--threshold", 0.99)
        lite("export", "latest", "--to", "tsv", "-o", path := tmp_path / f"{name}-run.tsv")
        with Table(path) as table:
            table.rows[1]["COGID"] = table.rows[0]["COGID"]
            table.rows[2]["COGID"] = table.rows[3]["COGID"] = (
                "77" if name == "parts" else table.rows[3]["COGID"]
            )
        assert "no difference" in lite("update", name, path).stdout


def test_labels_that_restart_go_back_to_their_sets(lite, tmp_path):
    path = tmp_path / "wide.csv"
    path.write_text("Meaning,Ana,Ana #,Bek,Bek #\nhand,lima,1,kai,2\neye,mata,1,maka,1\n")
    lite("import", path)
    lite("export", "wide", "--to", "tsv", "-o", path := tmp_path / "a.tsv")
    with Table(path) as table:
        table[2]["COGID"] = table[1]["COGID"]
        table[4]["CONCEPT"] = "hand"
    lite("update", "wide", path)
    assert pairs(lite) == [(1, 2)]


def test_dyen_keeps_its_links(lite, data, tmp_path):
    lite("import", data / "dyen/iedata-with-intro.txt")
    count = "SELECT level, count(*) FROM gold_pairs GROUP BY level"
    before = lite.sql(count)
    lite("export", "dyen", "--to", "tsv", "-o", path := tmp_path / "a.tsv")
    lite("import", path, "--name", "dyen", "--judgements", "again")
    assert lite.sql(count) == before


@pytest.mark.parametrize("to", ["tsv", "xlsx", "cldf"])
def test_an_unchanged_export_of_a_public_list_changes_nothing(data, tmp_path, to):
    db, path = api.Database(tmp_path / "a.sqlite"), tmp_path / f"out.{to}"
    dataset = api.import_file(db, data / "kessler/comparanda.xml").dataset
    api.export(db, dataset, to, path)
    assert api.update(db, dataset, path).differences == []


def test_every_case_comes_back_unchanged(tmp_path):
    db, count = api.Database(tmp_path / "a.sqlite"), 0
    for case in sorted(CASES.iterdir()):
        try:
            dataset = api.import_file(db, case).dataset
        except api.LexidbError:
            continue
        to = ("tsv", "xlsx", "cldf")[count % 3]
        api.export(db, dataset, to, path := tmp_path / f"{case.stem}.{to}")
        assert api.update(db, dataset, path).differences == [], (case.name, to)
        again = (shutil.copytree if case.is_dir() else shutil.copy)(
            case, tmp_path / f"x{case.name}"
        )
        assert api.update(db, dataset, again).differences == [], case.name
        count += 1
    assert count > 45
