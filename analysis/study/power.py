"""How many participants a new study of the same design would need."""

from bisect import bisect_left
from math import sqrt
from typing import NamedTuple

from scipy import special, stats

from analysis.study.comparison import FEWEST_IN_A_GROUP, FEWEST_PAIRS, LEVEL, Comparison

USUAL_POWER = 0.8
MOST_PARTICIPANTS = 2000


class PowerAdvice(NamedTuple):
    """It supposes that the new study is as noisy as this one, and loses as great a share of its participants."""

    found: Comparison
    recruited: int  # All who began this study, in any condition.
    groups: int

    @property
    def likely_lead(self) -> float:
        """The size to plan for. Chance makes a measured effect look larger, so this takes off what it adds."""
        found = self.found
        return sqrt(max(found.lead**2 * (1 - 2 / found.freedom) - found.error**2, 0))

    def power(self, recruits: int, lead: float) -> float:
        """The chance that the test finds a true effect of this size."""
        growth = recruits / self.recruited
        freedom = (self.found.freedom + 2) * growth - 2
        shift = abs(lead) / self.found.error * sqrt(growth)
        return float(stats.nct.sf(special.stdtrit(freedom, 1 - LEVEL / 2), freedom, shift))

    def needed(self, lead: float, power: float = USUAL_POWER) -> int | None:
        """The fewest to recruit, in whole rounds of the groups. None if that is over MOST_PARTICIPANTS."""
        fewest = max(FEWEST_PAIRS, 2 * FEWEST_IN_A_GROUP) * self.recruited / self.found.participants
        sizes = range(self.groups * -int(-fewest // self.groups), MOST_PARTICIPANTS + 1, self.groups)
        place = bisect_left(sizes, True, key=lambda size: self.power(size, lead) >= power)
        return sizes[place] if place < len(sizes) else None
