"""What a built-in bot is, as plain data: the ladder of skills, the other styles, and bots that play as people do."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tetris.engine.weights import HUMAN, Weights
from tetris.errors import OptionError

Noise = Annotated[float, Meta(ge=0, le=100)]
Share = Annotated[float, Meta(ge=0, le=1)]


class SkillChange(Struct, frozen=True, forbid_unknown_fields=True):
    after: Annotated[int, Meta(ge=0, le=10**9)]  # Pieces.
    noise: Noise
    slip: Share


class BotSpec(Struct, frozen=True, forbid_unknown_fields=True):
    noise: Noise = 0.0  # The scale of the Gumbel noise added to each drop's score.
    slip: Share = 0.0  # The chance that a piece lands one column off.
    hold: bool = False
    preview: bool = False
    pace: Annotated[float, Meta(ge=0.05, le=20)] = 2.6  # Pieces a second, where time counts.
    weights: Weights = Weights()
    change: SkillChange | None = None
    stray: Share = 0.0  # The chance that a piece is dropped anywhere that does not end the game.


LADDER = {"beginner": 0.1, "novice": 0.3, "intermediate": 0.5, "expert": 0.75, "master": 1.0}
HOLDS_FROM_SKILL = 0.7

_RUNGS = (  # Skill, noise, slip, pace.
    (0.0, 1.6, 0.2, 0.3),
    (0.1, 1.5, 0.155, 0.4),
    (0.3, 1.2, 0.095, 0.6),
    (0.5, 1.0, 0.065, 0.9),
    (0.75, 0.7, 0.064, 1.4),
    (1.0, 0.01, 0.005, 2.6),
)


def at_skill(skill: float) -> BotSpec:
    """The ladder's bot at any skill from 0 to 1."""
    if not 0 <= skill <= 1:
        raise OptionError(f"a bot's skill must be from 0 to 1, not {skill}")
    low, high = next(pair for pair in pairwise(_RUNGS) if skill <= pair[1][0])
    way = (skill - low[0]) / (high[0] - low[0])
    _, noise, slip, pace = (round(a + way * (b - a), 9) for a, b in zip(low, high, strict=True))
    return BotSpec(noise, slip, hold=skill >= HOLDS_FROM_SKILL, pace=pace)


_MIDDLING = at_skill(LADDER["intermediate"])

STYLES = {
    "four-line": BotSpec(0.5, 0.04, True, pace=1.4, weights=Weights(burns=-6, shaft_wells=1, shaft_cells=-6, holes=-8)),
    "low-stacker": replace(_MIDDLING, weights=Weights(landing_height=-3, stack_height=-1, wells=-0.5)),
    "planner": replace(_MIDDLING, preview=True),
    "tower": BotSpec(0.3, 0.01, True, pace=1.4, weights=Weights(tower=8)),
    "tiring": BotSpec(0.3, 0.02, pace=0.9, change=SkillChange(after=150, noise=1.5, slip=0.16)),
}

_NOISELESS = {"dellacherie": BotSpec(), "flawless": BotSpec(hold=True, preview=True)}


def _person(care: float, stray: float, pace: float, habits: str = "", slip: float = 0, **style: float) -> BotSpec:
    """`care` multiplies the weights. Casual players' runs from 0.65 to 1.35."""
    weights = replace(HUMAN, **style)
    return BotSpec(round(1 / care, 3), slip, "hold" in habits, "preview" in habits, pace, weights, stray=stray)


_FOR_FOUR_LINES = {"burns": -1.6, "shaft_cells": -1.6, "new_hole": -3.5, "cliffs": -0.1, "stack_height": -0.3}

# From the weakest. The first nine cover the casual players in public laboratory logs; the others are keen players.
_PEOPLE = (
    _person(0.6, 0.02, 0.2),
    _person(0.68, 0.02, 0.23, contact=0.85, new_hole=-1.0),
    _person(0.76, 0.015, 0.26, stack_height=-0.9, new_hole=-1.2),
    _person(0.85, 0.015, 0.28, new_hole=-1.9, contact=0.7, stack_height=-0.45),
    _person(0.93, 0.01, 0.3, rows_with_holes=-1.0, new_hole=-1.1),
    _person(1.0, 0.01, 0.32),
    _person(1.15, 0.01, 0.38, slip=0.02, cliffs=-0.1),
    _person(1.25, 0.01, 0.45, new_hole=-1.8, stack_height=-0.4),
    _person(1.35, 0.01, 0.53),
    _person(1.3, 0.01, 0.9, "hold", slip=0.02),
    _person(1.6, 0.01, 1.5, "hold", slip=0.005, **_FOR_FOUR_LINES),
    _person(1.8, 0.005, 2.4, "hold preview", slip=0.005, **_FOR_FOUR_LINES),
)
PEOPLE = {f"person-{number}": spec for number, spec in enumerate(_PEOPLE, 1)}

BOTS = {name: at_skill(skill) for name, skill in LADDER.items()} | STYLES | _NOISELESS | PEOPLE
POPULATIONS = {"ladder": tuple(LADDER), "people": tuple(PEOPLE)}


def bot_spec(name: str) -> BotSpec:
    """The built-in bot of this name, or the ladder's bot at a skill such as "0.4"."""
    if name.lower() in BOTS:
        return BOTS[name.lower()]
    try:
        skill = float(name)
    except ValueError:
        raise OptionError(f"unknown bot {name!r}: choose from {', '.join(BOTS)}, or a skill from 0 to 1") from None
    return at_skill(skill)
