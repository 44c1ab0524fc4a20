"""Screens that only say something."""

from tetris.client.app import App
from tetris.client.drawing.canvas import CENTRE, Canvas
from tetris.client.drawing.theme import SOFT, TEXT
from tetris.client.drawing.widgets import hint_row
from tetris.client.scenes.scene import Scene


class Message(Scene):
    def __init__(self, app: App, message: str) -> None:
        super().__init__(app)
        self._message = message

    def draw(self, canvas: Canvas) -> None:
        canvas.text(self.title, canvas.page.middle, 180, 38, TEXT, True, CENTRE)
        canvas.paragraph(self._message, canvas.page.body.x, 250, canvas.page.body.width, 19, SOFT, CENTRE)
        hint_row(canvas, ((self.caps("back"), "Back"),), canvas.page.middle, canvas.page.footer_y, CENTRE)


class Failure(Message):
    title = "A plug-in failed"
