"""The pause menu. The board, the preview and the hold are hidden, so that a pause is no time to think."""

from typing import TYPE_CHECKING

from tetris.client.buttons import Button
from tetris.client.drawing.canvas import Area, Canvas
from tetris.client.drawing.theme import SOFT
from tetris.client.drawing.widgets import heading
from tetris.client.scenes.menu import LIST, TEXT_AREA, Item, Menu
from tetris.client.scenes.settings import SettingsMenu

if TYPE_CHECKING:
    from tetris.client.app import App
    from tetris.client.scenes.play import Play


class Pause(Menu):
    title = "Paused"
    back_hint = "Resume"

    def __init__(self, app: "App", play: "Play") -> None:
        super().__init__(app)
        self._play = play

    def items(self) -> list[Item]:
        app, play = self.app, self._play
        cost = "Counts as a loss" if play.giving_up_loses else ""
        return [
            Item("Resume", self._resume),
            *([Item("Restart", play.restart, cost)] if play.again else []),
            *([] if play.show.blind else [Item("Settings", lambda: app.push(SettingsMenu(app)))]),
            Item("End this game", self._give_up, cost),
            Item("Save and leave", lambda: app.pop_to(play), "Continue later"),
        ]

    def button(self, button: Button, pressed: bool) -> None:
        if pressed and self.action_of(button) == "pause" and (button.on_pad or not button.command):
            self._resume()
        else:
            super().button(button, pressed)

    def command(self, command: str) -> None:
        if command == "back":
            self._resume()
        else:
            super().command(command)

    def draw_detail(self, canvas: Canvas) -> None:
        area = TEXT_AREA
        heading(canvas, "How to play", area.x, area.y + 4)
        self._play.draw_keys(canvas, Area(area.x, area.y + 26, area.width, area.height - 20))
        if not self._play.recorder.trouble:
            canvas.text("Every piece is saved as it lands.", LIST.x + 18, LIST.bottom - 10, 15, SOFT)
        self._play.draw_trouble(canvas)

    def _resume(self) -> None:
        self.app.pop()
        self._play.carry_on()

    def _give_up(self) -> None:
        self._play.give_up()
        self._resume()
