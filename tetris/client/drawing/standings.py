"""Who leads a match: a race's track, or the score of rounds. Each draws at the top of a room and returns the rest."""

from tetris.client.drawing.canvas import CENTRE, RIGHT, Area, Canvas, paragraph_height, part
from tetris.client.drawing.theme import ACCENT, DIM, GOLD, RAISED, SOFT, TEXT, faded
from tetris.client.drawing.widgets import bar, card, fitting, heading
from tetris.modes.matches import places
from tetris.modes.setup import BALANCINGS, Match
from tetris.sitting import words
from tetris.sitting.display import GameDisplay

_LANE, _GAP = 25, 12
_NAMES_BESIDE_LANES = 330  # In a narrower track, each stands over its own.


def terms(display: GameDisplay) -> Match:
    assert display.setup.match
    return display.setup.match


def draw_track(canvas: Canvas, display: GameDisplay, room: Area) -> Area:
    match, ranks = terms(display), places(scores := display.scores)
    notes = [f"Help: {BALANCINGS[display.setup.mode][match.balancing]}."] * (match.balancing != "none")
    notes += ["Rivals change their skill to stay close."] * bool(match.scripted)
    note, inner = " ".join(notes) or "Help is off.", room.inset(14)
    area, rest = room.cut_top(56 + _LANE * len(ranks) + paragraph_height(note, 12, inner.width), _GAP)
    card(canvas, area)
    title = f"Race to {words.counted(match.goal, 'line')}"
    canvas.text(title, inner.x, area.y + 23, fitting(title, 17, inner.width - 50), TEXT, True)
    canvas.text(words.duration(display.time), inner.right, area.y + 23, 15, SOFT, False, RIGHT)
    for row, number in enumerate(sorted(range(len(ranks)), key=ranks.__getitem__)):
        board, lane = display.boards[number], inner._replace(y=area.y + 52 + _LANE * row, height=10)
        _lane(canvas, lane, board.name, ranks[number], scores[number], match.goal, not board.seat.bot)
    canvas.paragraph(note, inner.x, area.y + 54 + _LANE * len(ranks), inner.width, 12, DIM)
    return rest


@part
def _lane(canvas: Canvas, lane: Area, name: str, place: int, lines: int, goal: int, person: bool) -> None:
    if lane.width >= _NAMES_BESIDE_LANES:
        names, track = 120.0, Area(lane.x + 158, lane.y - 5, lane.width - 194, lane.height)
        canvas.box(Area(track.right + 2, lane.y - _LANE / 2, 2, _LANE), GOLD)
    else:
        names, track = lane.width - 62, lane._replace(y=lane.y + 9, height=4)
    canvas.text(words.ordinal(place), lane.x, lane.y, 13, GOLD if place == 1 and lines else DIM, True)
    canvas.text(name, lane.x + 32, lane.y, 14, TEXT if person else SOFT, person, width=names)
    bar(canvas, track, lines / goal, ACCENT if person else faded(DIM, 0.8))
    canvas.text(str(lines), lane.right, lane.y, 14, TEXT if person else SOFT, person, RIGHT)


def draw_rounds(canvas: Canvas, display: GameDisplay, room: Area) -> Area:
    match, first, inner = terms(display), display.boards[0], room.inset(16)
    about = words.sentence(BALANCINGS[display.setup.mode][match.balancing]) + "."
    if delay := first.number("lock_delay"):
        about += f"\nPieces lock in {delay / 1000:g} s."
    area, rest = room.cut_top(176 + paragraph_height(about, 13, inner.width), _GAP)
    card(canvas, area)
    heading(canvas, f"Round {first.number('round', 1):g} · first to {match.goal}", area.middle, area.y + 22, CENTRE)
    canvas.text(words.duration(display.time), area.middle, area.y + 116, 14, SOFT, False, CENTRE)
    canvas.text("–", area.middle, area.y + 64, 30, DIM, True, CENTRE)
    reach = min(70, 0.31 * inner.width)
    for wins, x in zip(display.scores, (area.middle - reach, area.middle + reach), strict=True):
        canvas.text(str(wins), x, area.y + 64, 50, TEXT, True, CENTRE)
        bar(canvas, Area(x - 0.6 * reach, area.y + 94, 1.2 * reach, 7), wins / match.goal, GOLD)
    canvas.box(inner._replace(y=area.y + 132, height=1), RAISED)
    heading(canvas, "Help is off" if match.balancing == "none" else "Help is on", inner.x, area.y + 151)
    canvas.paragraph(about, inner.x, area.y + 173, inner.width, 13, SOFT)
    return rest
