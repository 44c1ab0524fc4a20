"""The closing question: was the game too easy, just right or too hard?"""

from collections.abc import Callable
from functools import partial
from typing import get_args

from tetris.client.app import App
from tetris.client.buttons import Button
from tetris.client.drawing.canvas import Area, Canvas, Zone, measure
from tetris.client.drawing.theme import ACCENT, RAISED, TEXT, WELL, faded
from tetris.client.drawing.widgets import caps_width, keycaps
from tetris.modes.records import Opinion
from tetris.sitting import words

OPINIONS: tuple[Opinion, ...] = get_args(Opinion)
_KEYS = ("1", "2", "3"), ("8", "9", "0")
_BUTTONS = "leftshoulder", "y", "rightshoulder"


class Question:
    def __init__(self, app: App, on_answer: Callable[[Opinion], object] | None = None, side: int | None = None) -> None:
        """With two people, `side` says whose end of the keyboard, and whose pad, answers."""
        self._app, self._on_answer, self._side = app, on_answer, side
        self.answer: Opinion | None = None

    def take(self, button: Button) -> bool:
        """Whether this press was an answer."""
        names, name = self._names(button.on_pad), button.name.removeprefix("num_")
        if name not in names or (button.on_pad and self._side not in (None, button.device)):
            return False
        self.say(OPINIONS[names.index(name)])
        return True

    def say(self, opinion: Opinion, across: float = 0) -> None:
        if opinion != self.answer:
            self.answer = opinion
            self._app.sound("confirm")
            if self._on_answer:
                self._on_answer(opinion)

    def draw(self, canvas: Canvas, room: Area, size: float = 15) -> None:
        width, y, on_pad = (room.width - 16) / 3, room.y + room.height / 2, self._app.on_pad
        for number, (opinion, name) in enumerate(zip(OPINIONS, self._names(on_pad), strict=True)):
            area, chosen = room._replace(x=room.x + number * (width + 8), width=width), opinion == self.answer
            canvas.box(area, ACCENT if chosen else faded(RAISED, 0.6), 10)
            canvas.zones.append(Zone(area, partial(self.say, opinion)))
            caps, text = self._app.layout.caps([name], on_pad), words.sentence(opinion)
            x = area.middle - (caps_width(caps) + 8 + measure(text, size)) / 2
            keycaps(canvas, caps, x, y)
            canvas.text(text, x + caps_width(caps) + 8, y, size, WELL if chosen else TEXT)

    def _names(self, on_pad: bool) -> tuple[str, ...]:
        return _BUTTONS if on_pad else _KEYS[self._side or 0]
