"""The report: one page that carries its own data, styles and scripts."""

from pathlib import Path

from lexidb.views.pages import report_page
from lexidb.writers.report.findings import Report
from lexidb.writers.report.page_data import page_data


def write_report(findings: Report, path: Path) -> None:
    title = f"{findings.dataset}: run {findings.run}"
    path.write_bytes(report_page(title, page_data(findings)).encode())
