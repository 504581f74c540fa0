"""`lexidb check`, and the layouts and profiles that it saves."""

from itertools import pairwise
from pathlib import Path

import pytest
from lists import case, write_table

from lexidb.system.resources import SEEDS

UNCLEAR = "Gloss|Ana||Bek|\nhand|lima|lima|rima|rimo\neye|mata|mato|maka|maka\nfire|api|afi|ahi|ahe"


def rows(lite, *arguments):
    return [tuple(row.values()) for row in lite("check", *arguments, "--format", "json").json()]


def test_a_file_is_described_and_nothing_is_stored(lite):
    output = lite("check", case(32)).stdout
    assert "3 languages, 5 meanings, 15 words" in output and "A row is a meaning" in output
    assert "Concepticon has 5 of the 5 meanings" in output
    found = rows(lite, case(32))
    assert ("inventory", "Tavolu", "9 sounds", "p v m w t l i a u") in found
    assert ("concept", "", "hand", "1277 HAND") in found
    assert not Path(lite.db).exists()


def test_a_dataset_is_described_as_its_file_is(lexidb):
    before = rows(lexidb, case(54))
    lexidb("import", case(54), "--name", "d")
    assert rows(lexidb, "d") == before


def test_slips_are_found(lite, tmp_path):
    lines = [
        x.split("\t")
        for x in (SEEDS / "sample.tsv").read_text("utf-8").splitlines()
        if x[0].isdigit()
    ]
    words = {(language, meaning): form for _, language, meaning, form, _ in lines}
    assert not [
        row for row in rows(lite, "sample") if row[0] in ("shifted words", "similar meaning")
    ]
    meanings = list(dict.fromkeys(meaning for _, meaning in words))
    words |= {("Spanish", a): words["Spanish", b] for a, b in pairwise(meanings[:9])}
    words["German", "watre"] = words.pop(("German", "water"))
    words |= {("Dutch", "eye"): "oog (n.", ("Dutch", "nose"): "neᴥs", ("Dutch", "fish"): "visss"}
    table = [f"{language}|{meaning}|{form}" for (language, meaning), form in words.items()]
    path = write_table(tmp_path / "t.tsv", "\n".join(["DOCULECT|CONCEPT|IPA", *table, table[0]]))
    assert {row[:3] for row in rows(lite, path)} >= {
        ("shifted words", "Spanish", meanings[1]),
        ("similar meaning", "", "watre"),
        ("open bracket", "Dutch", "eye"),
        ("unknown symbol", "Dutch", "ᴥ"),
        ("triple letter", "Dutch", "fish"),
        ("duplicate word", *table[0].split("|")[:2]),
    }


@pytest.mark.parametrize("number", [57, 63, 65, 66])
def test_a_draft_profile_reads_as_ipa_until_it_is_corrected(lite, tmp_path, number):
    draft = tmp_path / "profile.tsv"
    lite("check", case(number), "--save-profile", draft)
    lite("import", case(number), "--name", "plain")
    assert "Not in profile" not in lite("import", case(number), "--profile", draft).stdout
    query = "SELECT segments FROM lexicon WHERE dataset {} 'plain' ORDER BY word_id"
    assert lite.sql(query.format("<>")) == lite.sql(query.format("="))


def test_a_corrected_profile_is_used_and_not_overwritten(lite, tmp_path):
    draft, words = tmp_path / "profile.tsv", case(72) / "words.tsv"
    lite("check", words, "--save-profile", draft)
    draft.write_text(draft.read_text("utf-8").replace("sh\ts h", "sh\tʃ"), "utf-8")
    assert "--force" in lite.fails("check", words, "--save-profile", draft)
    lite("import", words, "--profile", draft)
    assert lite.value("SELECT segments FROM lexicon WHERE form = 'shima'") == "ʃ i m a"


def test_an_unclear_sheet_shows_each_reading_with_its_option(lite, tmp_path):
    path = write_table(tmp_path / "t.tsv", UNCLEAR)
    message = lite.fails("import", path)
    assert message.count("MEANING") == message.count("\n--reading") == 3
    sizes = [lite("check", path, "--reading", n).stdout.split(": ")[1] for n in (1, 2, 3)]
    assert sorted(size[: size.index(" words")] for size in sizes) == [
        "2 languages, 3 meanings, 12",
        "2 languages, 3 meanings, 6",
        "4 languages, 3 meanings, 12",
    ]


@pytest.mark.parametrize("number", [30, 33, 35, 40, 41, 42, 51, 64])
def test_a_saved_layout_gives_the_same_reading(lite, tmp_path, number):
    before = rows(lite, case(number), "--save-layout", tmp_path / "layout.toml")
    after = rows(lite, case(number), "--layout", tmp_path / "layout.toml")
    assert [x for x in after if "--notation" not in x[3]] == [
        x for x in before if "--notation" not in x[3]
    ]


def test_an_edited_layout_is_followed_or_its_fault_is_named(lite, tmp_path):
    layout = tmp_path / "layout.toml"
    lite("check", case(30), "--save-layout", layout)
    saved = layout.read_text("utf-8")
    layout.write_text(
        saved.replace('Kosu = "words"', 'Kosu = "ignore"')
        .replace("subh", "names = 1\nsubh")
        .replace("#   names = 1\n", "#   ")
    )
    assert "Languages: tvl, mrn, plk." in lite("import", case(30), "--layout", layout).stdout
    layout.write_text(saved.replace('Kosu = "words"', 'Kosu = "wrods"'))
    assert "Did you mean 'words'" in lite.fails("check", case(30), "--layout", layout)
    layout.write_text(saved)
    assert "does not fit" in lite.fails("check", case(35), "--layout", layout)
