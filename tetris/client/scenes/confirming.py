"""Asking before a saved game is deleted or restored."""

from collections.abc import Callable, Sequence

from tetris.client.app import App
from tetris.client.drawing.canvas import Canvas, paragraph_height
from tetris.client.drawing.theme import GOLD, SOFT
from tetris.client.scenes.menu import Item, Menu


class Confirming(Menu):
    def __init__(
        self, app: App, verb: str, act: Callable[[], object], notes: Sequence[str], warnings: Sequence[str]
    ) -> None:
        super().__init__(app)
        self.title, self._verb, self._act = f"{verb} this game?", verb, act
        self._paragraphs = [(note, SOFT) for note in notes] + [(warning, GOLD) for warning in warnings]

    def items(self) -> list[Item]:
        return [Item("Cancel", self.app.pop), Item(self._verb, self._agree)]

    def draw_detail(self, canvas: Canvas) -> None:
        area = canvas.page.text
        y = area.y + 12
        for text, colour in self._paragraphs:
            canvas.paragraph(text, area.x, y, area.width, 17, colour)
            y += paragraph_height(text, 17, area.width) + 14

    def _agree(self) -> None:
        self.app.pop()
        self._act()
