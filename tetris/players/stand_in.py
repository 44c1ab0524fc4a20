"""The player model at play: a noiseless stand-in with the player's habits of hold and preview."""

from typing import Annotated

import numpy as np

from tetris.engine.board import DROP_NUMBERS, Board, topped_out
from tetris.engine.compiled import fast_kernel
from tetris.engine.machine import scratch_floats, scratch_ints
from tetris.engine.pieces import LETTERS, NO_PIECE, Kind, KindOrNone
from tetris.engine.search import contenders, play_drop, score_ahead
from tetris.players.learning import REFERENCE_WEIGHTS

NEVER_HOLDS = -2  # In place of the held piece.
Held = Annotated[int, range(NEVER_HOLDS, len(LETTERS))]
WORTH_A_LOOK = 7.0  # Looking ahead seldom rescues a drop that scores further than this below the best.


@fast_kernel
def play_as_model(board: Board, held: Held, kind: Kind, following: KindOrNone) -> int:
    """Play the better of `kind` and the held piece, and return what is then held. An empty hold just takes it."""
    if held == NO_PIECE:
        return kind
    if topped_out(board):
        return held
    margin = 0.0 if following == NO_PIECE else WORTH_A_LOOK
    drops, scores = scratch_ints(DROP_NUMBERS), scratch_floats(DROP_NUMBERS)
    held_drops, held_scores = scratch_ints(DROP_NUMBERS), scratch_floats(DROP_NUMBERS)
    own = contenders(board, kind, REFERENCE_WEIGHTS, 0.0, 0, margin, drops, scores)
    others = 0
    if held != NEVER_HOLDS and held != kind:
        others = contenders(board, held, REFERENCE_WEIGHTS, 0.0, 0, margin, held_drops, held_scores)
    top = -np.inf
    for i in range(own + others):
        top = max(top, scores[i] if i < own else held_scores[i - own])

    best, played, chosen = -np.inf, kind, 0
    for i in range(own + others):
        piece, drop, score = (
            (kind, drops[i], scores[i]) if i < own else (held, held_drops[i - own], held_scores[i - own])
        )
        if score >= top - margin:
            if following != NO_PIECE:
                score = score_ahead(board, piece, drop, following, REFERENCE_WEIGHTS)
            if score > best or (score == best and piece == played and drop < chosen):
                best, played, chosen = score, piece, drop
    play_drop(board, played, chosen)
    return held if played == kind else kind
