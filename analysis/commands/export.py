"""`tetris export`."""

import sys
from datetime import datetime
from pathlib import Path

import click

from tetris.cli.options import output_option, players_option, saves_option, unblind_option, warn

_DAY = click.DateTime(["%Y-%m-%d"])


@click.command()
@click.argument("games", nargs=-1, metavar="[GAME]...")
@click.option(
    "--per",
    type=click.Choice(("piece", "gene", "game", "answer", "deal", "generation", "candidate"), case_sensitive=False),
    default="piece",
    show_default=True,
    help="What one row is. The last three are the log of the dealer's search.",
)
@click.option("--boards", is_flag=True, help="Add what the player saw before each piece: the stack, preview and hold.")
@output_option(help="Write a .csv, .jsonl or .parquet file. Default: CSV on standard output.")
@players_option
@click.option("--mode", "modes", multiple=True, metavar="NAME", help="Only this mode. Repeatable.")
@click.option("--dealer", "dealers", multiple=True, metavar="NAME", help="Only this dealer. Repeatable.")
@click.option("--study", "studies", multiple=True, metavar="NAME", help="Only this study. Repeatable.")
@click.option("--since", type=_DAY, metavar="YYYY-MM-DD", help="Only games started on this day or later.")
@click.option("--until", type=_DAY, metavar="YYYY-MM-DD", help="Only games started on this day or earlier.")
@unblind_option
@saves_option
def export(
    games: tuple[str, ...],
    per: str,
    boards: bool,
    output: Path | None,
    since: datetime | None,
    until: datetime | None,
    unblind: bool,
    saves: Path,
    **names: tuple[str, ...],
) -> None:
    """Write saved games as a table, for pandas, R or a spreadsheet.

    GAME is a name from `tetris games`, "last", a journal or a folder of them. With none, every game is exported.
    """
    from analysis.export.frames import EXPORT_FILE, export_frames
    from analysis.export.selection import ChosenGames, GameFilter
    from analysis.tables import write_csv, write_table

    if boards and per != "piece":
        raise click.UsageError("--boards adds to the table of pieces: leave out --per.")
    wanted = GameFilter(**names, since=since and since.date(), until=until and until.date())
    on_screen = not output and sys.stdout.isatty()
    frames = export_frames(ChosenGames(saves, games, wanted, warn, blind=on_screen and not unblind), per, boards)
    if output:
        write_table(frames, output, EXPORT_FILE)
    else:
        write_csv(frames, sys.stdout.buffer)
