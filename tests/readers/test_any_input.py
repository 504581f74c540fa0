"""Whatever a file holds, reading it gives words or an error meant for the user."""

import shutil
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lists import case, read

from lexidb.errors import LexidbError
from lexidb.readers import FORMATS, ReadOptions

DYEN = """a 001 ALL
b                      200
c                         200  3  400
  001 73 Ossetic         IUYL, IUYLDAER
b                      400
  001 74 Afghan          (A) TOL
"""
KESSLER = """<COMPARANDA><CONCEPT ID="all">
<ENG ORTH="all" COGN_PROB="ger"><WORD PHON="ɔ l"/></ENG>
<GER ORTH="alle"><WORD PHON="a l ə"/><NOTE>old</NOTE></GER>
</CONCEPT></COMPARANDA>
"""
SEEDS = [DYEN, KESSLER, *(case(n).read_text("utf-8") for n in (5, 7, 8, 17, 19, 23))]
MARKS = st.text('\t\n\r,;|"#@<>()[]{}/?-+_ 01²aɡ%~$.:', max_size=4) | st.text(max_size=4)
HEADERS = "ID DOCULECT CONCEPT FORM IPA TOKENS COGID COGIDS Ana Ana# Word # hand lima 1"
CELLS = st.sampled_from([*HEADERS.split(), ""]) | MARKS
TABLES = st.lists(st.lists(CELLS, max_size=5).map("\t".join), max_size=5).map("\n".join)
OPTIONS = st.builds(
    ReadOptions,
    format=st.none() | st.none() | st.sampled_from(list(FORMATS)),
    encoding=st.just("utf-8"),
    language=st.sampled_from([None, None, "Ana"]),
    no_meanings=st.booleans(),
)


@st.composite
def damaged(draw, originals, insertions=MARKS):
    content = draw(st.sampled_from(originals))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        content = content[:start] + draw(insertions) + content[start + draw(st.integers(0, 9)) :]
    return content


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("any")


def check(path, options):
    with suppress(LexidbError):
        word_list = read(path, options)
        assert word_list.words
        for word in word_list.words:
            assert word.language and word.meaning and word.form and word.source_id
            assert (word.phonetic or word.spelling).segments
        members = {m.word for s in word_list.sets for m in s.members}
        assert members | word_list.judged <= set(range(len(word_list.words)))


@settings(max_examples=500)
@given(damaged(SEEDS) | TABLES | st.text(), OPTIONS)
def test_any_text(scratch, text, options):
    (scratch / "list.txt").write_bytes(text.encode())
    check(scratch / "list.txt", options)


@given(st.binary() | damaged([case(22).read_bytes()], st.binary(max_size=9)))
def test_any_bytes(scratch, content):
    (scratch / "list.xlsx").write_bytes(content)
    check(scratch / "list.xlsx", ReadOptions())


@settings(max_examples=100)
@given(st.data(), st.sampled_from(["forms.csv", "cognates.csv", "Wordlist-metadata.json"]))
def test_any_cldf(scratch, data, name):
    folder = shutil.copytree(case(26), scratch / "cldf", dirs_exist_ok=True)
    text = data.draw(damaged([(folder / name).read_text("utf-8")]))
    (folder / name).write_bytes(text.encode())
    check(folder, ReadOptions())
