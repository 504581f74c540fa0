"""The report in Chromium and Firefox."""

import base64
import io
import re

import pytest
from adaptive.invented import family
from browser_page import ILLEGIBLE
from lists import case, write_table
from pypdf import PdfReader
from report import reports
from report.reports import views

reported, sample, mixtecan, typed = (
    reports.reported,
    reports.sample,
    reports.mixtecan,
    reports.typed,
)

MARKUP = [
    "</script><script>window.hacked=1</script>",
    "<img src=x onerror=window.hacked=1>",
    "<!--<script> $style ${x} &amp; \"'#?=",
    "__proto__",
]


def test_the_address_holds_what_is_shown(page, mixtecan):
    page.open(mixtecan[1]).choose("meaning", "NIGHT")
    address, shown = page.js("return location.hash"), page.text("#list")
    page.open(mixtecan[1], address)
    assert (page.texts("#list h2 bdi"), page.chosen("meaning")) == (["NIGHT"], "NIGHT")
    assert page.text("#list") == shown
    names = page.texts("[name=meaning] option")[1:]
    assert [name[0] for name in names] == sorted(name[0] for name in names)
    assert "has no meaning ‘NOON2’" in page.open(mixtecan[1], "#sets?meaning=NOON2").text()


def test_after_back_the_controls_and_the_data_agree(page, sample):
    page.open(sample[1]).choose("meaning", "night")
    page.type("search", "german")
    page.click("#list a", "its patterns")
    assert "Only the patterns of the set night-1" in page.text()
    page.choose("language", "French")
    page.click(".links a")
    page.back()
    assert page.chosen("language") == "French" and "Only the patterns" not in page.text()
    page.back()
    page.back()
    assert (page.chosen("meaning"), page.chosen("search")) == ("night", "german")
    assert page.texts("#list .picked .form") == ["Nacht"]
    page.back()
    assert (page.chosen("search"), len(page.texts("#list .form"))) == ("", 10)
    page.back()
    assert page.chosen("meaning") == "" and "60 meanings" in page.text("#tally")


def test_the_sets_are_counted_alike_and_drawn_as_they_are_reached(page, sample):
    lexidb, path = sample
    sizes = [
        n
        for (n,) in lexidb.sql("SELECT count(*) FROM cognate_sets WHERE run_id = 2 GROUP BY set_id")
    ]
    shared, lone = len(sizes) - sizes.count(1), sizes.count(1)
    assert f"{shared} cognate sets, and {lone} lone words" in page.open(path).text("header")
    assert page.text("#tally") == f"{shared} cognate sets and {lone} lone words in 60 meanings."
    drawn = len(page.all(".meaning"))
    page.js("document.querySelector('.end').scrollIntoView()")
    page.until(lambda: len(page.all(".meaning")) > drawn)
    top = page.js("return scrollY")
    page.js("location.hash = 'about'")
    page.settle()
    page.back()
    assert drawn < 60 and page.js("return scrollY") == top > 0


def test_the_least_certain_word_is_first(page, mixtecan):
    lexidb, path = mixtecan
    page.open(path).choose("show", "Least certain first")
    lowest = lexidb.sql(
        "SELECT language, form, confidence FROM word_confidence ORDER BY confidence"
    )
    assert (page.text("#list .language"), page.text("#list .form bdi")) == tuple(lowest[0][:2])
    firsts = list(map(float, page.texts("#list tr:first-child .confidence")))
    assert firsts == sorted(firsts) and firsts[0] == pytest.approx(lowest[0][2], abs=0.0051)


def test_the_search_finds_what_people_type(page, typed):
    label = typed[0].value("SELECT label FROM cognate_sets WHERE form = 'ranum'")
    wanted = {
        "French, night": "nuit",
        "french NUIT ‘night’": "nuit",
        "glowa": "głowa",
        "Fuss": "Fuß",
        "k'am": "k’am",
        "K’iche’": "k’am",
        "kam": "k’am",
        "naxt": "Nacht",
        "Nacht?": "Nacht",
        "French night?": "nuit",
        "French:night": "nuit",
        "ɡwova": "głowa",
        "fu:s": "Fuß",
        "*nuit!": "nuit",
        f"Set {label}": "danum",
    }
    page.open(typed[1])
    for query, form in wanted.items():
        page.type("search", query)
        found = page.texts("#list .picked .form bdi") or page.texts("#list .form bdi")
        assert (query, found[:1]) == (query, [form])
    page.type("search", "zzz")
    assert page.text("#tally") == "No word matches."


