"""The view Ancestor in Chromium and Firefox: patterns, forms, laws and innovations."""

import pytest
from browser_page import ILLEGIBLE
from lists import write_table
from selenium.webdriver import Keys

import lexidb
from lexidb import edits

STEMS = ["ama", "ana", "apu", "ima", "inu", "ipa", "uma", "unu"]
PLACE = "#ancestor?list=list&part="


@pytest.fixture
def family(tmp_path):
    """Ana and Bek have s for t before i, and f for p at the start. Bek also has r for l."""
    lines = ["DOCULECT | CONCEPT | IPA | COGID"]
    for stem in STEMS:
        onsets = {"t": "sstt" if stem[0] == "i" else "tttt", "l": "lrll", "p": "ffpp"}
        for key, own in onsets.items():
            for name, onset in zip(("Ana", "Bek", "Cor", "Dun"), own, strict=True):
                end = {"Dun": stem[:-1] + "e"}.get(name, stem)
                lines.append(f"{name} | {key}{stem} | {onset}{end} | {key}{stem}")
    path = write_table(tmp_path / "list.tsv", "\n".join(lines))
    return lexidb.open(tmp_path / "list.sqlite").import_words(path)


def write(bench, *keys):
    bench.all("#laws")[0].send_keys(*keys)
    bench.settle()


def first_cells(bench, table):
    return [text.split()[0].strip("‘’") for text in bench.texts(f"#{table} tbody td:first-child")]


def test_she_names_a_pattern_and_accepts_forms(bench, family):
    bench.serve(family.db.name, PLACE + "phonemes")
    assert "*l" in bench.text("#inventory").split()
    bench.click("#patterns button", "*l")
    bench.keys("ɬ", Keys.ENTER)
    assert {"*ɬ", "*l"} & set(bench.text("#inventory").split()) == {"*ɬ"}
    bench.click(".modes a", "Forms")
    bench.click("[title='Accept *ɬama']")
    bench.type("q", "tima")
    bench.click("#forms button", "Change…")
    bench.keys("tʰima", Keys.ENTER)
    own = family.words().query("language == 'Proto'")
    assert sorted(own["segments"]) == ["tʰ i m a", "ɬ a m a"]
    assert bench.texts("#forms .tag") == ["yours"]
    bench.control("z")
    assert list(family.words().query("language == 'Proto'")["segments"]) == ["ɬ a m a"]


def test_a_law_shows_what_it_mends_and_breaks_and_is_never_lost(bench, family):
    bench.serve(family.db.name, PLACE + "laws")
    write(bench, "Ana:\n")
    write(bench, "t > s")
    assert first_cells(bench, "mended") == ["tima", "tinu", "tipa"]
    assert len(first_cells(bench, "broken")) == 5
    write(bench, " / i")
    assert "Line 2" in bench.text("#mistakes")
    write(bench, Keys.BACKSPACE, "_ i")
    assert len(first_cells(bench, "mended")) == 3 and not bench.all("#broken")
    assert bench.text("#following") == "16 of 24 words follow."
    bench.click("#mended .derived", "sima")
    assert "t > s / _ i" in bench.text("dialog")
    bench.keys(Keys.ESCAPE)
    write(bench, "\np > <b>")
    bench.tab("Words")
    bench.until(lambda: family.stored_laws().text == "Ana:\nt > s / _ i\np > <b>")
    bench.visit(PLACE + "laws")
    assert bench.all("#laws")[0].get_property("value") == family.stored_laws().text


def test_her_laws_do_not_overwrite_a_colleagues(bench, family):
    bench.serve(family.db.name, PLACE + "laws")
    family.edit(edits.SetLaws("Bek:\nl > r"))
    write(bench, "Ana:\np > f", Keys.TAB)
    bench.until(lambda: bench.all("dialog.clash"))
    assert family.stored_laws().text == "Bek:\nl > r"
    assert bench.all("#laws")[0].get_property("value") == "Ana:\np > f"


def test_found_laws_are_taken_and_innovations_shown(bench, family):
    bench.serve(family.db.name, PLACE + "laws")
    bench.click("button", "Find laws")
    bench.until(lambda: "Take the laws of run 1" in bench.texts("button"))
    bench.click("button", "Take the laws of run 1")
    bench.until(lambda: "l > r" in family.stored_laws().text)
    bench.settle()
    assert bench.text("#following") == "24 of 24 words follow."
    for width in (1280, 380):
        for part in ("phonemes", "forms", "laws", "innovations"):
            bench.visit(PLACE + part, width)
            assert bench.js(ILLEGIBLE) == []
            assert bench.js("return document.documentElement.scrollWidth") <= width
    assert "*p > f" in bench.text("#subgroups")
