"""Proto-phonemes and proto-forms, what the user says of them, and shared innovations."""

from collections import defaultdict

import pytest
from openpyxl import load_workbook

from benchmarks import ancestors as benchmark
from benchmarks.tables import table as rows_of
from benchmarks.tables import write_table

BEST = "SELECT meaning, segments FROM predictions WHERE rank = 1 AND run_id = {}"
STEMS = [f"{a} {b} {c}" for a in "aiu" for b in "mnp" for c in "aiu"][::2]


@pytest.fixture
def family(tmp_path):
    """Each stem comes after l : r : l : l, after k : k : ∅ : ∅, and after t, or s before i in A."""
    rows = []
    for number, stem in enumerate(STEMS):
        onsets = {"l": "lrll", "k": "kk  ", "t": "sttt" if stem[0] == "i" else "tttt"}
        for name, own in onsets.items():
            key = f"{name}{number}"
            rows += [
                {"DOCULECT": x, "CONCEPT": key, "TOKENS": f"{y} {stem}".strip(), "COGID": key}
                for x, y in zip("ABCD", own, strict=True)
            ]
    return write_table(tmp_path / "list.tsv", rows)


def newest(lexidb):
    return lexidb.value("SELECT max(run_id) FROM runs")


def onsets(lexidb, source="list"):
    """For each kind of set, the first sounds of its proto-forms in a new reconstruction."""
    lexidb("reconstruct", source)
    found = defaultdict(set)
    for meaning, form in lexidb.sql(BEST.format(newest(lexidb))):
        found[meaning[0]].add(form.split()[0])
    return {kind: " ".join(sorted(own)) for kind, own in found.items()}


def pattern(lexidb, language, segment):
    where = f"run_id = {newest(lexidb)} AND language = '{language}' AND segment = '{segment}'"
    return lexidb.value(f"SELECT min(pattern_id) FROM patterns WHERE {where}")


@pytest.mark.parametrize("source", ["list", 1])
def test_every_form_follows_her_names_in_later_runs(lexidb, family, source):
    lexidb("run", family, "--keep-gold")
    assert onsets(lexidb, source) == {"l": "l", "k": "k", "t": "t"}
    lexidb("edit", "list", "name-pattern", newest(lexidb), pattern(lexidb, "C", "-"), "*q")
    lexidb("edit", "list", "split-pattern", newest(lexidb), pattern(lexidb, "B", "r"), "ʎ", "_ i")
    assert onsets(lexidb, source) == {"l": "l ʎ", "k": "q", "t": "t"}
    assert "*ʎ" in lexidb("show", "list", "--patterns").stdout
    lexidb("edit", "list", "rename", "language", "C", "Cor")
    lexidb("edit", "list", "delete", "language", "D")
    lexidb("run", "list", "--keep-gold")
    assert onsets(lexidb, newest(lexidb)) == {"l": "l ʎ", "k": "q", "t": "t"}
    merged = pattern(lexidb, "A", "s"), pattern(lexidb, "Cor", "-")
    lexidb("edit", "list", "merge-patterns", newest(lexidb), *merged)
    assert onsets(lexidb)["t"] == "q t"
    lexidb("edit", "list", "name-pattern", newest(lexidb), pattern(lexidb, "Cor", "-"), "none")
    lexidb("edit", "list", "undo", 3)
    assert onsets(lexidb) == {"l": "l", "k": "k", "t": "q t"}


def test_a_name_that_no_longer_fits_is_reported(lite, family):
    lite("reconstruct", family)
    lite("edit", "list", "name-pattern", 1, pattern(lite, "B", "r"), "r")
    for number in range(len(STEMS)):
        lite("edit", "list", "delete", "meaning", f"l{number}")
    assert "No pattern here fits" in lite("reconstruct", "list").stderr
    assert "one segment" in lite.fails("edit", "list", "name-pattern", 1, 1, "p a")
    assert "no pattern 99" in lite.fails("edit", "list", "name-pattern", 1, 99, "p")


@pytest.mark.parametrize("count", [3, 13])
def test_accepted_forms_are_words_and_teach_the_others(lexidb, family, tmp_path, count):
    lexidb("reconstruct", family)
    forms = [f"k{number}=*q{STEMS[number].replace(' ', '')}" for number in range(count)]
    lexidb("edit", "list", "accept-forms", 1, "l0", "t0", *forms)
    own = "SELECT form FROM lexicon WHERE language = 'Proto' AND meaning IN ('k0', 'l0') ORDER BY 1"
    assert lexidb.sql(own) == [("*lama",), ("*qama",)]
    assert onsets(lexidb)["k"] == "q"
    lexidb("edit", "list", "accept-forms", "latest")
    assert lexidb.value("SELECT count(*) FROM lexicon WHERE language = 'Proto'") == 3 * len(STEMS)
    lexidb("laws", "list")
    assert lexidb.sql("SELECT law FROM laws WHERE language = 'B' ORDER BY 1") == [
        ("l > r",),
        ("q > k",),
    ]
    lexidb("export", "list", "--to", "tsv", "-o", path := tmp_path / "out.tsv")
    assert "*qama" in path.read_text("utf-8")


