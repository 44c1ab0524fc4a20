"""The end of a game: why it ended, what it changed, and how it went."""

from collections.abc import Callable
from functools import partial
from math import sin

from tetris.client.app import App
from tetris.client.buttons import Button, Controls
from tetris.client.drawing.canvas import HEIGHT, RIGHT, Area, Canvas, part
from tetris.client.drawing.charts import fitness_chart
from tetris.client.drawing.hud import PANEL, draw_game
from tetris.client.drawing.match import draw_small_boards
from tetris.client.drawing.theme import ACCENT, DIM, GOLD, SOFT, TEXT, faded
from tetris.client.drawing.well import Style
from tetris.client.drawing.widgets import card, figures, heading, warning
from tetris.client.scenes.menu import Item, Menu
from tetris.client.scenes.question import Question
from tetris.engine.pieces import LETTERS
from tetris.modes.matches import places
from tetris.sitting import words
from tetris.sitting.display import Curves
from tetris.sitting.sitting import Sitting

GUARD_SECONDS = 0.7
MATCH_GUARD_SECONDS = 1.5  # Another's last move can end a match, so it comes as more of a surprise.
CONFETTI_SECONDS = 3.5
_INNER = PANEL.inset(26)
_QUESTION_HEIGHT = 74
_BOARDS = Area(30, PANEL.y - 40, PANEL.x - 50, PANEL.height + 50)


class KeyGuard:
    """Keeps presses that were meant for a game from the screen that follows it."""

    def __init__(self, app: App, seconds: float, plays: Callable[[Button], object]) -> None:
        """`plays` says whether a button is one of the game's. Those are ignored until all of them have rested."""
        self._app, self._seconds, self._plays = app, seconds, plays
        self._first_until = self._until = app.clock() + seconds

    @property
    def up(self) -> bool:
        return self._app.clock() < self._until

    def stops(self, button: Button, pressed: bool) -> bool:
        now = self._app.clock()
        if stopped := self.up and bool(self._plays(button)):
            self._until = now + self._seconds if pressed else self._until
        if stopped := stopped or now < self._first_until or button.name == "space":
            self._app.stop_repeating()
        return stopped


