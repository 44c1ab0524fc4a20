"""The dealer: a block in a top hat. It grows a halo as it helps, and horns as it hinders."""

from math import exp, sin
from typing import NamedTuple

from tetris.client.drawing.canvas import CENTRE, Area, Canvas, paragraph_height, part
from tetris.client.drawing.theme import GOLD, TEXT, WHITE, Colour, Style, faded, mixed, rgb
from tetris.dealers.built_in import Entry
from tetris.sitting.display import BoardDisplay
from tetris.sitting.persona import Feeling, mood

INK, _HAT, _RIBBON, _BLUSH, _TEAR = rgb(0x1D1535), rgb(0x4A3C8C), rgb(0xF0476B), rgb(0xFF6F91), rgb(0xBDF0FF)
_HELPING, _NEUTRAL, _HINDERING = rgb(0x4FE0D8), rgb(0xB7A9FF), rgb(0xFF8A5C)
_TURN_SECONDS = 0.3
_BLINK_EVERY, _BLINK_SECONDS = 3.7, 0.12


class Pose(NamedTuple):
    feeling: Feeling = "calm"
    pressure: float = 0
    gaze: tuple[float, float] = (0, 0)  # From -1 to 1, rightwards and downwards.
    since: float | None = None  # When something made it jump.


class _Face(NamedTuple):
    """Lengths are hundredths of the figure."""

    lid: float = 0  # How far the eyelids hang.
    frown: float = 0  # How much lower their inner ends are.
    shut: float = 0  # If not 0, the eyes are closed, and sag by this much.
    pupil: float = 11
    mouth: tuple[float, float, float] = (12, 3, 3)  # Its width, and the sag of each lip.
    smirk: float = 0
    hands: tuple[float, float] = (80, 80)  # How far down they are.
    hat: float = 0  # How far it has jumped.


_FACES: dict[Feeling, _Face] = {
    "asleep": _Face(shut=3, mouth=(4, -2, 3), hands=(86, 86), hat=-2),
    "calm": _Face(),
    "kind": _Face(pupil=13, mouth=(15, 1, 8), hands=(66, 80)),
    "sly": _Face(lid=8, frown=1, pupil=10, mouth=(15, 3, 3), smirk=2.5, hands=(80, 72)),
    "wicked": _Face(lid=6, frown=4, pupil=8, mouth=(26, 2, 10), smirk=1, hands=(68, 68)),
    "worried": _Face(lid=2, frown=-3.5, pupil=8, mouth=(13, -4, -1), hands=(62, 62)),
    "delighted": _Face(shut=-5, mouth=(18, 0, 11), hands=(46, 46), hat=3),
    "amazed": _Face(pupil=6, mouth=(8, -5, 6), hands=(52, 52), hat=8),
    "foiled": _Face(lid=8, frown=3.5, pupil=9, mouth=(13, -3.5, -3.5), smirk=-1, hands=(87, 87), hat=-1),
    "sorry": _Face(lid=4, frown=-3.5, pupil=13, mouth=(10, -2.5, -2.5), hands=(86, 86)),
}


def pose_of(board: BoardDisplay, style: Style) -> Pose:
    """In play. It stands to the right of the well, and watches the piece."""
    pressure, remark = board.pressure, board.persona.remark(style.now)
    feeling = remark.feeling if remark else "asleep" if board.dealer.plain else mood(pressure, board.danger)
    gaze = -0.7, 0.0
    if style.motion and board.landings and not board.dealer.leaning:
        landing = board.landings[-1]
        pressure += (landing.lock.pressure - pressure) * max(0, 1 - (style.now - landing.at) / _TURN_SECONDS)
    if style.motion and board.falling and not remark:
        (column, row), rules = board.falling.cells[0], board.setup.rules
        gaze = round(0.8 * column / rules.width - 1, 1), round(0.6 - 1.5 * row / rules.height, 1)
    return Pose(feeling, round(pressure, 1), (0, 0) if remark else gaze, remark and remark.at)


