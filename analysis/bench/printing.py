"""A benchmark's outcome on standard output: as tables, or as one JSON object."""

from collections.abc import Mapping
from typing import Any

import click

from analysis.bench.plan import BenchPlan, code_digest, command_line
from analysis.bench.run import FinishedBench
from analysis.bench.wording import dealer_columns, introduction, summary_tables
from analysis.estimate_text import as_number
from analysis.estimates import Estimate
from tetris import __version__
from tetris.cli.tables import TextTable, Value, print_paragraph, print_table
from tetris.players.specs import POPULATIONS

_MAY_BE_HIDDEN = ("median_pieces", "p10_pieces", "near_par", "skill_gap", "pieces", "lines", *POPULATIONS)


def outcome_object(plan: BenchPlan, outcome: FinishedBench) -> dict[str, Any]:
    """Only the last four keys depend on the machine, or on how the run was split."""
    summary = outcome.summary
    return {
        "rows": [_flat(cell._asdict()) for cell in summary.cells.values()],
        "skill_gap": {name: dealer.skill_gap.value for name, dealer in summary.dealers.items()},
        "dealers": [_flat(dealer._asdict()) for dealer in summary.dealers.values()],
        "differences": [_flat(difference._asdict()) for difference in summary.differences],
        "bot_differences": [_flat(difference._asdict()) for difference in summary.bot_differences],
        "effects": [_flat(effect._asdict()) for effect in summary.effects],
        "version": __version__,
        "code": code_digest(),
        "options": plan.options(),
        "command": command_line(plan.options()),
        "deal_times": {name: _flat(times._asdict()) for name, times in outcome.deal_times.items()},
        "pieces_played": outcome.pieces,
        "seconds": outcome.seconds,
        "pieces_per_second": outcome.pieces / outcome.seconds if outcome.pieces else None,
    }


def _flat(fields: Mapping[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in fields.items():
        if isinstance(value, Estimate):
            flat |= {name: None if value.bound == "unknown" else value.value, f"{name}_interval": value.interval}
            if name in _MAY_BE_HIDDEN:
                flat[f"{name}_bound"] = value.bound
        else:
            flat[name] = _flat(value) if isinstance(value, dict) else value
    return flat


def print_outcome(plan: BenchPlan, outcome: FinishedBench) -> None:
    times: list[dict[str, Value]] = [
        {
            **dealer_columns(outcome.summary, outcome.summary.dealers[name]),
            "mean": as_number(time.mean_ms, 1, 1000),
            "99 % take less than": as_number(time.p99_ms, 1, 1000),
        }
        for name, time in outcome.deal_times.items()
    ]
    print_paragraph(introduction(plan.options()))
    details, conclusions = summary_tables(outcome.summary, plan.mode)
    for table in (*details, TextTable("Time to deal a piece, in microseconds", times), *conclusions):
        print_table(table)
    click.echo()
    if outcome.pieces:
        speed = outcome.pieces / outcome.seconds
        click.echo(f"{outcome.pieces:,} pieces in {outcome.seconds:,.2f} s of play: {speed:,.0f} a second.")
    click.echo(f"To repeat it in version {__version__}: {command_line(plan.options())}")
