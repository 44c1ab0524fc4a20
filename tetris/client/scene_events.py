"""What the app tells a scene. Only the one on top of the stack is updated, drawn and given events."""

from tetris.client.buttons import Button
from tetris.client.drawing.canvas import Canvas
from tetris.modes.worlds import World
from tetris.sitting.display import GameDisplay


class SceneEvents:
    title = ""
    world: World | None = None  # Whose music to play, if not a game's.

    @property
    def heard(self) -> GameDisplay | None:
        """The game that the music follows, here and under any screen on top."""
        return None

    def update(self) -> None:
        """Called once a frame, before drawing."""

    def draw_backdrop(self, canvas: Canvas) -> None:
        """It must cover the page."""
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def button(self, button: Button, pressed: bool) -> None:
        if pressed and button.command:
            self.command(button.command)

    def held_again(self, button: Button) -> None:
        """A button's release was only a bounce."""

    def command(self, command: str) -> None:
        """A menu's kind of input, from a key, a pad or the mouse."""

    def typed(self, text: str) -> None:
        """Text, as the keyboard's layout spells it."""

    def interrupt(self) -> None:
        """The window lost the focus, or a pad was unplugged."""

    def leave(self) -> None:
        """It is taken off the stack."""
