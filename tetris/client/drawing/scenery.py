"""The moving backdrops: one for each world, and one for each mode that has no levels."""

from colorsys import hsv_to_rgb
from functools import cache
from typing import NamedTuple

from tetris.client.drawing.canvas import Area, Canvas, Sky, part
from tetris.client.drawing.effects import flash, heartbeat
from tetris.client.drawing.theme import EDGE, Colour, Style, faded, mixed, rgb
from tetris.modes.mode import Mode
from tetris.modes.setup import MODES
from tetris.sitting.display import GameDisplay

BEHIND_MENUS = 0.5  # Of the full brightness, so that text can stand on it.
_BEHIND_GAMES = 0.85
_STEPS_A_SECOND = 30  # It drifts so slowly that more would only cost power.
_PAGE_A_MOTE = 22_000  # Square units.


class Weather(NamedTuple):
    """Specks that drift across, in units a second."""

    across: float
    down: float
    size: float


FIREFLIES, BUBBLES, SAND = Weather(7, -5, 11), Weather(2, -26, 9), Weather(70, 5, 5)
SNOW, EMBERS, STARS = Weather(-12, 30, 7), Weather(14, -60, 7), Weather(-9, 3, 6)


class Scenery(NamedTuple):
    zenith: Colour
    horizon: Colour
    land: Colour
    light: Colour
    sun: tuple[float, float, float, float]  # As sky.frag describes these three.
    ridge: tuple[float, float, float, float]
    extra: tuple[float, float, float, float]
    weather: Weather

    @property
    def sunless(self) -> "Scenery":
        """For text to stand on."""
        return self._replace(sun=(*self.sun[:2], 1e-4, 0))


SCENERIES = {
    "meadow": Scenery(
        rgb(0x0B2238), rgb(0x4E9A78), rgb(0x05170F), rgb(0xEAF79A),
        (0.87, 0.74, 0.055, 0), (0.27, 0.13, 0.6, 0), (0, 0, 0, 0), FIREFLIES,
    ),
    "reef": Scenery(
        rgb(0x0A5A8C), rgb(0x123F86), rgb(0x1B0A30), rgb(0x86E8FF),
        (0.7, 1.15, 0.1, 0), (0.2, 0.17, 2.1, 0.1), (0, 0.3, 0, 0.12), BUBBLES,
    ),
    "dunes": Scenery(
        rgb(0x2A1244), rgb(0xE07C3C), rgb(0x260C16), rgb(0xFFD98A),
        (0.86, 0.42, 0.12, 0), (0.26, 0.12, 0.5, 0.45), (0, 0, 0, 0.06), SAND,
    ),
    "peaks": Scenery(
        rgb(0x050B26), rgb(0x4672AC), rgb(0x070F26), rgb(0x9CFFDC),
        (0.12, 0.88, 0.022, 0), (0.2, 0.3, 1.1, 1), (0.55, 0, 0, 0.14), SNOW,
    ),
    "forge": Scenery(
        rgb(0x120509), rgb(0x96280F), rgb(0x0C0305), rgb(0xFF9A3D),
        (0.15, 0.2, 0.16, 0), (0.22, 0.27, 0.8, 0.85), (0, 0, 0, 0.8), EMBERS,
    ),
    "stars": Scenery(
        rgb(0x06041A), rgb(0x46238A), rgb(0x08051A), rgb(0xE6B8FF),
        (0.86, 0.68, 0.09, 1), (0.12, 0.07, 1.3, 0.5), (0.16, 0, 0, 0.25), STARS,
    ),
}  # fmt: skip


@cache
def scenery_of(mode: Mode) -> Scenery:
    """A skyline of blocks. Its hue, sun and weather follow from the mode's place in the menu."""
    place = [*MODES].index(mode.name) if mode.name in MODES else 0
    turn = place * 0.618 % 1
    hue = 0.45 + 0.53 * (turn + 0.3) % 0.53  # From teal through blue to red: dark yellows look muddy.

    def tint(shift: float, saturation: float, value: float) -> Colour:
        return *hsv_to_rgb((hue + shift) % 1, saturation, value), 1

    return Scenery(
        mixed(tint(0, 0.8, 0.16), rgb(0x060A33), 0.4),
        tint(0, 0.68, 0.6),
        tint(0.04, 0.7, 0.07),
        tint(-0.07, 0.4, 1),
        (0.12 if place % 2 else 0.88, 0.5 + 0.25 * turn, 0.06 - 0.035 * turn, place % 4 == 3),
        (0.2, 0.22, 1.1, 1),
        (0.25 * (place % 3 == 2), 0.1 * (place % 3 == 0), 1, 0.2),
        (STARS, EMBERS, FIREFLIES, SAND, SNOW)[place % 5],
    )


def scenery_for(display: GameDisplay) -> Scenery:
    return SCENERIES[display.world.key] if display.mode.rated or display.blind else scenery_of(display.mode)


@cache
def rim_of(scenery: Scenery) -> Colour:
    """For the edge of a well that stands in it."""
    return mixed(EDGE, scenery.light, 0.55)


def draw_game_scenery(canvas: Canvas, display: GameDisplay, style: Style) -> None:
    """It reddens with the player's danger, and lights up at their clears. Two people get neither."""
    board, shared = display.boards[0], sum(not board.seat.bot for board in display.boards) > 1
    danger, light = (0, 0) if shared else (heartbeat(board, style), flash(board, style))
    draw_scenery(canvas, scenery_for(display), style, _BEHIND_GAMES, danger=danger, flash=light)


def draw_scenery(
    canvas: Canvas,
    scenery: Scenery,
    style: Style,
    brightness: float = 1,
    area: Area | None = None,
    danger: float = 0,
    flash: float = 0,
) -> None:
    """It lies under everything else, and by default fills the page."""
    area = area or canvas.page.whole
    canvas.time = int(style.now * _STEPS_A_SECOND) / _STEPS_A_SECOND % 7200 if style.motion else 0
    light = *scenery.light, round(danger, 2), round(flash, 2), brightness, 0
    canvas.skies.append(Sky(canvas.pixels(*area), sum(scenery[:7], ()), light))
    _weather(canvas, area, scenery.weather, faded(scenery.light, brightness**2))


@part
def _weather(canvas: Canvas, area: Area, weather: Weather, colour: Colour) -> None:
    for number in range(round(area.width * area.height / _PAGE_A_MOTE)):
        nearness = 0.45 + number * 0.381966 % 0.75
        canvas.mote(area, number, weather.across * nearness, weather.down * nearness, weather.size * nearness, colour)
