"""A game in progress: the window's clock and buttons go in, and records come out to the journal and the screen."""

from collections.abc import Callable, Iterable
from math import ceil
from typing import TYPE_CHECKING, cast

from tetris.client.blame import blaming_plugins
from tetris.client.buttons import Button, Controls, hands_of
from tetris.client.drawing.canvas import CENTRE, WIDTH, Area, Canvas
from tetris.client.drawing.hud import draw_game
from tetris.client.drawing.insight import draw_insight
from tetris.client.drawing.theme import TEXT, WELL, faded
from tetris.client.drawing.well import Well
from tetris.client.drawing.widgets import heading, hint_row, key_list, notice
from tetris.client.scenes.end import SoloEnding
from tetris.client.scenes.failure import Failure
from tetris.client.scenes.pause import Pause
from tetris.client.scenes.scene import Scene
from tetris.client.show import Piece, Show
from tetris.engine.pieces import Cells
from tetris.errors import PluginError, TetrisError
from tetris.game.records import Action, Input
from tetris.modes.levels import FREE_RESTART
from tetris.modes.records import End, Record
from tetris.modes.session import Session
from tetris.players.bots import Bot
from tetris.players.specs import BOTS
from tetris.storage.recorder import Recorder
from tetris.storage.settings import Settings

if TYPE_CHECKING:
    from tetris.client.app import App

COUNT_FROM, COUNT_STEP = 3, 0.4  # Seconds a number.
LONGEST_STEP = 250  # Milliseconds. A longer stall is time that the player never had.
CONFIRM_SECONDS = 3
NEWCOMER_GAMES = 3  # The keys are shown beside the well for this many games.
_REPEATING = ("left", "right", "soft_drop")
_OWN_ACTIONS = ("pause", "restart", "insight")


