"""The reader's place, the history and the keyboard."""

import pytest
from report import reports
from report.reports import focus, focused, go, is_in_view, press, views
from selenium.webdriver import Keys

reported, sample, mixtecan = reports.reported, reports.sample, reports.mixtecan

PLACE = """return [
    Math.round(scrollY),
    document.activeElement.outerHTML.replace(/ tabindex="-1"/, ""),
    document.querySelector("section:not([hidden])").innerText.slice(0, 20000),
    [...document.querySelectorAll("section:not([hidden]) :is(.scroller, .distances)")]
        .map((box) => Math.round(box.scrollLeft + box.scrollTop)).filter(Boolean),
]"""


def click_last(page, selector):
    """Gives the place at which the reader was when she clicked."""
    node = page.all(selector)[-1]
    page.js("arguments[0].scrollIntoView({block: 'center'}); arguments[0].focus()", node)
    page.settle()
    place = page.js(PLACE)
    node.click()
    page.settle()
    return place


@pytest.mark.parametrize(
    ("address", "opened", "link"),
    [
        ("sets?meaning=WATER", [".card > .more"], ".card:first-child .language a"),
        ("patterns", [".reflexes .more", "summary", ".links .more"], "details[open] a"),
        ("map?meaning=NIGHT", [".more"], "tbody td:first-child a"),
        ("languages?language=AbasoloValleMixtec", [".more"], "tbody td:last-child a"),
        ("correspondences", [".examples .more"], "tbody tr:first-child .examples a"),
    ],
)
def test_back_returns_to_the_same_place(page, mixtecan, address, opened, link):
    page.open(mixtecan[1], f"#{address}")
    folded = page.text(".area")
    for selector in opened:
        page.click(f".area {selector}")
    assert page.text(".area") != folded
    place = click_last(page, link)
    assert page.js("return location.hash") != f"#{address}"
    page.back()
    assert page.js(PLACE) == place


def test_the_place_is_kept_far_down_the_sets_and_after_another_page(page, mixtecan):
    page.open(mixtecan[1])
    for _ in range(3):
        drawn = len(page.all(".card"))
        page.js("document.querySelector('.end').scrollIntoView()")
        page.until(lambda drawn=drawn: len(page.all(".card")) > drawn)
    click_last(page, ".card > .more")
    row = focused(page).get_attribute("data-key")
    where = f"return document.querySelector('[data-key=\"{row}\"]').getBoundingClientRect().top"
    top = page.js(where)
    page.browser.get("about:blank")
    page.back()
    page.when_read().until(lambda: page.all(f"[data-key='{row}']"))
    assert page.js(where) == pytest.approx(top, abs=1)
    assert focused(page).get_attribute("data-key") == row


def test_an_edit_keeps_what_is_open_and_the_focus(page, mixtecan):
    page.open(mixtecan[1], "#sets?meaning=WATER").click(".card > .more")
    rows = len(page.all(".form"))
    _, button, *_ = click_last(page, ".card:first-child .decide button")
    height = "return arguments[0].getBoundingClientRect().top"
    top = page.js(height, page.all(".card:first-child .decide button")[-1])
    page.type("note", "Checked")
    page.click("dialog .primary")
    page.js("localStorage.clear()")
    assert len(page.all(".form")) == rows and page.texts(".decided") == ["“Checked”"]
    assert page.js(PLACE)[1] == button
    assert page.js(height, focused(page)) == pytest.approx(top, abs=12)


@pytest.mark.parametrize(
    ("view", "control", "right"),
    [
        ("sets", "meaning", "night"),
        ("sets", "language", "Dutch"),
        ("patterns", "other", "Dutch"),
        ("tree", "language", "Dutch"),
        ("languages", "language", "Dutch"),
        ("correspondences", "other", "Dutch"),
    ],
)
def test_a_misspelt_name_leaves_no_view_stuck(page, sample, view, control, right):
    page.open(sample[1], f"#{view}?{control}={right[:3]}x")
    assert "This report has no" in page.text(".area")
    assert "This report has no" not in go(page, view).text(".area")
    page.back()
    page.click(".notice a", right)
    assert page.chosen(control) == right
    page.back()
    page.click(".notice a", "Go on without it")
    assert "This report has no" not in page.text(".area")


def test_the_arrow_keys_in_a_menu_make_one_step_of_the_history(page, sample):
    page.open(sample[1], "#sets")
    focus(page, "[name=meaning]")
    press(page, *[Keys.DOWN] * 4)
    assert page.texts("#list h2 bdi") == page.texts("[name=meaning] option")[4:5]
    page.back()
    assert page.js("return location.hash") == "#sets"


def test_the_focus_is_never_under_a_bar(page, sample):
    page.open(sample[1], "#sets").click(".form bdi")
    for key, holding in ((Keys.DOWN, None), (Keys.TAB, Keys.SHIFT), (Keys.UP, None)):
        for _ in range(45 if key == Keys.DOWN else 28):
            press(page, key, holding=holding)
            assert is_in_view(page, focused(page))
        page.js(
            "document.activeElement.closest('tr, h2, h3').parentNode.querySelector('input').focus()"
        )


def test_a_link_that_is_followed_by_key_hands_on_the_focus(page, sample):
    page.open(sample[1], "#correspondences")
    focus(page, ".examples a")
    press(page, Keys.ENTER)
    assert focused(page) == page.all("tr.sought")[0]


def test_sound_scores_are_read_with_the_keyboard(page, sample):
    matrix = page.open(sample[1], "#sounds").js(
        "return JSON.parse(document.getElementById('data-matrix').text)"
    )
    (first, second, third, *_), scores = matrix["symbols"], matrix["scores"]
    focus(page, "[name=sound]")
    while focused(page).tag_name != "td":
        press(page, Keys.TAB)
    press(page, Keys.DOWN, Keys.RIGHT, Keys.RIGHT)
    wanted = f"{second} : {third} scores {scores[1][2]:.2f}"
    assert focused(page).get_attribute("aria-label") == wanted
    assert float(focused(page).text.replace("−", "-")) == pytest.approx(scores[1][2], abs=0.5)
    page.until(lambda: page.texts("#tooltip") == [wanted])
    assert len(page.all(".matrix [tabindex='0']")) == 1
    page.choose("sound", first)
    assert page.text(".listing td:nth-child(2)") == f"{max(scores[0]):.2f}"


def test_a_pair_of_the_heat_map_is_chosen_with_the_keyboard(page, mixtecan):
    names = page.open(mixtecan[1], "#languages").texts(".rows a")
    focus(page, ".distances")
    press(page, Keys.RIGHT, *[Keys.PAGE_DOWN] * 5, Keys.END)
    assert page.text(".readout").startswith(f"{names[50]} and {names[-1]}")
    assert is_in_view(page, page.all(".mark")[0])
    press(page, Keys.ENTER)
    assert (page.chosen("language"), page.chosen("other")) == (names[50], names[-1])
    assert focused(page) == page.all(".distances")[0] and is_in_view(page, page.all(".mark")[0])


def test_every_control_has_a_name(page, mixtecan):
    nameless = """return [...document.querySelectorAll(
        "section:not([hidden]) :is(a, button, input:not([type=hidden]), select, [tabindex='0'])"
    )].filter((x) => !x.getAttribute("aria-label") && !x.labels?.length
        && (x.matches("select") || !x.textContent.trim())).map((x) => x.outerHTML)"""
    for view in views(page.open(mixtecan[1])):
        assert go(page, view).js(nameless) == []
