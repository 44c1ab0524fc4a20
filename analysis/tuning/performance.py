"""How well a bot did in some stints, and whether another did better."""

from collections.abc import Sequence
from math import hypot, inf
from typing import NamedTuple

from scipy import special

from analysis.intervals import mean_estimate
from analysis.tuning.content import Stint

FEW_TOP_OUTS = 20


class Performance(NamedTuple):
    mean_lines: float
    low: float  # The 95 % interval. It has no upper end if the bot never topped out.
    high: float
    games: int
    top_outs: int

    @property
    def lines_text(self) -> str:
        return _number(self.mean_lines) if self.top_outs else f"over {_number(self.mean_lines)}"

    @property
    def interval_text(self) -> str:
        return f"{_number(self.low)} to {_number(self.high)}" if self.top_outs else "never topped out"

    def beats(self, other: "Performance") -> bool:
        """Whether the 95 % interval of the difference lies above 0."""
        return self.mean_lines - other.mean_lines > hypot(self.mean_lines - self.low, other.high - other.mean_lines)


def performance(stints: Sequence[Stint]) -> Performance:
    lines = [count for stint in stints for count in stint.lines]
    top_outs = sum(stint.top_outs for stint in stints)
    if top_outs >= FEW_TOP_OUTS:
        mean, low, high = mean_estimate(lines)
        return Performance(mean, max(low, 0.0), high, len(lines), top_outs)
    # Too few games to show their spread: take top-outs for rare accidents, and use Poisson's exact interval.
    total = sum(lines)
    mean = total / (top_outs + 1)
    low = total / float(special.gammaincinv(top_outs + 1, 0.975))
    high = total / float(special.gammaincinv(top_outs, 0.025)) if top_outs else inf
    return Performance(mean, low, high, len(lines), top_outs)


def _number(lines: float) -> str:
    return f"{lines:,.0f}" if lines >= 100 else f"{lines:.3g}"
