"""Learning the player model from moves alone.

A move is explained as a choice among drops, made with or without the next piece in mind, which then lands true, slips
or strays. Each habit steps towards its share of that explanation. The weights are a Kalman filter's estimate. It starts
from how most people play, and is unsure above all of their size, which is skill: so skill is learned first.
"""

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
    rotation_and_column,
)
from tetris.engine.compiled import inline, kernel
from tetris.engine.features import FEATURE_COUNT, weight_vector
from tetris.engine.lanes import LaneItems, scratch_lane_items
from tetris.engine.machine import Floats, scratch_floats, scratch_ints
from tetris.engine.pieces import KIND, NO_PIECE, Kind, KindOrNone
from tetris.engine.search import play_drop
from tetris.engine.survey import Survey, empty_survey, feature_of
from tetris.engine.view import Lock
from tetris.engine.weights import HUMAN, Weights, only
from tetris.players.chances import (
    HOLD,
    PREVIEW,
    SLIP,
    STRAY,
    Habits,
    after_a_slip,
    best_score,
    drop_count,
    drops_of,
    habits_of,
    landing_chances,
    preference,
    score_survey,
    soften,
)
from tetris.players.model import PlayerModel

# How unsure a new model is, as standard deviations.
SKILL_SPREAD = 0.35  # Of a factor on all the weights.
MACHINE_SPREAD = 0.4  # Of the way from people's weights to Dellacherie's, which most bots use.
STYLE_SPREAD = only(
    landing_height=0.15, eroded_cells=0.1, burns=0.4, contact=0.08, new_hole=0.45, row_transitions=0.05,
    column_transitions=0.08, holes=0.15, wells=0.04, covering_cells=0.06, cliffs=0.06, rows_with_holes=0.2,
    stack_height=0.15, shaft_cells=0.25,
)  # fmt: skip
STYLE_PIECES, SUREST_STYLE = 200, 0.2  # Earlier games halve the variance of style after this many, down to this share.
SKILL_DRIFT = 0.012  # A piece, so that the model follows a player who warms up or tires.
LARGEST_WEIGHT = 30.0

PRIOR_PIECES = 15  # The starting habits count as this many moves.
MEMORY = 100  # In pieces.
HOLD_RATE = 0.15
SHARE_FLOOR = 0.004  # A share of exactly 0 could never grow again.
LOOKED_PAST = 8  # Of the best drops, this many are tried with the next piece.


@inline
def _look_ahead(board: Board, kind: int, following: int, habits: Habits, scores: LaneItems, survey: Survey) -> None:
    """Add to each score that of the next piece's best drop. The poorer drops get the least of those found."""
    after, next_scores = scratch_ints(len(board)), scratch_lane_items(DROP_NUMBERS)
    tried, outlooks, least = scratch_lane_items(DROP_NUMBERS), scratch_ints(DROP_NUMBERS), 1 << 30
    for drop in range(DROP_NUMBERS):
        tried[drop] = 0
    for _ in range(min(LOOKED_PAST, drop_count(board, kind))):
        chosen = -1
        for rotation in range(DISTINCT_ROTATIONS[kind]):
            for drop in drops_of(board, kind, rotation):
                if not tried[drop] and (chosen < 0 or scores[drop] > scores[chosen]):
                    chosen = drop
        copy_into(after, board)
        play_drop(after, kind, chosen)
        tried[chosen], outlooks[chosen] = 1, score_survey(after, following, habits, survey, next_scores)
        least = min(least, outlooks[chosen])
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        for drop in drops_of(board, kind, rotation):
            scores[drop] += outlooks[drop] if tried[drop] else least


@inline
def _step_share(habits: Habits, share: int, step: float, highest: float) -> None:
    habits[share] = min(max(habits[share] + step, SHARE_FLOOR), highest - SHARE_FLOOR)


@inline
def _update_weights(
    habits: Habits, covariance: Floats, board: Board, kind: int, played: int, survey: Survey, aims: Floats, aimed: float
) -> None:
    """`aims` are the drops' chances of being aimed at, and `aimed` the chance that the one played was."""
    mean, spread, gain = scratch_floats(FEATURE_COUNT), scratch_floats(FEATURE_COUNT), scratch_floats(FEATURE_COUNT)
    for i in range(FEATURE_COUNT):
        mean[i] = 0.0
        for rotation in range(DISTINCT_ROTATIONS[kind]):
            for drop in drops_of(board, kind, rotation):
                mean[i] += aims[drop] * feature_of(survey, i, drop)
        for j in range(FEATURE_COUNT):
            covariance[i, j] += SKILL_DRIFT**2 * habits[i] * habits[j]
    # Each drop that might have been chosen tells something about the weights, whichever one was.
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        for drop in drops_of(board, kind, rotation):
            worth = aimed * aims[drop]
            if worth > 0.01:
                for i in range(FEATURE_COUNT):
                    spread[i] = feature_of(survey, i, drop) - mean[i]
                shrink = 1 / (1 / worth + _times(covariance, spread, gain))
                for i in range(FEATURE_COUNT):
                    for j in range(FEATURE_COUNT):
                        covariance[i, j] -= shrink * gain[i] * gain[j]
    for i in range(FEATURE_COUNT):
        spread[i] = feature_of(survey, i, played) - mean[i]
    # A drop that was thought impossible must not throw the weights far: its score rises by 2 at most.
    step = min(aimed, 2 / (_times(covariance, spread, gain) + 1e-9))
    for i in range(FEATURE_COUNT):
        habits[i] = min(max(habits[i] + step * gain[i], -LARGEST_WEIGHT), LARGEST_WEIGHT)


