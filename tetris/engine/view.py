"""What dealers and bots may see of a game."""

from dataclasses import dataclass, field
from functools import cache, cached_property
from operator import getitem
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetris.engine.board import (
    DROP_NUMBERS,
    Board,
    empty_board,
    fits,
    list_drops,
    rotation_and_column,
    unpack,
    well_height,
    well_width,
)
from tetris.engine.features import measure_drop
from tetris.engine.fitness import blank_density, target_blanks
from tetris.engine.history import History, empty_history
from tetris.engine.machine import Ints
from tetris.engine.pieces import KIND, LETTERS, Cells, cells_at
from tetris.engine.rules import MAX_HEIGHT, MAX_WIDTH, Rules
from tetris.engine.weights import FEATURES
from tetris.errors import IllegalMoveError

Band = tuple[float, float]  # The lowest and highest pressure that a dealer may use.
FULL_BAND: Band = (-1.0, 1.0)


class Move(NamedTuple):
    """A straight drop. `cells` are (column, row) pairs before any line clears."""

    piece: str
    hold: bool
    cells: Cells
    rotation: int  # Clockwise quarter turns from the spawn state.
    column: int  # Of the leftmost cell.
    row: int  # Of the lowest cell.


class _MovesByRow(dict[int, Move]):
    """The moves of one piece in one rotation and column, each built once."""

    def __init__(self, kind: int, hold: bool, rotation: int, column: int) -> None:
        self._kind, self._hold, self._aim = kind, bool(hold), (int(rotation), int(column))

    def __missing__(self, row: int) -> Move:
        position = *self._aim, int(row)
        move = self[row] = Move(LETTERS[self._kind], self._hold, cells_at(self._kind, *position), *position)
        return move


_moves_by_row = cache(_MovesByRow)


@cache
def _moves_by_drop(kind: int, hold: bool, width: int) -> list[_MovesByRow]:
    """In the order of `list_drops`."""
    drops, rows = np.empty((2, DROP_NUMBERS), np.int64)
    count = list_drops(empty_board(width, MAX_HEIGHT), kind, drops, rows)
    return [_moves_by_row(kind, hold, *rotation_and_column(drop)) for drop in drops[:count].tolist()]


def move_at(kind: int, hold: bool, rotation: int, column: int, row: int) -> Move:
    return _moves_by_row(kind, hold, rotation, column)[row]


class Lock(NamedTuple):
    """A piece has come to rest. A dealer's `observe` gets this just before it is asked for the next."""

    move: Move
    before: Board  # The bit masks on which it was played.
    passed_over: str | None  # The piece that the other use of hold would have played.
    following: str | None  # The next piece, if the player could see it.
    lines: int  # Cleared by this piece.
    change: int  # In blanks.

    @property
    def board(self) -> NDArray[np.uint8]:
        """The same as `before`, as an array like a view's."""
        return cells_of(self.before)


def cells_of(columns: Board) -> NDArray[np.uint8]:
    cells = np.empty((well_height(columns), well_width(columns)), np.uint8)
    unpack(columns, cells)
    cells.setflags(write=False)
    return cells


@dataclass(slots=True)
class State:
    """A game's own, changing copy of everything that a view shows."""

    rules: Rules
    columns: Board = field(init=False)
    history: History = field(default_factory=empty_history)
    dealt: bytearray = field(default_factory=bytearray)
    shown: str = ""
    held: str | None = None
    can_hold: bool = False
    pieces: int = 0
    lines: int = 0
    blanks: int = 0
    height: int = 0
    pressure: float = 0.0
    band: Band = FULL_BAND
    over: bool = False

    def __post_init__(self) -> None:
        self.columns = empty_board(self.rules.width, self.rules.height)
        self.can_hold = self.rules.hold


class View:
    """A read-only look at a live game, with a random stream of the looker's own."""

    def __init__(self, state: State, seed: int) -> None:
        self._state = state
        self._drops, self._rows = np.empty(DROP_NUMBERS, np.int64), np.empty(DROP_NUMBERS, np.int64)
        self.seed = seed

    @cached_property
    def random(self) -> Random:
        """Draw from this, and the game's seed decides the outcome."""
        return Random(self.seed)

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def board(self) -> NDArray[np.uint8]:
        """A (height, width) array with row 0 the floor, non-zero where filled."""
        return cells_of(self._state.columns)

    @property
    def columns(self) -> Board:
        """A copy of the board as bit masks, walls included."""
        return self._state.columns.copy()

    @property
    def history(self) -> Ints:
        return self._state.history.copy()

    @property
    def shown(self) -> str:
        """The current piece and the preview. A dealer's piece joins the end of these."""
        return self._state.shown

    @property
    def piece(self) -> str:
        return self._state.shown[:1]

    @property
    def preview(self) -> str:
        return self._state.shown[1:]

    @property
    def held(self) -> str | None:
        return self._state.held

    @property
    def can_hold(self) -> bool:
        return self._state.can_hold

    @property
    def swap(self) -> str | None:
        """The piece that hold would bring, if hold is allowed now and that piece is known."""
        state = self._state
        return (state.held or state.shown[1:2] or None) if state.can_hold else None

    @property
    def dealt(self) -> str:
        return self._state.dealt.decode()

    @property
    def pieces(self) -> int:
        return self._state.pieces

    @property
    def lines(self) -> int:
        return self._state.lines

    @property
    def blanks(self) -> int:
        return self._state.blanks

    @property
    def stack_height(self) -> int:
        return self._state.height

    @property
    def fitness(self) -> float:
        state = self._state
        return blank_density(state.blanks, state.lines, state.height, state.rules.width)

    @property
    def target_blanks(self) -> float:
        rules = self._state.rules
        return target_blanks(self._state.pieces, rules.width, rules.blanks_a_piece)

    @property
    def pressure(self) -> float:
        """From -1, helping all it can, to +1, hindering. It is 0 under a dealer that takes none."""
        return self._state.pressure

    @property
    def band(self) -> Band:
        return self._state.band

    @property
    def over(self) -> bool:
        return self._state.over

    def moves(self) -> list[Move]:
        """Every distinct straight drop of the current piece, then of the piece that hold would bring."""
        moves: list[Move] = []
        for hold, piece in ((False, self.piece), (True, self.swap)):
            if piece and not self._state.over:
                count = list_drops(self._state.columns, KIND[piece], self._drops, self._rows)
                by_drop = _moves_by_drop(KIND[piece], hold, self._state.rules.width)
                moves += map(getitem, by_drop, self._rows[:count].tolist())
        return moves

    def features(self, move: Move) -> dict[str, float]:
        """What a move would do to the board, under the names of a bot's weights."""
        check_inside(self._state.columns, move)
        values = np.empty(len(FEATURES))
        measure_drop(self.columns, KIND[move.piece], move.rotation, move.column, move.row, values)
        return dict(zip(FEATURES, values.tolist(), strict=True))


_ROTATIONS, _ROWS, _COLUMNS = range(4), range(MAX_HEIGHT + 16), range(MAX_WIDTH)


def check_inside(board: Board, move: Move) -> None:
    """Refuse a move that overlaps the stack or a wall, or is no move at all."""
    if not (
        isinstance(move, Move)
        and move.piece in KIND
        and move.rotation in _ROTATIONS
        and move.row in _ROWS
        and move.column in _COLUMNS
        and fits(board, KIND[move.piece], move.rotation, move.column, move.row)
    ):
        raise IllegalMoveError(f"{move!r} is not a legal move now: choose one of moves()")
