"""The game's clock, which runs only during play."""

from collections.abc import Callable
from math import ceil, inf

COUNT_FROM, COUNT_STEP = 3, 0.4  # Seconds a number.
LONGEST_STEP = 0.25  # Seconds. A longer stall is time that the player never had.
SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)  # For watching.
FASTEST_HEARD = 2


def next_speed(speed: float, steps: int) -> float:
    return SPEEDS[min(max(SPEEDS.index(speed) + steps, 0), len(SPEEDS) - 1)]


class GameClock:
    """It is paused at first, and starts after a count."""

    def __init__(self, now: Callable[[], float], time: int) -> None:
        self._now, self._last_reading = now, 0.0
        self._time = float(time)  # With the fractions of a millisecond that readings leave over.
        self.speed = 1.0
        self.starts_at: float | None = inf  # None while it runs.

    @property
    def paused(self) -> bool:
        return self.starts_at == inf

    @property
    def count(self) -> int:
        """The number to show, or 0."""
        left = 0 if self.starts_at is None or self.paused else self.starts_at - self._now()
        return max(0, ceil(left / COUNT_STEP - 1e-9))

    def pause(self) -> None:
        self.starts_at = inf

    def count_in(self, numbers: int) -> None:
        self.starts_at = self._now() + numbers * COUNT_STEP

    def start(self) -> None:
        self.starts_at, self._last_reading = None, self._now()

    def skip_to(self, time: int) -> None:
        self._time = time

    def read(self) -> int:
        """Milliseconds of play."""
        before, self._last_reading = self._last_reading, self._now()
        self._time += 1000 * min(self._last_reading - before, LONGEST_STEP) * self.speed
        return int(self._time + 1e-6)
