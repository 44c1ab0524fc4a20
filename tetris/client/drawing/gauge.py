"""The dealer's corner beside the well: what it is doing, how it looks, and what it says."""

from tetris.client.drawing.canvas import CENTRE, RIGHT, Area, Canvas, part
from tetris.client.drawing.dealer import draw_dealer, pose_of, speech_bubble
from tetris.client.drawing.theme import ACCENT, DIM, HELP, HINDER, RAISED, SOFT, TEXT, Colour, Style
from tetris.client.drawing.widgets import card, fitting
from tetris.sitting.display import BoardDisplay
from tetris.sitting.persona import NEUTRAL_PRESSURE

GAUGE_HEIGHT = 66
_BUBBLE_HEIGHT, _SMALLEST_FACE = 62, 56


def stance(board: BoardDisplay) -> tuple[str, Colour]:
    if not board.steered and not board.pressure:
        deal = board.picture.last_deal
        return ("Evolving", ACCENT) if deal and deal.search else ("Not steering", DIM)
    if abs(board.pressure) < NEUTRAL_PRESSURE:
        return "Neutral", SOFT
    return ("Hindering", HINDER) if board.pressure > 0 else ("Helping", HELP)


def draw_corner(canvas: Canvas, board: BoardDisplay, style: Style, room: Area) -> None:
    """From the bottom up, as far as the room allows: the gauge, the dealer and its words."""
    if room.height < GAUGE_HEIGHT:
        return
    gauge, above = room.cut_bottom(GAUGE_HEIGHT, 2)
    _gauge(canvas, *stance(board), round(board.pressure, 2), gauge)
    size = min(0.9 * above.width, max(above.height - _BUBBLE_HEIGHT, min(above.height, _SMALLEST_FACE)))
    if not style.character or size < _SMALLEST_FACE:
        return
    face, above = above.cut_bottom(size, 4)
    draw_dealer(canvas, face, pose_of(board, style), style)
    if (remark := board.persona.remark(style.now)) and above.height >= _BUBBLE_HEIGHT - 5:
        speech_bubble(canvas, remark.text, above, 15 if above.width > 140 else 13)


@part
def _gauge(canvas: Canvas, word: str, colour: Colour, pressure: float, area: Area) -> None:
    card(canvas, area)
    inner = area.inset(12)
    canvas.text(word, inner.middle, area.y + 18, fitting(word, 17, inner.width), colour, True, CENTRE)
    track = Area(inner.x, area.y + 35, inner.width, 7)
    reach = min(max(pressure, -1), 1) * (track.width / 2 - 2)
    canvas.box(track, RAISED, 4)
    canvas.box(Area(track.middle + min(reach, 0), track.y, abs(reach), track.height), colour)
    canvas.box(Area(track.middle + reach - 2, track.y - 3, 4, 13), TEXT, 2)
    canvas.text("help", track.x, area.y + 54, 11, DIM)
    canvas.text("hinder", track.right, area.y + 54, 11, DIM, False, RIGHT)