class Play(Scene):
    """A solo game. A match, and a game in a study, change parts of it."""

    has_insight = True

    def __init__(
        self,
        app: "App",
        session: Session,
        recorder: Recorder,
        records: Iterable[Record],
        again: Callable[[End | None], object] | None,
    ) -> None:
        """`records` are those already in the journal. `again` starts another such game, after the one that ended."""
        super().__init__(app)
        self.session, self.recorder, self.again = session, recorder, again
        self.show = Show(session.setup)
        self.title = self.show.title
        self.show.apply(records)
        self.show.time = session.time
        self.people = [board for board, seat in enumerate(session.setup.seats) if not seat.bot]
        self._time = float(session.time)  # With the fractions of a millisecond that frames leave over.
        self._last_reading, self._noted = app.clock(), session.time
        self._pressed: set[tuple[int, str]] = set()  # What the session believes to be held.
        self._hint: tuple[object, Cells] = None, ()
        self._restart_until = 0.0
        self._failure: PluginError | None = None
        self.wells: list[Well] = []  # Where the last frame put them.
        self._insight = self.has_insight and (app.insight or not self.people)
        self.carry_on()

    @property
    def giving_up_loses(self) -> bool:
        return self.show.mode.rated and self.show.boards[0].pieces > FREE_RESTART and bool(self.people)

    @property
    def settings(self) -> Settings:
        """Those that the game is played with."""
        return self.app.settings

    def ending(self, end: End) -> None:
        self.app.push(SoloEnding(self.app, self, end))

    def carry_on(self) -> None:
        """Count down to play, with the settings as they are now."""
        self.controls = Controls(hands_of(self.settings, self.people))
        self.starts_at: float | None = self.app.clock() + COUNT_FROM * COUNT_STEP * bool(self.people)
        self._count = 0

    def restart(self) -> None:
        app, again = self.app, self.again
        if again:
            self._take(self.session.abandon())
            app.pop_to(self)
            if not self._played:
                self.recorder.path.unlink(missing_ok=True)
                app.refresh(self.recorder.path)
            app.attempt(lambda: again(self.session.end))
            if app.scenes and isinstance(app.scene, Play):
                app.scene.starts_at = app.clock()

    @property
    def _played(self) -> bool:
        return bool(self.show.last_round) or any(self.show.boards[board].pieces for board in self.people or [0])

    def give_up(self) -> None:
        self._take(self.session.abandon())

    def update(self) -> None:
        if not self.session.end:
            self._advance()
        if self._failure:
            self.app.pop_to(self)
            self.app.push(Failure(self.app, str(self._failure)))
        elif self.session.end:
            self.ending(self.session.end)

    def button(self, button: Button, pressed: bool) -> None:
        pauses = button.name == "escape" or self.action_of(button) == "pause"
        board, action = self.controls.action(button) or (0, "pause" if pauses else "")
        if action and action not in _OWN_ACTIONS:
            # With two keys for one action, it is held until both are let go.
            if pressed or (board, action) not in self.controls.actions(self.app.held):
                self._advance([(board, action, pressed)])
        elif pressed and action == "pause":
            self.interrupt(asked=True)
        elif pressed and action == "insight" and self.has_insight:
            self.app.insight = self._insight = not self._insight
        elif pressed and action == "restart" and self.again:
            self._ask_restart()

    def held_again(self, button: Button) -> None:
        self._advance()
        if self.starts_at is None:
            self._keep_held([button], first_step=False)

    def command(self, command: str) -> None:
        if command == "back":
            self.interrupt(asked=True)

    def interrupt(self, asked: bool = False) -> None:
        """A bot plays on in a window that has lost the focus."""
        if asked or self.people:
            self._advance()  # A count that has just run out presses the held keys.
            self._advance([(board, action, False) for board, action in sorted(self._pressed)])
            if not self.session.end and not self._failure:
                self._note_time()
                self.app.push(Pause(self.app, self))

    def leave(self) -> None:
        self._note_time()
        try:
            self.recorder.close()
        except TetrisError as error:
            if self.app.closing:
                raise
            self.app.tell(str(error))
        self.app.refresh(self.recorder.path)

    def draw(self, canvas: Canvas) -> None:
        self._pose()
        wells = self.wells = self.draw_boards(canvas)
        pair = len(self.people) > 1
        pause = self.action_caps("pause") if self.app.on_pad or not pair else ()
        hints = (
            (pause[:1] or (() if self.app.on_pad else ("Esc",)), "Pause"),
            (self.action_caps("insight")[: self.has_insight], "Insight"),
            (self.action_caps("restart")[: bool(self.again) and not pair], "Restart"),
        )
        hint_row(canvas, hints, WIDTH / 2 if self.session.setup.match else wells[0].area.middle, 699, CENTRE)
        if self.starts_at is not None and self._count:
            for board in self.people:
                area = wells[board].area
                x, y = area.middle, area.y + area.height * 0.4
                canvas.line((x, y), (x, y), faded(WELL, 0.85), 110)
                canvas.text(str(self._count), x, y, 72, TEXT, True, CENTRE)
        self.draw_trouble(canvas)

    def draw_boards(self, canvas: Canvas) -> list[Well]:
        wells = draw_game(canvas, self.show, self.style, self._insight)
        newcomer = self.show.blind or len(self.app.profile.games) < NEWCOMER_GAMES
        if self._insight:
            model = self.session.boards[0].game.model if self.people else None
            draw_insight(canvas, self.show.boards[0], self.style, model)
        elif self.people and newcomer and wells[0].x > 460:
            heading(canvas, "How to play", 40, 388)
            key_list(canvas, self.key_hints()[:8], Area(40, 406, 200, 272))
        return wells

    def draw_keys(self, canvas: Canvas, area: Area) -> None:
        key_list(canvas, self.key_hints()[: None if self.has_insight else 8], area)

    def draw_trouble(self, canvas: Canvas) -> None:
        if trouble := self.recorder.trouble:
            notice(canvas, f"This game is not being saved ({trouble}). Play goes on: free some space to catch up.", 680)

    def _ask_restart(self) -> None:
        now = self.app.clock()
        if self.giving_up_loses and now >= self._restart_until:
            self._restart_until = now + CONFIRM_SECONDS
            self.app.tell("Restarting now counts as a loss. Press it again to restart.", CONFIRM_SECONDS)
        else:
            self.app.tell("", 0)
            self.restart()

    def _advance(self, presses: Iterable[tuple[int, str, bool]] = ()) -> None:
        """Bring the game up to this instant, and give it these inputs."""
        try:
            with blaming_plugins(self.session.setup):
                if not self._failure:
                    self._step(presses)
        except PluginError as error:
            self._failure = error
            self._take(self.session.take_records())

    def _note_time(self) -> None:
        if self.session.time > self._noted and not self._failure:
            self._noted = self.session.time
            self._take(self.session.note_time())

    def _step(self, presses: Iterable[tuple[int, str, bool]]) -> None:
        now, session = self.app.clock(), self.session
        if self.starts_at is not None:
            if now < self.starts_at:
                self._count_down(self.starts_at - now)
                return
            self._begin(now)
            presses = [press for press in presses if not (press[2] and press[:2] in self._pressed)]
        self._time += min(1000 * (now - self._last_reading), LONGEST_STEP)
        self._last_reading, time = now, int(self._time + 1e-6)
        self._take(session.update(time))
        for board, action, pressed in presses:
            live = session.boards[board]
            before = live.falling
            (self._pressed.add if pressed else self._pressed.discard)((board, action))
            self._take(session.update(time, [Input(time, cast(Action, action), pressed, board)]))
            if pressed and before != live.falling and action not in ("hard_drop", "soft_drop", "hold"):
                self.app.sound("move" if action in _REPEATING else "turn")

    def _count_down(self, left: float) -> None:
        if self._count != (count := ceil(left / COUNT_STEP - 1e-9)):
            self._count = count
            self.app.sound("count")

    def _begin(self, now: float) -> None:
        """Directions held through the count take effect when it ends."""
        self.starts_at, self._last_reading = None, now
        for board in self.people:
            self.session.boards[board].handling = self.settings.handling
            self.app.sound("go")
        self._keep_held(self.app.held, first_step=True)

    def _keep_held(self, buttons: Iterable[Button], first_step: bool) -> None:
        for button in buttons:
            move = self.controls.action(button)
            if move and move[1] in _REPEATING and move not in self._pressed:
                self._pressed.add(move)
                time, held_for = self.session.time, round(1000 * (self.app.clock() - self.app.held[button]))
                self.session.boards[move[0]].keep_held(time, cast(Action, move[1]), time - held_for, first_step)

    def _take(self, records: list[Record]) -> None:
        if records:
            self.recorder.write(records)
            for sound in self.show.apply(records, self.app.clock()):
                self.app.sound(sound)
        self.show.time = self.session.time

    def _pose(self) -> None:
        """Put each falling piece, and its aids, into the show."""
        setup = self.session.setup
        for number, (board, live) in enumerate(zip(self.show.boards, self.session.boards, strict=True)):
            falling, ghost = live.falling, self.settings.play.ghost and number in self.people and live.ghost
            board.falling = falling and Piece(falling.piece, falling.cells)
            board.ghost = ghost.cells if ghost else ()
            if falling and number in self.people and self.show.mode.gentle(setup):
                if self._hint[0] != (turn := (live.game.pieces, falling.piece)):
                    self._hint = turn, Bot(BOTS["dellacherie"]).choose(live.game.view).cells
                board.hint = self._hint[1]
