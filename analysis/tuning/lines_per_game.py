"""How well a bot did in some stints, and whether another did better."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from scipy import special

from analysis.estimates import TAIL, Estimate, difference, mean_estimate
from analysis.tuning.content import Stint

FEW_TOP_OUTS = 20


class LinesPerGame(NamedTuple):
    lines: Estimate  # The mean. If the bot never topped out, it is only a lower bound.
    games: int
    top_outs: int

    @property
    def mean_lines(self) -> float:
        return self.lines.value

    def beats(self, other: "LinesPerGame") -> bool:
        return difference(self.lines, other.lines).low > 0


def lines_per_game(stints: Sequence[Stint]) -> LinesPerGame:
    lines = [count for stint in stints for count in stint.lines]
    top_outs = sum(stint.top_outs for stint in stints)
    if top_outs >= FEW_TOP_OUTS:
        return LinesPerGame(mean_estimate(lines).within(0), len(lines), top_outs)
    # Too few games to show their spread: take top-outs for rare accidents, and use Poisson's exact interval.
    total = sum(lines)
    low = total / float(special.gammaincinv(top_outs + 1, 1 - TAIL))
    high = total / float(special.gammaincinv(top_outs, TAIL)) if top_outs else inf
    mean = Estimate(total / (top_outs + 1), low, high, "exact" if top_outs else "at_least")
    return LinesPerGame(mean, len(lines), top_outs)
