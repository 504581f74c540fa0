"""The workbench in each browser, on a server of its own."""

from contextlib import ExitStack

import pytest
from browser_page import Page
from selenium.webdriver import ActionChains, Keys

from benchmarks.browsers import set_window
from benchmarks.serving import serving

DROP = """
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(arguments[1])], arguments[0]));
    const zone = document.querySelector(".drop");
    zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
"""
CARDS = """
    const form = (row) => (row.matches(".own") ? "" : "~") + row.cells[1].firstChild.textContent;
    const cards = [...document.querySelectorAll("#cards table")];
    return cards.map((card) => [...card.rows].map(form).join(" "));
"""


class Workbench(Page):
    def __init__(self, page, stack):
        self.browser, self.downloads, self._stack = page.browser, page.downloads, stack

    def serve(self, db, address="", width=1280, **how):
        self.server = self._stack.enter_context(serving(db, **how))
        self._stack.callback(self.browser.get, "about:blank")
        return self.visit(address, width)

    def visit(self, address, width=1280):
        self.browser.get("about:blank")
        set_window(self.browser, width)
        self.browser.get(self.server.address + address)
        self.settle()
        return self

    def settle(self):
        """Until nothing is being fetched or saved, or a dialog asks for an answer."""
        super().settle()
        is_idle = """return Boolean(document.querySelector('dialog.clash')) ||
            !document.querySelector('[aria-busy], #saving:not(:empty)')"""
        self.until(lambda: self.js(is_idle))
        super().settle()

    def keys(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        self.settle()

    def control(self, key):
        ActionChains(self.browser).key_down(Keys.CONTROL).send_keys(key).key_up(
            Keys.CONTROL
        ).perform()
        self.settle()

    def drop(self, path):
        self.js(DROP, path.name, list(path.read_bytes()))
        self.settle()

    def tab(self, name):
        self.click("#tabs nav a", name)
        return self

    def word(self, *forms):
        for form in forms:
            self.click("#cards .form > bdi", form)
        return self

    def pick(self, label, text):
        self.choose(f"'{label}'", text)
        self.settle()

    def cards(self):
        """The forms on each card, with ~ before those that are not yet her own."""
        return self.js(CARDS)

    def download(self, to, name):
        (path := self.downloads / name).unlink(missing_ok=True)
        self.click(f"[data-format={to}]")
        self.until(
            lambda: path.exists() and path.stat().st_size and not [*self.downloads.glob("*.part")]
        )
        return path


@pytest.fixture
def bench(page):
    with ExitStack() as stack:
        yield Workbench(page, stack)
