"""What the report's reader decides, and how it reaches the database."""

import json
from urllib.parse import parse_qs

import pytest
from lists import write_table
from report.pages import data_of
from report.reports import TYPED, downloaded, focus, focused, go, press, views
from selenium.webdriver import ActionChains, Keys

from lexidb.views.pages import inside_workbench

HANDS = """DOCULECT | CONCEPT | TOKENS
    Ana | hand | l i m a
    Bek | hand | l i m e
    Cor | hand | l i m o
    Dun | hand | l i m u
    Eke | hand | k o t u
    Fal | hand | k o t u s
    Gim | hand | p e r
    Ana | eye | m a t a
    Bek | eye | m a t e"""
AS_RUN = ["lima lime limo limu", "kotu kotus", "per"]
CARDS = """return [...document.querySelectorAll(".card:has(tr)")].flatMap((card) => {
    const forms = [...card.querySelectorAll(".form > bdi")].map((x) => x.textContent).sort();
    return card.textContent.includes("No cognate found") ? forms : [forms.join(" ")];
})"""


@pytest.fixture
def hands(page, lite, tmp_path):
    lite("run", write_table(tmp_path / "list.tsv", HANDS), "--scorer", "lcsr", "--threshold", 0.6)
    lite("report", 1, "-o", tmp_path / "report.html")
    yield page.open(tmp_path / "report.html", "#sets?meaning=hand")
    page.js("localStorage.clear()")


def pick(page, *forms):
    for form in forms:
        page.click(".form bdi", form)


def merged_sets(page, lite):
    """The sets of several words that the database has after the reader's file is merged."""
    page.view("decisions")
    lite("update", "list", downloaded(page, "list-decisions.json", ".primary", b"}\n"))
    page.back()
    found = {}
    forms = dict(lite.sql("SELECT word_id, replace(form, ' ', '') FROM lexicon"))
    for pair in lite.sql("SELECT word_a, word_b FROM gold_pairs WHERE level = 'certain'"):
        a, b = map(forms.get, pair)
        found.setdefault(a, {a}).add(b)
        found.setdefault(b, {b}).add(a)
    return sorted({" ".join(sorted(own)) for own in found.values()})


def test_two_clicks_and_a_key_merge_two_sets(hands, lite):
    assert hands.js(CARDS) == AS_RUN
    pick(hands, "kotu", "lime")
    press(hands, "m")
    assert hands.js(CARDS) == ["kotu kotus lima lime limo limu", "per"]
    assert hands.text("#tally").startswith("1 cognate set and 1 lone word")
    assert merged_sets(hands, lite) == ["kotu kotus lima lime limo limu"]


def test_two_clicks_and_a_button_split_a_set(hands, lite):
    pick(hands, "limo", "limu")
    hands.click("[name=Split]")
    assert hands.js(CARDS) == ["lima lime", "limo limu", "kotu kotus", "per"]
    assert merged_sets(hands, lite) == ["kotu kotus", "lima lime", "limo limu"]
    pick(hands, "limu", "per")
    press(hands, "M")
    assert hands.js(CARDS) == ["lima lime", "limo limu per", "kotu kotus"]
    assert merged_sets(hands, lite) == ["kotu kotus", "lima lime", "limo limu per"]


def test_words_are_moved_and_confirmed(hands, lite):
    pick(hands, "limu", "per")
    press(hands, "v")
    hands.click("dialog .word", "kotu, kotus")
    assert hands.js(CARDS) == ["lima lime limo", "kotu kotus limu per"]
    hands.click("h3 input")
    press(hands, "c")
    assert hands.texts(".decided").count("confirmed") == 3
    assert merged_sets(hands, lite) == ["kotu kotus limu per", "lima lime limo"]
    own = lite.sql("SELECT language FROM lexicon WHERE judged AND proposed_by IS NULL")
    assert {x for (x,) in own} >= {"Ana", "Bek", "Cor", "Dun", "Gim"}


