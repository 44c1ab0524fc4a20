"""A game on the page: one well between its hold, queue, figures and gauge."""

from math import ceil

from tetris.client.drawing.canvas import LEFT, RIGHT, WIDTH, Area, Canvas, measure, part
from tetris.client.drawing.theme import ACCENT, DIM, GOLD, HELP, HINDER, RAISED, SOFT, TEXT, Colour, Skin, faded
from tetris.client.drawing.well import Style, Well, draw_well
from tetris.client.drawing.widgets import bar, card, figure, heading, piece_icon
from tetris.modes.mode import GoalCard
from tetris.sitting import words
from tetris.sitting.display import BoardDisplay, GameDisplay

PANEL = Area(764, 74, 476, 598)  # Beside the game: the insight panel, or the end of a game.
NEUTRAL_PRESSURE = 0.15
CALLOUT_SECONDS = 1.8
_TOP, _BOTTOM = 22, PANEL.bottom
_COLUMN, _GAP, _SHORTEST_COLUMN = 158, 20, 570
_TONES = {"usual": ACCENT, "reached": GOLD, "danger": HINDER}


def _time_left(display: GameDisplay) -> GoalCard:
    limit = display.setup.time_limit or 1
    left = 1000 * ceil((limit - display.time) / 1000)
    return GoalCard("Time left", words.duration(left), f"of {words.duration(limit)}", left / limit)


def stance(board: BoardDisplay) -> tuple[str, Colour]:
    if not board.steered and not board.pressure:
        deal = board.picture.last_deal
        return ("Evolving", ACCENT) if deal and deal.search else ("Not steering", DIM)
    if abs(board.pressure) < NEUTRAL_PRESSURE:
        return "Neutral", SOFT
    return ("Hindering", HINDER) if board.pressure > 0 else ("Helping", HELP)


def draw_game(canvas: Canvas, display: GameDisplay, style: Style, beside_panel: bool, opacity: float = 1) -> list[Well]:
    """Returns where the wells went."""
    room = Area(40, _TOP, (PANEL.x - 30 if beside_panel else WIDTH - 40) - 40, _BOTTOM - _TOP)
    board, sides = display.boards[0], _COLUMN + _GAP
    well = Well.fitted(canvas, display.setup.rules, Area(room.x + sides, room.y, room.width - 2 * sides, room.height))
    top, bottom = (well.area.y, well.floor) if well.area.height >= _SHORTEST_COLUMN else (PANEL.y, _BOTTOM)
    _left_column(canvas, display, style, Area(well.x - sides, top, _COLUMN, bottom - top))
    _right_column(canvas, display, style, Area(well.area.right + _GAP, top, _COLUMN, bottom - top))
    draw_well(canvas, well, board, style, opacity)
    return [well]


def _left_column(canvas: Canvas, display: GameDisplay, style: Style, column: Area) -> None:
    board, setup = display.boards[0], display.setup
    picture, lock = board.picture, board.picture.last_lock
    canvas.text(display.title, column.x, column.y - 24, 24, TEXT, True)
    if setup.rules.hold:
        tray(canvas, "Hold", picture.held or "", 1, column, style.skin, 1 if picture.can_hold else 0.3)
    _callout(canvas, board, style, column.right, column.y + 134)
    values = display.live_figures() | {
        "Speed": f"{lock.speed if lock else setup.speed:.1f}".removesuffix(".0"),
        "Fitness": f"{lock.fitness if lock else 0:.1f}%",
    }
    if display.blind:
        values = {name: value for name, value in values.items() if name not in ("Fitness", "Time")}
    for number, (name, value) in enumerate(values.items()):
        figure(canvas, name, value, column.right, column.bottom - 58 * (len(values) - number) + 24, _COLUMN, RIGHT)


def _right_column(canvas: Canvas, display: GameDisplay, style: Style, column: Area) -> None:
    board = display.boards[0]
    progress = display.mode.progress(board.tally(display.time))
    canvas.text(board.seat.player, column.right, column.y - 21, 15, SOFT, False, RIGHT, column.width)
    if previews := board.setup.rules.preview:
        tray(canvas, "Next", board.picture.shown[1:], previews, column, style.skin, 1)
    if display.blind:
        _goal(canvas, _time_left(display), column._replace(y=column.bottom - 116, height=116))
        if display.mode.unit:
            _goal(canvas, progress, column._replace(y=column.bottom - 244, height=116))
        return
    _goal(canvas, progress, column._replace(y=column.bottom - 228, height=116))
    if board.hint and previews < 4:
        canvas.paragraph(
            "The gold dots mark a good place for this piece.", column.x + 14, column.bottom - 292, 134, 14, GOLD
        )
    _gauge(canvas, *stance(board), round(board.pressure, 2), column._replace(y=column.bottom - 100, height=100))


@part
def tray(canvas: Canvas, name: str, pieces: str, slots: int, column: Area, skin: Skin, opacity: float) -> None:
    step = min(54, (column.height - 344) / max(slots - 1, 1))
    card(canvas, column._replace(height=104 + step * (slots - 1)))
    heading(canvas, name, column.x + 14, column.y + 19)
    for number, piece in enumerate(pieces):
        y = column.y + 64 + number * step + 5 * bool(number)
        piece_icon(canvas, piece, column.middle, y, min(24, column.width / 5) * (0.75 if number else 1), skin, opacity)


@part
def _goal(canvas: Canvas, goal: GoalCard, area: Area) -> None:
    card(canvas, area)
    inner = area.inset(14)
    figure(canvas, goal.name, goal.value, inner.x, area.y + 19, inner.width, LEFT, 30)
    canvas.text(goal.note, inner.x, area.y + 76, 13, SOFT, width=inner.width)
    if goal.share is not None:
        bar(canvas, Area(inner.x, area.y + 94, inner.width, 8), goal.share, _TONES[goal.tone])


@part
def _gauge(canvas: Canvas, word: str, colour: Colour, pressure: float, area: Area) -> None:
    card(canvas, area)
    inner = area.inset(14)
    heading(canvas, "Dealer", inner.x, area.y + 19)
    canvas.text(word, inner.x, area.y + 42, 19, colour, True)
    track = Area(inner.x, area.y + 63, inner.width, 8)
    reach = min(max(pressure, -1), 1) * (track.width / 2 - 2)
    canvas.box(track, RAISED, 4)
    canvas.box(Area(track.middle + min(reach, 0), track.y, abs(reach), 8), colour)
    canvas.box(Area(track.middle + reach - 2, track.y - 3, 4, 14), TEXT, 2)
    canvas.text("help", track.x, area.y + 85, 11, DIM)
    canvas.text("hinder", track.right, area.y + 85, 11, DIM, False, RIGHT)


def _callout(canvas: Canvas, board: BoardDisplay, style: Style, right: float, y: float) -> None:
    if not board.callout or (seconds := style.now - board.callout.at) >= CALLOUT_SECONDS:
        return
    colour = GOLD if board.callout.special else TEXT
    if style.motion:
        right -= 18 * max(0, 1 - seconds / 0.15) ** 2
        colour = faded(colour, min(1, (CALLOUT_SECONDS - seconds) / 0.4))
    for number, line in enumerate(board.callout.lines):
        size = 24 if measure(line, 24, True) < _COLUMN else 19
        canvas.text(line, right, y + 29 * number, size, colour, True, RIGHT)
