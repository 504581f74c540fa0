"""A report in each browser, used as its reader would."""

import time

import pytest
from selenium.webdriver.support.select import Select

from benchmarks.browsers import PROGRAMS, is_installed, set_window, start_browser
from lexidb.history import trees


class Page:
    def __init__(self, browser, downloads):
        self.browser, self.downloads, self.errors = browser, downloads, []
        browser.script.add_javascript_error_handler(self.errors.append)
        browser.script.add_console_message_handler(self.errors.append)

    def open(self, path, address="", width=1280):
        self.browser.get("about:blank")
        set_window(self.browser, width)
        self.browser.get(path.as_uri() + address)
        return self.when_read()

    def when_read(self):
        self.until(lambda: self.all("main:not([aria-busy])"))
        return self

    def js(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def all(self, selector):
        """In the view that is open."""
        script = "return [...document.querySelectorAll(arguments[0])]"
        return self.js(f"{script}.filter((x) => !x.closest('[hidden]'))", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])]"
        return self.js(
            f"{script}.filter((x) => !x.closest('[hidden]')).map((x) => x.textContent)", selector
        )

    def text(self, selector="section"):
        return self.texts(selector)[0]

    def click(self, selector, text=None):
        found = self.all(selector)[0 if text is None else self.texts(selector).index(text)]
        self.js("arguments[0].scrollIntoView({block: 'center'})", found)
        found.click()
        self.settle()

    def view(self, name):
        self.click(f"nav a[href='#{name}']")
        return self

    def choose(self, name, text):
        Select(self.all(f"[name={name}]")[0]).select_by_visible_text(text)

    def chosen(self, name):
        return self.all(f"[name={name}]")[0].get_property("value")

    def type(self, name, text):
        (box,) = self.all(f"[name={name}]")
        self.js("arguments[0].focus(); arguments[0].select()", box)
        box.send_keys(text)

    def back(self):
        self.browser.back()
        self.settle()

    def settle(self):
        self.browser.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

    def until(self, test):
        deadline = time.monotonic() + 20
        while not (found := test()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return found


@pytest.fixture(autouse=True)
def few_resamplings(monkeypatch):
    monkeypatch.setattr(trees, "RESAMPLINGS", 20)


@pytest.fixture(scope="session", params=list(PROGRAMS))
def open_browser(request, tmp_path_factory):
    if not is_installed(request.param):
        pytest.skip(f"{' or '.join(PROGRAMS[request.param])} is not installed")
    downloads = tmp_path_factory.mktemp("downloads")
    with start_browser(request.param, downloads) as browser:
        yield Page(browser, downloads)


@pytest.fixture
def page(open_browser):
    """It must log nothing. A request, which its policy forbids, would be logged."""
    yield open_browser
    errors, open_browser.errors[:] = open_browser.errors[:], []
    assert errors == []
