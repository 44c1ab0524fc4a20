"""Keys and pad buttons under one set of names, and what they are bound to."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import asdict
from pyglet.window import key

from tetris.errors import OptionError
from tetris.parameters import plain_name
from tetris.storage.settings import Moves, Pad, Settings

KEYBOARD = -1  # Pads count from 0.

PAD_LABELS = {
    "a": "A", "b": "B", "x": "X", "y": "Y", "start": "Start", "back": "Back", "guide": "Guide",
    "dpleft": "←", "dpright": "→", "dpup": "↑", "dpdown": "↓",
    "stick_left": "Stick ←", "stick_right": "Stick →", "stick_up": "Stick ↑", "stick_down": "Stick ↓",
    "leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT",
    "leftstick": "L3", "rightstick": "R3",
}  # fmt: skip
_KEY_NAMES = {symbol: name.lstrip("_").lower() for symbol, name in key._key_names.items()} | {key.ENTER: "enter"}
_UNNAMED = "code_"
BOUNCE = 0.012  # Seconds after a release in which a worn switch may close again. No finger is as quick.
RESERVED_KEYS = ("escape", "f11")  # They always pause, and switch to full screen.

PAIR_SECTIONS = ("left_keys", "right_keys")  # In use at once, so no key may be in both.
KEY_SECTIONS = ("keys", *PAIR_SECTIONS)

MENU_KEYS = {
    "up": "up", "down": "down", "left": "left", "right": "right", "pageup": "page_up", "pagedown": "page_down",
    "home": "first", "end": "last", "enter": "confirm", "num_enter": "confirm", "space": "confirm", "escape": "back",
    "backspace": "erase", "delete": "erase",
}  # fmt: skip
MENU_BUTTONS = {
    **{prefix + way: way for prefix in ("dp", "stick_") for way in ("up", "down", "left", "right")},
    "a": "confirm", "start": "confirm", "b": "back", "x": "erase",
    "leftshoulder": "page_up", "rightshoulder": "page_down",
}  # fmt: skip


class Button(NamedTuple):
    device: int
    name: str

    @property
    def on_pad(self) -> bool:
        return self.device != KEYBOARD

    @property
    def command(self) -> str | None:
        """What it does in a menu. These are fixed, so that no setting can lock anyone out."""
        return (MENU_BUTTONS if self.on_pad else MENU_KEYS).get(self.name)


def key_button(symbol: int) -> Button:
    """A key that pyglet has no name for, such as é, goes by its scan code."""
    return Button(KEYBOARD, _KEY_NAMES.get(symbol) or f"{_UNNAMED}{symbol >> 32 or symbol}")


def key_symbol(name: str) -> int:
    return next(symbol for symbol, known in _KEY_NAMES.items() if known == name)


def actions_by_name(bindings: Moves) -> dict[str, str]:
    return {plain_name(name): action for action, names in asdict(bindings).items() for name in names}


def owners(settings: Settings, section: str) -> dict[str, tuple[str, str]]:
    """The section and the action of each name that is taken while `section` is in use."""
    return {
        name: (other, action)
        for other in (PAIR_SECTIONS if section in PAIR_SECTIONS else (section,))
        for name, action in actions_by_name(getattr(settings, other)).items()
    }


def check_bindings(settings: Settings) -> None:
    _check_bindings(settings, "")
    for own in settings.players:
        _check_bindings(settings.of(own.name), f"{own.name}'s ")


def _check_bindings(settings: Settings, whose: str) -> None:
    for section in ("keys", "pad", *PAIR_SECTIONS):
        bindings, taken = getattr(settings, section), owners(settings, section)
        for action, names in asdict(bindings).items():
            for name in map(plain_name, names):
                owner = ".".join(taken[name]).removeprefix(f"{section}.")
                if problem := _problem(name, action, isinstance(bindings, Pad), owner):
                    raise OptionError(f"{whose}{section}.{action} has {name[:40]!r}, {problem}")


def _problem(name: str, action: str, on_pad: bool, owner: str) -> str | None:
    if on_pad and name not in PAD_LABELS:
        return f"which is no button: use {', '.join(PAD_LABELS)}"
    if not on_pad and name not in _KEY_NAMES.values() and not name.removeprefix(_UNNAMED).isdecimal():
        return "which is no key: use a letter, a digit, or a name such as left, space, enter, lshift, comma or num_4"
    if name in RESERVED_KEYS and (name, action) != ("escape", "pause"):
        return "which the game keeps for itself: choose another key"
    return None if owner == action else f"and so has {owner}: give one of them another"


class Controls:
    """Turns buttons into actions. One person has the whole keyboard and any pad; two have a side and a pad each."""

    def __init__(self, settings: Settings, boards: Sequence[int], pads: Sequence[Pad] = ()) -> None:
        """`pads` are the people's own bindings, if not those in `settings`."""
        sides = (settings.left_keys, settings.right_keys) if len(boards) > 1 else (settings.keys,)
        self._keys = dict(zip(boards or [0], map(actions_by_name, sides), strict=False))
        self._buttons = list(map(actions_by_name, pads or [settings.pad] * len(sides)))

    def action(self, button: Button) -> tuple[int, str] | None:
        """The board, and what is asked of it."""
        for pad, (board, keys) in enumerate(self._keys.items()):
            own = not button.on_pad or len(self._keys) == 1 or button.device == pad
            if own and (action := (self._buttons[pad] if button.on_pad else keys).get(button.name)):
                return board, action
        return None
