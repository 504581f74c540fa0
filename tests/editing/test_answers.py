"""Answers to questions: how they are stored, merged from files, kept by runs and reviewed."""

import csv
import io
from dataclasses import replace

import openpyxl
import pytest
from lists import case
from workbench.lists_to_review import ids, make_list, stored_sets

import lexidb as api
from lexidb import errors
from lexidb.edits import AnswerQuestion, CorrectSets, Undo

ANSWERS = "SELECT word_a, word_b, answer FROM answers ORDER BY word_a, word_b"


@pytest.fixture
def listed(lite, tmp_path):
    """Its words for 'hand' are lima, lime, kotu, kote and sar, with the IDs 1 to 5."""
    return make_list(api.open(lite.db), tmp_path)


def sets(dataset, meaning, run):
    found = dataset.review(meaning, run=run).sets
    return sorted(" ".join(word.form for word in own.words) for own in found)


def saved(path, rows, **dialect):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def questions(lexidb, *options):
    return list(csv.DictReader(io.StringIO(lexidb("ask", "--format", "csv", *options).stdout)))


def answered(path, rows, *answers):
    filled = [row | {"answer": answer} for row, answer in zip(rows, answers, strict=False)]
    return saved(path, [rows[0], *(row.values() for row in filled)])


def test_a_file_of_questions_goes_out_and_comes_back(lexidb, tmp_path):
    api.open(lexidb.db).sample(judged=False)
    name = lexidb.value("SELECT DISTINCT dataset FROM lexicon")
    lexidb("run", name)
    asked = questions(lexidb, "--limit", 5)
    assert len(asked) == 5 and {row["answer"] for row in asked} == {""}
    assert asked[0]["group_a"] and len(asked[0]["alignment_a"].split()) > 2
    pairs = [(int(row["word_a"]), int(row["word_b"])) for row in asked]
    path = answered(tmp_path / "q.csv", asked, "yes", "No", "unsure", "", "yes")
    assert "4 changes. Nothing was stored" in lexidb("update", name, path, "--dry-run").stdout
    assert "1 question(s) have no answer" in lexidb("update", name, path).stdout
    said = dict(zip(pairs, ("yes", "no", "unsure", "", "yes"), strict=True))
    assert lexidb.sql(ANSWERS) == sorted((*pair, own) for pair, own in said.items() if own)
    assert "Nothing changes" in lexidb("update", name, path).stdout
    assert "has not learned from 3 answers" in lexidb("ask").stdout
    lexidb("run", name)
    lexidb("run", name, "--keep-gold")
    later = {(int(x["word_a"]), int(x["word_b"])) for x in questions(lexidb, "--limit", 500)}
    assert later & set(pairs) == {pairs[3]}
    query = "SELECT word_id, set_id FROM cognate_sets WHERE run_id = {}"
    first, plain, kept = (dict(lexidb.sql(query.format(run))) for run in (1, 2, 3))
    assert plain == first
    assert [kept[a] == kept[b] for a, b in (pairs[0], pairs[1], pairs[4])] == [True, False, True]
    assert "your judgements have taught" in lexidb("show", 3, "--pair", *pairs[0]).stdout
    lexidb("revert", f"{name}@1")
    assert lexidb.sql(ANSWERS) == []


@pytest.mark.parametrize("scorer", ["adaptive", "lcsr"])
@pytest.mark.parametrize("partition", ["exact", "components"])
def test_a_run_keeps_answers_whatever_the_scores(listed, scorer, partition):
    dataset, _ = listed
    dataset.edit("answer", "Ana:hand", "Bek:hand", "no")
    dataset.edit("answer", "Eri:hand", "Cor:hand", "yes")
    run = dataset.run(scorer=scorer, partition=partition, keep_gold=True)
    found = dict(run.table()[["form", "set_id"]].itertuples(index=False))
    assert found["lima"] != found["lime"] and found["sar"] == found["kotu"]


