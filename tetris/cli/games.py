"""`tetris games`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tetris.cli.options import saves_option, unblind_option, warn
from tetris.errors import FileError

if TYPE_CHECKING:
    from tetris.storage.journal import JournalSummary


@click.command()
@click.option("--examples", is_flag=True, help="List the example games instead.")
@unblind_option
@saves_option
def games(examples: bool, unblind: bool, saves: Path) -> None:
    """List saved games, oldest first."""
    from tetris.cli.tables import TextTable, print_table
    from tetris.storage.listing import EXAMPLES, folder_summaries

    folder = saves / EXAMPLES if examples else saves
    damaged: list[FileError] = []
    rows = [_row(summary, unblind) for summary in folder_summaries(folder, damaged.append)]
    if rows:
        print_table(TextTable("", rows))
    elif not damaged:
        click.echo(f"No games in {folder} yet. Start one with `tetris play`.", err=True)
    for error in damaged:
        warn(error)


def _row(summary: "JournalSummary", unblind: bool) -> dict[str, str | int]:
    setup, tally = summary.header.setup, summary.tally
    return {
        "game": summary.game,
        "started": summary.header.started.isoformat(" ", "minutes")[:16],
        "player": ", ".join(seat.player for seat in setup.seats),
        "mode": setup.mode,
        "dealer": "(in a study)" if setup.trial and not unblind else setup.dealer,
        "pieces": tally.pieces,
        "lines": tally.lines,
        "score": tally.score,
        "ended": tally.ended.replace("_", " ") or "unfinished",
    }
