"""Choosing who plays, and naming someone new."""

from functools import partial

from tetris.client.app import App
from tetris.client.buttons import Button
from tetris.client.drawing.canvas import CENTRE, Area, Canvas, measure
from tetris.client.drawing.theme import ACCENT, DIM, SOFT, TEXT, WELL
from tetris.client.drawing.widgets import hint_row
from tetris.client.scenes.menu import Item, Menu
from tetris.client.scenes.progress import draw_profile
from tetris.client.scenes.scene import Scene
from tetris.storage.names import name_key
from tetris.storage.profile import Profile, people
from tetris.storage.settings import MAX_NAME_LENGTH


class Players(Menu):
    def __init__(self, app: App, setting: str = "player") -> None:
        """`setting` is the one that takes the chosen name."""
        super().__init__(app)
        self._setting, self.title = setting, "Players" if setting == "player" else "Second player"
        self._profiles: list[Profile] = []
        self._listed: bool | None = None

    def items(self) -> list[Item]:
        app = self.app
        if self._listed != app.listed:
            entries, self._listed = app.catalogue.entries.values(), app.listed
            first, second = app.settings.pair
            own = [app.profile] if self._setting == "player" else [app.profile_of(second, entries)]
            others = [
                name for name in people(entries) if name_key(name) not in (name_key(first), name_key(own[0].name))
            ]
            self._profiles = own + [app.profile_of(name, entries) for name in others]
        items = [
            Item(profile.name, partial(self._become, profile.name), f"Level {profile.rating.level}")
            for profile in self._profiles
        ]
        number = len(items) + (1 if self._setting == "player" else 2)
        about = "Each player has a level and records of their own, and the dealer learns each one's style."
        return [*items, Item("New player", self.opener(Naming, self._setting, number), help=about)]

    def draw_detail(self, canvas: Canvas) -> None:
        if self.selected < len(self._profiles):
            draw_profile(canvas, self._profiles[self.selected])
        else:
            super().draw_detail(canvas)

    def _become(self, name: str) -> None:
        self.app.change({self._setting: name})
        self.app.pop()


class Naming(Scene):
    title = "New player"

    def __init__(self, app: App, setting: str, number: int) -> None:
        super().__init__(app)
        self._setting = setting
        self._name, self._fallback = "", f"Player {number}"  # A pad cannot type.

    def button(self, button: Button, pressed: bool) -> None:
        if button.name != "space":
            super().button(button, pressed)

    def typed(self, text: str) -> None:
        if text.isprintable():
            self._name = (self._name + text).lstrip()[:MAX_NAME_LENGTH]

    def command(self, command: str) -> None:
        if command == "erase":
            self._name = self._name[:-1]
        elif command == "confirm":
            self.app.change({self._setting: self._name.strip() or self._fallback})
            self.app.pop(2)
        else:
            super().command(command)

    def draw(self, canvas: Canvas) -> None:
        canvas.text(self.title, canvas.page.middle, 240, 38, TEXT, True, CENTRE)
        canvas.text("Type a name.", canvas.page.middle, 288, 17, SOFT, False, CENTRE)
        field = Area(canvas.page.middle - 290, 324, 580, 64)
        canvas.box(field, WELL, 12)
        canvas.box(field, ACCENT, 12, 1.5)
        canvas.text(self._name or self._fallback, field.x + 22, field.y + 32, 26, TEXT if self._name else DIM, True)
        canvas.box(Area(field.x + 22 + (measure(self._name, 26, True) + 2 if self._name else -4), 340, 2, 32), ACCENT)
        hint_row(canvas, ((self.caps("confirm"), "Done"), (self.caps("back"), "Back")), canvas.page.middle, 432, CENTRE)
