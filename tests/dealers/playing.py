from tetris.players.bots import Bot
from tetris.players.specs import BOTS


def play(game, bot, pieces=5000):
    player = Bot(BOTS[bot])
    while not game.over and game.pieces < pieces:
        game.play(player.choose(game.view))
    return game
