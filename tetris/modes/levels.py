"""Stages: what each level asks, and how a result moves the player's level."""

from functools import cache
from itertools import pairwise
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from tetris.engine.limits import clamp

TOP_LEVEL = 30
GENTLE_LEVELS = 3  # Pieces alone cannot carry a true beginner, so these are slow and show a hint.
PLACEMENT_GAMES = 3
AVERAGED_GAMES = 6
CAUTION = 1.5  # Under the clock, people-like bots settle about this far below their performance.
UP_A_WIN, DOWN_A_LOSS = 1, 2  # A level that neither rises nor falls wins two games in three.
HALF_BAND = 0.4
FREE_RESTART = 20  # A stage given up within this many pieces is no loss.

# Level, the middle of its band, and its finish line. Levels lie closest where most players' limits do.
_LANDMARKS = (
    (1, -1.4, 50),
    (5, -1.3, 180),
    (10, -0.3, 180),
    (14, 0.15, 180),
    (20, 0.5, 180),
    (26, 0.85, 180),
    (28, 1.4, 180),
    (TOP_LEVEL, 1.4, 400),
)


class Rating(Struct, frozen=True):
    level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)] = 7
    games: Annotated[int, Meta(ge=0)] = 0


class Stage(NamedTuple):
    band: tuple[float, float]
    finish: int  # Pieces.
    gentle: bool  # Pieces fall at the lowest speed, and the window shows a good place for each.


@cache
def stage_at(level: int) -> Stage:
    below, above = next(pair for pair in pairwise(_LANDMARKS) if level <= pair[1][0])
    way = (level - below[0]) / (above[0] - below[0])
    _, middle, finish = (a + way * (b - a) for a, b in zip(below, above, strict=True))
    low, high = (clamp(round(middle + side, 3), -1, 1) for side in (-HALF_BAND, HALF_BAND))
    return Stage((low, high), int(round(finish, -1)), gentle=level <= GENTLE_LEVELS)


def placement_game(rating: Rating) -> str | None:
    """What the next stage is called, while the level is still being found."""
    return f"placement {rating.games + 1} of {PLACEMENT_GAMES}" if rating.games < PLACEMENT_GAMES else None


def rate(rating: Rating, won: bool, performance: float | None) -> Rating:
    """A win always moves up and a loss down. A new player's first games may go further, towards their performance.

    A stage from before the latest result comes without its `performance`: it is too old to place anyone.
    """
    step = UP_A_WIN if won else -DOWN_A_LOSS
    if performance is not None and rating.games < AVERAGED_GAMES:
        step = round((performance - CAUTION - rating.level) / (rating.games + 1))
        step = max(step, UP_A_WIN) if won else min(step, -DOWN_A_LOSS)
    return Rating(min(max(rating.level + step, 1), TOP_LEVEL), rating.games + 1)
