"""Compiling or loading every kernel ahead of need, so that nothing compiles during play.

If anything has to compile, a second process takes the same steps from the other end. They meet through the cache.
"""

import os
import subprocess
import sys
from contextlib import ExitStack, suppress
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


@cache
def warm_up() -> None:
    with ExitStack() as at_the_end, kernel_cache.before_compiling(lambda: _start_second_process(at_the_end)):
        for step in _STEPS:
            step()
        _play_under_every_dealer()


def _start_second_process(at_the_end: ExitStack) -> None:
    """Nothing waits for it, so its failure costs only time."""
    with suppress(OSError):
        process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=Path(__file__).parents[2],  # So that it imports this copy of the game, and none of the user's files.
            env=os.environ | {"TETRIS_CACHE": str(kernel_cache.CACHE_FOLDER.parent)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        at_the_end.callback(process.wait)
        at_the_end.callback(process.kill)


def _deal() -> None:
    for dealer in DEALERS:
        Game(dealer, seed=0, garbage=3)


def _measure() -> None:
    game = Game("bag", seed=0)
    game.features(game.moves()[0])


def _review() -> None:
    board, traits = Game("bag", seed=0).columns, traits_of(BOTS["planner"])
    score_drops(board, 0, NO_PIECE, traits, np.empty(DROP_NUMBERS))
    roll_out(board, np.zeros(1, np.int64), NO_PIECE, True, traits, 1, 0, np.empty((1, 3), np.int64))


def _choose() -> None:
    Bot(BOTS["planner"]).choose(Game("bag", seed=0).view)


class _LearningDealer:
    """It learns as the adaptive dealers do, but needs none of their kernels to deal."""

    def begin_game(self, view: View, model: PlayerModel) -> None:
        learner = Learner()
        learner.begin_game(model)
        self.observe = learner.observe

    def deal(self, view: View) -> str:
        return view.random.choice(LETTERS)


def _learn() -> None:
    game = Game(_LearningDealer(), seed=0)
    game.play(game.moves()[0])


def _play_under_every_dealer() -> None:
    """For whatever the steps have left out."""
    bot = Bot(BOTS["planner"])
    for dealer in DEALERS:
        game = Game(dealer, seed=0, garbage=3)
        for _ in range(6):
            game.play(bot.choose(game.view))


# Learning shares kernels with dealing, so the second process gets to it once those are stored.
_STEPS = (_deal, _measure, _review, _learn, _choose)

if __name__ == "__main__":
    for step in reversed(_STEPS):
        step()
