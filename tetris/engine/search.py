"""Finding a piece's best drop without scoring them all.

Most of a drop's score can be had incrementally, from the columns that it touches. The rest can only lower it. So
each drop gets a cheap ceiling, and only those whose ceiling reaches the best score so far are scored in full.
"""

import numpy as np

from tetris.engine.board import (
    DISTINCT_ROTATIONS,
    MASKS,
    WIDTHS,
    Board,
    copy_into,
    drop_row,
    landing_row,
    place,
    topped_out,
    well_width,
)
from tetris.engine.chance import draw
from tetris.engine.compiled import inline, kernel
from tetris.engine.features import (
    COLUMN_TRANSITIONS,
    FATAL,
    FEATURE_COUNT,
    HOLES,
    LANDING_HEIGHT,
    ROW_TRANSITIONS,
    STACK_HEIGHT,
    TOWER,
    WELLS,
    is_low,
    landing_height,
    measure_board,
    measure_drop,
    row_transitions,
    score_drop,
    weigh,
    wells,
)
from tetris.engine.machine import (
    Floats,
    Ints,
    bit_length,
    popcount,
    scratch_floats,
    scratch_ints,
    trailing_zeros,
    unsigned,
)
from tetris.engine.pieces import NO_PIECE

Survey = tuple[Ints, Ints, Ints, Ints]

COLUMNS = 32  # A drop's number is `rotation * COLUMNS + column`.
DROP_NUMBERS = 4 * COLUMNS
ROUNDING = 1e-6  # A ceiling adds its terms in another order than the full score does.

_GUMBEL_QUANTILES = -np.log(-np.log((np.arange(4096) + 0.5) / 4096))


@inline
def gumbel(seed: int, drop: int) -> float:
    """Noise that makes "take the best" the same as sampling from a softmax of the scores."""
    return float(_GUMBEL_QUANTILES[draw(seed, drop) & 4095])


@inline
def _survey(board: Board, crossings: Ints, well_sums: Ints, full_before: Ints, full_from: Ints) -> None:
    """Running totals along the board, from which any range of columns can be left out in one step."""
    width = well_width(board)
    crossings[0] = well_sums[0] = 0
    full_before[0] = full_from[width] = -1
    for x in range(width):
        crossings[x + 1] = crossings[x] + row_transitions(board[x], board[x + 1])
        well_sums[x + 1] = well_sums[x] + wells(board[x], board[x + 1], board[x + 2])
        full_before[x + 1] = full_before[x] & board[x + 1]
        full_from[unsigned(width - x - 1)] = full_from[unsigned(width - x)] & board[unsigned(width - x)]
    crossings[width + 1] = crossings[width] + row_transitions(board[width], board[width + 1])


@inline
def _most_gained(
    board: Board, kind: int, rotation: int, column: int, span: int, weights: Floats, survey: Survey
) -> float:
    """The most that a drop can add to the board's score: it may fill every well that it touches."""
    crossings, well_sums, full_before, full_from = survey
    stop = unsigned(column + span)
    row = drop_row(board, kind, rotation, column, span)
    left, full = board[column], full_before[column] & full_from[stop]
    across = crossings[column] - crossings[unsigned(column + span + 1)]
    new_holes = overhangs = 0
    for i in range(span):
        mask, old = MASKS[kind, rotation, i], board[column + 1 + i]
        gap = row + trailing_zeros(mask) - bit_length(old)
        new_holes += gap
        overhangs += gap > 0
        new = old | mask << row
        across += row_transitions(left, new)
        full &= new
        left = new
    across += row_transitions(left, board[unsigned(column + span + 1)])
    gain = (
        weights[LANDING_HEIGHT] * landing_height(kind, rotation, row)
        + weights[ROW_TRANSITIONS] * across
        + weights[COLUMN_TRANSITIONS] * (2 * overhangs)
        + weights[HOLES] * new_holes
        - weights[WELLS] * (well_sums[stop] - well_sums[column])
    )
    return np.inf if full else float(gain)


@inline
def _most_gained_across(
    board: Board, kind: int, rotation: int, span: int, weights: Floats, survey: Survey, gains: Floats
) -> None:
    for column in range(well_width(board) - span + 1):
        gains[column] = _most_gained(board, kind, rotation, column, span, weights, survey)


