"""The pause menu. The board, the preview and the hold are hidden, so that a pause is no time to think."""

from collections.abc import Callable

from tetris.client.app import App
from tetris.client.buttons import Button
from tetris.client.drawing.canvas import Area, Canvas
from tetris.client.drawing.scenery import Scenery, scenery_for
from tetris.client.drawing.theme import SOFT
from tetris.client.drawing.widgets import heading, warning
from tetris.client.scenes.menu import Item, Menu
from tetris.client.scenes.settings import SettingsMenu
from tetris.sitting.sitting import Sitting


class Pause(Menu):
    """It lies on the game's scene, which counts in again when it is uncovered."""

    title = "Paused"
    back_hint = "Resume"

    def __init__(
        self,
        app: App,
        sitting: Sitting,
        restart: Callable[[], object] | None,
        draw_keys: Callable[[Canvas, Area], None],
    ) -> None:
        super().__init__(app)
        self._sitting, self._restart, self._draw_keys = sitting, restart, draw_keys

    @property
    def scenery(self) -> Scenery:
        return scenery_for(self._sitting.display)

    def items(self) -> list[Item]:
        app, cost = self.app, "Counts as a loss" if self._sitting.giving_up_loses else ""
        return [
            Item("Resume", app.pop),
            *([Item("Restart", self._restart, cost)] if self._restart else []),
            *([] if self._sitting.display.blind else [Item("Settings", self.opener(SettingsMenu))]),
            Item("End this game", self._give_up, cost),
            Item("Save and leave", lambda: app.pop(2), "Continue later"),
        ]

    def button(self, button: Button, pressed: bool) -> None:
        if pressed and self.action_of(button) == "pause" and (button.on_pad or not button.command):
            self.app.pop()
        else:
            super().button(button, pressed)

    def draw_detail(self, canvas: Canvas) -> None:
        area = canvas.page.text
        heading(canvas, "How to play", area.x, area.y + 4)
        self._draw_keys(canvas, Area(area.x, area.y + 26, area.width, area.height - 20))
        if not self._sitting.warning:
            canvas.text(
                "Every piece is saved as it lands.", canvas.page.list.x + 18, canvas.page.list.bottom - 10, 15, SOFT
            )
        warning(canvas, self._sitting.warning)

    def _give_up(self) -> None:
        self._sitting.give_up()
        self.app.pop()
