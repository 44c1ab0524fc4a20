"""What every screen is."""

from typing import TYPE_CHECKING

from msgspec.structs import asdict

from tetris.client import words
from tetris.client.buttons import Button, actions_by_name
from tetris.client.drawing.canvas import Area, Canvas
from tetris.client.drawing.theme import SKINS
from tetris.client.drawing.well import Style
from tetris.client.drawing.widgets import Hints, pair_key_list

if TYPE_CHECKING:
    from tetris.client.app import App

_COMMAND_LABELS = {  # On the keyboard, and on a pad.
    "confirm": ("Enter", "A"),
    "back": ("Esc", "B"),
    "erase": ("Backspace", "X"),
    "left": ("←", "←"),
    "right": ("→", "→"),
    "up": ("↑", "↑"),
    "down": ("↓", "↓"),
}


class Scene:
    """Only the scene on top of the stack is updated, drawn and given events."""

    title = ""

    def __init__(self, app: "App") -> None:
        self.app = app

    def update(self) -> None:
        """Called once a frame, before drawing."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def button(self, button: Button, pressed: bool) -> None:
        if pressed and button.command:
            self.command(button.command)

    def held_again(self, button: Button) -> None:
        """A button's release was only a bounce."""

    def command(self, command: str) -> None:
        """A menu's kind of input, from a key, a pad or the mouse."""
        if command == "back":
            self.app.pop()

    def typed(self, text: str) -> None:
        """Text, as the keyboard's layout spells it."""

    def interrupt(self) -> None:
        """The window lost the focus, or a pad was unplugged."""

    def leave(self) -> None:
        """It is taken off the stack."""

    def caps(self, *wanted: str) -> tuple[str, ...]:
        """What to press for these commands, on the device in use."""
        return tuple(_COMMAND_LABELS[command][self.app.on_pad] for command in wanted)

    def action_of(self, button: Button) -> str | None:
        settings = self.app.settings
        return actions_by_name(settings.pad if button.on_pad else settings.keys).get(button.name)

    def action_caps(self, action: str) -> tuple[str, ...]:
        settings, on_pad = self.app.settings, self.app.on_pad
        return tuple(
            self.app.label(name, on_pad) for name in getattr(settings.pad if on_pad else settings.keys, action)
        )

    def key_hints(self) -> Hints:
        """How to play, with the bindings in use."""
        return tuple((caps, name) for action, name in words.ACTIONS.items() if (caps := self.action_caps(action)))

    def draw_pair_keys(self, canvas: Canvas, names: tuple[str, str], area: Area) -> None:
        left, right = (
            tuple(
                (tuple(self.app.label(name, False) for name in bound), words.ACTIONS[action])
                for action, bound in keys.items()
            )
            for keys in map(asdict, (self.app.settings.left_keys, self.app.settings.right_keys))
        )
        pair_key_list(canvas, names, left, right, area)

    @property
    def style(self) -> Style:
        look = self.app.settings.look
        return Style(SKINS[look.palette], not look.reduced_motion, self.app.clock())
