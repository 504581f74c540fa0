"""The report: one page that carries its own data, styles and scripts.

Users' text reaches the page only as JSON, and the scripts only ever make text nodes of it. The
page's security policy allows no other script, and no request of any kind.
"""

import base64
import hashlib
import html
import json
import zlib
from importlib.resources import files
from pathlib import Path
from string import Template

from lexidb.writers.report.findings import Report
from lexidb.writers.report.page_data import page_data

_SCRIPTS = (
    *("common", "address", "search", "decisions", "cards", "sets", "etymologies", "patterns"),
    *("correspondences", "sounds", "tree", "languages", "map", "accuracy", "main"),
)
_PACKED_FROM = 200_000
"""Characters."""


def write_report(findings: Report, path: Path) -> None:
    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    page = Template(_asset("page.html")).substitute(
        title=html.escape(f"{findings.dataset}: run {findings.run}"),
        style=_asset("style.css"),
        data="\n".join(_block(*part) for part in page_data(findings).items()),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    path.write_bytes(page.encode())


def _block(name: str, data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    kind, text = "json", text.replace("<", "\\u003c")
    if len(text) > _PACKED_FROM:
        kind, text = "zlib", base64.b64encode(zlib.compress(text.encode())).decode()
    return f'<script type="application/{kind}" id="data-{name}">{text}</script>'


def _asset(name: str) -> str:
    return (files("lexidb.views") / name).read_text(encoding="utf-8")
