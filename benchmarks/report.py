"""The report of the largest list beside the sample's: to open it, and to answer a search."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.browsers import PROGRAMS, set_window, start_browser
from benchmarks.harness import ABVD, DATA, command, report

_TIMES = 7
_OPENED = """
    const [done] = arguments;
    new PerformanceObserver((seen) => {
      const [paint] = seen.getEntriesByName("first-contentful-paint");
      if (paint) setTimeout(done, 300, document.querySelector(".card") && paint.startTime);
    }).observe({ type: "paint", buffered: true });
"""
_SEARCHED = """
    const [done] = arguments, box = document.querySelector("[name=search]");
    const tally = document.querySelector("#tally"), start = performance.now();
    box.value = "water";
    box.dispatchEvent(new Event("input", { bubbles: true }));
    (function wait() {
      if (tally.isConnected) return setTimeout(wait);
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    })();
"""


def main() -> None:
    with TemporaryDirectory() as name:
        folder, written = Path(name), []
        lists = {"sample": "sample", "IE-CoR": DATA / "cldf/iecor", "ABVD": ABVD}
        for title, source in lists.items():
            command(db := f"{name}/{title}.sqlite", "run", source)
            cost = command(db, "report", 1, "-o", page := folder / f"{title}.html")
            written.append((title, page.stat().st_size / 1e6, cost.cpu, cost.megabytes))
        report("Writing the report", ("list", "MB", "CPU s", "peak MB"), written)
        for program in PROGRAMS:
            with start_browser(program, folder) as browser:
                set_window(browser, 1280)
                times = {title: _timed(browser, folder / f"{title}.html") for title in lists}
            opening, searching = times["sample"]
            rows = [(x, a, a / opening, b, b / searching) for x, (a, b) in times.items()]
            report(program, ("list", "ms to open", "ratio", "ms to search", "its ratio"), rows)


def _timed(browser: Any, page: Path) -> tuple[float, float]:
    """Until the first sets are painted; and for a search, 0.3 s later, until its answer is."""
    opening, searching = [], []
    for _ in range(_TIMES):
        browser.get("about:blank")
        browser.get(page.as_uri())
        opening.append(browser.execute_async_script(_OPENED))
        searching.append(browser.execute_async_script(_SEARCHED))
    return median(opening), median(searching)
