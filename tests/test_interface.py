"""The commands, options, Python names and views of release 0.2.0 are all still there."""

import inspect
import re
import tomllib
from operator import attrgetter
from pathlib import Path

import pytest

import lexidb as api

EARLIER = tomllib.loads((Path(__file__).parent / "interface-0.2.0.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("command", "options"), EARLIER["commands"].items(), ids=EARLIER["commands"]
)
def test_a_command_has_its_options(lite, command, options):
    lines = re.findall(r"^  (-.*?)(?:  |$)", lite(*command.split(), "--help").stdout, re.MULTILINE)
    assert {*options.split(), "--help"} <= set(re.findall(r"-[\w-]+", " ".join(lines)))


@pytest.mark.parametrize("name", EARLIER["python"])
def test_a_python_call_is_still_understood(name):
    positional, _, keywords = map(str.split, EARLIER["python"][name].partition("*"))
    signature = inspect.signature(attrgetter(name)(api))
    bound = signature.bind(*positional, **{keyword: keyword for keyword in keywords})
    assert bound.arguments == {parameter: parameter for parameter in positional + keywords}


def test_mistakes_are_raised_under_the_same_name(tmp_path):
    with pytest.raises(api.LexidbError):
        api.run(api.Database(tmp_path / "new.sqlite"), "no such list")


def test_the_views_have_their_columns(lite):
    lite("db", "upgrade")
    for view, columns in EARLIER["views"].items():
        assert lite.sql(f"SELECT {', '.join(columns.split())} FROM {view}") == []
