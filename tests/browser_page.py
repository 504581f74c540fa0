"""A page in a browser, used as a person would."""

import time

from selenium.common import JavascriptException
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.browsers import set_window

ILLEGIBLE = """
    const boxes = [], faults = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && boxes.length < 900) {
      const node = walker.currentNode, parent = node.parentElement;
      if (!parent.checkVisibility() || parent.closest("select, .distances, code, .sheet")) continue;
      for (const { 0: word, index } of node.data.matchAll(/[\\p{L}\\p{N}]+/gu)) {
        const range = new Range();
        range.setStart(node, index), range.setEnd(node, index + word.length);
        const [box, ...more] = range.getClientRects();
        if (!box) continue;
        if (more.some((own) => own.width && own.top > box.top + 8)) faults.push(`broken ${word}`);
        const common = (own, from, to) =>
          Math.min(box[to], own[to]) - Math.max(box[from], own[from]);
        const meets = ([other, own]) =>
          other !== node && common(own, "left", "right") > 2 && common(own, "top", "bottom") > 5;
        if (boxes.some(meets)) faults.push(`overprinted ${word}`);
        boxes.push([node, box]);
      }
    }
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth > clientWidth ? ["too wide"] : faults;
"""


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

    def reach(self, selector, text):
        found = self.all(selector)[0 if text is None else self.texts(selector).index(text)]
        self.js("arguments[0].scrollIntoView({block: 'center'})", found)
        return found

    def click(self, selector, text=None):
        self.reach(selector, text).click()
        self.settle()

    def follow(self, selector, text=None):
        """A link to another document. A script fails if it runs while this one is unloaded."""
        path, link = self.js("return location.pathname"), self.reach(selector, text)
        link.click()
        has_come = "return location.pathname !== arguments[0] && document.readyState === 'complete'"
        wait = WebDriverWait(self.browser, 120, 0.05, [JavascriptException])
        wait.until(lambda _: self.js(has_come, path))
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
        deadline = time.monotonic() + 120  # A first run compiles its kernels.
        while not (found := test()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return found
