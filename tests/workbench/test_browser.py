"""The workbench in Chromium and Firefox, with the database checked after each kind of edit."""

import subprocess
import sys
import zipfile

import pycldf
import pytest
from browser_page import ILLEGIBLE
from command_line import CommandLine
from lists import case, write_table
from selenium.webdriver import ActionChains, Keys
from workbench.lists_to_review import ids, make_list, stored_sets

import lexidb

SHEET = """Field notes, second trip
Gloss;Ana;Bek;Cor;Dun;Old
hand;lima;lime;kotu;kote;manu
eye;mata;mate;mato;ata;okulu
tear;waimata;waimate;supo;supe;lakrima
water;wai;wai;ngum;ngom;akwa
fish;ika;ike;iko;ik;piski
"""


@pytest.fixture
def listed(bench, tmp_path):
    dataset, _ = make_list(lexidb.open(tmp_path / "list.sqlite"), tmp_path)
    bench.serve(dataset.db.name, "#sets?list=list")
    return dataset


def cells(dataset, form):
    (word,) = dataset.words().query(f"form == '{form}'").itertuples()
    return word


def test_from_a_dropped_sheet_to_a_corrected_cldf(bench, db, tmp_path):
    (path := tmp_path / "trip.csv").write_text(SHEET, "utf-8")
    bench.serve(db).drop(path)
    bench.until(lambda: bench.all("#counts"))
    assert "5 languages, 5 meanings, 25 words" in bench.text("#counts")
    bench.pick("Role of Old", "Ignore")
    assert "4 languages, 5 meanings, 20 words" in bench.text("#counts")
    bench.click("#segmentation summary")
    bench.js("arguments[0].select()", bench.all("[aria-label='Sounds of ng']")[0])
    bench.all("[aria-label='Sounds of ng']")[0].send_keys("ŋ", Keys.TAB)
    bench.settle()
    assert "ŋum" in bench.texts(".sheet .read") and not lexidb.open(db).db.exists()
    bench.click("button", "Import")
    bench.until(lambda: bench.all("#cards tr.proposed"))
    bench.settle()
    dataset = lexidb.open(db)["trip"]
    assert cells(dataset, "ngum").segments == "ŋ u m"
    assert bench.cards() == ["~lima ~lime", "~kotu ~kote"]

    bench.word("lima", "kotu").keys("m")
    assert stored_sets(dataset, "hand") == bench.cards() == ["lima lime kotu kote"]
    bench.word("kotu", "kote").keys("s")
    assert stored_sets(dataset, "hand") == ["kotu kote", "lima lime"]
    bench.word("kote").keys("1")
    assert stored_sets(dataset, "hand") == ["kotu", "lima lime kote"]
    bench.word("kote").keys("d")
    assert stored_sets(dataset, "hand") == ["kotu", "lima lime kote?"]
    bench.word("kotu").keys("l")
    bench.word("kotu").keys("n")
    bench.keys("From the coast", Keys.ENTER)
    assert (cells(dataset, "kotu").loan, cells(dataset, "kotu").extra) == (
        True,
        {"NOTE": "From the coast"},
    )
    bench.keys(Keys.ENTER)
    assert (bench.text("h1"), bench.text("#progress b")) == ("eye", "1 of 5 meanings reviewed")

    bench.word("ata").keys("e")
    bench.keys("h", Keys.ENTER)
    assert cells(dataset, "atah").segments == "a t a h"
    bench.keys("a")
    bench.until(lambda: bench.all("dialog .aligning"))
    bench.click("[data-line='1'] [data-column='3']")
    bench.click("[aria-label='Brackets round column 5']")
    bench.click("dialog .primary")
    rows = [cells(dataset, form).extra["ALIGNMENT"] for form in ("mata", "mate", "atah")]
    assert rows == ["m a t a ( - )", "m a t - ( e )", "- a t a ( h )"]
    bench.keys(Keys.ENTER)
    assert stored_sets(dataset, "eye") == ["mata mate mato atah"]

    for form in ("waimata", "waimate"):
        bench.word(form).keys("x")
        bench.keys(Keys.RIGHT, Keys.RIGHT, Keys.SPACE, Keys.ENTER)
        assert cells(dataset, form).segments.startswith("w a i + m a t")
        bench.keys(Keys.ESCAPE)
    bench.keys(Keys.ESCAPE, "p")
    for form in ("waimata", "waimate"):
        bench.click(f"tr[data-key='{ids(dataset, form)[0]},2'] .language")
    bench.keys("m")
    labels = {cells(dataset, form).morpheme_sets for form in ("waimata", "waimate")}
    assert len(labels) == 1 and labels.pop().endswith("[2]")

    bench.tab("Words").click("#words td", "ik")
    bench.keys("ikan", Keys.TAB, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT)
    bench.keys("Misheard", Keys.ENTER)
    assert (cells(dataset, "ikan").segments, cells(dataset, "ikan").extra) == (
        "i k a n",
        {"NOTE": "Misheard"},
    )
    bench.click("button", "Add a word")
    bench.keys("Ana", Keys.TAB, "sun")
    bench.click("[name=new-meaning]")
    bench.type("form", "ngalo" + Keys.ENTER)
    bench.settle()
    assert (cells(dataset, "ngalo").meaning, cells(dataset, "ngalo").segments) == ("sun", "ŋ a l o")
    bench.click("#words td", "ngom")
    bench.click("button", "Delete the word")
    assert "ngom" not in set(dataset.words().form)

    bench.tab("Files").click("button", "Store the proposals of run 1 for them")
    assert "your judgements differ from those of run 1" in bench.text("dialog")
    bench.keys(Keys.ESCAPE)
    with zipfile.ZipFile(bench.download("cldf", "trip-cldf.zip")) as archive:
        archive.extractall(tmp_path / "cldf")
    cldf = pycldf.Dataset.from_metadata(next((tmp_path / "cldf").rglob("*metadata.json")))
    assert cldf.validate()
    forms = {row["ID"]: row["Form"] for row in cldf["FormTable"]}
    assert set(forms.values()) == set(dataset.words().form) >= {"ikan", "ngalo", "atah"}
    rows = {forms[row["Form_ID"]]: row for row in cldf["CognateTable"]}
    sets = {form: row["Cognateset_ID"] for form, row in rows.items()}
    assert sets["lima"] == sets["kote"] != sets["kotu"] and sets["ika"] == sets["ike"]
    assert rows["kote"]["Doubt"] and not rows["lima"]["Doubt"]


