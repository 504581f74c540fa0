"""The published word lists, against their sources' own counts."""

import csv
from collections import Counter

import numpy as np
import pytest
from lists import counts, read

from lexidb.errors import LexidbError
from lexidb.lexicon.arrays import CERTAIN, DOUBTFUL

DYEN = "dyen/iedata-with-intro.txt"
KESSLER = "kessler/comparanda.xml"


def pairs(word_list):
    listed = word_list.lexicon
    levels = Counter()
    for words in listed.segmented.by_meaning:
        levels.update(listed.judgements.levels(words)[np.triu_indices(len(words), 1)].tolist())
    return levels[CERTAIN], levels[DOUBTFUL]


def scored(word_list):
    return {word.form: "".join(word.spelling.segments) for word in word_list.words}


def test_dyen(data):
    word_list = read(data / DYEN)
    assert counts(word_list) == (95, 200, 18_636)
    assert pairs(word_list) == (206_727, 16_628)
    forms = scored(word_list)
    assert forms["(SE) FRECA (DE)"] == "freca"
    assert forms["(VAPE, NIAZ)"] == "vape"
    assert forms['BAELASY C"AR'] == "baelasycar"
    assert set("".join(forms.values())) == set("abcdefghijklmnopqrstuvwxyz")


def test_kessler(data):
    word_list = read(data / KESSLER)
    assert counts(word_list) == (8, 200, 1600)
    assert pairs(word_list)[0] == 571
    assert word_list.notation == "spelling"
    assert word_list.words[0].phonetic.segments == ("ɟ", "i", "θ", "ə")
    forms = scored(word_list)
    assert (forms["(est) allongé"], forms["ne...pas"]) == ("allonge", "nepas")
    assert set("".join(forms.values())) <= set("abcdefghijklmnopqrstuvwxyz")


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        (DYEN, lambda lines: [*lines[:999], "x", *lines[1000:]], "line 1000: 'x' is no meaning"),
        (DYEN, lambda lines: lines[:-3], "the file ends early"),
        (KESSLER, lambda lines: lines[:999], "line 999: bad XML"),
    ],
)
def test_damage_is_named_by_line(data, tmp_path, name, damage, cause):
    lines = (data / name).read_text("utf-8").splitlines()
    (tmp_path / "damaged").write_text("\n".join(damage(lines)), "utf-8")
    with pytest.raises(LexidbError, match=cause):
        read(tmp_path / "damaged")


def test_every_table_has_the_counts_of_its_source(data):
    paths = [path for path in sorted(data.glob("*/*.tsv")) if path.parent.name != "raw"]
    assert paths
    for path in paths:
        lines = [x for x in path.read_text("utf-8").split("\n") if x.strip() and x[0] not in "#@"]
        header, *rows = (line.split("\t") for line in lines)
        header = [name.lower().replace("doculect", "language") for name in header]
        names = [{row[header.index(name)] for row in rows} for name in ("language", "concept")]
        assert counts(read(path)) == (*map(len, names), len(rows)), path


def test_every_cldf_dataset_has_the_counts_of_its_source(data):
    paths = sorted(data.glob("*/*/forms.csv"))
    assert paths
    for path in paths:
        forms, cognates = (
            list(csv.DictReader(table.read_text("utf-8").splitlines(keepends=True)))
            for table in (path, path.with_name("cognates.csv"))
        )
        words = [form for form in forms if form["Form"] != "0"]  # Dyen's one zero morph.
        names = [{form[name] for form in forms} for name in ("Language_ID", "Parameter_ID")]
        word_list = read(path.parent)
        assert counts(word_list) == (*map(len, names), len(words)), path
        assert len(word_list.judged) == len({row["Form_ID"] for row in cognates}), path
        assert word_list.lexicon.citation
