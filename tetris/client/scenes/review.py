"""A game's review: each costly move beside a better place, the best moment, and a habit."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tetris.client.app import App
from tetris.client.drawing.canvas import CENTRE, Area, Canvas, paragraph_height
from tetris.client.drawing.dealer import Pose, draw_dealer, speech_bubble
from tetris.client.drawing.page import Page
from tetris.client.drawing.theme import GOLD, HELP, HINDER, SOFT, TEXT, WELL, Colour, faded
from tetris.client.drawing.well import Well, draw_well
from tetris.client.drawing.widgets import card, heading
from tetris.client.scenes.menu import Item, Menu
from tetris.engine.pieces import KIND, Cells, cells_at
from tetris.engine.rules import Rules
from tetris.modes.picture import EMPTY, GARBAGE
from tetris.sitting import words
from tetris.sitting.display import BoardDisplay
from tetris.sitting.persona import Feeling
from tetris.sitting.position import Turn
from tetris.sitting.review.highlight import Highlight
from tetris.sitting.review.mistakes import Mistake
from tetris.sitting.review.review import MOST_PIECES, review_game
from tetris.storage.journal import Journal

_FEWEST_ROWS = 10


class _Point(NamedTuple):
    item: Item
    draw: Callable[[Canvas, Area], None]
    remark: str  # The dealer's.
    feeling: Feeling = "kind"


class Reviewing(Menu):
    title, choose_hint = "Review", "Try again from here"

    def __init__(self, app: App, journal: Journal, practise: Callable[[int, Cells], object]) -> None:
        """`practise` gets the pieces placed before a move, and a hint for that move."""
        super().__init__(app)
        self._setup = journal.header.setup
        self.review = review = review_game(self._setup.rules, journal.records)
        self._points: list[_Point] = []
        for mistake in review.mistakes:
            lock = mistake.turn.lock
            retry = partial(practise, lock.n - 1, _better_cells(mistake))
            item = Item(mistake.reason, retry, f"Piece {lock.n:,}")
            self._points.append(_Point(item, partial(self._draw_mistake, mistake), "Shall we try that one again?"))
        if not review.mistakes:
            about = "No other place for any piece would have done clearly better."
            self._add_note("No costly moves", about if review.pieces else "No piece was placed in this game.")
        if best := review.highlight:
            retry = partial(practise, best.turn.lock.n - 1, best.turn.lock.cells)
            item = Item("Best moment", retry, f"Piece {best.turn.lock.n:,}")
            self._points.append(_Point(item, partial(self._draw_best, best), "I liked this one.", "delighted"))
        if habit := review.habit:
            self._add_note("A habit to work on", habit.evidence, habit.name, habit.advice)

    def items(self) -> list[Item]:
        return [point.item for point in self._points]

    def list_area(self, page: Page) -> Area:
        return self._panes(page)[0].inset(6).cut_top(36)[1]

    def draw(self, canvas: Canvas) -> None:
        menu, detail = self._panes(canvas.page)
        pieces = "the last " * (self.review.pieces == MOST_PIECES) + words.counted(self.review.pieces, "piece")
        self.draw_title(canvas)
        listed, below = menu.cut_top(self._list_height, 10)
        card(canvas, listed)
        heading(canvas, f"{words.game_title(self._setup)} · {pieces}", menu.x + 24, menu.y + 24)
        self.draw_list(canvas)
        if (style := self.style).character and below.height > 150:
            figure, speech = below.cut_bottom(min(below.height - 64, 160), 12)
            speech_bubble(canvas, self._points[self.selected].remark, speech.centred(300, speech.height))
            draw_dealer(canvas, figure, Pose(self._points[self.selected].feeling, -0.6, (0.7, 0)), style)
        card(canvas, detail)
        self._points[self.selected].draw(canvas, detail.inset(26 if detail.width > 480 else 16))
        self.draw_footer(canvas)

    @property
    def _list_height(self) -> float:
        return 48 + len(self._points) * self.row_height

    def _panes(self, page: Page) -> tuple[Area, Area]:
        return (
            page.body.cut_top(self._list_height, 16)
            if page.tall
            else page.body.cut_left(min(400, 0.43 * page.body.width), page.gap / 2)
        )

    def _add_note(self, label: str, text: str, title: str = "", advice: str = "") -> None:
        def draw(canvas: Canvas, area: Area) -> None:
            rest = _draw_words(canvas, area, title or label, text, TEXT)
            canvas.paragraph(advice, rest.x, rest.y + 20, rest.width, 21, GOLD)

        self._points.append(
            _Point(Item(label), draw, "One thing for next time." if advice else "I have nothing to add.")
        )

    def _draw_mistake(self, mistake: Mistake, canvas: Canvas, area: Area) -> None:
        turn, better, rows = mistake.turn, _better_cells(mistake), round(mistake.cost)
        cost = f"about {words.counted(rows, 'row')}" if rows else "less than a row"
        rest = _draw_words(canvas, area, mistake.reason, f"Over the next few pieces, this costs {cost}.", TEXT)
        view = _rows_in_view(self._setup.rules, turn, turn.lock.cells, better)
        played, other = rest.grid(2, self._setup.rules.width / (len(view) + 4), 16)
        self._draw_board(canvas, played, turn, turn.lock.cells, view, "Played", HINDER)
        self._draw_board(canvas, other, turn, better, view, "Better", HELP)

    def _draw_best(self, best: Highlight, canvas: Canvas, area: Area) -> None:
        rest, cells = _draw_words(canvas, area, best.title, best.story, GOLD), best.turn.lock.cells
        view = _rows_in_view(self._setup.rules, best.turn, cells)
        self._draw_board(canvas, rest, best.turn, cells, view, "Played", GOLD)

    def _draw_board(
        self, canvas: Canvas, area: Area, turn: Turn, cells: Cells, view: range, name: str, colour: Colour
    ) -> None:
        """The stack is grey, so that the one piece stands out. Crosses mark the cells that it covers."""
        rows, cells = turn.position.rows[view.start :], tuple((x, y - view.start) for x, y in cells)
        caption, room = area.cut_bottom(24, 4)
        well = Well.fitted(canvas, replace(self._setup.rules, height=len(view)), room)
        board, style = BoardDisplay(self._setup, 0), self.style._replace(motion=False)
        board.picture.rows = ["".join(cell if cell == EMPTY else GARBAGE for cell in row) for row in rows]
        draw_well(canvas, well, board, style)
        if view.start:  # The stack goes on below.
            canvas.box(well.area.cut_bottom(2 * well.cell)[0], WELL, fade=1)
        for row in {row for _, row in cells if row < len(rows)}:
            if rows[row].count(EMPTY) == sum(y == row for _, y in cells):
                canvas.box(well.at(0, row)._replace(width=well.area.width), faded(GOLD, 0.45))
        for cell in cells:
            canvas.box(well.at(*cell).inset(-well.cell / 10), TEXT, well.cell / 6)
        for cell in cells:
            canvas.block(*well.at(*cell)[:3], style.skin.colour(turn.lock.piece), style.skin.pattern(turn.lock.piece))
        for cell in _covered(rows, cells):
            x, y, width, height = well.at(*cell).inset(well.cell * 0.3)
            canvas.line((x, y), (x + width, y + height), HINDER, well.cell / 9)
            canvas.line((x + width, y), (x, y + height), HINDER, well.cell / 9)
        canvas.text(name, caption.middle, well.floor + 24, 19, colour, True, CENTRE)


def _rows_in_view(rules: Rules, turn: Turn, *places: Cells) -> range:
    """The top of the stack, down to a little below whatever the piece touches or covers."""
    rows = turn.position.rows
    touched = [row for cells in places for _, row in (*cells, *_covered(rows, cells))]
    top = min(max(max(touched) + 4, len(rows) + 3, _FEWEST_ROWS), rules.height)
    return range(max(min(min(touched) - 3, top - _FEWEST_ROWS), 0), top)


def _draw_words(canvas: Canvas, area: Area, title: str, text: str, colour: Colour) -> Area:
    """Returns the room that is left."""
    canvas.text(title, area.x, area.y + 14, 26, colour, True, width=area.width)
    canvas.paragraph(text, area.x, area.y + 50, area.width, 17, SOFT)
    return area.cut_top(44 + paragraph_height(text, 17, area.width))[1]


def _better_cells(mistake: Mistake) -> Cells:
    return cells_at(KIND[mistake.turn.lock.piece], *mistake.better)


def _covered(rows: tuple[str, ...], cells: Cells) -> list[tuple[int, int]]:
    """The empty cells under a piece that were open from above."""
    covered = []
    for column, lowest in dict(sorted(cells, reverse=True)).items():
        height = max((number + 1 for number, row in enumerate(rows) if row[column] != EMPTY), default=0)
        covered += [(column, row) for row in range(height, lowest)]
    return covered
