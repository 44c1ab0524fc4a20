"""Scrolling in whole steps, from a wheel's notches or from a trackpad's stream of fractions."""

from math import inf

_NEW_GESTURE = 0.25  # Seconds of rest.


class Wheel:
    def __init__(self) -> None:
        self._last_at, self._way, self._travel = -inf, "", 0.0

    def step(self, upwards: float, now: float) -> str | None:
        """The menu command, if a step is due. A gesture's first is due at once, since on a Mac a slow notch is 0.1."""
        if not upwards:
            return None
        way = "up" if upwards > 0 else "down"
        begins = way != self._way or now - self._last_at > _NEW_GESTURE
        self._last_at, self._way, self._travel = now, way, self._travel + abs(upwards)
        if not begins and self._travel < 1:
            return None
        self._travel = 0
        return way
