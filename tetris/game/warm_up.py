"""Compiling or loading every kernel ahead of need, so that nothing compiles during play."""

from collections.abc import Callable

import numpy as np

from tetris.dealers.registry import DEALERS
from tetris.engine.board import DROP_NUMBERS
from tetris.engine.pieces import NO_PIECE
from tetris.engine.search import score_drops
from tetris.game.game import Game
from tetris.players.bots import Bot, traits_of
from tetris.players.roll_out import roll_out
from tetris.players.specs import BOTS


def warm_up(progress: Callable[[float], None] = lambda share: None) -> None:
    bot = Bot(BOTS["planner"])
    for done, dealer in enumerate(reversed(DEALERS), 1):
        game = Game(dealer, seed=0, garbage=3)
        for _ in range(6):
            game.features(game.moves()[0])
            game.play(bot.choose(game.view))
        progress(done / len(DEALERS))
    traits = traits_of(bot.spec)  # The rest is for reviews.
    score_drops(game.columns, 0, NO_PIECE, traits, np.empty(DROP_NUMBERS))
    roll_out(game.columns, np.zeros(1, np.int64), NO_PIECE, True, traits, 1, 0, np.empty((1, 3), np.int64))
