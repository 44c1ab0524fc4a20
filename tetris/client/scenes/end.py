"""The end of a game: why it ended, what it changed, and how it went."""

from collections.abc import Callable
from functools import partial
from math import sin
from typing import TYPE_CHECKING

from tetris.client import words
from tetris.client.buttons import Button
from tetris.client.drawing.canvas import HEIGHT, RIGHT, Area, Canvas, part
from tetris.client.drawing.charts import fitness_chart
from tetris.client.drawing.hud import PANEL, draw_game
from tetris.client.drawing.theme import ACCENT, GOLD, SOFT, TEXT, faded
from tetris.client.drawing.well import Style
from tetris.client.drawing.widgets import card, figures, heading
from tetris.client.scenes.menu import Item, Menu
from tetris.client.scenes.question import Question
from tetris.client.scenes.replay import watch
from tetris.client.show import Course
from tetris.engine.pieces import LETTERS
from tetris.modes.records import Answer, End, Opinion
from tetris.modes.setup import MODES, Setup
from tetris.storage.profile import Category

if TYPE_CHECKING:
    from tetris.client.app import App
    from tetris.client.scenes.play import Play

GUARD_SECONDS = 0.7  # Keys meant for the game must not dismiss this screen.
CONFETTI_SECONDS = 3.5
_INNER = PANEL.inset(26)
_QUESTION_HEIGHT = 74


def verdict(setup: Setup, end: End) -> tuple[str, str]:
    """A headline, and why the game ended."""
    result = end.results[0]
    if end.reason == "abandoned":
        return "Game ended", f"You ended it after {words.counted(result.pieces, 'piece')}."
    if end.reason == "topped_out":
        return "Game over", f"The stack went over the top at piece {result.pieces:,}."
    if end.reason != "finished":
        return "That's the limit", f"The game reached its {end.reason.replace('_', ' ')}."
    return MODES[setup.mode].victory(end.tally(setup))


def consequence(setup: Setup, end: End) -> str:
    if not end.rating:
        return MODES[setup.mode].result(end.tally(setup))
    before, after = (end.moved or setup.rating).level, end.rating.level
    return f"Level {before} stays" if before == after else f"Level {before} → {after}"


