"""A race or a versus match in progress, and its end."""

from typing import TYPE_CHECKING

from tetris.client import words
from tetris.client.drawing.canvas import RIGHT, Area, Canvas
from tetris.client.drawing.hud import PANEL
from tetris.client.drawing.match import SPARE, draw_match, draw_small_boards, is_duel
from tetris.client.drawing.theme import DIM, GOLD, SOFT, TEXT
from tetris.client.drawing.well import Well
from tetris.client.scenes.end import Ending
from tetris.client.scenes.play import Play
from tetris.client.show import Show
from tetris.modes.matches import places
from tetris.modes.records import End
from tetris.modes.setup import MATCH_MODES

if TYPE_CHECKING:
    from tetris.client.app import App

_BOARDS = Area(30, PANEL.y - 40, PANEL.x - 50, PANEL.height + 50)


def verdict(show: Show, end: End) -> tuple[str, str]:
    """Who won, and why."""
    if end.reason == "abandoned":
        return "Match ended", f"It was ended after {words.duration(end.time)}, with no winner."
    if end.reason != "finished":
        return "A draw", f"The match reached its {end.reason.replace('_', ' ')}."
    winner = None if end.winner is None else show.boards[end.winner].name
    return MATCH_MODES[show.setup.mode].verdict(winner, sorted(show.scores, reverse=True), end.tally(show.setup))


class MatchPlay(Play):
    has_insight = False

    def ending(self, end: End) -> None:
        self.app.push(MatchEnding(self.app, self, end))

    def draw_boards(self, canvas: Canvas) -> list[Well]:
        if is_duel(self.show) and self.people:
            self.draw_keys(canvas, SPARE)
        return draw_match(canvas, self.show, self.style)

    def draw_keys(self, canvas: Canvas, area: Area) -> None:
        if len(self.people) > 1:
            self.draw_pair_keys(canvas, (self.show.boards[0].name, self.show.boards[1].name), area)
        else:
            super().draw_keys(canvas, area)


class MatchEnding(Ending):
    guard_seconds = 1.5  # Another's last move can end a match, so it comes as more of a surprise.

    def __init__(self, app: "App", play: Play, end: End) -> None:
        super().__init__(app, play, end, verdict(play.show, end))

    def draw_boards(self, canvas: Canvas) -> None:
        show = self._play.show
        draw_small_boards(canvas, show, show.boards, self.style, _BOARDS)

    def draw_result(self, canvas: Canvas, area: Area) -> None:
        show, step = self._play.show, min(38, area.height / len(self._setup.seats))
        scores, unit = show.scores, show.mode.unit
        for row, (place, number) in enumerate(sorted((place, n) for n, place in enumerate(places(scores)))):
            board, y = show.boards[number], area.y + step * (row + 0.5)
            person = not board.seat.bot
            colour = GOLD if number == self._end.winner else TEXT if person else SOFT
            pace = 1000 * self._end.results[number].pieces / max(self._end.time, 1)
            canvas.text(words.ordinal(place), area.x, y, 16, colour, True)
            canvas.text(board.name, area.x + 44, y, 16, colour, person, width=170)
            canvas.text(words.counted(scores[number], unit), area.right - 118, y, 16, colour, person, RIGHT)
            canvas.text(f"{pace:.2f} pieces/s", area.right, y, 14, DIM, False, RIGHT)