def test_a_review_needs_no_pointer(bench, listed):
    bench.keys(Keys.DOWN, Keys.SPACE, Keys.DOWN, Keys.DOWN, Keys.SPACE, "w")
    assert "The run kept them apart" in bench.until(
        lambda: bench.all("#why table") and bench.text("#why")
    )
    bench.keys(Keys.ESCAPE)
    bench.keys(Keys.ESCAPE, "v")
    bench.keys(Keys.ENTER)
    assert stored_sets(listed, "hand") == ["~kote", "~lima ~lime kotu"]
    bench.keys("a")
    bench.until(lambda: bench.all("dialog .aligning"))
    bench.keys(Keys.SPACE, Keys.BACKSPACE, Keys.RIGHT, Keys.SPACE, "b", Keys.ENTER)
    assert cells(listed, "lima").extra["ALIGNMENT"].startswith("l - ( i )")
    bench.keys("t")
    assert stored_sets(listed, "hand") == ["~kote", "~lima ~lime"]
    bench.keys("f")
    bench.keys("TEAR", Keys.ENTER)
    bench.keys(Keys.ENTER)
    assert stored_sets(listed, "tear") == ["gulden", "supo supe", "waimata waimate"]
    assert bench.text("h1") == "hand"
    bench.control("z")
    assert (bench.text("h1"), stored_sets(listed, "tear")) == ("tear", [])
    bench.control("y")
    assert bench.cards() == ["waimata waimate", "supo supe", "gulden"]
    bench.keys("?")
    assert "Merge the whole sets" in bench.text("dialog")


