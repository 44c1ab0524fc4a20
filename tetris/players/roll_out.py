"""Playing on from a board many times, to see what it leads to."""

from typing import Annotated

from tetris.engine.board import Board, copy_into, count_holes, topped_out
from tetris.engine.chance import draw, draw_below
from tetris.engine.compiled import inline, kernel
from tetris.engine.history import KINDS
from tetris.engine.machine import Ints, scratch_ints
from tetris.engine.pieces import NO_PIECE, KindOrNone
from tetris.engine.search import play_drop
from tetris.players.bots import Traits, choose_drop

LINES, HOLES, TOPPED_OUT = range(3)


@inline
def _has_three_columns(outcomes: Ints) -> bool:
    """a row of three for each game"""
    return outcomes.ndim == 2 and outcomes.shape[1] == 3


@inline
def _piece(shown: Ints, seed: int, place: int) -> int:
    return int(shown[place]) if place < len(shown) else draw_below(seed, place, KINDS)


@kernel
def roll_out(
    start: Board, shown: Ints, held: KindOrNone, may_hold: bool, traits: Traits, pieces: Annotated[int, range(1000)],
    seed: int, outcomes: Annotated[Ints, _has_three_columns],
) -> None:  # fmt: skip
    """A bot plays the `shown` kinds and then random ones, once for each row of `outcomes`.

    One seed gives the same pieces and luck on any board, so that two boards can be compared game by game.
    """
    board = scratch_ints(len(start))
    for game in range(len(outcomes)):
        copy_into(board, start)
        deals, luck = draw(seed, 2 * game), draw(seed, 2 * game + 1)
        in_hold, place, lines = held, 0, 0
        for played in range(pieces):
            if topped_out(board):
                break
            piece, following = _piece(shown, deals, place), _piece(shown, deals, place + 1)
            empty = in_hold == NO_PIECE
            swap = (following if empty else in_hold) if may_hold else NO_PIECE
            holds, drop = choose_drop(board, piece, swap, following, empty, traits, luck, played)
            place += 1 + (holds and empty)
            if holds:
                piece, in_hold = swap, piece
            lines += play_drop(board, piece, drop)
        outcomes[game, LINES], outcomes[game, HOLES] = lines, count_holes(board)
        outcomes[game, TOPPED_OUT] = topped_out(board)
