"""Compiling or loading every kernel ahead of need, so that nothing compiles during play."""

from collections.abc import Callable

from tetris.dealers.registry import DEALERS
from tetris.game.game import Game
from tetris.players.bots import Bot
from tetris.players.specs import BOTS


def warm_up(progress: Callable[[float], None] = lambda share: None) -> None:
    bot = Bot(BOTS["planner"])
    for done, dealer in enumerate(reversed(DEALERS), 1):
        game = Game(dealer, seed=0, garbage=3)
        for _ in range(6):
            game.features(game.moves()[0])
            game.play(bot.choose(game.view))
        progress(done / len(DEALERS))
