"""A benchmark's outcome on standard output: as tables, or as one JSON object."""

from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from analysis.bench.estimates import Figure
from analysis.bench.plan import Plan, code_digest, command_line
from analysis.bench.run import Outcome
from analysis.bench.wording import Entry, Section, entry, introduction, sections
from tetris import __version__

_PIPE_WIDTH, _PROSE_WIDTH = 200, 100


def outcome_object(plan: Plan, outcome: Outcome) -> dict[str, Any]:
    """Only the last four keys depend on the machine, or on how the run was split."""
    summary = outcome.summary
    return {
        "rows": [_flat(cell) for cell in summary.cells.values()],
        "skill_gap": {name: dealer.skill_gap.value for name, dealer in summary.dealers.items()},
        "dealers": [_flat(dealer) for dealer in summary.dealers.values()],
        "differences": [_flat(difference) for difference in summary.differences],
        "version": __version__,
        "code": code_digest(),
        "options": plan.options(),
        "command": command_line(plan.options()),
        "deal_times": {name: _flat(times) for name, times in outcome.deal_times.items()},
        "pieces_played": outcome.pieces,
        "seconds": outcome.seconds,
        "pieces_per_second": outcome.pieces / outcome.seconds if outcome.pieces else None,
    }


def _flat(record: Any) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in record._asdict().items():
        if isinstance(value, Figure):
            flat |= {name: None if value.bound == "unknown" else value.value, f"{name}_interval": value.interval}
            if name in ("median_pieces", "skill_gap"):
                flat[f"{name}_bound"] = value.bound
        else:
            flat[name] = value
    return flat


def print_outcome(plan: Plan, outcome: Outcome) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    prose = min(console.width, _PROSE_WIDTH)
    console.print(introduction(plan.options()), width=prose)
    *details, conclusion = sections(outcome.summary, plan.mode)
    for section in (*details, _deal_times(outcome), conclusion):
        console.print(f"\n{section.title}", style="bold")
        console.print(_fitted(section, console))
        for note in section.notes:
            console.print(note, style="dim", width=prose)
    console.print()
    if outcome.pieces:
        speed = outcome.pieces / outcome.seconds
        console.print(f"{outcome.pieces:,} pieces in {outcome.seconds:,.2f} s of play: {speed:,.0f} a second.")
    console.print(f"To repeat it in version {__version__}: {command_line(plan.options())}", soft_wrap=True)


def _deal_times(outcome: Outcome) -> Section:
    rows = [[Entry(name), *(entry(time, 1, 1000) for time in times)] for name, times in outcome.deal_times.items()]
    return Section("Time to deal a piece, in microseconds", ["dealer", "mean", "99 % take less than"], rows, 1, [])


def _fitted(section: Section, console: Console) -> Table:
    """Intervals stand beside their figures, or in a narrow terminal under them."""
    wide = _table(section, beside=True)
    fits = console.measure(wide, options=console.options.update_width(_PIPE_WIDTH)).maximum <= console.width
    return wide if fits else _table(section, beside=False)


def _table(section: Section, beside: bool) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0), header_style="")
    for number, heading in enumerate(section.headings):
        table.add_column(heading, justify="left" if number < section.labels else "right", overflow="fold")
    widths = [max(len(_bracketed(found)) for found in column) for column in zip(*section.rows, strict=True)]
    for above, row in zip([None, *section.rows], section.rows, strict=False):
        same_dealer = above is not None and above[0] == row[0]
        cells = [
            Text.assemble(found.text, (_bracketed(found).ljust(width, "\N{NO-BREAK SPACE}"), "dim"))
            if beside
            else Text.assemble(found.text, (found.interval and f"\n({found.interval})", "dim"))
            for found, width in zip(row, widths, strict=True)
        ]
        table.add_row("" if same_dealer else cells[0], *cells[1:])
    return table


def _bracketed(found: Entry) -> str:
    return found.interval and f" ({found.interval})"
