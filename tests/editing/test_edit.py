import os
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from edited_tables import pairs, word
from lists import case

import lexidb as api
from benchmarks.kills import snapshot
from lexidb.db.runs import ActiveRun

LCSR = ("--scorer", "lcsr")


def test_a_run_keeps_the_words_as_it_saw_them(lexidb, source, tmp_path):
    lexidb("run", source, *LCSR)
    lexidb("induce", "words", "--new-languages", "Cor")
    db = api.Database(lexidb.db)

    def seen(name):
        lexidb("export", 1, "--to", "tsv", "-o", tmp_path / name)
        views = [
            sorted(lexidb.sql(f"SELECT * FROM {v}")) for v in ("correspondences", "translations")
        ]
        shown = lexidb("show", 1, "--meaning", "hand").stdout + lexidb("show", 1).stdout
        return snapshot(db), views, shown, (tmp_path / name).read_bytes()

    before = seen("a.tsv")
    for edit in (
        "set 1 form=limu language=Bek",
        "rename language Bek Beku",
        "rename meaning hand arm",
        "merge meaning eye water",
        "delete language Cor",
        "add Ana arm kai",
    ):
        lexidb("edit", "words", *edit.split())
    assert seen("b.tsv") == before
    assert "Only in run 1: 3 words" in lexidb("diff", 1, "gold").stdout
    lexidb("report", 1, "-o", tmp_path / "report.html")
    lexidb("evaluate", 1)
    lexidb("delete", "dataset", "words", "--with-runs")
    assert lexidb.value("SELECT count(*) FROM past_word") == 0


def test_a_revision_can_be_named_wherever_a_dataset_is(words, tmp_path):
    words("edit", "words", "delete", "language", "Cor")
    words("edit", "words", "set", "Ana:hand", "form=limu")
    assert "9 words" in words("show", "words@1").stdout
    assert "lima" in words("show", "words@2", "--meaning", "hand").stdout
    assert "3 languages" in words("check", "words@1").stdout
    assert "9 words" in words("run", "words@1", *LCSR).stdout
    assert "9 words" in words("export", "words@1", "--to", "tsv", "-o", tmp_path / "a").stdout
    words("train", "words@1", "--name", "p")
    assert "form: lima -> limu" in words("diff", "words@2", "words@3").stdout
    assert len(words("diff", "words@1", "--format", "json").json()) == 6
    assert "no revision 4" in words.fails("run", "words@4")
    for command in (("delete", "words@1"), ("edit", "words@1", "delete", "word", 1)):
        assert "never changes" in words.fails(*command)


def test_the_log_of_a_word(words):
    words("edit", "words", "move", "Cor:hand", "Ana:hand")
    words("edit", "words", "set", 1, "note=")
    words("edit", "words", "delete", "word", 3)
    words("revert", "words@1")
    rows = words("log", "words", "--word", 3, "--format", "json").json()
    assert [(x["revision"], x["field"], x["before"], x["after"]) for x in rows] == [
        (1, "added", "", "2"),
        (2, "set", "2", "1"),
        (4, "deleted", "", ""),
        (5, "added", "", "2"),
    ]


def test_named_judgements_stay_as_they_were(words):
    words("edit", "words", "move", 3, "1")
    words("edit", "words", "move", 4, "none")
    assert words.sql(
        "SELECT judgements, is_current, label FROM gold_sets WHERE word_id = 3 ORDER BY 1"
    ) == [
        ("original", 0, "2"),
        ("working", 1, "1"),
    ]
    rows = words("list", "judgements", "--format", "json").json()
    assert [(x["judged"], x["sets"]) for x in rows] == [(9, 6), (8, 5)]


def test_accepted_sets_are_no_gold_for_their_run(words):
    words("run", "words", *LCSR, "--threshold", "0.1")
    words("edit", "words", "accept", 1, "--meanings", "hand,eye", "--replace")
    assert pairs(words) == sorted(words.sql(
        "SELECT a.word_id, b.word_id FROM cognate_sets a JOIN cognate_sets b USING (set_id) "
        "WHERE a.word_id < b.word_id AND a.meaning <> 'water' UNION SELECT 7, 8"
    ))  # fmt: skip
    for key in (1, 2, 3, 7, 8, 9):  # The run changed nothing in hand, which stays gold.
        words("edit", "words", "move", key, "none")
    assert "accepted from it do not count" in words.fails("evaluate", 1)


def test_accepting_fills_in_only_the_words_that_have_no_judgement(words):
    words("edit", "words", "move", 3, "none")
    words("edit", "words", "move", 6, "none")
    words("edit", "words", "move", 5, "new")
    words("run", "words", *LCSR, "--threshold", "0.1")
    shown = words("edit", "words", "accept", 1).stdout
    assert "1 word(s) stay unjudged" in shown and "--replace" in shown
    assert words.sql("SELECT word_id, judged FROM lexicon WHERE proposed_by = 1 OR NOT judged") == [
        (3, 1),
        (6, 0),
    ]
    assert (4, 5) not in pairs(words)
    words("edit", "words", "confirm", "Cor:hand")
    assert words.value("SELECT count(proposed_by) FROM lexicon") == 0


