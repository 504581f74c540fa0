"""What a run learns from answers and from marks of loans."""

import random

import numpy as np
import pytest
from adaptive.invented import family, root

import lexidb
from benchmarks.questions import Way, by_lexidb, interviewed
from benchmarks.tables import write_table
from lexidb.edits import AnswerQuestion


def imported(db, folder, rows, **columns):
    """Each keyword gives a column, with a cell for each row."""
    cells = [
        {"ID": str(at), "DOCULECT": language, "CONCEPT": meaning, "TOKENS": " ".join(sounds)}
        | {name: own[at] for name, own in columns.items()}
        for at, (language, meaning, sounds, _) in enumerate(rows)
    ]
    return lexidb.open(db).import_words(write_table(folder / "list.tsv", cells))


def with_compounds():
    """The last two languages add a word of their own to each root."""
    draw = np.random.default_rng(1)
    return [
        (language, meaning, sounds + ("+", *root(draw)) * (language > "L3"), label)
        for language, meaning, sounds, label in family(6, 80, kept=1)
    ]


@pytest.mark.parametrize("counts", [True, False])
def test_answers_teach_whether_half_a_compound_counts(lite, tmp_path, counts):
    dataset = imported(lite.db, tmp_path, with_compounds())
    table = dataset.run().ask(limit=1).iloc[[0] * 40][["word_a", "word_b", "answer"]]
    table["word_a"], table["word_b"] = np.arange(40) * 6 + 1, np.arange(40) * 6 + 5
    dataset.update(table.assign(answer="yes" if counts else "no"))
    sets = dataset.run(keep_gold=True).table().sort_values("word_id").set_id.to_numpy()
    unasked = sets.reshape(-1, 6)[40:]
    assert np.mean((unasked[:, 0] == unasked[:, 4]) == counts) > 0.6
    assert np.mean(unasked[:, 0] == unasked[:, 2]) > 0.95


def test_what_answers_teach_is_the_same_on_any_threads_and_in_any_order(lite, tmp_path):
    rows, found = family(12, 330, kept=0.5), []
    for jobs in (1, 2):
        (folder := tmp_path / str(jobs)).mkdir()
        dataset = imported(folder / "db.sqlite", folder, rows)
        for meaning in range(12):
            words = (f"L{language}:m{meaning}" for language in (0, 5))
            dataset.edit(AnswerQuestion(*words, ("yes", "no", "no")[meaning % 3]))
        sets = dataset.run(keep_gold=True, jobs=jobs).table().groupby("set_id")
        found.append({frozenset(zip(x.language, x.meaning, strict=True)) for _, x in sets})
        random.Random(0).shuffle(rows)
    assert found[0] == found[1]


def test_ten_questions_for_each_100_words_mend_a_third_of_the_errors(data):
    found = interviewed(Way(by_lexidb, 2, 5), data / "test/huon.tsv")
    assert 1 - found[10].f < (1 - found[0].f) * 2 / 3
    assert 1 / 3 < found[0].estimate < 3


def with_loans():
    """Loans from a language outside the list have sounds that the family lacks."""
    draw, rows = random.Random(0), family(5, 150, kept=0.9)
    for at in draw.sample(range(len(rows)), 110):
        sounds = (
            draw.choice("ʃʒzq"),
            draw.choice("aei"),
            draw.choice("mrl"),
            "ø",
            draw.choice("ʃzt"),
        )
        rows[at] = (*rows[at][:2], sounds, "loan")
    return rows


@pytest.mark.parametrize("others", ["no", ""])
def test_marks_teach_the_loans_of_other_meanings(lite, tmp_path, others):
    rows = with_loans()
    marks = [("yes" if row[3] == "loan" else others) * (at < 250) for at, row in enumerate(rows)]
    imported(lite.db, tmp_path, rows, LOAN=marks)
    query = "SELECT source_id FROM loans WHERE probability >= 0.5 AND run_id = {}"
    assert "there may be many more than it shows" in " ".join(lite("run", "list").stdout.split())
    assert "many more" in lite("show", "--loans").stderr and not lite.sql(query.format(1))
    assert "has learned from" in lite("run", "list", "--keep-gold").stdout
    found = {int(key) for (key,) in lite.sql(query.format(2))}
    loans = {at for at, row in enumerate(rows) if row[3] == "loan"}
    assert len(found ^ loans) < 0.15 * len(loans)
    assert "like the words that are marked as loans" in lite("show", "--loans").stdout


def test_the_words_of_a_fully_judged_list_stay_as_they_are_marked(lite, tmp_path):
    rows = with_loans()
    marks = ["yes" * (row[3] == "loan" and at < 250) for at, row in enumerate(rows)]
    labels = [f"{meaning}-{label}" for _, meaning, _, label in rows]
    run = imported(lite.db, tmp_path, rows, LOAN=marks, COGID=labels).run(keep_gold=True)
    assert len(run.loans()) == marks.count("yes")


def test_likely_loans_are_offered_and_their_answers_are_marks(lite, tmp_path):
    rows = with_loans()
    marks = ["yes" * (row[3] == "loan" and at < 80) for at, row in enumerate(rows)]
    dataset = imported(lite.db, tmp_path, rows, LOAN=marks)
    run = dataset.run(keep_gold=True)
    asked = run.ask(limit=4, loans=True)
    assert [rows[key - 1][3] for key in asked.word_a] == ["loan"] * 4 and min(asked.word_a) > 80
    dataset.update(asked.assign(answer=["yes", "no", "unsure", ""]))
    assert list(run.ask(limit=1, loans=True).word_a) == [asked.word_a[3]]
    loans = run.again().table("loans").set_index("word_id").probability
    assert list(loans[asked.word_a[:2]]) == [1, 0]
