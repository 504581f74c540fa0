"""The one table of sounds, and what is served from it."""

import hashlib

from lexidb.scorers.aline.features import differences
from lexidb.sounds.classes import CLASSES, CONSONANTS, VOWELS, sound_class
from lexidb.sounds.features import SOUNDS, basic_sound
from lexidb.sounds.table import DESCRIPTIONS


def test_the_table_names_only_classes_and_basic_sounds_that_exist():
    rows = DESCRIPTIONS.values()
    assert {own.sound_class for own in rows} - {""} == {*CONSONANTS, *VOWELS}
    assert {own.basic for own in rows} - {""} == {sound.symbol for sound in SOUNDS[:-2]}
    assert all(bool(own.group) == (own.basic == symbol) for symbol, own in DESCRIPTIONS.items())


def test_the_values_are_those_that_the_shipped_models_were_trained_with():
    """After a change to the table, train the models again and put the new hash here."""
    segments = [symbol + mark for symbol in sorted(DESCRIPTIONS) for mark in ("", "ʰ", "\u0303")]
    served = CLASSES, SOUNDS, [(sound_class(x), basic_sound(x).symbol) for x in segments]
    aline = [own.round(6).tolist() for own in differences(segments)]
    assert hashlib.sha256(repr((served, aline)).encode()).hexdigest()[:16] == "ade12d396c57a1be"
