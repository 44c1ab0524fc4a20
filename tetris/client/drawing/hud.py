"""A solo game on the page: the well, as large as fits, with its hold, queue, goal, figures and dealer."""

from math import ceil

from tetris.client.drawing.canvas import LEFT, RIGHT, Area, Canvas, measure, paragraph_height, part
from tetris.client.drawing.gauge import GAUGE_HEIGHT, draw_corner
from tetris.client.drawing.scenery import rim_of, scenery_for
from tetris.client.drawing.theme import ACCENT, GOLD, HINDER, SOFT, TEXT, Skin, Style
from tetris.client.drawing.well import Well, draw_well
from tetris.client.drawing.well_shape import SPAWN_ROWS
from tetris.client.drawing.widgets import bar, card, figure, fitting, heading, piece_icon
from tetris.modes.mode import GoalCard
from tetris.sitting import words
from tetris.sitting.display import BoardDisplay, GameDisplay

WIDEST_COLUMN, GAP = 158, 18
_NARROWEST_COLUMN, _SHORTEST_COLUMN = 116, 610
_TWO_COLUMNS_FROM, _ONE_COLUMN_HOLDS_ALL = 540, 900  # A width, and a height.
_TITLE_HEIGHT, _GOAL_HEIGHT, _SPACE = 50, 100, 10
_TONES = {"usual": ACCENT, "reached": GOLD, "danger": HINDER}
_HINT = "The gold dots mark a good place for this piece."


def draw_game(canvas: Canvas, display: GameDisplay, style: Style, room: Area) -> list[Well]:
    """It fits any room from 360 by 500. Returns where the well went."""
    board, rules = display.boards[0], display.setup.rules
    style = style._replace(character=style.character and not display.blind)
    spare = room.width - room.height * rules.width / (rules.height + SPAWN_ROWS)
    cramped = spare < 2 * (_NARROWEST_COLUMN + GAP) and room.height >= _ONE_COLUMN_HOLDS_ALL
    sides = 1 if cramped or room.width < _TWO_COLUMNS_FROM else 2
    width = min(max(spare / sides - GAP, WIDEST_COLUMN if cramped else _NARROWEST_COLUMN), WIDEST_COLUMN)
    middle = room.cut_right(width, GAP)[1].cut_left((sides - 1) * (width + GAP))[1]
    well = Well.fitted(canvas, rules, middle)
    height = max(well.area.height + _TITLE_HEIGHT, _ONE_COLUMN_HOLDS_ALL if cramped else _SHORTEST_COLUMN)
    right = room.centred(width, height)._replace(x=well.area.right + GAP)
    right = right._replace(y=max(right.y, well.floor - right.height))
    if sides == 2:
        _two_columns(canvas, display, style, right._replace(x=well.x - GAP - width), right)
    else:
        _one_column(canvas, display, style, right)
    draw_well(canvas, well, board, style, rim=rim_of(scenery_for(display)), marked=style.character)
    return [well]


def _two_columns(canvas: Canvas, display: GameDisplay, style: Style, left: Area, right: Area) -> None:
    board, name = display.boards[0], display.boards[0].name
    left = draw_hold(canvas, board, style.skin, _title(canvas, display, left))
    _figures(canvas, _live_figures(display), _goals(canvas, display, left))
    size = max(12, fitting(name, 15, right.width, False))
    canvas.text(name, right.right, right.y + 32, size, SOFT, False, RIGHT, right.width)
    right = right.cut_top(_TITLE_HEIGHT)[1]
    _dealer(canvas, display, style, draw_queue(canvas, board, style.skin, right, right.height - 220))


def _one_column(canvas: Canvas, display: GameDisplay, style: Style, column: Area) -> None:
    """The figures are the first to go in a short one, and then the dealer."""
    board, values = display.boards[0], _live_figures(display)
    column = draw_queue(canvas, board, style.skin, _title(canvas, display, column), 0.27 * column.height)
    column = _goals(canvas, display, draw_hold(canvas, board, style.skin, column))
    if (spare := column.height - 270) >= 24 * len(values):
        figures, column = column.cut_top(min(spare, 56 * len(values)), _SPACE)
        _figures(canvas, values, figures)
    _dealer(canvas, display, style, column)


def _title(canvas: Canvas, display: GameDisplay, column: Area) -> Area:
    """Like the others that draw at the top of a column, it returns the rest."""
    place = display.world.name if display.mode.rated and not display.blind else ""
    size = fitting(display.title, 24, column.width)
    canvas.text(display.title, column.x, column.y + (12 if place else 29), size, TEXT, True)
    canvas.text(place, column.x, column.y + 35, 13, SOFT)
    return column.cut_top(_TITLE_HEIGHT)[1]