@inline
def _list_ceilings(board: Board, kind: int, weights: Floats, drops: Ints, ceilings: Floats) -> int:
    width = well_width(board)
    survey = (scratch_ints(width + 2), scratch_ints(width + 1), scratch_ints(width + 1), scratch_ints(width + 1))
    _survey(board, *survey)
    features, gains = scratch_floats(FEATURE_COUNT), scratch_floats(width)
    measure_board(board, True, features)
    base = weigh(features, weights, ROW_TRANSITIONS, STACK_HEIGHT + 1) + ROUNDING
    for feature in range(WELLS, TOWER):
        # A ceiling holds only if what it leaves out can but lower the score. Otherwise every drop is scored.
        if weights[feature] > 0 or weights[TOWER]:
            base = np.inf
    count = 0
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        span = WIDTHS[kind, rotation]
        # A constant span lets the compiler unroll the piece's columns, and work on several drops at once.
        if span == 1:
            _most_gained_across(board, kind, rotation, 1, weights, survey, gains)
        elif span == 2:
            _most_gained_across(board, kind, rotation, 2, weights, survey, gains)
        elif span == 3:
            _most_gained_across(board, kind, rotation, 3, weights, survey, gains)
        else:
            _most_gained_across(board, kind, rotation, 4, weights, survey, gains)
        for column in range(width - span + 1):
            drops[unsigned(count)], ceilings[unsigned(count)] = rotation * COLUMNS + column, base + gains[column]
            count += 1
    return count


@kernel
def contenders(
    board: Board, kind: int, weights: Floats, noise: float, seed: int, margin: float, found: Ints, scores: Floats
) -> int:
    """List at least every drop that scores within `margin` of the best, noise included. Return how many."""
    drops, ceilings = scratch_ints(DROP_NUMBERS), scratch_floats(DROP_NUMBERS)
    count = _list_ceilings(board, kind, weights, drops, ceilings)
    if noise:
        for i in range(count):
            ceilings[i] += noise * gumbel(seed, drops[i])
    low, best, scored = is_low(board), -np.inf, 0
    while count:
        highest, top = 0, -np.inf
        for i in range(count):
            if ceilings[i] > top:
                highest, top = i, ceilings[i]
        drop = drops[unsigned(highest)]
        ceilings[unsigned(highest)] = np.nan  # Scored: it compares as false below.
        rotation, column = drop // COLUMNS & 3, drop & COLUMNS - 1
        row = landing_row(board, kind, rotation, column)
        score = score_drop(board, kind, rotation, column, row, low, weights) + noise * gumbel(seed, drop)
        found[unsigned(scored)], scores[unsigned(scored)] = drop, score
        best, scored = max(best, score), scored + 1
        kept = 0
        for i in range(count):
            ceiling = ceilings[i]
            drops[unsigned(kept)], ceilings[unsigned(kept)] = drops[i], ceiling
            kept += ceiling >= best - margin
        count = kept
    return scored


@kernel
def best_drop(board: Board, kind: int, weights: Floats, noise: float, seed: int) -> tuple[float, int]:
    """The highest score, noise included, and the number of the first drop that has it."""
    drops, scores = scratch_ints(DROP_NUMBERS), scratch_floats(DROP_NUMBERS)
    best, chosen = -np.inf, 0
    for i in range(contenders(board, kind, weights, noise, seed, 0.0, drops, scores)):
        if scores[i] > best or (scores[i] == best and drops[i] < chosen):
            best, chosen = scores[i], drops[i]
    return best, chosen


@kernel
def score_ahead(board: Board, kind: int, drop: int, following: int, weights: Floats) -> float:
    """A drop's own merits, plus the score of the best drop of the piece that follows it."""
    after, features = scratch_ints(len(board)), scratch_floats(FEATURE_COUNT)
    rotation, column = divmod(drop, COLUMNS)
    copy_into(after, board)
    measure_drop(after, kind, rotation, column, landing_row(board, kind, rotation, column), features)
    rest = 2 * FATAL if topped_out(after) else best_drop(after, following, weights, 0.0, 0)[0]
    return weigh(features, weights, 0, ROW_TRANSITIONS) + rest


@kernel
def score_drops(board: Board, kind: int, following: int, weights: Floats, scores: Floats) -> None:
    """Score every drop, by number, looking ahead if there is a `following` piece."""
    low = is_low(board)
    for drop in range(DROP_NUMBERS):
        scores[drop] = -np.inf
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        for column in range(well_width(board) - WIDTHS[kind, rotation] + 1):
            drop = rotation * COLUMNS + column
            if following == NO_PIECE:
                row = landing_row(board, kind, rotation, column)
                scores[drop] = score_drop(board, kind, rotation, column, row, low, weights)
            else:
                scores[drop] = score_ahead(board, kind, drop, following, weights)


@kernel
def play_drop(board: Board, kind: int, drop: int) -> int:
    """Drop a piece by number, and return the lines cleared."""
    rotation, column = divmod(drop, COLUMNS)
    return popcount(place(board, kind, rotation, column, landing_row(board, kind, rotation, column)))
