"""The levels as a trail that leads through the worlds."""

from collections.abc import Collection
from itertools import pairwise

from tetris.client.drawing.canvas import CENTRE, Area, Canvas, Point, part
from tetris.client.drawing.dealer import Pose, draw_dealer
from tetris.client.drawing.scenery import SCENERIES, draw_scenery
from tetris.client.drawing.theme import GOLD, SOFT, TEXT, WELL, WHITE, Style, faded, mixed
from tetris.client.drawing.widgets import fitting
from tetris.modes.worlds import LEVELS_A_WORLD, World

_RISES = (0.9, 0.25, 0.75, 0.1, 0.6)  # How far down its strip each level of a world lies.
_STOP = 32  # Across.


def stops(area: Area) -> list[Point]:
    step = area.width / LEVELS_A_WORLD
    return [
        (area.x + step * (number + 0.5), area.y + _STOP / 2 + rise * (area.height - _STOP - 4))
        for number, rise in enumerate(_RISES)
    ]


@part
def draw_trail(canvas: Canvas, world: World, area: Area, level: int, won: Collection[int] = ()) -> None:
    """It is lit as far as `level`. Each level that was won has a star."""
    light, points = SCENERIES[world.key].light, stops(area)
    edges = [(area.x + 3, points[0][1]), *points, (area.right - 3, points[-1][1])]
    for number, (start, end) in enumerate(pairwise(edges), world.first_level):
        canvas.line(start, end, light if number <= level else faded(WHITE, 0.3), 5 if number <= level else 3)
    for number, point in zip(world.levels, points, strict=True):
        if number == level:
            canvas.glow(Area(*point, 0, 0).inset(-1.3 * _STOP), light)
        fill = WHITE if number == level else light if number < level else mixed(WELL, light, 0.14)
        canvas.line(point, point, mixed(WELL, light, 0.5), _STOP + 4)
        canvas.line(point, point, fill, _STOP)
        canvas.text(str(number), *point, 15, WELL if number <= level else SOFT, True, CENTRE)
        if number in won:
            canvas.text("★", point[0], point[1] + _STOP / 2 + 11, 15, GOLD, True, CENTRE)


def draw_world(
    canvas: Canvas, world: World, area: Area, level: int, won: Collection[int], style: Style, selected: bool
) -> None:
    """A window on it. The dealer stands at the player's level."""
    scenery, reached = SCENERIES[world.key], level >= world.first_level
    draw_scenery(canvas, scenery, style, 1 if reached or selected else 0.6, area)
    canvas.box(area.cut_top(70)[0], faded(WELL, 0.6), fade=-1)
    canvas.box(area.inset(-3), WHITE if selected else mixed(WELL, scenery.light, 0.3), 7, 4)
    canvas.text(world.name, area.x + 14, area.y + 22, fitting(world.name, 21, area.width - 28), TEXT, True)
    canvas.text(world.mood, area.x + 14, area.y + 44, 13, SOFT)
    strip = area.cut_bottom(0.3 * area.height, 0)[0]
    strip = strip._replace(y=strip.y - 18)
    draw_trail(canvas, world, strip, level, won)
    if level in world.levels and style.character:
        (x, y), size = stops(strip)[level - world.first_level], min(76, area.width / 4.2)
        draw_dealer(canvas, Area(x - size / 2, y - _STOP / 2 - size, size, size), Pose("kind"), style)
