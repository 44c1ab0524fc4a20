"""A match on the page: the players' wells at full size, and beside them the race or the score of rounds."""

from collections.abc import Sequence
from math import ceil

from tetris.client.drawing.canvas import CENTRE, LEFT, RIGHT, WIDTH, Area, Canvas, part
from tetris.client.drawing.hud import CALLOUT_SECONDS, NEUTRAL_PRESSURE, tray
from tetris.client.drawing.theme import ACCENT, DANGER, DIM, GOLD, HELP, HINDER, RAISED, SOFT, TEXT, WELL, Colour, faded
from tetris.client.drawing.well import Style, Well, draw_stack, draw_well
from tetris.client.drawing.widgets import bar, card, figure, heading
from tetris.modes.matches import places
from tetris.modes.setup import BALANCINGS, MATCH_MODES, Match
from tetris.sitting import words
from tetris.sitting.display import BoardDisplay, GameDisplay

_STATION = Area(24, 52, 448, 580)
_COLUMN, _GAP, _LANE = 74, 12, 25
_SHARED = Area(_STATION.right + 16, 20, WIDTH - 2 * (_STATION.right + 16), 652)
SPARE = Area(_SHARED.x + 8, 400, _SHARED.width - 16, 270)  # Free in versus.
_TRACKS = {"easy": HELP, "medium": SOFT, "hard": HINDER}

Notes = list[tuple[str, Colour]]


def terms(display: GameDisplay) -> Match:
    assert display.setup.match
    return display.setup.match


def is_duel(display: GameDisplay) -> bool:
    return MATCH_MODES[display.setup.mode].duel


def help_notes(board: BoardDisplay) -> Notes:
    """All that is being done for, or against, this board."""
    shown, notes = board.picture.adjustments, Notes()
    if "skill" in shown:
        notes.append((f"Skill {board.number('skill'):.0%}", DIM))
    heeded = board.steered or board.pressure  # A dealer named on the command line may ignore the balancer.
    if heeded and abs(kindness := board.number("help")) >= NEUTRAL_PRESSURE:
        notes.append(("Kind pieces", HELP) if kindness > 0 else ("Hard pieces", HINDER))
    if heeded and (track := str(shown.get("track"))) in _TRACKS:
        notes.append((f"{words.sentence(track)} track", _TRACKS[track]))
    for name, text in (("pace", "Pace"), ("weight", "Sends garbage")):
        if (factor := board.number(name, 1)) != 1:
            notes.append((f"{text} ×{factor:g}", HELP if factor > 1 else HINDER))
    return notes


def _unhelped(display: GameDisplay) -> str:
    return "The same pieces for all" if display.boards[0].dealer.plain else f"Dealer: {display.setup.dealer[-30:]}"


def draw_match(canvas: Canvas, display: GameDisplay, style: Style) -> list[Well]:
    """Returns where the wells went."""
    people = sum(not board.seat.bot for board in display.boards)
    large = 2 if is_duel(display) or people > 1 else 1
    ranks = places(display.scores)
    wells = [
        _station(canvas, display, number, ranks[number], style, _STATION._replace(x=x))
        for number, x in enumerate((_STATION.x, _SHARED.right + 16)[:large])
    ]
    room = _SHARED if large == 2 else Area(_SHARED.x + 16, _SHARED.y, WIDTH - _SHARED.x - 40, _SHARED.height)
    if is_duel(display):
        _rounds(canvas, display, room)
        return wells
    top = _track(canvas, display, ranks, room) + 8
    return wells + draw_small_boards(
        canvas, display, display.boards[large:], style, room._replace(y=top, height=room.bottom - top)
    )


