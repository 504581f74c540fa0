"""Putting the report and the workbench together from their scripts and styles.

A page's scripts are joined into one, so each may use what an earlier one declares. Users' text
reaches a page only as JSON, and the scripts only ever make text nodes of it.
"""

import base64
import hashlib
import html
import json
import zlib
from collections.abc import Mapping
from importlib.resources import files
from string import Template

_PACKED_FROM = 200_000
"""Characters."""
_SCRIPT = '<script type="module">'


def report_page(title: str, parts: Mapping[str, object]) -> str:
    """Its security policy allows no other script, and no request of any kind."""
    data = "\n".join(_block(f"data-{name}", own) for name, own in parts.items())
    return _page("page.html", "report", ["style.css"], title=html.escape(title), data=data)


def workbench_page() -> str:
    return _page("workbench/page.html", "workbench", ["style.css", "workbench/style.css"])


def inside_workbench(report: str, about: Mapping[str, object]) -> str:
    """A report as the workbench shows it, where corrections go straight to the database."""
    return report.replace(_SCRIPT, f"{_block('workbench', about)}\n{_SCRIPT}", 1)


def _page(template: str, scripts: str, styles: list[str], **texts: str) -> str:
    """The file of settings for the type checker also says which scripts a page has, in order."""
    script = "\n".join(map(_asset, json.loads(_asset(f"tsconfig.{scripts}.json"))["files"]))
    return Template(_asset(template)).substitute(
        style="\n".join(map(_asset, styles)),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        **texts,
    )


def _block(name: str, data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    kind, text = "json", text.replace("<", "\\u003c")
    if len(text) > _PACKED_FROM:
        kind, text = "zlib", base64.b64encode(zlib.compress(text.encode())).decode()
    return f'<script type="application/{kind}" id="{name}">{text}</script>'


def _asset(name: str) -> str:
    return (files("lexidb.views") / name).read_text(encoding="utf-8")
