"""The view Questions, in each browser."""

from browser_page import ILLEGIBLE

import lexidb as api

ANSWERS = "SELECT answer FROM answers ORDER BY revision"


def test_one_key_answers_and_the_sets_and_the_next_question_follow(bench, lite):
    dataset = api.open(lite.db).sample(judged=False)
    first = dataset.run().ask(limit=1).iloc[0]
    bench.serve(lite.db, f"#questions?list={dataset.name}")
    asked, estimate = bench.text("#question h2"), bench.text("#left")
    assert f"{first.form_a} and {first.language_b} {first.form_b}" in asked
    bench.js("""for (const key of "yn") document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key, bubbles: true }))""")
    bench.settle()
    assert lite.sql(ANSWERS) == [("yes",)]
    assert len(bench.all("#answered li:first-child mark")) == 2
    assert bench.text("#question h2") != asked and bench.text("#left") != estimate
    bench.keys("n")
    bench.keys("u")
    assert lite.sql(ANSWERS) == [("yes",), ("no",), ("unsure",)]
    bench.control("z")
    assert len(lite.sql(ANSWERS)) == 2

    a, b = int(first.word_a), int(first.word_b)
    dataset.edit("answer", a, third := a + 1 + (a + 1 == b), "yes")
    dataset.edit("answer", b, third, "no")
    bench.visit(f"#questions?list={dataset.name}", 390)
    assert "contradict each other" in bench.text(".problem") and bench.js(ILLEGIBLE) == []
    bench.click(".problem button")
    assert not bench.all(".problem")

    bench.click(".modes a", "Loans")
    bench.keys("y")
    assert lite.value("SELECT count(*) FROM lexicon WHERE loan = 1") == 1
    bench.click(".review-head button", "Learn from 1 new answer")
    bench.until(lambda: "Show them" in bench.texts("#news button"))
    bench.click("#news button", "Show them")
    assert "run 2" in bench.text("#left") and not bench.all(".review-head .primary")

    (path := bench.downloads / f"{dataset.name}-questions.xlsx").unlink(missing_ok=True)
    bench.click(".review-head button", "Download for a colleague")
    bench.until(lambda: path.exists() and path.stat().st_size)
    assert "100 question(s) have no answer" in lite("update", dataset.name, path).stdout
