"""The bundled font, rasterised at the exact size needed and packed into one texture."""

from functools import lru_cache
from io import BytesIO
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
    return _font(_MEASURING_SIZE, bold).getlength(character) / _MEASURING_SIZE


class Atlas(dict[tuple[str, int, bool], Glyph]):
    """Glyphs by character, size in pixels and boldness. The painter takes the `fresh` ones to the texture."""

    def __init__(self) -> None:
        self.fresh: list[tuple[Glyph, bytes]] = []
        self.full = False
        self._u = self._v = self._shelf_height = 0

    def __missing__(self, key: tuple[str, int, bool]) -> Glyph:
        character, pixels, bold = key
        font = _font(pixels, bold)
        left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
        width, height = right - left, bottom - top
        if self._u + width > ATLAS_SIZE:
            self._u, self._v, self._shelf_height = 0, self._v + self._shelf_height, 0
        self.full = self.full or self._v + height > ATLAS_SIZE
        if self.full:
            width = height = 0
        glyph = self[key] = Glyph(left, top, width, height, self._u, self._v)
        if width and height:
            image = Image.new("L", (width, height))
            ImageDraw.Draw(image).text((-left, -top), character, 255, font, anchor="ls")
            self.fresh.append((glyph, image.tobytes()))
            self._u, self._shelf_height = self._u + width, max(self._shelf_height, height)
        return glyph
