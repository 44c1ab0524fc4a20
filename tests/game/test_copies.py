import copy
import pickle
import sys

import pytest

from tests.dealers.playing import play
from tetris import Game
from tetris.dealers.registry import DEALERS
from tetris.errors import PluginError
from tetris.game.game import Seating
from tetris.storage.plugins import load_dealer

WAYS = {
    "method": lambda game: game.copy(),
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda game: pickle.loads(pickle.dumps(game)),
}


class Watcher:
    """It keeps its first view and that view's stream, and remembers the locks."""

    def __init__(self):
        self.view, self.changes = None, []

    def deal(self, view):
        if not self.view:
            self.view, self.choose, self.roll = view, view.random.choice, view.random.random
        return self.choose("IOTSZJL"[(self.view.blanks + (self.roll() < 0.5) + sum(self.changes[-3:])) % 5 :])

    def observe(self, lock):
        self.changes.append(lock.change)


def future(game, bot="expert"):
    play(game, bot, 50)
    return game.dealt, game.board.tolist(), game.score, game.pressure, game.model, game.view.random.random()


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("dealer", [*DEALERS, Watcher])
def test_a_copy_has_the_same_future_and_disturbs_nothing(dealer, way):
    original, untouched = (
        play(Game(dealer if isinstance(dealer, str) else dealer(), 3, garbage=12), "expert", 12) for _ in range(2)
    )
    twin, stray = WAYS[way](original), WAYS[way](original)
    future(stray, "beginner")
    assert future(original) == future(untouched) == future(WAYS[way](twin)) == future(twin)


@pytest.mark.parametrize("way", WAYS)
def test_a_copy_leaves_the_log_and_the_recorded_pieces_alone(way):
    log = []
    game = Game("cyclic", 1, seating=Seating(log=log, recorded=iter(list("OOIIOOII"))))
    game.deal_seconds, written = [], len(log)
    assert play(WAYS[way](game), "novice", 6).dealt == "OOIIOOII"
    assert (len(log), game.deal_seconds) == (written, [])
    assert play(game, "novice", 6).dealt == "OOIIOOII"


def test_a_view_copied_together_with_its_game_follows_the_copy():
    game = Game("bag", 1)
    for view, twin in (copy.deepcopy((game.view, game)), copy.deepcopy((game, game.view))[::-1]):
        play(twin, "novice", 3)
        assert (view.pieces, game.view.pieces) == (3, 0)


def test_a_pickle_carries_the_code_of_a_plugin_from_a_file(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (file := tmp_path / "turns.py").write_text(
        "class Turns:\n"
        "    def __init__(self, step=1): self.step, self.at = step, 0\n"
        "    def deal(self, view): self.at += self.step; return 'IOTSZJL'[self.at % 7]\n"
    )
    game = play(Game(load_dealer(f"{file}:Turns:step=2")[1](), 1), "expert", 5)
    pickled = pickle.dumps(game)
    file.unlink()
    del sys.modules[type(game.dealer).__module__]  # As in another process.
    assert future(pickle.loads(pickled)) == future(game)


def test_a_dealer_that_cannot_be_copied_is_named():
    game = Game(Watcher(), 1)
    game.dealer.pieces = (piece for piece in "IOT")
    with pytest.raises(PluginError, match=r"cannot copy Watcher \(.*generator"):
        game.copy()
