"""One well, at any place and size: its stack, the falling piece, and their effects."""

from tetris.client.drawing import effects
from tetris.client.drawing.canvas import CENTRE, Area, Canvas, part
from tetris.client.drawing.theme import DANGER, EDGE, GOLD, GRID, HELP, HINDER, WELL, Colour, Skin, faded, mixed
from tetris.client.drawing.theme import Style as Style
from tetris.client.drawing.well_shape import SPAWN_ROWS
from tetris.client.drawing.well_shape import Well as Well
from tetris.engine.pieces import Cells
from tetris.modes.picture import EMPTY
from tetris.sitting.display import BoardDisplay
from tetris.sitting.offers import Mark

COLLAPSE_SECONDS = 0.14
_WRAPPINGS = {"": 0, "gift": 1, "trap": 2}  # As the shader numbers them.


def draw_well(
    canvas: Canvas,
    well: Well,
    board: BoardDisplay,
    style: Style,
    opacity: float = 1,
    rim: Colour = EDGE,
    marked: bool = False,
) -> None:
    """With `marked`, a falling gift or trap is shown as one."""
    mark = board.offers.current.mark if marked and board.offers.current else ""
    skin, landings = style.skin, effects.recent(board, style)
    with canvas.shifted(0, well.cell * effects.give(board, style)):
        _frame(canvas, well, rim, round(effects.heartbeat(board, style), 1))
        effects.draw_callout(canvas, well, board, style)
        for landing in landings:
            effects.draw_trail(canvas, well, landing, style)
        # The rows above a clear are only drawn higher for a moment: in the game they have already fallen.
        gaps: tuple[int, ...] = ()
        lift = 0.0
        if landings and landings[-1].cleared_rows and (age := (style.now - landings[-1].at) / COLLAPSE_SECONDS) < 1:
            gaps, lift = landings[-1].cleared_rows, 1 - age * age
        _stack(canvas, well, tuple(board.picture.rows[: well.rows + SPAWN_ROWS]), gaps, lift, skin, opacity)
        for landing in landings:
            effects.draw_landing(canvas, well, landing, style)
        _outline(canvas, well, board.hint, GOLD, 0.28)
        if board.falling:
            letter, cells = board.falling
            _outline(canvas, well, board.ghost, skin.colour(letter), 0.06)
            for cell in cells:
                canvas.block(*well.at(*cell)[:3], skin.colour(letter), skin.pattern(letter), _WRAPPINGS[mark])
    if mark and board.falling:
        _tag(canvas, well, mark)


def draw_stack(canvas: Canvas, well: Well, rows: list[str], skin: Skin, opacity: float) -> None:
    for number, row in enumerate(rows[: well.rows + SPAWN_ROWS]):
        _row(canvas, well, row, number, skin, opacity)


@part
def _stack(
    canvas: Canvas, well: Well, rows: tuple[str, ...], gaps: tuple[int, ...], lift: float, skin: Skin, opacity: float
) -> None:
    for number, row in enumerate(rows):
        was = number
        for gap in gaps:
            was += gap <= was
        _row(canvas, well, row, number + (was - number) * lift, skin, opacity)


@part
def _frame(canvas: Canvas, well: Well, colour: Colour, danger: float) -> None:
    area, edge = well.area, mixed(colour, DANGER, min(1, 2 * danger))
    rim = canvas.whole(max(1.5, well.cell / 10))
    _walls(canvas, area, 3 * rim, faded(edge, 0.14 + 0.3 * danger))
    canvas.box(area, faded(WELL, 0.96))
    for column in range(1, well.columns):
        canvas.box(Area(area.x + column * well.cell - 1, area.y, 1, area.height), GRID)
    for row in range(1, well.rows):
        canvas.box(Area(area.x, area.y + row * well.cell - 1, area.width, 1), GRID)
    if danger:
        canvas.box(area._replace(height=area.height / 3), faded(DANGER, 0.4 * danger), fade=-1)
    _walls(canvas, area, rim, edge)


def _walls(canvas: Canvas, inside: Area, width: float, colour: Colour) -> None:
    """Four strips, since an outline would have every pixel of the well shaded once more."""
    top, rest = inside.inset(-width).cut_top(width)
    bottom, rest = rest.cut_bottom(width)
    for wall in (top, bottom, rest.cut_left(width)[0], rest.cut_right(width)[0]):
        canvas.box(wall, colour)


@part
def _tag(canvas: Canvas, well: Well, mark: Mark) -> None:
    tag = Area(well.area.right - 56, well.area.y - 30, 56, 22)
    canvas.box(tag, HELP if mark == "gift" else HINDER, 11)
    canvas.text(mark.upper(), *tag.centre, 13, WELL, True, CENTRE)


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
