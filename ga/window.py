"""The window that slides over the events played."""

from collections import deque
from typing import Any, NamedTuple


class Evidence(NamedTuple):
    """A gene that was really played, and how far it moved the measured quantity."""

    gene: bytes
    effect: float

    def __deepcopy__(self, memo: dict[int, Any]) -> "Evidence":
        return self


class SlidingWindow:
    """With a stride of 1, N events give N - length + 1 genes; with a stride of `length`, N / length."""

    def __init__(self, length: int, stride: int = 1) -> None:
        self._length, self._stride = length, stride
        self._events: deque[int] = deque(maxlen=length)
        self._changes: deque[float] = deque(maxlen=length)
        self._played = 0

    def slide(self, event: int, change: float) -> Evidence | None:
        """Take in one played event, and return the gene that it completes."""
        self._events.append(event)
        self._changes.append(change)
        self._played += 1
        if self._played < self._length or (self._played - self._length) % self._stride:
            return None
        return Evidence(bytes(self._events), sum(self._changes))
