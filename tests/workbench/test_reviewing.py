"""What a reviewer sees, what her corrections store, and how they are undone."""

import random

import pytest
from lists import case, write_table
from workbench.lists_to_review import ids, make_list, stored_sets

import lexidb
from lexidb import errors
from lexidb.edits import (
    AddWord,
    AlignWords,
    CorrectSets,
    DeleteWords,
    Rename,
    SetFields,
    SetFieldsOfAll,
    Undo,
)
from lexidb.jobs.editing.history import diff_revisions


@pytest.fixture
def listed(tmp_path):
    return make_list(lexidb.open(tmp_path / "list.sqlite"), tmp_path)


def shown(dataset, meaning, run, **options):
    marks = {"own": "", "proposed": "~", "unplaced": "!"}
    sets = dataset.review(meaning, run=run, **options).sets
    return sorted(
        " ".join(marks[x.state] + "".join(x.cells).replace("-", "") for x in own.words)
        for own in sets
    )


def groups(review):
    return {frozenset((x.word_id, x.morpheme) for x in own.words) for own in review.sets}


def test_a_runs_proposals_are_told_from_judgements(listed):
    dataset, run = listed
    assert shown(dataset, "hand", run) == ["~kotu ~kote", "~lima ~lime", "~sar"]
    assert shown(dataset, "hand", None) == ["!kote", "!kotu", "!lima", "!lime", "!sar"]
    dataset.edit(CorrectSets("split", ids(dataset, "ata"), run))
    assert stored_sets(dataset, "eye") == ["ata", "~mata ~mate ~mato"]
    assert shown(dataset, "eye", run) == ["ata", "~gul", "~mata ~mate ~mato"]
    later = dataset.run(scorer="lcsr", threshold=0.45).id
    for each, suggested in ((run, []), (later, ids(dataset, "mata"))):
        words = (x for own in dataset.review("eye", run=each).sets for x in own.words)
        assert [x.suggested_with for x in words if x.suggested_with] == suggested
    labels = [own.label for own in dataset.review("eye", run=run).sets]
    assert len(set(labels)) == 3
    assert [(x.name, x.to_review) for x in dataset.overview().meanings] == [
        ("hand", 5),
        ("eye", 4),
        ("tear", 5),
    ]


def test_proposals_of_a_deleted_run_are_never_confirmed_as_lone_words(listed):
    dataset, run = listed
    words = ids(dataset, "lima", "lime", "kotu", "kote", "sar")
    lexidb.delete_run(dataset.db, run)
    with pytest.raises(errors.NotFound, match="no finished run"):
        dataset.edit(CorrectSets("confirm", words, run))
    assert dataset.revision == 1


def expected(before, action, chosen, target):
    """The plain reference: what each action does to a partition."""
    if action == "merge":
        joined = {own for own in before if own & chosen}
        return before - joined | {frozenset().union(*joined)}
    if action not in ("split", "move"):
        return before
    rest = {own - chosen for own in before} - {frozenset()}
    host = next((own for own in rest if target in own), frozenset())
    return rest - {host} | {host | chosen}


def random_corrections(dataset, run, seed, steps, morphemes):
    chance = random.Random(seed)
    meanings = [x.name for x in dataset.overview().meanings if x.words > 2][:3]
    for _ in range(steps):
        meaning = chance.choice(meanings)
        before = groups(dataset.review(meaning, run=run, morphemes=morphemes))
        parts = sorted(set().union(*before))
        chosen = frozenset(chance.sample(parts, chance.randint(1, 2)))
        action = chance.choice(["merge", "split", "move", "confirm", "doubt", "undoubt"])
        target = chance.choice(sorted(set(parts) - chosen)) if action == "move" else None
        if action == "merge" and sum(bool(own & chosen) for own in before) < 2:
            continue
        dataset.edit(CorrectSets(action, sorted(chosen), run, target))
        after = dataset.review(meaning, run=run, morphemes=morphemes)
        assert groups(after) == expected(before, action, chosen, target), (action, chosen, target)
        touched = [x for own in after.sets for x in own.words if (x.word_id, x.morpheme) in chosen]
        assert all(x.state == "own" for x in touched)
        assert action != "doubt" or all(x.doubtful for x in touched)


@pytest.mark.parametrize("morphemes", [False, True])
@pytest.mark.parametrize("seed", range(2))
def test_random_corrections_do_what_is_shown_and_are_all_undone(db, tmp_path, seed, morphemes):
    words = """DOCULECT | CONCEPT | TOKENS | COGID
        Ana | tear | w a i + m a t a | 1
        Bek | tear | w a i + m a t e |
        Cor | tear | s u + m a t o | 2
        Dun | tear | s u p e |
        Eri | tear | w a i | 1?
        Ana | eye | m a t a | 2
        Bek | eye | m a t e |
        Cor | eye | m a t o |
        Dun | eye | g u l + m a t o |"""
    dataset = lexidb.open(db).import_words(write_table(tmp_path / "list.tsv", words))
    random_corrections(dataset, dataset.run().id, seed, 14, morphemes)
    last = dataset.revision
    for _ in range(last - 1):
        dataset.edit(Undo())
    assert dataset.diff(1).empty
    with pytest.raises(errors.NotFound, match="nothing to undo"):
        dataset.edit(Undo())
    for _ in range(last - 1):
        dataset.edit(Undo(redo=True))
    assert dataset.diff(last).empty