def test_two_tabs_and_the_command_line_never_overwrite_each_other(bench, listed):
    first = bench.browser.current_window_handle
    bench.browser.switch_to.new_window("tab")
    try:
        bench.visit("#sets?list=list").word("lima", "kotu").keys("m")
    finally:
        bench.browser.close()
        bench.browser.switch_to.window(first)
    bench.word("lime").keys("s")
    assert "Cor 'kotu' for 'hand'" in bench.text("dialog.clash")
    bench.keys(Keys.ENTER)
    assert stored_sets(listed, "hand") == bench.cards()[:1] == ["lima lime kotu kote"]

    command_line = CommandLine(listed.db.name)
    bench.tab("Words").click("#words td", "mata")
    command_line("edit", "list", "set", "Ana:eye", "form=maka")
    bench.until(lambda: "changed elsewhere" in bench.text("#news"))
    bench.keys("masa", Keys.ENTER)
    assert "form: mata -> maka" in bench.text("dialog.clash") and ids(listed, "maka")
    bench.click("dialog button", "Keep what is there")
    assert bench.all(".editing input")[0].get_property("value") == "masa"
    bench.all(".editing input")[0].send_keys(Keys.ENTER)
    bench.settle()
    bench.click("dialog button", "Make my change anyway")
    assert list(listed.log(ids(listed, "masa")[0]).query("field == 'form'").after) == [
        "maka",
        "masa",
    ]
    command_line("edit", "list", "set", "Ana:tear", "note=Elsewhere")
    bench.click("#words td", "gul")
    bench.keys("gol", Keys.ENTER)
    assert ids(listed, "gol") and "Elsewhere" in bench.text("#words")


def test_a_kill_in_the_middle_of_an_edit_loses_nothing_and_undo_outlives_it(bench, listed):
    bench.word("lima", "kotu").keys("m")
    bench.word("sar").keys("n")
    with listed.db.write():  # The edit has reached the server, and waits for its turn.
        ActionChains(bench.browser).send_keys("A long thought", Keys.ENTER).perform()
        bench.until(lambda: bench.text("#saving"))
        bench.server.process.kill()
        bench.server.process.wait()
    bench.settle()
    assert "may not have been saved" in bench.texts("dialog")[-1]
    assert bench.all("[name=note]")[0].get_property("value") == "A long thought"
    assert (listed.revision, stored_sets(listed, "hand")) == (2, ["lima lime kotu kote"])
    bench.js("for (const own of document.querySelectorAll('dialog')) own.close()")
    bench.serve(listed.db.name, "#sets?list=list").control("z")
    assert listed.diff(1).empty and bench.cards() == ["~lima ~lime", "~kotu ~kote", "~sar"]


def test_history_undoes_one_change_or_goes_back(bench, listed):
    listed.edit("set", "Ana:hand", "form=rima")
    listed.edit("set", "Ana:eye", "form=maka")
    bench.tab("History").click("summary", "Set the form of Ana 'lima' for 'hand'")
    assert "l i m ar i m a" in bench.until(lambda: bench.texts("details table"))[0]
    bench.click("[aria-label='Undo revision 2']")
    assert ids(listed, "lima", "maka") and "taken back by revision 4" in bench.text("main")
    bench.click("[aria-label='Go back to revision 2']")
    bench.click("dialog .primary")
    assert listed.diff(2).empty and listed.revision == 5


