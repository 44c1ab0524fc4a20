"""Bastet's rule: deal the piece whose best outcome is worst."""

from typing import Annotated

import numpy as np

from tetris.engine.board import (
    DISTINCT_ROTATIONS,
    MAX_ROWS,
    Board,
    column_count,
    copy_into,
    drop_number,
    stack_height,
)
from tetris.engine.compiled import fast_kernel, kernel
from tetris.engine.history import KINDS
from tetris.engine.machine import Ints, scratch_ints
from tetris.engine.pieces import KIND, LETTERS, NO_PIECE, KindOrNone
from tetris.engine.search import play_drop
from tetris.engine.view import View

ODDS_ON_A_REPEAT = (81, 12, 6, 1)  # For the four worst pieces.


@kernel
def _raise_outcomes(board: Board, lines: int, outcomes: Ints) -> None:
    """Keep each kind's best outcome so far: most lines, then the lowest stack."""
    after = scratch_ints(len(board))
    for kind in range(KINDS):
        for rotation in range(DISTINCT_ROTATIONS[kind]):
            for column in range(column_count(board, kind, rotation)):
                copy_into(after, board)
                total = lines + play_drop(after, kind, drop_number(rotation, column))
                outcomes[kind] = max(outcomes[kind], (total + 1) * MAX_ROWS - stack_height(after))


@fast_kernel
def _best_outcomes(board: Board, shown: KindOrNone, outcomes: Annotated[Ints, range(KINDS, KINDS + 1)]) -> None:
    if shown == NO_PIECE:
        _raise_outcomes(board, 0, outcomes)
        return
    after = scratch_ints(len(board))
    for rotation in range(DISTINCT_ROTATIONS[shown]):
        for column in range(column_count(board, shown, rotation)):
            copy_into(after, board)
            _raise_outcomes(after, play_drop(after, shown, drop_number(rotation, column)), outcomes)


class BastetDealer:
    """It plans for one shown piece; with a longer preview, that is the last one."""

    def deal(self, view: View) -> str:
        shown = KIND.get(view.shown[-1:], NO_PIECE)
        outcomes = np.zeros(KINDS, np.int64)
        _best_outcomes(view.columns, shown, outcomes)
        worst_first = sorted(view.random.sample(range(KINDS), KINDS), key=outcomes.tolist().__getitem__)
        if worst_first[0] == shown:
            return LETTERS[view.random.choices(worst_first[:4], ODDS_ON_A_REPEAT)[0]]
        return LETTERS[worst_first[0]]
