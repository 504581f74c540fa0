"""The figures that a report's page holds."""

import json
import re


def data_of(lexidb, tmp_path, run="latest"):
    lexidb("report", run, "-o", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    parts = {x: json.loads(text) for x, text in re.findall(r'id="data-(\w+)">(.*?)</script>', page)}
    return parts | parts["run"]
