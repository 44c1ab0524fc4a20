"""A game in progress. It draws a sitting, and passes it the players' buttons."""

from collections.abc import Callable, Iterable
from typing import cast

from tetris.client.app import App
from tetris.client.buttons import Button, Controls
from tetris.client.drawing.canvas import CENTRE, Area, Canvas
from tetris.client.drawing.hud import GAP, WIDEST_COLUMN, draw_game
from tetris.client.drawing.insight import draw_insight
from tetris.client.drawing.match import draw_match
from tetris.client.drawing.scenery import draw_game_scenery
from tetris.client.drawing.theme import TEXT, WELL, faded
from tetris.client.drawing.well import Well
from tetris.client.drawing.widgets import card, heading, hint_row, key_list, warning
from tetris.client.scenes.message import Failure
from tetris.client.scenes.pause import Pause
from tetris.client.scenes.scene import Scene
from tetris.errors import TetrisError
from tetris.game.records import Action
from tetris.sitting.display import GameDisplay
from tetris.sitting.sitting import Sitting

CONFIRM_SECONDS = 3
NEWCOMER_GAMES = 3  # The keys are shown beside the well for this many games.
_KEYS_CARD = 226, 300
_OWN_ACTIONS = ("pause", "restart", "insight")


class Playing(Scene):
    def __init__(
        self,
        app: App,
        sitting: Sitting,
        on_end: Callable[[], object],
        restart: Callable[[], object] | None = None,
        at_once: bool = False,
    ) -> None:
        """`on_end` shows whatever follows the game. `at_once` skips the first count."""
        super().__init__(app)
        self.sitting, self._on_end, self._restart, self.title = sitting, on_end, restart, sitting.display.title
        self.wells: list[Well] = []  # Where the last frame put them.
        self._has_insight = not (sitting.setup.match or sitting.display.blind)
        self._insight = self._has_insight and (app.insight or not sitting.people)
        self._restart_until = 0.0
        self._count_in(at_once)

    @property
    def heard(self) -> GameDisplay:
        return self.sitting.display

    def update(self) -> None:
        sitting = self.sitting
        if sitting.clock.paused:
            self._count_in()
        sitting.update()
        if sitting.failure:
            self.app.pop_to(self)
            self.app.push(Failure(self.app, sitting.failure))
        elif sitting.over:
            self._on_end()

    def button(self, button: Button, pressed: bool) -> None:
        pauses = button.name == "escape" or self.action_of(button) == "pause"
        board, action = self._controls.action(button) or (0, "pause" if pauses else "")
        if action and action not in _OWN_ACTIONS:
            # With two keys for one action, it is held until both are let go.
            if pressed or (board, action) not in map(self._controls.action, self.app.held):
                self.sitting.press(board, cast(Action, action), pressed)
        elif pressed:
            self._act(action)

    def held_again(self, button: Button) -> None:
        self._keep_held([button])

    def command(self, command: str) -> None:
        if command == "back":
            self.sitting.pause()
            if not self.sitting.over:
                self.app.push(Pause(self.app, self.sitting, self._restart, self._draw_keys))

    def interrupt(self) -> None:
        self.command("back")

    def leave(self) -> None:
        try:
            self.sitting.close()
        except TetrisError as error:
            if self.app.closing:
                raise
            self.app.tell(str(error))

    def draw_backdrop(self, canvas: Canvas) -> None:
        draw_game_scenery(canvas, self.sitting.display, self.style)

    def draw(self, canvas: Canvas) -> None:
        sitting = self.sitting
        sitting.pose()
        wells = self.wells = self._draw_match(canvas) if sitting.setup.match else self._draw_solo(canvas)
        self._draw_footer(canvas)
        for board in sitting.people if (count := sitting.clock.count) else ():
            area = wells[board].area
            x, y = area.middle, area.y + area.height * 0.4
            canvas.line((x, y), (x, y), faded(WELL, 0.85), 110)
            canvas.text(str(count), x, y, 72, TEXT, True, CENTRE)
        warning(canvas, sitting.warning)

    def _draw_footer(self, canvas: Canvas) -> None:
        pair = len(self.sitting.people) > 1
        pause = self.action_caps("pause") if self.app.on_pad or not pair else ()
        hints = (
            (pause[:1] or (() if self.app.on_pad else ("Esc",)), "Pause"),
            (self.action_caps("insight")[: self._has_insight], "Insight"),
            (self.action_caps("restart")[: bool(self._restart) and not pair], "Restart"),
        )
        hint_row(canvas, hints, canvas.page.middle, canvas.page.play_footer_y, CENTRE)

    def _draw_solo(self, canvas: Canvas) -> list[Well]:
        display, people, room = self.sitting.display, self.sitting.people, canvas.page.play_area
        if self._insight:
            room, panel = canvas.page.beside_panel(room)
            model = self.sitting.session.boards[0].game.learned
            draw_insight(canvas, display.boards[0], self.style, panel, live=bool(people), model=model)
        wells = draw_game(canvas, display, self.style, room)
        (width, height), right = _KEYS_CARD, wells[0].x - WIDEST_COLUMN - 2 * GAP
        newcomer = display.blind or len(self.app.profile.games) < NEWCOMER_GAMES
        if people and newcomer and right - width >= room.x:
            card(canvas, area := Area(right - width, wells[0].floor - height, width, height))
            heading(canvas, "How to play", area.x + 14, area.y + 19)
            key_list(canvas, self.key_hints()[:8], area.inset(14).cut_top(20)[1])
        return wells

    def _draw_match(self, canvas: Canvas) -> list[Well]:
        wells, spare = draw_match(canvas, self.sitting.display, self.style, canvas.page.play_area)
        if self.sitting.people and spare and spare.width >= 260 and spare.height >= 250:
            card(canvas, area := spare.centred(420, spare.height).cut_bottom(min(spare.height, 320))[0])
            self._draw_keys(canvas, area.inset(12))
        return wells

    def _draw_keys(self, canvas: Canvas, area: Area) -> None:
        boards = self.sitting.display.boards
        if len(self.sitting.people) > 1:
            self.draw_pair_keys(canvas, (boards[0].name, boards[1].name), area)
        else:
            key_list(canvas, self.key_hints()[: None if self._has_insight else 8], area)

    def _act(self, action: str | None) -> None:
        if action == "pause":
            self._pause()
        elif action == "insight" and self._has_insight:
            self.app.insight = self._insight = not self._insight
        elif action == "restart" and self._restart:
            self._ask_restart(self._restart)

    def _pause(self) -> None:
        self.command("back")

    def _count_in(self, at_once: bool = False) -> None:
        """A pause may have changed the bindings, and which keys are down."""
        self._controls = Controls(self.app.settings, self.sitting.people, self.sitting.pads)
        self._keep_held(self.app.held)
        self.sitting.count_in(at_once)

    def _keep_held(self, buttons: Iterable[Button]) -> None:
        for button in buttons:
            if move := self._controls.action(button):
                self.sitting.keep_held(move[0], cast(Action, move[1]), self.app.held[button])

    def _ask_restart(self, restart: Callable[[], object]) -> None:
        now = self.app.clock()
        if self.sitting.giving_up_loses and now >= self._restart_until:
            self._restart_until = now + CONFIRM_SECONDS
            self.app.tell("Restarting now counts as a loss. Press it again to restart.", CONFIRM_SECONDS)
        else:
            self.app.tell("", 0)
            restart()
