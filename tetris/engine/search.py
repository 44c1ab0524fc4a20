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
    measure_landing,
    score_drop,
    weigh,
    weighs_fit,
)
from tetris.engine.lanes import scratch_lane_items
from tetris.engine.machine import (
    Floats,
    popcount,
    scratch_floats,
    scratch_ints,
    unsigned,
)
from tetris.engine.pieces import NO_PIECE, Kind, KindOrNone

DropScores = Annotated[Floats, range(DROP_NUMBERS, DROP_NUMBERS + 1)]

_GUMBEL_QUANTILES = -np.log(-np.log((np.arange(4096) + 0.5) / 4096))


@inline
def gumbel(seed: int, drop: int) -> float:
    """Noise that makes "take the best" the same as sampling from a softmax of the scores."""
    return float(_GUMBEL_QUANTILES[draw(seed, drop) & 4095])


@inline
def _better(best: float, chosen: int, score: float, drop: int) -> tuple[float, int]:
    """Of two drops that score the same, the one with the lower number."""
    return (score, drop) if (score > best) | (score == best) & (drop < chosen) else (best, chosen)


@fast_kernel
def best_from(board: Board, kind: Kind, weights: ByFeature, noise: float, seed: int, floor: float) -> tuple[float, int]:
    """`best_drop`, for a caller with no use for a score below `floor`. In place of one it may get any lower score."""
    ranks, low = scratch_lane_items(DROP_NUMBERS), is_low(stack_height(board), board)
    base = rank_drops(board, kind, weights, low, ranks)
    if noise:
        for rotation in range(DISTINCT_ROTATIONS[kind]):
            for column in range(column_count(board, kind, rotation)):
                drop = drop_number(rotation, column)
                ranks[unsigned(drop)] += units(noise * gumbel(seed, drop)) * DROP_NUMBERS
    best, chosen = -np.inf, 0
    rank = next_rank(board, kind, ranks, ~NO_DROP)
    while rank != NO_DROP and ceiling(rank, base) >= max(best, floor):
        drop = rank % DROP_NUMBERS
        rank = next_rank(board, kind, ranks, rank)
        rotation, column = rotation_and_column(drop)
        row = landing_row(board, kind, rotation, column)
        score = score_drop(board, kind, rotation, column, row, low, weights)
        if noise:
            score += noise * gumbel(seed, drop)
        best, chosen = _better(best, chosen, score, drop)
    return best, chosen


@kernel
def best_drop(board: Board, kind: Kind, weights: ByFeature, noise: float, seed: int) -> tuple[float, int]:
    """The highest score, noise included, and the number of the first drop that has it."""
    return best_from(board, kind, weights, noise, seed, -np.inf)


@fast_kernel
def score_ahead(board: Board, kind: Kind, drop: Drop, following: Kind, weights: ByFeature, floor: float) -> float:
    """A drop's own merits, plus the score of the best drop of the piece that follows it. `floor` is `best_from`'s."""
    after, features = scratch_ints(len(board)), scratch_floats(FEATURE_COUNT)
    rotation, column = rotation_and_column(drop)
    row, low = landing_row(board, kind, rotation, column), is_low(stack_height(board), board)
    copy_into(after, board)
    measure_landing(after, kind, rotation, column, row, low, weighs_fit(weights), features)
    own = weigh(features, weights, 0, ROW_TRANSITIONS)
    return own + (2 * FATAL if topped_out(after) else best_from(after, following, weights, 0.0, 0, floor - own)[0])


@inline
def best_ahead(
    board: Board, kind: int, following: int, weights: Floats, noise: float, seed: int, floor: float
) -> tuple[float, int]:
    """`best_from`, by `score_ahead`. The drop that looks best alone goes first, to raise the floor for the others."""
    likeliest = chosen = best_drop(board, kind, weights, noise, seed)[1]
    luck = noise * gumbel(seed, chosen)
    best = score_ahead(board, kind, chosen, following, weights, floor - luck) + luck
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        for column in range(column_count(board, kind, rotation)):
            drop = drop_number(rotation, column)
            if drop != likeliest:
                luck = noise * gumbel(seed, drop)
                score = score_ahead(board, kind, drop, following, weights, max(best, floor) - luck) + luck
                best, chosen = _better(best, chosen, score, drop)
    return best, chosen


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
                scores[drop] = score_ahead(board, kind, drop, following, weights, -np.inf)


@kernel
def play_drop(board: Board, kind: Kind, drop: Drop) -> int:
    """Drop a piece by number, and return the lines cleared."""
    rotation, column = rotation_and_column(drop)
    return popcount(place(board, kind, rotation, column, landing_row(board, kind, rotation, column)))
