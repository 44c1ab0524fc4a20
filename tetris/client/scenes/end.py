"""The end of a game: why it ended, what it changed, and how it went."""

from functools import partial
from math import sin
from typing import TYPE_CHECKING, get_args

from tetris.client import words
from tetris.client.buttons import Button, label
from tetris.client.drawing.canvas import HEIGHT, RIGHT, Area, Canvas, Zone, measure, part
from tetris.client.drawing.charts import fitness_chart
from tetris.client.drawing.hud import PANEL, draw_game
from tetris.client.drawing.theme import ACCENT, GOLD, RAISED, SOFT, TEXT, WELL, faded
from tetris.client.drawing.well import Style
from tetris.client.drawing.widgets import caps_width, card, figures, heading, keycaps
from tetris.client.scenes.menu import Item, Menu
from tetris.client.scenes.replay import watch
from tetris.client.show import Course
from tetris.engine.pieces import LETTERS
from tetris.modes.records import Answer, End, Opinion
from tetris.modes.setup import Setup
from tetris.storage.profile import Contest

if TYPE_CHECKING:
    from tetris.client.app import App
    from tetris.client.scenes.play import Play

GUARD_SECONDS = 0.7  # Keys meant for the game must not dismiss this screen.
CONFETTI_SECONDS = 3.5
OPINIONS: tuple[Opinion, ...] = get_args(Opinion)
_ANSWER_KEYS = {False: ("1", "2", "3"), True: ("leftshoulder", "y", "rightshoulder")}
_INNER = PANEL.inset(26)


def verdict(setup: Setup, end: End) -> tuple[str, str]:
    """A headline, and why the game ended."""
    result = end.results[0]
    if end.reason == "abandoned":
        return "Game ended", f"You ended it after {words.counted(result.pieces, 'piece')}."
    if len(setup.seats) > 1:
        headline = "A draw" if end.winner is None else f"{setup.seats[end.winner].player} wins"
        return headline, f"The match took {words.duration(end.time)}."
    if end.reason == "topped_out":
        return "Game over", f"The stack went over the top at piece {result.pieces:,}."
    if end.reason != "finished":
        return "That's the limit", f"The game reached its {end.reason.replace('_', ' ')}."
    if setup.mode == "stages":
        return "Stage clear!", f"The finish line was reached, after {result.pieces} pieces."
    return "Finished!", f"The goal was reached: {result.lines} lines in {words.duration(end.time, 2)}."


def consequence(setup: Setup, end: End) -> str:
    result, par = end.results[0], setup.rules.par
    if end.rating:
        before, after = setup.rating.level, end.rating.level
        return f"Level {before} stays" if before == after else f"Level {before} → {after}"
    if setup.mode == "survival" and par:
        margin = result.pieces - par
        return f"{abs(margin):,} {'past' if margin > 0 else 'short of'} par ({par:,})" if margin else "Exactly par"
    if setup.mode == "sprint" and end.reason == "finished":
        return words.duration(end.time, 2)
    return words.counted(result.score, "point") if setup.mode == "marathon" else words.counted(result.lines, "line")


