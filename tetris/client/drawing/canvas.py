"""What a frame is drawn on. Every frame is described afresh, and the parts that did not change cost a look-up.

Positions are in the units of the page, from its top left. They are rounded to whole pixels of the real window, so
that everything is sharp at any size.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache, wraps
from struct import Struct
from typing import Any, Concatenate, NamedTuple, ParamSpec

from tetris.client.drawing.glyphs import CAP_HEIGHT, Atlas, advance, phases
from tetris.client.drawing.page import USUAL_SIZE, Page, scale_for
from tetris.client.drawing.page import Area as Area
from tetris.client.drawing.theme import TEXT, Colour

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
LINE_SPACING = 1.45
_PARTS_KEPT = 1000

QUAD = Struct("13f")  # A place, a colour, four numbers whose meaning depends on the shape, and the shape.
_BOX, _GLYPH, _BLOCK, _GLOW, _MOTE, _LINE, _SLAB = range(7)
MOST_SHIFTS = 4  # In one frame. Any further ones stay where they are.

Point = tuple[float, float]
Arguments = ParamSpec("Arguments")


class Label(NamedTuple):
    text: str
    area: Area


class Sky(NamedTuple):
    """A backdrop."""

    pixels: tuple[int, int, int, int]
    landscape: tuple[float, ...]  # As sky.frag takes it.
    light: tuple[float, ...]  # As light.frag does.


class Zone(NamedTuple):
    """Something for the mouse. `click` gets how far across the area it was, from 0 to 1."""

    area: Area
    click: Callable[[float], object]
    hover: Callable[[], object] | None = None
    drags: bool = False  # Whether dragging over it goes on clicking.


def part(draw: Callable[Concatenate["Canvas", Arguments], None]) -> Callable[Concatenate["Canvas", Arguments], None]:
    """Marks a drawing that depends on nothing but its hashable arguments, and so is reused from earlier frames."""

    @wraps(draw)
    def reusing(canvas: "Canvas", /, *arguments: Any, **named: Any) -> None:
        key = (draw, arguments, *named.items())
        kept = canvas.parts.get(key) or canvas.older_parts.get(key)
        if kept is None:
            quads, labels = len(canvas.quads), len(canvas.labels)
            draw(canvas, *arguments, **named)
            kept = b"".join(canvas.quads[quads:]), canvas.labels[labels:]
        else:
            canvas.quads.append(kept[0])
            canvas.labels += kept[1]
        canvas.parts[key] = kept

    return reusing


@lru_cache(maxsize=4096)
def measure(text: str, size: float, bold: bool = False) -> float:
    return size * sum(advance(character, bold) for character in text)


def shortened(text: str, size: float, bold: bool, width: float) -> str:
    if measure(text, size, bold) <= width:
        return text
    width -= measure("…", size, bold)
    for end, character in enumerate(text):
        if (width := width - size * advance(character, bold)) < 0:
            return text[:end].rstrip() + "…"
    return text


def wrapped(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            if line and measure(f"{line} {word}", size, bold) > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
        lines.append(line)
    return lines


@lru_cache(maxsize=256)
def paragraph_height(text: str, size: float, width: float, bold: bool = False) -> float:
    return len(wrapped(text, size, width, bold)) * size * LINE_SPACING


class Canvas:
    def __init__(self) -> None:
        self.atlas = Atlas()
        self.size, self.scale, self.page = USUAL_SIZE, 1.0, Page.of(*USUAL_SIZE)
        self.time = 0.0  # Seconds, for all that drifts. A backdrop sets it.
        self.skies: list[Sky] = []
        self.shifts: list[tuple[int, int, int, int]] = []  # From which quad, up to which, and by how many pixels.
        self.quads: list[bytes] = []
        self.labels: list[Label] = []
        self.zones: list[Zone] = []
        self.parts: dict[Hashable, tuple[bytes, list[Label]]] = {}
        self.older_parts = self.parts.copy()

    def begin(self, width: int, height: int) -> None:
        """Start a frame of this many pixels."""
        if (width, height) != self.size or self.atlas.full:
            self.size, self.scale = (width, height), scale_for(width, height)
            self.page = Page.of(width / self.scale, height / self.scale)
            self.atlas, self.parts, self.older_parts = Atlas(), {}, {}
        if len(self.parts) > _PARTS_KEPT:  # Those that go unused until the next such turn are forgotten.
            self.older_parts, self.parts = self.parts, {}
        self.quads, self.labels, self.zones, self.skies, self.shifts = [], [], [], [], []

    @contextmanager
    def shifted(self, across: float, down: float) -> Iterator[None]:
        """Moves what is drawn inside it, without making its parts anew. It must not be used inside a part."""
        first, x, y = len(self.quads), round(across * self.scale), round(down * self.scale)
        yield
        if x or y:
            start, end = (sum(map(len, quads)) // QUAD.size for quads in (self.quads[:first], self.quads))
            self.shifts.append((start, end, x, y))

    def whole(self, length: float) -> float:
        """The most whole pixels that fit in a length, so that a row of such lengths is even."""
        return max(1, int(length * self.scale + 1e-6)) / self.scale

    def snapped(self, position: float) -> float:
        return round(position * self.scale) / self.scale

    def page_point(self, x: float, y: float) -> tuple[float, float]:
        return x / self.scale, y / self.scale

    def box(self, area: Area, colour: Colour, radius: float = 0, stroke: float = 0, fade: float = 0) -> None:
        """With `stroke`, only an outline. `fade` is the opacity lost on the way up; if negative, on the way down."""
        scale = self.scale
        outline = stroke and max(1, round(stroke * scale))
        self.quads.append(QUAD.pack(*self.pixels(*area), *colour, radius * scale, outline, fade, 0, _BOX))

    def block(self, x: float, y: float, size: float, colour: Colour, pattern: int = 0, wrapping: int = 0) -> None:
        self.quads.append(QUAD.pack(*self.pixels(x, y, size, size), *colour, pattern, wrapping, 0, 0, _BLOCK))

    def glow(self, area: Area, colour: Colour) -> None:
        """An oval of light that fades to nothing at its edge."""
        self.quads.append(QUAD.pack(*self.pixels(*area), *colour, 0, 0, 0, 0, _GLOW))

    def mote(self, area: Area, number: int, across: float, down: float, size: float, colour: Colour) -> None:
        """A twinkling speck. The shader moves it round and round the area, at these units a second."""
        scale = self.scale
        self.quads.append(
            QUAD.pack(*self.pixels(*area), *colour, across * scale, down * scale, size * scale, number, _MOTE)
        )

    def line(
        self, start: Point, end: Point, colour: Colour, width: float = 2, end_width: float = 0, sag: Point = (0, 0)
    ) -> None:
        """With round ends, so a line of no length is a dot. It fills the space between two curves that `sag`."""
        scale = self.scale
        ends = start[0] * scale, start[1] * scale, end[0] * scale, end[1] * scale
        radii = width * scale / 2, (end_width or width) * scale / 2
        self.quads.append(QUAD.pack(*ends, *colour, *radii, sag[0] * scale, sag[1] * scale, _LINE))

    def slab(self, start: Point, end: Point, colour: Colour, width: float, radius: float) -> None:
        """A box at any angle."""
        scale = self.scale
        ends = start[0] * scale, start[1] * scale, end[0] * scale, end[1] * scale
        self.quads.append(QUAD.pack(*ends, *colour, width * scale / 2, radius * scale, 0, 0, _SLAB))

    @part
    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: Colour = TEXT,
        bold: bool = False,
        align: float = LEFT,
        width: float = 10_000,
    ) -> None:
        """One line whose capitals are centred on `y`, cut short if it is longer than `width`."""
        text = shortened(text, size, bold, width)
        length, pixels = measure(text, size, bold), max(1, round(size * self.scale))
        x -= align * length
        self.labels.append(Label(text, Area(x, y - size * CAP_HEIGHT / 2, length, size * CAP_HEIGHT)))
        pen, baseline = x * self.scale, round(y * self.scale + pixels * CAP_HEIGHT / 2)
        steps = phases(pixels)
        for character in text:
            whole, phase = divmod(round(pen * steps), steps)
            left, top, wide, high, u, v = self.atlas[character, pixels, bold, phase]
            if wide:
                self.quads.append(QUAD.pack(whole + left, baseline + top, wide, high, *colour, u, v, 0, 0, _GLYPH))
            pen += advance(character, bold) * size * self.scale

    @part
    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        size: float,
        colour: Colour,
        align: float = LEFT,
        bold: bool = False,
    ) -> None:
        """Its first line's capitals are centred on `y`. It is one label, however it wraps."""
        first = len(self.labels)
        for number, line in enumerate(wrapped(text, size, width, bold)):
            self.text(line, x + align * width, y + number * size * LINE_SPACING, size, colour, bold, align, width)
        lines, areas = zip(*self.labels[first:], strict=True)
        whole = max(areas, key=lambda area: area.width)._replace(y=areas[0].y, height=areas[-1].bottom - areas[0].y)
        self.labels[first:] = [Label(" ".join(filter(None, lines)), whole)]

    def pixels(self, x: float, y: float, width: float, height: float) -> tuple[int, int, int, int]:
        scale = self.scale
        left, top = round(x * scale), round(y * scale)
        wide, high = round((x + width) * scale) - left, round((y + height) * scale) - top
        return left, top, wide or width > 0, high or height > 0
