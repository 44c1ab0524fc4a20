"""Keys go by their place on the keyboard, and a place is named as on a US one. The layout only decides labels."""

from collections.abc import Iterable, Mapping
from string import ascii_lowercase
from typing import Any

from msgspec.structs import asdict

from tetris.client.buttons import KEY_SECTIONS, PAD_LABELS, PAIR_SECTIONS, key_button, key_symbol
from tetris.parameters import plain_name
from tetris.storage.settings import Settings

_ROWS = {  # From each row's first X11 key code.
    10: "1 2 3 4 5 6 7 8 9 0 minus equal",
    24: "q w e r t y u i o p bracketleft bracketright",
    38: "a s d f g h j k l semicolon apostrophe quoteleft",
    51: "backslash z x c v b n m comma period slash",
}
_KEY_LABELS = {
    "left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc", "lshift": "Shift", "rshift": "Right Shift",
    "lctrl": "Ctrl", "rctrl": "Right Ctrl", "lalt": "Alt", "ralt": "Right Alt",
}  # fmt: skip
PLACES = {code: name for first, row in _ROWS.items() for code, name in enumerate(row.split(), first)}
US_SYMBOLS = {code: key_symbol(name) for code, name in PLACES.items()}


class Layout:
    def __init__(self, symbols: Mapping[int, int]) -> None:
        """`symbols` are what the keys type, by key code."""
        typed = {PLACES[code]: chr(symbol) for code, symbol in symbols.items() if 32 < symbol < 256}
        # A keyboard for another alphabet bears the US letters too, and every keyboard bears the digits.
        latin = set(ascii_lowercase) <= set(typed.values())
        self._labels = _KEY_LABELS | {
            place: mark.upper() if len(mark.upper()) == 1 else mark
            for place, mark in typed.items()
            if latin and not place.isdecimal() and key_button(ord(mark)).name != place
        }
        self._places = {key_button(symbol).name: PLACES[code] for code, symbol in symbols.items()}
        self._places |= {f"code_{code}": PLACES[code] for code in symbols}

    def caps(self, names: Iterable[str], on_pad: bool) -> tuple[str, ...]:
        """What is printed on these keys or buttons."""
        labels = PAD_LABELS if on_pad else self._labels
        return tuple(labels.get(name) or name.replace("_", " ").title() for name in map(plain_name, names))

    def changes_to_places(self, settings: Settings) -> dict[str, Any]:
        """For a file that names keys by what they type: the changes that keep each on the key its owner chose."""
        changes: dict[str, Any] = {}
        if settings.keys_by_place or not self._places:
            return changes
        for together in (KEY_SECTIONS[:1], PAIR_SECTIONS):
            if all(getattr(settings, section) == getattr(Settings(), section) for section in together):
                continue
            bound = {
                f"{section}.{action}": list(map(plain_name, names))
                for section in together
                for action, names in asdict(getattr(settings, section)).items()
            }
            # A name that no key types stands for its place, unless a chosen key is there.
            taken = {self._places[name] for names in bound.values() for name in names if name in self._places}
            for action, names in bound.items():
                places = (self._places.get(name, name) for name in names if name in self._places or name not in taken)
                changes[action] = list(dict.fromkeys(places))
        return changes | {"keys_by_place": True}
