"""`tetris tune`."""

from pathlib import Path
from typing import Any

import click

from tetris.cli.options import SEED, jobs_option, json_option, output_option, print_json, rule_options
from tetris.engine.rules import Rules
from tetris.errors import OptionError

METHODS = ("cma-es", "ga", "uh-cma-es")


@click.command()
@click.option(
    "--bot", default="dellacherie", show_default=True, metavar="BOT", help="A name, a skill from 0 to 1, or a bot file."
)
@click.option(
    "--dealer", default="uniform", show_default=True, metavar="DEALER", help="Any dealer that `tetris bench` takes."
)
@rule_options
@click.option(
    "--method",
    type=click.Choice(METHODS, case_sensitive=False),
    default=METHODS[0],
    show_default=True,
    help="CMA-ES, a plain genetic algorithm, or CMA-ES with uncertainty handling.",
)
@click.option(
    "--budget",
    type=click.IntRange(1000, 10**12),
    metavar="PIECES",
    help="The most pieces to play, validation included. Default: 80 million, less for a slow bot or dealer.",
)
@click.option("--seed", type=SEED, default=0, metavar="N", help="The same seed gives the same bot. Default: 0.")
@jobs_option
@output_option(help="The .toml file to write. Default: a new one, such as dellacherie-10x8.toml.")
@json_option
def tune(
    bot: str,
    dealer: str,
    rule_changes: dict[str, Any],
    method: str,
    budget: int | None,
    seed: int,
    jobs: int,
    output: Path | None,
    as_json: bool,
) -> None:
    """Fit a bot to a board size, a dealer or rising garbage.

    The bot must top out now and then, or there is nothing to improve. If no better weights are found, the original is
    kept. Ctrl+C stops early and keeps the best so far.

    \b
    tetris tune --width 10 --height 8
    tetris tune --bot four-line --garbage 10 -o digger.toml
    """
    from analysis.isolation import only_results_on_stdout
    from analysis.tuning.budget import default_budget
    from analysis.tuning.content import RulesAndDealer
    from analysis.tuning.run import tune_to_file
    from analysis.tuning.space import WeightSpace
    from analysis.tuning.summary import as_object, print_tuning
    from analysis.tuning.tuner import Tuner
    from tetris.storage.bot_files import BOT_FILE
    from tetris.storage.outputs import check_output
    from tetris.storage.plugins import load_bot, load_dealer

    if output := output and output.expanduser():
        check_output(output, BOT_FILE)
    with only_results_on_stdout():
        seat, _ = load_bot(bot)
        if not seat.spec:
            raise OptionError(f"the plug-in {bot} has no weights to tune: name a built-in bot or a .toml bot file")
        content = RulesAndDealer(Rules(**rule_changes), *load_dealer(dealer))
        tuner = Tuner(WeightSpace(seat.spec), content, method, budget or default_budget(seat.spec, content), seed, jobs)
        outcome = tune_to_file(tuner, seat.player, output)
    if as_json:
        print_json(as_object(outcome))
    else:
        print_tuning(outcome)
    if outcome.interrupted:
        raise click.Abort
