"""How long the workbench takes to open a meaning and to save an edit, in short and long lists."""

import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import lexidb
from benchmarks.browsers import set_window, start_browser
from benchmarks.harness import ABVD, DATA, ROOT, command, report
from benchmarks.serving import serving

LISTS = {
    "sample": ROOT / "seeds/sample.tsv",
    "abvd": ABVD,
    "pama-nyungan": DATA / "test/pama-nyungan.tsv",
}
LABELS = {
    "sample": ["COGID"],
    "abvd": ["cognate_class"],
    "pama-nyungan": ["COGID", "COGNATE_CLASS"],
}
MEANINGS = 20

# Each step gives the milliseconds from the user's act until the result is on the screen, and those
# of the first request that it made.
STEP = """
    const [step, meaning, done] = arguments;
    const press = (key) =>
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    const firstOf = (card) => document.querySelectorAll("#cards .card")[card].querySelector("tr");
    const frame = () => new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
    (async () => {
      while (document.querySelector("[aria-busy]")) await frame();
      if (step === "merge") firstOf(1).click();
      if (!["open", "undo", "confirm"].includes(step)) firstOf(0).click();
      await new Promise((next) => setTimeout(next, 150));
      performance.clearResourceTimings();
      const [start, drawn] = [performance.now(), new Promise((next) =>
        new MutationObserver(next).observe(document.getElementById("cards"), { childList: true }))];
      const asked = new URLSearchParams({ meaning });
      if (step === "open") location.hash = location.hash.replace(/meaning=.*/, asked);
      else if (step === "undo") document.querySelector("#tools button").click();
      else press({ merge: "m", split: "s", loan: "l", confirm: "Enter" }[step]);
      await drawn;
      await frame();
      const time = performance.now() - start;
      const requests = performance.getEntriesByType("resource");
      done([time, requests.find((x) => !x.name.includes("status")).duration]);
    })();
"""
STEPS = {
    "open": "open a meaning",
    "merge": "merge two sets",
    "split": "split a word off",
    "loan": "mark a loan",
    "undo": "undo",
    "confirm": "confirm, and open the next",
}

ANSWER = """
    const [key, done] = arguments;
    const frame = () => new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
    (async () => {
      while (document.querySelector("[aria-busy]") || !document.getElementById("question"))
        await frame();
      const [start, drawn] = [performance.now(), new Promise((next) =>
        new MutationObserver(next).observe(document.getElementById("main"), { childList: true }))];
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      await drawn;
      await frame();
      const asked = performance.now() - start;
      while (!document.getElementById("answered")) await frame();
      done([asked, performance.now() - start]);
    })();
"""
QUESTIONED = {"iecor": DATA / "cldf/iecor", "abvd": ABVD, "pama-nyungan": LISTS["pama-nyungan"]}


def questions(browser: Any, folder: Path, name: str) -> tuple[object, ...]:
    """The run sees none of the list's sets. A thousand answers are stored before the timed ones."""
    db = str(folder / f"{name}-questions.sqlite")
    command(db, "import", QUESTIONED[name], "--name", name)
    run, ask = command(db, "run", name).wall, command(db, "ask").wall
    asked = lexidb.open(db).run().ask(limit=1000)
    said = asked.probability.ge(0.5).map({True: "yes", False: "no"})
    lexidb.open(db)[name].update(asked.assign(answer=said))
    with serving(db) as server:
        start = time.monotonic()
        browser.get(f"{server.address}#questions?list={name}")
        times = [browser.execute_async_script(ANSWER, "u")]
        first = time.monotonic() - start
        times += [browser.execute_async_script(ANSWER, key) for key in "ynn" * 10]
        browser.get("about:blank")
    question, sets = map(median, zip(*times, strict=True))
    return name, run, ask, first, round(question), f"1/{1000 * run / question:.0f}", round(sets)


def main() -> None:
    with TemporaryDirectory() as name, start_browser("chromium", Path(name)) as browser:
        set_window(browser, 1280)
        report(
            "Questions, in seconds; and from a key press until the next question and the sets show",
            ("list", "run", "lexidb ask", "first question", "next, ms", "of the run", "sets, ms"),
            [questions(browser, Path(name), own) for own in QUESTIONED],
        )
        for judged in (True, False):
            found = {own: measure(browser, Path(name), own, judged) for own in LISTS}
            for at, what in enumerate(("until it is on the screen", "of the request alone")):
                rows = [
                    (
                        title,
                        *(round(own[step][at]) for own in found.values()),
                        found["abvd"][step][at] / found["sample"][step][at],
                    )
                    for step, title in STEPS.items()
                ]
                kind = "with their own sets" if judged else "with only a run's proposals"
                report(
                    f"Milliseconds {what}, in lists {kind}",
                    ("action", *LISTS, "ABVD / sample"),
                    rows,
                )
            rows = [
                (own, round(x["process"][0]), *(x["loan"][at] / x["process"][0] for at in (0, 1)))
                for own, x in found.items()
            ]
            report(
                "Marking a loan beside `lexidb edit`",
                ("list", "process, ms", "on the screen", "request"),
                rows,
            )


def measure(browser: Any, folder: Path, name: str, judged: bool) -> dict[str, list[float]]:
    """The medians over meanings from all through the list."""
    db = str(folder / f"{name}-{judged}.sqlite")
    options = lexidb.ReadOptions(ignore=[] if judged else LABELS[name])
    dataset = lexidb.open(db).import_words(LISTS[name], name, options=options)
    run = dataset.run().id
    meanings = [own.name for own in dataset.overview().meanings]
    chosen = meanings[:: len(meanings) // MEANINGS]
    chosen = [
        x
        for x in chosen
        if dataset.review(x, run=run).sets[1:] and dataset.review(x, run=run).sets[0].words[1:]
    ]
    times = defaultdict(list)
    with serving(db) as server:
        browser.get(f"{server.address}#sets?list={name}&meaning={meanings[-1]}")
        for meaning in chosen:
            for step in STEPS:
                times[step].append(browser.execute_async_script(STEP, step, meaning))
        browser.get("about:blank")
    edits = (command(db, "edit", name, "set", word, "loan=yes") for word in range(1, 6))
    times["process"] = [[1000 * cost.wall] for cost in edits]
    return {step: list(map(median, zip(*own, strict=True))) for step, own in times.items()}
