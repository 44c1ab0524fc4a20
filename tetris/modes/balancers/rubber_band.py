"""Rubber banding, the usual way to keep a race close: everyone's pace is pulled towards second place."""

from collections.abc import Sequence

PULL = 0.3
LONGEST_DRAG = 1500  # Milliseconds; any longer and the game would seem to have hung.


def pace_factor(racer: int, lines: Sequence[int]) -> float:
    second = sorted(lines, reverse=True)[:2][-1]
    return 1 + PULL * ((lines[racer] < second) - (lines[racer] > second))


def drag(piece_time: int, factor: float) -> int:
    """The wait, after a piece that took `piece_time`, that slows a person to `factor` times their pace."""
    return min(round(piece_time * (1 / factor - 1)), LONGEST_DRAG)