def pose_for(dealer: Entry) -> Pose:
    """In a menu."""
    return Pose("asleep" if dealer.plain else "kind" if dealer.steers else mood(dealer.leaning, 0), dealer.leaning)


def draw_dealer(canvas: Canvas, area: Area, pose: Pose, style: Style) -> None:
    """As large as fits, in the middle of the area."""
    size = min(area.width, area.height)
    bob = 1.6 * sin(2.2 * canvas.time)
    if pose.since is not None:
        seconds = style.now - pose.since
        bob -= 11 * exp(-4 * seconds) * abs(sin(9 * seconds))
    blinking = style.motion and canvas.time % _BLINK_EVERY > _BLINK_EVERY - _BLINK_SECONDS
    with canvas.shifted(0, bob * size / 100 * style.motion):
        _figure(canvas, area.centred(size, size), pose._replace(since=None), blinking)


@part
def speech_bubble(canvas: Canvas, text: str, room: Area, size: float = 15, tail: float = 0.5) -> None:
    """At the bottom of `room`. Its tail points down, from this share of the way across."""
    margin = 14 if room.width > 200 else 7
    bubble = room.cut_bottom(paragraph_height(text, size, room.width - 2 * margin) + margin + 8)[0]
    x, inner = bubble.x + tail * bubble.width, bubble.inset(margin)
    canvas.box(bubble, TEXT, 12)
    canvas.line((x + 6, bubble.bottom - 4), (x, bubble.bottom + 9), TEXT, 14, end_width=1)
    canvas.paragraph(text, inner.x, bubble.y + margin / 2 + 4 + 0.72 * size, inner.width, size, INK, CENTRE)


class _Pen:
    """Draws in hundredths of a square."""

    def __init__(self, canvas: Canvas, square: Area) -> None:
        self._canvas, self._square, self._unit = canvas, square, square.width / 100

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return self._square.x + x * self._unit, self._square.y + y * self._unit

    def box(
        self, x: float, y: float, wide: float, high: float, colour: Colour, radius: float, stroke: float = 0
    ) -> None:
        """Centred on the point."""
        unit = self._unit
        area = Area(*self._at(x - wide / 2, y - high / 2), wide * unit, high * unit)
        self._canvas.box(area, colour, radius * unit, stroke * unit)

    def dot(self, x: float, y: float, size: float, colour: Colour) -> None:
        self.line(x, y, x, y, colour, size)

    def line(
        self,
        x: float,
        y: float,
        to_x: float,
        to_y: float,
        colour: Colour,
        width: float,
        end_width: float = 0,
        sag: tuple[float, float] = (0, 0),
    ) -> None:
        unit, ends = self._unit, (self._at(x, y), self._at(to_x, to_y))
        self._canvas.line(*ends, colour, width * unit, end_width * unit, (sag[0] * unit, sag[1] * unit))

    def slab(self, x: float, y: float, to_x: float, to_y: float, colour: Colour, width: float) -> None:
        self._canvas.slab(self._at(x, y), self._at(to_x, to_y), colour, width * self._unit, 1.5 * self._unit)


