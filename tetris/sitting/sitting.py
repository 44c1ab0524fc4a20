"""A game in progress: time and inputs go in, and records come out to the journal and the display."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from tetris.engine.pieces import Cells
from tetris.errors import PluginError
from tetris.game.records import Action, Input
from tetris.modes.levels import FREE_RESTART, Rating
from tetris.modes.placement import after_opinion
from tetris.modes.records import Answer, Opinion, Record
from tetris.modes.session import Session
from tetris.modes.setup import MODES
from tetris.players.bots import Bot
from tetris.players.specs import BOTS
from tetris.sitting.bests import best_splits, remark
from tetris.sitting.blame import blaming_plugins
from tetris.sitting.choice import Choice
from tetris.sitting.clock import COUNT_FROM, FASTEST_HEARD, GameClock
from tetris.sitting.display import GameDisplay, Piece
from tetris.sitting.host import Host
from tetris.sitting.outcome import Outcome, consequence, explain, reply
from tetris.sitting.words import sound_of_key
from tetris.storage.profile import Category
from tetris.storage.recorder import Recorder
from tetris.storage.settings import Pad, Settings

_REPEATING = ("left", "right", "soft_drop")
_STEP = 10  # Milliseconds.
_KEPT = ("hold", *_REPEATING, "turn_left", "turn_right", "half_turn")  # Through a count.


class Sitting:
    """It begins paused. A front end calls `count_in`, then `update` for each frame, and `close` at the last."""

    def __init__(
        self, host: Host, session: Session, recorder: Recorder, records: Iterable[Record], choice: Choice | None = None
    ) -> None:
        """`records` are those already in the journal. `choice` would give another game of the same kind."""
        self._host, self.session, self.recorder, self._choice = host, session, recorder, choice
        self.setup, self.clock = session.setup, GameClock(host.clock, session.time)
        self.people = [board for board, seat in enumerate(self.setup.seats) if not seat.bot]
        self.display = GameDisplay(self.setup, blind=bool(self.setup.trial))
        self.display.apply(records)
        self.display.time = self._time_noted = session.time
        self.display.best_splits = best_splits(host, self.setup)
        self.failure: str | None = None  # What a plug-in did wrong. Play cannot go on after that.
        self._held: dict[tuple[int, Action], float] = {}  # Since when, by the host's clock.
        self._hint: tuple[object, Cells] = None, ()
        self._count, self._discarded = 0, False
        self._answered: Rating | None = None

    @property
    def settings(self) -> Settings:
        """In a study, everyone plays with the same handling and aids."""
        own = self._host.settings
        return replace(own, handling=self.setup.seats[0].handling, play=Settings().play) if self.setup.trial else own

    @property
    def pads(self) -> list[Pad]:
        """Each person's own buttons, when two play."""
        pair = self.people if len(self.people) > 1 else ()
        return [self._host.settings_of(self.setup.seats[board].player).pad for board in pair]

    @property
    def over(self) -> bool:
        return bool(self.session.end or self.failure)

    @property
    def running(self) -> bool:
        return self.clock.starts_at is None and not self.over

    @property
    def giving_up_loses(self) -> bool:
        return self.display.mode.rated and self.display.boards[0].pieces > FREE_RESTART and bool(self.people)

    @property
    def enters_new_world(self) -> bool:
        """Whether this is a person's stage, and all their earlier ones lay in lower worlds."""
        if not (self.display.mode.rated and self.people) or self.display.blind:
            return False
        levels = [game.setup.rating.level for game in self._host.profile.games if MODES[game.setup.mode].rated]
        return bool(levels) and max(levels) < self.display.world.first_level

    @property
    def warning(self) -> str | None:
        trouble = self.recorder.trouble
        return trouble and f"This game is not being saved ({trouble}). Play goes on: free some space to catch up."

    @property
    def next_rating(self) -> Rating | None:
        """After a stage. An answer moves it."""
        return self._answered or (self.session.end.rating if self.session.end else None)

    @property
    def consequence(self) -> str:
        """What a solo game came to, once it has ended. An answer may change it."""
        assert self.session.end
        return consequence(self.setup, self.session.end, self.next_rating)

    @property
    def thanks(self) -> str:
        """What to say to an answer."""
        end = self.session.end
        return reply(end.rating, self._answered) if end and end.rating and self._answered else "Saved, thank you"

    @property
    def next_choice(self) -> Choice | None:
        """What "again" means, if anything. A bot has no profile, so its level is handed from game to game."""
        choice, end = self._choice, self.session.end
        return choice and choice._replace(rating=end.rating if choice.bot and end else None)

    def count_in(self, at_once: bool = False) -> None:
        self.clock.count_in(COUNT_FROM if self.people and not at_once else 0)
        self._count = 0

    def update(self) -> None:
        """Bring the game up to this instant."""
        if self.over or self.clock.paused:
            return
        if count := self.clock.count:
            if count != self._count:
                self._count = count
                self._host.sound("count")
            return
        if not self.running:
            self._start()
        self._record(partial(self.session.update, self.clock.read()))

    def press(self, board: int, action: Action, pressed: bool = True) -> None:
        """A key goes down or up at this instant. During a count it is only remembered, unless it is the hard drop."""
        self.update()
        if board not in self.people:
            return
        self._held.pop((board, action), None)
        if pressed and action in _KEPT:
            self._held[board, action] = self._host.clock()
        if self.running:
            live, time = self.session.boards[board], self.session.time
            before = live.falling
            self._record(partial(self.session.update, time, [Input(time, action, pressed, board)]))
            if pressed and before != live.falling and (sound := sound_of_key(action)):
                self._host.sound(sound)

    def keep_held(self, board: int, action: Action, since: float) -> None:
        """A key has been down for a while already. It repeats as if it had been held all along."""
        self.update()
        kept = _REPEATING if self.running else _KEPT  # Or a bouncing key would turn the piece twice.
        if board in self.people and action in kept and (board, action) not in self._held:
            self._held[board, action] = since
            if self.running:
                self._take_up(board, action, first_step=False)

    def pause(self) -> None:
        self.update()
        for board, action in list(self._held):
            self.press(board, action, False)
        self.clock.pause()
        if self.session.time > self._time_noted and not self.over:
            self._time_noted = self.session.time
            self._record(self.session.note_time)

    def step(self) -> None:
        """While bots are paused: play on until the first board's next piece has landed."""
        picture = self.display.boards[0].picture
        last = picture.last_lock
        while not self.over and picture.last_lock is last:
            self._record(partial(self.session.update, self.session.time + _STEP))
        self.clock.skip_to(self.session.time)

    def give_up(self, discard_unplayed: bool = False) -> None:
        """End the game for good. With `discard_unplayed`, one in which nobody placed a piece leaves no journal."""
        self._record(self.session.abandon)
        played = self.display.last_round or any(self.display.boards[board].pieces for board in self.people or [0])
        self._discarded = discard_unplayed and not played

    def conclude(self) -> Outcome:
        """Call it once, when the game has ended: it counts the result towards the player's records."""
        host, end, category = self._host, self.session.end, Category.of(self.setup)
        assert end
        for board in self.display.boards:
            board.falling, board.hint, board.callout = None, (), None
        best = host.profile.records.get(category)
        host.refresh(self.recorder.path)
        new_record = best is not None and host.profile.records.get(category) != best
        self.display.remark = remark(host.profile, host.catalogue.entries.get(self.recorder.path.stem))
        won = self.display.mode.played_out(end.reason) and (not self.setup.match or end.winner in (self.people or [0]))
        if end.reason != "abandoned":
            host.sound("win" if won or new_record else "lose")
        return Outcome(end, *explain(self.display, end), won, new_record)

    def answer(self, board: int, opinion: Opinion) -> None:
        """After the end. A later answer replaces an earlier one."""
        end = self.session.end
        self._answered = after_opinion(end.rating, opinion) if end and end.rating and not self.setup.trial else None
        self.recorder.write([Answer(board, opinion, self._answered)])
        self._host.refresh(self.recorder.path)

    def close(self) -> None:
        """An unfinished game can be resumed. Raises if some of it never reached the disk."""
        try:
            self.pause()
            self.recorder.close()
        finally:
            if self._discarded:
                self.recorder.path.unlink(missing_ok=True)
            self._host.refresh(self.recorder.path)

    def pose(self) -> None:
        """Put each falling piece, and its aids, into the display. Only drawing needs this."""
        ghosts, hints = self.settings.play.ghost, self.display.mode.gentle(self.setup)
        for number, (board, live) in enumerate(zip(self.display.boards, self.session.boards, strict=True)):
            falling, ghost = live.falling, ghosts and number in self.people and live.ghost
            board.falling = falling and Piece(falling.piece, falling.cells)
            board.ghost = ghost.cells if ghost else ()
            if falling and hints and number in self.people:
                if self._hint[0] != (turn := (live.game.pieces, falling.piece)):
                    self._hint = turn, Bot(BOTS["dellacherie"]).choose(live.game.view).cells
                board.hint = self._hint[1]

    def _start(self) -> None:
        self.clock.start()
        for board in self.people:
            seat = self.setup.seats[board]
            own = self._host.settings_of(seat.player).handling
            self.session.boards[board].handling = seat.handling if self.setup.trial else own
            self._host.sound("go")
        for board, action in sorted(self._held, key=lambda held: held[1] != "hold"):
            self._take_up(board, action, first_step=True)

    def _take_up(self, board: int, action: Action, first_step: bool) -> None:
        time, held_for = self.session.time, round(1000 * (self._host.clock() - self._held[board, action]))
        self.session.boards[board].keep_held(time, action, time - held_for, first_step)

    def _record(self, step: Callable[[], list[Record]]) -> None:
        try:
            with blaming_plugins(self.setup):
                records = step()
        except PluginError as error:
            self.failure, records = str(error), self.session.take_records()
        if records:
            self.recorder.write(records)
            for sound in self.display.apply(records, self._host.clock()):
                if self.clock.speed <= FASTEST_HEARD:
                    self._host.sound(sound)
        self.display.time = self.session.time
