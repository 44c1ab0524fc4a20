"""The saved games, newest first."""

import contextlib
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import filterfalse
from pathlib import Path

from tetris.client.app import App
from tetris.client.drawing.canvas import LEFT, Canvas
from tetris.client.drawing.theme import DIM, GOLD, SOFT, TEXT
from tetris.client.drawing.well import Well, draw_well
from tetris.client.drawing.widgets import Hints, figure
from tetris.client.scenes.confirming import Confirming
from tetris.client.scenes.launch import carry_on, review, watch
from tetris.client.scenes.menu import Item, Menu, cycled
from tetris.errors import FileError
from tetris.modes.setup import MODES
from tetris.sitting import words
from tetris.sitting.deleting import DELETED_FOLDER, consequences, delete, deleted_games, restore
from tetris.sitting.display import GameDisplay
from tetris.storage.catalogue import SavedGame
from tetris.storage.journal import read_journal
from tetris.storage.profile import is_restart, own_board, people

_LARGEST_PICTURED = 3_000_000  # Bytes. Reading more for a thumbnail would make the list stutter.
_KINDS = _GAMES, _RESTARTS, _DELETED = "Games", "With restarts", "Deleted"
_ABOUT = "Every game is saved as you play it. Here you can continue one, watch it again, or delete it."
_KINDS_HELP = (
    "A restart is a game that you gave up early, or with nothing to show for it.\n\n"
    f"Deleted games wait in the folder “{DELETED_FOLDER}” of the saves folder. Choose one to restore it."
)


