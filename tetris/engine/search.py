"""Finding a piece's best drop without scoring them all.

Drops are scored in full from the highest ceiling down, until no ceiling left reaches the best score so far.
"""

from typing import Annotated

import numpy as np

from tetris.engine.board import (
    DISTINCT_ROTATIONS,
    DROP_NUMBERS,
    Board,
    Drop,
    column_count,
    copy_into,
    drop_number,
    landing_row,
    place,
    rotation_and_column,
    stack_height,
    topped_out,
)
from tetris.engine.ceilings import NO_DROP, ceiling, next_rank, rank_drops, units
from tetris.engine.chance import draw
from tetris.engine.compiled import fast_kernel, inline, kernel
from tetris.engine.features import (
    FATAL,
    FEATURE_COUNT,
    ROW_TRANSITIONS,
    ByFeature,
    is_low,
    measure_drop,
    score_drop,
    weigh,
)
from tetris.engine.lanes import scratch_lane_items
from tetris.engine.machine import (
    Floats,
    Ints,
    popcount,
    scratch_floats,
    scratch_ints,
    unsigned,
)
from tetris.engine.pieces import NO_PIECE, Kind, KindOrNone

DropList = Annotated[Ints, range(DROP_NUMBERS, DROP_NUMBERS + 1)]
DropScores = Annotated[Floats, range(DROP_NUMBERS, DROP_NUMBERS + 1)]

_GUMBEL_QUANTILES = -np.log(-np.log((np.arange(4096) + 0.5) / 4096))


@inline
def gumbel(seed: int, drop: int) -> float:
    """Noise that makes "take the best" the same as sampling from a softmax of the scores."""
    return float(_GUMBEL_QUANTILES[draw(seed, drop) & 4095])


@fast_kernel
def contenders(
    board: Board,
    kind: Kind,
    weights: ByFeature,
    noise: float,
    seed: int,
    margin: float,
    found: DropList,
    scores: DropScores,
) -> int:
    """List at least every drop that scores within `margin` of the best, noise included. Return how many."""
    ranks = scratch_lane_items(DROP_NUMBERS)
    base = rank_drops(board, kind, weights, ranks)
    if noise:
        for rotation in range(DISTINCT_ROTATIONS[kind]):
            for column in range(column_count(board, kind, rotation)):
                drop = drop_number(rotation, column)
                ranks[unsigned(drop)] += units(noise * gumbel(seed, drop)) * DROP_NUMBERS
    low, best, scored = is_low(stack_height(board), board), -np.inf, 0
    rank = next_rank(board, kind, ranks, ~NO_DROP)
    while rank != NO_DROP and ceiling(rank, base) >= best - margin:
        drop = rank % DROP_NUMBERS
        rank = next_rank(board, kind, ranks, rank)
        rotation, column = rotation_and_column(drop)
        row = landing_row(board, kind, rotation, column)
        score = score_drop(board, kind, rotation, column, row, low, weights) + noise * gumbel(seed, drop)
        found[unsigned(scored)], scores[unsigned(scored)] = drop, score
        best, scored = max(best, score), scored + 1
    return scored


@fast_kernel
def best_drop(board: Board, kind: Kind, weights: ByFeature, noise: float, seed: int) -> tuple[float, int]:
    """The highest score, noise included, and the number of the first drop that has it."""
    drops, scores = scratch_ints(DROP_NUMBERS), scratch_floats(DROP_NUMBERS)
    best, chosen = -np.inf, 0
    for i in range(contenders(board, kind, weights, noise, seed, 0.0, drops, scores)):
        if scores[i] > best or (scores[i] == best and drops[i] < chosen):
            best, chosen = scores[i], drops[i]
    return best, chosen


@fast_kernel
def score_ahead(board: Board, kind: Kind, drop: Drop, following: Kind, weights: ByFeature) -> float:
    """A drop's own merits, plus the score of the best drop of the piece that follows it."""
    after, features = scratch_ints(len(board)), scratch_floats(FEATURE_COUNT)
    rotation, column = rotation_and_column(drop)
    copy_into(after, board)
    measure_drop(after, kind, rotation, column, landing_row(board, kind, rotation, column), features)
    rest = 2 * FATAL if topped_out(after) else best_drop(after, following, weights, 0.0, 0)[0]
    return weigh(features, weights, 0, ROW_TRANSITIONS) + rest


@fast_kernel
def score_drops(board: Board, kind: Kind, following: KindOrNone, weights: ByFeature, scores: DropScores) -> None:
    """Score every drop, by number, looking ahead if there is a `following` piece."""
    low = is_low(stack_height(board), board)
    for drop in range(DROP_NUMBERS):
        scores[drop] = -np.inf
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        for column in range(column_count(board, kind, rotation)):
            drop = drop_number(rotation, column)
            if following == NO_PIECE:
                row = landing_row(board, kind, rotation, column)
                scores[drop] = score_drop(board, kind, rotation, column, row, low, weights)
            else:
                scores[drop] = score_ahead(board, kind, drop, following, weights)


@kernel
def play_drop(board: Board, kind: Kind, drop: Drop) -> int:
    """Drop a piece by number, and return the lines cleared."""
    rotation, column = rotation_and_column(drop)
    return popcount(place(board, kind, rotation, column, landing_row(board, kind, rotation, column)))
