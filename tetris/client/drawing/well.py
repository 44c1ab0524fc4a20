"""One well, at any place and size: its stack, the falling piece, and their effects."""

from math import cos, sin
from typing import NamedTuple, Self

from tetris.client.drawing.canvas import Area, Canvas, part
from tetris.client.drawing.theme import DANGER, EDGE, GOLD, GRID, WELL, WHITE, Colour, Skin, faded
from tetris.engine.pieces import Cells
from tetris.engine.rules import Rules
from tetris.modes.picture import EMPTY
from tetris.sitting.display import BoardDisplay, Landing

SPAWN_ROWS = 2  # Room above the well, where pieces appear.
DANGER_ROWS = 4
FLASH_SECONDS, COLLAPSE_SECONDS, SPARK_SECONDS = 0.16, 0.14, 0.5


class Style(NamedTuple):
    skin: Skin
    motion: bool
    now: float


class Well(NamedTuple):
    x: float
    floor: float
    cell: float
    columns: int
    rows: int

    @classmethod
    def fitted(cls, canvas: Canvas, rules: Rules, room: Area, largest_cell: float = 34) -> Self:
        """As large as fits, with the spawn rows, centred in `room`."""
        rows = rules.height + SPAWN_ROWS
        cell = canvas.whole(min(room.width / rules.width, room.height / rows, largest_cell))
        x, floor = room.middle - cell * rules.width / 2, room.bottom - (room.height - cell * rows) / 2
        return cls(canvas.snapped(x), canvas.snapped(floor), cell, rules.width, rules.height)

    @property
    def area(self) -> Area:
        return Area(self.x, self.floor - self.rows * self.cell, self.columns * self.cell, self.rows * self.cell)

    def at(self, column: float, row: float) -> Area:
        return Area(self.x + column * self.cell, self.floor - (row + 1) * self.cell, self.cell, self.cell)


def draw_well(canvas: Canvas, well: Well, board: BoardDisplay, style: Style, opacity: float = 1) -> None:
    rows, skin = board.picture.rows, style.skin
    _backdrop(canvas, well, len(rows) > well.rows - DANGER_ROWS and well.rows > 2 * DANGER_ROWS)
    landings = [landing for landing in board.landings if style.motion and style.now - landing.at < SPARK_SECONDS]
    for landing in landings:
        _trail(canvas, well, landing, style)
    # The rows above a clear are only drawn higher for a moment: in the game they have already fallen.
    gaps: tuple[int, ...] = ()
    lift = 0.0
    if landings and (age := (style.now - landings[-1].at) / COLLAPSE_SECONDS) < 1:
        gaps, lift = landings[-1].cleared_rows, 1 - age * age
    for number, row in enumerate(rows):
        was = number
        for gap in gaps:
            was += gap <= was
        _row(canvas, well, row, number + (was - number) * lift, skin, opacity)
    for landing in landings:
        (_burst if landing.cleared_rows else _flash)(canvas, well, landing, style)
    _outline(canvas, well, board.hint, GOLD, 0.28)
    if board.falling:
        letter, cells = board.falling
        _outline(canvas, well, board.ghost, skin.colour(letter), 0.06)
        for cell in cells:
            canvas.block(*well.at(*cell)[:3], skin.colour(letter), skin.pattern(letter))


def draw_stack(canvas: Canvas, well: Well, rows: list[str], skin: Skin, opacity: float) -> None:
    for number, row in enumerate(rows[: well.rows + SPAWN_ROWS]):
        _row(canvas, well, row, number, skin, opacity)


@part
def _backdrop(canvas: Canvas, well: Well, danger: bool) -> None:
    area, edge = well.area, DANGER if danger else EDGE
    rim = canvas.whole(max(1.5, well.cell / 9))
    canvas.box(area, WELL)
    for column in range(1, well.columns):
        canvas.box(Area(area.x + column * well.cell - 1, area.y, 1, area.height), GRID)
    for row in range(1, well.rows):
        canvas.box(Area(area.x, area.y + row * well.cell - 1, area.width, 1), GRID)
    if danger:
        canvas.box(area._replace(height=DANGER_ROWS * well.cell), faded(DANGER, 0.22), fade=-1)
    canvas.box(area._replace(height=1), edge)
    for x in (area.x - rim, area.right):
        canvas.box(Area(x, area.y, rim, area.height), edge)
    canvas.box(Area(area.x - rim, area.bottom, area.width + 2 * rim, rim), edge)


@part
def _row(canvas: Canvas, well: Well, row: str, number: float, skin: Skin, opacity: float) -> None:
    y = canvas.snapped(well.at(0, number).y)
    looks = {piece: (faded(skin.colour(piece), opacity), skin.pattern(piece)) for piece in set(row) - {EMPTY}}
    for column, piece in enumerate(row):
        if piece != EMPTY:
            canvas.block(well.x + column * well.cell, y, well.cell, *looks[piece])


@part
def _outline(canvas: Canvas, well: Well, cells: Cells, colour: Colour, inset: float) -> None:
    for cell in cells:
        x, y, size, _ = well.at(*cell)
        area = Area(x, y, size - 1, size - 1).inset(size * inset)
        canvas.box(area, faded(colour, 0.16 if inset < 0.2 else 0.7), size * 0.13)
        canvas.box(area, faded(colour, 0.75), size * 0.13, size / 14)


def _flash(canvas: Canvas, well: Well, landing: Landing, style: Style) -> None:
    if (left := 1 - (style.now - landing.at) / FLASH_SECONDS) > 0:
        for cell in landing.lock.cells:
            canvas.box(well.at(*cell), faded(WHITE, 0.55 * left), well.cell * 0.13)


def _trail(canvas: Canvas, well: Well, landing: Landing, style: Style) -> None:
    """The streak of a hard drop."""
    lock, left = landing.lock, 1 - (style.now - landing.at) / FLASH_SECONDS
    if left <= 0 or len(lock.path) < 2:
        return
    fallen = min(lock.path[-2][-1] - lock.path[-1][-1], 9)
    if fallen > 1:
        colour = faded(style.skin.colour(lock.piece), 0.35 * left)
        for column, row in dict(sorted(lock.cells)).items():
            length = min(fallen, well.rows - 1 - row)
            if length > 0:
                canvas.box(well.at(column, row + length)._replace(height=length * well.cell), colour, fade=1)


def _burst(canvas: Canvas, well: Well, landing: Landing, style: Style) -> None:
    seconds = style.now - landing.at
    age, colour = seconds / SPARK_SECONDS, style.skin.colour(landing.lock.piece)
    for row in landing.cleared_rows:
        strip = well.at(0, row)._replace(width=well.area.width)
        if (left := 1 - seconds / FLASH_SECONDS) > 0:
            canvas.box(strip._replace(y=strip.bottom - left * well.cell, height=left * well.cell), faded(WHITE, left))
        for column in range(0, well.columns, 1 if well.cell > 16 else 3):
            angle = 2.4 * (column + 5 * row + landing.lock.n)  # The golden angle scatters them evenly.
            x = strip.x + well.cell * (column + 0.5 + 1.6 * age * cos(angle))
            y = strip.y + well.cell * (0.5 + age * (1.5 * sin(angle) - 1.5) + 2.5 * age * age)
            canvas.line((x, y), (x, y), faded(colour if column % 2 else WHITE, 1 - age), well.cell * 0.26 * (1 - age))