def test_a_form_accepted_for_a_run_stands_in_that_run_and_in_later_ones(lite, family, tmp_path):
    lite("run", write_table(tmp_path / "bare.tsv", rows_of(family), ["COGID"]))
    lite("reconstruct", 1)
    label = lite.value("SELECT label FROM predictions WHERE meaning = 'l0' AND rank = 1")
    lite("edit", "bare", "accept-forms", 2, f"{label}=ɬama")
    lite("reconstruct", 1)
    assert dict(lite.sql(BEST.format(3)))["l0"] == "ɬ a m a"
    lite("run", "bare", "--keep-gold")
    assert onsets(lite, 4)["l"] == "ɬ"


def test_a_subgroup_has_an_ancestor_of_its_own(lite, family):
    assert "ancestor of C and D" in lite("reconstruct", family, "--subgroup", "C,D").text.replace(
        ",", " and"
    )
    assert dict(lite.sql(BEST.format(1)))["k0"] == "a m a"
    lite("reconstruct", "list", "--node", "C,D")
    assert lite.sql(BEST.format(1)) == lite.sql(BEST.format(2))
    assert "at least two" in lite.fails("reconstruct", "list", "--node", "C")


def test_a_change_that_one_word_shows_twice_is_no_innovation(lite, table):
    words = [f"{x} m{n} mata {n}" for x in ("Proto", "A", "B", "C") for n in (1, 2)]
    odd = "Proto x wawa 3", "A x mama 3", "B x mama 3", "C x wawa 3"
    lite("laws", table(*words, *odd))
    assert lite.sql("SELECT change FROM innovations") == []


@pytest.mark.parametrize("given", [True, False])
def test_polynesian(data, lite, tmp_path, given):
    rows = rows_of(data / "ancestors/polynesian.tsv")
    kept = [row for row in rows if given or row["DOCULECT"] != "ProtoPolynesian"]
    lite("laws", write_table(tmp_path / "list.tsv", kept), "--language", "Tongan,Niuean")
    groups = defaultdict(set)
    for group, language, change in lite.sql("SELECT group_id, language, change FROM innovations"):
        groups[group, change].add(language)
    tongic = {change for (_, change), own in groups.items() if own == {"Tongan", "Niuean"}}
    assert "*h and *s merge" in tongic or not given
    rest = max((own for (_, change), own in groups.items() if change == "*h > ∅"), key=len)
    assert len(rest) > 20 and not rest & {"Tongan", "Niuean"}
    sounds = defaultdict(set)
    for form, numbers in lite.sql("SELECT segments, patterns FROM predictions WHERE rank = 1"):
        for sound, number in zip(form.split(), numbers.split(), strict=True):
            sounds[number].add(sound)
    assert given or (len(sounds) > 40 and {"ʔ"} in sounds.values() and {"h"} in sounds.values())
    assert all(len(own) == 1 for number, own in sounds.items() if number != "0")


def test_real_forms_beat_the_central_daughter_and_gain_by_names(data, tmp_path):
    ours, central, named = benchmark.unaided(data / "proto/purus.tsv", tmp_path)
    assert named < 0.1 and ours < 0.18 < central


def test_the_inventory_has_a_sound_that_only_her_forms_have(lite, family, tmp_path):
    lite("reconstruct", family)
    lite("edit", "list", "accept-forms", 1, "l0=ɬama")
    lite("edit", "list", "name-pattern", 1, pattern(lite, "B", "r"), "l")
    lite("export", "list", "--to", "tables-xlsx", "-o", path := tmp_path / "tables.xlsx")
    sounds = {row[1]: row[-1] for row in load_workbook(path)["Proto-phonemes"].values}
    assert "*l" in sounds and sounds["*ɬ"] == "*ɬama ‘l0’"


def test_latest_is_the_run_whose_patterns_are_shown(lite, family):
    lite("run", family, "--keep-gold", "--languages", "B,C,D")
    number = pattern(lite, "B", "r")
    lite("reconstruct", "list", "--subgroup", "A,B")
    assert (
        "the pattern B r : C l,"
        in lite("edit", "list", "name-pattern", "latest", number, "r").stdout
    )
