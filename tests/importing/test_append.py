"""Growing a dataset, and giving it new judgements."""

import random

import pytest
from lists import case, write_table

HEADER = "ID|DOCULECT|CONCEPT|IPA|COGID\n"
BASE = "1|Ana|hand|lima|1\n2|Bek|hand|rima|1\n3|Ana|eye|mata|2\n4|Bek|eye|wok|3\n"


@pytest.fixture
def add(lite, tmp_path):
    def add(rows, *flags, header=HEADER, run=lite):
        path = write_table(tmp_path / "more.tsv", header + rows)
        output = run("import", path, "--name", "d", *flags)
        return getattr(output, "stdout", output)

    return add


def labels(lexidb, version=None):
    chosen = f"judgements = '{version}'" if version else "is_current = 1"
    return dict(lexidb.sql(f"SELECT form, label FROM gold_sets WHERE {chosen}"))


def test_appending_overwrites_nothing_and_is_idempotent(lexidb):
    lexidb("import", case(2), "--name", "d")
    before = lexidb.sql("SELECT * FROM lexicon ORDER BY word_id")
    assert "Would add 2 words" in lexidb("import", case(29), "--append", "--dry-run").stdout
    for _ in range(2):
        output = lexidb("import", case(29), "--name", "d", "--append").stdout
        assert "5 languages, 2 meanings, 10 words" in output
        after = lexidb.sql("SELECT * FROM lexicon ORDER BY word_id")
        assert len(after) == 10 and after[:8] == before
    assert "Nothing new" in lexidb("import", case(2), "--name", "d", "--append").stdout
    assert lexidb.value("SELECT count(*) FROM gold") == 1


def test_meanings_are_matched(lite, add):
    header = "DOCULECT|CONCEPT|CONCEPTICON_ID|IPA\n"
    add("A|to eat||a\nA|I|1209|b\nA|rock|857|c\nA|stone|857|d\nA|bark (of tree)||e", header=header)
    output = add("b|TO  EAT||f\nb|me|1209|g\nb|pebble|857|h\nb|bark||i", "--append", header=header)
    meanings = lite.sql("SELECT meaning FROM lexicon WHERE language = 'b' ORDER BY word_id")
    assert [m for (m,) in meanings] == ["to eat", "I", "pebble", "bark"]
    assert "It may be 'rock' or 'stone'" in output and "It may be 'bark (of tree)'" in output


def test_labels_that_continue_the_datasets_join_its_sets(lite, add):
    add(BASE)
    add("1|Cor|hand|nima|1\n2|Cor|eye|kok|-3\n3|Cor|ear|tal|2\n4|Dun|eye|maka|2", "--append")
    assert labels(lite) == labels(lite, "original") | {
        "nima": "1",
        "kok": "-3",
        "tal": "4",
        "maka": "2",
    }
    assert len(labels(lite, "original")) == 4


@pytest.mark.parametrize(
    ("rows", "flags"),
    [
        ("1|Cor|eye|su|1\n2|Dun|eye|so|-1\n3|Cor|hand|ka|2\n4|Dun|hand|ko|3", ()),
        (
            "1|Cor|eye|su|2\n2|Dun|eye|so|-2\n3|Cor|hand|ka|1\n4|Dun|hand|ko|3",
            ("--labels", "separate"),
        ),
    ],
)
def test_labels_numbered_on_their_own_stay_apart(lite, add, rows, flags):
    add(BASE)
    add(rows, "--append", *flags)
    found = labels(lite)
    assert [found[form] for form in ("su", "so", "ka", "ko")] == ["4", "-4", "5", "6"]
    assert "Nothing new" in add(rows, "--append", *flags)


def test_renumbered_labels_are_followed_through_stored_words(lite, add):
    add(BASE)
    add("1|Ana|hand|lima|8\n2|Cor|hand|nima|8\n3|Ana|eye|mata|1\n4|Cor|eye|maka|1", "--append")
    assert (labels(lite)["nima"], labels(lite)["maka"]) == ("1", "2")


def test_labels_that_restart_join_only_within_a_meaning(lite, add):
    header = HEADER.replace("COGID", "COGNACY")
    add("1|Ana|hand|lima|1\n2|Ana|eye|mata|1", header=header)
    add(
        "1|Bek|hand|rima|1\n2|Bek|eye|wok|2\n3|Bek|ear|tal|1",
        "--append",
        "--labels",
        "shared",
        header=header,
    )
    assert lite.sql("SELECT meaning FROM gold_pairs") == [("hand",)]
    assert lite.value("SELECT count(DISTINCT set_id) FROM gold_sets WHERE is_current = 1") == 4


