"""How a game came out: its last board and the dealer's story, and the figures beside them."""

from math import ceil

from tetris.client.drawing.canvas import LEFT, RIGHT, Area, Canvas, paragraph_height, part
from tetris.client.drawing.charts import stack_chart
from tetris.client.drawing.dealer import Pose, draw_dealer, speech_bubble
from tetris.client.drawing.journey import draw_trail
from tetris.client.drawing.match import draw_small_boards
from tetris.client.drawing.scenery import rim_of, scenery_for
from tetris.client.drawing.theme import ACCENT, DIM, GOLD, SOFT, TEXT, Style
from tetris.client.drawing.well import Well, draw_well
from tetris.client.drawing.widgets import card, figure, fitting, heading
from tetris.modes.matches import places
from tetris.modes.worlds import world_at
from tetris.sitting import words
from tetris.sitting.display import Curves, GameDisplay
from tetris.sitting.outcome import Outcome
from tetris.sitting.sitting import Sitting

_FIGURE_HEIGHT, _FIGURES_ACROSS = 44, 4
_TRAIL_HEIGHT, _LOWEST_CHART, _HIGHEST_CHART = 76, 90, 190
_STORY_BESIDE_WELL = 520  # In a narrower room it goes above.
_PERFORMANCE = "Performance is the level, from 1 to 30, that this play was worth."


def draw_last_board(canvas: Canvas, display: GameDisplay, style: Style, room: Area, story: str, pose: Pose) -> None:
    """With the dealer, if it has a story to tell."""
    if story and room.width >= _STORY_BESIDE_WELL:
        corner, room = room.centred(780, room.height).cut_right(min(0.46 * room.width, 340), 20)
        size = 18 if corner.width > 300 else 16
        height = paragraph_height(story, size, corner.width - 28) + 24
        bubble, face = corner.centred(corner.width, height + 220).cut_top(height, 16)
        speech_bubble(canvas, story, bubble, size)
        draw_dealer(canvas, face, pose, style)
    elif story:
        bubble, room = room.cut_top(paragraph_height(story, 15, room.width - 28) + 24, 16)
        speech_bubble(canvas, story, bubble, 15, 0.82)
        face, room = room.cut_right(0.36 * room.width, 8)
        draw_dealer(canvas, face.cut_top(face.width)[0], pose, style)
    well = Well.fitted(canvas, display.setup.rules, room.inset(8))
    draw_well(canvas, well, display.boards[0], style, rim=rim_of(scenery_for(display)))


def draw_last_boards(canvas: Canvas, display: GameDisplay, style: Style, room: Area) -> None:
    """Of a match, over each person's figures."""
    people = [number for number, board in enumerate(display.boards) if not board.seat.bot]
    for number in reversed(people):
        values = display.final_figures(number)
        area, room = room.cut_bottom(_grid_height(values) + 42, 8)
        card(canvas, area)
        canvas.text(display.boards[number].name, area.x + 16, area.y + 19, 15, TEXT, True, width=area.width - 32)
        _grid(canvas, values, area.inset(16).cut_top(20)[1])
    draw_small_boards(canvas, display, display.boards, style, room)


def draw_solo_result(canvas: Canvas, sitting: Sitting, outcome: Outcome, area: Area) -> None:
    """The trail of levels and the chart appear if there is room."""
    display, performance, result = sitting.display, outcome.end.results[0].performance, sitting.consequence
    line, area = area.cut_top(32, 10)
    size = fitting(result, 24, line.width - 120 * outcome.new_record)
    canvas.text(result, line.x, line.centre[1], size, GOLD if outcome.won else ACCENT, True)
    if outcome.new_record:
        canvas.text("★ New record", line.right, line.centre[1], 15, GOLD, True, RIGHT)
    values = {"Performance": f"{performance:.1f}"} if performance and "Performance" not in result else {}
    values |= display.final_figures()
    grid, area = area.cut_top(_grid_height(values), 0 if performance else 10)
    _grid(canvas, values, grid)
    if performance:
        line, area = area.cut_top(16, 10)
        canvas.text(_PERFORMANCE, line.x, line.centre[1], fitting(_PERFORMANCE, 12, line.width, False), DIM)
    if (rating := sitting.next_rating) and area.height >= _TRAIL_HEIGHT:
        trail, area = area.cut_top(_TRAIL_HEIGHT, 8)
        world = world_at(rating.level)
        heading(canvas, world.name, trail.x, trail.y + 10)
        draw_trail(canvas, world, trail.cut_top(24)[1], rating.level)
    if area.height >= _LOWEST_CHART and display.boards[0].pieces:
        _chart(
            canvas,
            area.cut_top(min(area.height, _HIGHEST_CHART))[0],
            display.boards[0].curves,
            display.setup.rules.height,
        )


def draw_ranking(canvas: Canvas, display: GameDisplay, outcome: Outcome, area: Area) -> Area:
    """Returns the room that is left."""
    end, scores, step = outcome.end, display.scores, min(38, area.height / len(display.boards))
    for row, (place, number) in enumerate(sorted((place, n) for n, place in enumerate(places(scores)))):
        board, y = display.boards[number], area.y + step * (row + 0.5)
        person = not board.seat.bot
        colour = GOLD if number == end.winner else TEXT if person else SOFT
        pace = 1000 * end.results[number].pieces / max(end.time, 1)
        canvas.text(words.ordinal(place), area.x, y, 16, colour, True)
        canvas.text(board.name, area.x + 40, y, 16, colour, person, width=area.width - 224)
        canvas.text(words.counted(scores[number], display.mode.unit), area.right - 104, y, 16, colour, person, RIGHT)
        canvas.text(f"{pace:.2f} pieces/s", area.right, y, 13, DIM, False, RIGHT)
    return area.cut_top(step * len(scores))[1]


def _grid_height(values: dict[str, str]) -> float:
    return _FIGURE_HEIGHT * ceil(len(values) / _FIGURES_ACROSS)


def _grid(canvas: Canvas, values: dict[str, str], area: Area) -> None:
    columns = area.columns(_FIGURES_ACROSS, 8)
    for number, (name, value) in enumerate(values.items()):
        row, column = divmod(number, _FIGURES_ACROSS)
        figure(canvas, name, value, columns[column].x, area.y + 6 + _FIGURE_HEIGHT * row, columns[0].width, LEFT, 18)


@part
def _chart(canvas: Canvas, area: Area, curves: Curves, rows: int) -> None:
    stack_chart(canvas, area, curves.heights, curves.pressures, rows)
