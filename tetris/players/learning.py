"""Learning the player model from moves alone, by online expectation-maximisation.

A move is explained as a softmax choice among drops, scored with or without the next piece in mind, which then lands
true or slips. Each explanation earns its share of the move, and each estimate steps towards what it earned.
"""

import math

import numpy as np
from msgspec.structs import astuple

from tetris.engine.board import DISTINCT_ROTATIONS, DROP_NUMBERS, Board, Drop, drop_number, landing_row
from tetris.engine.compiled import inline, kernel
from tetris.engine.features import weight_vector
from tetris.engine.machine import Floats, scratch_floats
from tetris.engine.pieces import KIND, NO_PIECE, Kind, KindOrNone
from tetris.engine.search import best_drop, score_drops
from tetris.engine.view import Lock
from tetris.engine.weights import Weights
from tetris.players.bots import slipped
from tetris.players.model import PlayerModel

NOISE, SLIP, HOLD, PREVIEW, PIECES = range(5)

REFERENCE_WEIGHTS = weight_vector(Weights())
PRIOR_PIECES = 12  # The starting model counts as this many moves.
MEMORY = 60  # In pieces, so that the model follows a player who warms up or tires.
HOLD_RATE = 0.15
CLEARLY_BETTER = 3.0
STRAY = 0.002  # Any drop keeps this chance after a slip, so that no move is impossible.
NOISE_RANGE = (0.1, 5.0)
SHARE_FLOOR = 0.005  # A share of exactly 0 could never grow again.


@kernel
def _explain(board: Board, kind: Kind, following: KindOrNone, drop: Drop, noise: float) -> tuple[float, float, float]:
    """The chance of `drop` if aimed at, its chance after a slip, and the evidence for less noise if aimed at."""
    scores, odds = scratch_floats(DROP_NUMBERS), scratch_floats(DROP_NUMBERS)
    score_drops(board, kind, following, REFERENCE_WEIGHTS, scores)
    best = -np.inf
    for other in range(DROP_NUMBERS):
        best = max(best, scores[other])
    total = mean = nearby = 0.0
    for other in range(DROP_NUMBERS):
        odds[other] = 0.0
        if scores[other] > best - 20 * noise:
            odds[other] = math.exp((scores[other] - best) / noise)
            total += odds[other]
            mean += odds[other] * (scores[other] - best)
            ways = (slipped(board, kind, other, -1) == drop) + (slipped(board, kind, other, 1) == drop)
            nearby += odds[other] * ways / 2
    surprise = (max(scores[drop] - best, -20 * noise) - mean / total) / noise
    return odds[drop] / total, nearby / total + STRAY, surprise


@inline
def _step_share(model: Floats, index: int, seen: float, rate: float) -> None:
    model[index] = min(max(model[index] + rate * (seen - model[index]), SHARE_FLOOR), 1 - SHARE_FLOOR)


@kernel
def _learn(
    model: Floats, board: Board, kind: Kind, drop: Drop, held: bool, passed_over: KindOrNone, following: KindOrNone
) -> None:
    if passed_over != NO_PIECE:
        lead = (
            best_drop(board, kind, REFERENCE_WEIGHTS, 0.0, 0)[0]
            - best_drop(board, passed_over, REFERENCE_WEIGHTS, 0.0, 0)[0]
        )
        if held or lead < -CLEARLY_BETTER:
            _step_share(model, HOLD, 1.0 if held else 0.0, HOLD_RATE)

    aimed, off, surprise = _explain(board, kind, NO_PIECE, drop, model[NOISE])
    plan_aimed, plan_off, plan_surprise = aimed, off, surprise
    if following != NO_PIECE:
        plan_aimed, plan_off, plan_surprise = _explain(board, kind, following, drop, model[NOISE])
    slip, plans = model[SLIP], model[PREVIEW]
    aimed, off = (1 - plans) * (1 - slip) * aimed, (1 - plans) * slip * off
    plan_aimed, plan_off = plans * (1 - slip) * plan_aimed, plans * slip * plan_off
    total = aimed + off + plan_aimed + plan_off

    rate = 1 / min(model[PIECES] + PRIOR_PIECES, MEMORY)
    _step_share(model, SLIP, (off + plan_off) / total, rate)
    _step_share(model, PREVIEW, (plan_aimed + plan_off) / total, 3 * rate)
    noise = model[NOISE] * math.exp(-2 * rate * (aimed * surprise + plan_aimed * plan_surprise) / total)
    model[NOISE] = min(max(noise, NOISE_RANGE[0]), NOISE_RANGE[1])
    model[PIECES] += 1


class Learner:
    def __init__(self, start: PlayerModel) -> None:
        self._model = np.array(astuple(start), np.float64)
        self._model[NOISE] = np.clip(start.noise, *NOISE_RANGE)
        self._model[SLIP:PIECES] = np.clip(self._model[SLIP:PIECES], SHARE_FLOOR, 1 - SHARE_FLOOR)
        self._model[PIECES] = max(start.pieces, 0)

    @property
    def model(self) -> PlayerModel:
        noise, slip, hold, preview, pieces = self._model.tolist()
        return PlayerModel(noise, slip, hold, preview, int(pieces))

    def observe(self, lock: Lock) -> None:
        move, kind = lock.move, KIND[lock.move.piece]
        if move.row != landing_row(lock.before, kind, move.rotation, move.column):
            return  # A tuck or a spin is no straight drop, and certainly no slip.
        drop = drop_number(move.rotation % int(DISTINCT_ROTATIONS[kind]), move.column)
        passed_over, following = (
            KIND.get(lock.passed_over or "", NO_PIECE),
            KIND.get(lock.following or "", NO_PIECE),
        )
        _learn(self._model, lock.before, kind, drop, move.hold, passed_over, following)
