"""What a frame is drawn on. Every frame is described afresh, and the parts that did not change cost a look-up.

Positions are in the units of the page, from its top left. They are rounded to whole pixels of the real window, so
that everything is sharp at any size.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from struct import Struct
from typing import Any, Concatenate, NamedTuple, ParamSpec

from tetris.client.drawing.glyphs import CAP_HEIGHT, Atlas, advance, phases
from tetris.client.drawing.page import USUAL_SIZE, Page, scale_for
from tetris.client.drawing.page import Area as Area
from tetris.client.drawing.theme import TEXT, Colour

WIDTH, HEIGHT = 1280, 720
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
LINE_SPACING = 1.45
_PARTS_KEPT = 1000

QUAD = Struct("13f")  # A place, a colour, four numbers whose meaning depends on the shape, and the shape.
_BOX, _GLYPH, _BLOCK, _LINE = range(4)

Arguments = ParamSpec("Arguments")


class Label(NamedTuple):
    text: str
    area: Area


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


def wrapped(text: str, size: float, width: float) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            if line and measure(f"{line} {word}", size) > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
        lines.append(line)
    return lines


def paragraph_height(text: str, size: float, width: float) -> float:
    return len(wrapped(text, size, width)) * size * LINE_SPACING


class Canvas:
    def __init__(self) -> None:
        self.atlas = Atlas()
        self.size, self.scale, self.page = USUAL_SIZE, 1.0, Page.of(*USUAL_SIZE)
        self._left = self._top = 0
        self.quads: list[bytes] = []
        self.labels: list[Label] = []
        self.zones: list[Zone] = []
        self.parts: dict[Hashable, tuple[bytes, list[Label]]] = {}
        self.older_parts = self.parts.copy()

    def begin(self, width: int, height: int, fixed: bool = False) -> None:
        """Start a frame of this many pixels."""
        scale = min(width / WIDTH, height / HEIGHT) if fixed else scale_for(width, height)
        if (width, height) != self.size or self.atlas.full or scale != self.scale:
            self.size, self.scale = (width, height), scale
            self.page = Page.of(*USUAL_SIZE) if fixed else Page.of(width / scale, height / scale)
            self.atlas, self.parts, self.older_parts = Atlas(), {}, {}
        if len(self.parts) > _PARTS_KEPT:  # Those that go unused until the next such turn are forgotten.
            self.older_parts, self.parts = self.parts, {}
        self.quads, self.labels, self.zones = [], [], []

    def whole(self, length: float) -> float:
        """The most whole pixels that fit in a length, so that a row of such lengths is even."""
        return max(1, int(length * self.scale + 1e-6)) / self.scale

    def snapped(self, position: float) -> float:
        return round(position * self.scale) / self.scale

    def page_point(self, x: float, y: float) -> tuple[float, float]:
        return (x - self._left) / self.scale, (y - self._top) / self.scale

    def box(self, area: Area, colour: Colour, radius: float = 0, stroke: float = 0, fade: float = 0) -> None:
        """With `stroke`, only an outline. `fade` is the opacity lost on the way up; if negative, on the way down."""
        scale = self.scale
        outline = stroke and max(1, round(stroke * scale))
        self.quads.append(QUAD.pack(*self._pixels(*area), *colour, radius * scale, outline, fade, 0, _BOX))

    def block(self, x: float, y: float, size: float, colour: Colour, pattern: int = 0) -> None:
        self.quads.append(QUAD.pack(*self._pixels(x, y, size, size), *colour, pattern, 0, 0, 0, _BLOCK))

    def line(self, start: tuple[float, float], end: tuple[float, float], colour: Colour, width: float = 2) -> None:
        """With round ends, so a line of no length is a dot."""
        scale, left, top = self.scale, self._left, self._top
        ends = left + start[0] * scale, top + start[1] * scale, left + end[0] * scale, top + end[1] * scale
        self.quads.append(QUAD.pack(*ends, *colour, width * scale / 2, 0, 0, 0, _LINE))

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
        pen, baseline = self._left + x * self.scale, round(self._top + y * self.scale + pixels * CAP_HEIGHT / 2)
        steps = phases(pixels)
        for character in text:
            whole, phase = divmod(round(pen * steps), steps)
            left, top, wide, high, u, v = self.atlas[character, pixels, bold, phase]
            if wide:
                self.quads.append(QUAD.pack(whole + left, baseline + top, wide, high, *colour, u, v, 0, 0, _GLYPH))
            pen += advance(character, bold) * size * self.scale

    @part
    def paragraph(
        self, text: str, x: float, y: float, width: float, size: float, colour: Colour, align: float = LEFT
    ) -> None:
        """Its first line's capitals are centred on `y`. It is one label, however it wraps."""
        first = len(self.labels)
        for number, line in enumerate(wrapped(text, size, width)):
            self.text(line, x + align * width, y + number * size * LINE_SPACING, size, colour, False, align, width)
        lines, areas = zip(*self.labels[first:], strict=True)
        whole = max(areas, key=lambda area: area.width)._replace(y=areas[0].y, height=areas[-1].bottom - areas[0].y)
        self.labels[first:] = [Label(" ".join(filter(None, lines)), whole)]

    def _pixels(self, x: float, y: float, width: float, height: float) -> tuple[int, int, int, int]:
        scale = self.scale
        left, top = round(x * scale), round(y * scale)
        wide, high = round((x + width) * scale) - left, round((y + height) * scale) - top
        return self._left + left, self._top + top, wide or width > 0, high or height > 0
