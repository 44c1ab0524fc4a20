"""What every built-in dealer must do. tests/game/test_copies.py also copies each."""

import random

import msgspec
import numpy as np
import pytest
from msgspec.inspect import FloatType, IntType

from tests.dealers.playing import play
from tests.engine import reference
from tetris import Game
from tetris.dealers.registry import DEALERS
from tetris.errors import OptionError
from tetris.game.game import Seating
from tetris.game.records import Dealt
from tetris.modes.records import Record
from tetris.parameters import label_of, parameters_of, spelled

pytestmark = pytest.mark.parametrize("entry", DEALERS.values(), ids=list(DEALERS))


def test_a_seed_gives_one_game_alone_or_interleaved_and_global_chance_is_untouched(entry):
    random.seed(1)
    np.random.seed(1)
    untouched = random.getstate(), np.random.get_state()[1].tolist()
    alone = play(Game(entry.name, 3), "expert", 60)
    assert (random.getstate(), np.random.get_state()[1].tolist()) == untouched

    twin, other = Game(entry.name, 3), Game(entry.name, 4)
    for pieces in range(1, 61):
        play(other, "beginner", pieces)
        random.random()
        play(twin, "expert", pieces)
    assert twin.dealt == alone.dealt != other.dealt
    assert (twin.board == alone.board).all()
    assert alone.breaches == reference.breaches(alone.dealt)


def test_it_passes_the_checks_on_a_plugin_and_its_log_reads_back(entry):
    by_name, as_plugin = [], []
    for dealer, log in ((entry.name, by_name), (entry.factory(), as_plugin)):
        assert play(Game(dealer, 1, seating=Seating(log=log)), "expert", 40).model
    assert by_name == as_plugin == msgspec.json.decode(msgspec.json.encode(by_name), type=list[Record])


def test_its_entry_tells_the_truth(entry):
    game = play(Game(entry.name, 1, hold=False, seating=Seating(band=(0.2, 0.6), log=(log := []))), "novice", 50)
    pressures = [record.pressure for record in log if isinstance(record, Dealt)]
    assert all(0.2 <= pressure <= 0.6 if entry.steers else pressure == 0 for pressure in pressures)
    if entry.plain:
        assert play(Game(entry.name, 1, hold=False), "dellacherie", 50).dealt == game.dealt


def test_each_parameter_is_explained_and_bounded_and_its_default_changes_nothing(entry):
    parameters = parameters_of(entry.factory)
    for name, found in parameters.items():
        assert found.meaning
        if isinstance(found.kind, IntType | FloatType):
            low, high = found.kind.ge, found.kind.le
            for value in (low - 1, high + 1):
                with pytest.raises(OptionError, match=f"^{entry.name}'s {name} must be .* from {low} to {high}, not"):
                    Game(f"{entry.name}:{name}={spelled(value)}")
    with pytest.raises(OptionError, match=f"no parameter 'colour': it takes {', '.join(parameters) or 'none'}$"):
        Game(f"{entry.name}:colour=red")
    defaults = {name: found.default for name, found in parameters.items() if found.default is not None}
    usual, spelled_out = (play(Game(name, 1), "novice", 12) for name in (entry.name, label_of(entry.name, defaults)))
    assert usual.dealt == spelled_out.dealt