def test_answered_words_do_not_count_in_the_runs_evaluation(listed):
    dataset, _ = listed
    dataset.edit("answer", 1, 3, "yes")
    kept, plain = (dataset.run(scorer="lcsr", keep_gold=x) for x in (True, False))
    dataset.edit(CorrectSets("split", [1, 3]))
    for run, metrics in ((kept, False), (plain, True)):
        assert ("bcubed_f" in run.evaluate().summary().metrics[0]) == metrics


def test_the_review_follows_answers_at_once_and_stores_what_it_shows(listed):
    dataset, run = listed
    dataset.edit("answer", *ids(dataset, "lime", "kotu"), "yes")
    dataset.edit("answer", *ids(dataset, "mata", "ata"), "no")
    assert sets(dataset, "hand", run) == ["lima lime kotu kote", "sar"]
    assert sets(dataset, "eye", run) == ["ata", "gul", "mata mate mato"]
    assert dataset.edit(CorrectSets("confirm", [1, 2, 3, 4, 5], run)).remarks == []
    assert stored_sets(dataset, "hand") == ["lima lime kotu kote", "sar"]


def test_contradictions_are_shown_until_one_answer_is_taken_back(lite, listed):
    dataset, _ = listed
    lite("edit", "list", "answer", 1, 3, "yes")
    lite("edit", "list", "answer", 3, 5, "yes")
    chain = "Ana 'lima' (word 1) is cognate with Cor 'kotu' (word 3), which is cognate with Eri"
    assert chain in lite("edit", "list", "answer", 1, 5, "no").stdout
    assert chain in lite("ask").stdout
    assert chain in " ".join(lite("run", "list", "--keep-gold").stdout.split())
    lite("edit", "list", "answer", 5, 1, "none")
    assert "contradict" not in lite("ask").stdout
    assert dataset.edit(CorrectSets("split", [1])).remarks == []
    (remark,) = dataset.edit(CorrectSets("split", [3])).remarks
    assert "goes against the cognate sets, which have them apart" in remark


def test_an_answer_can_be_undone_and_is_not_overwritten_unseen(lite, listed):
    dataset, _ = listed
    dataset.edit(AnswerQuestion(1, 3, "yes"), seen_revision=1)
    dataset.edit(AnswerQuestion(2, 5, "no"), seen_revision=1)
    with pytest.raises(errors.Overtaken, match=r"Ana 'lima' and Cor 'kotu' for 'hand'.*yes"):
        dataset.edit(AnswerQuestion(1, 3, "no"), seen_revision=1)
    dataset.edit(Undo(2))
    assert lite.sql(ANSWERS) == [(2, 5, "no")]
    assert dataset.diff(1)[["field", "after"]].values.tolist() == [["cognate", "no"]]


