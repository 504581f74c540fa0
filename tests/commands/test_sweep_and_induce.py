import pytest

from lexidb.scorers.pam.scoring import Pam

METRICS = "SELECT metric, scope, value FROM evaluations WHERE"
TWINS = ("A sun sola 1", "A moon luna 2", "B sun sole 1", "B moon lune 2", "B salt solo 3")


def test_each_cell_of_a_sweep_equals_the_run_with_its_settings(lexidb):
    lexidb("train", "sample", "--name", "p")
    grid = ("--powers", "2:3", "--aligns", "local", "--measures", "raw,sim4")
    decisions = ("--thresholds", "0.4:0.6:0.2", "--partitions", "exact,none")
    output = lexidb("sweep", "sample", "--scorers", "pam:p,nedit", *grid, *decisions)
    assert "best of 20 cells" in output.stdout
    pam = ("--power", 3, "--align", "local", "--measure", "sim4")
    lexidb("run", "sample", "--scorer", "pam:p", *pam, "--threshold", 0.6)
    lexidb("run", "sample", "--scorer", "nedit", "--threshold", 0.4, "--partition", "none")
    for run, cell in (
        (2, "power = 3 AND measure = 'sim4' AND threshold = 0.6 AND method = 'exact'"),
        (3, "scorer = 'nedit' AND threshold = 0.4 AND method = 'none'"),
    ):
        swept = sorted(lexidb.sql(f"{METRICS} run_id = 1 AND {cell}"))
        assert swept == sorted(lexidb.sql(f"{METRICS} run_id = {run}")) != []


def test_a_sweep_aligns_once_for_all_measures(lite, monkeypatch):
    lite("train", "sample", "--name", "p")
    calls, within = [], Pam.within
    monkeypatch.setattr(Pam, "within", lambda *given: calls.append(1) or within(*given))
    lite("sweep", "sample", "--scorers", "pam:p", "--powers", "0,4", "--aligns", "global")
    assert lite.value("SELECT count(DISTINCT cell) FROM evaluations") == 20
    assert len(calls) == 2 * 60


def test_a_setting_is_picked_on_some_languages_and_reported_on_the_rest(lite):
    grid = (
        "sweep",
        "sample",
        "--thresholds",
        "0.1:0.9:0.2",
        "--pick-languages",
        "English,German,Polish",
    )
    assert "best bcubed_f in run 1" in lite(*grid).stdout
    query = "SELECT threshold FROM evaluations WHERE metric = 'bcubed_f' AND run_id ="
    assert lite.sql(f"{query} 2") == lite.sql(f"{query} 1 ORDER BY value DESC LIMIT 1")
    assert (
        lite.value("SELECT count(*) FROM evaluations WHERE run_id = 2 AND scope LIKE '%German%'")
        == 0
    )
    assert "German is among the languages both" in lite.fails(*grid, "--languages", "German,Dutch")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--thresholds", "0.1:0.5"), "0.3:0.7:0.05"),
        (("--thresholds", "0:1:0"), "--thresholds"),
        (("--measures", "sim1"), "None of the scorers takes"),
        (("--thresholds", "0.5", "--partitions", "fast"), "--partitions"),
    ],
)
def test_a_bad_grid_is_named(lite, arguments, cause):
    assert cause in lite.fails("sweep", "sample", *arguments)


def test_induction_under_each_constraint(lexidb, table):
    path = table(*TWINS, "B salt sola 3")
    for arguments in (("none",), ("one-to-one",), ("one-to-one", "--k", 2), ("transitive",)):
        lexidb("induce", path, "--threshold", 0.7, "--constraints", *arguments)
    assert lexidb.sql("SELECT count(*) FROM pair_scores GROUP BY run_id ORDER BY run_id") == [
        (4,),
        (2,),
        (3,),
        (2,),
    ]
    assert lexidb.sql("SELECT meaning, status, objective FROM partitions WHERE run_id = 4") == [
        (None, "optimal", pytest.approx(0.35))
    ]
    assert lexidb.value("SELECT count(*) FROM cognate_sets WHERE run_id = 4") == 6
    found = dict(
        lexidb.sql("SELECT metric, value FROM evaluations WHERE run_id = 1 AND scope = 'all'")
    )
    assert (found["pair_precision"], found["pair_recall"]) == (0.5, 1)


@pytest.mark.parametrize("scorer", ["adaptive", "nedit"])
def test_induction_does_not_look_at_meanings(lite, table, scorer):
    lite("induce", table(*TWINS), "--scorer", scorer)
    renamed = [f"{row.split()[0]} m{i} {row.split()[2]}" for i, row in enumerate(TWINS)]
    lite("induce", table(*renamed, name="renamed"), "--scorer", scorer)
    query = "SELECT form_a, form_b, score FROM pair_scores WHERE run_id ="
    assert sorted(lite.sql(f"{query} 1")) == sorted(lite.sql(f"{query} 2")) != []


def test_a_language_with_no_meanings_is_given_translations(lexidb, table, tmp_path):
    lexidb("import", table(*TWINS[:4]))
    (tmp_path / "new.txt").write_text("FORM\nlunas\nsolas\nkrrk\n")
    lexidb(
        "import",
        tmp_path / "new.txt",
        "--name",
        "list",
        "--append",
        "--language",
        "C",
        "--no-meanings",
    )
    lexidb("induce", "list", "--new-languages", "C", "--keep-gold")
    assert sorted(lexidb.sql("SELECT form, meaning FROM translations")) == [
        ("lunas", "moon"),
        ("solas", "sun"),
    ]
    assert lexidb.value("SELECT label FROM cognate_sets WHERE form = 'lunas'") == "2"
