"""The well as bit masks.

A board is an array of columns, with bit 0 the floor row. Its first and last items are the walls, filled to the
well's height, so the player's column `x` is item `x + 1`.
"""

import numpy as np
from numpy.typing import NDArray

from tetris.engine.compiled import inline, kernel
from tetris.engine.machine import Ints, bit_length, popcount, trailing_zeros
from tetris.engine.pieces import SHAPES

Board = Ints
Column = int
Rows = int  # A set of rows, as a mask.
MAX_ROWS = 64

COLUMNS = 32  # A drop's number is `rotation * COLUMNS + column`.
DROP_NUMBERS = 4 * COLUMNS

# Indexed by kind and rotation, then by the piece's own column.
MASKS = np.array([[[sum(1 << y for x, y in cells if x == i) for i in range(4)] for cells in turns] for turns in SHAPES])
WIDTHS = np.count_nonzero(MASKS, axis=2).astype(np.int64)
HEIGHTS = np.array([[1 + max(y for _, y in cells) for cells in turns] for turns in SHAPES])
DISTINCT_ROTATIONS = np.array([len(set(turns)) for turns in SHAPES])


def empty_board(width: int, height: int) -> Board:
    board = np.zeros(width + 2, np.int64)
    board[0] = board[-1] = (1 << height) - 1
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
def holes(column: Column) -> Rows:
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
def fits(board: Board, kind: int, rotation: int, column: int, row: int) -> bool:
    width = WIDTHS[kind, rotation]
    if row < 0 or column < 0 or column + width > well_width(board):
        return False
    overlap = 0
    for i in range(width):
        overlap |= board[column + 1 + i] >> row & MASKS[kind, rotation, i]
    return overlap == 0


@inline
def drop_row(board: Board, kind: int, rotation: int, column: int, span: int) -> int:
    row = 0
    for i in range(span):
        row = max(row, bit_length(board[column + 1 + i]) - trailing_zeros(MASKS[kind, rotation, i]))
    return row


@kernel
def landing_row(board: Board, kind: int, rotation: int, column: int) -> int:
    """Where a piece dropped straight from above comes to rest."""
    return drop_row(board, kind, rotation, column, WIDTHS[kind, rotation])


@kernel
def list_drops(board: Board, kind: int, drops: Ints) -> int:
    """Write each distinct straight drop as `row << 8 | column << 2 | rotation`; return how many."""
    count = 0
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        for column in range(well_width(board) - WIDTHS[kind, rotation] + 1):
            drops[count] = landing_row(board, kind, rotation, column) << 8 | column << 2 | rotation
            count += 1
    return count


@kernel
def place(board: Board, kind: int, rotation: int, column: int, row: int) -> Rows:
    """Lock a piece, clear the rows that it fills, and return them."""
    for i in range(WIDTHS[kind, rotation]):
        board[column + 1 + i] |= MASKS[kind, rotation, i] << row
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