def test_a_pair_is_found_among_many_languages(page, mixtecan):
    lexidb, path = mixtecan
    a, b = "AbasoloValleMixtec", "SanJuanCopalaTriqui"
    page.open(path).view("languages")
    assert len(page.texts(".rows a")) == 110 and page.texts(".rows a") == page.texts(".columns a")
    page.choose("language", a)
    page.choose("other", b)
    pair = f"language_a = '{a}' AND language_b = '{b}'"
    ((cognate, meanings),) = lexidb.sql(f"SELECT cognate, meanings FROM distances WHERE {pair}")
    assert f"{cognate} of {meanings} meanings" in page.text("tbody tr")
    assert page.texts(".distances .picked") == [b, a]
    page.click("h2 a", "on the map")
    assert page.text(".named") == f"{a} " and page.all(".map .sought")
    page.choose("meaning", "NIGHT")
    assert "night-1" in page.texts(".caption a") and len(page.all(".map .spot")) > 100


def test_an_example_of_a_correspondence_leads_to_its_set(page, sample):
    lexidb, path = sample
    page.open(path).view("correspondences").choose("language", "English")
    page.choose("other", "German")
    pair = "run_id = 2 AND language_a = 'English' AND language_b = 'German'"
    stored = lexidb.sql(f"SELECT sound_a, sound_b, count FROM correspondences WHERE {pair}")
    shown = zip(page.texts(".pair"), page.texts(".figure"), strict=True)
    assert sorted(shown) == sorted((f"{a} : {b}".replace("-", "–"), str(n)) for a, b, n in stored)
    word = page.text(".examples .word")
    page.click(".examples .word")
    which = f"WHERE run_id = 2 AND form = '{word}' AND language = 'English'"
    label = lexidb.value(f"SELECT label FROM cognate_sets {which}")
    row = lexidb.value(f"SELECT alignment FROM alignments {which}")
    assert page.texts(".card:has(tr) h3 > a") == [f"Set {label}"]
    assert page.texts(".sought .sound") == row.replace("-", "–").split()


def test_marked_loans_are_shown_and_are_in_no_correspondence(page, lite, tmp_path):
    lines = ["DOCULECT | CONCEPT | TOKENS | LOAN"]
    for language, meaning, word, _ in family(2, kept=1):
        is_loan = int(meaning[1:]) < 3
        lines.append(f"{language} | {meaning} | {' '.join(word)} {'ʃ' * is_loan} | {int(is_loan)}")
    lite("run", write_table(tmp_path / "list.tsv", "\n".join(lines)))
    lite("report", 1, "-o", tmp_path / "report.html")
    page.open(tmp_path / "report.html")
    assert page.texts("tr .tag")[:2] == ["marked loan"] * 2
    stored = lite.sql("SELECT sound_a, sound_b, count FROM correspondences WHERE language_a = 'L0'")
    shown = sorted(
        zip(page.view("correspondences").texts(".pair"), page.texts(".figure"), strict=True)
    )
    assert shown == sorted((f"{a} : {b}", str(n)) for a, b, n in stored)
    assert "p : f" in dict(shown) and "ʃ : ʃ" not in dict(shown)
    assert page.view("loans").text().count("marked as a loan") == 6


def test_bracketed_columns_are_shown_apart_and_are_in_no_correspondence(page, lite, tmp_path):
    lite("run", case(95), "--keep-gold")
    lite("report", 1, "-o", tmp_path / "report.html")
    page.open(tmp_path / "report.html")
    assert sorted(page.texts(".card .sound.aside")[:6]) == sorted("tamu––")
    assert page.view("correspondences").texts(".pair") == ["a : a", "r : l"]


def test_a_disagreement_shows_both_groupings(page, reported, tmp_path):
    source = """DOCULECT | CONCEPT | TOKENS | COGID
        Ana | hand | l i m a | 1
        Bek | hand | l i m e | 1
        Cor | hand | l i m o | 2
        Dun | hand | k o t u | 2"""
    _, path = reported(("run", write_table(tmp_path / "list.tsv", source), "--scorer", "lcsr"))
    page.open(path).choose("show", "Where gold disagrees")
    sides = [page.texts(f".groupings .halves > :nth-child({n}) .uses") for n in (1, 2)]
    assert [[sorted(re.findall("[A-Z]..", own)) for own in side] for side in sides] == [
        [["Ana", "Bek", "Cor"], ["Dun"]],
        [["Ana", "Bek"], ["Cor", "Dun"]],
    ]


def test_all_that_is_selected_is_printed(page, reported, table):
    rows = (f"{x} m{number}x lima" for number in range(170) for x in ("English", "Dutch"))
    _, path = reported(("run", table(*rows, "English other kotu"), "--scorer", "lcsr"))
    page.open(path).choose("language", "Dutch")
    drawn = len(page.all(".meaning"))
    pages = PdfReader(io.BytesIO(base64.b64decode(page.browser.print_page()))).pages
    text = "".join(own.extract_text() for own in pages)
    assert drawn < 60 and len(set(re.findall(r"m\d+x", text))) == 170 and "kotu" not in text


