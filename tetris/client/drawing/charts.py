"""Line charts of a game's course and of a player's level."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, floor, log10

from tetris.client.drawing.canvas import RIGHT, Area, Canvas, measure
from tetris.client.drawing.theme import DIM, HELP, HINDER, RAISED, SOFT, Colour, faded
from tetris.sitting.persona import NEUTRAL_PRESSURE

MOST_POINTS = 90
AXIS_ROOM = 30  # To the left of a plot, for its numbers.


def sampled(count: int) -> list[int]:
    """Indices that stay put as the count grows, so that a line does not shimmer. The last is always among them."""
    stride = 1 << (max(count - 1, 0) // MOST_POINTS).bit_length()
    return [*range(0, count - 1, stride), count - 1] if count else []


def round_ceiling(value: float) -> float:
    """A top for an axis, whose half is a round number too."""
    unit = 10.0 ** floor(log10(max(value, 2) / 2))
    return 2 * unit * ceil(max(value, 2) / 2 / unit)


class Plot:
    """Axes from 0 to `span` across and from 0 to `top` upwards. Making one draws its grid."""

    def __init__(self, canvas: Canvas, area: Area, span: float, top: float, unit: str = "") -> None:
        self._canvas, self._span, self._top = canvas, max(span, 1), top
        self.area = area = Area(area.x + AXIS_ROOM, area.y, area.width - AXIS_ROOM, area.height)
        for share in (0, 0.5, 1):
            y = area.bottom - share * area.height
            canvas.box(Area(area.x, y, area.width, 1), RAISED)
            canvas.text(f"{top * share:g}{unit}", area.x - 6, y, 11, DIM, False, RIGHT)

    def point(self, along: float, value: float) -> tuple[float, float]:
        area = self.area
        return area.x + area.width * along / self._span, area.bottom - area.height * min(value / self._top, 1)

    def curve(self, values: Sequence[tuple[float, float]], colour: Colour, width: float = 2) -> None:
        points = [self.point(*value) for value in values]
        for start, end in pairwise(points):
            self._canvas.line(start, end, colour, width)

    def dot(self, along: float, value: float, colour: Colour, width: float = 7) -> None:
        point = self.point(along, value)
        self._canvas.line(point, point, colour, width)

    def ends(self, first: str, last: str) -> None:
        self._canvas.text(first, self.area.x, self.area.bottom + 13, 11, DIM)
        self._canvas.text(last, self.area.right, self.area.bottom + 13, 11, DIM, False, RIGHT)


def legend(canvas: Canvas, series: dict[str, Colour], right: float, y: float) -> None:
    for name, colour in reversed(series.items()):
        canvas.text(name, right, y, 12, SOFT, False, RIGHT)
        right -= measure(name, 12) + 7
        canvas.line((right - 12, y), (right, y), colour, 3)
        right -= 28


def pressure_strip(canvas: Canvas, area: Area, pressures: Sequence[float], span: int) -> None:
    """Bars above the line where the dealer hindered, and below where it helped."""
    middle, step = area.y + area.height / 2, area.width / max(span, 1)
    canvas.box(Area(area.x, middle, area.width, 1), RAISED)
    hinder, assist = faded(HINDER, 0.85), faded(HELP, 0.85)
    for before, index in pairwise([-1, *sampled(len(pressures))]):
        reach = min(max(pressures[index], -1), 1) * area.height / 2
        strip = Area(area.x + (before + 1) * step, middle - max(reach, 0), (index - before) * step, abs(reach))
        canvas.box(strip, hinder if reach > 0 else assist)


def stack_chart(canvas: Canvas, area: Area, heights: Sequence[int], pressures: Sequence[float], rows: int) -> None:
    """With its heading: how high the stack was after each piece, in the colour of what the dealer was doing."""
    canvas.text("ROWS IN THE STACK", area.x, area.y + 5, 12, DIM, True)
    if any(pressures):
        legend(canvas, {"helping": HELP, "hindering": HINDER}, area.right, area.y + 5)
    plot = Plot(canvas, Area(area.x, area.y + 24, area.width, area.height - 44), len(heights), rows + rows % 2)
    for before, index in pairwise([-1, *sampled(len(heights))]):
        pressure, (x, y) = pressures[index], plot.point(before + 1, max(heights[before + 1 : index + 1]))
        colour = DIM if abs(pressure) < NEUTRAL_PRESSURE else HINDER if pressure > 0 else HELP
        canvas.box(Area(x, y, plot.point(index + 1, 0)[0] - x, plot.area.bottom - y), colour, fade=-0.7)
    plot.ends("start", f"piece {len(heights):,}")
