import csv
import io
import json
import random
from collections import defaultdict
from pathlib import Path

import pytest
from command_line import CommandLine

from benchmarks.generated import family
from benchmarks.kills import snapshot
from lexidb import Database
from lexidb.jobs.detecting import running
from lexidb.system.resources import SEEDS

CASES = Path(__file__).parent.parent / "cases"
HANDS = ("Ana hand lima 1", "Bek hand rima 1", "Cor hand kox 2", "Ana eye mata 3", "Bek eye mata 3")
LCSR = ("--scorer", "lcsr")


def sets(cli, run=1, column="source_id"):
    found = defaultdict(set)
    for label, word in cli.sql(f"SELECT label, {column} FROM cognate_sets WHERE run_id = {run}"):
        found[label].add(word)
    return dict(found)


def test_a_run_stores_its_scores_sets_proofs_and_metrics(lexidb, table):
    output = lexidb("run", table(*HANDS), *LCSR, "--threshold", 0.5)
    assert "lima (Ana), rima (Bek)" in output.stdout
    assert "Imported" in output.stderr
    assert lexidb.sql("SELECT run_id, kind, dataset, scorer, status FROM runs") == [
        (1, "run", "list", "lcsr", "finished")
    ]
    assert lexidb.sql(
        "SELECT meaning, form_a, form_b, score FROM pair_scores ORDER BY word_a, word_b"
    ) == [
        ("hand", "lima", "rima", 0.75),
        ("hand", "lima", "kox", 0),
        ("hand", "rima", "kox", 0),
        ("eye", "mata", "mata", 1),
    ]
    assert lexidb.sql("SELECT set_id FROM cognate_sets ORDER BY word_id") == [
        (1,),
        (1,),
        (3,),
        (4,),
        (4,),
    ]
    assert lexidb.sql("SELECT meaning, status, objective, bound FROM partitions ORDER BY 1") == [
        ("eye", "optimal", 0.5, pytest.approx(0.5)),
        ("hand", "optimal", 0.25, pytest.approx(0.25)),
    ]
    overall = dict(lexidb.sql("SELECT metric, value FROM evaluations WHERE scope = 'all'"))
    assert [overall[name] for name in ("bcubed_f", "pair_f", "set_f", "precision_11pt")] == [1] * 4
    assert lexidb.value("SELECT count(*) FROM evaluations WHERE scope = 'Ana / Bek'") == 4


def test_the_sample_needs_no_file_and_says_that_the_model_has_seen_it(lexidb):
    assert "adaptive was trained on English" in lexidb("run", "sample").stdout
    query = "SELECT value, seen_in_training FROM evaluations WHERE metric = 'bcubed_f'"
    ((value, seen),) = lexidb.sql(query)
    assert value > 0.85
    assert seen
    learned = lexidb.value("SELECT learned_model FROM runs")
    assert lexidb.value(f"SELECT count(*) FROM matrix_scores WHERE family = '{learned}'") > 100


def test_rows_are_the_same_on_any_threads_and_either_database(lite, postgres):
    other = CommandLine(postgres)
    lite("run", "sample", "--jobs", 1)
    other("run", "sample", "--jobs", 3)
    assert snapshot(Database(lite.db)) == snapshot(Database(postgres))
    for view in ("lexicon", "gold_pairs", "gold_sets", "correspondences", "model_cells"):
        rows = [sorted(cli.sql(f"SELECT * FROM {view}"), key=repr) for cli in (lite, other)]
        assert rows[0] == rows[1] != []


@pytest.mark.parametrize("change", ["removed", "shuffled"])
def test_gold_does_not_reach_a_default_run(lite, tmp_path, change):
    rows = [
        line.split("\t")
        for line in (SEEDS / "sample.tsv").read_text("utf-8").splitlines()
        if "\t" in line
    ]
    labels = [row.pop() for row in rows]
    labels[1:] = random.Random(0).sample(labels[1:], len(labels) - 1)
    rows = (
        [[*row, label] for row, label in zip(rows, labels, strict=True)]
        if change == "shuffled"
        else rows
    )
    (tmp_path / "other.tsv").write_text("\n".join(map("\t".join, rows)), "utf-8")
    lite("run", "sample")
    lite("run", tmp_path / "other.tsv")
    assert sets(lite, 1) == sets(lite, 2)


def test_components_chain_what_the_exact_partition_cuts(lite, table):
    path = table("A m aaaa", "B m aaab", "C m abbb", "D m bbbb")
    for method in ("exact", "components", "none"):
        lite("run", path, *LCSR, "--threshold", 0.45, "--partition", method)
    assert [len(sets(lite, run)) for run in (1, 2, 3)] == [2, 1, 0]
    assert lite.value("SELECT count(*) FROM pair_scores WHERE run_id = 3") == 6
    assert lite.value("SELECT count(*) FROM evaluations") == 0


def test_past_the_limit_only_pairs_above_the_threshold_are_stored(lite, monkeypatch):
    lite("run", "sample", *LCSR)
    monkeypatch.setattr(running, "MAX_STORED_PAIRS", 100)
    assert "only those above the threshold" in lite("run", "sample", *LCSR).stdout
    whole, part = (snapshot(Database(lite.db), run) for run in (1, 2))
    assert set(part.pop("pair_scores")) == {
        row for row in whole.pop("pair_scores") if row[-1] > 0.3
    }
    assert part == whole