def test_sets_are_merged_split_and_renamed(words):
    def labels():
        return "".join(api.open(words.db)["words"].words().sets)

    words("edit", "words", "merge-sets", "Ana:hand", "2")
    assert labels() == "222334556"
    words("edit", "words", "split", "Ana:hand", 2)
    assert labels() == "772334556"
    assert "Nothing changes" in words("edit", "words", "split", 1, 2).stdout
    assert "Nothing changes" in words("edit", "words", "move", 3, "new").stdout
    words("edit", "words", "rename", "set", "7", "A")
    words("edit", "words", "merge-sets", "3", "4", "A")
    assert labels() == "AA2AAA556"
    words("edit", "words", "split", 1, 2)
    assert labels() == "882AAA556"


def test_labels_that_restart_are_found_by_their_meaning(lite, tmp_path):
    path = tmp_path / "wide.csv"
    path.write_text("Meaning,Ana,Ana #,Bek,Bek #\nhand,lima,1,kai,2\neye,mata,1,kuli,2\n")
    lite("import", path)
    assert "--meanings" in lite.fails("edit", "wide", "merge-sets", 1, 2)
    assert "several meanings" in lite.fails("edit", "wide", "split", 1, 3)
    lite("edit", "wide", "merge-sets", 1, 2, "--meanings", "eye")
    lite("edit", "wide", "merge-sets", "Ana:hand", 2)
    assert pairs(lite) == [(1, 2), (3, 4)]


def test_links_follow_a_merge_and_end_at_a_split(lite, data):
    def pairs_of(key):
        return {x for pair in lite.sql(f"{query} {key} IN (word_a, word_b)") for x in pair} - {key}

    lite("import", data / "dyen/iedata-with-intro.txt")
    query = "SELECT word_a, word_b FROM gold_pairs WHERE"
    lone = "SELECT min(word_id) FROM gold_member GROUP BY set_id HAVING count(*) = 1"
    key = lite.value(f"{lone} AND set_id IN (SELECT set_a FROM gold_link) ORDER BY 1 LIMIT 1")
    linked = pairs_of(key)
    language, meaning, form = word(lite, key, "language, meaning, form")
    lite("edit", "dyen", "add", language, meaning, "zzz")
    lite("edit", "dyen", "merge-sets", f"{language}:{meaning}:{form}", f"{language}:{meaning}:zzz")
    assert linked and len(pairs_of(key) - linked) == 1 and linked < pairs_of(key)
    lite("revert", "dyen@1")
    lite("edit", "dyen", "split", key)
    assert pairs_of(key) == set()


def test_labels_are_short_and_stay_put(words):
    def labels():
        words("run", "words", *LCSR)
        latest = "run_id = (SELECT max(run_id) FROM runs)"
        return dict(words.sql(f"SELECT word_id, label FROM cognate_sets WHERE {latest}"))

    before = labels()
    assert (before[1], before[2], before[3]) == ("hand-1", "hand-1", "hand-3")
    for edit in ("delete word 1", "add Ana hand zzz", "set 9 meaning=hand"):
        words("edit", "words", *edit.split())
    after = labels()
    assert (after[3], after[4], after[7]) == (before[3], before[4], before[7])


def test_a_profile_cuts_the_words_again_and_later_edits_too(lite, table, tmp_path):
    lite("import", table("Ana hand schima", "Bek hand schina"))
    (profile := tmp_path / "p.tsv").write_text("Grapheme\tIPA\nsch\tʃ\n", "utf-8")
    lite("edit", "list", "segment", profile, "--languages", "Ana")
    lite("edit", "list", "set", 1, "form=schischa")
    assert lite.sql("SELECT segments FROM lexicon") == [("ʃ i ʃ a",), ("s c h i n a",)]


