"""The insight panel: what the dealer sees, what it is doing, and why."""

from tetris.client.drawing.canvas import CENTRE, RIGHT, Area, Canvas, part
from tetris.client.drawing.charts import AXIS_ROOM, Plot, legend, pressure_strip, round_ceiling, sampled
from tetris.client.drawing.hud import NEUTRAL_PRESSURE, PANEL, stance
from tetris.client.drawing.theme import ACCENT, DIM, GOLD, RAISED, SOFT, TEXT, Skin, faded
from tetris.client.drawing.well import Style
from tetris.client.drawing.widgets import bar, card, heading, piece_icon
from tetris.dealers.insight import PlayedGene, Population
from tetris.dealers.registry import PLUGIN
from tetris.engine.pieces import KIND
from tetris.modes.setup import MODES
from tetris.players.model import PlayerModel
from tetris.sitting import words
from tetris.sitting.display import BoardDisplay, Curves

_INNER = PANEL.inset(22)
_PLAYED_SHOWN, _GENES_SHOWN = 11, 8
_SLIDE_SECONDS = 0.15
_LAST_SECTION = PANEL.y + 450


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
    canvas: Canvas, board: BoardDisplay, style: Style, live: bool = False, model: PlayerModel | None = None
) -> None:
    """While a person plays `live`, the `model` takes the place of the population, which would give pieces away."""
    card(canvas, PANEL)
    word, colour = stance(board)
    canvas.text(word, _INNER.x, PANEL.y + 32, 22, colour, True)
    if board.steered:
        canvas.text(f"pressure {words.signed(board.pressure, 2)}", _INNER.right, PANEL.y + 34, 14, SOFT, False, RIGHT)
    canvas.paragraph(reason(board), _INNER.x, PANEL.y + 62, _INNER.width, 14, SOFT)
    _curves(canvas, board.curves, board.pieces)

    age = (style.now - board.landings[-1].at) / _SLIDE_SECONDS if style.motion and board.landings else 1
    lock, deal = board.picture.last_lock, board.picture.last_deal
    window = lock.window if lock else None
    _played(canvas, board.curves.played[-_PLAYED_SHOWN:], window, max(0, 1 - age) ** 2, style.skin)
    if live:
        _model(canvas, model)
    else:
        _population(canvas, deal.search if deal else None, style.skin)


@part
def _curves(canvas: Canvas, curves: Curves, pieces: int) -> None:
    y, span, shown = PANEL.y + 114, max(40, pieces), sampled(pieces)
    heading(canvas, "Blanks in the stack", _INNER.x, y)
    legend(canvas, {"blanks": ACCENT, "target": GOLD}, _INNER.right, y)
    top = round_ceiling(max([30, *(max(curves.blanks[i], curves.targets[i]) for i in shown)]))
    plot = Plot(canvas, Area(_INNER.x, y + 22, _INNER.width, 112), span, top)
    plot.curve([(i + 1, curves.targets[i]) for i in shown[:-1:4] + shown[-1:]], GOLD, 1.5)
    plot.curve([(i + 1, curves.blanks[i]) for i in shown], ACCENT)
    if pieces:
        plot.dot(pieces, curves.blanks[-1], TEXT)
    heading(canvas, "Pressure", _INNER.x, y + 158)
    canvas.text("above the line it hinders, below it helps", _INNER.right, y + 158, 12, SOFT, False, RIGHT)
    strip = Area(_INNER.x + AXIS_ROOM, y + 172, plot.area.width, 44)
    canvas.text("+1", strip.x - 6, strip.y + 4, 11, DIM, False, RIGHT)
    canvas.text("−1", strip.x - 6, strip.bottom - 4, 11, DIM, False, RIGHT)
    pressure_strip(canvas, strip, curves.pressures, span)


@part
def _played(canvas: Canvas, played: str, window: PlayedGene | None, slide: float, skin: Skin) -> None:
    y, step = PANEL.y + 354, _INNER.width / _PLAYED_SHOWN
    heading(canvas, "The window over the pieces played" if window else "Pieces played", _INNER.x, y)
    length = min(len(window.gene), _PLAYED_SHOWN) if window else 0
    if window:
        frame = Area(_INNER.right - length * step, y + 14, length * step, 36)
        canvas.box(frame, RAISED, 8)
        canvas.box(frame, ACCENT, 8, 1.5)
        subject = f"These {len(window.gene)}" if length > 1 else "This piece"
        effect = f"{subject} changed the blanks by {words.signed(window.measured)}"
        effect += "" if window.predicted is None else f"; it expected {words.signed(window.predicted)}"
        canvas.text(effect, _INNER.right, y + 65, 13, SOFT, False, RIGHT, _INNER.width)
    for age, piece in enumerate(reversed(played)):
        x = _INNER.right - step * (age + 0.5 - slide * (age > 0))
        piece_icon(canvas, piece, x, y + 32, 8, skin, 1 - slide * (age == 0) if age < length or not window else 0.45)


@part
def _model(canvas: Canvas, model: PlayerModel | None) -> None:
    y = _LAST_SECTION
    if not model:
        canvas.text("This dealer keeps no model of you.", _INNER.middle, y + 56, 14, DIM, False, CENTRE)
        return
    heading(canvas, "What it has learned about you", _INNER.x, y)
    canvas.text(f"from {words.counted(model.pieces, 'piece')}", _INNER.right, y, 12, SOFT, False, RIGHT)
    habits = {"Pieces well placed": 1 - model.slip, "Useful holds taken": model.hold, "Preview used": model.preview}
    for number, (habit, share) in enumerate(habits.items(), 1):
        row = y + 28 * number
        canvas.text(habit, _INNER.x, row, 14, SOFT)
        bar(canvas, Area(_INNER.x + 160, row - 4, _INNER.width - 210, 8), share, ACCENT)
        canvas.text(f"{share:.0%}", _INNER.right, row, 14, TEXT, False, RIGHT)
    canvas.text("A replay also shows the genes that it chose from.", _INNER.x, y + 119, 12, DIM)


@part
def _population(canvas: Canvas, search: Population | None, skin: Skin) -> None:
    y = _LAST_SECTION
    if not search:
        canvas.text("This dealer keeps no population.", _INNER.middle, y + 56, 14, DIM, False, CENTRE)
        return
    heading(canvas, f"Population · generation {search.generation:,}", _INNER.x, y)
    if search.misses:
        canvas.text("closer to 0 is better", _INNER.right, y, 12, SOFT, False, RIGHT)
    width = (_INNER.width - 12) / 2
    for rank, gene in enumerate(search.genes[:_GENES_SHOWN]):
        column, row = divmod(rank, _GENES_SHOWN // 2)
        area = Area(_INNER.x + column * (width + 12), y + 15 + 29 * row, width, 26)
        chosen = rank == 0 and bool(search.misses)
        canvas.box(area, faded(GOLD, 0.16) if chosen else faded(RAISED, 0.5), 6)
        step = min(36, (width - 66) / max(len(gene), 1))
        for place, piece in enumerate(filter(KIND.__contains__, gene)):
            piece_icon(canvas, piece, area.x + 6 + step * (place + 0.5), area.y + 13, step / 5, skin)
        if rank < len(search.misses):
            note = "chosen" if chosen else f"{search.misses[rank]:.2f}"
            canvas.text(note, area.right - 8, area.y + 13, 12, GOLD if chosen else SOFT, chosen, RIGHT)
