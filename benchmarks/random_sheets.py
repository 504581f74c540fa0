"""Real word lists, laid out at random in the ways that people lay them out."""

import csv
import random
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from pathlib import Path

from anyascii import anyascii
from pysem.data import get_concepticon
from xlsxwriter import Workbook

from benchmarks import comparative_sheets
from lexidb.readers import read
from lexidb.readers.cells import clean

HEADERS = {
    "meaning": "Bedeutung Sens Significado Arti Значение 词义 Item Glose Entry Anlam Maana Gloss",
    "language": "Sprache Langue Idioma Bahasa Язык 语言 Village Site Dil Lugha Language",
    "form": "Wort Mot Palabra Kata Слово 读音 Response Kelime Neno Form",
    "label": "Klasse Série Grupo Kelas Класс Set Cl",
    "number": "Nr N° Núm No. № 序号 Order",
    "code": "Kürzel Cote Clave Kode Шифр Ref",
    "class": "Wortart Catégorie Clase Jenis Разряд Type",
    "gloss": "Übersetzung Français Español Terjemahan Перевод Prompt",
    "comment": "Hinweis Observations Obs Catatan Примечание Extra",
    "group": "Gruppe Branche Rama Rumpun Ветвь Area",
    "source": "Quelle Enquêteur Fuente Sumber Источник By",
    "place": "Breite Lat Lintang Широта",
}
FIELDS = ["body", "nature", "kinship", "actions", "qualities"]
REMARKS = [
    "also used of animals",
    "heard only once",
    "older speakers only",
    "needs checking",
    "archaic",
    "may be a loan from the coast",
    "nur im Plural",
    "palabra antigua",
    "cf. the next item",
]
GAPS = ["", "", "", "-", "?", "—", "no data"]
SHAPES = ["meanings"] * 4 + ["languages"] * 3 + ["long"] * 2 + ["tabs", "titles"]
COMPARATIVE = ["row_sets", "row_sets", "fields", "fields", "label_strings"]


@dataclass
class Truth:
    words: dict[tuple[str, str], list[tuple[str, str]]]
    """By language and meaning, each form with its label."""
    has_labels: bool = False
    glosses: dict[str, str] = field(default_factory=dict)
    """For each meaning, a second gloss that may as well name it."""
    tabs: dict[str, str] = field(default_factory=dict)
    """For each language, its name as a sheet can have it."""
    steps: list[str] = field(default_factory=list)


@cache
def source_list(path: Path):
    """Each slot's plain forms with their sets, and the Concepticon IDs."""
    lexicon = read(path).lexicon
    labels = {
        m.word: i for i, s in enumerate(lexicon.cognate_sets()) if s.makes_pairs for m in s.members
    }
    slots = defaultdict(dict)
    for position, word in enumerate(lexicon.named_words()):
        is_plain = not set(word.form) & set(',;/()[]{}~"?≠&|#') and " or " not in word.form
        if position in labels and is_plain and any(map(str.isalpha, word.form)):
            slots[word.language, word.meaning][word.form] = labels[position]
    return slots, dict(zip(lexicon.meanings.name, lexicon.meanings.code, strict=True))


@cache
def translations(language: str) -> dict[str, str]:
    """By Concepticon ID and by Concepticon's own gloss, the commonest gloss in a language."""
    rows = [
        (n, gloss, i, name)
        for gloss, own in get_concepticon()[language].items()
        for i, name, n, *_ in own
    ]
    return {key: gloss for _, gloss, i, name in sorted(rows) for key in (i, name)}


