"""The columns of the exported tables, each with its getter. A test holds docs/exports.md to them."""

from collections.abc import Callable
from functools import lru_cache, partial
from operator import attrgetter
from typing import Any

import polars as pl

from analysis.export.rows import Placement, SavedBoard, Total
from analysis.tables import FLAG, REAL, TEXT, WHOLE, ColumnKind, TableColumn
from tetris.engine.pieces import Cells
from tetris.game.counts import key_presses
from tetris.game.finesse import finesse_faults


def _column(
    source: str, name: str, kind: ColumnKind, unit: str, meaning: str, get: str | Callable[[Any], object] = ""
) -> TableColumn:
    """`get` is a function of the row, or a path of attributes. Without one, the path is `source`, then the name."""
    return TableColumn(name, kind, unit, meaning, get if callable(get) else attrgetter(get or source + name))


# The rows of these are a SavedBoard,
_of_board, _of_setup, _of_rules = partial(_column, ""), partial(_column, "setup."), partial(_column, "setup.rules.")
# and of these a Placement.
_of_placement, _of_lock, _of_gene = partial(_column, ""), partial(_column, "lock."), partial(_column, "lock.window.")


def _of_trial(name: str, kind: ColumnKind, meaning: str) -> TableColumn:
    return TableColumn(name, kind, "", meaning, lambda board: getattr(board.setup.trial, name, None))


@lru_cache(maxsize=1 << 14)
def _cells_text(cells: Cells) -> str:
    return " ".join(f"{column}:{row}" for column, row in cells)


def _clears(lines: int) -> Callable[[SavedBoard], int]:
    return lambda board: board.counts.clears[lines]


def _timed(count: str) -> Callable[[SavedBoard], object]:
    return lambda board: getattr(board.counts, count) if board.setup.timed else None


def _is_on_target(placed: Placement) -> bool:
    return abs(placed.lock.blanks - placed.lock.target_blanks) <= placed.board.setup.rules.width


def _won(board: SavedBoard) -> bool | None:
    if (end := board.end) and end.winner is not None:
        return end.winner == board.number
    return False if end and end.reason in ("topped_out", "finished") and board.mode.unit else None


def _rounds_won(board: SavedBoard) -> int | None:
    wins = board.values.get("wins")  # The last round is followed by no record of its own.
    return int(wins) if isinstance(wins, float) else None


# fmt: off
GAME = _of_board("game", TEXT, "", "The name that `tetris games` lists, or the path if two games share a name")

SEAT = (
    _of_board("board", WHOLE, "", "From 0. A match has a board for each player", "number"),
    _of_board("player", TEXT, "", "The person's or the bot's name", "seat.player"),
    _of_board("bot", FLAG, "", "Whether a bot played", "seat.bot"),
    _of_setup("mode", TEXT, "", "The mode"),
    _of_setup("dealer", TEXT, "", "The dealer's name"),
    _of_board("balancing", TEXT, "", "In a match", lambda board: board.setup.match and board.setup.match.balancing),
    _of_trial("study", TEXT, "The study's name, in a study"),
    _of_trial("condition", TEXT, "The condition's name, in a study"),
    _of_trial("order", WHOLE, "The game's place in the player's study, from 1; 0 is practice"),
    _of_board("ended", TEXT, "", "`topped_out`, `finished`, `time_limit`, `piece_limit`, `abandoned` or `unfinished`",
              lambda board: board.end.reason if board.end else "unfinished"),
    _of_board("answer", TEXT, "", "What the person said at the end: `too_easy`, `just_right` or `too_hard`",
              lambda board: board.journal.answers.get(board.number)),
)

_N = _of_lock("n", WHOLE, "pieces", "Pieces locked so far, this one included; from 1 in each round")
_ROUND = _of_placement("round", WHOLE, "", "From 1. Only versus has more than one")
_PRESSURE = _of_lock("pressure", REAL, "−1 to 1", "Of the last deal before the lock: −1 helps, 1 hinders")

