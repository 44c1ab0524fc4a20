"""Setting up a match, and reading its standings. Importing this compiles nothing."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tetris.errors import OptionError, one_of
from tetris.modes.balancers.field import rival_at
from tetris.modes.script import MAX_RIVALS, Script
from tetris.modes.setup import MATCH_MODES, Match, Seat, Setup, new_setup
from tetris.players.specs import bot_spec

FIXED_FIELD = ("person-6", "person-3", "person-9", "person-1", "person-11")  # Rivals of fixed skill, for any size.
TWIN = "twin"  # As a rival's name: a bot that plays as the first player does.


def bot_seat(name: str) -> Seat:
    """A built-in bot, by its name or by a skill such as "0.4"."""
    return Seat(name, bot=True, spec=bot_spec(name))


def match_setup(
    mode: str,
    players: Sequence[Seat],
    rivals: Script | Sequence[str | Seat] = (),
    balancing: str | None = None,
    goal: int | None = None,
    field: int = MAX_RIVALS,
    head_starts: tuple[int, ...] = (),
    handicaps: tuple[int, ...] = (),
    **options: Any,
) -> Setup:
    """`rivals` is a script or bots of fixed skill, as names or seats; at most `field` of them play.

    Balancing is the mode's own, unless a script already does the work for a lone player. `options` go to `new_setup`.
    """
    if not players or not 0 <= field <= MAX_RIVALS:
        raise OptionError(f"a match needs a player, and takes from 0 to {MAX_RIVALS} rivals")
    if isinstance(rivals, Script):
        roles = enumerate(rivals.roles()[:field], 1)
        form = players[0].form
        bots = [Seat(f"rival {n}", True, rival_at(rivals, group.max_skill, form)[0]) for n, (group, _) in roles]
        script = rivals
    else:
        bots, script = [bot_seat(bot) if isinstance(bot, str) else bot for bot in rivals[:field]], None
    chosen = MATCH_MODES[mode]
    balancing = balancing or ("none" if script and len(players) == 1 else next(iter(chosen.balancings)))
    goal = chosen.usual_goal if goal is None else goal
    match = Match(
        one_of("balancing", balancing, chosen.balancings), goal, script, len(bots) if script else 0, chosen.duel
    )
    match = replace(match, head_starts=head_starts, handicaps=handicaps)
    return new_setup(mode, (*players, *bots), match=match, **options)


def race_setup(
    players: Sequence[Seat],
    rivals: Script | Sequence[str | Seat] = (),
    balancing: str | None = None,
    lines: int | None = None,
    field: int = MAX_RIVALS,
    **options: Any,
) -> Setup:
    return match_setup("race", players, rivals, balancing, lines, field, **options)


def versus_setup(
    players: Sequence[Seat], balancing: str | None = None, rounds: int | None = None, **options: Any
) -> Setup:
    return match_setup("versus", players, (), balancing, rounds, **options)


def places(scores: Sequence[float]) -> list[int]:
    """Each board's place from 1, by its lines or its rounds. Equals share the better place."""
    return [1 + sum(other > score for other in scores) for score in scores]


def sole_leader(scores: Sequence[float]) -> int | None:
    ranks = places(scores)
    return ranks.index(1) if ranks.count(1) == 1 else None