class Sheet:
    """One list in one layout."""

    def __init__(self, lists: list[Path], seed: int) -> None:
        self.chance = chance = random.Random(seed)
        path, other = chance.sample(lists, 2)
        slots, self.concepts = source_list(path)
        self.strange = sorted(
            {
                anyascii(f).lower()
                for own in source_list(other)[0].values()
                for f in own
                if len(f) > 3
            }
        )
        self.strange = [word for word in self.strange if word.isalpha()] or ["belum", "sudah"]
        languages, meanings = (sorted({slot[i] for slot in slots}) for i in (0, 1))
        self.languages = chance.sample(languages, min(len(languages), chance.randint(3, 14)))
        meanings = [
            m
            for m in meanings
            if 2 * sum((x, m) in slots for x in self.languages) > len(self.languages)
        ]
        meanings = chance.sample(meanings, min(len(meanings), chance.choice([10, 20, 40, 100])))
        self.languages = [
            x for x in self.languages if 3 * sum((x, m) in slots for m in meanings) > len(meanings)
        ]
        self.truth = Truth({}, chance.random() < 0.5, steps=[path.stem])
        self.original = self._name_meanings(meanings)
        self.meanings = list(self.original)
        letters = chance.random() < 0.3
        first = 0 if not letters and self.truth.has_labels and self.maybe("from zero", 0.25) else 1
        for name, meaning in self.original.items():
            numbers: dict[int, int] = {}
            for language in self.languages:
                if (language, meaning) in slots:
                    own = list(slots[language, meaning].items())[:2]
                    labels = [numbers.setdefault(label, len(numbers) + 1) for _, label in own]
                    labels = [chr(64 + n) if letters else str(n - 1 + first) for n in labels]
                    self.truth.words[language, name] = [
                        (f, x) for (f, _), x in zip(own, labels, strict=True)
                    ]
        self.gap = chance.choice(GAPS)

    def save(self, stem: Path) -> Path:
        shape = self.step(self.chance.choice(SHAPES + COMPARATIVE))
        if shape in COMPARATIVE:
            sheets = {"Data": getattr(comparative_sheets, shape)(self)}
        else:
            sheets = getattr(self, f"_{shape}")()
        if shape in ("row_sets", "label_strings") and self.maybe("header at foot", 0.2):
            sheets["Data"].append(["", *sheets["Data"][0][1:]])
        if self.maybe("title", 0.3):
            for rows in sheets.values():
                rows[:0] = [
                    ["Survey of the northern valleys"],
                    *[["Compiled", "2019"]] * self.maybe("dated", 0.3),
                    [],
                ]
        if self.maybe("margin", 0.15):
            sheets = {name: [["", *row] for row in rows] for name, rows in sheets.items()}
        if len(sheets) > 1 or self.maybe("xlsx", 0.2):
            if self.maybe("cover", 0.3):
                about = [[self.header("language"), self.header("group"), self.header("source")]]
                about += [[x, "Coast", "Lee 1999"] for x in self.languages]
                sheets = {"Cover": [["Word lists"], ["Version", "3"]], "Places": about} | sheets
            with Workbook(str(path := stem.with_suffix(".xlsx"))) as book:
                for name, rows in sheets.items():
                    page = book.add_worksheet(name)
                    for line, row in enumerate(rows):
                        for column, cell in enumerate(row):
                            page.write_string(line, column, cell) if cell else None
                if self.maybe("far cell", 0.1):
                    page.write_string(self.chance.choice([3, 900_000]), 16_000, "x")
            return path
        (rows,) = sheets.values()
        width = max(map(len, rows))
        if self.maybe("control character", 0.1):
            form = self.chance.choice(list(self.truth.words.values()))[0][0]
            for row in [row for row in rows if form in row][:1]:
                row[row.index(form)] += self.chance.choice("\x90\x1f\x7f")
        with (path := stem.with_suffix(".csv")).open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, delimiter=self.chance.choice("\t,;"))
            writer.writerows(row + [""] * (width - len(row)) for row in rows)
        return path

    def step(self, name: str) -> str:
        self.truth.steps.append(name)
        return name

    def maybe(self, name: str, chance: float) -> bool:
        return self.chance.random() < chance and bool(self.step(name))

    def header(self, kind: str) -> str:
        return self.chance.choice(HEADERS[kind].split())

    def _name_meanings(self, meanings: list[str]) -> dict[str, str]:
        """In English, in another language of Concepticon, or in one that nothing knows."""
        how = self.step(
            self.chance.choice(["en"] * 6 + ["es", "fr", "de", "ru", "zh", "opaque", "opaque"])
        )
        if how == "opaque" and len(self.strange) >= len(meanings):
            names = self.chance.sample(self.strange, len(meanings))
        else:
            case = self.chance.choice([str.lower, str.lower, str.capitalize, str])
            names = [case(self._gloss(meaning, how) or meaning) for meaning in meanings]
        names = list(map(clean, names))
        distinct = {
            name.casefold().rstrip("."): (name, m) for name, m in zip(names, meanings, strict=True)
        }
        return dict(distinct.values())

    def _gloss(self, meaning: str, language: str) -> str:
        glosses = translations(language) if language not in ("en", "opaque") else {}
        return glosses.get(self.concepts[meaning] or meaning.upper(), "")

    def _about_meanings(self) -> list[list[str]]:
        """Lines with a header and a cell for each meaning."""
        chance, count, lines = self.chance, len(self.meanings), []
        if self.maybe("numbers", 0.4):
            lines.append([self.header("number"), *map(str, range(1, count + 1))])
        if self.maybe("codes", 0.2):
            form = chance.choice(["{:03}a", "B{}", "sw-{}", "1.{}"])
            lines.append([self.header("code"), *(form.format(n) for n in range(1, count + 1))])
        if self.maybe("classes", 0.25):
            kinds = chance.choice([["n", "v", "adj"], ["Noun", "Verb"], FIELDS[:3]])
            lines.append([self.header("class"), *chance.choices(kinds, k=count)])
        if self.maybe("second gloss", 0.25):
            language = chance.choice(["es", "fr", "ru", "zh", "pt"])
            glosses = [self._gloss(self.original[name], language) for name in self.meanings]
            lines.append([self.header("gloss"), *glosses])
            self.truth.glosses = dict(zip(self.meanings, map(clean, glosses), strict=True))
        return lines

    def comments(self, count: int) -> list[str]:
        phrases = REMARKS
        if self.maybe("opaque comments", 0.25):
            phrases = [
                " ".join(self.chance.choices(self.strange, k=self.chance.randint(2, 5)))
                for _ in range(30)
            ]
        return [self.chance.choice(phrases) * (self.chance.random() < 0.25) for _ in range(count)]

    def _about_languages(self) -> list[list[str]]:
        chance, count, lines = self.chance, len(self.languages), []
        if self.maybe("groups", 0.3):
            names = chance.choice([["Coast", "Hills"], ["North", "South", "East"], ["I", "II"]])
            lines.append([self.header("group"), *sorted(chance.choices(names, k=count))])
        if self.maybe("iso", 0.3):
            codes = [
                "".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=3)) for _ in range(count)
            ]
            kind = chance.choice([str, str.upper, lambda code: f"{code}a1234"])
            lines.append([self.header("code"), *map(kind, codes)])
        if self.maybe("sources", 0.2):
            names = ["Lee 1999", "Kim 2004", "own data"]
            lines.append([self.header("source"), *chance.choices(names, k=count)])
        if self.maybe("places", 0.15):
            lines.append(
                [self.header("place"), *(f"{chance.uniform(-9, 9):.2f}" for _ in range(count))]
            )
        return lines[:2]

    def cell(self, language: str, meaning: str, part: int) -> str:
        own = self.truth.words.get((language, meaning), ())
        return ", ".join(word[part] for word in own) or (self.gap if part == 0 else "")

    def _meanings(self) -> dict[str, list[list[str]]]:
        return self._wide(is_down=True)

    def _languages(self) -> dict[str, list[list[str]]]:
        return self._wide(is_down=False)

    def _wide(self, is_down: bool) -> dict[str, list[list[str]]]:
        chance = self.chance
        down, across = (
            (self.meanings, self.languages) if is_down else (self.languages, self.meanings)
        )
        of_meanings, of_languages = self._about_meanings(), self._about_languages()
        sides, tops = (of_meanings, of_languages) if is_down else (of_languages, of_meanings[:2])
        corner = (
            ""
            if self.maybe("no corner", 0.2)
            else self.header("meaning" if is_down else "language")
        )
        labels = (
            self.step(chance.choice(["beside"] * 4 + ["beneath", "sheet"]))
            if self.truth.has_labels
            else ""
        )
        label_header = chance.choice(["", "", self.header("label"), "{} #", "{} set"])
        before = chance.randint(0, len(sides))
        left = [*sides[:before], [corner, *down], *sides[before:]]
        right = [left.pop()] if len(left) > before + 1 and self.maybe("trailing", 0.3) else []
        if self.maybe("comments", 0.3):
            right.append([self.header("comment"), *self.comments(len(down))])
        own_comments = is_down and self.maybe("own comments", 0.15)
        comment_header = self.header("comment")
        above = chance.randint(0, len(tops))
        is_headed, is_merged = chance.random() < 0.5, chance.random() < 0.5
        sub = (
            labels == "beside"
            and not label_header
            and len(tops) < 2
            and self.maybe("subheader", 0.4)
        )

        def block(chosen: range, part: int = 0) -> list[list[str]]:
            def heads(cell: str, over: list[str], under: str = "") -> list[str]:
                return [*over[:above], cell, *over[above:], *[under] * sub]

            blank = [""] * len(tops)
            named = [top[0] * is_headed for top in tops]
            columns = [
                heads(x[0], named if i == before else blank) + x[1:] for i, x in enumerate(left)
            ]
            for at in chosen:
                over = [top[at + 1] for top in tops]
                if is_merged and above and at > chosen[0] and tops[0][at] == over[0] and is_down:
                    over[0] = ""
                slots = [(across[at], x) if is_down else (x, across[at]) for x in down]
                columns.append(
                    heads(across[at], over, "forma") + [self.cell(*s, part) for s in slots]
                )
                if labels == "beside":
                    head = heads(label_header.format(across[at]), blank, "clase")
                    columns.append(head + [self.cell(*slot, 1) for slot in slots])
                if own_comments:
                    columns.append(
                        heads(f"{comment_header}{at + 1}", blank) + self.comments(len(down))
                    )
            columns += [heads(line[0], blank) + line[1:] for line in right]
            return list(map(list, zip(*columns, strict=True)))

        def with_labels(chosen: range) -> list[list[str]]:
            rows = block(chosen)
            if labels != "beneath":
                return rows
            top = len(rows) - len(down)
            marks = [
                [""] * len(left) + row[len(left) : len(row) - len(right)]
                for row in block(chosen, 1)[top:]
            ]
            return rows[:top] + [
                row for pair in zip(rows[top:], marks, strict=True) for row in pair
            ]

        whole = range(len(across))
        if labels == "sheet":
            return {"Data": block(whole), "Judged": block(whole, 1)}
        size = max(3, len(across) // chance.randint(2, 4))
        parts = [whole[start : start + size] for start in whole[::size]]
        if len(parts[-1]) < 3 and parts[1:]:
            parts[-2:] = [range(parts[-2][0], len(across))]
        if self.maybe("blocks", 0.2):
            return {"Data": [row for part in parts for row in (*with_labels(part), [])]}
        if self.maybe("sheets", 0.12):
            return {f"Part {number}": with_labels(part) for number, part in enumerate(parts, 1)}
        rows = with_labels(whole)
        if is_down and self.maybe("header at foot", 0.15):
            rows.append([cell * (i >= len(left)) for i, cell in enumerate(rows[above])])
        return {"Data": rows}

    def _word_rows(self, languages: list[str], with_language: bool, seed: float) -> list[list[str]]:
        """A header and a row for each word. The same seed gives the same columns."""
        self.chance.seed(seed)
        words = [
            (x, m, *w)
            for x in languages
            for m in self.meanings
            for w in self.truth.words.get((x, m), ())
        ]
        if self.maybe("by meaning", 0.5):
            words.sort(key=lambda word: self.meanings.index(word[1]))
        kinds = ["language", "meaning", "form", "label"]
        columns = [
            [self.header(kind), *(word[i] for word in words)] for i, kind in enumerate(kinds)
        ]
        columns = columns[not with_language : 3 + self.truth.has_labels]
        if with_language and self.maybe("shuffled", 0.4):
            self.chance.shuffle(columns)
        others = [
            [x[0], *(x[1 + self.meanings.index(w[1])] for w in words)]
            for x in self._about_meanings()
        ]
        if with_language:
            others += [
                [x[0], *(x[1 + self.languages.index(w[0])] for w in words)]
                for x in self._about_languages()
            ]
        for column in others:
            if all(column[0] != other[0] for other in columns):
                columns.insert(self.chance.randint(0, len(columns)), column)
        if self.maybe("comments", 0.3):
            columns.append([self.header("comment"), *self.comments(len(words))])
        return list(map(list, zip(*columns, strict=True)))

    def _long(self) -> dict[str, list[list[str]]]:
        return {"Data": self._word_rows(self.languages, True, self.chance.random())}

    def _tabs(self) -> dict[str, list[list[str]]]:
        seed = self.chance.random()
        names = {
            x: "".join(c for c in x if c not in "[]:*?/\\'")[:31].strip() for x in self.languages
        }
        self.truth.tabs = names
        return {names[x]: self._word_rows([x], False, seed) for x in self.languages}

    def _titles(self) -> dict[str, list[list[str]]]:
        seed, has_headers = self.chance.random(), self.maybe("headers", 0.6)
        lists = (
            [[x], *self._word_rows([x], False, seed)[not has_headers :], []] for x in self.languages
        )
        return {"Data": [row for rows in lists for row in rows]}


class UsualSheet:
    """A clean wide sheet with a usual header, however small, and whatever its languages."""

    def __init__(self, lists: list[Path], seed: int) -> None:
        self.chance = chance = random.Random(seed)
        path = chance.choice(lists)
        slots, _ = source_list(path)
        languages, meanings = (sorted({slot[i] for slot in slots}) for i in (0, 1))
        words = {}
        while not words:
            some = chance.sample(meanings, chance.choice([1, 2, 3, 4, 6, 10, 30, 60]))
            chosen = product(chance.sample(languages, chance.randint(2, 6)), some)
            words = {slot: [(next(iter(slots[slot])), "")] for slot in chosen if slot in slots}
        self.truth = Truth(words, steps=[path.stem])

    def save(self, stem: Path) -> Path:
        words = self.truth.words
        languages, meanings = (list(dict.fromkeys(slot[i] for slot in words)) for i in (0, 1))
        rows = [[self.chance.choice(["Gloss", "Meaning", "Concept"]), *languages]]
        rows += [[m, *(words.get((x, m), [[""]])[0][0] for x in languages)] for m in meanings]
        if self.chance.random() < 0.25:
            rows = list(zip(*[["Language", *languages], *rows[1:]], strict=True))
        with (path := stem.with_suffix(".csv")).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return path