def draw_small_boards(
    canvas: Canvas, display: GameDisplay, boards: Sequence[BoardDisplay], style: Style, room: Area
) -> list[Well]:
    """In one row or two, whichever makes them larger, each over its name and its help."""
    if not boards:
        return []

    def fitted(rows: int, number: int = 0) -> tuple[Well, float]:
        across = ceil(len(boards) / rows)
        row, column = divmod(number, across)
        width, height = room.width / across, room.height / rows
        x = room.middle + width * (column - min(across, len(boards) - row * across) / 2)
        return Well.fitted(
            canvas, display.setup.rules, Area(x + 7, room.y + row * height, width - 14, height - 40)
        ), width

    rows, wells = max((1, 2), key=lambda rows: fitted(rows)[0].cell), []
    for number, board in enumerate(boards):
        well, width = fitted(rows, number)
        _well(canvas, display, board, well, style)
        x = well.area.middle
        canvas.text(board.name, x, well.floor + 16, 14, TEXT, True, CENTRE, width - 4)
        for text, colour in help_notes(board)[:1]:
            canvas.text(text, x, well.floor + 34, 12, colour, False, CENTRE, width - 4)
        wells.append(well)
    return wells


def _station(canvas: Canvas, display: GameDisplay, number: int, place: int, style: Style, room: Area) -> Well:
    board, rules, side = display.boards[number], display.setup.rules, _COLUMN + _GAP
    well = Well.fitted(canvas, rules, room._replace(x=room.x + side, width=room.width - 2 * side))
    picture, top = board.picture, room.y + 50
    left = Area(well.x - side, top, _COLUMN, room.bottom - top)
    right = left._replace(x=well.area.right + _GAP)
    canvas.text(board.name, room.x, 34, 22, TEXT, True, width=210)
    if (callout := board.callout) and style.now - callout.at < CALLOUT_SECONDS:
        text = " · ".join(callout.lines[-2:])
        canvas.text(text, room.right, 35, 17, GOLD if callout.special else SOFT, True, RIGHT, 230)
    if rules.hold:
        tray(canvas, "Hold", picture.held or "", 1, left, style.skin, 1 if picture.can_hold else 0.3)
    if rules.preview:
        tray(canvas, "Next", picture.shown[1:], rules.preview, right, style.skin, 1)
    waiting = int(board.number("waiting"))
    first = {"Incoming": str(waiting)} if is_duel(display) else {"Place": words.ordinal(place)}
    for row, (name, value) in enumerate((first | {"Lines": str(board.lines)}).items()):
        figure(canvas, name, value, left.right - 4, left.bottom - 96 + 58 * row, _COLUMN, RIGHT, 26)
    speed = f"{board.number('speed', display.setup.speed):g}"
    figure(canvas, "Speed", speed, right.x, right.bottom - 38, _COLUMN, LEFT, 26)
    if waiting > 0:
        height = min(waiting, well.rows) * well.cell
        canvas.box(Area(well.x - 10, well.floor - height, 6, height), DANGER, 3)
    _well(canvas, display, board, well, style)
    notes = help_notes(board) or [
        (_unhelped(display) if terms(display).balancing == "none" else "No help just now", DIM)
    ]
    for index, (text, colour) in enumerate(notes):
        x = room.middle + 170 * (index - (len(notes) - 1) / 2)
        canvas.text(text, x, room.bottom + 24, 16, colour, colour != DIM, CENTRE)
    return well


def _well(canvas: Canvas, display: GameDisplay, board: BoardDisplay, well: Well, style: Style) -> None:
    """While a board waits, the stack that it had stays in view, under the reason and a count."""
    draw_well(canvas, well, board, style)
    if display.end or (wait := board.number("resumes") - display.time) <= 0:
        return
    draw_stack(canvas, well, board.last_stack, style.skin, 0.3)
    news, colour = "Topped out", HINDER
    if display.last_round:
        winner = display.last_round.winner
        won = winner == board.picture.board
        news, colour = ("Round drawn", SOFT) if winner is None else ("Round won", GOLD) if won else ("Round lost", SOFT)
    area = well.area
    size, y = min(26, area.width / 7), area.y + area.height * 0.4
    canvas.box(Area(area.x, y - 1.3 * size, area.width, 4.8 * size), faded(WELL, 0.88))
    canvas.text(news, area.middle, y, size, colour, True, CENTRE)
    canvas.text(str(ceil(wait / 1000)), area.middle, y + 2 * size, 2 * size, TEXT, True, CENTRE)


