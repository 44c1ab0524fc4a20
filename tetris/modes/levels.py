"""Stages: what each level asks, and how a result moves the player's level."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from tetris.game.records import Locked

TOP_LEVEL = 30


class Rating(Struct, frozen=True):
    level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)] = 10
    games: Annotated[int, Meta(ge=0)] = 0


class Stage(NamedTuple):
    band: tuple[float, float]
    finish: int  # Pieces.
    slow: bool  # Pieces fall at the lowest speed, whatever the settings say.
    hint: bool  # The window shows a good place for each piece.


def stage_at(level: int) -> Stage:
    middle = -1.4 + 2.8 * (level - 1) / (TOP_LEVEL - 1)
    band = (min(max(middle - 0.4, -1), 1), min(max(middle + 0.4, -1), 1))
    return Stage(band, min(180, 40 + 20 * level), slow=level <= 3, hint=level <= 3)


def rate(rating: Rating, won: bool, locks: list[Locked]) -> Rating:
    return Rating(min(max(rating.level + (1 if won else -2), 1), TOP_LEVEL), rating.games + 1)
