"""A board that is played for its own sake. It has no journal, so no level, record or player model ever hears of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import asdict, replace

from tetris.engine.compiled import without_compiling
from tetris.engine.pieces import Cells
from tetris.engine.rules import Rules
from tetris.game.conventions import MODERN
from tetris.game.game import Game, Seating
from tetris.game.live import LiveGame
from tetris.game.records import Action, Input, Locked
from tetris.modes.records import Record
from tetris.modes.setup import Seat, new_setup
from tetris.sitting.clock import GameClock
from tetris.sitting.display import GameDisplay, Piece
from tetris.sitting.host import Host
from tetris.sitting.position import Position
from tetris.sitting.words import sound_of_key


class Rehearsal:
    """After each `set_up` or `pause`, the piece hangs until a key is pressed. It never waits for the compiler."""

    def __init__(self, host: Host, rules: Rules) -> None:
        self._host, self._log = host, list[Record]()
        self.setup = new_setup("flow", (Seat(host.settings.player),), "bag", rules=replace(rules, garbage=0))

    # What a kind of rehearsal provides.

    def _locked(self, lock: Locked) -> None:
        """The display shows the lock, and the next piece has appeared."""

    def _hint(self) -> Cells:
        return ()

    # What a front end calls.

    @property
    def over(self) -> bool:
        return self.live.game.over

    @property
    def waiting(self) -> bool:
        return self._clock.paused

    def set_up(self, position: Position, later: str = "") -> None:
        """The pieces `later` follow those that are shown, and a bag follows them."""
        self.display, self._clock = GameDisplay(self.setup), GameClock(self._host.clock, 0)
        picture = self.display.boards[0].picture
        picture.rows, picture.held = list(position.rows), position.held
        seating = Seating(log=self._log, recorded=iter(position.shown + later), conventions=MODERN)
        with self._playing():
            game = Game(self.setup.dealer, **asdict(self.setup.rules), seating=seating)
            game.arrange(position.rows, position.held)
            self.live = LiveGame(game, self._host.settings.handling)

    def update(self) -> None:
        if not self._clock.paused:
            with self._playing():
                self.live.update(self._clock.read())

    def press(self, action: Action, pressed: bool = True) -> None:
        if pressed and self._clock.paused:
            self._clock.start()
        if not self._clock.paused:
            before, time = self.live.falling, self._clock.read()
            with self._playing():
                self.live.update(time, [Input(time, action, pressed)])
                if pressed and before != self.live.falling and (sound := sound_of_key(action)):
                    self._host.sound(sound)

    def pause(self) -> None:
        for action in ("left", "right", "soft_drop"):
            self.press(action, False)
        self._clock.pause()

    def pose(self) -> None:
        """Put the falling piece and its aids into the display."""
        board, falling = self.display.boards[0], None if self.over else self.live.falling
        with without_compiling():
            ghost = falling and self.live.ghost
            board.falling, board.ghost = falling and Piece(falling.piece, falling.cells), ghost.cells if ghost else ()
            board.hint = self._hint() if falling else ()

    @contextmanager
    def _playing(self) -> Iterator[None]:
        with without_compiling():
            yield
        records, self._log[:] = self._log.copy(), []
        for record in records:
            for sound in self.display.apply([record], self._host.clock()):
                self._host.sound(sound)
        if locks := [record for record in records if isinstance(record, Locked)]:
            self._locked(locks[-1])
