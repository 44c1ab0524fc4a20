"""Rebinding keys and pad buttons."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from tetris.client import words
from tetris.client.buttons import Button, actions_by_name, label
from tetris.client.drawing.widgets import Hints
from tetris.client.scenes.menu import Item, Menu
from tetris.storage.settings import Keys
from tetris.storage.toml_files import plain_name

if TYPE_CHECKING:
    from tetris.client.app import App

MOST_BINDINGS = 3  # For one action; a further one pushes out the oldest.


class Bindings(Menu):
    row_height = 42

    def __init__(self, app: "App", section: str) -> None:
        super().__init__(app)
        self._section, self._for_pad = section, section == "pad"
        self.title, self._noun = ("Gamepad", "button") if self._for_pad else ("Keys", "key")
        self._listening: str | None = None  # The action that the next press goes to.

    @property
    def _bindings(self) -> Keys:
        return self.app.settings.pad if self._for_pad else self.app.settings.keys

    def items(self) -> list[Item]:
        noun, items = self._noun, []
        about = f"Choose it, then press a {noun} to add. A {noun} that another action has is taken from that action."
        about += "\n\nEsc always pauses, and menus always use the arrows." * (not self._for_pad)
        for action, names in asdict(self._bindings).items():
            item = Item(words.ACTIONS[action], partial(self._listen, action), f"No {noun}", help=about)
            if action == self._listening:
                items.append(
                    item._replace(value=f"Press a {noun}…", help=f"Press the {noun} to add, or Esc to cancel.")
                )
            else:
                items.append(item._replace(caps=tuple(label(name, self._for_pad) for name in names[:MOST_BINDINGS])))
        return [*items, Item("Restore the defaults", self._restore, help=f"Put every {noun} back as it first was.")]

    def hints(self) -> Hints:
        if self._listening:
            return ((("Esc",), "Cancel"),)
        *others, back = super().hints()
        return (*others, (self.caps("erase") if self.selected < len(words.ACTIONS) else (), "Clear"), back)

    def button(self, button: Button, pressed: bool) -> None:
        action = self._listening
        if not action:
            super().button(button, pressed)
        elif pressed:
            self._listening = None
            self.app.stop_repeating()
            if button.on_pad == self._for_pad and button.name != "escape":
                self._bind(action, button.name)

    def command(self, command: str) -> None:
        if self._listening:
            self._listening = None
        elif command == "erase" and self.selected < len(words.ACTIONS):
            self.app.change({f"{self._section}.{Keys.__struct_fields__[self.selected]}": []})
        else:
            super().command(command)

    def _listen(self, action: str) -> None:
        self._listening = action

    def _bind(self, action: str, name: str) -> None:
        owner, names = actions_by_name(self._bindings).get(name), asdict(self._bindings)
        if owner == action:
            return
        changes = {action: [*names[action], name][-MOST_BINDINGS:]}
        if owner:
            changes[owner] = [other for other in names[owner] if plain_name(other) != name]
            left = "" if changes[owner] else f", which now has no {self._noun}"
            self.app.tell(f"{label(name, self._for_pad)} was taken from “{words.ACTIONS[owner]}”{left}.")
        self._save(changes)

    def _restore(self) -> None:
        self._save({action: list(names) for action, names in asdict(type(self._bindings)()).items()})

    def _save(self, changes: dict[str, list[str]]) -> None:
        self.app.change({f"{self._section}.{action}": names for action, names in changes.items()})
