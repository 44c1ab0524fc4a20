"""A game on one board, under whatever its mode adds."""

from tetris.engine.view import FULL_BAND
from tetris.game.handling import MIN_SPEED
from tetris.game.records import Locked
from tetris.modes.balancers.tempo import next_speed
from tetris.modes.levels import FREE_RESTART, rate
from tetris.modes.mode import Tally
from tetris.modes.records import End
from tetris.modes.session import Session
from tetris.modes.setup import MODES


class Solo(Session):
    def publish(self, **values: float | str) -> None:
        """Keep values in the journal, and hand them to the mode in each `Tally`."""
        self._adjust(0, **values)

    def _begin(self) -> None:
        setup = self.setup
        self._mode = mode = MODES[setup.mode]
        live = self._seat(0, setup.seed, stage.band if (stage := mode.stage(setup)) else FULL_BAND)
        self.game = live.game
        if mode.gentle(setup):
            live.speed = MIN_SPEED
        mode.begin(self)
        live.resume(self.time)  # The first piece must meet the board as the mode left it.

    def _locked(self, locked: Locked) -> None:
        if self.setup.tempo and not self._mode.gentle(self.setup):
            live = self.boards[0]
            live.speed = next_speed(live.speed, locked, self.game)
            self.publish(speed=round(live.speed, 1))
        self._mode.locked(self, locked)

    def _settle(self) -> None:
        game, mode = self.game, self._mode
        tally = Tally(self.setup, game.pieces, game.lines, game.score, self.time, published=self.adjustments[0])
        if mode.unit and mode.achieved(tally) >= mode.goal(self.setup):
            self._finish("finished", winner=0)
        elif game.over:
            self._finish("topped_out")
        elif self._out_of_pieces():
            self._finish("piece_limit")

    def _rate(self, end: End) -> None:
        if self._mode.rated:
            end.rating = end.moved = self._rating_now()
            lost = end.reason == "topped_out" or (end.reason == "abandoned" and self.game.pieces > FREE_RESTART)
            if lost or end.reason == "finished":
                placing = self._performances[0].level if end.moved == self.setup.rating else None
                end.rating = rate(end.moved, not lost, placing)
