"""`tetris reproduce`."""

from importlib import import_module
from pathlib import Path

import click

from tetris.cli.options import SEED, jobs_option

EXPERIMENTS = ("cyclic", "parts", "stages", "circuit", "physics", "script", "tuning")
WITH_FIGURES = ("cyclic", "tuning")


@click.command()
@click.argument("name", type=click.Choice(EXPERIMENTS, case_sensitive=False), metavar="NAME")
@click.option(
    "--runs", "--games", type=click.IntRange(2, 100_000), help="Games, matches or runs a cell, for a quick look."
)
@click.option("--seed", type=SEED, default=0, show_default=True)
@jobs_option
@click.option(
    "--figure", type=click.Path(dir_okay=False, path_type=Path), help="Draw its figure to a .png or .svg file."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def reproduce(name: str, runs: int | None, seed: int, jobs: int, figure: Path | None, as_json: bool) -> None:
    """Run a paper's experiment, and test its claims.

    \b
    cyclic   the cyclic search as published, and ours against its rivals
    parts    what each part of our search earns
    stages   whether levels are fair to every style, and mean skill
    circuit  balancing a race by its pieces
    physics  balancing versus, and tempo
    script   rivals that follow a race script
    tuning   retuning bots for new content
    """
    if figure and name not in WITH_FIGURES:
        raise click.UsageError(f"Only {' and '.join(WITH_FIGURES)} draw a figure.")
    import msgspec

    from analysis.experiments.figures import FIGURE_FILE
    from analysis.experiments.findings import Plan
    from analysis.experiments.printing import print_findings
    from tetris.storage.outputs import check_output

    if figure:
        check_output(figure, FIGURE_FILE)
    findings = import_module(f"analysis.experiments.{name}").run(Plan(runs, seed, jobs, figure))
    if as_json:
        click.echo(msgspec.json.encode(findings, enc_hook=lambda number: number.item()))
    else:
        print_findings(findings)
