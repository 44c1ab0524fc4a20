"""Colours, and how pieces look."""

from typing import NamedTuple

from tetris.engine.pieces import LETTERS
from tetris.modes.picture import GARBAGE

Colour = tuple[float, float, float, float]


def rgb(code: int) -> Colour:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, 1.0


def faded(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], colour[3] * opacity


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue, opacity = (a + share * (b - a) for a, b in zip(one, other, strict=True))
    return red, green, blue, opacity


BACKGROUND = rgb(0x0E1122)
WELL = rgb(0x070914)
CARD = faded(rgb(0x090B1A), 0.93)  # These three let the backdrop tint them.
RAISED = faded(rgb(0xC4CEFF), 0.16)
GRID = faded(rgb(0xC4CEFF), 0.06)
EDGE = rgb(0x454D7C)
TEXT = rgb(0xF0F2FF)
SOFT = rgb(0xC0C6E4)
DIM = rgb(0x959DC4)
ACCENT = rgb(0x8FABFF)
GOLD = rgb(0xFFD166)
HELP = rgb(0x3FD4E0)  # Blue against orange, which colour-blind eyes also tell apart.
HINDER = rgb(0xFF8A5C)
DANGER = rgb(0xFF5470)
WHITE = rgb(0xFFFFFF)


class Skin(NamedTuple):
    colours: tuple[int, ...]  # In the order of LETTERS.
    patterned: bool

    def colour(self, piece: str) -> Colour:
        return rgb(0x667094 if piece == GARBAGE else self.colours[LETTERS.index(piece)])

    def pattern(self, piece: str) -> int:
        """The number of the mark that the shader draws on a block; 0 is none."""
        return LETTERS.find(piece) + 1 if self.patterned else 0


class Style(NamedTuple):
    skin: Skin
    motion: bool
    now: float
    character: bool = True  # Whether the dealer shows its face, and marks its gifts and traps.


SKINS = {
    "standard": Skin((0x33D1EE, 0xFAD23C, 0xB36BF5, 0x55DA6E, 0xF7566E, 0x4C7DF9, 0xFB9838), patterned=False),
    # After Okabe and Ito's "Color Universal Design", with white for their black.
    "colour_blind": Skin((0x56B4E9, 0xF0E442, 0xCC79A7, 0x009E73, 0xD55E00, 0x1F78C8, 0xEDEDED), patterned=True),
}
