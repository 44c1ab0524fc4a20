"""The insight panel: what the dealer sees, what it is doing, and why."""

from tetris.client.drawing.canvas import CENTRE, RIGHT, Area, Canvas, part
from tetris.client.drawing.charts import AXIS_ROOM, Plot, legend, pressure_strip, round_ceiling, sampled
from tetris.client.drawing.gauge import stance
from tetris.client.drawing.theme import ACCENT, DIM, GOLD, RAISED, SOFT, TEXT, Skin, Style, faded
from tetris.client.drawing.widgets import bar, card, heading, piece_icon
from tetris.dealers.insight import PlayedGene, Population
from tetris.dealers.registry import PLUGIN
from tetris.engine.pieces import KIND
from tetris.modes.setup import MODES
from tetris.players.model import PlayerModel
from tetris.sitting import words
from tetris.sitting.display import BoardDisplay, Curves
from tetris.sitting.persona import NEUTRAL_PRESSURE

_PLAYED_SHOWN = 11
_SLIDE_SECONDS = 0.15
_BLANKS = (
    "Blanks are the empty cells in the stack's rows. "
    "Fitness is their share of all the rows built so far, so lower is tidier."
)
_GENES = "A gene is a short run of pieces. The dealer breeds genes."


def reason(board: BoardDisplay) -> str:
    """Why the dealer does what it does, in a sentence or two."""
    setup, lock = board.setup, board.picture.last_lock
    if not board.steered or board.dealer is PLUGIN:
        name = "" if board.dealer is PLUGIN else f"{board.dealer.name}: "
        return f"The dealer is {name}{board.dealer.description}."
    if not lock:
        return "It compares the blanks in the stack with a target, and picks pieces to close the gap."
    excess = round(lock.blanks - lock.target_blanks)
    state = f"{words.counted(abs(excess), 'blank')} {'over' if excess > 0 else 'under'}" if excess else "right on"
    state = f"The stack is {state} the target"
    if abs(board.pressure) < NEUTRAL_PRESSURE:
        return f"{state}, and the pieces are neither kind nor awkward."
    pieces = "awkward pieces" if board.pressure > 0 else "pieces that fit"
    if (excess > 0) != (board.pressure > 0):
        return f"{state}, so it picks {pieces}."
    cause = "at this level and with the play so far" if MODES[setup.mode].rated else "given the play so far"
    return f"{state}, but {cause} it still picks {pieces}."


def draw_insight(
    canvas: Canvas, board: BoardDisplay, style: Style, panel: Area, live: bool = False, model: PlayerModel | None = None
) -> None:
    """While a person plays `live`, the `model` takes the place of the population, which would give pieces away."""
    card(canvas, panel)
    roomy = panel.height > 600
    top, rest = panel.inset(18).cut_top(100 if roomy else 88)
    last, rest = rest.cut_bottom(132 if roomy else 100, 10)
    played, rest = rest.cut_bottom(92, 18 if roomy else 10)
    word, colour = stance(board)
    canvas.text(word, top.x, top.y + 10, 22, colour, True)
    if board.steered:
        canvas.text(f"pressure {words.signed(board.pressure, 2)}", top.right, top.y + 12, 14, SOFT, False, RIGHT)
    canvas.paragraph(reason(board), top.x, top.y + 38, top.width, 14 if top.width > 420 else 13, SOFT)
    age = (style.now - board.landings[-1].at) / _SLIDE_SECONDS if style.motion and board.landings else 1
    # The frame in which a piece lands has a deal to make, so the chart follows a moment later.
    _curves(canvas, rest, board.curves, board.pieces - (age < 0.1))
    lock, deal = board.picture.last_lock, board.picture.last_deal
    window = lock.window if lock else None
    _played(canvas, played, board.curves.played[-_PLAYED_SHOWN:], window, round(max(0, 1 - age) ** 2, 1), style.skin)
    if live:
        _model(canvas, last, model)
    else:
        _population(canvas, last, deal.search if deal else None, style.skin)


