"""What makes a move felt. Each effect is a function of the time since its cause, and none touches the game."""

from math import cos, exp, pi, sin

from tetris.client.drawing.canvas import CENTRE, Area, Canvas, measure
from tetris.client.drawing.theme import DANGER, GOLD, TEXT, WHITE, Style, faded
from tetris.client.drawing.well_shape import Well
from tetris.engine.pieces import LETTERS
from tetris.game.records import Locked
from tetris.sitting.display import BoardDisplay, Landing

FLASH_SECONDS, SPARK_SECONDS, CALLOUT_SECONDS, FLIGHT_SECONDS, CONFETTI_SECONDS = 0.16, 0.7, 1.4, 0.45, 3.5
_BEATS_A_SECOND = 1.3
_LARGE_CELL = 16  # A smaller well is a rival's, seen from the corner of the eye.
_GOLDEN_ANGLE = 2.4  # It scatters things evenly.


def grandeur(lock: Locked) -> float:
    """From 0, for no clear, to 1."""
    return min(1, (lock.lines + 1.5 * lock.attack) / 10) if lock.lines else 0


def _fallen(lock: Locked) -> int:
    """Rows, in a hard drop."""
    return min(lock.path[-2][-1] - lock.path[-1][-1], 9) if len(lock.path) > 1 else 0


def recent(board: BoardDisplay, style: Style) -> list[Landing]:
    return [landing for landing in board.landings if style.motion and style.now - landing.at < SPARK_SECONDS]


def give(board: BoardDisplay, style: Style) -> float:
    """How many cells the well has sunk under a drop or a clear. Rising garbage knocks it upwards."""
    blows = [
        (landing.at, 0.035 * max(_fallen(landing.lock) - 1, 0) + 0.6 * grandeur(landing.lock))
        for landing in recent(board, style)
    ]
    if style.motion and style.now - board.garbage_at < SPARK_SECONDS:
        blows.append((board.garbage_at, -0.5))
    return sum(force * exp(-11 * (style.now - at)) * sin(24 * (style.now - at)) for at, force in blows)


def flash(board: BoardDisplay, style: Style) -> float:
    """How much a clear lights up the sky."""
    lit = (grandeur(each.lock) * (1 - (style.now - each.at) / SPARK_SECONDS) ** 2 for each in recent(board, style))
    return 0.22 * max(lit, default=0)


def heartbeat(board: BoardDisplay, style: Style) -> float:
    """The danger, throbbing."""
    beat = exp(-4 * (style.now * _BEATS_A_SECOND % 1)) if style.motion else 0.5
    return board.danger * (0.65 + 0.35 * beat)


def draw_trail(canvas: Canvas, well: Well, landing: Landing, style: Style) -> None:
    """The streak of a hard drop."""
    lock, left = landing.lock, 1 - (style.now - landing.at) / FLASH_SECONDS
    if left > 0 and (fallen := _fallen(lock)) > 1:
        colour = faded(style.skin.colour(lock.piece), 0.45 * left)
        for column, row in dict(sorted(lock.cells)).items():
            if (length := min(fallen, well.rows - 1 - row)) > 0:
                canvas.box(well.at(column, row + length)._replace(height=length * well.cell), colour, fade=1)


def draw_landing(canvas: Canvas, well: Well, landing: Landing, style: Style) -> None:
    seconds = style.now - landing.at
    left = 1 - seconds / FLASH_SECONDS
    if not landing.cleared_rows:
        for cell in landing.lock.cells if left > 0 else ():
            canvas.box(well.at(*cell), faded(WHITE, 0.55 * left), well.cell * 0.13)
        return
    for row in landing.cleared_rows if left > 0 else ():
        strip = well.at(0, row)._replace(width=well.area.width)
        canvas.box(strip.cut_bottom(left * well.cell)[0], faded(WHITE, left))
    if well.cell >= _LARGE_CELL:
        _burst(canvas, well, landing, style, seconds / SPARK_SECONDS)