def test_the_table_of_words_sorts_and_filters(bench, listed):
    bench.tab("Words").click("th button", "Form")
    forms = sorted(listed.words().form)
    assert bench.texts("[data-field=form]") == forms
    bench.click("th button", "Form")
    bench.pick("Language", "Eri")
    assert bench.texts("[data-field=form]") == ["sar", "gulden", "gul"]
    bench.type("search", "GÚL tear")
    bench.settle()
    bench.browser.refresh()
    bench.settle()
    bench.click("#words td", "gulden")
    assert bench.text("#count") == "Words 1 to 1 of 1"
    bench.click("button", "Rename its language")
    bench.keys("Erie", Keys.ENTER)
    assert cells(listed, "gulden").language == "Erie" and "Erie" in bench.text("#words")
    bench.click("button", "Show its set")
    assert bench.texts("[aria-selected=true] .form bdi") == ["gulden"]


def test_results_show_a_run_and_lead_back_to_the_sets(bench, listed):
    bench.word("lima", "kotu").keys("m")
    bench.follow("#tabs nav a", "Results")
    assert "1 change since this run" in bench.until(lambda: bench.texts(".freshness"))[0]
    bench.settle()
    bench.follow(".freshness a")
    bench.click("button", "Run with my judgements")
    bench.until(
        lambda: "With your judgements" in bench.text("main") and "at work" not in bench.text("main")
    )
    sets = lexidb.open(listed.db.name).run(2).sets("hand").set_index("form").set_id
    assert sets["lima"] == sets["kote"]
    bench.follow("#tabs nav a", "Results")
    assert "has not changed since" in bench.until(lambda: bench.texts(".freshness"))[0]
    bench.settle()
    assert "Your decisions" not in bench.text("body > nav")
    bench.follow(".meaning:nth-child(2) a", "Correct these sets")
    assert bench.until(lambda: bench.texts(".review-head h1")) == ["eye"]


def test_a_corrected_download_is_previewed_and_merged(bench, listed):
    path = bench.tab("Files").download("tsv", "list.tsv")
    path.write_text(
        path.read_text("utf-8").replace("kotu", "kodu").replace("supo", "subo"), "utf-8"
    )
    listed.edit("set", "Cor:tear", "form=sufo")
    bench.drop(path)
    assert "'sufo' in the dataset, 'subo' in the file" in bench.text("#merging")
    bench.click("button", "Prefer the word list")
    assert "kodu" in bench.text("#merging table") and listed.revision == 2
    bench.click("button", "Merge these changes")
    assert ids(listed, "kodu", "sufo")


def test_a_sheet_that_cannot_be_read_says_why_and_can_be_told(bench, tmp_path):
    bench.serve(tmp_path / "list.sqlite").drop(case(70))
    assert "is not in UTF-8" in bench.until(lambda: bench.texts(".problem"))[0]
    bench.pick("Encoding", "Western European (cp1252)")
    assert not bench.all(".problem") and bench.all(".sheet .read")
    bench.pick("A row is", "a word")
    bench.pick("Headers", "no line")
    assert "Choose which column holds the words" in bench.text(".problem")
    assert bench.all(".importing button:disabled")


def test_markup_stays_text_in_every_view(bench, tmp_path):
    markup = "<img src=x onerror=window.hacked=1>&amp;#?="
    rows = [f"{x}{markup} | {markup} | {x}{markup} | m a t a | {markup} | {markup}" for x in "ab"]
    source = write_table(
        tmp_path / "list.tsv",
        "\n".join(["DOCULECT | CONCEPT | FORM | TOKENS | COGID | NOTE", *rows]),
    )
    bench.serve(tmp_path / "list.sqlite").drop(source)
    assert markup in bench.until(lambda: bench.texts(".sheet"))[0]
    bench.type("name", markup)
    bench.click("button", "Import")
    bench.until(lambda: bench.all("[aria-label=Proposals]"))
    bench.settle()
    bench.word(f"a{markup}").keys("s")
    for name in ("Words", "History", "Sets"):
        assert markup in bench.tab(name).text("main")
        assert bench.js("return [window.hacked, document.images.length]") == [None, 0]