def test_a_file_that_differs_from_a_stored_answer_clashes(lite, listed, tmp_path):
    lite("edit", "list", "answer", 1, 3, "yes")
    lite("edit", "list", "answer", 2, 5, "no")
    rows = [("word_a", "word_b", "answer"), (3, 1, "no"), (2, 5, "unsure"), (4, 5, "no")]
    path = saved(tmp_path / "q.csv", rows)
    assert "yes in the dataset, no in the file" in lite.fails("update", "list", path)
    assert len(lite.sql(ANSWERS)) == 2
    assert "Line 3 is unsure" in lite("update", "list", path, "--prefer", "dataset").stdout
    assert lite.sql(ANSWERS) == [(1, 3, "yes"), (2, 5, "no"), (4, 5, "no")]
    lite("update", "list", path, "--prefer", "file")
    assert lite.sql(ANSWERS)[0] == (1, 3, "no")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ((1, 3, "perhaps"), "line 3: the answer 'perhaps' is not yes, no or unsure"),
        ((1, "", "yes"), "line 3: word_a and word_b must each hold the number of a word"),
        ((1, 99, "yes"), "line 3: the dataset has no word 99"),
        ((1, 6, "yes"), "line 3: the words 1 and 6 have different meanings"),
        ((1, 1, "yes"), "line 3: the two words are one and the same"),
        ((2, 1, "no"), "line 3: line 2 has another answer"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_stored(lite, listed, tmp_path, row, cause):
    path = saved(tmp_path / "q.csv", [("word_a", "word_b", "answer"), (1, 2, "yes"), row])
    assert cause in lite.fails("update", "list", path)
    assert lite.sql(ANSWERS) == []


def test_a_file_as_a_spreadsheet_saves_it(lite, listed, tmp_path):
    rows = [("For Ana",), (), ("Word A", "Word B", "ANSWER", "Why"), ("1.0", 3, " Y", "a; b"), ()]
    output = lite("update", "list", saved(tmp_path / "q.csv", rows, delimiter=";")).stdout
    assert "not the column(s) Why" in output and lite.sql(ANSWERS) == [(1, 3, "yes")]
    lite("ask", "-o", path := tmp_path / "q.xlsx", "--limit", 1)
    book = openpyxl.load_workbook(path)
    cells = {header.value: cell for header, cell in book.active.iter_cols()}
    cells["answer"].value = "?"
    book.save(path)
    lite("update", "list", path)
    assert (cells["word_a"].value, cells["word_b"].value, "unsure") in lite.sql(ANSWERS)


def test_a_file_knows_its_dataset_and_outlives_its_words(lite, listed, table, tmp_path):
    asked = questions(lite, "--limit", 1)
    path = answered(tmp_path / "q.csv", asked, "yes")
    lite("import", table("Ana hand lima", "Bek hand lime", name="other"))
    assert "It belongs to list" in lite.fails("update", "other", path)
    lite("edit", "list", "delete", "word", asked[0]["word_a"])
    assert "line(s) 2 has since been deleted" in lite("update", "list", path).stdout
    assert asked[0]["word_a"] not in {
        x[key] for x in questions(lite) for key in ("word_a", "word_b")
    }
    lite("edit", "list", "undo", 2)
    assert [answer for _, _, answer in lite.sql(ANSWERS)] == ["yes"]


def test_questions_use_the_users_sets_only_if_the_run_was_given_them(lite):
    judged = api.open(lite.db).sample().run()
    blind = api.open(lite.db).sample(judged=False).run()
    shown = ["meaning", "form_a", "form_b", "probability"]
    assert judged.ask()[shown].equals(blind.ask()[shown]) and len(blind.ask()) == 20
    assert "was not given your cognate sets" in lite("ask", judged.id).stdout
    assert "nothing to ask" in lite("ask", judged.again().id).stdout


def test_an_interview_that_goes_on_asks_what_a_new_one_would(lite):
    dataset = api.open(lite.db).sample(judged=False)
    run = dataset.run()
    interview = run.interview()
    for step, answer in enumerate(["yes", "no", "unsure", "yes"]):
        first = interview.ask(1).questions[0]
        dataset.edit(AnswerQuestion(first.word_a, first.word_b, answer))
        if step == 2:
            word = interview.ask(1).questions[0].word_a
            dataset.edit(CorrectSets("confirm", [word], run.id))
        assert interview.ask(30) == run.interview().ask(30)
    table = run.ask(limit=2).assign(answer="no")
    assert len(dataset.update(table).differences) == 2


def test_a_run_that_learns_has_the_settings_of_the_earlier_one(lite, table):
    rows = [f"{name} {x} {x}a" for name in ("Proto", "Ana", "Bek", "Cor") for x in ("pul", "tam")]
    dataset = api.open(lite.db).import_words(table(*rows))
    for witnesses in (None, "Proto"):
        first = dataset.run(threshold=0.6, languages="Proto,Ana,Bek", witnesses=witnesses)
        before, after = (own.summary().run.settings for own in (first, first.again()))
        assert after == replace(before, keep_every=1)
        assert bool(after.proto_languages) == (witnesses is None)


def test_a_run_on_dictionaries_has_no_questions_and_can_be_repeated(lite):
    dataset = api.open(lite.db).import_words(case(99))
    run = dataset.run()
    assert "nothing to ask about" in lite.fails("ask")
    assert run.again().summary().run.settings.of_dictionaries


def test_a_run_without_sets_has_no_questions(lite, listed):
    lite("run", "list", "--partition", "none")
    assert "nothing to ask about" in lite.fails("ask")
    assert "--limit must be at least 1" in lite.fails("ask", 1, "--limit", 0)
    assert "did not look for loans" in lite.fails("ask", 1, "--loans")