def _burst(canvas: Canvas, well: Well, landing: Landing, style: Style, age: float) -> None:
    """A greater clear throws more sparks further, and the greatest send out rings."""
    rows, worth, cell, area = landing.cleared_rows, grandeur(landing.lock), well.cell, well.area
    colour = GOLD if worth > 0.6 else style.skin.colour(landing.lock.piece)
    spread, left = 1 - (1 - age) ** 3, 1 - age
    y = well.floor - cell * (sum(rows) / len(rows) + 0.5)
    wide, high = area.width * (1.3 + 3 * worth * spread), cell * (len(rows) + 2)
    canvas.glow(Area(area.middle - wide / 2, y - high / 2, wide, high), faded(colour, left * left))
    for ring in range(int(2.5 * worth)):
        grown = area.inset(-cell * spread * (1.2 + 1.6 * ring))
        canvas.box(grown, faded(colour, 0.8 * left * left), cell * spread * (1 + ring), 4 * left + 1)
    sparks, reach, tints = int(10 + 38 * worth), cell * (1.5 + 7 * worth), (faded(WHITE, left), faded(colour, left))
    for spark in range(sparks):
        angle, far = _GOLDEN_ANGLE * (spark + landing.lock.n), reach * (0.35 + spark * 0.618 % 0.65)
        across, down = far * cos(angle), 0.6 * far * sin(angle)
        x, height = area.x + area.width * (spark + 0.5) / sparks + across * spread, y + down * spread + cell * age * age
        tail = x - 0.2 * across * left * spread, height - 0.2 * down * left * spread
        canvas.line((x, height), tail, tints[spark % 2], cell * 0.24 * left, 0.5)


def draw_callout(canvas: Canvas, well: Well, board: BoardDisplay, style: Style) -> None:
    """High in the well. The stack and the falling piece are drawn over it."""
    callout, area = board.callout, well.area
    if not callout or well.cell < _LARGE_CELL or (seconds := style.now - callout.at) >= CALLOUT_SECONDS:
        return
    colour, y = GOLD if callout.special else faded(TEXT, 0.75), area.y + min(0.16 * area.height, 3 * well.cell)
    if style.motion:
        y += 26 * max(0, 1 - seconds / 0.2) ** 2
        colour = faded(colour, round(min(1, (CALLOUT_SECONDS - seconds) / 0.4), 1))
    for line in callout.lines:
        sizes = (46, 30, 19) if callout.special else (24, 19)
        size = next((size for size in sizes if measure(line, size, True) < 0.86 * area.width), 13)
        canvas.text(line, area.middle, canvas.snapped(y + size / 2), size, colour, True, CENTRE)
        y += 1.15 * size


def draw_attack(canvas: Canvas, start: Well, target: Well, board: BoardDisplay, style: Style) -> None:
    """The garbage that was just sent to `board` flies over to it."""
    if not style.motion or not board.attack or (age := (style.now - board.attack.at) / FLIGHT_SECONDS) >= 1.5:
        return
    (x, y), (to_x, to_y) = start.area.centre, (target.x - 7, target.floor - target.cell * board.attack.rows / 2)
    size = 12 + 4 * min(board.attack.rows, 6)

    def point(way: float) -> tuple[float, float]:
        way = min(max(way, 0), 1)
        return x + (to_x - x) * way, y + (to_y - y) * way - 0.4 * start.area.height * sin(pi * way)

    for step in range(8 if age < 1.3 else 0):
        ends, share = (point(age - 0.045 * step), point(age - 0.045 * (step + 1))), 1 - step / 8
        canvas.line(*ends, faded(DANGER, share), size * share, size * (share - 0.12))
    head, burst = point(age), max(age - 1, 0) * 2
    canvas.glow(Area(*head, 0, 0).inset(-size * (2 + 3 * burst)), faded(GOLD, 1 - burst))
    canvas.line(head, head, faded(WHITE, 1 - burst), size * 0.75)


def draw_confetti(canvas: Canvas, area: Area, style: Style, seconds: float) -> None:
    for number in range(110 if style.motion and seconds < CONFETTI_SECONDS else 0):
        across, delay, weight = (number * step % 1 for step in (0.618034, 0.754878, 0.569840))
        x = area.x + across * area.width + 22 * sin(3 * seconds + number)
        y = (seconds - 0.9 * delay) * area.bottom * (0.42 + 0.3 * weight) - 20
        colour = faded(style.skin.colour(LETTERS[number % 7]), min(1, CONFETTI_SECONDS - seconds))
        canvas.block(x, y, 8 + 7 * weight, colour)
