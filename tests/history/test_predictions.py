from unittest.mock import patch

import pytest
from adaptive.invented import family
from docx import Document
from exports import export
from lists import case, judged
from openpyxl import load_workbook

from benchmarks import predictions
from lexidb.history.predictions.forms import likeliest_forms
from lexidb.jobs.comparing import predicting

ROWS = family(4, 80, kept=1)
BEST = "SELECT label, segments FROM predictions WHERE rank = 1 AND attested IS NULL AND run_id = {}"


def without(language):
    """The rows without the language's word for every tenth meaning, and those words."""
    hidden = {row[1]: " ".join(row[2]) for row in ROWS if row[0] == language and row[1][-1] == "0"}
    return [row for row in ROWS if row[0] != language or row[1] not in hidden], hidden


def test_forms_have_the_chances_of_all_the_ways_to_them():
    forms = likeliest_forms([7, 8], [[((1,), 0.6), ((), 0.4)], [((), 0.7), ((1,), 0.3)]])
    assert [form[:2] for form in forms] == [((1,), (7,)), ((1, 1), (7, 8))]
    assert [form.probability for form in forms] == pytest.approx([0.54, 0.18])


def test_missing_words_are_predicted_and_a_slip_is_named(lexidb, tmp_path):
    rows, hidden = without("L1")
    odd = next(i for i, row in enumerate(rows) if row[0] == "L1" and row[2][0] == "f")
    right, rows[odd] = rows[odd][2], (*rows[odd][:2], ("m", *rows[odd][2][1:]), None)
    assert (
        "Proposed: 8"
        in lexidb("predict", judged(tmp_path / "a.tsv", rows), "--language", "l1").stdout
    )
    assert dict(lexidb.sql(BEST.format(1))) == hidden
    deviant = "SELECT attested_word_id, segments FROM predictions WHERE rank = 1 AND attested > ''"
    assert lexidb.sql(deviant) == [(odd + 1, " ".join(right))]
    assert lexidb.value("SELECT min(probability) FROM predictions WHERE rank = 1") > 0.5
    assert lexidb.value("SELECT count(*) FROM lexicon") == len(rows)
    lexidb("run", "a", "--keep-gold")
    lexidb("predict", "latest", "--jobs", 2)
    assert dict(lexidb.sql(BEST.format(3) + " AND language = 'L1'")) == hidden
    assert "no cognate sets" in lexidb.fails("report", 3, "-o", tmp_path / "a.html")


def test_proto_forms_are_completed_and_each_sound_has_its_pattern(lite, tmp_path):
    rows, hidden = without("L0")
    lite("reconstruct", judged(tmp_path / "a.tsv", rows), "--proto", "L0")
    assert dict(lite.sql(BEST.format(1))) == hidden
    ((segments, numbers),) = lite.sql(
        "SELECT segments, patterns FROM predictions WHERE label = 'm0' AND rank = 1"
    )
    ancestral = dict(lite.sql("SELECT pattern_id, segment FROM patterns WHERE language = 'L0'"))
    assert [ancestral[int(number)] for number in numbers.split()] == segments.split()
    assert "Did you mean" in lite.fails("reconstruct", "a", "--proto", "L00")


def test_with_no_proto_forms_changes_are_undone_in_their_usual_direction(lite, tmp_path):
    rows = family(2, 30, kept=1, shifts=[{"p": "f", "s": "h"}, {"k": "tʃ", "t": "s"}])
    assert (
        "No proto-forms were given" in lite("reconstruct", judged(tmp_path / "a.tsv", rows)).stderr
    )
    truth = {row[1]: " ".join(row[2]) for row in family(2, 30, kept=1, shifts=[{}])}
    assert dict(lite.sql(BEST.format(1))) == truth


def test_an_interrupted_prediction_is_resumed_and_no_sets_are_refused(lite, table, tmp_path):
    rows, hidden = without("L2")
    with patch.object(predicting, "predict_reflexes", side_effect=KeyboardInterrupt):
        lite.attempt("predict", judged(tmp_path / "a.tsv", rows), "--language", "L2")
    lite("resume", "latest")
    assert dict(lite.sql(BEST.format(1))) == hidden
    assert "no cognate judgements" in lite.fails("predict", table("A hand lima", "B hand rima"))
    assert "Proposed: 0" in lite("predict", table("A hand lima 1", "B hand kai 2", name="b")).stdout


def test_the_tables_of_a_paper_keep_text_as_text(lite, table, tmp_path):
    words = [
        f"{name} m{i} {form} {i}"
        for i in (1, 2, 3)
        for name, form in (("A", "pata"), ("B", "fata"))
    ]
    lite("run", table(*words, "A =50%_{x} [k]u\\& 4", "B =50%_{x} ku 4"), "--keep-gold")
    lite("reconstruct", 1)
    header, row = ["Set", "Meaning", "Proto", "A", "B"], ["1", "m1", "*pata", "pata", "fata"]
    book = load_workbook(export(lite, tmp_path, 2, "tables-xlsx")[0].rename(tmp_path / "a.xlsx"))
    sets, found, *_ = ([list(own) for own in sheet.values] for sheet in book)
    assert sets[:2] == [header, row] and book.active["B5"].data_type == "s"
    assert ["3", "*p", "p", "f"] in [own[1:5] for own in found]
    path, again = (export(lite, tmp_path, 2, "docx")[0] for _ in range(2))
    assert path.read_bytes() == again.read_bytes()
    assert [[cell.text for cell in own.cells] for own in Document(path).tables[0].rows] == sets
    text = export(lite, tmp_path, "list", "latex")[0].read_text("utf-8")
    assert r"4 & =50\%\_\{x\} & {[}k{]}u\textbackslash{}\& & ku \\" in text and "& p & f &" in text


def test_real_proto_forms_are_predicted(data, tmp_path):
    path = data / "proto/purus.tsv"
    found = predictions.ours("proto", path, tmp_path)
    assert predictions.mean_distance(found, predictions.hidden("proto", path)) < 0.11


@pytest.mark.parametrize("order", [1, -1])
def test_the_regular_one_of_two_words_speaks_for_its_language(lite, tmp_path, order):
    header, *rows = case(96).read_text("utf-8").splitlines()
    (path := tmp_path / "list.tsv").write_text("\n".join([header, *rows[::order]]), "utf-8")
    lite("reconstruct", path)
    forms = dict(lite.sql("SELECT meaning, segments FROM predictions WHERE rank = 1"))
    assert forms["hair"] == "t " + forms["tree"].split()[1]


@pytest.mark.parametrize("odd", ["t a", "t e", "t u"])
def test_of_two_words_of_one_length_the_one_with_the_usual_reflex_speaks(lite, tmp_path, odd):
    text = case(96).read_text("utf-8").replace("t e b u ʃ o", odd)
    (path := tmp_path / "list.tsv").write_text(text, "utf-8")
    lite("run", path, "--keep-gold")
    query = "SELECT segment, attested FROM patterns WHERE language = 'Orvi' AND sites = 3"
    assert lite.sql(query) == [("iː", 3)]
