"""Watching bots play. A pause leaves everything in view, and the game can be stepped through or hurried."""

from tetris.client.buttons import Button
from tetris.client.drawing.canvas import RIGHT, Canvas
from tetris.client.drawing.theme import TEXT
from tetris.client.scenes.play import Playing
from tetris.sitting.clock import next_speed


class Watching(Playing):
    _halted = False

    def update(self) -> None:
        if self.sitting.over or not self._halted:
            super().update()

    def button(self, button: Button, pressed: bool) -> None:
        if not button.command or (self.action_of(button) == "insight" and button.command != "back"):
            self._act(self.action_of(button) if pressed else None)
        elif pressed:
            self.command(button.command)

    def command(self, command: str) -> None:
        sitting = self.sitting
        if command in ("confirm", "right"):
            self._halted = command == "right" or not self._halted
            sitting.pause()
            if command == "right":
                sitting.step()
        elif command in ("up", "down"):
            sitting.clock.speed = next_speed(sitting.clock.speed, 1 if command == "up" else -1)
        elif command == "insight":
            self._act(command)
        else:
            super().command(command)

    def interrupt(self) -> None:
        """A bot plays on in a window that has lost the focus."""

    def _pause(self) -> None:
        self.command("confirm")

    def _draw_footer(self, canvas: Canvas) -> None:
        room, y = canvas.page.play_area, canvas.page.play_footer_y
        canvas.text("Paused" if self._halted else f"Speed ×{self.sitting.clock.speed:g}", room.x, y, 14, TEXT, True)
        controls = {
            ("confirm",): (self.caps("confirm"), "Play" if self._halted else "Pause"),
            ("right",): (self.caps("right"), "Step"),
            ("up", "down"): (self.caps("up", "down"), "Speed"),
            ("insight",): (self.action_caps("insight")[: self._has_insight], "Insight"),
            ("back",): (self.caps("back"), "Menu"),
        }
        self.draw_controls(canvas, controls, room.right, y, RIGHT)