def test_a_change_is_undone_or_taken_back(hands, lite):
    pick(hands, "lima")
    press(hands, "s")
    pick(hands, "kotu", "per")
    press(hands, "m")
    assert hands.js(CARDS) == ["lime limo limu", "kotu kotus per", "lima"]
    press(hands, "u")
    assert hands.js(CARDS) == ["lime limo limu", "kotu kotus", "lima", "per"]
    assert merged_sets(hands, lite) == ["kotu kotus", "lime limo limu"]
    hands.browser.refresh()
    pick(hands.when_read(), "lima")
    press(hands, "t")
    assert hands.js(CARDS) == AS_RUN and merged_sets(hands, lite) == []


def test_an_action_that_would_change_nothing_says_why(hands):
    pick(hands, "kotu", "kotus")
    press(hands, "m")
    assert "select a word in each" in hands.text(".actions p")
    press(hands, "s")
    assert "a set of its own already" in hands.text(".actions p")
    press(hands, Keys.ESCAPE)
    assert hands.all(".actions, input:checked") == [] and "(" not in hands.text("nav")


def test_a_selection_stays_within_a_meaning_and_typing_is_no_command(hands):
    pick(go(hands, "sets"), "lima", "kotu")
    hands.type("search", "m")
    assert "2 words in 2 sets of ‘hand’" in hands.text(".actions p")
    pick(hands, "mata")
    assert "1 word in 1 set of ‘eye’" in hands.text(".actions p")
    press(hands.view("about"), "s")
    assert "(" not in hands.text("nav")


def test_words_are_selected_with_keys_or_as_a_range(hands):
    focus(hands, "[data-word]")
    press(hands, Keys.SPACE, Keys.DOWN, Keys.DOWN, Keys.SPACE, "s")
    assert hands.js(CARDS)[:2] == ["lime limu", "lima limo"]
    assert focused(hands).get_attribute("aria-label") == "Select Cor limo"
    press(hands, "u")
    pick(hands, "lime")
    last = hands.all(".form bdi")[3]
    ActionChains(hands.browser).key_down(Keys.SHIFT).click(last).key_up(Keys.SHIFT).perform()
    assert hands.text(".actions p").endswith("lime, limo, limu")


def test_a_merge_leaves_the_words_of_other_meanings_where_they_are(page, lite, tmp_path):
    source = """DOCULECT | CONCEPT | TOKENS
        Ana | hand | l i m a
        Bek | hand | l i m a
        Cor | five | l i m a
        Dun | hand | k o t u
        Eke | hand | k o t u
        Fal | hand | k o t u"""
    lite("induce", write_table(tmp_path / "list.tsv", source), "--scorer", "lcsr")
    lite("report", 1, "-o", tmp_path / "report.html")
    page.open(tmp_path / "report.html", "#sets?meaning=hand")
    assert sorted(page.js(CARDS)) == ["kotu kotu kotu", "lima lima lima"]
    for word in ("Ana lima", "Dun kotu"):
        page.click(f"[aria-label='Select {word}']")
    press(page, "m")
    assert page.js(CARDS) == ["kotu kotu kotu lima lima"]
    assert merged_sets(page, lite) == ["kotu lima"]
    assert lite.value("SELECT count(*) FROM gold_pairs WHERE meaning = 'hand'") == 10
    page.js("localStorage.clear()")


def keep_as_an_earlier_report_did(page, lite, tmp_path):
    (tmp_path / "again").mkdir()
    decisions = [[0, {"set": "new set 1", "note": "An old note"}], [1, {"set": "new set 1"}]]
    stored = {"decisions": decisions, "reader": "Ada", "saved": False, "copy": "1-2", "savings": 0}
    key = f"lexidb list run 1 {data_of(lite, tmp_path / 'again')['key']}"
    page.js("localStorage.setItem(...arguments)", key, json.dumps(stored))
    page.browser.refresh()
    return page.when_read()


def test_decisions_that_an_earlier_report_kept_survive(hands, lite, tmp_path):
    keep_as_an_earlier_report_did(hands, lite, tmp_path)
    assert hands.js(CARDS)[:2] == ["limo limu", "lima lime"]
    pick(hands, "lima", "per")
    press(hands, "m")
    assert "An old note" in hands.text("#list")
    assert merged_sets(hands, lite) == ["kotu kotus", "lima lime per", "limo limu"]
    assert lite.value("SELECT author FROM revisions WHERE revision = 2") == "Ada"