@part
def _curves(canvas: Canvas, area: Area, curves: Curves, pieces: int) -> None:
    span, shown = max(40, pieces), sampled(pieces)
    strip, area = area.cut_bottom(20 + 0.12 * area.height, 12)
    heading(canvas, f"Blanks · fitness {curves.fitness[pieces - 1] if pieces else 0:.1f}%", area.x, area.y + 5)
    legend(canvas, {"blanks": ACCENT, "target": GOLD}, area.right, area.y + 5)
    canvas.paragraph(_BLANKS, area.x, area.y + 23, area.width, 12, DIM)
    top = round_ceiling(max([30, *(max(curves.blanks[i], curves.targets[i]) for i in shown)]))
    plot = Plot(canvas, area.cut_top(58)[1], span, top)
    plot.curve([(i + 1, curves.targets[i]) for i in shown[:-1:4] + shown[-1:]], GOLD, 1.5)
    plot.curve([(i + 1, curves.blanks[i]) for i in shown], ACCENT)
    if pieces:
        plot.dot(pieces, curves.blanks[pieces - 1], TEXT)
    heading(canvas, "Pressure", strip.x, strip.y + 6)
    canvas.text("above the line it hinders, below it helps", strip.right, strip.y + 6, 12, SOFT, False, RIGHT)
    strip = strip.cut_top(18)[1].cut_left(AXIS_ROOM)[1]
    canvas.text("+1", strip.x - 6, strip.y + 4, 11, DIM, False, RIGHT)
    canvas.text("−1", strip.x - 6, strip.bottom - 4, 11, DIM, False, RIGHT)
    pressure_strip(canvas, strip, curves.pressures[:pieces], span)


@part
def _played(canvas: Canvas, area: Area, played: str, window: PlayedGene | None, slide: float, skin: Skin) -> None:
    y, step = area.y + 5, area.width / _PLAYED_SHOWN
    heading(canvas, "The last pieces, as a gene" if window else "Pieces played", area.x, y)
    length = min(len(window.gene), _PLAYED_SHOWN) if window else 0
    if window:
        canvas.text(_GENES, area.x, y + 18, 12, DIM)
        frame = Area(area.right - length * step, y + 31, length * step, 34)
        canvas.box(frame, RAISED, 8)
        canvas.box(frame, ACCENT, 8, 1.5)
        subject = f"These {len(window.gene)}" if length > 1 else "This piece"
        effect = f"{subject} changed the blanks by {words.signed(window.measured)}"
        effect += "" if window.predicted is None else f"; it expected {words.signed(window.predicted)}"
        canvas.text(effect, area.right, y + 78, 13, SOFT, False, RIGHT, area.width)
    for age, piece in enumerate(reversed(played)):
        x, opacity = area.right - step * (age + 0.5 - slide * (age > 0)), 1 - slide * (age == 0)
        piece_icon(canvas, piece, x, y + 48, min(8, step / 4.6), skin, opacity if age < length or not window else 0.45)


@part
def _model(canvas: Canvas, area: Area, model: PlayerModel | None) -> None:
    if not model:
        canvas.text("This dealer keeps no model of you.", *area.centre, 14, DIM, False, CENTRE)
        return
    y, step = area.y + 5, (area.height - 8) / 4
    heading(canvas, "What it has learned about you", area.x, y)
    canvas.text(f"from {words.counted(model.pieces, 'piece')}", area.right, y, 12, SOFT, False, RIGHT)
    habits = {"Drops with no slip": 1 - model.slip, "Useful holds taken": model.hold, "Preview used": model.preview}
    for number, (habit, share) in enumerate(habits.items(), 1):
        row = y + step * number
        canvas.text(habit, area.x, row, 14, SOFT)
        bar(canvas, Area(area.x + 150, row - 4, area.width - 200, 8), share, ACCENT)
        canvas.text(f"{share:.0%}", area.right, row, 14, TEXT, False, RIGHT)
    canvas.text("A replay also shows the genes that it chose from.", area.x, y + 4 * step, 12, DIM)


@part
def _population(canvas: Canvas, area: Area, search: Population | None, skin: Skin) -> None:
    if not search:
        canvas.text("This dealer keeps no population.", *area.centre, 14, DIM, False, CENTRE)
        return
    heading(canvas, f"Population · generation {search.generation:,}", area.x, area.y + 5)
    if search.misses:
        canvas.text("nearer 0 is better", area.right, area.y + 5, 12, SOFT, False, RIGHT)
    rows = area.cut_top(19)[1]
    cells = [cell for column in rows.columns(2, 12) for cell in column.rows(int(rows.height // 26), 3)]
    for rank, (gene, cell) in enumerate(zip(search.genes, cells, strict=False)):
        chosen, y = rank == 0 and bool(search.misses), cell.centre[1]
        canvas.box(cell, faded(GOLD, 0.16) if chosen else faded(RAISED, 0.5), 6)
        step = min(36, (cell.width - 62) / max(len(gene), 1))
        for place, piece in enumerate(filter(KIND.__contains__, gene)):
            piece_icon(canvas, piece, cell.x + 6 + step * (place + 0.5), y, step / 5, skin)
        if rank < len(search.misses):
            note = "chosen" if chosen else f"{search.misses[rank]:.2f}"
            canvas.text(note, cell.right - 8, y, 12, GOLD if chosen else SOFT, chosen, RIGHT)
