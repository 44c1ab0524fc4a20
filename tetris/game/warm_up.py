"""Compiling or loading every kernel ahead of need, so that nothing compiles during play.

If anything has to compile, a second process takes half of the steps, and hands them over through the cache.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

import numpy as np

from tetris.dealers.registry import DEALERS
from tetris.engine import kernel_cache
from tetris.engine.board import DROP_NUMBERS
from tetris.engine.pieces import LETTERS, NO_PIECE
from tetris.engine.search import score_drops
from tetris.engine.view import View
from tetris.game.game import Game
from tetris.players.bots import Bot, traits_of
from tetris.players.learning import Learner
from tetris.players.model import PlayerModel
from tetris.players.roll_out import roll_out
from tetris.players.specs import BOTS

_LONGEST_WAIT = 60  # Seconds. What the second process has not stored by then, the first compiles itself.


@cache
def warm_up() -> None:
    with ExitStack() as stack, kernel_cache.before_compiling(lambda: _try_to_share(stack)):
        _first_half()
    _second_half()
    _play_under_every_dealer()


def _try_to_share(stack: ExitStack) -> None:
    with suppress(OSError):  # Without a second process it only takes longer.
        stack.enter_context(_second_process())


@contextmanager
def _second_process() -> Iterator[None]:
    with subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parents[2],  # So that it imports this copy of the game, and none of the user's files.
        env=os.environ | {"TETRIS_CACHE": str(kernel_cache.CACHE_FOLDER.parent)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            yield
            with suppress(subprocess.TimeoutExpired):
                process.wait(_LONGEST_WAIT)
        finally:
            process.kill()


def _first_half() -> None:
    for dealer in DEALERS:
        game = Game(dealer, seed=0, garbage=3)
    game.features(game.moves()[0])


def _second_half() -> None:
    """Learning shares kernels with dealing. It comes last, by when the first half has stored those."""
    game = Game(_LearningDealer(), seed=0)
    traits = traits_of(BOTS["planner"])  # Reviews call these two.
    score_drops(game.columns, 0, NO_PIECE, traits, np.empty(DROP_NUMBERS))
    roll_out(game.columns, np.zeros(1, np.int64), NO_PIECE, True, traits, 1, 0, np.empty((1, 3), np.int64))
    game.play(Bot(BOTS["planner"]).choose(game.view))


class _LearningDealer:
    """It learns as the adaptive dealers do, but needs none of their kernels to deal."""

    def begin_game(self, view: View, model: PlayerModel) -> None:
        learner = Learner()
        learner.begin_game(model)
        self.observe = learner.observe

    def deal(self, view: View) -> str:
        return view.random.choice(LETTERS)


def _play_under_every_dealer() -> None:
    """For whatever the halves have left out."""
    bot = Bot(BOTS["planner"])
    for dealer in DEALERS:
        game = Game(dealer, seed=0, garbage=3)
        for _ in range(6):
            game.play(bot.choose(game.view))


if __name__ == "__main__":
    _second_half()
