import csv
from unittest.mock import Mock

import numpy as np
import pytest
from adaptive.invented import SHIFTS, family, lexicon_of
from edited_tables import Table
from exports import column, export
from lists import case, write_table
from pycldf import Dataset

from benchmarks import tables
from benchmarks.detection import lexicon_in
from benchmarks.kills import snapshot
from benchmarks.morphemes import found_morphemes, morpheme_f
from lexidb import Database
from lexidb.jobs.detecting import running
from lexidb.sounds.morphemes import Morphemes

COMPOUNDS = """
ID | DOCULECT | CONCEPT | TOKENS | COGIDS
1 | Ana | water | d a n u m | 1
2 | Bek | water | r a n u m | 1
3 | Cor | water | d a n u m | 1
4 | Ana | eye | k i l e s | 2
5 | Bek | eye | k i r e s | 2
6 | Cor | eye | k i l e s | 2
7 | Ana | tear | d a n u m + k i l e s | 1 2
8 | Bek | tear | k i r e s + r a n u m | 2 1
9 | Cor | tear | p o h o + k i l e s | 3 2
10 | Ana | wing | p a k + p a k | 4 4
11 | Bek | wing | p a k | 4
12 | Cor | wing | s i w u | 5
"""
EXPECTED = [
    *("1.1 2.1 3.1", "10.1 10.2 11.1", "12.1", "4.1 5.1 6.1"),
    *("7.1 8.2", "7.2 8.1 9.2", "9.1"),
]


@pytest.fixture
def compounds(tmp_path):
    return write_table(tmp_path / "list.tsv", COMPOUNDS)


def found(cli, run="(SELECT max(run_id) FROM runs)", view="morpheme_sets"):
    where = f"run_id = {run}" if view == "morpheme_sets" else "is_current = 1 AND morpheme > 0"
    sets = {}
    for meaning, key, word, place in cli.sql(
        f"SELECT meaning, set_id, source_id, morpheme FROM {view} WHERE {where}"
    ):
        sets.setdefault((meaning, key), []).append(f"{word}.{place}")
    return sorted(" ".join(sorted(own)) for own in sets.values())


def divided(*words):
    listed = lexicon_of(
        [("L", str(i), word.split(), None) for i, word in enumerate(words)]
    ).segmented
    parts = Morphemes.of(listed, np.zeros(1, np.int64)).parts
    return " ".join("".join(own) for own in parts.segments)


def test_tones_end_morphemes_only_where_syllables_are_morphemes():
    assert divided("tʰ ai ⁵¹ j a ŋ ³⁵", "m a ⁵⁵", "a ⁵ ⁵ n") == "tʰai⁵¹ jaŋ³⁵ ma⁵⁵ a⁵⁵n"
    assert divided("ʃ u ² g u ⁴", "u ³ n a ³") == "ʃu²gu⁴ u³na³"
    assert divided("a ¹ + m a ¹ l o ²", "m a ¹", "t a _ k a") == "a¹ ma¹lo² ma¹ ta ka"


def test_a_run_finds_morphemes_and_word_families(lexidb, compounds):
    assert "4 of the words have parts" in lexidb("run", compounds).stdout
    assert found(lexidb) == EXPECTED
    assert lexidb.value("SELECT value FROM evaluations WHERE metric = 'morpheme_bcubed_f'") == 1
    tear = "SELECT segments, alone_means FROM word_families WHERE source_id = '7' ORDER BY morpheme"
    assert lexidb.sql(tear) == [("d a n u m", "water"), ("k i l e s", "eye")]
    assert "poho+kiles" in lexidb("show", 1, "--meaning", "tear").stdout
    families = lexidb("show", 1, "--word-families", "--format", "json").json()
    assert [row["alone_means"] for row in families if row["language"] == "Cor"] == ["eye"]
    lexidb("delete", "run", 1)
    assert lexidb.value("SELECT count(*) FROM run_morpheme") == 0


def test_a_resumed_run_has_the_same_morphemes_and_patterns(lite, compounds, monkeypatch):
    lite("run", compounds, "--jobs", 2)
    with monkeypatch.context() as patched:
        patched.setattr(running, "STORE_AFTER_SECONDS", 0)
        patched.setattr(running, "contradictions", Mock(side_effect=KeyboardInterrupt))
        assert "lexidb resume 2" in lite.fails("run", compounds)
    lite("resume", 2, "--jobs", 1)
    assert snapshot(Database(lite.db), 1) == snapshot(Database(lite.db), 2)


def test_the_parts_of_one_word_stay_apart_however_alike(lite, table):
    lite("run", table("Ana sun talu+talun", "Bek sun talu", "Cor sun talun"))
    assert lite.value("SELECT count(DISTINCT set_id) FROM morpheme_sets WHERE word_id = 1") == 2


