from hypothesis import strategies as st
from msgspec.inspect import BoolType, FloatType, IntType

from tetris.parameters import label_of, parameters_of
from tetris.players.bots import Bot
from tetris.players.specs import BOTS


def play(game, bot, pieces=5000):
    player = Bot(BOTS[bot])
    while not game.over and game.pieces < pieces:
        game.play(player.choose(game.view))
    return game


def values_of(kind):
    if isinstance(kind, IntType | FloatType):
        between = st.integers if isinstance(kind, IntType) else st.floats
        return st.sampled_from([kind.ge, kind.le]) | between(kind.ge, kind.le)
    return st.booleans() if isinstance(kind, BoolType) else st.sampled_from(kind.values)


def labels(name, *factories):
    """This name, with any parameters of its factories set anywhere in their ranges."""
    values = {key: values_of(found.kind) for factory in factories for key, found in parameters_of(factory).items()}
    return st.fixed_dictionaries({}, optional=values).map(lambda chosen: label_of(name, chosen))