@pytest.mark.parametrize(
    ("name", "morphemes"), [("dyen", False), ("mixtecan", False), ("mixtecan", True)]
)
def test_so_they_do_where_sets_are_linked_or_are_of_slices(tmp_path, data, name, morphemes):
    path = data / {"dyen": "dyen/iedata-with-intro.txt", "mixtecan": "cldf/mixtecan"}[name]
    dataset = lexidb.open(tmp_path / "list.sqlite").import_words(path)
    random_corrections(dataset, None, 0, 12, morphemes)
    for _ in range(dataset.revision - 1):
        dataset.edit(Undo())
    assert dataset.revision > 9 and dataset.diff(1).empty


def test_a_merge_takes_in_the_words_that_a_set_has_in_other_meanings(tmp_path):
    words = """DOCULECT | CONCEPT | IPA | COGID
        Ana | hand | lima | 1
        Bek | hand | rima | 2
        Cor | hand | ima | 2
        Ana | five | limaa | 1
        Bek | five | pat | 3"""
    dataset = lexidb.open(tmp_path / "list.sqlite").import_words(
        write_table(tmp_path / "list.tsv", words)
    )
    assert [len(own.words) for own in dataset.review("hand", whole_sets=True).sets] == [2, 2]
    dataset.edit(CorrectSets("merge", ids(dataset, "lima", "rima")))
    assert dataset.word_columns().set == ["2", "2", "2", "2", "3"]


def test_an_alignment_is_stored_for_the_whole_set_and_a_run_keeps_it(listed):
    dataset, run = listed
    words, rows = ids(dataset, "lima", "lime"), ["l i m ( a - )", "l i m ( - e )"]
    with pytest.raises(errors.BadArgument, match="does not have the sounds l i m e"):
        dataset.edit(AlignWords(words, [rows[0], "l i m ( - i )"], run))
    dataset.edit(AlignWords(words, rows, run))
    (own,) = (x for x in dataset.review("hand", run=run).sets if x.is_aligned_by_user)
    assert ([" ".join(x.cells) for x in own.words], own.aside) == (
        ["l i m a -", "l i m - e"],
        [3, 4],
    )
    kept = dataset.run(scorer="lcsr", keep_gold=True).sets("hand").set_index("form").alignment
    assert kept["lime"] == "l i m - e"
    dataset.edit(SetFields(words[0], {"segments": "l i + m a"}))
    assert dataset.word_columns().extra[0] == {"ALIGNMENT": rows[0]}


def test_aligning_one_morpheme_leaves_the_rows_of_the_others(tmp_path):
    words = """DOCULECT | CONCEPT | TOKENS | COGIDS | ALIGNMENT
        Ana | tear | w a i + m a t a | 1 2 | w a i + m a t a -
        Bek | tear | a i + k u | 1 3 | - a i + k u
        Cor | tear | m a t e | 2 | m a t - e"""
    dataset = lexidb.open(tmp_path / "list.sqlite").import_words(
        write_table(tmp_path / "list.tsv", words)
    )
    assert dataset.review("tear").has_morpheme_rows
    dataset.edit(
        AlignWords([(1, 1), (2, 1)], ["w a i", "a - i"], other_morphemes=[(1, 2, "m a t a")])
    )
    rows = [own["ALIGNMENT"] for own in dataset.word_columns().extra]
    assert rows == ["w a i + m a t a -", "a - i + k u", "m a t - e"]


def test_the_sets_of_morphemes_follow_a_new_cut(tmp_path):
    words = """DOCULECT | CONCEPT | TOKENS | COGIDS
        Ana | tear | k a w a i + m a t a | 1 2
        Bek | tear | m a t | 2"""
    dataset = lexidb.open(tmp_path / "list.sqlite").import_words(
        write_table(tmp_path / "list.tsv", words)
    )
    dataset.edit(SetFields(1, {"segments": "k a + w a i + m a t a"}))
    assert dataset.word_columns().morpheme_sets[0] == "2: 1, 3: 2"
    joined = dataset.edit(SetFields(1, {"segments": "k a + w a i m a t a"}))
    assert dataset.word_columns().morpheme_sets[0] == "2: 2"
    assert joined.remarks == ["'wai' is no longer a morpheme, so it has left set 1."]


def test_a_word_that_is_judged_to_be_alone_stays_so_when_a_morpheme_gets_a_set(tmp_path, data):
    dataset = lexidb.open(tmp_path / "list.sqlite").import_words(data / "kessler/comparanda.xml")
    words = dataset.words()
    lone = int(words[words.judged & (words.sets == "")].word_id.iloc[0])
    dataset.edit(CorrectSets("confirm", [(lone, 1)]))
    (word,) = dataset.words().query(f"word_id == {lone}").itertuples()
    assert word.judged and word.morpheme_sets