def test_a_shared_ending_joins_nothing(lite, tmp_path):
    rows, random = family(meanings=40), np.random.default_rng(1)
    for verb in range(6):
        consonants, vowels = random.permutation(list("ptkmnslj")), random.permutation(list("aeou"))
        for n in range(4):
            ending = (SHIFTS[n].get(sound, sound) for sound in "timbalo")
            word = consonants[n], vowels[n], consonants[n + 4], "+", *ending
            rows.append((f"L{n}", f"verb{verb}", word, n))
    lines = (f"{language} | {meaning} | {' '.join(word)}" for language, meaning, word, _ in rows)
    lite("run", write_table(tmp_path / "a.tsv", "\n".join(["DOCULECT | CONCEPT | TOKENS", *lines])))
    count = "SELECT count(DISTINCT set_id) FROM {} WHERE meaning LIKE 'verb%'"
    assert lite.value(count.format("cognate_sets")) == 24
    assert lite.value(count.format("morpheme_sets") + " AND morpheme = 2") == 6


def test_kept_cogids_stay_and_others_are_measured(lite, compounds):
    with Table(compounds) as words:
        words[9]["COGIDS"] = "1 7"
    lite("run", compounds)
    assert found(lite) == EXPECTED
    changes = lite("diff", 1, "gold", "--morphemes", "--format", "json").json()
    assert {(row["language"], row["morpheme"], row["label_after"]) for row in changes} >= {
        ("Cor", 1, "1"),
        ("Cor", 2, "7"),
    }
    lite("evaluate", 1)
    scores = lite.sql("SELECT value FROM evaluations WHERE metric = 'morpheme_bcubed_f'")
    assert len(scores) == 2 and scores[0] == scores[1] and scores[0][0] < 1
    lite("run", "list", "--keep-gold")
    kept = "SELECT label FROM morpheme_sets WHERE run_id = 3 AND source_id = '9' ORDER BY morpheme"
    assert lite.sql(kept) == [("1",), ("7",)]
    assert "7.1 8.2 9.1" in found(lite)
    assert lite.value("SELECT count(*) FROM evaluations WHERE run_id = 3") == 0


@pytest.mark.parametrize("to", ["tsv", "xlsx", "cldf"])
def test_exports_carry_the_runs_morphemes_beside_its_sets(lite, compounds, tmp_path, to):
    lite("run", compounds)
    path, _ = export(lite, tmp_path, 1, to)
    assert "nothing changes" in lite("update", "list", path).text.lower()
    sets = lexicon_in(path).cognate_sets()
    assert sum(own.makes_pairs for own in sets) == lite.value(
        "SELECT count(DISTINCT set_id) FROM cognate_sets"
    )
    assert sum(not own.makes_pairs for own in sets) == len(EXPECTED)
    if to == "cldf":
        assert Dataset.from_metadata(path / "Wordlist-metadata.json").validate()
        with (path / "cognates.csv").open(encoding="utf-8") as file:
            slices = [row["Segment_Slice"] for row in csv.DictReader(file) if row["Form_ID"] == "9"]
        assert slices == ["", "1:4", "6:10"]


def test_correcting_a_runs_cogids_accepts_the_meanings_morphemes(lite, tmp_path):
    words = """
        ID | DOCULECT | CONCEPT | TOKENS
        1 | Ana | sun | tʰ ai ⁵¹ j a ŋ ³⁵
        2 | Bek | sun | tʰ ai ⁴² j a ŋ ²⁴
        3 | Cor | sun | ʐ ɨ ⁵¹ l ou ³⁵
        4 | Ana | moon | j u e ⁵¹
        5 | Bek | moon | j u e ⁴²
    """
    lite("run", write_table(tmp_path / "list.tsv", words))
    path, _ = export(lite, tmp_path, 1, "tsv")
    assert column(path, "TOKENS")[2] == "ʐ ɨ ⁵¹ + l ou ³⁵"
    with Table(path) as words:
        words[3]["COGIDS"] = f"{words[3]['COGIDS'].split()[0]} {words[1]['COGIDS'].split()[0]}"
    lite("update", "list", path)
    corrected = ["1.1 2.1 3.2", "1.2 2.2", "3.1"]
    assert found(lite, view="gold_sets") == corrected
    assert lite.value("SELECT sum(judged) FROM lexicon") == 0
    lite("run", "list", "--keep-gold")
    assert found(lite) == [*corrected, "4.1 5.1"]
    lite("edit", "list", "accept", 2)
    assert found(lite, view="gold_sets") == [*corrected, "4.1 5.1"]


def test_labels_that_do_not_fit_the_morphemes_do_no_harm(lite):
    lite("run", case(7), "--keep-gold")
    assert lite.value("SELECT count(DISTINCT word_id) FROM morpheme_sets") == 4


@pytest.mark.parametrize(("name", "floor"), [("bai", 0.93), ("tujia", 0.94)])
def test_the_experts_morpheme_sets_are_found(lite, data, name, floor):
    lite("run", path := data / f"partial/test/{name}.tsv")
    assert morpheme_f(tables.table(path), found_morphemes(lite.db)) >= floor
