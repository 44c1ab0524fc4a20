"""A journal played back. It is pure data: no dealer or bot runs, so any later version shows the same game."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter

from msgspec.structs import replace

from tetris.engine.pieces import KIND, cells_at, position_of, spawn_column
from tetris.engine.rules import Rules
from tetris.game.records import Locked
from tetris.modes.records import Record, Said
from tetris.modes.setup import Setup
from tetris.sitting.clock import FASTEST_HEARD, LONGEST_STEP, next_speed
from tetris.sitting.display import GameDisplay, Piece

STEADY_PACE = 400  # Milliseconds a piece, for a game that had no clock.
_TIME = attrgetter("time")


class Playback:
    def __init__(self, setup: Setup, records: Sequence[Record]) -> None:
        self._setup = setup
        self._records: list[Record] = [record for record in records if not isinstance(record, Said)]
        if not setup.timed:
            self._records = list(_paced(self._records, setup.rules))
        self._locks: list[list[Locked]] = [[] for _ in setup.seats]
        for record in self._records:
            if isinstance(record, Locked):
                self._locks[record.board].append(record)
        self.length: int = _TIME(self._records[-1]) if self._records else 0
        self.display, self._applied = GameDisplay(setup), 0
        self.playing, self.speed = True, 1.0
        self.seek(0)

    def run(self, seconds: float, now: float) -> set[str]:
        """Play on for this long, and return the sounds."""
        if not self.playing:
            return set()
        sounds = self.seek(self._time + 1000 * min(seconds, LONGEST_STEP) * self.speed, now)
        self.playing = self._time < self.length
        return sounds if self.speed <= FASTEST_HEARD else set()

    def play_or_pause(self) -> None:
        if self._time >= self.length:
            self.seek(0)
        self.playing = not self.playing

    def change_speed(self, steps: int) -> None:
        self.speed = next_speed(self.speed, steps)

    def seek(self, time: float, now: float | None = None) -> set[str]:
        """With `now`, what happened on the way gets its effects, and the sounds are returned."""
        self._time: float = min(max(time, 0), self.length)
        time = int(self._time)
        upto = bisect_right(self._records, time, key=_TIME)
        if upto < self._applied:
            self.display, self._applied = GameDisplay(self._setup), 0
        sounds = self.display.apply(self._records[self._applied : upto], now)
        self._applied, self.display.time = upto, time
        for board, locks in zip(self.display.boards, self._locks, strict=True):
            coming = bisect_right(locks, time, key=_TIME)
            board.falling = _falling(locks[coming], time) if coming < len(locks) else None
        return sounds

    def step(self, forwards: bool) -> int:
        """The time of the first board's next or previous lock."""
        locks, time = self._locks[0], self.display.time
        place = bisect_right(locks, time, key=_TIME) if forwards else bisect_left(locks, time, key=_TIME) - 1
        return 0 if place < 0 else locks[place].time if place < len(locks) else self.length


def _falling(lock: Locked, time: int) -> Piece | None:
    steps = bisect_right(lock.path, time - lock.spawned, key=lambda step: step[0])
    if not steps:
        return None
    _, piece, rotation, column, row = lock.path[steps - 1]
    return Piece(piece, cells_at(KIND[piece], rotation % 4, column, row))


def _paced(records: Sequence[Record], rules: Rules) -> Iterator[Record]:
    """Give each piece the same time, in which it appears, lines up and falls."""
    time = 0
    for record in records:
        if not isinstance(record, Locked):
            yield replace(record, time=time)
            continue
        kind = KIND[record.piece]
        rotation, column, row = position_of(kind, record.cells) or (0, 0, 0)
        path = [(0, record.piece, 0, spawn_column(kind, rules.width), rules.height)]
        for passed, height in enumerate(heights := range(rules.height, row - 1, -1)):
            path.append(
                (int(STEADY_PACE * (0.25 + 0.6 * passed / len(heights))), record.piece, rotation, column, height)
            )
        yield replace(record, time=time + STEADY_PACE, spawned=time, path=tuple(path))
        time += STEADY_PACE