def test_only_a_change_to_the_same_words_is_a_clash(listed):
    dataset, run = listed
    lima, lime, kotu, mata = ids(dataset, "lima", "lime", "kotu", "mata")
    dataset.edit(SetFields(lima, {"form": "rima"}))
    dataset.edit(CorrectSets("split", [mata], run), seen_revision=1)
    dataset.edit(SetFieldsOfAll([lime], {"note": "Checked"}), seen_revision=1)
    for stale in (
        SetFields(lima, {"form": "nima"}),
        CorrectSets("confirm", [kotu], run),
        DeleteWords([lima]),
    ):
        with pytest.raises(errors.Overtaken, match="form: lima -> rima"):
            dataset.edit(stale, seen_revision=1)
    dataset.edit(DeleteWords([kotu]))
    with pytest.raises(errors.Overtaken, match="deleted Cor 'kotu'"):
        dataset.edit(SetFields(kotu, {"note": "Too late"}), seen_revision=4)
    dataset.edit(SetFields(lime, {"meaning": "eye"}))
    with pytest.raises(errors.Overtaken, match="meaning: hand -> eye"):
        dataset.edit(CorrectSets("confirm", [lima], run), seen_revision=5)
    with pytest.raises(errors.StaleRevision):
        dataset.edit(Undo(), seen_revision=5)
    assert dataset.revision == 6


@pytest.mark.parametrize(
    "change",
    [
        AddWord("Fen", "sun", "lo", new=["language", "meaning"]),
        Rename("language", "Ana", "Anna"),
        ("delete", "language", "Bek"),
        ("delete", "meaning", "eye"),
        ("merge", "language", "Cor", "Dun"),
        ("merge", "meaning", "eye", "tear"),
        ("set", "Ana:eye", "form=mataa", "loan=yes", "note=Odd"),
        ("accept", 1),
    ],
)
def test_an_old_revision_is_undone_and_a_later_one_stays(db, tmp_path, change):
    dataset, _ = make_list(lexidb.open(db), tmp_path)
    dataset.edit(*change) if isinstance(change, tuple) else dataset.edit(change)
    dataset.edit("set", "Eri:hand", "note=Later")
    dataset.edit("undo", 2)
    assert [(x.field, x.after) for x in diff_revisions(dataset.db, "list@1")] == [("NOTE", "Later")]
    with pytest.raises(errors.LexidbError, match=r"taken back already|cannot be undone"):
        dataset.edit("undo", 2)
    assert dataset.edit("undo", 4).message.startswith("Redo revision 2: ")
    assert diff_revisions(dataset.db, "list@3") == []


def test_an_undo_never_takes_later_work_with_it(listed):
    dataset, run = listed
    lima, kotu, sar = ids(dataset, "lima", "kotu", "sar")
    dataset.edit(CorrectSets("merge", [lima, kotu], run))
    dataset.edit(CorrectSets("move", [sar], run, lima))
    dataset.edit(SetFields(lima, {"form": "rima"}))
    dataset.edit(SetFields(lima, {"form": "nima"}), author="a colleague")
    for revision, word in ((2, "Eri 'sar'"), (4, "Ana 'rima'")):
        with pytest.raises(errors.Conflict, match=f"later changes to {word}"):
            dataset.edit(Undo(revision))
    with pytest.raises(errors.Conflict, match="Revision 4"):
        dataset.edit(Undo())
    with pytest.raises(errors.BadArgument, match="nothing before it"):
        dataset.edit(Undo(1))
    assert dataset.revision == 5


def test_the_table_of_words_can_fetch_just_what_has_changed(db, tmp_path):
    dataset, run = make_list(lexidb.open(db), tmp_path)
    lima, sar, gul = ids(dataset, "lima", "sar", "gul")
    dataset.edit(SetFields(lima, {"form": "rima"}))
    dataset.edit(CorrectSets("confirm", [gul], run))
    dataset.edit(DeleteWords([sar]))
    found = dataset.word_columns(since=1)
    assert (found.form, found.set, found.deleted) == (["rima", "gul"], ["", "eye-5"], [sar])
    assert dataset.word_columns(since=4).word_id == []


def test_bracketed_rows_of_the_user_are_shown_as_she_typed_them(tmp_path):
    dataset = lexidb.open(tmp_path / "list.sqlite").import_words(case(95))
    typed = {x.word_id: x.extra["ALIGNMENT"] for x in dataset.words().itertuples()}
    sets = [own for x in dataset.overview().meanings for own in dataset.review(x.name).sets]
    assert any(own.aside for own in sets)
    for own in (own for own in sets if own.words[1:]):
        columns = zip(
            *([x for x in typed[word.word_id].split() if x not in "()"] for word in own.words),
            strict=True,
        )
        kept = [column for column in columns if "+" not in column]
        assert list(zip(*(word.cells for word in own.words), strict=True)) == kept