@inline
def _times(matrix: Floats, vector: Floats, product: Floats) -> float:
    """Write the matrix times the vector, and return the vector times that."""
    total = 0.0
    for i in range(FEATURE_COUNT):
        item = 0.0
        for j in range(FEATURE_COUNT):
            item += matrix[i, j] * vector[j]
        product[i] = item
        total += item * vector[i]
    return total


@kernel
def _learn_hold(habits: Habits, board: Board, kind: Kind, passed_over: Kind, held: bool, survey: Survey) -> None:
    odds, chances = scratch_floats(DROP_NUMBERS), scratch_floats(DROP_NUMBERS)
    other = landing_chances(board, passed_over, habits, survey, odds, chances)[0]
    useful = preference(other, landing_chances(board, kind, habits, survey, odds, chances)[0])
    _step_share(habits, HOLD, HOLD_RATE * (1 - habits[HOLD] if held else -habits[HOLD] * useful**4), 1)


@kernel
def _learn_drop(
    habits: Habits, covariance: Floats, rate: float,
    board: Board, kind: Kind, drop: Drop, following: KindOrNone, survey: Survey, next_survey: Survey,
) -> float:  # fmt: skip
    """Returns the chance that the model gave the drop."""
    scores, aims, plans = scratch_lane_items(DROP_NUMBERS), scratch_floats(DROP_NUMBERS), scratch_floats(DROP_NUMBERS)
    total = soften(board, kind, scores, score_survey(board, kind, habits, survey, scores), aims)
    if following != NO_PIECE:
        _look_ahead(board, kind, following, habits, scores, next_survey)
    planning = habits[PREVIEW] / soften(board, kind, scores, best_score(board, kind, scores), plans)
    for rotation in range(DISTINCT_ROTATIONS[kind]):
        for other in drops_of(board, kind, rotation):
            plans[other] *= planning
            aims[other] = (1 - habits[PREVIEW]) * aims[other] / total + plans[other]

    first = drop_number(rotation_and_column(drop)[0], 0)
    last = first + column_count(board, kind, rotation_and_column(drop)[0]) - 1
    true = 1 - habits[SLIP] - habits[STRAY]
    aimed, slipped = true * aims[drop], habits[SLIP] * after_a_slip(aims, drop, first, last)
    strayed = habits[STRAY] / drop_count(board, kind)
    chance = aimed + slipped + strayed
    planned = true * plans[drop] + habits[SLIP] * after_a_slip(plans, drop, first, last) + habits[PREVIEW] * strayed

    _update_weights(habits, covariance, board, kind, drop, survey, aims, aimed / chance)
    _step_share(habits, SLIP, rate * (slipped / chance - habits[SLIP]), 0.5)
    _step_share(habits, STRAY, rate * (strayed / chance - habits[STRAY]), 0.4)
    _step_share(habits, PREVIEW, 4 * rate * (planned / chance - habits[PREVIEW]), 1)
    return float(chance)


def straight_drop(lock: Lock) -> int | None:
    """The drop that a lock played. A tuck or a spin is none."""
    move, kind = lock.move, KIND[lock.move.piece]
    if move.row != landing_row(lock.before, kind, move.rotation, move.column):
        return None
    return drop_number(move.rotation % int(DISTINCT_ROTATIONS[kind]), move.column)


class Learner:
    """`begin_game`, `observe` and `model` are all that a dealer asks of a player model."""

    def begin_game(self, model: PlayerModel) -> None:
        self._habits, self._pieces = habits_of(model), max(model.pieces, 0) if model.weights else 0
        weights, shares = self._habits[:FEATURE_COUNT], self._habits[FEATURE_COUNT:]
        weights[:] = weights.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        shares[:] = shares.clip(SHARE_FLOOR, (0.5, 0.4, 1 - SHARE_FLOOR, 1 - SHARE_FLOOR))
        to_machine = MACHINE_SPREAD * (weight_vector(Weights()) - weight_vector(HUMAN))
        style = np.outer(to_machine, to_machine) + np.diag(weight_vector(STYLE_SPREAD) ** 2)
        unsure = max(STYLE_PIECES / (STYLE_PIECES + self._pieces), SUREST_STYLE)
        self._covariance = unsure * (SKILL_SPREAD**2 * np.outer(weights, weights) + style)
        self.chance = 0.0  # That which it gave the last straight drop, before learning from it.

    @property
    def model(self) -> PlayerModel:
        *weights, slip, stray, hold, preview = self._habits.round(4).tolist()
        return PlayerModel(Weights(*weights), slip, stray, hold, preview, self._pieces)

    def observe(self, lock: Lock) -> None:
        kind, survey = KIND[lock.move.piece], empty_survey()
        if lock.passed_over and (lock.move.hold or lock.passed_over != lock.move.piece):
            _learn_hold(self._habits, lock.before, kind, KIND[lock.passed_over], lock.move.hold, survey)
        if (drop := straight_drop(lock)) is not None:  # A tuck is certainly no slip.
            following, rate = KIND.get(lock.following or "", NO_PIECE), 1 / min(self._pieces + PRIOR_PIECES, MEMORY)
            self.chance = _learn_drop(
                self._habits, self._covariance, rate, lock.before, kind, drop, following, survey, empty_survey()
            )
            self._pieces += 1
