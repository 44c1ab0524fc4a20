"""A clocked game on a board drawn as text."""

from itertools import cycle

from tetris.game.conventions import Conventions
from tetris.game.game import Game, Seating
from tetris.game.handling import Handling
from tetris.game.live import LiveGame
from tetris.game.records import Input, Locked

RESEARCH = Conventions()


class Fixed:
    def __init__(self, pieces):
        self._pieces = cycle(pieces)

    def deal(self, view):
        return next(self._pieces)


class TimedBoard:
    def __init__(self, pieces="T", stack="", speed=1, width=10, height=20, conventions=RESEARCH, preview=1, **handling):
        self.log, self.time = [], 0
        seating = Seating(log=self.log, conventions=conventions)
        self.game = Game(Fixed(pieces), 0, width=width, height=height, preview=preview, seating=seating)
        for row, line in enumerate(reversed(stack.split())):
            for column, mark in enumerate(line):
                self.game._state.columns[column + 1] |= (mark == "#") << row
        self.live = LiveGame(self.game, Handling(**handling), speed)

    @property
    def piece(self):
        return self.live.falling

    @property
    def locks(self):
        return [record for record in self.log if isinstance(record, Locked)]

    def at(self, time):
        """Everything up to and including this millisecond has happened."""
        self.time = time + 1
        self.live.update(self.time)
        return self

    def down(self, action, time=None, pressed=True):
        self.time = self.time if time is None else time
        self.live.update(self.time, [Input(self.time, action, pressed)])
        return self

    def up(self, action, time=None):
        return self.down(action, time, pressed=False)

    def tap(self, *actions, time=None):
        for action in actions:
            self.down(action, time).up(action)
        return self

    def land(self):
        """Soft-drop until the piece rests, and return the time of contact."""
        self.down("soft_drop")
        while self.piece != self.live.ghost:
            self.at(self.time)
        contact = self.game.time
        self.up("soft_drop")
        return contact