def draw_hold(canvas: Canvas, board: BoardDisplay, skin: Skin, column: Area) -> Area:
    if not board.setup.rules.hold:
        return column
    area, rest = column.cut_top(_tray_height(column), _SPACE)
    tray(canvas, "Hold", board.picture.held or "", 1, area, skin, 1 if board.picture.can_hold else 0.3)
    return rest


def draw_queue(canvas: Canvas, board: BoardDisplay, skin: Skin, column: Area, highest: float) -> Area:
    if not (slots := board.setup.rules.preview):
        return column
    first = _tray_height(column)
    step = min(max((highest - first) / max(slots - 1, 1), 22), column.width / 3 + 4)
    area, rest = column.cut_top(first + step * (slots - 1), _SPACE)
    tray(canvas, "Next", board.picture.shown[1:], slots, area, skin, 1)
    return rest


def _tray_height(column: Area) -> float:
    return 48 + 2 * _icon_cell(column)


def _icon_cell(column: Area) -> float:
    return min(24, column.width / 5.6)


@part
def tray(canvas: Canvas, name: str, pieces: str, slots: int, area: Area, skin: Skin, opacity: float) -> None:
    cell, step = _icon_cell(area), (area.height - _tray_height(area)) / max(slots - 1, 1)
    card(canvas, area)
    heading(canvas, name, area.x + 12, area.y + 17)
    for number, piece in enumerate(pieces):
        size = min(0.75 * cell, 0.4 * step) if number else cell
        y = area.y + 34 + cell + number * step + (cell - size + 3 if number else 0)
        piece_icon(canvas, piece, area.middle, y, size, skin, opacity)


def _goals(canvas: Canvas, display: GameDisplay, column: Area) -> Area:
    progress = display.mode.progress(display.boards[0].tally(display.time))
    goals = [progress] * bool(display.mode.unit) + [_time_left(display)] if display.blind else [progress]
    for goal in goals:
        area, column = column.cut_top(_GOAL_HEIGHT, _SPACE)
        _goal(canvas, goal, area)
    return column


def _time_left(display: GameDisplay) -> GoalCard:
    limit = display.setup.time_limit or 1
    left = 1000 * ceil((limit - display.time) / 1000)
    return GoalCard("Time left", words.duration(left), f"of {words.duration(limit)}", left / limit)


@part
def _goal(canvas: Canvas, goal: GoalCard, area: Area) -> None:
    card(canvas, area)
    inner = area.inset(12)
    figure(canvas, goal.name, goal.value, inner.x, area.y + 17, inner.width, LEFT, 28)
    canvas.text(goal.note, inner.x, area.y + 68, fitting(goal.note, 13, inner.width, False), SOFT)
    if goal.share is not None:
        bar(canvas, Area(inner.x, area.y + 82, inner.width, 7), goal.share, _TONES[goal.tone])


def _live_figures(display: GameDisplay) -> dict[str, str]:
    board = display.boards[0]
    speed = board.picture.last_lock.speed if board.picture.last_lock else display.setup.speed
    values = display.live_figures() | {"Speed": f"{speed:.1f}".removesuffix(".0")}
    return {name: value for name, value in values.items() if not (display.blind and name == "Time")}


def _figures(canvas: Canvas, values: dict[str, str], room: Area) -> None:
    """At the bottom of the room. Where it is short, each takes one line."""
    step = min(56, (room.height - 10) / len(values))
    area = room.cut_bottom(step * len(values) + 10)[0]
    card(canvas, area)
    left, right = area.x + 12, area.right - 12
    for number, (name, value) in enumerate(values.items()):
        y = area.y + 5 + step * (number + 0.5)
        if step >= 49:
            figure(canvas, name, value, left, y - 11, right - left, LEFT, 22)
        else:
            _short_figure(canvas, name, value, left, right, y)


@part
def _short_figure(canvas: Canvas, name: str, value: str, left: float, right: float, y: float) -> None:
    squeeze = min(1, (right - left - 6) / (measure(name, 12) + measure(value, 16, True)))
    canvas.text(name, left, y, 12 * squeeze, SOFT)
    canvas.text(value, right, y, 16 * squeeze, TEXT, True, RIGHT)


def _dealer(canvas: Canvas, display: GameDisplay, style: Style, room: Area) -> None:
    if display.blind:
        return
    height = paragraph_height(_HINT, 13, room.width - 24) + 16
    if display.boards[0].hint and room.height >= height + _SPACE + GAUGE_HEIGHT:
        area, room = room.cut_top(height, _SPACE)
        card(canvas, area)
        canvas.paragraph(_HINT, area.x + 12, area.y + 17, area.width - 24, 13, GOLD)
    draw_corner(canvas, display.boards[0], style, room)
