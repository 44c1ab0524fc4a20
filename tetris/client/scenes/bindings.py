"""Rebinding keys and pad buttons."""

from functools import partial

from msgspec.structs import asdict

from tetris.client.app import App
from tetris.client.buttons import PAIR_SECTIONS, Button, owners
from tetris.client.drawing.widgets import Hints
from tetris.client.scenes.menu import Item, Menu
from tetris.parameters import plain_name
from tetris.sitting import words
from tetris.storage.settings import Moves

MOST_BINDINGS = 3  # For one action; a further one pushes out the oldest.
TITLES = {"keys": "Keys", "left_keys": "Left player's keys", "right_keys": "Right player's keys", "pad": "Gamepad"}


class Bindings(Menu):
    row_height = 42

    def __init__(self, app: App, section: str) -> None:
        super().__init__(app)
        self._section, self._for_pad = section, section == "pad"
        self.title, self._noun = TITLES[section], "button" if self._for_pad else "key"
        if section not in PAIR_SECTIONS:
            self.title += f": {app.settings.player}"
        self._listening: str | None = None  # The action that the next press goes to.

    @property
    def _bindings(self) -> Moves:
        bindings: Moves = getattr(self.app.settings, self._section)
        return bindings

    @property
    def _action(self) -> str | None:
        """The selected one."""
        return next(iter(self._bindings.__struct_fields__[self.selected :]), None)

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
                items.append(item._replace(caps=self.app.layout.caps(names[:MOST_BINDINGS], self._for_pad)))
        return [*items, Item("Restore the defaults", self._restore, help=f"Put every {noun} back as it first was.")]

    def hints(self) -> Hints:
        if self._listening:
            return ((("Esc",), "Cancel"),)
        *others, back = super().hints()
        return (*others, (self.caps("erase") if self._action else (), "Clear"), back)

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
        elif command == "erase" and self._action:
            self.app.change({f"{self._section}.{self._action}": []})
        else:
            super().command(command)

    def _listen(self, action: str) -> None:
        self._listening = action

    def _bind(self, action: str, name: str) -> None:
        if owners(self.app.settings, self._section).get(name) != (self._section, action):
            self._save({action: [*getattr(self._bindings, action), name][-MOST_BINDINGS:]})

    def _restore(self) -> None:
        self._save({action: list(names) for action, names in asdict(type(self._bindings)()).items()})

    def _save(self, changes: dict[str, list[str]]) -> None:
        """A key that is in use elsewhere is taken from there, and the player is told."""
        settings, wanted = self.app.settings, {plain_name(name) for names in changes.values() for name in names}
        dotted = {f"{self._section}.{action}": names for action, names in changes.items()}
        for name, (section, owner) in owners(settings, self._section).items():
            if name in wanted and not (section == self._section and owner in changes):
                kept = [old for old in getattr(getattr(settings, section), owner) if plain_name(old) not in wanted]
                dotted[f"{section}.{owner}"] = kept
                whose = "the other player's " * (section != self._section)
                left = "" if kept else f", which now has no {self._noun}"
                (label,) = self.app.layout.caps([name], self._for_pad)
                self.app.tell(f"{label} was taken from {whose}“{words.ACTIONS[owner]}”{left}.")
        self.app.change(dotted)
