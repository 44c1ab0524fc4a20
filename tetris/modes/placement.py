"""Where a new player starts, and how a player's own opinion moves their level."""

from collections.abc import Mapping
from typing import Literal

from tetris.modes.levels import TOP_LEVEL, Rating
from tetris.modes.records import Opinion

Experience = Literal["new", "played", "strong"]

# Each is well below where such players settle, so that the first stage is a win.
STARTING_LEVELS: Mapping[Experience, int] = {"new": 1, "played": 4, "strong": 14}
OPINION_STEPS: Mapping[Opinion, int] = {"too_easy": 2, "just_right": 0, "too_hard": -2}


def starting_rating(experience: Experience | None) -> Rating:
    return Rating(STARTING_LEVELS[experience]) if experience else Rating()


def after_opinion(rating: Rating, opinion: Opinion) -> Rating:
    return Rating(min(max(rating.level + OPINION_STEPS[opinion], 1), TOP_LEVEL), rating.games)
