"""The scorers, by the names that `--scorer` takes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType
from typing import Any, Literal

from lexidb.align.measures import MEASURES
from lexidb.errors import BadArgument, command, option, suggestion
from lexidb.lexicon.trained import Model
from lexidb.scorers.protocol import Scorer, ScorerOptions


@dataclass(frozen=True)
class Kind:
    model: Literal["none", "shipped", "trained"] = "none"
    options: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """The options that it takes, each with the values that a sweep tries."""

    def takes(self, option: str, value: Any) -> bool:
        return value in self.options.get(option, ()) or (value == 0 and option in self.options)


KINDS = {
    "adaptive": Kind("shipped"),
    "aline": Kind(),
    "cordi": Kind("trained"),
    "dbn": Kind("trained"),
    "hmm": Kind("trained", {"measure": ("viterbi", "forward")}),
    "lcsr": Kind(),
    "llw": Kind("trained"),
    "nedit": Kind(),
    "pam": Kind(
        "trained",
        {
            "power": range(1, 11),
            "align": ("global", "local"),
            "measure": MEASURES,
            "gap_open": (),
            "gap_extend": (),
        },
    ),
}
"""Each name is that of a module of this package."""


@dataclass(frozen=True)
class ScorerName:
    """KIND, KIND:MODEL or KIND:MODEL@VERSION."""

    kind: str
    model: str | None = None
    version: int | None = None

    @staticmethod
    def parse(text: str) -> "ScorerName":
        parts = re.fullmatch(r"([^:@]+)(?::([^@]+)(?:@(\d{1,9}))?)?", text.strip())
        if parts is None:
            raise BadArgument(f"{text!r} names no scorer. Write KIND, KIND:MODEL or KIND:MODEL@2.")
        kind, model, version = parts[1].lower(), parts[2], parts[3]
        if kind not in KINDS:
            choices = (k + ":NAME" * (v.model == "trained") for k, v in KINDS.items())
            raise BadArgument(f"There is no scorer {kind!r}.{suggestion(kind, choices)}")
        if model is None and KINDS[kind].model == "trained":
            raise BadArgument(f"Name a model that {command('train')} has stored: {kind}:NAME.")
        if model is not None and KINDS[kind].model == "none":
            raise BadArgument(f"The {kind} scorer takes no model. Write just {kind}.")
        return ScorerName(kind, model, None if version is None else int(version))


def module(kind: str) -> ModuleType:
    return import_module(f"{__name__}.{kind}")


def build_scorer(kind: str, options: ScorerOptions, model: Model | None = None) -> Scorer:
    for name, value in vars(options).items():
        if value is not None and name not in KINDS[kind].options:
            raise BadArgument(f"{option(name)} does not apply to the {kind} scorer.")
    scorer: Scorer = module(kind).build(options, model)
    return scorer
