"""A game's review: each costly move beside a better place, the best moment, and a habit."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from tetris.client.app import App
from tetris.client.drawing.canvas import CENTRE, Area, Canvas, paragraph_height
from tetris.client.drawing.page import Page
from tetris.client.drawing.theme import GOLD, HELP, HINDER, SOFT, TEXT, Colour, faded
from tetris.client.drawing.well import Well, draw_well
from tetris.client.drawing.widgets import card, heading
from tetris.client.scenes.menu import Item, Menu
from tetris.engine.pieces import KIND, Cells, cells_at
from tetris.modes.picture import EMPTY, GARBAGE
from tetris.sitting import words
from tetris.sitting.display import BoardDisplay, Piece
from tetris.sitting.position import Turn
from tetris.sitting.review.highlight import Highlight
from tetris.sitting.review.mistakes import Mistake
from tetris.sitting.review.review import MOST_PIECES, review_game
from tetris.storage.journal import Journal

_FEWEST_ROWS = 10


class Reviewing(Menu):
    title, choose_hint = "Review", "Try again from here"

    def __init__(self, app: App, journal: Journal, practise: Callable[[int, Cells], object]) -> None:
        """`practise` gets the pieces placed before a move, and a hint for that move."""
        super().__init__(app)
        self._setup = journal.header.setup
        self.review = review = review_game(self._setup.rules, journal.records)
        self._pages: list[tuple[Item, Callable[[Canvas, Area], None]]] = []
        for mistake in review.mistakes:
            lock = mistake.turn.lock
            retry = partial(practise, lock.n - 1, _better_cells(mistake))
            self._pages.append((Item(mistake.reason, retry, f"Piece {lock.n:,}"), partial(self._draw_mistake, mistake)))
        if not review.mistakes:
            about = "No other place for any piece would have done clearly better."
            self._add_note("No costly moves", about if review.pieces else "No piece was placed in this game.")
        if best := review.highlight:
            retry = partial(practise, best.turn.lock.n - 1, best.turn.lock.cells)
            self._pages.append(
                (Item("Best moment", retry, f"Piece {best.turn.lock.n:,}"), partial(self._draw_best, best))
            )
        if habit := review.habit:
            self._add_note("A habit to work on", habit.evidence, habit.name, habit.advice)

    def items(self) -> list[Item]:
        return [item for item, _ in self._pages]

    def list_area(self, page: Page) -> Area:
        return self._panes(page)[0].cut_top(34)[1]

    def draw(self, canvas: Canvas) -> None:
        menu, detail = self._panes(canvas.page)
        pieces = "the last " * (self.review.pieces == MOST_PIECES) + words.counted(self.review.pieces, "piece")
        self.draw_title(canvas)
        heading(canvas, f"{words.game_title(self._setup)} · {pieces}", menu.x + 18, menu.y + 12)
        self.draw_list(canvas)
        card(canvas, detail)
        self._pages[self.selected][1](canvas, detail.inset(26 if detail.width > 480 else 16))
        self.draw_footer(canvas)

    def _panes(self, page: Page) -> tuple[Area, Area]:
        return page.body.cut_top(40 + 5 * self.row_height, 16) if page.tall else page.body.cut_left(350, page.gap / 2)

    def _add_note(self, label: str, text: str, title: str = "", advice: str = "") -> None:
        def draw(canvas: Canvas, area: Area) -> None:
            rest = _draw_words(canvas, area, title or label, text, TEXT)
            canvas.paragraph(advice, rest.x, rest.y + 20, rest.width, 21, GOLD)

        self._pages.append((Item(label), draw))

    def _draw_mistake(self, mistake: Mistake, canvas: Canvas, area: Area) -> None:
        turn, better, rows = mistake.turn, _better_cells(mistake), round(mistake.cost)
        cost = f"about {words.counted(rows, 'row')}" if rows else "less than a row"
        rest = _draw_words(canvas, area, mistake.reason, f"Over the next few pieces, this costs {cost}.", TEXT)
        played, other = rest.columns(2, 24)
        top = max(row for _, row in (*turn.lock.cells, *better))
        self._draw_board(canvas, played, turn, turn.lock.cells, top, "Played", HINDER)
        self._draw_board(canvas, other, turn, better, top, "Better", HELP)

    def _draw_best(self, best: Highlight, canvas: Canvas, area: Area) -> None:
        rest, cells = _draw_words(canvas, area, best.title, best.story, GOLD), best.turn.lock.cells
        self._draw_board(canvas, rest, best.turn, cells, max(row for _, row in cells), "Played", GOLD)

    def _draw_board(
        self, canvas: Canvas, area: Area, turn: Turn, cells: Cells, top: int, name: str, colour: Colour
    ) -> None:
        """The stack is grey, so that the one piece stands out. Crosses mark the cells that it covers."""
        rules, rows = self._setup.rules, turn.position.rows
        shown = min(max(top + 6, len(rows) + 5, _FEWEST_ROWS), rules.height)
        caption, room = area.cut_bottom(24, 4)
        well = Well.fitted(canvas, replace(rules, height=shown), room)
        board = BoardDisplay(self._setup, 0)
        board.picture.rows = ["".join(cell if cell == EMPTY else GARBAGE for cell in row) for row in rows]
        board.falling = Piece(turn.lock.piece, cells)
        draw_well(canvas, well, board, self.style._replace(motion=False))
        for row in {row for _, row in cells if row < len(rows)}:
            if rows[row].count(EMPTY) == sum(y == row for _, y in cells):
                canvas.box(well.at(0, row)._replace(width=well.area.width), faded(GOLD, 0.35))
        for cell in _covered(rows, cells):
            x, y, width, height = well.at(*cell).inset(well.cell * 0.3)
            canvas.line((x, y), (x + width, y + height), HINDER, well.cell / 9)
            canvas.line((x + width, y), (x, y + height), HINDER, well.cell / 9)
        canvas.text(name, caption.middle, well.floor + 24, 19, colour, True, CENTRE)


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
