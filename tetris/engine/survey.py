"""What every drop of a piece would change, for sixteen columns at once.

The player model needs this hundreds of times a deal. A survey gives the features of `Weights`, those of the board as
changes. It is exact, but for `wells`, which it reads from the stack's outline, and the two rare features that it leaves
at 0: `shaft_wells` and `tower`.
"""

from typing import Annotated, Any

import numpy as np

from tetris.engine.board import (
    DISTINCT_ROTATIONS,
    DROP_NUMBERS,
    HEIGHTS,
    MASKS,
    ROW_MASKS,
    WIDTHS,
    Board,
    column_count,
    copy_into,
    drop_number,
    holes,
    landing_row,
    stack_height,
    well_height,
    well_width,
)
from tetris.engine.compiled import fast_kernel, inline
from tetris.engine.features import (
    BURNS,
    CLIFFS,
    COLUMN_TRANSITIONS,
    CONTACT,
    COVERING_CELLS,
    ERODED_CELLS,
    FEATURE_COUNT,
    HOLES,
    LANDING_HEIGHT,
    NEW_HOLE,
    ROW_TRANSITIONS,
    ROWS_WITH_HOLES,
    SHAFT_CELLS,
    SHAFT_WELLS,
    STACK_HEIGHT,
    TOWER,
    WELLS,
    count_cliffs,
    is_low,
    measure_board,
    measure_drop,
)
from tetris.engine.lanes import (
    LANES,
    LaneItems,
    bit_counts,
    highest,
    lane_numbers,
    larger,
    load,
    repeated,
    scratch_lane_items,
    smaller,
    store,
    where,
)
from tetris.engine.machine import Floats, bit_length, popcount, scratch_floats, scratch_ints, trailing_zeros, unsigned
from tetris.engine.pieces import Kind

# A survey has a row of drops for each feature, and two more.
TOPS_OUT = FEATURE_COUNT
RISE = FEATURE_COUNT + 1  # Of the stack's top, before any line clears.
_SIZE = (RISE + 1) * DROP_NUMBERS
Survey = Annotated[LaneItems, range(_SIZE, _SIZE + 1)]

POINT = 256  # Weighted sums are whole numbers, this many to a point.
_DEPTH = 26  # Rows under the stack's top that a lane holds. A deeper shaft counts as this deep.
_WALL = 31
_MARGIN = 2  # Items before the first column: a wall, and what lies beyond it.

# For each column: its mask and its height, whether it has a hole, and the rows full up to it and from it.
_Columns = tuple[LaneItems, LaneItems, LaneItems, LaneItems, LaneItems]
_Relief = tuple[LaneItems, LaneItems]  # For each column: its well, and the cliff on its right.


def empty_survey() -> Survey:
    return np.zeros(_SIZE, np.int32)


@inline
def place_of(feature: int, drop: int) -> int:
    return unsigned(feature * DROP_NUMBERS + drop)


@inline
def feature_of(survey: Survey, feature: int, drop: int) -> float:
    """Landing heights are kept doubled, so that they are whole."""
    return float(survey[place_of(feature, drop)] * (0.5 if feature == LANDING_HEIGHT else 1.0))


@inline
def _read_columns(board: Board, floor: int, columns: _Columns) -> int:
    """Returns the rows that have a hole."""
    masks, heights, holed, full_to, full_from = columns
    wall = well_width(board) + _MARGIN
    heights[0] = heights[1] = heights[unsigned(wall)] = heights[unsigned(wall + 1)] = _WALL
    masks[1] = masks[unsigned(wall)] = full_to[1] = full_from[unsigned(wall)] = -1
    holed_rows, from_left, from_right = 0, -1, -1
    for x in range(_MARGIN, wall):
        at, opposite, whole = unsigned(x), wall + 1 - x, board[unsigned(x - 1)]
        column = whole >> floor
        from_left, from_right = from_left & column, from_right & board[unsigned(opposite - 1)] >> floor
        masks[at], heights[at], holed[at] = column, bit_length(column), whole & whole + 1 != 0
        full_to[at], full_from[unsigned(opposite)] = from_left, from_right
        holed_rows |= holes(column)
    return holed_rows


@inline
def _cliff(left: Any, right: Any) -> Any:
    step: Any = larger(left - right, right - left)
    return where(larger(left, right) > _WALL - 1, 0, larger(step - 1, 0))


@inline
def _well(left: Any, height: Any, right: Any) -> Any:
    depth = larger(smaller(left, right) - height, 0)
    return depth * (depth + 1) >> 1


@inline
def _read_relief(board: Board, heights: LaneItems, relief: _Relief) -> None:
    for x in range(1, well_width(board) + _MARGIN + 1, LANES):
        height, right = load(heights, x), load(heights, x + 1)
        store(relief[0], x, _well(load(heights, x - 1), height, right))
        store(relief[1], x, _cliff(height, right))