def test_every_view_is_legible_on_a_phone_and_asks_no_other_host(bench, listed):
    bench.visit("#sets?list=list", width=390).word("lima", "kotu").click("[data-action=m]")
    assert stored_sets(listed, "hand") == ["lima lime kotu kote"]
    for view in ("start", "sets", "words", "runs", "history", "files"):
        assert (view, bench.visit(f"#{view}?list=list", width=390).js(ILLEGIBLE)) == (view, [])
        asked = bench.js("return performance.getEntriesByType('resource').map((x) => x.name)")
        assert asked and all(x.startswith(bench.server.address) for x in asked)


def test_another_sites_page_cannot_read_or_change_anything(bench, listed, page):
    attempt = """
        const [address, done] = arguments;
        const body = JSON.stringify({ seen: 1, delete: { words: [1] } });
        const headers = { "content-type": "application/json" };
        Promise.allSettled([
          fetch(`${address}api/words?list=list`).then((x) => x.text()),
          fetch(`${address}api/edit?list=list`, { method: "POST", body, headers }),
          fetch(`${address}api/edit?list=list`, { method: "POST", body, mode: "no-cors" }),
        ]).then((own) => done(own.map((x) => x.status)));"""
    address = bench.server.address
    # The refusal under the server's other name is a page of another origin.
    bench.browser.get(address.replace("127.0.0.1", "localhost").rsplit("/", 2)[0])
    assert "lacks the workbench's key" in bench.text("body")
    assert bench.browser.execute_async_script(attempt, address)[:2] == ["rejected"] * 2
    assert listed.revision == 1
    bench.visit("")
    page.errors.clear()  # Firefox logs what it has blocked.


def test_the_sample_is_offered_by_a_wheel_away_from_the_checkout(bench, db, tmp_path, wheel):
    # The wheel's kernels are compiled anew, which on a busy machine outlasts the page's wait.
    first_run = [sys.executable, "-m", "lexidb", "run", "sample", "--db", "warm.sqlite"]
    subprocess.run(first_run, cwd=tmp_path, env=wheel, check=True)
    bench.serve(db, cwd=tmp_path, env=wheel).click("button", "Practise on the sample")
    bench.until(lambda: bench.all("#cards tr.proposed"))
    bench.settle()
    bench.keys(Keys.ENTER)
    assert (bench.text("h1"), bench.text("#progress b")) == ("two", "1 of 60 meanings reviewed")
    assert lexidb.open(db)["practice"].words().judged.sum() == 10


def test_etyma_are_reviewed_across_meanings(bench, tmp_path):
    dataset = lexidb.open(tmp_path / "two.sqlite").import_words(case(99), "two")
    dataset.run()
    bench.serve(dataset.db.name, "#sets?list=two")
    assert bench.cards() == ["~hus ~huis"] and bench.texts(".gloss bdi") == ["house; family"]
    bench.word("hus").keys("g")
    bench.until(lambda: bench.all("#cognates tr"))
    assert "both have ‘house’" in bench.text("#cognates tr:last-child")
    assert bench.texts("#cognates button") == [*["Take it in", "Join the etyma"] * 3, "Put it out"]
    bench.click("#cognates tr:nth-child(3) button")
    bench.until(lambda: "oog" in bench.cards()[0])
    bench.settle()
    bench.keys(Keys.ENTER)
    bench.until(lambda: bench.text("#progress b") == "3 of 7 meanings reviewed")
    assert (bench.text("h1"), bench.cards()) == ("eye", ["~öga"])
    assert len({cells(dataset, form).sets for form in ("hus", "huis", "oog")}) == 1
    bench.word("öga").keys("g")
    bench.until(lambda: bench.all("#cognates tr"))
    bench.click("#cognates tr:first-child button", "Join the etyma")
    bench.until(lambda: len({cells(dataset, form).sets for form in ("hus", "öga")}) == 1)
    bench.settle()
    page = bench.tab("Files").download("dictionary", "two-dictionary.html")
    assert "<i>oog</i> ‘eye; dot’" in page.read_text("utf-8")
    assert zipfile.is_zipfile(bench.download("'dictionary.docx'", "two-dictionary.docx"))
