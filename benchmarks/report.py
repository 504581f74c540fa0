"""The report of the largest list beside the sample's: to open it, and to answer a search."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.browsers import PROGRAMS, set_window, start_browser
from benchmarks.harness import ABVD, DATA, command, report

_TIMES = 7
_DRAWN = "requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));"
_OPENED = f"const [done] = arguments, start = 0; {_DRAWN}"
_SEARCHED = f"""
    const [done] = arguments, box = document.querySelector("[name=search]");
    const start = performance.now();
    box.value = "water";
    box.dispatchEvent(new Event("input", {{ bubbles: true }}));
    {_DRAWN}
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
            rows = [(x, *own, sum(own) / sum(times["sample"])) for x, own in times.items()]
            report(program, ("list", "ms to open", "ms to search", "both, by the sample's"), rows)


def _timed(browser: Any, page: Path) -> tuple[float, float]:
    """Until the first sets are drawn; and from a search that is typed at once until its answer."""
    opening, searching = [], []
    for _ in range(_TIMES):
        browser.get("about:blank")
        browser.get(page.as_uri())
        opening.append(browser.execute_async_script(_OPENED))
        searching.append(browser.execute_async_script(_SEARCHED))
    return median(opening), median(searching)