@inline
def _survey_rotation(
    board: Board, columns: _Columns, relief: _Relief, kind: int, rotation: int, first: int, top: int, holed_rows: int,
    survey: Survey,
) -> int:  # fmt: skip
    """A lane for each column from `first`, as if no line cleared. Eroded cells hold the rows that would.

    Returns 0 if no drop clears any.
    """
    masks, heights, holed, full_to, full_from = columns
    span, rows, at, floor = WIDTHS[kind, rotation], HEIGHTS[kind, rotation], first + _MARGIN, max(top - _DEPTH, 0)
    row = new_holes = overhangs = sides = gaps = covering = cliffs = wells = repeated(0)
    for i in range(span):
        row = larger(row, load(heights, at + i) - trailing_zeros(MASKS[kind, rotation, i]))
    row = smaller(row, _DEPTH)
    full = load(full_to, at - 1) & load(full_from, at + span)
    new_left, new = load(heights, at - 2), load(heights, at - 1)
    for i in range(span + 2):  # A well can change in the column beyond the piece, too.
        old_right = new_right = load(heights, at + i)
        if i < span:
            cells = MASKS[kind, rotation, i]
            gap, new_right = row + trailing_zeros(cells) - old_right, row + bit_length(cells)
            new_holes += gap
            overhangs += gap > 0
            gaps = gaps | (repeated(1) << gap) - 1 << old_right
            covering += (load(holed, at + i) + gap > 0) * popcount(cells)
            full = full & (load(masks, at + i) | repeated(cells) << row)
        wells += _well(new_left, new, new_right) - load(relief[0], at + i - 1)
        cliffs += _cliff(new, new_right) - load(relief[1], at + i - 1)
        new_left, new = new, new_right
    for y in range(rows):
        cells = ROW_MASKS[kind, rotation, y]
        left, right = load(masks, at - 1 + trailing_zeros(cells)), load(masks, at + bit_length(cells))
        sides += (left >> row + y & 1) + (right >> row + y & 1)

    drop, reach = drop_number(rotation, first), row + (floor + rows)
    in_shaft = lane_numbers() + (first + span) > well_width(board) - 1
    shaft_cells = is_low(top, board) * popcount(MASKS[kind, rotation, span - 1])
    store(survey, place_of(LANDING_HEIGHT, drop), reach * 2 - (rows + 1))
    store(survey, place_of(ERODED_CELLS, drop), full)
    store(survey, place_of(BURNS, drop), repeated(0))
    store(survey, place_of(CONTACT, drop), sides + span - overhangs)
    store(survey, place_of(NEW_HOLE, drop), overhangs > 0)
    store(survey, place_of(ROW_TRANSITIONS, drop), (repeated(rows) - sides) * 2)
    store(survey, place_of(COLUMN_TRANSITIONS, drop), overhangs * 2)
    store(survey, place_of(HOLES, drop), new_holes)
    store(survey, place_of(WELLS, drop), wells + overhangs)  # A new hole is mostly a well of its own.
    store(survey, place_of(COVERING_CELLS, drop), covering)
    store(survey, place_of(CLIFFS, drop), cliffs)
    store(survey, place_of(ROWS_WITH_HOLES, drop), bit_counts(gaps & ~holed_rows))
    store(survey, place_of(STACK_HEIGHT, drop), larger(reach - top, 0))
    store(survey, place_of(SHAFT_CELLS, drop), in_shaft * shaft_cells)
    store(survey, place_of(TOPS_OUT, drop), reach > well_height(board))
    store(survey, place_of(RISE, drop), larger(reach - top, 0))
    return highest(where(lane_numbers() + (first + span) > well_width(board), 0, full))


@fast_kernel
def survey_drops(board: Board, kind: Kind, survey: Survey) -> None:
    room = 2 * LANES + 8  # The last lane looks two columns past the widest piece.
    columns = (
        scratch_lane_items(room), scratch_lane_items(room), scratch_lane_items(room),
        scratch_lane_items(room), scratch_lane_items(room),
    )  # fmt: skip
    top, relief = stack_height(board), (scratch_lane_items(room), scratch_lane_items(room))
    holed_rows = _read_columns(board, max(top - _DEPTH, 0), columns)
    _read_relief(board, columns[1], relief)
    before, after, played = scratch_floats(FEATURE_COUNT), scratch_floats(FEATURE_COUNT), scratch_ints(len(board))
    measured = False
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        clears = 0
        for first in range(0, well_width(board), LANES):
            clears |= _survey_rotation(board, columns, relief, kind, rotation, first, top, holed_rows, survey)
        for column in range(column_count(board, kind, rotation) if clears else 0):
            drop = drop_number(rotation, column)
            if survey[place_of(ERODED_CELLS, drop)]:  # A clear changes too much, so it is played out.
                if not measured:
                    measure_board(board, is_low(top, board), before)
                    before[CLIFFS], measured = count_cliffs(board), True
                copy_into(played, board)
                measure_drop(played, kind, rotation, column, landing_row(board, kind, rotation, column), after)
                for feature in range(ERODED_CELLS, TOWER):
                    change = after[feature] - (before[feature] if feature >= ROW_TRANSITIONS else 0)
                    survey[place_of(feature, drop)] = 0 if feature == SHAFT_WELLS else change
                survey[place_of(TOPS_OUT, drop)] = after[STACK_HEIGHT] > well_height(board)


@inline
def weigh_drops(board: Board, kind: int, survey: Survey, weights: Floats, top_out: float, sums: LaneItems) -> None:
    """Each drop's weighted sum, in `POINT`s. Topping out adds `top_out`."""
    whole = scratch_lane_items(FEATURE_COUNT)
    for feature in range(FEATURE_COUNT):
        whole[feature] = weights[feature] * (POINT / 2 if feature == LANDING_HEIGHT else POINT)
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        for first in range(0, well_width(board), LANES):
            drop = drop_number(rotation, first)
            total = load(survey, place_of(TOPS_OUT, drop)) * int(top_out * POINT)
            for feature in range(TOWER):
                total += load(survey, place_of(feature, drop)) * whole[feature]
            store(sums, drop, total)
