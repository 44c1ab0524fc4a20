"""What a dealer is."""

from collections.abc import Iterable
from typing import Protocol

from tetris.engine.pieces import LETTERS
from tetris.engine.view import View


class Dealer(Protocol):
    """Built-in or not, a dealer needs only `deal`. A game also uses each of these that it has:

    begin_game(view, model)  Before the first deal, with what earlier games taught of the player.
    observe(lock)            After each piece.
    pressure                 From -1 to 1. Read after each deal.
    report_population()      A `Population` or None. Asked after each deal, if the game keeps a log.
    report_gene()            A `PlayedGene` or None. Asked after `observe`.
    report_model()           The `PlayerModel` as it now stands. A plug-in is asked after each deal.
    """

    def deal(self, view: View) -> str: ...


_SPELLING = bytes.maketrans(bytes(range(len(LETTERS))), LETTERS.encode())
_KINDS = bytes.maketrans(LETTERS.encode(), bytes(range(len(LETTERS))))


def spell(kinds: Iterable[int]) -> str:
    return bytes(kinds).translate(_SPELLING).decode()


def kinds_of(letters: str) -> bytes:
    return letters.encode().translate(_KINDS)
