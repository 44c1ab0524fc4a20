"""Where the modelled player may put a piece: a chance for each drop."""

import math
from typing import Annotated

import numpy as np
from msgspec.structs import astuple

from tetris.engine.board import DISTINCT_ROTATIONS, DROP_NUMBERS, Board, column_count, drop_number
from tetris.engine.compiled import fast_kernel, inline
from tetris.engine.features import FEATURE_COUNT
from tetris.engine.lanes import (
    LANES,
    LaneItems,
    highest,
    lane_numbers,
    larger,
    load,
    repeated,
    scratch_lane_items,
    where,
)
from tetris.engine.machine import Floats, unsigned
from tetris.engine.pieces import Kind
from tetris.engine.search import DropScores
from tetris.engine.survey import POINT, Survey, survey_drops, weigh_drops
from tetris.engine.weights import HUMAN
from tetris.players.model import PlayerModel

# Kernels take a model as one vector: its weights, then these.
SLIP, STRAY, HOLD, PREVIEW = range(FEATURE_COUNT, FEATURE_COUNT + 4)
Habits = Annotated[Floats, range(PREVIEW + 1, PREVIEW + 2)]
DropSums = Annotated[LaneItems, range(DROP_NUMBERS, DROP_NUMBERS + 1)]

FATAL = -200.0  # Added to the score of a drop that ends the game.
_ODDS_STEP = 4  # Of `POINT`s.
# By how far a score is below the best. Rounded, because the last digit of `exp` differs between processors.
_ODDS = np.append(np.exp(-np.arange(1023) * _ODDS_STEP / POINT).round(10), 0)


def habits_of(model: PlayerModel) -> Habits:
    return np.array((*astuple(model.weights or HUMAN), model.slip, model.stray, model.hold, model.preview), np.float64)


@inline
def _coarse(number: float) -> float:
    """The last digit of `exp` and `log` differs between systems, and would break the dealer's ties differently."""
    return float(np.float32(number))


@inline
def drops_of(board: Board, kind: int, rotation: int) -> range:
    return range(drop_number(rotation, 0), drop_number(rotation, column_count(board, kind, rotation)))


@fast_kernel
def score_survey(board: Board, kind: Kind, habits: Habits, survey: Survey, scores: DropSums) -> int:
    """Survey a piece's drops and score them. Returns the best score."""
    survey_drops(board, kind, survey)
    weigh_drops(board, kind, survey, habits, FATAL, scores)
    return best_score(board, kind, scores)


@inline
def best_score(board: Board, kind: int, scores: LaneItems) -> int:
    best = repeated(-1 << 31)
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        columns = column_count(board, kind, rotation)
        for first in range(0, columns, LANES):
            some = larger(best, load(scores, drop_number(rotation, first)))
            best = where(lane_numbers() > columns - first - 1, best, some)
    return highest(best)


@inline
def soften(board: Board, kind: int, scores: LaneItems, best: int, odds: Floats) -> float:
    """Write each drop's odds against the best one, and return their sum."""
    total = 0.0
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        for drop in drops_of(board, kind, rotation):
            gap = unsigned(best - scores[unsigned(drop)]) // unsigned(_ODDS_STEP)
            odds[unsigned(drop)] = _ODDS[min(gap, unsigned(len(_ODDS) - 1))]
            total += odds[unsigned(drop)]
    return total


@inline
def after_a_slip(odds: Floats, drop: int, first: int, last: int) -> float:
    """The odds of landing here by slipping from either side, where a wall stops a piece."""
    return float(odds[unsigned(max(drop - 1, first))] + odds[unsigned(min(drop + 1, last))]) / 2


@inline
def drop_count(board: Board, kind: int) -> int:
    count = 0
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        count += column_count(board, kind, rotation)
    return count


@fast_kernel
def landing_chances(
    board: Board, kind: Kind, habits: Habits, survey: Survey, odds: DropScores, chances: DropScores
) -> tuple[float, float]:
    """Survey a piece, and write the chance that it ends in each drop. `odds` is room to work in.

    Returns how much the piece appeals, as a score, and the chance that the likeliest drop is aimed at.
    """
    scores = scratch_lane_items(DROP_NUMBERS)
    best = score_survey(board, kind, habits, survey, scores)
    total = soften(board, kind, scores, best, odds)
    aimed, slipped = (1 - habits[SLIP] - habits[STRAY]) / total, habits[SLIP] / total
    strayed = habits[STRAY] / drop_count(board, kind)
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        first = drop_number(rotation, 0)
        last = first + column_count(board, kind, rotation) - 1
        for drop in range(first, last + 1):
            off = after_a_slip(odds, drop, first, last)
            chances[unsigned(drop)] = aimed * odds[unsigned(drop)] + slipped * off + strayed
    return best / POINT + _coarse(math.log(total)), 1 / total


@inline
def preference(appeal: float, other: float) -> float:
    """The chance that a player who weighs both pieces picks the first."""
    return 1 / (1 + _coarse(math.exp(min(other - appeal, 30.0))))
