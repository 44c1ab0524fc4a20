"""Findings as tables for a terminal."""

import rich.table
from rich import box
from rich.console import Console
from rich.text import Text

from analysis.experiments.findings import Findings, Table

_CLAIM_COLUMNS = ["claim", "measured", "95 % interval", "paper", "holds here", "our goal", "met"]


def print_findings(findings: Findings) -> None:
    rows: list[list[str | float | None]] = [
        [
            c.claim,
            c.measured,
            c.interval and " to ".join(map(_cell, c.interval)),
            c.paper,
            c.paper_holds,
            c.goal,
            c.goal_met,
        ]
        for c in findings.claims
    ]
    console = Console()
    if not console.is_terminal:
        console.width = 160
    for table in [*findings.tables, Table("Claims", _CLAIM_COLUMNS, rows)]:
        drawn = rich.table.Table(title=Text(table.title), title_justify="left", box=box.SIMPLE_HEAD)
        for number, column in enumerate(table.columns):
            drawn.add_column(Text(column), justify="right" if number else "left", overflow="fold")
        for row in table.rows:
            drawn.add_row(*(Text(_cell(value)) for value in row))
        console.print(drawn)


def _cell(value: str | float | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "NO"
    if value is None or isinstance(value, str):
        return value or ""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
