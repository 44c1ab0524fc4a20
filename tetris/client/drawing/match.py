"""A match on the page: the players' wells at full size, and beside them the race or the score of rounds."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from tetris.client.drawing.canvas import CENTRE, LEFT, Area, Canvas, measure
from tetris.client.drawing.effects import draw_attack
from tetris.client.drawing.hud import draw_hold, draw_queue
from tetris.client.drawing.scenery import rim_of, scenery_for
from tetris.client.drawing.standings import draw_rounds, draw_track, terms
from tetris.client.drawing.theme import DANGER, DIM, GOLD, HELP, HINDER, SOFT, TEXT, WELL, Colour, Style, faded
from tetris.client.drawing.well import Well, draw_stack, draw_well
from tetris.client.drawing.well_shape import SPAWN_ROWS
from tetris.client.drawing.widgets import card, figure, fitting
from tetris.engine.rules import Rules
from tetris.modes.matches import places
from tetris.modes.setup import MATCH_MODES
from tetris.sitting import words
from tetris.sitting.display import BoardDisplay, GameDisplay
from tetris.sitting.persona import NEUTRAL_PRESSURE

_COLUMN, _GAP, _NARROWEST_MIDDLE = 74, 12, 176
_NAME_HEIGHT, _NOTES_HEIGHT, _CAPTION_HEIGHT, _SHORTEST_COLUMN = 30, 30, 40, 480
_TRACKS = {"easy": HELP, "medium": SOFT, "hard": HINDER}

Notes = list[tuple[str, Colour]]


class MatchPlaces(NamedTuple):
    wells: list[Well]
    spare: Area | None  # What a duel leaves free.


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


def draw_match(canvas: Canvas, display: GameDisplay, style: Style, room: Area) -> MatchPlaces:
    """Each person's board is large, and so is an opponent's unless the page is tall."""
    duel, tall = is_duel(display), canvas.page.tall
    standings = draw_rounds if duel else draw_track
    large = 2 if sum(not board.seat.bot for board in display.boards) > 1 or (duel and not tall) else 1
    rules = display.setup.rules
    wanted = (room.height - 60) * rules.width / (rules.height + SPAWN_ROWS) + 2 * (_COLUMN + _GAP)
    if tall and large == 2:
        rest = standings(canvas, display, room)
        pair, rest = rest.cut_top(0.7 * rest.height, _GAP)
        stations = pair.columns(2, _GAP)
    elif tall:
        rest = standings(canvas, display, room)
        rest, station = rest.cut_right(0.27 * rest.width, _GAP)
        stations = [station]
    elif large == 2:
        width = min(wanted, (room.width - _NARROWEST_MIDDLE) / 2 - _GAP)
        room = room.centred(2 * width + 380, room.height)
        left, rest = room.cut_left(width, _GAP)
        right, rest = rest.cut_right(width, _GAP)
        stations, rest = [left, right], standings(canvas, display, rest)
    else:
        station, rest = room.cut_left(min(wanted + 40, room.width / 2), _GAP)
        stations, rest = [station], standings(canvas, display, rest)
    wells = [_station(canvas, display, number, style, area) for number, area in enumerate(stations)]
    wells += draw_small_boards(canvas, display, display.boards[large:], style, rest)
    for sender, target in ((0, 1), (1, 0)) if duel else ():
        draw_attack(canvas, wells[sender], wells[target], display.boards[target], style)
    return MatchPlaces(wells, rest if duel and large == 2 else None)


def draw_small_boards(
    canvas: Canvas, display: GameDisplay, boards: Sequence[BoardDisplay], style: Style, room: Area
) -> list[Well]:
    """In as many rows as makes them largest, each over its name and its help."""
    if not boards:
        return []
    best = _arranged(canvas.scale, display.setup.rules, len(boards), room)
    for board, (well, width) in zip(boards, best, strict=True):
        _well(canvas, display, board, well, style)
        x, size = well.area.middle, max(9, fitting(board.name, 14, width))
        canvas.text(board.name, x, well.floor + 16, size, TEXT, True, CENTRE, width)
        for text, colour in help_notes(board)[:1]:
            canvas.text(text, x, well.floor + 32, fitting(text, 12, width, False), colour, False, CENTRE)
    return [well for well, _ in best]


@lru_cache(maxsize=8)
def _arranged(scale: float, rules: Rules, count: int, room: Area) -> list[tuple[Well, float]]:
    """Each well, and the width of its caption."""

    def in_rows(rows: int) -> list[tuple[Well, float]]:
        across = ceil(count / rows)
        width, height, wells = room.width / across, room.height / rows, []
        for row, column in (divmod(number, across) for number in range(count)):
            x = room.middle + width * (column - min(across, count - row * across) / 2)
            area = Area(x + 7, room.y + row * height, width - 14, height - _CAPTION_HEIGHT)
            wells.append((Well.at_scale(scale, rules, area), width - 4))
        return wells

    return max(map(in_rows, range(1, count + 1)), key=lambda wells: wells[0][0].cell)


def _station(canvas: Canvas, display: GameDisplay, number: int, style: Style, room: Area) -> Well:
    """The hold goes to the left of the well, unless that would make the well smaller."""
    column = min(_COLUMN, room.width / 5)
    board, rules, side = display.boards[number], display.setup.rules, column + _GAP
    inner = room.cut_top(_NAME_HEIGHT)[1].cut_bottom(_NOTES_HEIGHT)[1]
    middle = inner.cut_right(side)[1].cut_left(8)[1]
    well, flanked = Well.fitted(canvas, rules, middle), Well.fitted(canvas, rules, middle.cut_left(side - 8)[1])
    well = flanked if flanked.cell == well.cell else well
    right = inner.centred(column, max(well.area.height, _SHORTEST_COLUMN))._replace(x=well.area.right + _GAP)
    right = right._replace(y=max(right.y, well.floor - right.height))
    left = right._replace(x=well.x - side) if well is flanked else None
    x, top = (left or well).x, min(right.y, well.area.y - SPAWN_ROWS * well.cell)
    canvas.text(board.name, x, top - 16, 22, TEXT, True, width=room.right - x)
    right = draw_queue(canvas, board, style.skin, right, 0.35 * right.height)
    rest = draw_hold(canvas, board, style.skin, left or right)
    _figures(canvas, display, number, rest)
    _well(canvas, display, board, well, style)
    off = terms(display).balancing == "none"
    notes = help_notes(board) or [(_unhelped(display) if off else "No help just now", SOFT)]
    _notes(canvas, notes, room._replace(y=rest.bottom + 20))
    return well


def _figures(canvas: Canvas, display: GameDisplay, number: int, column: Area) -> None:
    board, place = display.boards[number], words.ordinal(places(display.scores)[number])
    values = {"Incoming": f"{board.number('waiting'):.0f}"} if is_duel(display) else {"Place": place}
    values |= {"Lines": str(board.lines), "Speed": f"{board.number('speed', display.setup.speed):g}"}
    values = dict([*(values | display.live_figures(number)).items()][: int(column.height - 10) // 48])
    area = column.cut_bottom(48 * len(values) + 10)[0]
    card(canvas, area)
    for row, (name, value) in enumerate(values.items()):
        figure(canvas, name, value, area.middle, area.y + 18 + 48 * row, area.width - 6, CENTRE, 20)


def _notes(canvas: Canvas, notes: Notes, line: Area) -> None:
    joined = "    ".join(text for text, _ in notes)
    size = fitting(joined, 15, line.width)
    x = line.middle - measure(joined, size, True) / 2
    for text, colour in notes:
        canvas.text(text, x, line.y, size, colour, True, LEFT)
        x += measure(f"{text}    ", size, True)


def _well(canvas: Canvas, display: GameDisplay, board: BoardDisplay, well: Well, style: Style) -> None:
    """While a board waits, the stack that it had stays in view, under the reason and a count."""
    if (waiting := board.number("waiting")) > 0:
        height = min(waiting, well.rows) * well.cell
        canvas.box(Area(well.x - 11, well.floor - height, 6, height), DANGER, 3)
    draw_well(
        canvas, well, board, style, rim=rim_of(scenery_for(display)), marked=style.character and not board.seat.bot
    )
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
