"""Etyma, from the run to the dictionary."""

import csv
import json
import re
from collections import defaultdict

import docx
import pytest
from lists import case

import lexidb as api
from benchmarks.generated import dictionaries
from lexidb.edits import CorrectSets
from lexidb.jobs.detecting import etyma

PAIRS = ["fisk vis", "hand hand", "hus huis", "öga oog"]


def grouped(rows):
    found = defaultdict(list)
    for key, form in rows:
        found[key].append(form)
    return sorted(map(" ".join, found.values()))


def etyma_of(cli, run=1):
    return grouped(
        cli.sql(f"SELECT etymon_id, form FROM etyma WHERE run_id = {run} ORDER BY word_id")
    )


def judged(cli):
    query = "SELECT label, form FROM gold_sets WHERE is_current = 1 ORDER BY word_id"
    return grouped(cli.sql(query))


@pytest.fixture
def glossed(lite):
    lite("import", case(99), "--name", "two")
    lite("run", "two")
    return lite


def test_dictionaries_are_compared_across_their_glosses(lexidb):
    assert "Found 4 etyma of two or more words" in lexidb("run", case(99)).stdout
    assert etyma_of(lexidb) == PAIRS
    query = "SELECT meaning, linked_word_id, senses FROM etyma WHERE form = 'huis'"
    assert lexidb.sql(query) == [("house; family", 1, "both have ‘house’")]
    assert lexidb.value("SELECT sounds FROM etyma WHERE form = 'vis'") == "v:f ɪ:ɪ s:s"
    assert lexidb.value("SELECT count(DISTINCT set_id) FROM cognate_sets") == 7
    lexidb("run", case(99), "--within-meanings")
    assert etyma_of(lexidb, 2) == []
    assert "--across-meanings" in lexidb.fails("show", 2, "--cognates", 1)


@pytest.mark.parametrize("how", [[], ["--across-meanings"], ["--within-meanings"]])
def test_the_users_etyma_are_kept_and_aligned_whole(lite, tmp_path, how):
    lite("import", case(98), "--name", "west")
    lite("run", "west", "--keep-gold", *how)
    assert etyma_of(lite) == judged(lite) and len(judged(lite)) == 6
    lite("export", 1, "--to", "tsv", "-o", path := tmp_path / "out.tsv")
    lines = (line for line in path.read_text("utf-8").splitlines() if line[:1] not in "#@")
    rows = list(csv.DictReader(lines, delimiter="\t"))
    for column in ("ALIGNMENT", "PATTERNS"):
        assert len({(x["COGID"], len(x[column].split())) for x in rows}) == 6
    of_run, of_dataset = (lite("reconstruct", x, "--format", "json").json() for x in (1, "west"))
    forms = [
        [(x["label"], x["segments"]) for x in own if x["rank"] == 1] for own in (of_run, of_dataset)
    ]
    assert sorted(forms[0]) == sorted(forms[1]) and len(forms[0]) == 5


def test_a_word_list_keeps_its_sets_and_joins_them(lite):
    lite("run", "sample")
    lite("run", "sample", "--across-meanings")
    sets = "SELECT word_id, set_id FROM cognate_sets WHERE run_id = {} ORDER BY word_id"
    assert lite.sql(sets.format(1)) == lite.sql(sets.format(2))
    assert etyma_of(lite, 1) == []
    counts = "SELECT count(*), count(DISTINCT etymon_id), count(DISTINCT set_id) FROM etyma"
    ((words, etyma, sets),) = lite.sql(counts)
    assert words == 600 and sets - 15 < etyma <= sets


def test_generated_dictionaries_give_the_same_etyma_everywhere(lexidb, lite, tmp_path, monkeypatch):
    path = dictionaries(tmp_path / "made.tsv", 4, 150)
    lexidb("run", path, "--jobs", 1)
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
        patched.setattr(etyma, "add_patterns", lambda *_: 1 / 0)
        api.run(api.Database(lite.db), path)
    lite("resume", 1)
    query = "SELECT * FROM etyma ORDER BY word_id"
    assert lexidb.sql(query) == lite.sql(query)
    lexidb("evaluate", 1)
    first, second = lexidb.sql("SELECT value FROM evaluations WHERE metric = 'etymon_bcubed_f'")
    assert first == second and first[0] > 0.9


