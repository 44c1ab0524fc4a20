"""From a journal's records to rows. Each row is a board's number, then the values of its table's own columns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import msgspec

from analysis.export.columns import RULES, schema_of
from tetris.engine.pieces import Cells
from tetris.game.records import Garbage, Locked
from tetris.modes.records import Adjusted, Round
from tetris.modes.setup import MODES
from tetris.storage.journal import JournalSummary, stream_records

Row = tuple[Any, ...]


@dataclass(slots=True)
class Standing:
    """What the records between a board's locks have said."""

    round: int = 1
    garbage: int = 0  # Since the last lock.
    values: dict[str, float | str] = field(default_factory=dict)
    as_json: str | None = None


def standings_of(summary: JournalSummary) -> list[Standing]:
    return [Standing() for _ in summary.header.setup.seats]


def locks(summary: JournalSummary, standings: list[Standing]) -> Iterator[Locked]:
    """Each lock, with `standings` kept up to its moment."""
    for record in stream_records(summary.path):
        if type(record) is Locked:
            yield record
            standings[record.board].garbage = 0
        elif type(record) is Garbage:
            standings[record.board].garbage += record.rows
        elif type(record) is Adjusted:
            standing = standings[record.board]
            standing.values |= record.values
            standing.as_json = msgspec.json.encode(standing.values).decode()
        elif type(record) is Round:
            for standing in standings:
                standing.round, standing.garbage = standing.round + 1, 0


def seat_row(summary: JournalSummary, board: int) -> Row:
    setup, trial = summary.header.setup, summary.header.setup.trial
    return (
        summary.game, board, setup.seats[board].player, setup.seats[board].bot, setup.mode, setup.dealer,
        setup.match and setup.match.balancing,
        *((trial.study, trial.condition, trial.order) if trial else (None, None, None)),
        summary.end.reason if summary.end else "unfinished", summary.answers.get(board),
    )  # fmt: skip


def piece_rows(summary: JournalSummary) -> Iterator[Row]:
    standings, timed = standings_of(summary), summary.header.setup.timed
    clock: Row = (None,) * 4
    for lock in locks(summary, standings):
        standing = standings[lock.board]
        if timed:
            clock = lock.time, lock.time - lock.spawned, _key_presses(lock), lock.speed
        yield (
            lock.board, lock.n, lock.piece, lock.blanks, lock.cleared, lock.height, lock.fitness, lock.target_blanks,
            lock.pressure, lock.lines, lock.holes, lock.score, lock.hold, lock.spin or "none", lock.attack,
            standing.garbage, _spell_cells(lock.cells), *clock,
            standing.round, standing.values.get("challenge"), standing.as_json,
        )  # fmt: skip


def gene_rows(summary: JournalSummary) -> Iterator[Row]:
    standings = standings_of(summary)
    for lock in locks(summary, standings):
        if window := lock.window:
            yield (
                lock.board, lock.n, window.gene, window.generation, window.predicted, window.measured,
                lock.pressure, standings[lock.board].round,
            )  # fmt: skip


@dataclass(slots=True)
class _Totals:
    pieces: int = 0
    lines: int = 0
    score: int = 0
    on_target: int = 0
    pressure: float = 0.0
    four_line_clears: int = 0
    holds: int = 0
    piece_ms: int = 0
    key_presses: int = 0
    rounds: int = 0
    last: Locked | None = None

    def add(self, lock: Locked, width: int) -> None:
        self.pieces += 1
        self.lines += lock.lines
        self.score += lock.score - (self.last.score if self.last and lock.n > 1 else 0)
        self.on_target += abs(lock.blanks - lock.target_blanks) <= width
        self.pressure += lock.pressure
        self.four_line_clears += lock.lines == 4
        self.holds += lock.hold
        self.piece_ms += lock.time - lock.spawned
        self.key_presses += _key_presses(lock)
        self.rounds += lock.n == 1
        self.last = lock

    def a_piece(self, total: float) -> float | None:
        return total / self.pieces if self.pieces else None


def game_rows(summary: JournalSummary) -> Iterator[Row]:
    header, setup, end = summary.header, summary.header.setup, summary.end
    standings, boards = standings_of(summary), [_Totals() for _ in setup.seats]
    for lock in locks(summary, standings):
        boards[lock.board].add(lock, setup.rules.width)
    duration = end.time if end else max(totals.last.time if totals.last else 0 for totals in boards)
    levels = (setup.rating.level, end and end.rating and end.rating.level) if MODES[setup.mode].rated else (None, None)
    for board, (totals, standing) in enumerate(zip(boards, standings, strict=True)):
        last = totals.last
        yield (
            board, header.started, totals.pieces, totals.lines, totals.score,
            *((last.blanks, last.fitness) if last else (0, 0.0)),
            totals.a_piece(totals.on_target), totals.a_piece(totals.pressure), totals.four_line_clears, totals.holds,
            *((duration, totals.a_piece(totals.piece_ms), totals.key_presses) if setup.timed else (None, None, None)),
            _won(summary, board), totals.rounds, _rounds_won(standing), *levels, standing.as_json,
            setup.speed if setup.timed else None, setup.tempo, setup.seed, header.version,
            *(getattr(setup.rules, rule.name) for rule in RULES),
        )  # fmt: skip


def game_totals(summary: JournalSummary) -> list[dict[str, Any]]:
    """Each board's row of the table of games, by column."""
    names = schema_of("game").names()
    return [dict(zip(names, (*seat_row(summary, board), *own), strict=True)) for board, *own in game_rows(summary)]


def _won(summary: JournalSummary, board: int) -> bool | None:
    end = summary.end
    if end and end.winner is not None:
        return end.winner == board
    decided = end and end.reason in ("topped_out", "finished")
    return False if decided and MODES[summary.header.setup.mode].unit else None


def _rounds_won(standing: Standing) -> int | None:
    wins = standing.values.get("wins")  # The last round is followed by no record of its own.
    return int(wins) if isinstance(wins, float) else None


def _key_presses(lock: Locked) -> int:
    return sum([pressed for _, _, pressed in lock.inputs])


@lru_cache(maxsize=1 << 14)
def _spell_cells(cells: Cells) -> str:
    return " ".join(f"{column}:{row}" for column, row in cells)


ROW_MAKERS = {"piece": piece_rows, "gene": gene_rows, "game": game_rows}