class Ending(Menu):
    area, row_height = Area(_INNER.x, PANEL.bottom - 136, _INNER.width, 120), 40

    def __init__(self, app: "App", play: "Play", end: End) -> None:
        super().__init__(app)
        self._play, self._end, self._setup = play, end, play.session.setup
        self.title, self._why = verdict(self._setup, end)
        self._opened = app.clock()
        self._won = end.reason == "finished" and end.winner in (play.people or [0])
        self.answer: Opinion | None = None
        for board in play.show.boards:
            board.falling, board.hint, board.callout = None, (), None
        previous = app.profile.records.get(contest := Contest.of(self._setup))
        app.refresh(play.recorder.path)
        self._record = previous is not None and app.profile.records.get(contest) != previous
        if end.reason != "abandoned":
            app.sound("win" if self._won or self._record else "lose")

    def items(self) -> list[Item]:
        app, play, rating = self.app, self._play, self._end.rating
        level = rating and (app.profile.rating if play.people else rating).level
        return [
            *([Item(f"Play level {level}" if level else "Play again", self._again)] if play.again else []),
            Item("Watch the replay", partial(watch, app, play.recorder.path)),
            Item("Leave", partial(app.pop_to, play)),
        ]

    def button(self, button: Button, pressed: bool) -> None:
        action, name = self.action_of(button), button.name.removeprefix("num_")
        if pressed and action == "restart" and not button.command:
            self._again()
        elif self.app.clock() < self._opened + GUARD_SECONDS or button.name == "space":
            self.app.stop_repeating()
        elif pressed and name in _ANSWER_KEYS[button.on_pad]:
            self._say(OPINIONS[_ANSWER_KEYS[button.on_pad].index(name)])
        else:
            super().button(button, pressed)

    def command(self, command: str) -> None:
        if command == "back":
            self.app.pop_to(self._play)
        else:
            super().command(command)

    def draw(self, canvas: Canvas) -> None:
        style, show, result = self.style, self._play.show, self._end.results[0]
        draw_game(canvas, show, style, True, 0.45 if self._end.reason == "topped_out" else 1)
        card(canvas, PANEL)
        colour = GOLD if self._won else TEXT
        canvas.text(self.title, _INNER.x, PANEL.y + 44, 36, colour, True, width=_INNER.width)
        canvas.text(self._why, _INNER.x, PANEL.y + 84, 15, SOFT, width=_INNER.width)
        canvas.text(
            consequence(self._setup, self._end), _INNER.x, PANEL.y + 124, 24, GOLD if self._won else ACCENT, True
        )
        if self._record:
            canvas.text("★ New record", _INNER.right, PANEL.y + 125, 15, GOLD, True, RIGHT)
        values = {
            "Score": f"{result.score:,}",
            "Pieces": f"{result.pieces:,}",
            "Pieces/s": f"{1000 * result.pieces / max(self._end.time, 1):.2f}",
        }
        board = show.boards[0]
        values |= {"On target": f"{result.on_target:.0%}"} if board.steered else {"Lines": f"{result.lines:,}"}
        figures(canvas, values, _INNER.x, PANEL.y + 168, _INNER.width, 20)
        _curve(canvas, board.course, self._setup.rules.target if board.steered else None)
        if self._play.people:
            self._draw_question(canvas)
        self.draw_list(canvas)
        self.draw_footer(canvas, PANEL.x + 26, 699)
        if (self._won or self._record) and style.motion:
            _confetti(canvas, style, style.now - self._opened)
        self._play.draw_trouble(canvas)

    def _draw_question(self, canvas: Canvas) -> None:
        y, width = PANEL.y + 394, (_INNER.width - 16) / 3
        heading(canvas, "Saved, thank you" if self.answer else "How was it? (optional)", _INNER.x, y)
        on_pad = self.app.on_pad
        for number, opinion in enumerate(OPINIONS):
            area, chosen = Area(_INNER.x + number * (width + 8), y + 15, width, 40), opinion == self.answer
            canvas.box(area, ACCENT if chosen else faded(RAISED, 0.6), 10)
            canvas.zones.append(Zone(area, partial(self._say, opinion)))
            caps, text = (label(_ANSWER_KEYS[on_pad][number], on_pad),), words.sentence(opinion)
            x = area.middle - (caps_width(caps) + 8 + measure(text, 15)) / 2
            keycaps(canvas, caps, x, area.y + 20)
            canvas.text(text, x + caps_width(caps) + 8, area.y + 20, 15, WELL if chosen else TEXT)

    def _say(self, opinion: Opinion, across: float = 0) -> None:
        """A later answer replaces an earlier one."""
        if self._play.people and opinion != self.answer:
            self.answer = opinion
            self._play.recorder.write([Answer(self._play.people[0], opinion)])
            self.app.sound("confirm")

    def _again(self) -> None:
        if again := self._play.again:
            self.app.pop_to(self._play)
            self.app.attempt(partial(again, self._end))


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