class SavedGames(Menu):
    title = "Saved games"
    change_hint = "Other choices"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._filters: dict[str, str | None] = {"Player": None, "Mode": None, "Show": _GAMES}
        self._catalogue = app.catalogue
        self._entries: list[SavedGame] = []
        self._listed_with: object = None
        self._pictured: tuple[SavedGame, GameDisplay | None] | None = None
        self._way = 0  # Which of the things that can be done with the selected game.
        self._undoable: SavedGame | None = None
        self.selected = min(len(self._top_rows()), self.count() - 1)

    def count(self) -> int:
        if self._listed_with is not self.app.profile:  # It is made anew whenever the catalogue changes.
            self._listed_with = self.app.profile
            self._list()
        return len(self._top_rows()) + len(self._entries)

    def rows(self, start: int, stop: int) -> list[Item]:
        top = self._top_rows()
        return top[start:stop] + list(
            map(self._item, self._entries[max(start - len(top), 0) : max(stop - len(top), 0)])
        )

    def command(self, command: str) -> None:
        if command == "erase" and (entry := self._deletable):
            self.app.stop_repeating()
            self._ask("Delete", entry, self._delete, "You can restore it from Saved games.")
        else:
            super().command(command)

    def hints(self) -> Hints:
        *others, back = super().hints()
        return (*others, (self.caps("erase") if self._deletable else (), "Delete"), back)

    def draw_detail(self, canvas: Canvas) -> None:
        page = canvas.page
        if damaged := self.app.catalogue.damaged:
            note = f"{words.counted(len(damaged), 'journal')} could not be read: `tetris games` says why."
            canvas.text(note, page.list.x, page.list.y - 12, 14, GOLD)
        if not self._entries:
            none = "No games like that." if self.app.catalogue.entries else "No games yet."
            y = page.list.y + self.row_height * self.count() + 22
            canvas.text(none if self.app.listed else "Reading…", page.list.x + 18, y, 17, SOFT)
        if entry := self._chosen:
            self._draw_game(canvas, entry)
        else:
            super().draw_detail(canvas)

    @property
    def _chosen(self) -> SavedGame | None:
        place = self.selected - len(self._top_rows())
        return self._entries[place] if 0 <= place < len(self._entries) else None

    @property
    def _deletable(self) -> SavedGame | None:
        return None if self._filters["Show"] == _DELETED else self._chosen

    def _list(self) -> None:
        player, mode, kind = self._filters.values()
        self._catalogue = deleted_games(self.app) if kind == _DELETED else self.app.catalogue
        entries: Iterable[SavedGame] = reversed(self._catalogue.entries.values())
        if mode:
            entries = (entry for entry in entries if entry.setup.mode == mode)
        if player:
            entries = (entry for entry in entries if own_board(player, entry.setup) is not None)
        self._entries = list(filterfalse(is_restart, entries) if kind == _GAMES else entries)

    def _top_rows(self) -> list[Item]:
        player, mode, kind = self._filters.values()
        values = player or "Everyone", MODES[mode].title if mode else "All", kind or ""
        rows = [
            Item(name, None, value, partial(self._filter, name), _KINDS_HELP if name == "Show" else _ABOUT)
            for name, value in zip(self._filters, values, strict=True)
        ]
        if game := self._undoable:
            rows.append(Item("Undo", partial(self._restore, game), help=f"Restore the game of {_label(game)}."))
        return rows

    def _filter(self, name: str, step: int) -> None:
        entries = self._catalogue.entries.values()
        played = {entry.setup.mode for entry in entries}
        options: dict[str, Sequence[str | None]] = {
            "Player": (None, *people(entries)),
            "Mode": (None, *(mode for mode in MODES if mode in played)),
            "Show": _KINDS,
        }
        self._filters[name] = options[name][cycled(options[name], self._filters[name], step)]
        self._list()

    def _item(self, entry: SavedGame) -> Item:
        if entry is not self._chosen:
            return Item(_label(entry), value=words.outcome(entry))
        if not self._deletable:
            return Item(_label(entry), partial(self._ask, "Restore", entry, self._restore), "Restore")
        unfinished = not entry.end and entry.setup.timed
        ways: list[tuple[str, Callable[[App, Path], None]]] = [("Watch", watch)]
        ways = [("Continue", carry_on), *ways] if unfinished else ways
        ways += [("Review", review)] if entry.end and not entry.setup.match else []
        name, way = ways[self._way % len(ways)]
        path = self._catalogue.path(entry)
        return Item(
            words.game_title(entry.setup), partial(way, self.app, path), name, self._switch if len(ways) > 1 else None
        )

    def _switch(self, step: int) -> None:
        self._way += step

    def _ask(self, verb: str, entry: SavedGame, act: Callable[[SavedGame], None], *notes: str) -> None:
        about = f"{words.game_title(entry.setup)}, {entry.started:%d %b %Y at %H:%M}: {words.result(entry)}."
        warnings = consequences(self.app, entry)
        notes = (about, *notes, *["No level, record or streak changes."] * (not warnings))
        self.app.push(Confirming(self.app, verb, partial(act, entry), notes, warnings))

    def _delete(self, entry: SavedGame) -> None:
        delete(self.app, entry)
        self.selected += not self._undoable
        self._undoable = entry
        self.selected = min(self.selected, self.count() - 1)

    def _restore(self, entry: SavedGame) -> None:
        changes = consequences(self.app, entry)
        restore(self.app, entry)
        self._undoable = None
        self.selected = min(self.selected, self.count() - 1)
        self.app.tell(" ".join(["The game is back.", *changes]))

    def _draw_game(self, canvas: Canvas, entry: SavedGame) -> None:
        area, setup = canvas.page.text, entry.setup
        first, *others = (words.seat_name(setup, board) for board in range(len(setup.seats)))
        players = f"{first} + {len(others)}" if len(others) > 1 else ", ".join([first, *others])
        canvas.text(words.game_title(setup), area.x, area.y + 12, 24, TEXT, True, width=area.width)
        canvas.text(f"{entry.started:%Y-%m-%d} · {players}", area.x, area.y + 44, 15, SOFT, width=area.width)
        foot, middle = area.cut_top(66)[1].cut_bottom(62)
        picture, column = middle.cut_right(0.45 * area.width, 10)
        values = {
            "Result": words.outcome(entry),
            "Score": f"{entry.score:,}",
            "Lines": f"{entry.lines:,}",
            "Pieces": f"{entry.pieces:,}",
            "Time": words.duration(entry.time) if setup.timed else "No clock",
        }
        for (name, value), row in zip(values.items(), column.rows(len(values)), strict=True):
            figure(canvas, name, value, row.x, row.y + 16, row.width, LEFT, 22)
        canvas.text(f"Dealer: {setup.dealer}", foot.x, foot.y + 16, 15, SOFT, width=foot.width)
        canvas.paragraph(words.rules_line(setup.rules, setup.speed), foot.x, foot.y + 40, foot.width, 13, DIM)
        if display := self._last_picture(entry):
            draw_well(canvas, Well.fitted(canvas, setup.rules, picture), display.boards[0], self.style)

    def _last_picture(self, entry: SavedGame) -> GameDisplay | None:
        if not self._pictured or self._pictured[0] is not entry:
            self._pictured = entry, None
            if entry.stamp.size <= _LARGEST_PICTURED:
                with contextlib.suppress(FileError):  # Choosing the game says what is wrong with it.
                    display = GameDisplay(entry.setup)
                    display.apply(read_journal(self._catalogue.path(entry)).records)
                    self._pictured = entry, display
        return self._pictured[1]


def _label(entry: SavedGame) -> str:
    bots = all(seat.bot for seat in entry.setup.seats)
    return f"{entry.started:%d %b %H:%M}   {words.game_title(entry.setup)}" + " (bot)" * bots
