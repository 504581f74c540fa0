from itertools import combinations

import numpy as np
import pytest
from adaptive.invented import family
from edited_tables import Table
from exports import export, rows_of
from lists import judged
from pycldf import Dataset

from lexidb.history.patterns.cover import Sites, cover


def patterns(cli, run=1):
    """By its sounds in the order of the languages, each pattern's sites and context."""
    found = {}
    query = "SELECT pattern_id, sites, context, language, segment FROM patterns"
    for *key, language, segment in cli.sql(f"{query} WHERE run_id = {run} AND sites > 1"):
        found.setdefault(tuple(key), {})[language] = segment
    return {"".join(map(own.get, sorted(own))): key[1:] for key, own in found.items()}


@pytest.mark.parametrize("seed", range(5))
def test_sites_with_gaps_in_the_data_find_their_patterns(seed):
    random = np.random.default_rng(seed)
    truth = random.integers(6, size=120)
    present = random.random((120, 8)) < 0.75
    present[np.arange(6), :], truth[:6], present[:, :2] = True, np.arange(6), True
    site, language = np.nonzero(present)
    symbol = truth[site] * (language > 0) // (1 + (language == 7))
    start = np.append(0, np.cumsum(present.sum(axis=1)))
    found = cover(Sites(start, language, symbol, language * 6 + symbol), 8)
    assert all(
        (found[a] == found[b]) == (truth[a] == truth[b]) for a, b in combinations(range(120), 2)
    )


def test_one_odd_set_does_not_tie_two_branches_together():
    """The first site has all four languages, and the others only the first two or the last two."""
    language, symbol = np.array([0, 1, 2, 3, *[0, 1, 2, 3] * 3]), np.array([1, 1, 2, 2] * 4)
    start = np.array([0, *range(4, 17, 2)])
    found = cover(Sites(start, language, symbol, language * 3 + symbol), 4)
    assert len({*found[1::2]}) == len({*found[2::2]}) == 1 and found[1] != found[2]


def test_patterns_have_their_sites_contexts_and_exceptions(lexidb, tmp_path):
    rows = family(4, 150, kept=1)
    for i, (language, meaning, word, label) in enumerate(rows):
        pairs = zip(word, (*word[1:], "#"), strict=True)
        word = ["tʃ" if language == "L3" and a == "k" and b in "ie" else a for a, b in pairs]
        rows[i] = language, meaning, word, label
    odd = next(i for i, row in enumerate(rows) if row[0] == "L1" and row[2][0] == "f")
    rows[odd][2][0] = "b"
    lexidb("run", judged(tmp_path / "a.tsv", rows), "--keep-gold")
    found = patterns(lexidb)
    assert found["pfpp"] == (
        sum(word.count("p") for name, _, word, _ in rows if name == "L0"),
        None,
    )
    assert (found["kxktʃ"][1], len(found)) == ("before a front vowel", 20)
    exceptions = lexidb.sql("SELECT word_id, position, segment, expected FROM pattern_exceptions")
    assert exceptions == [(odd + 1, 1, "b", "f")]
    assert lexidb.sql("SELECT word_id FROM regularity WHERE regularity < 1") == [(odd + 1,)]
    assert lexidb.value("SELECT count(*) FROM pattern_sites") == sum(len(x[2]) for x in rows[::4])
    assert "before a front vowel" in lexidb("show", 1, "--patterns").stdout


def test_patterns_do_not_depend_on_the_order_of_rows(lite, tmp_path):
    rows = [row for i, row in enumerate(family(5, 40, kept=0.8)) if i % 7]
    for order in (1, -1):
        lite("run", judged(tmp_path / f"a{order}.tsv", rows, order), "--keep-gold")
    query = "SELECT pattern_id, language, segment, sites FROM patterns WHERE run_id ="
    assert sorted(lite.sql(f"{query} 1")) == sorted(lite.sql(f"{query} 2")) != []


def test_metathesis_is_marked(lite, table):
    lite("run", table("A town gard 1", "B town gard 1", "C town grad 1"), "--keep-gold")
    assert lite.sql("SELECT language, metathesis FROM regularity WHERE metathesis > 0") == [
        ("C", 2)
    ]


def test_a_corrected_alignment_is_kept_and_exports_carry_patterns(lite, tmp_path):
    lite("run", judged(tmp_path / "a.tsv", family(3, 12, kept=1)), "--keep-gold")
    path, _ = export(lite, tmp_path, 1, "tsv")
    sites = lite.sql("SELECT pattern_id FROM pattern_sites WHERE meaning = 'm0' ORDER BY position")
    assert rows_of(path)[0]["PATTERNS"].split() == [str(key) for (key,) in sites]
    cldf = Dataset.from_metadata(export(lite, tmp_path, 1, "cldf")[0] / "Wordlist-metadata.json")
    assert cldf.validate() and next(iter(cldf["patterns.csv"]))["Pattern"] == "1"
    with Table(path) as words:
        for key in (1, 2, 3):
            row = words[key]["ALIGNMENT"]
            words[key]["ALIGNMENT"] = f"- {row}" if key == 1 else f"{row} -"
    lite("update", "a", path)
    query = "SELECT alignment FROM alignments WHERE word_id = 1 AND run_id ="
    lite("run", "a", "--keep-gold")
    lite("run", "a")
    assert [lite.value(f"{query} {run}").startswith("-") for run in (2, 3)] == [True, False]


def test_grimms_law_is_among_the_patterns_of_indo_european(lite, data):
    names = "English,German,Swedish,Danish,Italian,Spanish,Catalan,Portuguese_ST"
    lite("run", data / "train/indo-european.tsv", "--keep-gold", "--languages", names)
    pairs = lite.sql(
        """SELECT a.segment, b.segment FROM patterns a JOIN patterns b USING (pattern_id)
        WHERE a.language = 'German' AND b.language = 'Italian'
            AND a.attested > 3 AND b.attested > 3"""
    )
    assert {("f", "p"), ("h", "k"), ("ts", "d")} <= set(pairs)
