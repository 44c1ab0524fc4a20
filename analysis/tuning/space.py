"""A bot's weights as a point of the unit cube, where the optimisers work."""

import numpy as np
from msgspec.structs import replace

from ga.points import Point
from tetris.engine.weights import Weights
from tetris.players.specs import BotSpec

# For weights of Dellacherie's size. A reward for wells or for a later feature would turn off the search's pruning.
RANGES = {
    "landing_height": (-4.0, 0.0),
    "eroded_cells": (-2.0, 4.0),
    "row_transitions": (-3.0, 0.0),
    "column_transitions": (-4.0, 0.0),
    "holes": (-10.0, 0.0),
    "wells": (-3.0, 0.0),
    "covering_cells": (-2.0, 0.0),
    "rows_with_holes": (-10.0, 0.0),
    "stack_height": (-2.0, 0.0),
}
STYLE_FEATURES = ("burns", "contact", "new_hole", "cliffs", "shaft_wells", "shaft_cells", "tower")
LARGEST_WEIGHT, DIGITS = 100, 4


def size(weights: Weights) -> float:
    """The length of the general weights, each as a share of its range."""
    return float(np.linalg.norm([getattr(weights, name) / (high - low) for name, (low, high) in RANGES.items()]))


class WeightSpace:
    """What tuning may change: the general weights, and those of style that the bot has, from none to double."""

    def __init__(self, bot: BotSpec) -> None:
        self.original = bot
        self._size = size(bot.weights) or size(Weights())
        ranges = self._ranges(self._size / size(Weights()))
        self._features = tuple(ranges)
        weights = np.array([getattr(bot.weights, name) for name in ranges])
        lows, highs = np.array(list(ranges.values())).T
        self._low = np.minimum(lows, weights)
        self._span = np.maximum(highs, weights) - self._low
        self.start: Point = (weights - self._low) / self._span

    def bot_at(self, point: Point) -> BotSpec:
        values = self._resized(self._low + point * self._span)
        return replace(self.original, weights=self._weights(values / max(np.abs(values).max() / LARGEST_WEIGHT, 1)))

    def _ranges(self, scale: float) -> dict[str, tuple[float, float]]:
        ranges = {name: (scale * low, scale * high) for name, (low, high) in RANGES.items()}
        for name in STYLE_FEATURES:
            if weight := getattr(self.original.weights, name):
                ranges[name] = (min(2 * weight, 0), max(2 * weight, 0))
        return ranges

    def _resized(self, values: Point) -> Point:
        """To the original's size: larger weights would drown the bot's noise, which is part of its character."""
        return values * self._size / (size(self._weights(values)) or self._size)

    def _weights(self, values: Point) -> Weights:
        """Rounded, so that a file is readable and still holds the very bot that was measured."""
        rounded = (float(f"{value:.{DIGITS}g}") + 0.0 for value in values)  # Adding 0 drops the sign of -0.
        return replace(self.original.weights, **dict(zip(self._features, rounded, strict=True)))


class UnrestrictedSpace(WeightSpace):
    """Every feature, with either sign, at the size that best drowns noise. For asking what any weights could do."""

    def _ranges(self, scale: float) -> dict[str, tuple[float, float]]:
        reach = {name: high - low for name, (low, high) in RANGES.items()} | dict.fromkeys(STYLE_FEATURES, 2.0)
        return {name: (-scale * far, scale * far) for name, far in reach.items()}

    def _resized(self, values: Point) -> Point:
        return values * LARGEST_WEIGHT / float(np.abs(values).max() or 1)
