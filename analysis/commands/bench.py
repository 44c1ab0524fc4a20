"""`tetris bench`."""

from typing import Any

import click

from tetris.cli.options import SEED, jobs_option, json_option, output_option, print_json, rule_options, saves_option
from tetris.modes.setup import BENCH_DEFAULTS
from tetris.players.specs import BOTS, PEOPLE


def _by_mode(option: str) -> str:
    return ", ".join(f"{getattr(bench, option):,} in {mode}" for mode, bench in BENCH_DEFAULTS.items())


@click.command()
@click.option(
    "--dealer",
    "dealers",
    multiple=True,
    metavar="NAME",
    help="Repeatable: any of `tetris dealers`, such as bag or cyclic:length=7; sequence:FILE; "
    "or your own as file.py:Name or package.module:Name. "
    "The others are compared with the first. Default: bag, csa and cyclic.",
)
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="NAME",
    help=f"Repeatable: {', '.join(name for name in BOTS if name not in PEOPLE)}, person-1 to person-{len(PEOPLE)}, "
    "a skill from 0 to 1, a bot's .toml file, or your own as file.py:Name or package.module:Name. "
    "Two names stand for several: ladder (beginner to master) and people. Default: both of those.",
)
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME=A,B,C",
    help="Sweep a rule or a dealer's parameter, such as target=2,4,8 or length=3,5,7. Repeat it for a grid.",
)
@click.option(
    "--mode",
    type=click.Choice([*BENCH_DEFAULTS], case_sensitive=False),
    default="survival",
    show_default=True,
    help="In stages each bot plays a run of games, and its level follows its results. In a match it meets rivals.",
)
@click.option("--rival", multiple=True, metavar="NAME", help="In a match, a bot to play against. Repeatable in a race.")
@click.option("--script", metavar="NAME", help="In a race with no --rival, how the rivals behave, as in `tetris play`.")
@click.option("--balancing", metavar="NAME", help="Help in a match, as in `tetris play`.")
@click.option("--goal", "--lines", "--rounds", type=int, metavar="N", help="Lines to win a race, or rounds in versus.")
@click.option(
    "--games",
    type=int,
    metavar="N",
    help=f"For each dealer and bot. Default: {_by_mode('games')}. Without --bot it is 10, except in stages.",
)
@click.option("--max-pieces", type=int, metavar="N", help=f"Stop a game here. Default: {_by_mode('max_pieces')}.")
@click.option("--seed", type=SEED, default=0, metavar="N", help="The first game's seed; the rest follow. Default: 0.")
@jobs_option
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead.")
@click.option("--fresh", is_flag=True, help="Start from the first game, even if this run was cut short before.")
@rule_options
@click.option("--save", is_flag=True, help="Keep each game's journal, to replay or export.")
@saves_option
@output_option(help="Write a row for each game to a .csv, .jsonl or .parquet file.")
@click.option("--timings", is_flag=True, help="Add deal times to that file. They differ from run to run.")
@json_option
def bench(rule_changes: dict[str, Any], as_json: bool, **options: Any) -> None:
    """Compare dealers by letting bots play them.

    Every dealer and bot gets the same seeds. If a run is cut short, the same command picks it up.
    """
    from analysis.bench.planning import new_plan
    from analysis.bench.printing import outcome_object, print_outcome
    from analysis.bench.run import RunOptions, run_plan
    from analysis.isolation import only_results_on_stdout

    how = RunOptions(**{name: options.pop(name) for name in RunOptions._fields})
    with only_results_on_stdout():
        plan = new_plan(**options, **rule_changes)
        outcome = run_plan(plan, how)
    if as_json:
        print_json(outcome_object(plan, outcome))
    else:
        print_outcome(plan, outcome)
