"""The bundled font, rasterised at the exact size needed and packed into one texture."""

from functools import lru_cache
from io import BytesIO
from math import ceil, floor
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

ATLAS_SIZE = 2048
CAP_HEIGHT = 0.727  # Of the font's size.
_FONT_FILES = {False: "Inter-Medium.otf", True: "Inter-ExtraBold.otf"}
_MEASURING_SIZE = 1024


class Glyph(NamedTuple):
    left: int  # From the pen.
    top: int  # From the baseline, downwards.
    width: int
    height: int
    u: int  # Its place in the atlas.
    v: int


@lru_cache(maxsize=64)
def _font(pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    data = (Path(__file__).parent / "fonts" / _FONT_FILES[bold]).read_bytes()
    return ImageFont.truetype(BytesIO(data), pixels, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def advance(character: str, bold: bool) -> float:
    """As a share of the font's size, so that text takes the same room in a window of any size."""
    return _font(_MEASURING_SIZE, bold).getlength(character) / _MEASURING_SIZE if _in_font(character) else 1.0


@lru_cache(maxsize=4096)
def _in_font(character: str) -> bool:
    font = _font(16, False)
    return bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))


def phases(pixels: int) -> int:
    """How many places within a pixel a glyph can start at. Small text on whole pixels is unevenly spaced."""
    return 3 if pixels < 24 else 1


class Atlas(dict[tuple[str, int, bool, int], Glyph]):
    """Glyphs by character, size in pixels, boldness and phase. The painter takes the `fresh` ones to the texture."""

    def __init__(self) -> None:
        self.fresh: list[tuple[Glyph, bytes]] = []
        self.full = False
        self._u = self._v = self._shelf_height = 0

    def __missing__(self, key: tuple[str, int, bool, int]) -> Glyph:
        left, top, image = _rasterise(*key)
        width, height = image.size
        if self._u + width > ATLAS_SIZE:
            self._u, self._v, self._shelf_height = 0, self._v + self._shelf_height, 0
        self.full = self.full or self._v + height > ATLAS_SIZE
        if self.full or not image.getbbox():
            width = height = 0
        glyph = self[key] = Glyph(left, top, width, height, self._u, self._v)
        if width:
            self.fresh.append((glyph, image.tobytes()))
            self._u, self._shelf_height = self._u + width, max(self._shelf_height, height)
        return glyph


def _stand_in(character: str, pixels: int) -> tuple[int, int, Image.Image]:
    """A pattern of 5 by 5 dots that no other character has. The odd factor makes neighbouring ones differ widely."""
    dots, side = ord(character) * 0x13C6EF3 % 2**25, max(5, round(0.85 * pixels))
    pattern = Image.frombytes("L", (5, 5), bytes(255 if dots >> place & 1 else 40 for place in range(25)))
    return 0, -round((side + CAP_HEIGHT * pixels) / 2), pattern.resize((side, side), Image.Resampling.BOX)


def _rasterise(character: str, pixels: int, bold: bool, phase: int) -> tuple[int, int, Image.Image]:
    """Drawn larger and shrunk, so that it can stand between two pixels."""
    if not _in_font(character):
        return _stand_in(character, pixels)
    times = phases(pixels)
    font = _font(pixels * times, bold)
    box = font.getbbox(character, anchor="ls")
    left, top = floor((box[0] + phase) / times), floor(box[1] / times)
    right, bottom = ceil((box[2] + phase) / times), ceil(box[3] / times)
    image = Image.new("L", (max(right - left, 1) * times, max(bottom - top, 1) * times))
    ImageDraw.Draw(image).text((phase - left * times, -top * times), character, 255, font, anchor="ls")
    return left, top, image.reduce(times)
