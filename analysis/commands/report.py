"""`tetris report`."""

from pathlib import Path

import click

from tetris.cli.options import output_option, players_option, saves_option, unblind_option, warn
from tetris.wording import counted


@click.command()
@click.argument("sources", nargs=-1, metavar="[GAME or FILE]...")
@click.option("--study", metavar="NAME", help="Analyse this study, from the saved games or from the folders given.")
@players_option
@output_option(default="report.html", show_default=True, help="The .html file to write.")
@click.option(
    "--figures",
    multiple=True,
    type=click.Choice(("pdf", "svg", "png"), case_sensitive=False),
    help="Also write each figure to a file, in a folder with the report's name. Repeatable.",
)
@click.option(
    "--tables",
    multiple=True,
    type=click.Choice(("latex", "markdown"), case_sensitive=False),
    help="Also write each table to a file, in the same folder. Repeatable.",
)
@unblind_option
@saves_option
def report(
    sources: tuple[str, ...],
    study: str | None,
    players: tuple[str, ...],
    output: Path,
    figures: tuple[str, ...],
    tables: tuple[str, ...],
    unblind: bool,
    saves: Path,
) -> None:
    """Draw games, players, a benchmark or a study in one HTML file.

    \b
    tetris report               each player's progress, over all saved games
    tetris report last          one game: fitness, pressure, pieces and board
    tetris report results.csv   a benchmark, from `tetris bench -o results.csv`
    tetris report --study NAME  a study: outcomes, tests, order effects, dropouts and power
    """
    from analysis.report.page import write_report, write_study_report

    if study is not None:
        files = write_study_report(study, sources, players, saves, output, warn, figures + tables)
    else:
        files = write_report(sources, players, saves, output, warn, figures + tables, blind=not unblind)
    beside = f", and {counted(len(files), 'file')} in {files[0].parent}" if files else ""
    click.echo(f"Wrote {output}{beside}.", err=True)
