"""Fitting a bot to a player's moves.

A built-in bot aims at a drop with a chance that grows as e to its score, and may then slip or stray. The twin is the
likeliest such bot, given the moves and a belief that the player is much like other people.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit, softmax

from tetris.engine.board import DROP_NUMBERS, Board, landing_row, list_drops, rotation_and_column, well_height
from tetris.engine.features import FEATURE_COUNT, ROW_TRANSITIONS, STACK_HEIGHT, measure_drop, weight_vector
from tetris.engine.machine import Floats
from tetris.engine.pieces import NO_PIECE
from tetris.engine.search import best_drop
from tetris.engine.weights import HUMAN, Weights
from tetris.players.specs import BotSpec

TYPICAL = BotSpec(noise=1.0, slip=0.02, stray=0.02, weights=HUMAN)
SKILL_SPREAD, MACHINE_SPREAD, STYLE_SPREAD = 0.6, 0.6, 0.25  # How far from typical a player may be: see `_SPREAD`.
PRIOR_MOVES = 20  # The typical slips and strays count as this many moves.
FATAL = -30.0  # Added to the score of a drop that ends the game.
PREVIEW_TRIAL = 300  # The latest moves, on which looking ahead is tried first. It is slow to measure.
CLEARLY_BETTER = 1.0  # In score.

_HUMAN = weight_vector(HUMAN)
# Weights differ from people's by a mix of these: all scaled together, Dellacherie's, and each on its own.
_SPREAD = np.vstack(
    [SKILL_SPREAD * _HUMAN, MACHINE_SPREAD * weight_vector(Weights()), STYLE_SPREAD * np.eye(FEATURE_COUNT)]
)
_USUAL_ERRORS = np.array((TYPICAL.slip, TYPICAL.stray))


class SeenMove(NamedTuple):
    """A straight drop that the player made."""

    board: Board
    kind: int
    drop: int
    following: int  # The next piece, or NO_PIECE if none was shown.
    passed_over: int  # The piece that the other use of hold would have played, or NO_PIECE.
    held: bool


class Prediction(NamedTuple):
    named: float  # The share of moves that were the bot's first choice.
    log_chance: float  # The mean, of the chance that it gave each move.


class _Choices(NamedTuple):
    """A row for each move, and a column for each drop that it could have been."""

    features: Floats
    penalty: Floats  # For topping out. Rows are padded with minus infinity.
    played: Floats  # 1 at the drop that was.
    slips: Floats  # The chance that a slip from this drop ends at the one played.

    def explain(self, weights: Floats, slip: float, stray: float) -> tuple[Floats, Floats, Floats, Floats]:
        """The chance of aiming at each drop; then of the move by aiming true, by slipping from each, by straying."""
        aims = softmax(self.features @ weights + self.penalty, axis=1)
        true, slipped = (1 - stray) * (1 - slip) * aims * self.played, (1 - stray) * slip * aims * self.slips
        return aims, true, slipped, stray / np.isfinite(self.penalty).sum(axis=1)


def fit_twin(moves: Sequence[SeenMove], pace: float) -> BotSpec:
    plain = _fit(_choices(moves))
    trial = [move for move in moves if move.following != NO_PIECE][-PREVIEW_TRIAL:]
    weights, slip, stray, _ = plain
    plans = bool(trial) and _fit(_choices(trial, weights))[-1] < _fit(_choices(trial))[-1]
    if plans:
        for share in (trial, moves):  # The next piece's best drop depends on the weights, so those come first.
            weights, slip, stray, _ = _fit(_choices(share, weights))
    rounded = Weights(*(weights.clip(-100, 100).round(3) + 0.0).tolist())
    return BotSpec(1.0, round(slip, 4), _holds(moves, weights), plans, pace, rounded, stray=round(stray, 4))


def prediction(bot: BotSpec, moves: Sequence[SeenMove]) -> Prediction:
    """Of where each piece went. The choice between holding and not is left out."""
    weights = weight_vector(bot.weights) / bot.noise
    choices = _choices(moves, weights if bot.preview else None)
    aims, true, slipped, strayed = choices.explain(weights, bot.slip, bot.stray)
    named = aims.argmax(axis=1) == choices.played.argmax(axis=1)
    return Prediction(float(named.mean()), float(np.log((true + slipped).sum(axis=1) + strayed + 1e-9).mean()))


def _fit(choices: _Choices) -> tuple[Floats, float, float, float]:
    """The weights, the slip, the stray, and how badly they explain the moves."""

    def cost(point: Floats) -> tuple[float, Floats]:
        mix, errors = point[:-2], expit(point[-2:])
        aims, true, slipped, strayed = choices.explain(_HUMAN + mix @ _SPREAD, *errors)
        chance = (true + slipped).sum(axis=1) + strayed
        meant = (true + slipped) / chance[:, None]
        pull = np.tensordot(meant - meant.sum(axis=1, keepdims=True) * aims, choices.features, 2)
        happened = np.array(((slipped.sum(axis=1) / chance).sum(), (strayed / chance).sum()))
        chances = np.array((meant.sum(), len(chance)))
        prior = PRIOR_MOVES * (_USUAL_ERRORS @ np.log(errors) + (1 - _USUAL_ERRORS) @ np.log1p(-errors))
        error_pull = happened + PRIOR_MOVES * _USUAL_ERRORS - (chances + PRIOR_MOVES) * errors
        return mix @ mix / 2 - np.log(chance).sum() - prior, np.concatenate([mix - _SPREAD @ pull, -error_pull])

    start = np.concatenate([np.zeros(len(_SPREAD)), logit(_USUAL_ERRORS)])
    bounds = [(None, None)] * len(_SPREAD) + [(-9, 3)] * 2
    found = minimize(cost, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-6, "maxcor": 30})
    slip, stray = expit(found.x[-2:]).tolist()
    return _HUMAN + found.x[:-2] @ _SPREAD, slip, stray, float(found.fun)


def _holds(moves: Sequence[SeenMove], weights: Floats) -> bool:
    """Whether the player mostly held when the other piece was clearly the better."""

    def gain(move: SeenMove) -> float:
        played, other = (best_drop(move.board, kind, weights, 0.0, 0)[0] for kind in (move.kind, move.passed_over))
        return played - other if move.held else other - played

    taken = [move.held for move in moves if move.passed_over != NO_PIECE and gain(move) > CLEARLY_BETTER]
    return 2 * sum(taken) > len(taken)


def _choices(moves: Sequence[SeenMove], planning_with: Floats | None = None) -> _Choices:
    shape = len(moves), 4 * max(len(move.board) - 2 for move in moves)
    choices = _Choices(np.zeros((*shape, FEATURE_COUNT)), np.full(shape, -np.inf), np.zeros(shape), np.zeros(shape))
    numbers, rows = np.empty((2, DROP_NUMBERS), np.int64)
    for move, features, penalty, played, slips in zip(moves, *choices, strict=True):
        drops = numbers[: list_drops(move.board, move.kind, numbers, rows)].tolist()
        for drop, row, values in zip(drops, rows.tolist(), features, strict=False):
            after = move.board.copy()
            measure_drop(after, move.kind, *rotation_and_column(drop), row, values)
            if planning_with is not None and move.following != NO_PIECE:
                _look_ahead(after, move.following, planning_with, values)
        penalty[: len(drops)] = FATAL * (features[: len(drops), STACK_HEIGHT] > well_height(move.board))
        played[place := drops.index(move.drop)] = 1
        for step in (-1, 1):  # Against a wall, a slip leaves the piece where it was aimed.
            beside = move.drop + step in drops and rotation_and_column(move.drop + step)[0] == _rotation(move)
            slips[place + step * beside] += 0.5
    return choices


def _rotation(move: SeenMove) -> int:
    return rotation_and_column(move.drop)[0]


def _look_ahead(board: Board, kind: int, weights: Floats, features: Floats) -> None:
    """Change a drop's features to those that a planning bot weighs: its own merits, and all of the next drop's."""
    if features[STACK_HEIGHT] <= well_height(board):
        rotation, column = rotation_and_column(best_drop(board, kind, weights, 0.0, 0)[1])
        own = features[:ROW_TRANSITIONS].copy()
        measure_drop(board, kind, rotation, column, landing_row(board, kind, rotation, column), features)
        features[:ROW_TRANSITIONS] += own