def test_a_transcription_outlives_a_corrected_spelling(lite, tmp_path):
    (path := tmp_path / "a.csv").write_text("Language,Gloss,Form,IPA\nA,night,nigt,naɪt\n", "utf-8")
    lite("import", path)
    assert "keeps the segments" in lite("edit", "a", "set", 1, "form=night").stdout
    assert word(lite, 1) == ("night", "n a ɪ t")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ("sett 1 form=a", "Did you mean 'set'"),
        ("set 1", "FIELD=VALUE"),
        ("set 1 from=a", "Did you mean 'form'"),
        ("set 1 form=?", "no sounds"),
        ("set 99 form=a", "no word 99"),
        ("set Anna:hand form=a", "Did you mean 'Ana'"),
        ("move 1 77", "no set '77'"),
        ("rename language Ana Bek", "merge"),
        ("merge meaning eye Eye", "two meanings"),
        ("accept 1", "no run 1"),
        ("merge-sets 1", "SET SET..."),
        ("merge-sets 1 hand-3", "no set 'hand-3'"),
        ("rename set 1 2", "or merge the two"),
        ("rename set 1 0", "something else"),
        ("split 1 --replace", "edit accept"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(words, edit, cause):
    assert cause in words.fails("edit", "words", *edit.split())
    assert words.value("SELECT count(*) FROM revisions") == 1


def test_objects_and_data_frames(db):
    frame = pd.DataFrame({"Language": ["Ana", "Bek", "Cor"], "Gloss": "hand"})
    frame = frame.assign(Form=["lima", "rima", "=ni"], COGID=[1, 1, None])
    project = api.open(db)
    dataset = project.import_words(frame, "frame")
    run = dataset.run(scorer="lcsr")
    table = dataset.table()
    table.loc[table.FORM == "lima", "FORM"] = "limu"
    assert dataset.update(table).revision == 2
    assert dataset.words().form.tolist() == ["limu", "rima", "=ni"]
    assert run.dataset.words().form[0] == run.table().sort_values("word_id").form.iloc[0] == "lima"
    assert dataset.diff(1).after[0] == "limu"
    assert dataset.revert(1).revision == len(project["frame"].log()) == 3
    query = "SELECT form, form, ':id%' AS x FROM lexicon WHERE word_id = :id AND form <> :form"
    found = project.sql(query, {"id": dataset.words().word_id[0], "form": "'; --"})
    assert found.to_dict("records") == [{"form": "lima", "form_2": "lima", "x": ":id%"}]


def test_deleting_frees_the_disk(lite):
    lite("run", "sample", *LCSR)
    size = Path(lite.db).stat().st_size
    lite("delete", "sample", "--with-runs")
    assert Path(lite.db).stat().st_size < 0.85 * size


def test_a_database_that_may_not_be_written_is_read_without_a_trace(words, monkeypatch, tmp_path):
    monkeypatch.setattr(os, "access", lambda *_: False)  # No permission keeps root out.
    with api.Database(words.db).read():
        assert [path.name for path in tmp_path.glob("*.sqlite*")] == ["lite.sqlite"]
    assert "9 words" in words("show", "words").stdout
    assert "readonly" in words.fails("edit", "words", "delete", "word", 1)


def test_ctrl_c_during_the_last_commit_says_that_the_run_is_stored(words, monkeypatch):
    finish = ActiveRun.finish

    def finish_and_press(self, connection, **values):
        finish(self, connection, **values)
        commit = connection.commit
        connection.commit = lambda: (signal.raise_signal(signal.SIGINT), commit())

    monkeypatch.setattr(ActiveRun, "finish", finish_and_press)
    message = words.fails("run", "words", *LCSR)
    assert "Run 1 had finished" in message
    assert "Stopped" not in message
    with sqlite3.connect(words.db) as connection:
        assert connection.execute("SELECT status FROM run").fetchall() == [("finished",)]


def test_the_folder_of_a_killed_export_is_removed(export, tmp_path):
    killed = f"""import os, pathlib; from lexidb.system.files import drafts_for
with drafts_for(pathlib.Path({str(tmp_path / "a")!r})): os._exit(0)"""
    subprocess.run([sys.executable, "-c", killed], check=True)
    assert len(list(tmp_path.glob(".lexidb-*"))) == 1
    export()
    assert not list(tmp_path.glob(".lexidb-*"))


def test_an_induced_link_that_gold_has_across_meanings_is_no_error(lite, table):
    rows = (
        "A hand lima 1",
        "B arm lima 1",
        "A eye koto 2",
        "B eye koto 2",
        "A dog us 3",
        "B dog ey 4",
    )
    lite("induce", table(*rows))
    query = "SELECT value FROM evaluations WHERE metric = 'pair_precision' AND scope = 'all'"
    assert lite.value(query) == 1


def test_agreement_with_an_earlier_runs_sets_is_not_passed_off_as_accuracy(lite, table):
    lite("run", table("Ana hand lima", "Bek hand rima", "Cor hand kotu"), "--scorer", "lcsr")
    lite("edit", "list", "accept", 1)
    assert "3 words were accepted" in lite("run", "list", "--scorer", "lcsr").stdout
    assert "were accepted" not in lite("run", "list", "--scorer", "lcsr", "--keep-gold").stdout


def test_labels_and_alignments_that_no_longer_fit_a_word_are_reported(lite):
    lite("import", case(97), "--name", "d")
    said = lite("edit", "d", "set", "Orvi:knee", "form=ʔawoto").text
    assert "'ʔa' is no longer a morpheme, so it has left set" in said
    said = lite("edit", "d", "set", "Orvi:knee", "cogids=1 2").text
    assert "Orvi: 'ʔawoto' has 1 morpheme(s) but 2 label(s)." in said
    assert "label(s)" not in lite("edit", "d", "set", "Orvi:knee", "note=heard once").text
    said = lite("edit", "d", "set", "Pelu:knee", "alignment=ʔ a w o - d a").text
    assert "does not have the sounds of 'ʔawoto'" in said
    assert (
        "The alignment"
        not in lite("edit", "d", "set", "Pelu:knee", "alignment=( ʔ a ) w o t o").text
    )
