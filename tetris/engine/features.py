"""What a drop does to a board, as the features that `Weights` names."""

from typing import Annotated

import numpy as np
from msgspec.structs import astuple

from tetris.engine.board import (
    HEIGHTS,
    MASKS,
    WIDTHS,
    Board,
    Column,
    ColumnMask,
    Row,
    copy_into,
    count_holes,
    holes,
    place,
    stack_height,
    well_height,
)
from tetris.engine.compiled import fast_kernel, inline, kernel
from tetris.engine.machine import Floats, bit_length, popcount, scratch_floats, scratch_ints
from tetris.engine.pieces import Kind, Rotation
from tetris.engine.weights import FEATURES, Weights

(
    LANDING_HEIGHT,
    ERODED_CELLS,
    BURNS,
    CONTACT,
    NEW_HOLE,
    ROW_TRANSITIONS,
    COLUMN_TRANSITIONS,
    HOLES,
    WELLS,
    COVERING_CELLS,
    CLIFFS,
    ROWS_WITH_HOLES,
    STACK_HEIGHT,
    SHAFT_WELLS,
    SHAFT_CELLS,
    TOWER,
) = range(len(FEATURES))
FEATURE_COUNT = len(FEATURES)
ByFeature = Annotated[Floats, range(FEATURE_COUNT, 1000)]  # A number for each feature, and perhaps more after them.

FATAL = -1e9  # Added to the score of a drop that ends the game.
TOWER_HEADROOM = 5


def weight_vector(weights: Weights) -> Floats:
    return np.array(astuple(weights), np.float64)


@inline
def row_transitions(left: ColumnMask, column: ColumnMask) -> int:
    return popcount(left ^ column)


@inline
def column_transitions(column: ColumnMask) -> int:
    return popcount(column ^ (column << 1 | 1))


@inline
def wells(left: ColumnMask, column: ColumnMask, right: ColumnMask) -> int:
    """Each empty cell between two filled ones counts 1, plus the unbroken empty run below it."""
    cells = left & right & ~column
    total = 0
    while True:
        for _ in range(3):  # Most wells are shallow, and a test after every row is mispredicted.
            total += popcount(cells)
            cells = cells >> 1 & ~column
        if not cells:
            return total


@inline
def is_low(top: int, board: Board) -> bool:
    """Whether a stack this high leaves room to play for four-line clears."""
    return 2 * top <= well_height(board)


@inline
def measure_basics(board: Board, features: Floats) -> None:
    """The transitions, the holes and the stack's height."""
    last = len(board) - 2
    across = row_transitions(board[last], board[last + 1])
    upward = hole_count = occupied = 0
    for x in range(1, last + 1):
        left, column = board[x - 1], board[x]
        across += row_transitions(left, column)
        upward += column_transitions(column)
        hole_count += bit_length(column) - popcount(column)
        occupied |= column
    features[ROW_TRANSITIONS] = across
    features[COLUMN_TRANSITIONS] = upward
    features[HOLES] = hole_count
    features[STACK_HEIGHT] = bit_length(occupied)


@inline
def _measure_wells(board: Board, low: bool, features: Floats) -> None:
    total = last_wells = 0
    for x in range(1, len(board) - 1):
        last_wells = wells(board[x - 1], board[x], board[x + 1])
        total += last_wells
    features[WELLS], features[SHAFT_WELLS] = total, low * last_wells


@inline
def measure_extras(board: Board, low: bool, features: Floats) -> None:
    """The board's other features, which Dellacherie's bot ignores."""
    last = len(board) - 2
    covering = holed_rows = heights = 0
    for x in range(1, last + 1):
        column = board[x]
        holed_rows |= holes(column)
        covering += popcount(column & column + 1)
        heights += bit_length(column)
    features[COVERING_CELLS] = covering
    features[CLIFFS] = 0  # Few bots weigh them, so they are counted apart.
    features[ROWS_WITH_HOLES] = popcount(holed_rows)
    features[SHAFT_CELLS] = low * popcount(board[last])
    features[TOWER] = min(bit_length(board[1]), well_height(board) - TOWER_HEADROOM) - heights / last


