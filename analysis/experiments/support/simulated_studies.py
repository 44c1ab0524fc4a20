"""Made-up participants, who differ from each other, learn as they play, and sometimes leave."""

from typing import Literal, NamedTuple

import numpy as np
from scipy import special

from analysis.study.comparison import Observations
from tetris.modes.protocol import Design, Protocol
from tetris.storage.study_design import schedules

# In standard deviations of one participant's games.
BETWEEN_PEOPLE, FIRST_GAME_HANDICAP = 1.0, 0.8
DROPOUTS = 0.1
CENSORED_ABOVE = 0.2  # Where the time cap falls.
_RATING_CUTS = (-2.6, -2.0, -1.3, -0.5, 0.3, 1.1)  # Unevenly spaced, and crowded at the top as real ratings are.


class SimulatedStudy(NamedTuple):
    design: Design
    outcome: Literal["rating", "censored length", "yes or no"]
    conditions: int
    repeats: int
    participants: int
    effect: float  # To plant in the first condition.

    @property
    def schedules(self) -> list[list[int]]:
        protocol = Protocol(tuple(map(str, range(self.conditions))), self.repeats, self.design)
        return [list(map(int, schedule)) for schedule in schedules(protocol)]

    def played(self, participants: int, effect: float, random: np.random.Generator) -> Observations:
        groups = np.array(self.schedules)
        condition = groups[np.arange(participants) % len(groups)]
        participant, place = np.meshgrid(range(participants), range(groups.shape[1]), indexing="ij")
        own = random.normal(0, BETWEEN_PEOPLE, (participants, 1))
        hidden = own + effect * (condition == 0) - FIRST_GAME_HANDICAP / (1 + place) + random.normal(size=place.shape)
        leaves = random.random(own.shape) < 2 * DROPOUTS * special.ndtr(-own)  # Those who fare worst leave most.
        stays = ~leaves | (place < random.integers(condition.shape[1], size=own.shape))
        value = {
            "rating": np.searchsorted(_RATING_CUTS, hidden) + 1.0,
            "censored length": 100 * np.exp(np.minimum(hidden, CENSORED_ABOVE)),
            "yes or no": (hidden > -0.5).astype(float),
        }[self.outcome]
        censored = (hidden > CENSORED_ABOVE) & (self.outcome == "censored length")
        if self.outcome == "censored length":  # Some games are given up part of the way.
            given_up = np.where(random.random(place.shape) < DROPOUTS, random.uniform(1, 120, place.shape), np.inf)
            value, censored = np.minimum(value, given_up), censored | (given_up < value)
        return Observations(participant, condition, place + 1, value, censored).where(stays)
