"""The reports that the browser tests open, and ways of using them."""

from functools import cache

import pytest
from command_line import CommandLine
from lists import write_table
from selenium.webdriver import ActionChains

MEANINGS = "MOTHER,FATHER,NIGHT,HAND,FOOT,WATER,FIRE,DOG,TOMATO,SCORPION,BEE,WOMAN,SHEEP,PLAIN"
TYPED = """
    DOCULECT | CONCEPT | FORM | TOKENS | LOAN
    Polish | head | głowa | g w o v a |
    German | foot | Fuß | f uː s |
    K'iche' | road | k’am | kʼ a m |
    French | nightmare | cauchemar | k o ʃ m a ʁ |
    French | night | nuit | n ɥ i |
    German | night | Nacht | n a x t |
    Ana | water | danum | d a n u m |
    Bek | water | ranum | r a n u m | yes
    Ana | tear | danum-kiles | d a n u m + k i l e s |
    Bek | tear | kires-poho | k i r e s + p o h o |"""
_IS_IN_VIEW = """
    const box = arguments[0].getBoundingClientRect();
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    const cover = document.elementFromPoint(x, y)?.closest(".toolbar, .actions, .rows, .columns");
    return x > 0 && y > 0 && x < innerWidth && y < innerHeight && !cover;
"""


@pytest.fixture(scope="module")
def reported(tmp_path_factory):
    """The database and the report of the last of some commands. Each is made once."""

    @cache
    def make(*commands):
        folder = tmp_path_factory.mktemp("report")
        lexidb = CommandLine(str(folder / "lexidb.sqlite"))
        for command in commands:
            lexidb(*command)
        lexidb("report", "latest", "-o", folder / "report.html")
        return lexidb, folder / "report.html"

    return make


@pytest.fixture
def sample(reported):
    return reported(("run", "sample", "--scorer", "nedit"), ("run", "sample"))


@pytest.fixture
def mixtecan(reported, data):
    return reported(("run", data / "cldf" / "mixtecan", "--meanings", MEANINGS))


@pytest.fixture(scope="module")
def typed(reported, tmp_path_factory):
    path = write_table(tmp_path_factory.mktemp("typed") / "typed.tsv", TYPED)
    return reported(("run", path, "--keep-gold"))


def views(page):
    return page.js("return [...document.querySelectorAll('nav a')].map((x) => x.hash.slice(1))")


def go(page, address):
    page.js("location.hash = arguments[0]", address)
    page.settle()
    return page


def press(page, *keys, holding=None):
    for key in keys:
        chain = ActionChains(page.browser)
        if holding:
            chain.key_down(holding).send_keys(key).key_up(holding).perform()
        else:
            chain.send_keys(key).perform()
        page.settle()


def focus(page, selector):
    page.js("arguments[0].focus()", page.all(selector)[0])


def focused(page):
    return page.browser.switch_to.active_element


def is_in_view(page, node):
    """Within the window, and under no bar."""
    return page.js(_IS_IN_VIEW, node)


def downloaded(page, name, button, ending):
    path = page.downloads / name
    path.unlink(missing_ok=True)
    page.click(button)
    page.until(lambda: path.exists() and path.read_bytes().endswith(ending))
    return path
