"""The moves that cost most. A quick score picks the suspects, and playing on from each place decides."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import islice
from math import sqrt
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from tetris.engine.machine import Floats, Ints
from tetris.engine.pieces import KIND, NO_PIECE
from tetris.players.bots import traits_of
from tetris.players.roll_out import HOLES, LINES, TOPPED_OUT, roll_out
from tetris.players.specs import BotSpec
from tetris.sitting.position import Turn
from tetris.sitting.review.options import Options, Place
from tetris.sitting.review.reasons import effects_of, reason_against

NAMED, SUSPECTS, RIVAL_PLACES = 3, 12, 3
LEAST_APART = 5  # Pieces.
PIECES_AHEAD, FIRST_GAMES, FINAL_GAMES = 16, 32, 96
ROWS_A_HOLE, ROWS_A_TOP_OUT = 0.3, 3.0
LEAST_COST, LEAST_ERRORS = 0.3, 3.0  # In rows, and in standard errors. A smaller difference is no mistake.
_JUDGE = traits_of(BotSpec(noise=1.0))


class Mistake(NamedTuple):
    turn: Turn
    better: Place
    reason: str
    cost: float  # In rows.


def play_on(options: Options, where: Place, traits: Floats, pieces: int, games: int, seed: int) -> Ints:
    """The outcomes of `roll_out` from one place, with the lines that the piece itself clears."""
    position, (board, lines) = options.turn.position, options.after(where)
    shown = np.array([KIND[piece] for piece in position.shown[1:]], np.int64)
    outcomes = np.empty((games, 3), np.int64)
    roll_out(board, shown, KIND.get(position.held or "", NO_PIECE), options.rules.hold, traits, pieces, seed, outcomes)
    outcomes[:, LINES] += lines
    return outcomes


def costliest(moves: Sequence[Options]) -> list[Mistake]:
    """The worst first. A game with fewer clear mistakes gets fewer."""
    suspects = islice(_worst_of_each_spell(moves), SUSPECTS)
    return nlargest(NAMED, filter(None, map(_mistake_in, suspects)), key=attrgetter("cost"))


def _worst_of_each_spell(moves: Sequence[Options]) -> Iterator[Options]:
    """Without this, a review would often name the last three moves of a lost game, which teach one thing."""
    taken: list[int] = []
    for move in sorted(moves, key=attrgetter("shortfall"), reverse=True):
        if move.shortfall > 0 and all(abs(move.turn.lock.n - other) >= LEAST_APART for other in taken):
            taken.append(move.turn.lock.n)
            yield move


def _worth(options: Options, where: Place, games: int, seed: int) -> Floats:
    outcomes = play_on(options, where, _JUDGE, PIECES_AHEAD, games, seed)
    worth: Floats = outcomes[:, LINES] - ROWS_A_HOLE * outcomes[:, HOLES] - ROWS_A_TOP_OUT * outcomes[:, TOPPED_OUT]
    return worth


def _mistake_in(options: Options) -> Mistake | None:
    played = effects_of(options, options.played)
    reasons = {
        where: reason
        for where in options.best_places(RIVAL_PLACES)
        if (reason := reason_against(played, effects_of(options, where)))
    }
    if not reasons:
        return None
    better = max(reasons, key=lambda where: _worth(options, where, FIRST_GAMES, seed=0).mean())
    # Fresh games, because the winner of the first ones was partly lucky.
    gains = _worth(options, better, FINAL_GAMES, seed=1) - _worth(options, options.played, FINAL_GAMES, seed=1)
    cost = float(gains.mean())
    is_clear = cost >= max(LEAST_COST, LEAST_ERRORS * gains.std() / sqrt(FINAL_GAMES))
    return Mistake(options.turn, better, reasons[better], cost) if is_clear else None
