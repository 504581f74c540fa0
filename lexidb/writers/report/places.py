"""Where the languages are, with the coasts around them."""

import gzip
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from lexidb.lexicon.arrays import Scores
from lexidb.lexicon.model import Lexicon
from lexidb.lexicon.names import header_key
from lexidb.system.resources import SEEDS

_HEADERS = (("longitude", "long", "lon", "lng"), ("latitude", "lat"))
_DEGREES = re.compile(r"([-+]?\d+(?:\.\d*)?)\s*°?\s*([NSEW]?)")
_MARGIN = 0.15
_LEAST_MARGIN = 0.4


def map_data(lexicon: Lexicon) -> dict[str, Any] | None:
    """None unless two languages have coordinates, of their own or beside their first word."""
    first = dict(zip(lexicon.words.language[::-1].tolist(), lexicon.words.extra[::-1], strict=True))
    found = {
        number: place
        for number, (key, _, _, extra) in enumerate(lexicon.languages.rows())
        if (place := _place(extra) or _place(first.get(key, {})))
    }
    if len(found) < 2:
        return None
    places = np.array(list(found.values()))
    # The map's edge is in the widest gap, so that the Pacific is not cut in two.
    around = np.sort(places[:, 0] % 360)
    west = around[np.diff(around, prepend=around[-1] - 360).argmax()]
    places[:, 0] = places[:, 0] % 360 + 360 * (places[:, 0] % 360 < west)
    size = np.ptp(places, axis=0)
    margin = np.maximum(_MARGIN * np.maximum(size, size[::-1] * 0.8), _LEAST_MARGIN).clip(max=20)
    low, high = places.min(axis=0) - margin, places.max(axis=0) + margin
    low[1], high[1] = max(low[1], -90), min(high[1], 90)
    return {
        "bounds": np.round([*low, *high], 3).tolist(),
        "places": [[key, *own] for key, own in zip(found, places.round(3).tolist(), strict=True)],
        "coasts": list(filter(None, _coasts(low - 1, high + 1))),
    }


def _place(cells: Mapping[str, str]) -> tuple[float, float] | None:
    by_key, found = {header_key(header): cell for header, cell in cells.items()}, []
    for headers in _HEADERS:
        text = next((by_key[key] for key in headers if key in by_key), "")
        if not (
            own := _DEGREES.fullmatch(text.strip().upper().replace(",", ".").replace("−", "-"))
        ):
            return None
        found.append(-abs(float(own[1])) if own[2] in ("S", "W") else float(own[1]))
    return (found[0], found[1]) if abs(found[0]) <= 360 and abs(found[1]) <= 90 else None


def _coasts(low: Scores, high: Scores) -> Iterator[list[float]]:
    """Each as longitudes and latitudes in turn. What lies beyond the bounds runs along them."""
    land = json.loads(gzip.decompress((SEEDS / "land.json.gz").read_bytes()))
    for steps in land["coasts"]:
        coast = np.reshape(steps, (-1, 2)).cumsum(axis=0) / land["steps_a_degree"]
        for turns in range(-1, 4):
            own = np.clip(coast + np.array([360 * turns, 0]), low, high)
            if np.ptp(own, axis=0).all():
                edge = (own == low) | (own == high)
                idle = (edge & (own == np.roll(own, 1, 0)) & (own == np.roll(own, -1, 0))).any(
                    axis=1
                )
                idle &= ~(edge.all(axis=1) & (own != np.roll(own, 1, 0)).any(axis=1))
                yield own[~idle].round(2).ravel().tolist()