@part
def _figure(canvas: Canvas, square: Area, pose: Pose, blinking: bool) -> None:
    pen, face, pressure = _Pen(canvas, square), _FACES[pose.feeling], min(max(pose.pressure, -1), 1)
    skin = mixed(_NEUTRAL, _HINDERING if pressure > 0 else _HELPING, min(1, 1.7 * abs(pressure)))
    canvas.glow(square.inset(-0.08 * square.width), faded(skin, 0.4))
    for side, hand in zip((-1, 1), face.hands, strict=True):
        if pressure > 0.1:
            tip = 50 + side * (29 + 9 * pressure), 33 - 17 * pressure
            pen.line(50 + side * 24, 40, *tip, rgb(0xFFF0D6), 12, 1.5)
        pen.dot(50 + side * 42, hand, 12, WHITE)
        pen.dot(50 + side * 37.5, hand - 4, 5.5, WHITE)
    pen.box(50, 62, 66, 55, mixed(skin, INK, 0.3), 17)
    pen.box(50, 60, 66, 52, skin, 17)
    pen.line(23, 45, 28, 39.5, faded(WHITE, 0.6), 3, sag=(-1.5, -1.5))
    for side in (-1, 1):
        pen.line(50 + side * 11, 91, 50, 90, _RIBBON, 11, 3)
        _eye(pen, side, face, pose.gaze, skin, blinking)
        pen.line(50 + side * 22, 70, 50 + side * 26, 70, faded(_BLUSH, 0.55), 5.5)
    pen.dot(50, 90, 6.5, mixed(_RIBBON, WHITE, 0.35))
    _mouth(pen, face, pose.feeling)
    _hat(pen, 35 - face.hat, 0.16 * pressure + 0.03 * face.hat - 0.06)
    if pressure < -0.1:
        pen.box(47, 6 - face.hat, 34, 8, faded(GOLD, min(1, -1.8 * pressure)), 4, 2.4)
    if pose.feeling in ("worried", "foiled"):
        pen.line(80, 47, 78, 38, _TEAR, 8, 1)
    for x, y, size in ((80, 26, 6), (89, 13, 9)) if pose.feeling == "asleep" else ():
        for stroke in ((x, y, x + size, y), (x + size, y, x, y + size), (x, y + size, x + size, y + size)):
            pen.line(*stroke, TEXT, 1.8)


def _eye(pen: _Pen, side: int, face: _Face, gaze: tuple[float, float], skin: Colour, blinking: bool) -> None:
    x, y = 50 + side * 13.5, 57
    if sag := face.shut or 1.5 * blinking:
        pen.line(x - 6.5, y + 2, x + 6.5, y + 2, INK, 3, sag=(sag, sag))
        return
    pen.line(x, y - 1.5, x, y + 1.5, WHITE, 18)
    reach = (18 - face.pupil) / 2
    pupil_x, pupil_y = x + gaze[0] * reach * 0.85, y + gaze[1] * reach * 0.85 + face.lid / 4
    pen.dot(pupil_x, pupil_y, face.pupil, INK)
    pen.dot(pupil_x + face.pupil / 5, pupil_y - face.pupil / 5, face.pupil / 3, WHITE)
    if face.lid:
        edge, slope = y - 10.5 + face.lid, side * face.frown
        pen.slab(x - 11, edge + slope - 5, x + 11, edge - slope - 5, skin, 10)
        pen.line(x - 9, edge + slope * 0.82, x + 9, edge - slope * 0.82, INK, 2.8)


def _mouth(pen: _Pen, face: _Face, feeling: Feeling) -> None:
    (width, upper, lower), y = face.mouth, 72 + 3 * (face.mouth[1] < 0)
    pen.line(50 - width / 2, y + face.smirk, 50 + width / 2, y - face.smirk, INK, 2.8, sag=(upper, lower))
    if feeling == "wicked":
        for x in (44, 56):
            pen.line(x, y + 2.6 + (50 - x) / 12, x, y + 6.4, WHITE, 3.6, 0.8)
    elif lower > 7:
        pen.line(47.5, y + lower - 2.2, 52.5, y + lower - 2.2, _BLUSH, 3.4)


def _hat(pen: _Pen, y: float, lean: float) -> None:
    pen.slab(50, y, 50 + 22 * lean, y - 22, _HAT, 29)
    pen.slab(50 + 2 * lean, y - 2, 50 + 8.5 * lean, y - 8.5, GOLD, 29)
    pen.line(29, y - 21 * lean, 71, y + 21 * lean, mixed(_HAT, WHITE, 0.12), 5)
