"""The saved games, newest first."""

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tetris.client.app import App
from tetris.client.drawing.canvas import LEFT, Area, Canvas
from tetris.client.drawing.theme import DIM, GOLD, SOFT, TEXT
from tetris.client.drawing.well import Well, draw_well
from tetris.client.drawing.widgets import figure
from tetris.client.scenes.launch import carry_on, review, watch
from tetris.client.scenes.menu import Item, Menu
from tetris.errors import FileError
from tetris.sitting import words
from tetris.sitting.display import GameDisplay
from tetris.storage.catalogue import SavedGame
from tetris.storage.journal import read_journal

_LARGEST_PICTURED = 3_000_000  # Bytes. Reading more for a thumbnail would make the list stutter.


class SavedGames(Menu):
    title = "Saved games"
    change_hint = "Other choices"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._entries: list[SavedGame] = []
        self._listed_with: object = None
        self._pictured: tuple[SavedGame, GameDisplay | None] | None = None
        self._way = 0  # Which of the things that can be done with the selected game.

    def count(self) -> int:
        if self._listed_with is not self.app.profile:  # It is made anew whenever the catalogue changes.
            self._entries, self._listed_with = list(reversed(self.app.catalogue.entries.values())), self.app.profile
        return len(self._entries)

    def rows(self, start: int, stop: int) -> list[Item]:
        return [self._item(entry) for entry in self._entries[start:stop]]

    def draw_detail(self, canvas: Canvas) -> None:
        area, damaged = canvas.page.text, self.app.catalogue.damaged
        if damaged:
            note = f"{words.counted(len(damaged), 'journal')} could not be read: `tetris games` says why."
            canvas.text(note, canvas.page.list.x, canvas.page.list.y - 12, 14, GOLD)
        if not self._entries:
            canvas.text(
                "No games yet." if self.app.listed else "Reading…",
                canvas.page.list.x,
                canvas.page.list.y + 22,
                17,
                SOFT,
            )
            about = "Every game is saved as you play it. Here you can continue one, or watch it again."
            canvas.paragraph(about, area.x, area.y + 12, area.width, 17, SOFT)
            return
        entry = self._entries[self.selected]
        setup = entry.setup
        first, *others = (words.seat_name(setup, board) for board in range(len(setup.seats)))
        players = f"{first} + {len(others)}" if len(others) > 1 else ", ".join([first, *others])
        canvas.text(words.game_title(setup), area.x, area.y + 12, 24, TEXT, True)
        canvas.text(f"{entry.started:%Y-%m-%d} · {players}", area.x, area.y + 44, 15, SOFT, width=240)
        values = {
            "Result": words.outcome(entry),
            "Score": f"{entry.score:,}",
            "Lines": f"{entry.lines:,}",
            "Pieces": f"{entry.pieces:,}",
            "Time": words.duration(entry.time) if setup.timed else "No clock",
        }
        for number, (name, value) in enumerate(values.items()):
            figure(canvas, name, value, area.x, area.y + 92 + 58 * number, 230, LEFT, 22)
        canvas.text(f"Dealer: {setup.dealer}", area.x, area.bottom - 32, 15, SOFT, width=area.width)
        canvas.text(words.rules_line(setup.rules, setup.speed), area.x, area.bottom - 6, 15, DIM, width=area.width)
        if display := self._last_picture(entry):
            well = Well.fitted(canvas, setup.rules, Area(area.right - 200, area.y - 16, 200, 400))
            draw_well(canvas, well, display.boards[0], self.style)

    def _item(self, entry: SavedGame) -> Item:
        path, label = (
            self.app.catalogue.path(entry),
            f"{entry.started:%d %b %H:%M}   {words.game_title(entry.setup)}",
        )
        label += " (bot)" * all(seat.bot for seat in entry.setup.seats)
        unfinished = not entry.end and entry.setup.timed
        ways: list[tuple[str, Callable[[App, Path], None]]] = [("Watch", watch)]
        ways = [("Continue", carry_on), *ways] if unfinished else ways
        ways += [("Review", review)] if entry.end and not entry.setup.match else []
        if entry is not self._entries[self.selected]:
            return Item(label, value=words.outcome(entry))
        name, way = ways[self._way % len(ways)]
        return Item(label, partial(way, self.app, path), name, self._switch if len(ways) > 1 else None)

    def _switch(self, step: int) -> None:
        self._way += step

    def _last_picture(self, entry: SavedGame) -> GameDisplay | None:
        if not self._pictured or self._pictured[0] is not entry:
            self._pictured = entry, None
            if entry.stamp.size <= _LARGEST_PICTURED:
                with contextlib.suppress(FileError):  # Choosing the game says what is wrong with it.
                    display = GameDisplay(entry.setup)
                    display.apply(read_journal(self.app.catalogue.path(entry)).records)
                    self._pictured = entry, display
        return self._pictured[1]