def test_in_the_workbench_sets_are_corrected_there_and_not_in_the_browser(hands, lite, tmp_path):
    keep_as_an_earlier_report_did(hands, lite, tmp_path)
    path = tmp_path / "report.html"
    served = inside_workbench(path.read_text("utf-8"), {"dataset": "my list", "changes": 0})
    path.write_text(served, "utf-8")
    hands.open(path, "#sets?meaning=hand")
    pick(hands, "lima", "kotu")
    press(hands, "m")
    assert hands.js(CARDS) == AS_RUN and "✎" not in hands.text()
    assert hands.all(".actions, input.select, .decided") == [] and "decisions" not in views(hands)
    links = [hands.all(x)[0].get_dom_attribute("href") for x in (".correct", ".decide a")]
    word = lite.value("SELECT word_id FROM lexicon WHERE language = 'Ana' AND meaning = 'hand'")
    meaning = {"list": ["my list"], "meaning": ["hand"]}
    assert hands.text(".correct") == "Correct these sets"
    assert [parse_qs(x.removeprefix("./#sets?")) for x in links] == [
        meaning,
        meaning | {"word": [str(word)]},
    ]


def test_a_readers_decisions_survive_a_reload_and_reach_the_database(page, lite, tmp_path):
    def decide(word, **answers):
        page.click(f"[aria-label='Decide on {word}']")
        for name, answer in answers.items():
            page.type(name, answer) if name == "note" else page.choose(name, answer)
        page.click("dialog .primary")

    source = "\n".join(line.rpartition("|")[0] for line in TYPED.splitlines())
    lite("run", write_table(tmp_path / "list.tsv", source), "--scorer", "lcsr", "--threshold", 0.5)
    lite("report", 1, "-o", tmp_path / "report.html")
    page.open(tmp_path / "report.html")
    decide("French nuit", set="set night-2: Nacht", note="From *nókʷts")
    decide("Bek ranum", set="A new set", loan="It is a loan")
    decide("Polish głowa", note="A slip")
    page.browser.refresh()
    page.when_read()
    assert "from night-1; “From *nókʷts”" in page.text("#list")
    page.view("decisions").click("tbody tr:last-child button", "Take back")
    assert "Your decisions (2, unsaved)" in page.text("nav")
    page.all("[aria-label='Your name']")[0].send_keys("reader")
    saved = downloaded(page, "list-decisions.json", ".primary", b"}\n")
    assert "unsaved" not in page.text("nav")
    lite("update", "list", saved)
    assert lite.sql("SELECT meaning, level FROM gold_pairs") == [("night", "certain")]
    assert lite.value("SELECT author FROM revisions WHERE revision = 2") == "reader"
    lite("export", "list", "--to", "tsv", "-o", tmp_path / "out.tsv")
    text = (tmp_path / "out.tsv").read_text("utf-8")
    assert "From *nókʷts" in text and "A slip" not in text
    lite("run", "list", "--keep-gold")
    assert lite.sql("SELECT form FROM loans WHERE probability >= 0.5") == [("ranum",)]

    def save_and_merge(name):
        """Wherever a later file is put, it takes the place of the earlier."""
        downloaded(page.view("decisions"), saved.name, ".primary", b"}\n")
        lite("update", "list", saved.rename(tmp_path / name))

    for _ in range(2):
        page.click("tbody tr:last-child button", "Take back")
    assert "Your decisions (0, unsaved)" in page.text("nav")
    save_and_merge("none.json")
    assert lite("diff", "list@1", "--format", "json").json() == []
    page.view("sets").click("[aria-label='Decide on Ana danum']")
    page.choose("set", "It is right in set water-1")
    page.click("[name=whole]")
    page.click("dialog .primary")
    assert page.text("#list").count("confirmed") == 2
    save_and_merge("confirmed.json")
    assert lite.value("SELECT count(*) FROM lexicon WHERE judged AND proposed_by IS NULL") == 2
