"""What a file's words are written in: decided once, for the list and for each language."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lexidb.errors import BadArgument, NotFound, option, suggestion
from lexidb.lexicon.columns import Flags, Objects
from lexidb.lexicon.names import listed, name_key
from lexidb.lexicon.records import Notation
from lexidb.readers.cells import is_missing, scored_part
from lexidb.readers.entry import Entries, each, filled
from lexidb.readers.layout.model import Layout
from lexidb.readers.options import parse_mark
from lexidb.readers.source import Source
from lexidb.sounds.classes import plain
from lexidb.sounds.digits import has_tone_digits
from lexidb.sounds.letters import looks_phonetic
from lexidb.sounds.marks import UNDECIDED, Marks, find_marks

_PHONETIC_SHARE = 0.1
"""Forms are taken for IPA when this share of them has a symbol that few orthographies use."""
_PLAIN_SHARE, _SURE_SHARE = 0.02, 0.25
"""Where most languages have less than the first share, only those with the second are in IPA."""
_TONE_NUMBER = re.compile(r"\d(?:(?<=[0126])|\d)")
_ASJP_DIGIT = re.compile("[34578]")
_CLICK = re.compile(r"[ǀǁǂ|!](?:(?<!!)|(?<=\w!)|(?!\S))")
_READINGS = {
    "accents": {"tone": "tones", "stress": "stress, and not scored", "length": "length"},
    "digits": {"tone": "tones", "sound": "sounds (7 is ʔ, 9 is ʕ)", "none": "no sounds"},
    "apostrophes": {"sound": "sounds", "stress": "stress", "none": "no sounds"},
    "questions": {"sound": "glottal stops", "none": "marks of doubt, except within a word"},
    "bars": {"click": "clicks", "stem": "the edges of the stem"},
}


class Writing:
    def __init__(self, entries: Entries, source: Source) -> None:
        self._entries, self._source = entries, source
        self.assumptions: list[str] = []
        has_form = ~filled(each(is_missing, entries.form))
        self._uncut = ~filled(entries.tokens)
        self._bare = has_form & self._uncut & ~filled(entries.ipa)
        """The words that have only a plain form."""
        forms, transcribed = entries.form[has_form].tolist(), list(filter(None, entries.ipa))
        self.spaced_forms, self.spaced_ipa = _are_segmented(forms), _are_segmented(transcribed)
        self.in_ipa: Sequence[str] = ()
        """The few languages whose plain forms are in IPA, in a list that is in spelling."""
        self.notation = self._notation(forms)
        """Of plain forms, if there are any."""
        given = entries.tokens[~entries.tokens_are_spelling].tolist()
        given += (forms if self.spaced_forms else []) + (transcribed if self.spaced_ipa else [])
        symbols = " ".join(given)
        self.asjp = _are_asjp(symbols)
        self.digit_tones = bool(_TONE_NUMBER.search(symbols)) or not _ASJP_DIGIT.search(symbols)
        self.clicks = self.asjp or bool(_CLICK.search(symbols))
        if self.asjp:
            self.assumptions.append(
                "The segments are ASJP's: y, j and c are scored as j, dʒ and ts."
            )
        self.marks = self._marks()
        """By notation and language."""

    def of(self, notation: Notation, language: str) -> Marks:
        return self.marks[notation].get(language, UNDECIDED)

    def notation_of(self, language: str) -> Notation | None:
        return "phonetic" if language in self.in_ipa else self.notation

    def kept_in(self, layout: Layout) -> Layout:
        marks: dict[str, dict[str, dict[str, str]]] = {
            notation: {name: own.decided() for name, own in languages.items() if any(own)}
            for notation, languages in self.marks.items()
        }
        return replace(layout, notation=self.notation, in_ipa=self.in_ipa, marks=marks)

    def _notation(self, forms: Sequence[str]) -> Notation | None:
        options = self._source.options
        if self._source.profile is not None:
            self.assumptions.append(f"Words without segments are read by {options.profile}.")
            return options.notation or "spelling"
        if not forms or options.notation:
            return options.notation
        share = sum(map(looks_phonetic, forms)) / len(forms)
        if self._source.layout.notation:
            phonetic, reason = self._source.layout.notation == "phonetic", "the layout says so"
            self.in_ipa = self._source.layout.in_ipa
        elif self.spaced_forms:
            phonetic, reason = True, "they are cut into segments"
        elif share < _PHONETIC_SHARE and has_tone_digits(forms):
            phonetic, reason = True, "they have numbers for tones"
        elif (in_ipa := _few_in_ipa(self._entries[self._bare], len(self._entries))) is not None:
            phonetic, reason = False, "most languages have no IPA symbols"
            self.in_ipa = in_ipa
        else:
            phonetic, reason = share >= _PHONETIC_SHARE, f"{share:.0%} have IPA symbols"
        if bare := self._bare.sum():
            which = "Forms" if bare == len(forms) else f"The {bare:,} forms with no transcription"
            self.assumptions.append(
                f"{which} are read as {'IPA' if phonetic else 'spelling'}, since {reason} "
                "(see --notation)."
            )
            if self.in_ipa:
                self.assumptions.append(f"Those of {listed(self.in_ipa)} are read as IPA.")
        return "phonetic" if phonetic else "spelling"

    def _marks(self) -> dict[Notation, dict[str, Marks]]:
        entries, uncut = self._entries, self._uncut
        in_ipa = np.equal(each(self.notation_of, entries.language), "phonetic")
        has_ipa = filled(entries.ipa)
        by_form = (in_ipa | (self._source.profile is not None)) & (not self.spaced_forms)
        spoken = uncut & np.where(has_ipa, not self.spaced_ipa, by_form)
        spelt = filled(entries.form) & ~in_ipa & ~entries.tokens_are_spelling
        texts: dict[Notation, tuple[Flags, Objects, Flags]] = {
            "phonetic": (spoken, np.where(has_ipa, entries.ipa, entries.form), spoken),
            "spelling": (spelt, entries.form, spelt & uncut & ~spoken),
        }
        marks, scored = {}, set()
        for notation, (rows, cells, are_scored) in texts.items():
            scored |= {(notation, name) for name in set(entries.language[are_scored])}
            words = each(lambda cell: scored_part(cell)[0], cells[rows])
            known = self._source.layout.marks.get(notation, {})
            found = find_marks(_by_language(entries.language[rows], words), notation == "phonetic")
            marks[notation] = {
                name: own._replace(**known.get(name, {})) for name, own in found.items()
            }
        self._overrule(marks)
        self._report({key: marks[key[0]][key[1]] for key in sorted(scored)})
        return marks

    def _overrule(self, marks: dict[Notation, dict[str, Marks]]) -> None:
        """What is said of one language wins over what is said of all."""
        settings = sorted(map(parse_mark, self._source.options.marks), key=lambda x: bool(x[0]))
        names = {name for languages in marks.values() for name in languages}
        if settings and not names:
            raise BadArgument(
                f"{option('marks')} is for words that are not cut into segments, and all these are."
            )
        for language, mark, value in settings:
            chosen = {name for name in names if name_key(language) in ("", name_key(name))}
            if not chosen:
                raise NotFound(
                    f"{option('marks')}: there is no language {language!r}."
                    + suggestion(language, names)
                )
            for languages in marks.values():
                for name in chosen & languages.keys():
                    languages[name] = languages[name]._replace(**{mark: value})

    def _report(self, marks: dict[tuple[Notation, str], Marks]) -> None:
        languages = defaultdict(list)
        for (_, name), own in marks.items():
            for setting in own.decided().items():
                languages[setting].append(name)
        for (mark, value), names in sorted(languages.items()):
            names = list(dict.fromkeys(names))
            what = "Question marks" if mark == "questions" else mark.capitalize()
            other = next(choice for choice in _READINGS[mark] if choice != value)
            self.assumptions.append(
                f"{what} are read as {_READINGS[mark][value]} in {listed(names, 20)} "
                f'(to overrule: --marks "{names[0]}:{mark}={other}").'
            )


def _by_language(languages: Objects, values: Objects) -> dict[str, list[Any]]:
    found = defaultdict(list)
    for language, value in zip(languages.tolist(), values.tolist(), strict=True):
        found[language].append(value)
    return found


def _few_in_ipa(bare: Entries, words: int) -> list[str] | None:
    """The languages that are in IPA, if some have its symbols but most are plainly in spelling."""
    forms = _by_language(bare.language, each(looks_phonetic, bare.form))
    shares = {name: sum(own) / len(own) for name, own in forms.items()}
    rest = [own for name, own in forms.items() if shares[name] < _PHONETIC_SHARE]
    count, marked = sum(map(len, rest)), sum(map(sum, rest))
    if not len(rest) < len(forms) < 1.5 * len(rest) + 0.1 or count < 10:
        return None
    if marked >= _PLAIN_SHARE * count:
        return None
    if 2 * len(bare) < words:
        return []  # Beside a column of transcriptions, the forms are everybody's spelling.
    return [name for name, share in shares.items() if share >= _SURE_SHARE]


def _are_segmented(cells: Sequence[str]) -> bool:
    """Whether nearly all the cells are sounds between spaces, in a column that does not say so."""
    sample = [cell.split() for cell in cells[:: len(cells) // 500 + 1]]
    tokens = [token for cell in sample for token in cell]
    letters = sum(len(plain(token)) for token in tokens if token[0].isalpha())
    return sum(len(cell) > 1 for cell in sample) > 0.7 * len(sample) and letters < 1.4 * len(tokens)


def _are_asjp(symbols: str) -> bool:
    """Its capitals and digits show ASJP's code; and its y, that nobody has yet put j for it."""
    if re.search(r"[^\0-\x7f\s]", symbols) or _TONE_NUMBER.search(symbols):
        return False
    tokens = Counter(symbols.split())
    special = (n for x, n in tokens.items() if x[0] in "ESZCTNLGX34578" and not x[1:].isdigit())
    return "y" in tokens and sum(special) > 0.01 * tokens.total()
