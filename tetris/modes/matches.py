"""Setting up a match, and reading its standings. Importing this compiles nothing."""

from collections.abc import Sequence
from typing import Any

from tetris.errors import OptionError, one_of
from tetris.modes.script import MAX_RIVALS, Script
from tetris.modes.setup import BALANCINGS, DEFAULT_GOALS, Match, Seat, Setup, new_setup
from tetris.players.specs import at_skill, bot_spec

FIXED_FIELD = ("intermediate", "novice", "expert", "beginner", "master")  # Rivals of fixed skill, for any field size.


def bot_seat(name: str) -> Seat:
    """A built-in bot, by its name or by a skill such as "0.4"."""
    return Seat(name, bot=True, spec=bot_spec(name))


def race_setup(
    players: Sequence[Seat],
    rivals: Script | Sequence[str | Seat] = (),
    balancing: str | None = None,
    lines: int = DEFAULT_GOALS["race"],
    field: int = MAX_RIVALS,
    **options: Any,
) -> Setup:
    """`rivals` is a script or bots of fixed skill, as names or seats; at most `field` of them race.

    Balancing is by pieces, unless a script already does the work for a lone player. `options` go to `new_setup`.
    """
    if not players or not 0 <= field <= MAX_RIVALS:
        raise OptionError(f"a race needs a player, and takes from 0 to {MAX_RIVALS} rivals")
    if isinstance(rivals, Script):
        roles = enumerate(rivals.roles()[:field], 1)
        bots = [Seat(f"rival {number}", True, at_skill(group.max_skill)) for number, (group, _) in roles]
        script = rivals
    else:
        bots, script = [bot_seat(bot) if isinstance(bot, str) else bot for bot in rivals[:field]], None
    balancing = balancing or ("none" if script and len(players) == 1 else "pieces")
    match = Match(one_of("balancing", balancing, BALANCINGS["race"]), lines, script, len(bots) if script else 0)
    return new_setup("race", (*players, *bots), match=match, **options)


def versus_setup(
    players: Sequence[Seat], balancing: str | None = None, rounds: int = DEFAULT_GOALS["versus"], **options: Any
) -> Setup:
    """The first to win `rounds` rounds takes the match. `options` go to `new_setup`."""
    match = Match(one_of("balancing", balancing or "full", BALANCINGS["versus"]), rounds)
    return new_setup("versus", tuple(players), match=match, **options)


def places(scores: Sequence[float]) -> list[int]:
    """Each board's place from 1, by its lines or its rounds. Equals share the better place."""
    return [1 + sum(other > score for other in scores) for score in scores]


def sole_leader(scores: Sequence[float]) -> int | None:
    ranks = places(scores)
    return ranks.index(1) if ranks.count(1) == 1 else None
