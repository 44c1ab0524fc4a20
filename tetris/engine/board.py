"""The well as bit masks.

A board is an array of columns, with bit 0 the floor row. Its first and last items are the walls, filled to the
well's height, so the player's column `x` is item `x + 1`.
"""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from tetris.engine.compiled import inline, kernel
from tetris.engine.machine import Ints, bit_length, popcount, trailing_zeros, unsigned
from tetris.engine.pieces import SHAPES, Kind, Rotation
from tetris.engine.rules import LIMITS, MAX_WIDTH

ColumnMask = int  # A column's filled cells.
RowMask = int  # A set of rows.
MAX_ROWS = 64
_TALLEST_STACK = 54  # Looking ahead adds two pieces, which must stay clear of the sign bit.
_MIN_WIDTH = LIMITS["width"][0]

_DROPS_A_ROTATION = 32
DROP_NUMBERS = 4 * _DROPS_A_ROTATION

# Indexed by kind and rotation, then by the piece's own column.
MASKS = np.array([[[sum(1 << y for x, y in cells if x == i) for i in range(4)] for cells in turns] for turns in SHAPES])
# Likewise, but by the piece's own row: its filled columns.
ROW_MASKS = np.stack([(MASKS >> row & 1) @ (1 << np.arange(4)) for row in range(4)], axis=2)
WIDTHS = np.count_nonzero(MASKS, axis=2).astype(np.int64)
HEIGHTS = np.array([[1 + max(y for _, y in cells) for cells in turns] for turns in SHAPES])
DISTINCT_ROTATIONS = np.array([len(set(turns)) for turns in SHAPES])


@inline
def drop_number(rotation: int, column: int) -> int:
    """A straight drop as one number. Drops in neighbouring columns have neighbouring numbers."""
    return rotation * _DROPS_A_ROTATION + column


@inline
def rotation_and_column(drop: int) -> tuple[int, int]:
    return divmod(drop, _DROPS_A_ROTATION)


@inline
def column_count(board: Ints, kind: int, rotation: int) -> int:
    """In how many columns a piece can be dropped."""
    return well_width(board) - WIDTHS[kind, rotation] + 1  # type: ignore[no-any-return]


@inline
def _is_board(board: Ints) -> bool:
    """column masks of a stack no higher than a well allows"""
    occupied = 0
    for x in range(len(board)):
        occupied |= board[x]
    return occupied >> _TALLEST_STACK == 0


@inline
def _is_column(column: int, board: Ints, kind: int, rotation: int) -> bool:
    """one where the piece lies between the walls"""
    return 0 <= column < column_count(board, kind, rotation)


@inline
def _is_drop(drop: int, board: Ints, kind: int) -> bool:
    """one where the piece lies between the walls"""
    rotation, column = rotation_and_column(drop)
    return _is_column(column, board, kind, rotation)


# A kernel that takes a Column or a Drop has `board`, `kind` and, for a Column, `rotation` before it.
Board = Annotated[Ints, range(_MIN_WIDTH + 2, MAX_WIDTH + 3), _is_board]
Column = Annotated[int, _is_column]  # Of a piece's leftmost cell.
Row = Annotated[int, range(_TALLEST_STACK + 1)]  # Of its lowest cell.
Drop = Annotated[int, range(DROP_NUMBERS), _is_drop]


def empty_board(width: int, height: int) -> Board:
    board = np.zeros(width + 2, np.int64)
    board[0] = board[-1] = (1 << height) - 1
    return board


def board_of(rows: Sequence[str], width: int, height: int) -> Board:
    """`rows` run from the floor up, with "." for an empty cell."""
    board = empty_board(width, height)
    filled = np.frombuffer("".join(rows).encode(), np.uint8).reshape(-1, width) != ord(".")
    board[1:-1] = (1 << np.arange(len(rows))) @ filled
    return board


@inline
def well_width(board: Board) -> int:
    return len(board) - 2


@inline
def well_height(board: Board) -> int:
    return bit_length(board[0])


@inline
def copy_into(target: Ints, source: Ints) -> None:
    for x in range(len(source)):
        target[x] = source[x]


@kernel
def stack_height(board: Board) -> int:
    occupied = 0
    for x in range(1, len(board) - 1):
        occupied |= board[x]
    return bit_length(occupied)


@kernel
def topped_out(board: Board) -> bool:
    return stack_height(board) > well_height(board)


@inline
def holes(column: ColumnMask) -> RowMask:
    """Empty cells under a filled one."""
    return ~column & ((1 << bit_length(column)) - 1)


@kernel
def count_holes(board: Board) -> int:
    total = 0
    for x in range(1, len(board) - 1):
        total += popcount(holes(board[x]))
    return total


@kernel
def unpack(board: Board, cells: NDArray[np.uint8]) -> None:
    for row in range(cells.shape[0]):
        for column in range(cells.shape[1]):
            cells[row, column] = board[column + 1] >> row & 1


@kernel
def fits(board: Board, kind: Kind, rotation: Rotation, column: int, row: int) -> bool:
    width = WIDTHS[kind, rotation]
    if row < 0 or column < 0 or column + width > well_width(board):
        return False
    overlap = 0
    for i in range(width):
        overlap |= board[column + 1 + i] >> row & MASKS[kind, rotation, i]
    return overlap == 0


@inline
def _own_column(kind: int, rotation: int, step: int) -> int:
    """A narrow piece repeats its last column, since four steps are quicker than a loop whose length is mispredicted."""
    return min(step, WIDTHS[kind, rotation] - 1)


@kernel
def landing_row(board: Board, kind: Kind, rotation: Rotation, column: Column) -> int:
    """Where a piece dropped straight from above comes to rest."""
    row = 0
    for step in range(4):
        i = _own_column(kind, rotation, step)
        row = max(row, bit_length(board[unsigned(column + 1 + i)]) - trailing_zeros(MASKS[kind, rotation, i]))
    return row


@kernel
def list_drops(board: Board, kind: Kind, drops: Ints, rows: Ints) -> int:
    """Write each distinct straight drop and its landing row, and return how many there are."""
    count = 0
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        for column in range(column_count(board, kind, rotation)):
            drops[count], rows[count] = drop_number(rotation, column), landing_row(board, kind, rotation, column)
            count += 1
    return count


@kernel
def place(board: Board, kind: Kind, rotation: Rotation, column: Column, row: Row) -> RowMask:
    """Lock a piece, clear the rows that it fills, and return them."""
    for step in range(4):
        i = _own_column(kind, rotation, step)
        board[unsigned(column + 1 + i)] |= MASKS[kind, rotation, i] << row
    full = -1
    for x in range(1, len(board) - 1):
        full &= board[x]
    remaining = full
    while remaining:
        below = (1 << bit_length(remaining) - 1) - 1
        for x in range(1, len(board) - 1):
            board[x] = board[x] & below | board[x] >> 1 & ~below
        remaining &= below
    return full


@kernel
def raise_garbage(board: Board, hole: int) -> None:
    """Push the stack up by a row that is full but for one column."""
    for x in range(1, len(board) - 1):
        board[x] = board[x] << 1 | (x != hole + 1)