PIECE = (
    _N,
    _of_lock("piece", TEXT, "", "A letter of `IOTSZJL`"),
    _of_lock("blanks", WHOLE, "cells", "`B`: the empty cells in the rows that the stack reaches"),
    _of_lock("cleared", WHOLE, "lines", "`C`: the lines cleared so far"),
    _of_lock("height", WHOLE, "rows", "`L`: the height of the stack"),
    _of_lock("fitness", REAL, "%", "The blank density, `100·B / ((C + L)·width)`"),
    _of_lock("target_blanks", REAL, "cells", "The blanks that the target asks for by now"),
    _PRESSURE,
    _of_lock("lines", WHOLE, "lines", "Cleared by this piece"),
    _of_lock("holes", WHOLE, "cells", "Empty cells under a filled one"),
    _of_lock("score", WHOLE, "points", "So far in this round"),
    _of_lock("hold", FLAG, "", "Whether hold was used for this piece"),
    _of_lock("spin", TEXT, "", "`none`, or for a T-spin `mini` or `full`", lambda placed: placed.lock.spin or "none"),
    _of_lock("attack", WHOLE, "rows", "The garbage that this piece earns, before any balancing"),
    _of_placement("garbage", WHOLE, "rows", "The garbage that rose since the piece before"),
    _of_lock("cells", TEXT, "", "Four `column:row` pairs, before clearing; `0:0` is the lower left",
             lambda placed: _cells_text(placed.lock.cells)),
    _of_lock("time_ms", WHOLE, "ms", "Game time at the lock, pauses left out. Empty without a clock",
             lambda placed: placed.timed and placed.lock.time),
    _of_lock("piece_ms", WHOLE, "ms", "From the piece's appearing to its lock. Empty without a clock",
             lambda placed: placed.timed and placed.lock.time - placed.lock.spawned),
    _of_lock("key_presses", WHOLE, "presses", "For this piece; a held key counts once. Empty without a clock",
             lambda placed: placed.timed and key_presses(placed.lock)),
    _of_lock("speed", REAL, "1 to 20", "The falling speed. Empty without a clock",
             lambda placed: placed.timed and placed.lock.speed),
    _ROUND,
    _of_placement("challenge", TEXT, "", "The game's own guess at `answer`, for the last stretch of play",
                  lambda placed: placed.values.get("challenge")),
    _of_placement("adjusted", TEXT, "JSON", "Every value that the mode or its balancer had set for this board"),
    _of_lock("finesse_faults", WHOLE, "presses", "Moves and turns beyond the fewest that reach this place. Empty for a "
             "tuck or a spin, and without a clock",
             lambda placed: placed.timed and finesse_faults(placed.lock, placed.board.setup.rules.width)),
)

BOARDS = (
    _of_placement("board_before", TEXT, "", "The stack that the piece was played on: its rows from the floor up, with "
                  "`/` between them. A cell is `.` if empty, `#` for garbage, or its piece's letter", "turn.rows"),
    _of_placement("current", TEXT, "", "The piece that appeared. It differs from `piece` only if hold was used",
                  lambda placed: placed.turn.shown[:1]),
    _of_placement("preview", TEXT, "", "The pieces shown after it, the next one first. Empty without a preview",
                  lambda placed: placed.turn.shown[1:] or None),
    _of_placement("held", TEXT, "", "The piece in hold when it appeared. Empty if there was none", "turn.held"),
)

GENE = (
    _N,
    _of_gene("gene", TEXT, "", "The last few pieces played, ending with piece `n`"),
    _of_gene("generation", WHOLE, "", "The search's generation when the window closed"),
    _of_gene("predicted", WHOLE, "cells", "The sum of the changes that the player model expected, each noted before "
             "its piece was played. Empty without a model"),
    _of_gene("measured", WHOLE, "cells", "The change in blanks over the window"),
    _PRESSURE,
    _ROUND,
)

