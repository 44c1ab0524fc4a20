"""`tetris report`."""

from pathlib import Path

import click

from tetris.cli.options import output_option, players_option, saves_option, warn


@click.command()
@click.argument("sources", nargs=-1, metavar="[GAME or FILE]...")
@players_option
@output_option(default="report.html", show_default=True, help="The .html file to write.")
@saves_option
def report(sources: tuple[str, ...], players: tuple[str, ...], output: Path, saves: Path) -> None:
    """Draw games, players or a benchmark in one HTML file.

    \b
    tetris report               each player's progress, over all saved games
    tetris report last          one game: fitness, pressure, pieces and board
    tetris report results.csv   a benchmark, from `tetris bench -o results.csv`
    """
    from analysis.report.page import write_report

    write_report(sources, players, saves, output, warn)
    click.echo(f"Wrote {output}.", err=True)
