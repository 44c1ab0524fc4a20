"""One group of a player's games: its top ten, its history, and its trends."""

from functools import partial
from statistics import fmean

from tetris.client.app import App
from tetris.client.drawing.canvas import RIGHT, Area, Canvas
from tetris.client.drawing.charts import Plot, round_ceiling
from tetris.client.drawing.theme import ACCENT, DIM, GOLD, SOFT
from tetris.client.drawing.widgets import figures, heading
from tetris.client.scenes.launch import watch
from tetris.client.scenes.menu import Item, Menu, cycled
from tetris.modes.figures import named_figures
from tetris.modes.mode import Tally
from tetris.sitting import words
from tetris.sitting.history import TREND_PIECES, TRENDS, GameGroup, Listed, Trend
from tetris.storage.catalogue import SavedGame
from tetris.storage.recount import Recounts

HISTORY = "History"
_LATELY = 5  # Games.
_FIGURES = ("Pieces/s", "Keys/piece", "Faults")


class History(Menu):
    choose_hint = "Watch"

    def __init__(self, app: App, group: GameGroup) -> None:
        super().__init__(app)
        self.title, self._group = group.title, group
        self._views = [*(title for title, games in group.top_tens.items() if games), HISTORY]
        self._view, self._recounts = self._views[0], Recounts(app.catalogue, app.profile.name)
        self.selected = int(self.count() > 1)

    def count(self) -> int:
        return 1 + len(self._group.top_tens.get(self._view, self._group.latest))

    def rows(self, start: int, stop: int) -> list[Item]:
        return [self._row(row) for row in range(start, min(stop, self.count()))]

    def update(self) -> None:
        self._recounts.advance()

    def draw_detail(self, canvas: Canvas) -> None:
        top, charts = canvas.page.text.cut_top(88)
        chosen = self._listed(self.selected).game if self.selected else None
        for trend, area in zip(TRENDS, charts.cut_bottom(16)[1].rows(len(TRENDS), 22), strict=True):
            self._draw_trend(canvas, trend, area, chosen)
        count = len(self._group.trend_games)
        notes = {0: f"Trends need games of {TREND_PIECES} pieces.", 1: "One game so far"}
        note = notes.get(count, f"Your last {count} games")
        canvas.text(note, top.x, charts.bottom, 13, DIM)
        if not chosen:
            canvas.paragraph(self._group.rules, top.x, top.y + 8, top.width, 15, SOFT)
        elif counts := self._recounts.of(chosen):
            values = named_figures(_FIGURES, Tally(chosen.setup, time=chosen.time, counts=counts))
            figures(canvas, {"Pieces": f"{counts.pieces:,}"} | values, top.x, top.y + 8, top.width)

    def _draw_trend(self, canvas: Canvas, trend: Trend, area: Area, chosen: SavedGame | None) -> None:
        games = self._group.trend_games
        values = (trend.of(game, counts) if (counts := self._recounts.of(game)) else None for game in games)
        points = [(place, value) for place, value in enumerate(values) if value is not None]
        heading(canvas, trend.name, area.x, area.y)
        top = trend.top or round_ceiling(max((value for _, value in points), default=0))
        plot = Plot(canvas, area.cut_top(20)[1], len(games) - 1, top)
        plot.curve(points, ACCENT)
        for place, value in points:
            plot.dot(place, value, *((GOLD, 10) if games[place] is chosen else (ACCENT, 5)))
        if points:
            lately = trend.form.format(fmean(value for _, value in points[-_LATELY:]))
            canvas.text(f"Lately {lately}", area.right, area.y, 14, SOFT, False, RIGHT)

    def _listed(self, row: int) -> Listed:
        if self._view != HISTORY:
            return self._group.top_tens[self._view][row - 1]
        game = self._group.latest[row - 1]
        return Listed(game, words.result(game))

    def _row(self, row: int) -> Item:
        if not row:
            return Item("Show", None, self._view, self._turn if self._views[1:] else None)
        game, result = self._listed(row)
        label = f"{game.started:%d %b %H:%M}" if self._view == HISTORY else f"{row}.  {game.started:%d %b %Y}"
        return Item(label, partial(watch, self.app, self.app.catalogue.path(game)), result)

    def _turn(self, step: int) -> None:
        self._view = self._views[cycled(self._views, self._view, step)]