TOTALS = (
    _of_board("started_at", pl.Datetime("ms", "UTC"), "UTC", "When the game began", "journal.header.started"),
    _of_board("pieces", WHOLE, "pieces", "Locked, over all rounds"),
    _of_board("lines", WHOLE, "lines", "Cleared, over all rounds", Total(attrgetter("lock.lines"))),
    _of_board("score", WHOLE, "points", "Over all rounds",
              lambda board: sum(lock.score for lock in board.round_ends.values())),
    _of_board("blanks", WHOLE, "cells", "After the last piece", lambda board: getattr(board.last_lock, "blanks", 0)),
    _of_board("fitness", REAL, "%", "After the last piece", lambda board: getattr(board.last_lock, "fitness", 0.0)),
    _of_board("on_target", REAL, "0 to 1", "The share of pieces that left the blanks within one row of the target",
              Total(_is_on_target, mean=True)),
    _of_board("performance", REAL, "1 to 30", "The level that the play was worth, if it ended under a steering dealer",
              lambda board: board.end and board.end.results[board.number].performance),
    _of_board("mean_pressure", REAL, "−1 to 1", "Over the pieces", Total(attrgetter("lock.pressure"), mean=True)),
    _of_board("four_line_clears", WHOLE, "", "Over all rounds", _clears(4)),
    _of_board("holds", WHOLE, "pieces", "For which hold was used", Total(attrgetter("lock.hold"))),
    _of_board("duration_ms", WHOLE, "ms", "Game time, pauses left out. Empty without a clock", "duration"),
    _of_board("mean_piece_ms", REAL, "ms", "Time a piece. Empty without a clock",
              Total(lambda placed: placed.lock.time - placed.lock.spawned, mean=True, timed=True)),
    _of_board("key_presses", WHOLE, "presses", "In all. Empty without a clock", _timed("keys")),
    _of_board("won", FLAG, "", "Empty where there was nothing to win, or the game is unfinished", _won),
    _of_board("rounds", WHOLE, "", "Rounds in which this board locked a piece", lambda board: len(board.round_ends)),
    _of_board("rounds_won", WHOLE, "", "In versus", _rounds_won),
    _of_board("level", WHOLE, "", "In stages, the level played",
              lambda board: board.setup.rating.level if board.mode.rated else None),
    _of_board("next_level", WHOLE, "", "In stages, the level that the result gave",
              lambda board: board.end and board.end.rating and board.end.rating.level),
    _of_board("adjusted", TEXT, "JSON", "The values that the mode or its balancer had set by the end"),
    _of_setup("speed", REAL, "1 to 20", "The falling speed at the start. Empty without a clock",
              lambda board: board.setup.speed if board.setup.timed else None),
    _of_setup("tempo", FLAG, "", "Whether the speed followed the player's pace"),
    _of_setup("seed", WHOLE, "", "With the rules and the moves, it decides the game"),
    _of_board("version", TEXT, "", "Of Adaptive Tetris", "journal.header.version"),
    _of_board("pieces_per_second", REAL, "", "Empty without a clock",
              lambda board: board.counts.pieces_a_second(board.duration or 0)),
    _of_board("keys_per_piece", REAL, "presses", "Empty without a clock", "counts.keys_a_piece"),
    _of_board("finesse_faults", WHOLE, "presses", "In all. Empty without a clock", _timed("faults")),
    _of_board("finesse", REAL, "0 to 1", "The share of the judged pieces that had no fault", "counts.finesse"),
    _of_board("attack_per_minute", REAL, "rows", "Before any balancing. Empty without a clock",
              lambda board: board.counts.attack_a_minute(board.duration or 0)),
    _of_board("singles", WHOLE, "", "Clears of one line", _clears(1)),
    _of_board("doubles", WHOLE, "", "Clears of two lines", _clears(2)),
    _of_board("triples", WHOLE, "", "Clears of three lines", _clears(3)),
    _of_board("t_spins", WHOLE, "", "Mini or full, with or without a clear", "counts.spins"),
    _of_board("perfect_clears", WHOLE, "", "Clears that emptied the well", "counts.perfect_clears"),
    _of_board("longest_combo", WHOLE, "", "The most clears in a row", "counts.longest_combo"),
    _of_board("mean_holes", REAL, "cells", "In the stack after each piece", "counts.mean_holes"),
    _of_board("splits_ms", TEXT, "ms", "The times of each ten lines of the first round, with spaces between. Empty "
              "without a clock", lambda board: " ".join(map(str, board.counts.splits * board.setup.timed)) or None),
    _of_board("head_start", WHOLE, "", "In a match: the lines or rounds given to this board",
              lambda board: board.setup.match and board.setup.match.head_start(board.number)),
    _of_board("handicap", WHOLE, "rows", "In a match: the garbage on which this board began each round",
              lambda board: board.setup.match and board.setup.match.handicap(board.number)),
    _of_setup("modern_top_out", FLAG, "", "Whether a block could stay above the top, as in the window",
              "setup.conventions.modern_top_out"),
)
# fmt: on

RULES = (
    _of_rules("width", WHOLE, "columns", "`--width`"),
    _of_rules("height", WHOLE, "rows", "`--height`"),
    _of_rules("preview", WHOLE, "pieces", "`--preview`"),
    _of_rules("hold", FLAG, "", "`--hold`"),
    _of_rules("target", REAL, "%", "`--target`"),
    _of_rules("fairness", TEXT, "", "`--fairness`"),
    _of_rules("garbage", WHOLE, "pieces", "`--garbage`; 0 is never"),
)
