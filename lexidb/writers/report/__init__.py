"""The report: one page that carries its own data, styles and scripts.

Users' text reaches the page only as JSON, and the scripts only ever make text nodes of it. The
page's security policy allows no other script, and no request of any kind.
"""

import base64
import hashlib
import html
import json
from importlib.resources import files
from pathlib import Path
from string import Template

from lexidb.writers.report.findings import Findings
from lexidb.writers.report.page_data import page_data

_SCRIPTS = (
    "common",
    "etymologies",
    "sets",
    "patterns",
    "correspondences",
    "sounds",
    "tree",
    "accuracy",
    "main",
)


def write_report(findings: Findings, path: Path) -> None:
    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    data = json.dumps(page_data(findings), ensure_ascii=False, separators=(",", ":"))
    page = Template(_asset("page.html")).substitute(
        title=html.escape(f"{findings.dataset}: run {findings.run}"),
        style=_asset("style.css"),
        data=data.replace("<", "\\u003c"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    path.write_bytes(page.encode())


def _asset(name: str) -> str:
    return (files(__name__) / name).read_text(encoding="utf-8")
