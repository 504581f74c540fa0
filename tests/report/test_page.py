"""The report in a browser."""

import shutil

import pytest
from lists import case, write_table
from playwright.sync_api import expect, sync_playwright

SECTIONS = ["sets", "correspondences", "sounds", "tree", "accuracy", "about"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
MARKUP = [
    "</script><script>window.hacked=1</script>",
    "<img src=x onerror=window.hacked=1>",
    "<!--<script> $style ${x} &amp; \"'",
    "__proto__",
]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def report(browser, lite, tmp_path):
    """Opens the latest run's report. The page must ask for nothing else, and log nothing."""
    path, requests, errors = tmp_path / "report.html", set(), []
    page = browser.new_page(offline=True)
    page.on("request", lambda request: requests.add(request.url.partition("#")[0]))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))

    def show():
        lite("report", "latest", "-o", path)
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert (errors, requests) == ([], {path.as_uri()})


def section(page, name):
    page.click(f"nav a[href='#{name}']")
    found = page.locator(f"[data-section={name}]")
    expect(found).to_be_visible()
    return found


def test_browsing_the_sets(lite, report):
    lite("run", "sample", "--scorer", "lcsr")
    page, sets = report(), lite.value("SELECT count(DISTINCT set_id) FROM cognate_sets")
    expect(page.locator("#tally")).to_have_text(f"{sets} sets in 60 meanings")
    headings = page.locator("#list h2")
    drawn = headings.count()
    assert drawn < 60
    page.locator(".end").scroll_into_view_if_needed()
    expect(headings.nth(drawn)).to_be_attached()

    page.get_by_label("Search").fill("french MERE")
    expect(page.locator("#list .picked .form bdi")).to_have_text(["mère"])
    stored = lite.value("SELECT alignment FROM alignments WHERE form = 'mère'")
    cells = page.locator("#list .picked .sound")
    expect(cells).to_have_text(stored.replace("-", "–").split())
    expect(cells.first).to_have_class("sound nasal")
    headings.get_by_role("button").click()
    expect(page.locator("#list .form")).to_have_count(10)
    page.get_by_label("Search").fill("zzz")
    expect(page.locator("#tally")).to_have_text("No word matches")

    page.get_by_label("Search").fill("")
    page.get_by_label("Show").select_option("disputed")
    assert page.locator(".card").count() == page.locator(".card:has(.disputed)").count() > 0
    page.get_by_label("Show").select_option("unsure")
    lowest = lite.sql("SELECT meaning FROM word_confidence ORDER BY round(confidence, 2), word_id")
    expect(headings.first.locator("bdi")).to_have_text(lowest[0][0])


def test_the_evidence_is_that_of_the_views(lite, report):
    lite("run", "sample", "--scorer", "nedit")
    lite("run", "sample")
    page = report()
    found = section(page, "correspondences")
    page.get_by_label("First language").select_option(label="English")
    page.get_by_label("Second language").select_option(label="German")
    shown = zip(*(found.locator(x).all_text_contents() for x in (".pair", ".figure")), strict=True)
    pair = "run_id = 2 AND language_a = 'English' AND language_b = 'German'"
    stored = lite.sql(f"SELECT sound_a, sound_b, count FROM correspondences WHERE {pair}")
    assert sorted(shown) == sorted((f"{a} : {b}".replace("-", "–"), str(n)) for a, b, n in stored)

    section(page, "sounds").locator("td[style]").first.hover()
    expect(page.get_by_role("tooltip")).to_contain_text("p : p scores")

    found = section(page, "tree")
    expect(found.locator(".tree text:not(.tick)")).to_have_count(10)
    a, b = found.locator(".tree text").all_text_contents()[:10:9]
    found.locator("canvas").hover(
        position={"x": found.locator("canvas").bounding_box()["width"] - 3, "y": 3}
    )
    pair = f"run_id = 2 AND language_a = '{a}' AND language_b = '{b}'"
    cognate = lite.value(f"SELECT cognate FROM distances WHERE {pair}")
    expect(page.get_by_role("tooltip")).to_contain_text(f"cognates in {cognate} of 60 meanings")

    found = section(page, "accuracy")
    expect(found.locator(".curve")).to_have_count(2)
    expect(found.locator("#history tbody tr")).to_have_count(2)

    page.set_viewport_size({"width": 360, "height": 700})
    for name in SECTIONS:
        section(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_markup_in_words_and_names_stays_text(lite, report, tmp_path):
    rows = [f"{a} | {b} | {a} | m a t a | {b}" for a in MARKUP for b in MARKUP]
    text = "\n".join(
        [f"@citation: {MARKUP[0]}", "DOCULECT | CONCEPT | FORM | TOKENS | COGID", *rows]
    )
    lite("import", write_table(tmp_path / "list.tsv", text), "--name", f"</title>{MARKUP[0]}")
    lite("run", f"</title>{MARKUP[0]}", "--scorer", "lcsr")
    page = report()
    assert page.title() == f"</title>{MARKUP[0]}: run 1"
    expect(page.locator("#list .form")).to_have_text(MARKUP * 4)
    expect(page.locator("#list h2")).to_have_text(MARKUP)
    page.get_by_label("Search").fill("<script>window")
    expect(page.locator("#tally")).to_have_text("4 sets in 4 meanings")
    for name in ("correspondences", "tree", "about"):
        expect(section(page, name)).to_contain_text(MARKUP[0])
    assert page.evaluate("[window.hacked, document.scripts.length, document.images.length]") == [
        *(None, 2, 0)
    ]


@pytest.mark.parametrize(
    ("command", "name", "says"),
    [
        (["run", case(19)], "accuracy", "had no judgements"),
        (["run", case(13), "--keep-gold"], "sets", "given"),
        (["run", case(2), "--partition", "none"], "sets", "made no sets"),
        (["run", case(14)], "tree", "Left out"),
        (["induce", case(16)], "sets", "‘hand’"),
        (["induce", case(2), "--constraints", "none"], "accuracy", "only the links"),
    ],
)
def test_every_kind_of_run_has_a_report(lite, report, command, name, says):
    lite(*command, "--scorer", "lcsr")
    page = report()
    for other in SECTIONS:
        expect(section(page, other)).not_to_be_empty()
    expect(section(page, name)).to_contain_text(says)


def test_a_pattern_leads_to_its_sets(report, lite):
    lite("run", "sample", "--keep-gold", "--languages", "English,German,Dutch")
    patterns = section(page := report(), "patterns")
    patterns.get_by_label("Language").select_option(label="German")
    patterns.get_by_label("Sound", exact=True).fill("z")
    expect(patterns.locator("tbody tr").first.locator(".sound")).to_have_text(["t", "z", "t"])
    patterns.get_by_role("link", name="tongue").click()
    expect(page.locator("#list .card .form").first).to_have_text("tongue")
    expect(page.locator("#list .card")).to_have_count(1)


def test_morphemes_word_families_and_loans_are_shown(report, lite, tmp_path):
    words = """
        DOCULECT | CONCEPT | TOKENS | LOAN
        Ana | water | d a n u m |
        Bek | water | r a n u m | yes
        Ana | tear | d a n u m + k i l e s |
        Bek | tear | k i r e s + p o h o |
    """
    lite("run", write_table(tmp_path / "list.tsv", words), "--keep-gold")
    page = report()
    expect(page.locator(".parts mark")).to_have_text(["kiles", "kires"])
    expect(page.locator("tr:has(.loan) th")).to_have_text(["Bek"])
    expect(section(page, "families")).to_contain_text("danum ‘water’")
    expect(section(page, "loans")).to_contain_text("marked as a loan")
