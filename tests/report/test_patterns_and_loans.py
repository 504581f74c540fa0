"""Patterns among many languages, the list's own loans, and the accuracy on loans and morphemes."""

import pytest
from lists import write_table
from report import reports
from report.reports import go

reported, mixtecan = reports.reported, reports.mixtecan

ROWS = """return [...document.querySelectorAll("section:not([hidden]) tbody tr")]
    .map((row) => [...row.cells].map((cell) => cell.textContent))"""


def rows(page):
    for _ in page.all("tbody > tr > td > .more"):
        page.click("tbody > tr > td > .more")
    return page.js(ROWS)


def best_attested(lexidb):
    query = "SELECT language FROM patterns GROUP BY language ORDER BY count(*) DESC, language"
    return [name for (name,) in lexidb.sql(query)]


def reflexes(lexidb, language):
    query = f"SELECT pattern_id, segment FROM patterns WHERE language = '{language}' AND sites > 1"
    return {str(key): sound.replace("-", "–") for key, sound in lexidb.sql(query)}


def test_the_reader_chooses_the_columns_of_the_patterns(page, mixtecan):
    lexidb, path = mixtecan
    names = best_attested(lexidb)[:3]
    page.open(path, "#patterns")
    for name in names:
        page.choose("column", name)
        page.click("button", "Add its column")
    page.click(".chip", f"{names.pop(1)} ×")
    page.open(path, page.js("return location.hash"))
    assert page.texts("thead th") == ["Pattern", *names, "Sites", "Sets"]
    shown = rows(page)
    for column, name in enumerate(names, 1):
        assert {row[0]: row[column] for row in shown if row[column]} == reflexes(lexidb, name)
    meaning, forms = page.text(".links small").strip("‘’"), page.texts(".links .word")[:2]
    stored = lexidb.sql(f"SELECT language, form FROM lexicon WHERE meaning = '{meaning}'")
    assert set(zip(names, forms, strict=True)) <= set(map(tuple, stored))
    page.click("[name=differing]")
    assert {row[0] for row in rows(page)} == {x for x, a, b, *_ in shown if a and b and a != b}


def test_one_sound_is_sought_against_another(page, mixtecan):
    lexidb, path = mixtecan
    names = best_attested(lexidb)[:2]
    ours, theirs = (reflexes(lexidb, name) for name in names)
    pairs = {key: (ours[key], theirs[key]) for key in sorted(ours.keys() & theirs.keys())}
    a, b = next(pair for pair in pairs.values() if pair[0] != pair[1])
    page.open(path, "#patterns").choose("language", names[0])
    page.choose("other", names[1])
    page.type("sound", a)
    page.type("against", b)
    assert {row[0] for row in rows(page)} == {key for key, own in pairs.items() if own == (a, b)}


def test_an_exception_says_what_was_expected(page, mixtecan):
    lexidb, path = mixtecan
    query = "SELECT pattern_id, language, segment, expected FROM pattern_exceptions"
    number, language, sound, expected = next(x for x in lexidb.sql(query) if "-" not in x[2:])
    page.open(path, f"#patterns?pattern={number}&columns={language}")
    own = [text for text in page.texts(".exceptions > div") if text.startswith(language)]
    assert any(text.endswith(f" has {sound} where {expected} is expected.") for text in own)


def test_a_sound_is_found_however_it_is_typed(page, reported, tmp_path):
    sounds = ["g", "ts", "t", "tʰ", "kʼ", "tʃ"]
    lines = ["DOCULECT | CONCEPT | TOKENS | COGID"] + [
        f"{language} | m{i}{end} | {sound} aː {end} ã | {10 * i + k + 1}"
        for i, sound in enumerate(sounds)
        for k, end in enumerate("mnl")
        for language in ("Ana", "Bek", "Cor")
    ]
    source = write_table(tmp_path / "list.tsv", "\n".join(lines))
    page.open(reported(("run", source, "--keep-gold"))[1], "#patterns")
    typed = {"ɡ": "g", "t͡s": "ts", "ʦ": "ts", "a:": "aː", "T": "t", "th": "tʰ", "k'": "kʼ"}
    for text, sound in (typed | {"[t͜ʃ]": "tʃ", "*t": "t", "a\u0303": "ã"}).items():
        page.type("sound", text)
        assert (text, set(page.texts("tbody .sound"))) == (text, {sound})
    page.type("sound", "q")
    assert page.text(".notice") == "No word has the sound ‘q’."


def stored_figures(lexidb, name):
    query = f"SELECT metric, value FROM evaluations WHERE metric LIKE '{name}%' AND scope = 'all'"
    found = dict(map(tuple, lexidb.sql(query)))
    return [found.get(f"{name}_{part}") for part in ("precision", "recall", "f")]


def shown_figures(page, title):
    (row,) = (row for row in page.js(ROWS) if row[0] == title)
    return [None if text == "none" else pytest.approx(float(text), abs=6e-4) for text in row[1:]]


def test_the_lists_own_loans_are_shown_with_their_sources_and_the_accuracy(page, reported, data):
    names = "English,German,Polabian,Polish,Czech,French,Latin,Middle High German,Old English"
    lexidb, path = reported(("run", data / "cldf" / "iecor", "--languages", names))
    chosen = "language IN (SELECT language FROM cognate_sets)"
    marked = lexidb.sql(f"SELECT language, form, meaning FROM lexicon WHERE loan AND {chosen}")
    page.open(path, "#loans").choose("show", "Marked in the list")
    shown = {(row[0], row[1]): row[2] for row in rows(page)}
    assert shown.keys() == {(a, f"{form} ‘{meaning}’") for a, form, meaning in marked}
    assert shown["Polabian", "šarp ‘sharp’"].startswith("marked as a loan from Low German scharp")
    page.click(".caption a", "accuracy on loans")
    assert stored_figures(lexidb, "loan") == shown_figures(page, "Loans")
    assert "Loan F" in page.texts("#history th") and "Loan F" in page.texts("dt")


def test_a_donor_in_the_column_of_loans_is_shown(page, reported, tmp_path):
    source = """DOCULECT | CONCEPT | TOKENS | LOAN
        Ana | horse | k a w a j u | Spanish
        Bek | horse | p o t o | yes
        Cor | horse | m i l | 0.8"""
    page.open(reported(("run", write_table(tmp_path / "list.tsv", source), "--scorer", "lcsr"))[1])
    sources = [row[2].removeprefix("marked as a loan") for row in rows(go(page, "loans"))]
    assert sources == [" from Spanish", "", ""]


def test_the_accuracy_on_morphemes_is_shown(page, mixtecan):
    page.open(mixtecan[1], "#accuracy")
    stored = stored_figures(mixtecan[0], "morpheme_bcubed")
    assert None not in stored and stored == shown_figures(page, "Morphemes (B-cubed)")
    assert "Loan F" not in page.text()
