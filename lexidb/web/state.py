"""What the server keeps while it runs. All the user's work is in the database."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Query, Request
from pydantic import Field

from lexidb.api import Ancestor, Dataset, Interview, Project
from lexidb.web.runner import Runner
from lexidb.web.shelf import Shelf

Number = Annotated[int, Field(ge=0, lt=2**31)]
"""As both databases take it."""


@dataclass
class Workbench:
    project: Project
    uploads: Shelf
    downloads: Shelf
    runner: Runner = field(default_factory=Runner)
    reports: dict[tuple[int, int | None], str] = field(default_factory=dict)
    """The last one shown, by its run and the dataset's newest, whose accuracy it lists too."""
    ancestors: dict[object, Ancestor] = field(default_factory=dict)
    """The last one shown."""
    interviews: dict[tuple[int, bool], Interview] = field(default_factory=dict)
    """The last one, by its run and whether it is about loans."""

    @classmethod
    def of(cls, project: Project, folder: Path) -> "Workbench":
        return cls(project, Shelf(folder), Shelf(folder))


async def _workbench(request: Request) -> Workbench:
    workbench: Workbench = request.app.state.workbench
    return workbench


async def _dataset(bench: "Bench", name: Annotated[str, Query(alias="list")]) -> Dataset:
    return Dataset(bench.project.db, name)


Bench = Annotated[Workbench, Depends(_workbench)]
Opened = Annotated[Dataset, Depends(_dataset)]
"""The dataset that `list` names in the address."""
