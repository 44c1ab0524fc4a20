"""`tetris games`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tetris.cli.options import saves_option
from tetris.errors import FileError

if TYPE_CHECKING:
    from tetris.storage.journal import JournalSummary

_HEADINGS = ("game", "started", "player", "mode", "dealer", "pieces", "lines", "score", "ended")
_NUMBERS = ("pieces", "lines", "score")


@click.command()
@click.option("--examples", is_flag=True, help="List the example games instead.")
@saves_option
def games(examples: bool, saves: Path) -> None:
    """List saved games, oldest first."""
    from tetris.storage.listing import EXAMPLES, journal_paths, summaries

    folder = saves / EXAMPLES if examples else saves
    damaged: list[FileError] = []
    rows = [_row(summary) for summary in summaries(journal_paths(folder), damaged.append)]
    if rows:
        widths = [max(map(len, column)) for column in zip(_HEADINGS, *rows, strict=True)]
        line = "  ".join(
            f"{{:{'>' if name in _NUMBERS else '<'}{width}}}" for name, width in zip(_HEADINGS, widths, strict=True)
        )
        click.echo("\n".join(line.format(*row).rstrip() for row in (_HEADINGS, *rows)))
    elif not damaged:
        click.echo(f"No games in {folder} yet. Start one with `tetris play`.", err=True)
    for error in damaged:
        click.echo(f"tetris: {error}", err=True)


def _row(summary: "JournalSummary") -> tuple[str, ...]:
    setup, tally = summary.header.setup, summary.tally
    return (
        _printable(summary.game),
        summary.header.started.isoformat(" ", "minutes")[:16],
        _printable(", ".join(seat.player for seat in setup.seats)),
        setup.mode,
        _printable(setup.dealer),
        *map(str, (tally.pieces, tally.lines, tally.score)),
        tally.ended.replace("_", " ") or "unfinished",
    )


def _printable(text: str) -> str:
    """A name must not move the terminal's cursor."""
    return text if text.isprintable() else ascii(text)[1:-1]
