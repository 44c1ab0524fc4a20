"""Options, and ways to answer, that several commands share."""

import os
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click
import msgspec

from tetris.engine.rules import FAIRNESS_LEVELS, LIMITS, MAX_SEED, MAX_TARGET, Rules
from tetris.storage.folders import saves_folder

SEED = click.IntRange(0, MAX_SEED)
OUTPUT = click.Path(dir_okay=False, readable=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")

jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 1024), default=os.cpu_count() or 1, help="Processes to use. Default: one a core."
)

saves_option = click.option(
    "--saves",
    type=click.Path(file_okay=False, path_type=Path),
    callback=lambda context, option, given: saves_folder(given),
    metavar="DIR",
    help="The folder of saved games. Default: $TETRIS_SAVES, else saves/ in a checkout, else your data folder.",
)

players_option = click.option(
    "--player", "players", multiple=True, metavar="NAME", help="Only this player or bot. Repeatable."
)
unblind_option = click.option(
    "--unblind", is_flag=True, help="Show a study's dealers too. Use it only where no participant can see."
)
output_option = partial(click.option, "-o", "--output", type=OUTPUT)


def _whole_rule(name: str, meaning: str) -> Callable[[Any], Any]:
    return click.option(f"--{name}", type=click.IntRange(*LIMITS[name]), metavar="N", help=meaning)


_USUAL = Rules()
_TARGET_HELP = f"The blank density to steer for; usually {_USUAL.target:g}. Higher makes shorter games."
_FAIRNESS_HELP = "Limits on cyclic and greedy: no floods or droughts (normal), whole bags, or none."
_RULE_OPTIONS = (
    _whole_rule("width", f"Columns; usually {_USUAL.width}."),
    _whole_rule("height", f"Rows; usually {_USUAL.height}."),
    _whole_rule("preview", f"Pieces shown ahead; usually {_USUAL.preview}."),
    click.option("--hold/--no-hold", default=None, help="Whether a piece may be held; usually it may."),
    click.option("--target", type=click.FloatRange(0, MAX_TARGET), metavar="PERCENT", help=_TARGET_HELP),
    click.option("--fairness", type=click.Choice(FAIRNESS_LEVELS, case_sensitive=False), help=_FAIRNESS_HELP),
    _whole_rule("garbage", "Raise a garbage row every N pieces."),
)


def warn(problem: object) -> None:
    click.echo(f"tetris: {problem}", err=True)


def print_json(value: object) -> None:
    click.echo(msgspec.json.encode(value, enc_hook=lambda numpy_number: numpy_number.item()))


def rule_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the rule options. The command gets those that were given as one argument, `rule_changes`."""

    @wraps(command)
    def gather(*arguments: Any, **options: Any) -> Any:
        given = {name: value for name in Rules.__struct_fields__ if (value := options.pop(name)) is not None}
        return command(*arguments, rule_changes=given, **options)

    for option in reversed(_RULE_OPTIONS):
        gather = option(gather)
    return gather
