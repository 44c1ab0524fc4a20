"""An estimate as it stands in a table."""

from math import floor, inf, log10

from analysis.estimates import Estimate
from tetris.cli.tables import TableCell

UNBOUNDED = "unbounded"
_SIGNS = {"at_least": "≥", "at_most": "≤"}


def as_number(
    estimate: Estimate | None, digits: int | None = 0, scale: float = 1, unit: str = "", signed: bool = False
) -> TableCell:
    """`digits` follow the point. With None, there are enough to make three in all, but never more than three."""
    if estimate is None or estimate.bound == "unknown":
        return TableCell("?")
    if digits is None:
        digits = max(2 - floor(log10(max(abs(estimate.value * scale), 0.1))), 0)

    def number(value: float) -> str:
        return f"{value * scale:{'+' * signed}z,.{digits}f}".replace("-", "−")

    low, high = estimate.interval
    if high == inf and low <= (-inf if signed else 1):
        interval = UNBOUNDED if signed or low < 0 else ""
    elif high == inf:
        interval = "" if number(low) == number(estimate.value) else f"{number(low)} or more"
    elif low == -inf:
        interval = f"{number(high)} or less"
    else:
        interval = f"{number(low)}{' to ' if signed or low < 0 else '–'}{number(high)}"
    return TableCell(_SIGNS.get(estimate.bound, "") + number(estimate.value) + unit, interval)


def as_percent(share: Estimate | None, digits: int = 0) -> TableCell:
    return as_number(share and share.within(0, 1), digits, 100, " %")