def test_labels_do_not_reach_a_run_unasked(lite, tmp_path):
    path = dictionaries(tmp_path / "made.tsv", 3, 60)
    lite("run", path)
    lite("import", path, "--name", "bare", "--ignore", "COGID")
    lite("run", "bare")
    assert etyma_of(lite, 1) == etyma_of(lite, 2)


def test_a_link_is_explained_and_likely_cognates_are_listed(glossed):
    said = glossed("show", 1, "--pair", 1, 2).stdout
    assert "both have ‘house’" in said and "one set" in said
    assert "two sets" in glossed("show", 1, "--pair", 1, 4).stdout
    assert "huis ‘house; family’" in glossed("show", 1, "--meaning", "house").stdout
    asked = ["--cognates", "hus", "--meaning", "house", "--language", "dutch", "--format", "json"]
    *others, inside = glossed("show", 1, *asked).json()
    assert (inside["form"], bool(inside["together"]), len(others)) == ("huis", True, 3)
    assert all(own["probability"] < 0.1 and not own["together"] for own in others)


def test_a_word_is_found_by_its_predicted_form(tmp_path):
    path = dictionaries(tmp_path / "made.tsv", 3, 200)
    header, *rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    labels = [row[3] for row in rows]
    at = next(at for at, own in enumerate(labels[:200]) if labels.count(own) == 3)
    rows[at][1::2] = "something else entirely", "99999"
    path.write_text("".join("\t".join(row) + "\n" for row in (header, *rows)), "utf-8")
    run = api.open(tmp_path / "db.sqlite").import_words(path, "made").run(keep_gold=True)
    found = run.cognates(at + 201, language="L0")
    assert list(found[found.as_predicted].form) == [rows[at][2]]


def test_dictionaries_have_a_report_and_no_tree(glossed, tmp_path):
    glossed("report", 1, "-o", tmp_path / "report.html")
    for to in ("newick", "nexus", "distances"):
        assert "--within-meanings" in glossed.fails("export", 1, "--to", to, "-o", tmp_path / "x")


@pytest.mark.parametrize("how", [[], ["--replace"]])
def test_accepting_stores_whole_etyma(glossed, how):
    glossed("edit", "two", "accept", 1, "--meanings", "house", *how)
    assert judged(glossed) == ["hus huis"]
    glossed("edit", "two", "accept", 1, *how)
    assert judged(glossed) == PAIRS
    assert "4 sets unchanged, 0 split" in glossed("diff", 1, "gold").stdout
    glossed("edit", "two", "move", "Dutch:house; family", "Swedish:fish")
    assert "fisk" in next(own for own in judged(glossed) if "huis" in own)
    assert "2 sets unchanged" in glossed("diff", 1, "gold").stdout


def test_a_correction_in_an_export_keeps_etyma_whole(glossed, tmp_path):
    glossed("export", 1, "--to", "tsv", "-o", path := tmp_path / "out.tsv")
    lines = [line.split("\t") for line in path.read_text("utf-8").splitlines()]
    header = next(line for line in lines if "COGID" in line)
    rows = {line[header.index("FORM")]: line for line in lines if len(line) == len(header)}
    rows["vis"][header.index("COGID")] = rows["hus"][header.index("COGID")]
    path.write_text("".join("\t".join(line) + "\n" for line in lines), "utf-8")
    glossed("update", "two", path)
    assert "hus huis vis" in judged(glossed)
    glossed("edit", "two", "accept", 1)
    assert judged(glossed) == ["fisk", "hand hand", "hus huis vis", "öga oog"]


