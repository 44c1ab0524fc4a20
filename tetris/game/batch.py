"""Whole games in compiled code, for a built-in bot under a plain dealer. They are the games that `Game` plays."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from tetris.dealers.built_in.plain import PLAIN_DEALERS
from tetris.dealers.fairness import is_breach
from tetris.dealers.plain import plain_piece
from tetris.engine.board import Board, copy_into, empty_board, raise_garbage, topped_out, well_width
from tetris.engine.chance import BOT_STREAM, DEALER_STREAM, GARBAGE_STREAM, draw, draw_below
from tetris.engine.compiled import fast_kernel, inline
from tetris.engine.fitness import count_blanks, is_on_target
from tetris.engine.history import DEALT, KINDS, History, remember
from tetris.engine.machine import Ints, scratch_ints
from tetris.engine.pieces import LETTERS, NO_PIECE
from tetris.engine.rules import Rules
from tetris.engine.search import play_drop
from tetris.players.bots import Traits, choose_drop, traits_of
from tetris.players.specs import BotSpec

_COUNTS = ("pieces", "lines", "topped_out", "blanks", "pieces_on_target", "four_line_clears", "breaches")
TALLY = np.dtype([(name, np.int64) for name in (*_COUNTS, *LETTERS)])  # A letter counts the pieces of its kind dealt.
PIECES, LINES, TOPPED_OUT, BLANKS, ON_TARGET, FOUR_LINE_CLEARS, BREACHES, KINDS_DEALT = range(len(_COUNTS) + 1)

_QUEUE_MASK = 7  # The queue is a ring of 8 places, which holds the longest preview.


@inline
def _deal(dealer: int, history: History, seed: int, queue: Ints, tally: Ints) -> None:
    kind = plain_piece(dealer, history, seed)
    queue[history[DEALT] & _QUEUE_MASK] = kind
    remember(history, kind)
    tally[KINDS_DEALT + kind] += 1
    tally[BREACHES] += is_breach(history)


@inline
def _has_room(tallies: Ints, seeds: Ints) -> bool:
    """a row for each seed"""
    return tallies.shape == (len(seeds), KINDS_DEALT + KINDS)


@fast_kernel
def _play(
    empty: Board, preview: Annotated[int, range(_QUEUE_MASK)], hold: bool, blanks_a_piece: float, garbage: int,
    dealer: int, traits: Traits, max_pieces: int, seeds: Ints, tallies: Annotated[Ints, _has_room],
) -> None:  # fmt: skip
    board, history, queue = scratch_ints(len(empty)), scratch_ints(KINDS + 1), scratch_ints(_QUEUE_MASK + 1)
    for game in range(len(seeds)):
        tally, seed, held = tallies[game], seeds[game], NO_PIECE
        copy_into(board, empty)
        for i in range(len(history)):
            history[i] = 0
        dealer_seed, bot_seed = draw(seed, DEALER_STREAM), draw(seed, BOT_STREAM)
        current = 0
        while True:
            while history[DEALT] <= current + preview:
                _deal(dealer, history, dealer_seed, queue, tally)
            if tally[TOPPED_OUT] or tally[PIECES] == max_pieces:
                break
            piece = queue[current & _QUEUE_MASK]
            following = queue[current + 1 & _QUEUE_MASK] if preview else NO_PIECE
            swap = (following if held == NO_PIECE else held) if hold else NO_PIECE
            holds, drop = choose_drop(board, piece, swap, following, held == NO_PIECE, traits, bot_seed, tally[PIECES])
            current += 1 + (holds and held == NO_PIECE)
            if holds:
                piece, held = swap, piece
            lines = play_drop(board, piece, drop)
            blanks, over = count_blanks(board), topped_out(board)
            tally[PIECES] += 1
            tally[LINES] += lines
            tally[FOUR_LINE_CLEARS] += lines == 4
            tally[ON_TARGET] += is_on_target(blanks, tally[PIECES], well_width(board), blanks_a_piece)
            if garbage and tally[PIECES] % garbage == 0 and not over:
                raise_garbage(board, draw_below(draw(seed, GARBAGE_STREAM), tally[PIECES], well_width(board)))
                over = topped_out(board)
            tally[TOPPED_OUT] = over
        tally[BLANKS] = count_blanks(board)


def play_batch(rules: Rules, dealer: str, bot: BotSpec, seeds: Sequence[int], max_pieces: int) -> NDArray[np.void]:
    """One `TALLY` for each seed."""
    tallies = np.zeros((len(seeds), len(TALLY.names or ())), np.int64)
    _play(
        empty_board(rules.width, rules.height), rules.preview, rules.hold, rules.blanks_a_piece, rules.garbage,
        PLAIN_DEALERS.index(dealer), traits_of(bot), max_pieces, np.array(seeds, np.int64), tallies,
    )  # fmt: skip
    return tallies.view(TALLY)[:, 0]
