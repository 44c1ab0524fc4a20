"""The linear SVM of "Circuit-Adaptive Challenge Balancing in Racing Games", as plain numbers."""

from math import hypot
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from tetris.engine.limits import clamp
from tetris.errors import OptionError

if TYPE_CHECKING:  # Every command loads this file, and few need the records.
    from tetris.modes.records import Opinion

Number = Annotated[float, Meta(ge=-1e6, le=1e6)]


class SegmentMeasures(NamedTuple):
    """How a run of pieces went."""

    hole_share: float  # Of the pieces, those that added a hole.
    shortfall: float  # Of the lines that the pieces could fill, those not cleared; below 0 while digging down.


class Scale(Struct, frozen=True, forbid_unknown_fields=True):
    """The values of a feature that count as 0 and as 1."""

    low: Number
    high: Number

    def __post_init__(self) -> None:
        if self.low >= self.high:
            raise OptionError(f"low must be below high, not {self.low:g} against {self.high:g}")

    def __call__(self, value: float) -> float:
        return clamp((value - self.low) / (self.high - self.low))


class Boundary(Struct, frozen=True, forbid_unknown_fields=True):
    """The line between two verdicts. The harder one lies on its positive side."""

    hole_share: Number
    shortfall: Number
    bias: Number

    def distance(self, scaled: SegmentMeasures) -> float:
        side = self.hole_share * scaled.hole_share + self.shortfall * scaled.shortfall + self.bias
        return side / (hypot(self.hole_share, self.shortfall) or 1.0)


class Classifier(Struct, frozen=True, forbid_unknown_fields=True):
    labels: Literal["bots", "answers"]  # What it learned from.
    hole_share: Scale
    shortfall: Scale
    easy_or_right: Boundary
    easy_or_hard: Boundary
    right_or_hard: Boundary

    def scaled(self, measures: SegmentMeasures) -> SegmentMeasures:
        return SegmentMeasures(self.hole_share(measures.hole_share), self.shortfall(measures.shortfall))

    def verdict(self, measures: SegmentMeasures) -> "Opinion":
        """The verdict that wins both of its duels, or else the middle one."""
        scaled = self.scaled(measures)
        if self.easy_or_hard.distance(scaled) > 0:
            return "too_hard" if self.right_or_hard.distance(scaled) > 0 else "just_right"
        return "just_right" if self.easy_or_right.distance(scaled) > 0 else "too_easy"

    def strain(self, measures: SegmentMeasures) -> float:
        """The distance from the middle of "just right", positive towards "too hard"."""
        scaled = self.scaled(measures)
        return (self.easy_or_right.distance(scaled) + self.right_or_hard.distance(scaled)) / 2


# What `tetris train` printed. Every measure of "just right" rests on these numbers, so no tuning may move them.
SHIPPED = Classifier(
    "bots",
    hole_share=Scale(0.0, 0.5333),
    shortfall=Scale(-0.8, 1.0),
    easy_or_right=Boundary(16.014, 18.013, -11.008),
    easy_or_hard=Boundary(2.286, 2.571, -2.429),
    right_or_hard=Boundary(16.014, 18.012, -23.018),
)