def _track(canvas: Canvas, display: GameDisplay, ranks: list[int], room: Area) -> float:
    """Returns where it ends."""
    match = terms(display)
    notes = [f"Help: {BALANCINGS[display.setup.mode][match.balancing]}."] * (match.balancing != "none")
    notes += ["Rivals change their skill to stay close."] * bool(match.scripted)
    note = " ".join(notes) or "Help is off."
    area = room._replace(height=(111 if room.width < 500 else 76) + _LANE * len(ranks))
    card(canvas, area)
    inner = area.inset(16)
    canvas.text(f"Race to {words.counted(match.goal, 'line')}", inner.x, area.y + 24, 17, TEXT, True)
    canvas.text(words.duration(display.time), inner.right, area.y + 24, 17, SOFT, False, RIGHT)
    for number, (board, place) in enumerate(zip(display.boards, ranks, strict=True)):
        lane = inner._replace(y=area.y + 54 + _LANE * number, height=10)
        _lane(canvas, lane, board.name, place, board.lines, match.goal, not board.seat.bot)
    canvas.paragraph(note, inner.x, area.y + 56 + _LANE * len(ranks), inner.width, 12, DIM)
    return area.bottom


@part
def _lane(canvas: Canvas, lane: Area, name: str, place: int, lines: int, goal: int, person: bool) -> None:
    names = min(130, lane.width * 0.35)
    canvas.text(words.ordinal(place), lane.x, lane.y, 13, GOLD if place == 1 and lines else DIM, True)
    canvas.text(name, lane.x + 34, lane.y, 14, TEXT if person else SOFT, person, width=names - 4)
    track = Area(lane.x + 34 + names, lane.y - 5, lane.width - 70 - names, lane.height)
    bar(canvas, track, lines / goal, ACCENT if person else faded(DIM, 0.8))
    canvas.box(Area(track.right + 2, lane.y - _LANE / 2, 2, _LANE), GOLD)
    canvas.text(str(lines), lane.right, lane.y, 14, TEXT if person else SOFT, person, RIGHT)


def _rounds(canvas: Canvas, display: GameDisplay, room: Area) -> None:
    match, first = terms(display), display.boards[0]
    area = room._replace(y=_STATION.y + 50, height=280)
    card(canvas, area)
    inner = area.inset(18)
    canvas.text(words.duration(display.time), area.middle, 35, 17, SOFT, False, CENTRE)
    heading(canvas, f"Round {first.number('round', 1):g} · first to {match.goal}", area.middle, area.y + 26, CENTRE)
    canvas.text("–", area.middle, area.y + 78, 40, DIM, True, CENTRE)
    for wins, x in zip(display.scores, (area.middle - 70, area.middle + 70), strict=True):
        canvas.text(str(wins), x, area.y + 78, 56, TEXT, True, CENTRE)
        bar(canvas, Area(x - 45, area.y + 116, 90, 8), wins / match.goal, GOLD)
    canvas.box(inner._replace(y=area.y + 148, height=1), RAISED)
    heading(canvas, "Help is off" if match.balancing == "none" else "Help is on", inner.x, area.y + 174)
    about = words.sentence(BALANCINGS[display.setup.mode][match.balancing]) + "."
    canvas.paragraph(about, inner.x, area.y + 200, inner.width, 14, SOFT)
    if delay := first.number("lock_delay"):
        canvas.text(f"Pieces lock after {delay:.0f} ms", inner.x, area.bottom - 26, 14, DIM)