def test_every_view_is_legible_on_a_phone(page, sample, mixtecan):
    more = (
        "sets?show=disputed",
        "sounds?sound=a",
        "map?meaning=NIGHT",
        "languages?language=AbasoloValleMixtec",
    )
    for path, addresses in ((sample[1], ()), (mixtecan[1], more)):
        for address in (*views(page.open(path, width=390)), *addresses):
            page.js("location.hash = arguments[0]", address)
            page.settle()
            assert (address, page.js(ILLEGIBLE)) == (address, [])


@pytest.mark.parametrize(
    ("command", "view", "says"),
    [
        (("run", case(13), "--keep-gold"), "about", "--keep-gold.*no test of it"),
        (("run", case(13), "--keep-every", 2), "about", "--keep-every 2.*only the other meanings"),
        (
            ("induce", case(13), "--new-languages", "New"),
            "about",
            "--new-languagesNew.*figures count",
        ),
        (("run", case(19)), "accuracy", "had no judgements"),
        (("run", case(2), "--partition", "none"), "sets", "made no sets"),
        (("run", case(14)), "tree", "no evidence of kinship"),
        (("induce", case(16)), "sets", "‘hand’"),
        (("induce", case(2), "--constraints", "none"), "accuracy", "only the links"),
    ],
)
def test_every_kind_of_run_has_a_report_that_says_what_it_was(page, reported, command, view, says):
    page.open(reported((*command, "--scorer", "lcsr"))[1])
    for other in views(page):
        page.js("location.hash = arguments[0]", other)
        page.settle()
        assert page.text(".area")
    assert re.search(says, page.view(view).text())


def test_figures_are_explained_and_every_link_leads_somewhere(page, sample, typed):
    text = page.open(sample[1], "#accuracy").text()
    assert len(page.all(".curve")) == len(page.all("#history tbody tr")) == 2
    assert set(page.texts("#history th")[-4:]) <= set(page.texts("dt")) and "gold, which is" in text
    assert len(page.view("tree").all(".name")) == 9 and "100" in page.texts(".support")
    assert "no relative shown: Finnish" in page.text()
    follow = """
        const dead = [];
        function go(address) {
          history.replaceState(null, "", address);
          dispatchEvent(new Event("hashchange"));
        }
        for (const { hash } of [...document.querySelectorAll("nav a")]) {
          go(hash);
          const links = [...document.querySelectorAll("section:not([hidden]) a")];
          for (const own of links.slice(0, 12).map((x) => x.getAttribute("href"))) {
            go(own);
            const shown = document.querySelector("section:not([hidden])");
            const isEmpty = /No word matches|This report has no/.test(shown.textContent);
            if (isEmpty || !own.startsWith(`#${shown.dataset.view}`)) dead.push(own);
          }
        }
        return dead;
    """
    assert page.js(follow) == page.open(typed[1]).js(follow) == []


def test_markup_in_words_and_names_stays_text(page, reported, tmp_path):
    rows = [f"{a} | {b} | {a} | m a t a | {b}" for a in MARKUP for b in MARKUP]
    lines = [f"@citation: {MARKUP[0]}", "DOCULECT | CONCEPT | FORM | TOKENS | COGID", *rows]
    source, name = write_table(tmp_path / "list.tsv", "\n".join(lines)), f"</title>{MARKUP[0]}"
    page.open(reported(("import", source, "--name", name), ("run", name, "--scorer", "lcsr"))[1])
    assert page.browser.title == f"{name}: run 1"
    assert (page.texts("#list .form"), page.texts("#list h2")) == (MARKUP * 4, MARKUP)
    page.click("#list h2 a", MARKUP[2])
    assert page.chosen("meaning") == MARKUP[2]
    for view in ("correspondences", "tree", "languages", "about"):
        assert MARKUP[0] in page.view(view).text()
    scripts = "document.querySelectorAll('script:not([id])').length"
    assert page.js(f"return [window.hacked, {scripts}, document.images.length]") == [None, 1, 0]


def test_patterns_morphemes_word_families_and_loans_are_shown(page, sample, typed):
    page.open(sample[1], "#patterns").choose("language", "German")
    page.type("sound", "z")
    assert page.texts("tbody tr:first-child .sound")[:3] == ["t", "z", "t"]
    page.open(typed[1])
    assert (page.texts(".parts mark"), page.texts("tr:has(.tag) th")) == (
        ["kiles", "kires"],
        ["Bek"],
    )
    assert "danum ‘water’" in page.view("families").text()
    assert "marked as a loan" in page.view("loans").text()