@inline
def weighs_extras(weights: Floats) -> bool:
    found = False
    for feature in range(WELLS + 1, FEATURE_COUNT):
        found |= weights[feature] != 0
    return found


@inline
def measure_board(board: Board, low: bool, features: Floats) -> None:
    measure_basics(board, features)
    _measure_wells(board, low, features)
    measure_extras(board, low, features)


@inline
def landing_height(kind: int, rotation: int, row: int) -> float:
    return float(row + (HEIGHTS[kind, rotation] - 1) / 2)


@inline
def count_cliffs(board: Board) -> int:
    total = 0
    for x in range(2, len(board) - 1):
        total += max(abs(bit_length(board[x]) - bit_length(board[x - 1])) - 1, 0)
    return total


@inline
def _contact(board: Board, kind: int, rotation: int, column: int, row: int) -> int:
    total = 0
    for i in range(WIDTHS[kind, rotation]):
        cells, x = MASKS[kind, rotation, i] << row, column + 1 + i
        total += popcount(cells & board[x - 1]) + popcount(cells & board[x + 1]) + popcount(cells & (board[x] << 1 | 1))
    return total


@inline
def measure_landing(
    board: Board, kind: int, rotation: int, column: int, row: int, low: bool, in_full: bool, features: Floats
) -> None:
    """Play a drop, and write the features of its own. Unless `in_full`, contact and a new hole read 0."""
    contact, holes_before = (_contact(board, kind, rotation, column, row), count_holes(board)) if in_full else (0, 0)
    cleared = place(board, kind, rotation, column, row)
    lines, own_cells = popcount(cleared), 0
    for i in range(4):
        own_cells += popcount(MASKS[kind, rotation, i] << row & cleared)
    features[LANDING_HEIGHT] = landing_height(kind, rotation, row)
    features[ERODED_CELLS] = lines * own_cells
    features[BURNS] = low * (lines & 3)
    features[CONTACT], features[NEW_HOLE] = contact, in_full and count_holes(board) > holes_before


@inline
def weighs_fit(weights: Floats) -> bool:
    return weights[CONTACT] != 0 or weights[NEW_HOLE] != 0  # type: ignore[no-any-return]


@kernel
def measure_drop(board: Board, kind: Kind, rotation: Rotation, column: Column, row: Row, features: ByFeature) -> None:
    """Play a drop on `board`, and write its features."""
    low = is_low(stack_height(board), board)
    measure_landing(board, kind, rotation, column, row, low, True, features)
    measure_board(board, low, features)
    features[CLIFFS] = count_cliffs(board)


@inline
def weigh(features: Floats, weights: Floats, first: int, stop: int) -> float:
    total = 0.0
    for feature in range(first, stop):
        total += weights[feature] * features[feature]
    return total


@fast_kernel
def score_drop(
    board: Board, kind: Kind, rotation: Rotation, column: Column, row: Row, low: bool, weights: ByFeature
) -> float:
    """It measures only what the weights ask about."""
    after, features = scratch_ints(len(board)), scratch_floats(FEATURE_COUNT)
    copy_into(after, board)
    measure_landing(after, kind, rotation, column, row, low, weighs_fit(weights), features)
    measure_basics(after, features)
    _measure_wells(after, low, features)
    score = weigh(features, weights, 0, WELLS + 1)
    if weighs_extras(weights):
        measure_extras(after, low, features)
        features[CLIFFS] = count_cliffs(after) if weights[CLIFFS] else 0
        score = weigh(features, weights, 0, FEATURE_COUNT)
    return score + (FATAL if features[STACK_HEIGHT] > well_height(board) else 0.0)