def test_a_review_shows_and_stores_whole_etyma(glossed):
    dataset = api.open(glossed.db)["two"]

    def shown(meaning):
        sets = dataset.review(meaning, run=1).sets
        return [" ".join(sorted(x.form for x in own.words)) for own in sets]

    assert shown("house") == shown("house; family") == ["huis hus"]
    dataset.edit(CorrectSets("move", [4], run=1, target=1))
    assert judged(glossed) == ["hus huis oog", "öga"]
    assert shown("house; family") == ["huis hus oog"] and shown("eye") == ["öga"]
    dataset.edit(CorrectSets("split", [6], run=1))
    assert shown("hand") == shown("arm, hand") == ["hand"]
    glossed("run", "two", "--keep-gold")
    assert etyma_of(glossed, 2) == ["fisk vis", "hand", "hand", "hus huis oog", "öga"]


ETYMA = """
DOCULECT|SUBGROUP|GLOSS|FORM|NOTE|LOAN|COGID
Proto-X||dog|*kane|||1
Ana|North|hound; cur|kan|<b>rare</b> & 100%||1
Bek|South|dog|kane|||1
Cor|North|dog|xan||yes|1
Ana|North|moon|lun|||2
Bek|South|month, moon|lune|||2
Cor|North|moon|lun|||2?
Cor|North|salt|mok|||3
"""


def test_a_dictionary_has_the_same_text_in_each_kind_of_file(lite, tmp_path):
    (path := tmp_path / "list.tsv").write_text(ETYMA.lstrip().replace("|", "\t"), "utf-8")
    lite("import", path)
    for kind in ("html", "tex", "docx"):
        said = lite("export", "list", "--to", "dictionary", "-o", tmp_path / f"d.{kind}").text
        assert "no cognate (1)" in said
    lines = [own.text for own in docx.Document(tmp_path / "d.docx").paragraphs if own.text]
    assert lines[3:7] == [
        "1. *kane ‘dog’ (Proto-X; set 1)",
        "Proto-X *kane ‘dog’.",
        "North: Ana kan ‘hound; cur’ (<b>rare</b> & 100%); Cor [xan] ‘dog’.",
        "South: Bek kane ‘dog’.",
    ]
    assert re.fullmatch(r"2\. \*lune? ‘moon’ \(proposed; set 2\)", lines[7])
    assert lines[8] == "North: Ana lun ‘moon’; Cor lun? ‘moon’."
    assert lines[lines.index("Bek") + 1 :][:2] == ["kane ‘dog’ 1", "lune ‘month, moon’ 2"]
    assert lines[-5:] == ["cur 1", "dog 1", "hound 1", "month 2", "moon 2"]
    page = (tmp_path / "d.html").read_text("utf-8")
    assert "(&lt;b&gt;rare&lt;/b&gt; &amp; 100%)" in page
    assert set(re.findall(r'href="#(\w+)"', page)) == set(re.findall(r'id="(\w+)"', page))
    assert r"({<}b{>}rare{<}/b{>} \& 100\%)" in (tmp_path / "d.tex").read_text("utf-8")
    assert ".docx" in lite.fails("export", "list", "--to", "dictionary", "-o", tmp_path / "d.pdf")


def test_decisions_from_a_report_leave_the_etyma_whole(glossed, tmp_path):
    sets = defaultdict(list)
    for label, word in glossed.sql("SELECT label, word_id FROM cognate_sets ORDER BY word_id"):
        sets[label].append(word)
    head = {"lexidb_decisions": 1, "dataset": "two", "revision": 1, "run": 1, "by": ""}
    confirmed = [{"word_id": own[0], "set": at} for at, own in enumerate(sets.values())]
    head |= {"digest": api.open(glossed.db)["two"].find().digest, "decisions": confirmed}
    head |= {"sets": [{"label": label, "word_ids": own} for label, own in sets.items()]}
    (path := tmp_path / "decisions.json").write_text(json.dumps(head))
    glossed("update", "two", path)
    glossed("run", "two", "--keep-gold")
    assert etyma_of(glossed, 2) == PAIRS
