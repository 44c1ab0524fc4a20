"""`tetris reproduce`."""

import ast
import pkgutil
from importlib import import_module
from pathlib import Path

import click

from tetris.cli.options import OUTPUT, SEED, jobs_option, json_option, print_json

_FOLDER = Path(__file__).parents[1] / "experiments"
EXPERIMENTS = [module.name for module in pkgutil.iter_modules([str(_FOLDER)]) if not module.ispkg]


class _ListingCommand(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        # Read and not imported, since importing an experiment takes seconds.
        sources = (ast.parse((_FOLDER / f"{name}.py").read_bytes()) for name in EXPERIMENTS)
        summaries = [(ast.get_docstring(source) or "").partition("\n")[0] for source in sources]
        with formatter.section("Experiments"):
            formatter.write_dl(list(zip(EXPERIMENTS, summaries, strict=True)))


@click.command(cls=_ListingCommand)
@click.argument("name", type=click.Choice(EXPERIMENTS, case_sensitive=False), metavar="NAME")
@click.option(
    "--runs", "--games", type=click.IntRange(2, 100_000), help="Games, matches or runs a cell, for a quick look."
)
@click.option("--seed", type=SEED, default=0, show_default=True)
@jobs_option
@click.option("--figure", type=OUTPUT, help="Draw its figure, if it has one, to a .png or .svg file.")
@json_option
def reproduce(name: str, runs: int | None, seed: int, jobs: int, figure: Path | None, as_json: bool) -> None:
    """Run a paper's experiment, and test its claims."""
    from analysis.experiments.support.findings import ExperimentOptions
    from tetris.cli.tables import print_table
    from tetris.storage.outputs import check_output

    experiment = import_module(f"analysis.experiments.{name}")
    if figure:
        from analysis.experiments.support.figures import FIGURE_FILE

        if not getattr(experiment, "HAS_FIGURE", False):
            raise click.UsageError(f"The experiment {name} draws no figure.")
        check_output(figure, FIGURE_FILE)
    findings = experiment.run(ExperimentOptions(runs, seed, jobs, figure))
    if as_json:
        print_json(findings.as_json())
    else:
        for table in findings.as_tables():
            print_table(table)
