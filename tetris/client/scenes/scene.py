"""What every screen is."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import asdict

from tetris.client.app import App
from tetris.client.buttons import Button, actions_by_name
from tetris.client.drawing.canvas import Area, Canvas, Zone
from tetris.client.drawing.scenery import BEHIND_MENUS, SCENERIES, Scenery, draw_scenery
from tetris.client.drawing.theme import SKINS, TEXT, Style
from tetris.client.drawing.widgets import Hint, Hints, hint_areas, hint_row, pair_key_list
from tetris.client.scene_events import SceneEvents
from tetris.modes.worlds import world_at
from tetris.sitting import words

_COMMAND_LABELS = {  # On the keyboard, and on a pad.
    "confirm": ("Enter", "A"),
    "back": ("Esc", "B"),
    "erase": ("Backspace", "X"),
    "left": ("←", "←"),
    "right": ("→", "→"),
    "up": ("↑", "↑"),
    "down": ("↓", "↓"),
}


class Scene(SceneEvents):
    brightness = BEHIND_MENUS  # Of its backdrop.

    def __init__(self, app: App) -> None:
        self.app = app

    def command(self, command: str) -> None:
        if command == "back":
            self.app.pop()

    def opener(self, scene: Callable[..., "Scene"], *arguments: object) -> Callable[[], None]:
        """What a menu's item needs to open another screen."""
        return lambda: self.app.push(scene(self.app, *arguments))

    def caps(self, *wanted: str) -> tuple[str, ...]:
        """What to press for these commands, on the device in use."""
        return tuple(_COMMAND_LABELS[command][self.app.on_pad] for command in wanted)

    def action_of(self, button: Button) -> str | None:
        settings = self.app.settings
        return actions_by_name(settings.pad if button.on_pad else settings.keys).get(button.name)

    def action_caps(self, action: str) -> tuple[str, ...]:
        settings, on_pad = self.app.settings, self.app.on_pad
        return self.app.layout.caps(getattr(settings.pad if on_pad else settings.keys, action), on_pad)

    def key_hints(self) -> Hints:
        """How to play, with the bindings in use."""
        return tuple((caps, name) for action, name in words.ACTIONS.items() if (caps := self.action_caps(action)))

    @property
    def scenery(self) -> Scenery:
        return SCENERIES[world_at(self.app.profile.rating.level).key]

    def draw_backdrop(self, canvas: Canvas) -> None:
        scenery = self.scenery if self.brightness == 1 else self.scenery.sunless
        draw_scenery(canvas, scenery, self.style, self.brightness)

    def draw_title(self, canvas: Canvas) -> None:
        page = canvas.page
        canvas.text(self.title, page.body.x, page.title_y, 38, TEXT, True, width=page.body.width)

    def draw_controls(
        self, canvas: Canvas, controls: Mapping[tuple[str, ...], Hint], x: float, y: float, align: float
    ) -> None:
        """A row of hints, by the commands that a click on each gives."""
        hints = tuple(controls.values())
        hint_row(canvas, hints, x, y, align)
        for commands, area in zip(controls, hint_areas(canvas, hints, x, y, align), strict=True):
            canvas.zones.append(Zone(area, partial(self._click_control, commands)))

    def _click_control(self, commands: tuple[str, ...], across: float) -> None:
        """Of a pair of keys, the first takes up about the first quarter of its hint."""
        self.command(commands[0 if across < 0.27 else -1])

    def draw_pair_keys(self, canvas: Canvas, names: tuple[str, str], area: Area) -> None:
        left, right = (
            tuple((self.app.layout.caps(bound, False), words.ACTIONS[action]) for action, bound in keys.items())
            for keys in map(asdict, (self.app.settings.left_keys, self.app.settings.right_keys))
        )
        pair_key_list(canvas, names, left, right, area)

    @property
    def style(self) -> Style:
        look = self.app.settings.look
        compiling = self.app.loader.is_alive()  # Nothing moves meanwhile, which leaves it the processor.
        return Style(
            SKINS[look.palette], not (look.reduced_motion or compiling), self.app.clock(), look.dealer_character
        )