@pytest.mark.parametrize("column", ["COGID", "COGNACY", "COGIDS"])
def test_a_list_imported_in_parts_has_the_pairs_of_the_whole(lite, add, tmp_path, column):
    chance, header = random.Random(1), HEADER.replace("COGID", column)
    rows = []
    for number in range(120):
        language, meaning = divmod(number, 12)
        first = 1 if column == "COGNACY" else 1 + 5 * meaning
        label = chance.choice(["{}", "{}", "-{}", "{}?", "{} {}", "0"])
        label = label.format(*chance.sample(range(first, first + 5), 2))
        rows.append(f"{number}|L{language}|m{meaning}|ta|{label}")
    lite("import", write_table(tmp_path / "whole.tsv", header + "\n".join(rows)))
    add("\n".join(rows[:36]), header=header)
    for part in (rows[36:48], rows[24:]):
        add(
            "\n".join(part),
            "--append",
            *["--labels", "shared"] * (column == "COGNACY"),
            header=header,
        )
    pairs = """
        SELECT a.source_id AS a, b.source_id AS b, level FROM gold_pairs p
        JOIN lexicon a ON a.word_id = word_a JOIN lexicon b ON b.word_id = word_b
        WHERE p.dataset = '{}' ORDER BY 1, 2"""
    whole = lite.sql(pairs.format("whole"))
    assert len(whole) > 50 and lite.sql(pairs.format("d")) == whole


@pytest.mark.parametrize(("numbering", "pairs"), [("shared", 6), ("separate", 2)])
def test_labels_that_may_be_either_numbering_are_not_guessed(lite, add, numbering, pairs):
    header = HEADER.replace("COGID", "COGNACY")
    add("1|Ana|hand|lima|A\n2|Bek|hand|rima|A", header=header)
    rows = "1|Cor|hand|kai|A\n2|Dun|hand|kae|A"
    assert "a set A for 'hand'" in add(rows, "--append", header=header, run=lite.fails)
    add(rows, "--append", "--labels", numbering, header=header)
    assert lite.value("SELECT count(*) FROM gold_pairs") == pairs
    assert "Nothing new" in add(rows, "--append", header=header)


def test_appending_keeps_stored_judgements(lite, add):
    add(BASE)
    assert "keeps its stored judgement" in add(BASE.replace("wok|3", "wok|2"), "--append")
    assert labels(lite)["wok"] == "3"


def test_a_new_version_of_judgements(lexidb, tmp_path):
    lexidb("import", write_table(tmp_path / "d.tsv", HEADER + BASE))
    rows = "9|Bek|eye|wok|7\n3|ana|EYE|matta|7\n1|Cor|hand|nima|5\n1001|Bek|hand|rima|5?"
    edited = write_table(tmp_path / "edited.tsv", HEADER + rows)
    output = lexidb("import", edited, "--name", "d", "--judgements", "mine").stdout
    assert labels(lexidb) == {"wok": "7", "mata": "7", "rima": "5"}
    assert labels(lexidb, "original") == {"lima": "1", "rima": "1", "mata": "2", "wok": "3"}
    assert "line 4: Skipped: the dataset has no Cor 'nima'" in output
    assert "Ana 'lima' for 'hand' is unjudged" in output
    assert lexidb.value("SELECT count(*) FROM lexicon") == 4


def test_a_version_is_never_overwritten(lite, add):
    add(BASE)
    edited = BASE.replace("wok|3", "wok|2")
    add(edited, "--judgements", "mine")
    assert "Nothing new" in add(edited, "--judgements", "mine")
    assert "never overwritten" in add(BASE, "--judgements", "mine", run=lite.fails)
    assert "current ones again" in add(BASE, "--judgements", "original")
    assert labels(lite)["wok"] == "3"
    assert "no cognate labels" in add("1|Ana|hand|lima|", "--judgements", "x", run=lite.fails)


def test_synonyms_are_told_apart_by_form_before_id(lite, add):
    add("1|Ana|hand|lima|1\n2|Ana|hand|kai|2")
    add("1|Ana|hand|kai|8\n2|Ana|hand|lima|9", "--judgements", "mine")
    assert labels(lite) == {"kai": "8", "lima": "9"}