class Ending(Menu):
    """A verdict, the result, each person's question, and the ways on."""

    fixed, row_height = True, 40

    def __init__(self, app: App, sitting: Sitting, again: Callable[[], object], ways_on: list[Item]) -> None:
        """It lies on the game's scene. `ways_on` are offered between playing again and leaving."""
        super().__init__(app)
        self._sitting, self._display, self._outcome = sitting, sitting.display, sitting.conclude()
        self._again, self._ways_on, self.title = again, ways_on, self._outcome.headline
        self._opened, seconds = app.clock(), MATCH_GUARD_SECONDS if sitting.setup.match else GUARD_SECONDS
        self._guard = KeyGuard(app, seconds, Controls(app.settings, sitting.people).action)
        sides = zip(sitting.people, (0, 1) if len(sitting.people) > 1 else (None,), strict=False)
        self.questions = [Question(app, partial(sitting.answer, board), side) for board, side in sides]

    def items(self) -> list[Item]:
        rating = self._sitting.next_rating
        again = Item(f"Play level {rating.level}" if rating else "Play again", self._again)
        return [*[again] * bool(self._sitting.next_choice), *self._ways_on, Item("Leave", partial(self.app.pop, 2))]

    def button(self, button: Button, pressed: bool) -> None:
        if pressed and self.action_of(button) == "restart" and not button.command and len(self.questions) < 2:
            self._again()
        elif not self._guard.stops(button, pressed) and pressed and not any(q.take(button) for q in self.questions):
            super().button(button, pressed)

    def command(self, command: str) -> None:
        if command == "back":
            self.app.pop(2)
        else:
            super().command(command)

    def draw(self, canvas: Canvas) -> None:
        style, outcome, display = self.style, self._outcome, self._display
        if match := display.setup.match:
            draw_small_boards(canvas, display, display.boards, style, _BOARDS)
        else:
            draw_game(canvas, display, style, True, 0.45 if outcome.end.reason == "topped_out" else 1)
        card(canvas, PANEL)
        canvas.text(self.title, _INNER.x, PANEL.y + 44, 36, GOLD if outcome.won else TEXT, True, width=_INNER.width)
        canvas.text(outcome.why, _INNER.x, PANEL.y + 84, 15, SOFT, width=_INNER.width)
        top = PANEL.y + 468 - _QUESTION_HEIGHT * len(self.questions)
        draw_result = self._draw_match if match else self._draw_solo
        draw_result(canvas, Area(_INNER.x, PANEL.y + 106, _INNER.width, top - PANEL.y - 122))
        for number, (question, board) in enumerate(zip(self.questions, self._sitting.people, strict=False)):
            y = top + _QUESTION_HEIGHT * number
            heading(canvas, self._sitting.thanks if question.answer else "How was it? (optional)", _INNER.x, y)
            if len(self.questions) > 1:
                canvas.text(display.boards[board].name, _INNER.right, y, 14, SOFT, True, RIGHT, 220)
            question.draw(canvas, Area(_INNER.x, y + 15, _INNER.width, 40))
        self.draw_list(canvas, Area(_INNER.x, PANEL.bottom - 150, _INNER.width, 144))
        if not self._guard.up:
            self.draw_footer(canvas, PANEL.x + 26, 699)
        if (outcome.won or outcome.new_record) and style.motion:
            _confetti(canvas, style, style.now - self._opened)
        warning(canvas, self._sitting.warning)

    def _draw_solo(self, canvas: Canvas, area: Area) -> None:
        setup, end, board = self._display.setup, self._outcome.end, self._display.boards[0]
        result, colour = end.results[0], GOLD if self._outcome.won else ACCENT
        canvas.text(self._sitting.consequence, area.x, area.y + 18, 24, colour, True)
        if self._outcome.new_record:
            canvas.text("★ New record", area.right, area.y + 19, 15, GOLD, True, RIGHT)
        values = dict(list(self._display.final_figures().items())[:3])
        values |= {"On target": f"{result.on_target:.0%}"} if board.steered else {"Lines": f"{result.lines:,}"}
        figures(canvas, values, area.x, area.y + 62, area.width, 20)
        _curve(canvas, board.curves, setup.rules.target if board.steered else None)

    def _draw_match(self, canvas: Canvas, area: Area) -> None:
        display, end, step = self._display, self._outcome.end, min(38, area.height / len(self._display.boards))
        scores, unit = display.scores, display.mode.unit
        for row, (place, number) in enumerate(sorted((place, n) for n, place in enumerate(places(scores)))):
            board, y = display.boards[number], area.y + step * (row + 0.5)
            person = not board.seat.bot
            colour = GOLD if number == end.winner else TEXT if person else SOFT
            pace = 1000 * end.results[number].pieces / max(end.time, 1)
            canvas.text(words.ordinal(place), area.x, y, 16, colour, True)
            canvas.text(board.name, area.x + 44, y, 16, colour, person, width=170)
            canvas.text(words.counted(scores[number], unit), area.right - 118, y, 16, colour, person, RIGHT)
            canvas.text(f"{pace:.2f} pieces/s", area.right, y, 14, DIM, False, RIGHT)


@part
def _curve(canvas: Canvas, curves: Curves, target: float | None) -> None:
    fitness_chart(canvas, Area(_INNER.x, PANEL.y + 232, _INNER.width, 134), curves.fitness, target)


def _confetti(canvas: Canvas, style: Style, seconds: float) -> None:
    for number in range(110 if seconds < CONFETTI_SECONDS else 0):
        across, delay, weight = (number * step % 1 for step in (0.618034, 0.754878, 0.569840))
        x = across * PANEL.x + 22 * sin(3 * seconds + number)
        y = (seconds - 0.9 * delay) * HEIGHT * (0.42 + 0.3 * weight) - 20
        colour = faded(style.skin.colour(LETTERS[number % 7]), min(1, CONFETTI_SECONDS - seconds))
        canvas.block(x, y, 8 + 7 * weight, colour)
