"""What follows from the one declaration of the options for reading."""

import json
from pathlib import Path

import pytest
from typer.main import get_command

from lexidb.cli import application, wording
from lexidb.errors import option
from lexidb.readers import FORMATS, Reading, ReadOptions
from lexidb.readers.options import RULES, flag


@pytest.mark.parametrize("name", RULES)
def test_an_option_has_its_flag_in_commands_and_messages(name):
    commands = get_command(application([])).commands
    flags = {x: {own for p in commands[x].params for own in p.opts} for x in commands}
    assert flag(name) in flags["import"] & flags["check"]
    assert (flag(name) in flags["update"]) == RULES[name].in_update
    assert wording.with_flags(option(name)) == flag(name)
    assert set(RULES[name].formats.split()) <= FORMATS.keys()


def test_a_new_layout_option_drops_the_earlier_ones_and_keeps_the_rest():
    earlier = Reading(ReadOptions(sheet="Data", encoding="cp1250", ignore=("Notes",)))
    later = earlier.with_options(ReadOptions(columns={"form": "Wort"}))
    assert later.options == ReadOptions(encoding="cp1250", columns={"form": "Wort"})


def test_what_the_layout_says_is_not_stored_again():
    options = ReadOptions(reading=2, layout=Path("a/l.toml"), profile=Path("a/p.tsv"), sheet="Data")
    stored = json.loads(json.dumps(Reading(options).as_data()))
    assert stored["options"] == {"sheet": "Data", "profile": "p.tsv"}
