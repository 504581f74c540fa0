"""The colour of each class of sounds, by its name in the style sheet."""

from lexidb.sounds.classes import TONES

# The eye cannot tell forty colours apart, so related classes share one.
_COLOURS = {
    "labial": "p b f v",
    "dental": "t d θ",
    "sibilant": "s z ts ʃ ʒ tʃ dʒ",
    "velar": "c k g x q",
    "laryngeal": "χ h ʔ ǃ",
    "nasal": "m n ɲ ŋ",
    "liquid": "r l ɬ",
    "glide": "w j",
    "front": "i y e ɛ",
    "central": "ɨ ə a",
    "back": "ɔ o u",
    "tone": " ".join(TONES),
}
COLOUR_OF = {name: colour for colour, names in _COLOURS.items() for name in names.split()}
