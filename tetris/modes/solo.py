"""The five solo modes."""

from tetris.engine.view import FULL_BAND
from tetris.game.handling import MAX_SPEED, MIN_SPEED
from tetris.game.records import Locked
from tetris.modes.balancers.tempo import next_speed
from tetris.modes.goals import LINE_GOALS, LINES_A_SPEED, overtime_start
from tetris.modes.levels import rate, stage_at
from tetris.modes.records import End
from tetris.modes.session import Session

FREE_RESTART = 20  # A stage given up within this many pieces is no loss.
OVERTIME_FIRST_GAP, OVERTIME_LAST_GAP = 10, 2  # Pieces between garbage rows; each gap is one less.


class Solo(Session):
    def _begin(self) -> None:
        setup = self.setup
        self.stage = stage_at(setup.rating.level) if setup.mode == "stages" else None
        self._locks: list[Locked] = []
        self._garbage_at, self._garbage_gap = overtime_start(setup), OVERTIME_FIRST_GAP
        live = self._seat(0, setup.seed, self.stage.band if self.stage else FULL_BAND)
        if self.stage and self.stage.slow:
            live.speed = MIN_SPEED

    def _locked(self, locked: Locked) -> None:
        live = self.boards[0]
        if self.stage:
            self._locks.append(locked)
        if self.setup.mode == "marathon":
            live.speed = min(self.setup.speed + locked.cleared // LINES_A_SPEED, MAX_SPEED)
        elif self.setup.tempo and not (self.stage and self.stage.slow):
            live.speed = next_speed(live.speed, locked, self.setup.rules.height)
            self._adjust(0, speed=round(live.speed, 1))
        if locked.n == self._garbage_at:
            self._adjust(0, overtime=1)
            live.game.add_garbage(1)
            self._garbage_at = locked.n + self._garbage_gap
            self._garbage_gap = max(self._garbage_gap - 1, OVERTIME_LAST_GAP)

    def _settle(self) -> None:
        game, lines = self.boards[0].game, LINE_GOALS.get(self.setup.mode)
        if (self.stage and game.pieces >= self.stage.finish) or (lines and game.lines >= lines):
            self._finish("finished", winner=0)
        elif game.over:
            self._finish("topped_out")
        elif self._out_of_pieces():
            self._finish("piece_limit")

    def _rate(self, end: End) -> None:
        if self.stage:
            end.rating = end.moved = self._rating_now()
            lost = end.reason == "topped_out" or (end.reason == "abandoned" and len(self._locks) > FREE_RESTART)
            if lost or end.reason == "finished":
                end.rating = rate(end.moved, not lost, self._locks if end.moved == self.setup.rating else ())
