"""A cheap ceiling on the score of each of a piece's drops, from the stack's outline alone.

A ceiling is the board's own score, plus the most that the drop could gain: it may fill every well that it touches, and
lean on a filled cell wherever the neighbouring column is high enough. A drop that may clear a line has no ceiling.
"""

import math

import numpy as np

from tetris.engine.board import (
    DISTINCT_ROTATIONS,
    DROP_NUMBERS,
    HEIGHTS,
    MASKS,
    MAX_ROWS,
    ROW_MASKS,
    WIDTHS,
    Board,
    column_count,
    drop_number,
    well_width,
)
from tetris.engine.compiled import inline
from tetris.engine.features import (
    COLUMN_TRANSITIONS,
    CONTACT,
    FEATURE_COUNT,
    HOLES,
    LANDING_HEIGHT,
    NEW_HOLE,
    ROW_TRANSITIONS,
    SHAFT_CELLS,
    STACK_HEIGHT,
    TOWER,
    WELLS,
    measure_basics,
    measure_extras,
    weigh,
    weighs_extras,
    wells,
)
from tetris.engine.lanes import (
    LANES,
    LaneItems,
    Lanes,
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
from tetris.engine.machine import Floats, bit_length, scratch_floats, trailing_zeros, unsigned

# Indexed like a board. The last three run along it, so that any range of columns can be left out in one step.
Outline = tuple[LaneItems, LaneItems, LaneItems, LaneItems]  # Heights, wells so far, lowest so far, lowest from here.
Prices = tuple[int, int, int, int, int, int, int, int, int]

# A rank is `gain * DROP_NUMBERS + drop`, so that one maximum finds both. Gains are whole units, rounded up.
UNITS = 1024  # In a point of score.
BOUNDLESS = 1 << 22  # Gains are cut off here, which leaves room to add noise.
NO_DROP = -1 << 31


@inline
def units(points: float) -> int:
    return math.ceil(points * UNITS)


@inline
def _trace_outline(board: Board, outline: Outline) -> None:
    heights, wells_so_far, lowest_so_far, lowest_from = outline
    last = len(board) - 1
    heights[0] = heights[unsigned(last)] = bit_length(board[0])
    total, lowest, from_right = 0, MAX_ROWS, MAX_ROWS
    wells_so_far[0], lowest_so_far[0], lowest_from[unsigned(last)] = total, lowest, from_right
    for x in range(1, last):
        total += wells(board[x - 1], board[x], board[x + 1])
        lowest, opposite = min(lowest, bit_length(board[x])), unsigned(last - x)
        heights[x], wells_so_far[x], lowest_so_far[x] = bit_length(board[x]), total, lowest
        lowest_from[opposite] = from_right = min(from_right, bit_length(board[opposite]))


@inline
def _prices(weights: Floats) -> Prices:
    """What each thing that `_most_gained` counts is worth."""
    return (
        units(weights[LANDING_HEIGHT]),
        units(max(weights[CONTACT] - 2 * weights[ROW_TRANSITIONS], 0.0)),
        units(2 * weights[COLUMN_TRANSITIONS] - weights[CONTACT]),
        units(weights[NEW_HOLE]),
        units(weights[HOLES]),
        units(-weights[WELLS]),
        units(weights[LANDING_HEIGHT] / 2),
        units(2 * weights[ROW_TRANSITIONS]),
        units(weights[CONTACT]),
    )


@inline
def _most_gained(outline: Outline, kind: int, rotation: int, first: int, prices: Prices) -> Lanes:
    """A lane for each column from `first`."""
    heights, wells_so_far, lowest_so_far, lowest_from = outline
    span, rows = WIDTHS[kind, rotation], HEIGHTS[kind, rotation]
    row = new_holes = overhangs = contacts = clears = repeated(0)
    for i in range(span):
        row = larger(row, load(heights, first + 1 + i) - trailing_zeros(MASKS[kind, rotation, i]))
    for i in range(span):
        gap = row + trailing_zeros(MASKS[kind, rotation, i]) - load(heights, first + 1 + i)
        new_holes += gap
        overhangs += gap > 0
    for y in range(rows):
        cells = ROW_MASKS[kind, rotation, y]
        left, right = first + trailing_zeros(cells), first + 1 + bit_length(cells)
        contacts += (load(heights, left) > row + y) + (load(heights, right) > row + y)
        clears += smaller(load(lowest_so_far, left), load(lowest_from, right)) > row + y
    a_row, a_contact, an_overhang, any_hole, a_hole, a_well_filled, half_a_row, two_sides, a_foot = prices
    gain = (
        row * a_row
        + contacts * a_contact
        + overhangs * an_overhang
        + (overhangs > 0) * any_hole
        + new_holes * a_hole
        + (load(wells_so_far, first + span) - load(wells_so_far, first)) * a_well_filled
        + ((rows - 1) * half_a_row + rows * two_sides + span * a_foot)
    )
    return where(clears, BOUNDLESS, larger(smaller(gain, BOUNDLESS), -BOUNDLESS))


@inline
def rank_drops(board: Board, kind: int, weights: Floats, low: bool, ranks: LaneItems) -> float:
    """Write each drop's rank under its number, and return the score that the gains add to."""
    room = 2 * LANES + 5  # The last lane looks past a wall and the widest piece.
    outline = (scratch_lane_items(room), scratch_lane_items(room), scratch_lane_items(room), scratch_lane_items(room))
    _trace_outline(board, outline)
    features, prices = scratch_floats(FEATURE_COUNT), _prices(weights)
    measure_basics(board, features)
    features[WELLS] = outline[1][well_width(board)]
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        for first in range(0, well_width(board), LANES):
            drops = lane_numbers() + drop_number(rotation, first)
            rank = _most_gained(outline, kind, rotation, first, prices) * DROP_NUMBERS + drops
            outside = drops > drop_number(rotation, column_count(board, kind, rotation) - 1)
            store(ranks, drop_number(rotation, first), where(outside, NO_DROP, rank))
    if not weighs_extras(weights) and weights[WELLS] <= 0:
        return weigh(features, weights, ROW_TRANSITIONS, WELLS + 1)
    for feature in range(WELLS, TOWER):
        # A ceiling holds only if what it leaves out can but lower the score. Otherwise every drop is scored.
        if weights[feature] > 0 or weights[TOWER]:
            return np.inf
    measure_extras(board, low, features)
    shaft = weigh(features, weights, SHAFT_CELLS, SHAFT_CELLS + 1)
    return weigh(features, weights, ROW_TRANSITIONS, STACK_HEIGHT + 1) + shaft


@inline
def next_rank(board: Board, kind: int, ranks: LaneItems, below: int) -> int:
    top = repeated(NO_DROP)
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        for first in range(0, well_width(board), LANES):
            some = load(ranks, drop_number(rotation, first))
            top = larger(top, where(repeated(below) > some, some, NO_DROP))
    return highest(top)


@inline
def ceiling(rank: int, base: float) -> float:
    gain = rank // DROP_NUMBERS + 1  # One more, since the full score adds its terms in another order.
    return np.inf if gain > BOUNDLESS // 2 else base + gain / UNITS