def test_an_unchanged_set_keeps_its_label_and_an_old_run_its_rows(lexidb, table):
    lexidb("run", table(*HANDS), *LCSR)
    before = snapshot(Database(lexidb.db), 1)
    lexidb(
        "import", table("Aaa hand zuz", "Aaa eye pipi", name="more"), "--name", "list", "--append"
    )
    lexidb("run", "list", *LCSR)
    lexidb("run", table("Aaa nose nu", *HANDS[::-1]), *LCSR)
    first, *later = (sets(lexidb, run, "language || meaning") for run in (1, 2, 3))
    assert all(first.items() < other.items() for other in later)
    assert snapshot(Database(lexidb.db), 1) == before


def test_keep_gold_keeps_sets_and_labels_and_places_the_unjudged(lexidb):
    lexidb("run", CASES / "13_extend.tsv", "--keep-gold")
    found = sets(lexidb)
    assert [found.pop(label) for label in ("13", "14", "20")] == [
        {"1", "2", "4"},
        {"3"},
        {"5", "6"},
    ]
    assert list(found.values()) == [{"7"}]
    assert lexidb.value("SELECT count(*) FROM evaluations") == 0


def test_contradictory_judgements_are_named(lite):
    output = lite("run", CASES / "05_multi_doubt.tsv", "--keep-gold", *LCSR)
    message = lite.value("SELECT message FROM run_notes WHERE kind = 'contradiction'")
    assert all(word in message for word in ("Ana wai (ID 1)", "Bek waimata", "Cor mata", "'tear'"))
    assert "contradict" in output.stdout
    assert not any({"1", "3"} <= words for words in sets(lite).values())


def test_kept_meanings_are_left_out_of_the_metrics(lite, table):
    path = table("A kept xyz 1", "B kept pqr 1", "A other xyz 2", "B other pqr 2")
    lite("run", path, *LCSR, "--keep-every", 2)
    assert sorted(map(len, sets(lite).values())) == [1, 1, 2]
    assert lite.value("SELECT value FROM evaluations WHERE metric = 'bcubed_recall'") == 0.5


def test_other_scripts_are_compared_by_sound(lite):
    lite("run", CASES / "11_cyrillic.tsv")
    assert {"1", "2", "4"} in sets(lite).values()


def test_confidence_points_at_a_wrong_gold_label(lite, table):
    lite("run", table("A m lima 1", "B m lima 1", "C m lima 2", "D m kox 2", "E m kox 2"), *LCSR)
    assert lite.sql("SELECT language FROM word_confidence ORDER BY gold_support, word_id DESC")[
        0
    ] == ("C",)
    assert lite.value("SELECT min(confidence) FROM word_confidence") == 1


def test_evidence_views(lexidb, table):
    path = table(
        "A one pata", "B one fata", "A two pilu", "B two fil", "A six kon", "B six zuz", "C ten ne"
    )
    lexidb("run", path, *LCSR)
    assert lexidb.sql(
        "SELECT alignment FROM alignments WHERE meaning = 'two' ORDER BY word_id"
    ) == [
        ("p i l u",),
        ("f i l -",),
    ]
    query = "SELECT sound_a, sound_b, count, example_a, example_b FROM correspondences"
    assert lexidb.sql(f"{query} WHERE language_a = 'A'") == [("p", "f", 2, "pata", "fata")]
    query = "SELECT language_b, distance, meanings FROM distances WHERE language_a = 'A' ORDER BY 1"
    assert lexidb.sql(query) == [("B", pytest.approx(1 / 3), 3), ("C", None, 0)]


def test_languages_are_chosen_in_any_case_and_may_hold_commas(lite):
    lite("run", CASES / "12_taxon_names.tsv", *LCSR, "--languages", "greek, old, k'ICHE'")
    assert set(lite.sql("SELECT language FROM cognate_sets")) == {("Greek, Old",), ("K'iche'",)}


def test_csv_and_json_leave_stdout_to_the_table(lite, tmp_path):
    path = family(tmp_path / "family.tsv", 3, 5)
    (row,) = csv.DictReader(io.StringIO(lite("run", path, *LCSR, "--format", "csv").stdout))
    (record,) = json.loads(lite("show", 1, "--format", "json").stdout)
    assert float(row["bcubed_f"]) == record["bcubed_f"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--scorer", "lscr"), "Did you mean 'lcsr'"),
        (("--scorer", "pam"), "pam:NAME"),
        (("--scorer", "pam:nothing"), "no model named 'nothing'"),
        (("--scorer", "pam:day6b"), "lexidb fetch dyen"),
        ((*LCSR, "--power", 3), "--power does not apply"),
        (("--languages", "Englsh,German"), "Did you mean 'English'"),
        (("--languages", "English"), "two languages"),
        (("--notation", "phonetic"), "No word has a phonetic form"),
        (("--threshold", "nan"), "threshold"),
        (("--partition", "best"), "exact"),
        (("--jobs", 0), "--jobs"),
        (("--effort", 0), "--effort"),
        (("--keep-every", 0), "--keep-every"),
        (("--judgements", "mine"), "no judgements named 'mine'"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_run(lite, arguments, cause):
    assert cause in lite.fails("run", "sample", *arguments)
    assert lite.value("SELECT count(*) FROM runs") == 0


def test_a_meaning_past_the_limit_is_refused(lite, monkeypatch):
    monkeypatch.setattr("lexidb.jobs.detecting.limits.MAX_WORDS_A_MEANING", 9)
    assert "'one' has 10 words" in lite.fails("run", "sample")
