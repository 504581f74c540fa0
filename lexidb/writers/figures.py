"""Plots as PNG files. Drawing them needs the extra `reproduce`."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lexidb.lexicon.arrays import Scores
from lexidb.system.files import whole_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MARKERS = "os^vD<>pPX"


class Panel(NamedTuple):
    title: str
    curves: dict[str, list[tuple[float, float]]]


def draw_curves(path: Path, panels: list[Panel], x_label: str, y_label: str) -> None:
    figure = _figure(1 + 5 * len(panels), 4.2)
    all_axes = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
    for axes, panel in zip(all_axes, panels, strict=True):
        for marker, (name, points) in zip(_MARKERS, panel.curves.items(), strict=False):
            axes.plot(*zip(*points, strict=True), marker=marker, ms=3.5, lw=1.2, label=name)
        axes.set(title=panel.title, xlabel=x_label)
        axes.grid(alpha=0.3)
    all_axes[0].set_ylabel(y_label)
    all_axes[-1].legend(ncols=1 + len(panels[-1].curves) // 6, frameon=False)
    _save(figure, path)


def draw_heat_map(path: Path, values: Scores, title: str, x_label: str, y_label: str) -> None:
    """For values from 0 to 1."""
    from matplotlib.colors import PowerNorm

    figure = _figure(6, 5.2)
    axes = figure.subplots()
    shades = PowerNorm(2, vmin=0, vmax=1)  # Low values, which are mostly chance, stay pale.
    image = axes.imshow(values, cmap="magma_r", norm=shades, interpolation="nearest")
    figure.colorbar(image, shrink=0.8)
    axes.set(title=title, xlabel=x_label, ylabel=y_label)
    _save(figure, path)


def _figure(width: float, height: float) -> "Figure":
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def _save(figure: "Figure", path: Path) -> None:
    with whole_file(path) as draft:
        figure.savefig(draft, dpi=110)
