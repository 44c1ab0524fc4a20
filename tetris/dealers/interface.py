"""What a dealer is."""

from collections.abc import Iterable
from typing import Protocol

from tetris.dealers.insight import Search, Window
from tetris.engine.pieces import LETTERS
from tetris.engine.view import Lock, View
from tetris.players.model import PlayerModel


class Dealer(Protocol):
    """A dealer needs only `deal`. It may add `observe(lock)`, and a `pressure` from -1 to 1 to be logged."""

    def deal(self, view: View) -> str: ...


class SearchingDealer:
    """A dealer that learns from play, and can show its work."""

    window: Window | None = None  # The gene that the last lock completed.

    def deal(self, view: View) -> str:
        raise NotImplementedError

    def observe(self, lock: Lock) -> None:
        raise NotImplementedError

    def search(self) -> Search:
        raise NotImplementedError

    @property
    def model(self) -> PlayerModel | None:
        return None


_SPELLING = bytes.maketrans(bytes(range(len(LETTERS))), LETTERS.encode())
_KINDS = bytes.maketrans(LETTERS.encode(), bytes(range(len(LETTERS))))


def spell(kinds: Iterable[int]) -> str:
    return bytes(kinds).translate(_SPELLING).decode()


def kinds_of(letters: str) -> bytes:
    return letters.encode().translate(_KINDS)
