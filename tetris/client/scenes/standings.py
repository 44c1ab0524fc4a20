"""Everyone's results in races and versus, in order, with each one's tallies head to head."""

from functools import cache

from tetris.client.app import App
from tetris.client.drawing.canvas import RIGHT, Area, Canvas
from tetris.client.drawing.theme import DIM, HELP, HINDER, SOFT, TEXT
from tetris.client.drawing.widgets import heading
from tetris.client.scenes.menu import Item, Menu
from tetris.sitting import words
from tetris.sitting.rivalries import Rivalry, decided, rivalries, standings

ABOUT = "Everyone's wins and losses in races and versus, and the tally against each opponent."
_ROW = 44


class Standings(Menu):
    title = "Standings"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        matches = decided(app.catalogue.entries.values())
        self._table = standings(matches)
        self._rivalries = cache(lambda name: rivalries(name, matches))

    def items(self) -> list[Item]:
        items = []
        for name, results in self._table:
            place = 1 + sum(other.merit > results.merit for _, other in self._table)
            score = f"{results.won} won, {results.lost} lost"
            items.append(
                Item(f"{words.ordinal(place)}  {name}", value=score) if results.games else Item(name, value="Bots only")
            )
        return items

    def draw_detail(self, canvas: Canvas) -> None:
        area = canvas.page.text
        if not self._table:
            canvas.paragraph(f"{ABOUT}\n\nNo match has been finished yet.", area.x, area.y + 12, area.width, 17, SOFT)
            return
        name, _ = self._table[self.selected]
        canvas.text(name, area.x, area.y + 12, 24, TEXT, True, width=area.width)
        heading(canvas, "Head to head", area.x, area.y + 54)
        heading(canvas, "Won–lost", area.right, area.y + 54, RIGHT)
        room = area.cut_top(76)[1]
        if not (found := self._rivalries(name)):
            canvas.text("Only scripted rivals so far.", room.x, room.y + 12, 15, DIM)
        for number, rivalry in enumerate(found[: int(room.height // _ROW)]):
            _draw_rivalry(canvas, rivalry, Area(room.x, room.y + _ROW * number, room.width, _ROW))


def _draw_rivalry(canvas: Canvas, rivalry: Rivalry, row: Area) -> None:
    score = rivalry.score + f", {rivalry.drawn} drawn" * bool(rivalry.drawn)
    canvas.text(rivalry.opponent + " (bot)" * rivalry.bot, row.x, row.y + 12, 16, TEXT, width=row.width - 130)
    canvas.text(score, row.right, row.y + 12, 16, TEXT, True, RIGHT)
    x = row.x
    for count, colour in ((rivalry.won, HELP), (rivalry.drawn, DIM), (rivalry.lost, HINDER)):
        canvas.box(Area(x, row.y + 27, width := row.width * count / len(rivalry.games), 5), colour)
        x += width