class Guard:
    """Keeps presses that were meant for a game from the screen that follows it."""

    def __init__(self, app: "App", seconds: float, plays: Callable[[Button], object]) -> None:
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
    """What every end screen has: a verdict, each person's question, and the ways on."""

    area, row_height = Area(_INNER.x, PANEL.bottom - 136, _INNER.width, 120), 40
    guard_seconds = GUARD_SECONDS

    def __init__(self, app: "App", play: "Play", end: End, verdict: tuple[str, str]) -> None:
        super().__init__(app)
        self._play, self._end, self._setup = play, end, play.session.setup
        self.title, self._why = verdict
        self._opened, self._guard = app.clock(), Guard(app, self.guard_seconds, play.controls.action)
        self._won = end.reason == "finished" and end.winner in (play.people or [0])
        sides = (0, 1) if len(play.people) > 1 else (None,)
        self.questions = [
            Question(app, partial(self._say, board), side) for board, side in zip(play.people, sides, strict=False)
        ]
        for board in play.show.boards:
            board.falling, board.hint, board.callout = None, (), None
        previous = app.profile.records.get(category := Category.of(self._setup))
        app.refresh(play.recorder.path)
        self._record = previous is not None and app.profile.records.get(category) != previous
        if end.reason != "abandoned":
            app.sound("win" if self._won or self._record else "lose")

    def draw_boards(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw_result(self, canvas: Canvas, area: Area) -> None:
        raise NotImplementedError

    def items(self) -> list[Item]:
        app, play, level = self.app, self._play, self._end.rating and self._end.rating.level
        return [
            *([Item(f"Play level {level}" if level else "Play again", self._again)] if play.again else []),
            Item("Watch the replay", partial(watch, app, play.recorder.path)),
            Item("Leave", partial(app.pop_to, play)),
        ]

    def button(self, button: Button, pressed: bool) -> None:
        if pressed and self.action_of(button) == "restart" and not button.command and len(self.questions) < 2:
            self._again()
        elif self._guard.stops(button, pressed):
            return
        elif not (pressed and any(question.take(button) for question in self.questions)):
            super().button(button, pressed)

    def command(self, command: str) -> None:
        if command == "back":
            self.app.pop_to(self._play)
        else:
            super().command(command)

    def draw(self, canvas: Canvas) -> None:
        style = self.style
        self.draw_boards(canvas)
        card(canvas, PANEL)
        canvas.text(self.title, _INNER.x, PANEL.y + 44, 36, GOLD if self._won else TEXT, True, width=_INNER.width)
        canvas.text(self._why, _INNER.x, PANEL.y + 84, 15, SOFT, width=_INNER.width)
        top = PANEL.y + 468 - _QUESTION_HEIGHT * len(self.questions)
        self.draw_result(canvas, Area(_INNER.x, PANEL.y + 106, _INNER.width, top - PANEL.y - 122))
        for number, (question, board) in enumerate(zip(self.questions, self._play.people, strict=False)):
            y = top + _QUESTION_HEIGHT * number
            heading(canvas, "Saved, thank you" if question.answer else "How was it? (optional)", _INNER.x, y)
            if len(self.questions) > 1:
                canvas.text(self._play.show.boards[board].name, _INNER.right, y, 14, SOFT, True, RIGHT, 220)
            question.draw(canvas, Area(_INNER.x, y + 15, _INNER.width, 40))
        self.draw_list(canvas)
        if not self._guard.up:
            self.draw_footer(canvas, PANEL.x + 26, 699)
        if (self._won or self._record) and style.motion:
            _confetti(canvas, style, style.now - self._opened)
        self._play.draw_trouble(canvas)

    def _say(self, board: int, opinion: Opinion) -> None:
        """A later answer replaces an earlier one."""
        self._play.recorder.write([Answer(board, opinion)])

    def _again(self) -> None:
        if again := self._play.again:
            self.app.pop_to(self._play)
            self.app.attempt(partial(again, self._end))


class SoloEnding(Ending):
    def __init__(self, app: "App", play: "Play", end: End) -> None:
        super().__init__(app, play, end, verdict(play.session.setup, end))

    def draw_boards(self, canvas: Canvas) -> None:
        draw_game(canvas, self._play.show, self.style, True, 0.45 if self._end.reason == "topped_out" else 1)

    def draw_result(self, canvas: Canvas, area: Area) -> None:
        result, board = self._end.results[0], self._play.show.boards[0]
        canvas.text(consequence(self._setup, self._end), area.x, area.y + 18, 24, GOLD if self._won else ACCENT, True)
        if self._record:
            canvas.text("★ New record", area.right, area.y + 19, 15, GOLD, True, RIGHT)
        values = self._play.show.mode.final_figures(self._end.tally(self._setup))
        values |= {"On target": f"{result.on_target:.0%}"} if board.steered else {"Lines": f"{result.lines:,}"}
        figures(canvas, values, area.x, area.y + 62, area.width, 20)
        _curve(canvas, board.course, self._setup.rules.target if board.steered else None)


@part
def _curve(canvas: Canvas, course: Course, target: float | None) -> None:
    fitness_chart(canvas, Area(_INNER.x, PANEL.y + 232, _INNER.width, 134), course.fitness, target)


def _confetti(canvas: Canvas, style: Style, seconds: float) -> None:
    for number in range(110 if seconds < CONFETTI_SECONDS else 0):
        across, delay, weight = (number * step % 1 for step in (0.618034, 0.754878, 0.569840))
        x = across * PANEL.x + 22 * sin(3 * seconds + number)
        y = (seconds - 0.9 * delay) * HEIGHT * (0.42 + 0.3 * weight) - 20
        colour = faded(style.skin.colour(LETTERS[number % 7]), min(1, CONFETTI_SECONDS - seconds))
        canvas.block(x, y, 8 + 7 * weight, colour)
