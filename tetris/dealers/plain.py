"""Dealers that never look at the board."""

from tetris.dealers.built_in.plain import PLAIN_DEALERS
from tetris.dealers.fairness import left_in_bag, pick
from tetris.engine.chance import draw_below
from tetris.engine.compiled import kernel
from tetris.engine.history import DEALT, KINDS, History, kinds_among_last
from tetris.engine.pieces import KIND, LETTERS
from tetris.engine.view import View

BAG, UNIFORM, NES, TGM = range(len(PLAIN_DEALERS))
_Z = KIND["Z"]


@kernel
def plain_piece(dealer: int, history: History, seed: int) -> int:
    count = 4 * history[DEALT]  # No deal takes more than four draws.
    if dealer == BAG:
        return pick(left_in_bag(history), seed, count)
    if dealer == NES:
        kind = draw_below(seed, count, KINDS + 1)
        return draw_below(seed, count + 1, KINDS) if kind == KINDS or history[kind] & 1 else kind
    kind = draw_below(seed, count, KINDS)
    if dealer == TGM:
        recent = kinds_among_last(history, 4) | (history[DEALT] < 4) << _Z
        for again in range(1, 4):
            if recent >> kind & 1:
                kind = draw_below(seed, count + again, KINDS)
    return kind


class PlainDealer:
    def __init__(self, number: int) -> None:
        self._dealer = number

    def deal(self, view: View) -> str:
        return LETTERS[plain_piece(self._dealer, view.history, view.seed)]


class SequenceDealer:
    """Deals the given letters in order, and starts again at their end."""

    def __init__(self, letters: str) -> None:
        self._letters = letters

    def deal(self, view: View) -> str:
        return self._letters[view.history[DEALT] % len(self._letters)]
