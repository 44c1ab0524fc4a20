"""The exported tables, as data frames of a bounded size."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from analysis.export import search
from analysis.export.answers import ANSWER, answers
from analysis.export.columns import BOARDS, GAME, GENE, PIECE, RULES, SEAT, TOTALS
from analysis.export.rows import Placement, SavedBoard, Total, add_up, placements, placements_with_turns
from analysis.export.selection import ChosenGames
from analysis.tables import TableColumn, table_kind
from tetris.errors import FileError

EXPORT_FILE = table_kind("a table from `tetris export`", "game", "board", "player")
FRAME_ROWS = 10_000
_READ_AT_ONCE = 100  # Records that live longer keep the garbage collector busy.


class ExportTable(NamedTuple):
    rows: Callable[[Sequence[SavedBoard]], Iterator[Any]]  # Of one game.
    columns: Sequence[TableColumn]
    shared: Sequence[TableColumn] = ()  # Those that are got from a placement's board.
    if_empty: str = "choose others, or use --per game"


def _closing_genes(boards: Sequence[SavedBoard]) -> Iterator[Placement]:
    return (placed for placed in placements(boards) if placed.lock.window)


def _search_table(rows: Callable[[Sequence[SavedBoard]], Iterator[Any]], *columns: TableColumn) -> ExportTable:
    return ExportTable(rows, (GAME, *search.WHICH_DEAL, *columns, *SEAT), (GAME, *SEAT))


EXPORT_TABLES = {
    "piece": ExportTable(placements, (GAME, *PIECE, *SEAT), (GAME, *SEAT)),
    "gene": ExportTable(_closing_genes, (GAME, *GENE, *SEAT), (GAME, *SEAT)),
    "deal": _search_table(search.deals, *search.SURVIVORS, *search.WORK, *search.STYLE),
    "generation": _search_table(search.generations, search.GENERATION, *search.SURVIVORS)._replace(
        if_empty="play with --dealer cyclic:log=true, or use --per deal"
    ),
    "candidate": _search_table(search.candidates, search.GENERATION, *search.CANDIDATE),
    "answer": ExportTable(answers, (GAME, *ANSWER, *SEAT), (GAME, *SEAT)),
    "game": ExportTable(
        partial(add_up, totals=[column.get for column in TOTALS if isinstance(column.get, Total)]),
        (GAME, *SEAT, *TOTALS, *RULES),
    ),
}
PIECES_WITH_BOARDS = ExportTable(placements_with_turns, (GAME, *PIECE, *BOARDS, *SEAT), (GAME, *SEAT))


def game_totals(boards: Sequence[SavedBoard]) -> list[dict[str, Any]]:
    """Each board's row of the table of games, by column."""
    table = EXPORT_TABLES["game"]
    return [{column.name: column.get(board) for column in table.columns} for board in table.rows(boards)]


def export_frames(games: ChosenGames, per: str, with_boards: bool = False) -> Iterator[pl.DataFrame]:
    """The table, in order. A damaged game gives no rows at all, however far in the damage lies."""
    table, count = PIECES_WITH_BOARDS if with_boards else EXPORT_TABLES[per], 0
    waiting = _Batch(table)
    with tempfile.TemporaryDirectory() as folder:
        for boards in games:
            rows = table.rows(boards)
            parts: list[Path] = []
            try:
                # A long game waits on disk until its last line has been read.
                while len(rest := _Batch(table, islice(rows, FRAME_ROWS))) == FRAME_ROWS:
                    parts.append(Path(folder, str(len(parts))))
                    parts[-1].write_bytes(rest.frame().write_ipc(None, compression="lz4").getbuffer())
            except FileError as error:
                games.leave_out(error)
                continue
            if (parts and len(waiting)) or len(waiting) >= FRAME_ROWS:
                yield waiting.frame()
                waiting = _Batch(table)
            yield from (pl.read_ipc(part.read_bytes()) for part in parts)
            waiting.extend(rest)
            count += len(parts) + len(rest)
    if not count:
        raise FileError(f"these games have no {per}s to export: {table.if_empty}")
    yield waiting.frame()


class _Batch:
    """Some rows' values, column by column. What a board's rows share is got once, and spread by polars."""

    def __init__(self, table: ExportTable, rows: Iterable[Any] = ()) -> None:
        self._table, unread = table, iter(rows)
        own = [column for column in table.columns if column not in table.shared]
        self._values: dict[str, list[Any]] = {column.name: [] for column in own}
        self._boards: list[SavedBoard] = []
        while chunk := list(islice(unread, _READ_AT_ONCE)):
            self._boards += map(attrgetter("board"), chunk) if table.shared else chunk
            for column in own:
                self._values[column.name] += map(column.get, chunk)

    def __len__(self) -> int:
        return len(self._boards)

    def extend(self, other: "_Batch") -> None:
        self._boards += other._boards
        for name, values in self._values.items():
            values += other._values[name]

    def frame(self) -> pl.DataFrame:
        numbers = {board: number for number, board in enumerate(dict.fromkeys(self._boards))}
        places = pl.Series(list(map(numbers.get, self._boards)), dtype=pl.UInt32)
        # Not strict: an edited journal may hold a number too large for its column, which then stays empty.
        return pl.DataFrame(
            [
                pl.Series(column.name, self._values[column.name], column.kind, strict=False)
                if column.name in self._values
                else pl.Series(column.name, list(map(column.get, numbers)), column.kind, strict=False)[places]
                for column in self._table.columns
            ]
        )
