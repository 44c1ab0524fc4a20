"""A plug-in's own fitness, controller and player model, and the full log of the search."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from tests.dealers.playing import play
from tetris import Game
from tetris.dealers.custom import Cyclic, Demand
from tetris.engine.weights import FEATURES, only
from tetris.errors import OptionError, PluginError
from tetris.game.game import Seating
from tetris.game.records import Dealt, Locked
from tetris.players.model import PlayerModel
from tetris.storage.plugins import load_dealer

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
SKYLINE, WAVES, GAP_COUNTER = "own_fitness.py:Skyline", "own_controller.py:Waves", "own_model.py:GapCounter"


def example(name):
    return load_dealer(f"{EXAMPLES}/{name}")[1]()


def records(dealer, bot="novice", pieces=40, band=(-1, 1), kind=Dealt):
    play(Game(dealer, 3, seating=Seating(log=(log := []), band=band)), bot, pieces)
    return [record for record in log if isinstance(record, kind)]


@pytest.mark.parametrize("search", [{}, {"length": 3, "log": True}])
def test_with_nothing_overridden_it_is_the_built_in_dealer_with_all_its_records(search):
    label = "cyclic" + "".join(f":{key}={value}" for key, value in search.items())
    assert records(Cyclic(**search), "expert", kind=object) == records(label, "expert", kind=object)


def test_the_fitness_example_decides_the_pieces_and_shapes_the_stack():
    def roughness(pressure):
        game, steps = Game(example(f"{SKYLINE}:generations=0"), 1, seating=Seating(band=(pressure, pressure))), []
        for pieces in range(1, 80):
            tops = [int(column).bit_length() for column in play(game, "dellacherie", pieces).columns[1:-1]]
            steps.append(np.abs(np.diff(tops)).sum())
        return np.mean(steps)

    assert roughness(1) > 1.3 * roughness(-1)


def test_the_controller_example_makes_waves_within_the_band():
    pressures = np.array([deal.pressure for deal in records(example(f"{WAVES}:period=20"), band=(-0.8, 0.3))[2:]])
    assert (pressures.min(), pressures.max()) == (-0.8, 0.3)
    assert np.corrcoef(pressures, np.sin(2 * np.pi * np.arange(1, 41) / 20))[0, 1] > 0.8


def test_the_model_example_tells_players_apart_and_reaches_the_forecast():
    careless, careful = (play(Game(example(GAP_COUNTER), 3), bot, 40) for bot in ("person-1", "dellacherie"))
    assert careless.model.stray > 2 * careful.model.stray and careless.model.weights == careful.model.weights
    assert [lock.window for lock in records(example(GAP_COUNTER), kind=Locked)][-1].predicted is not None
    assert [deal.piece for deal in records(example(GAP_COUNTER))] != [deal.piece for deal in records("cyclic")]


@pytest.mark.parametrize("name", [SKYLINE, WAVES, GAP_COUNTER])
def test_a_game_under_an_example_can_be_copied(name):
    game = play(Game(example(f"{name}:generations=0:log=true"), 2), "novice", 5)
    twins = [game.copy(), pickle.loads(pickle.dumps(game)), game]
    assert len({play(twin, "novice", 12).dealt for twin in twins}) == 1


def test_a_plugin_has_its_own_parameters_and_the_searchs():
    assert (example(f"{WAVES}:length=2:period=9").budget.length, example(f"{WAVES}:period=9").period) == (2, 9)
    with pytest.raises(OptionError, match="from 1 to 12"):
        example(f"{WAVES}:length=99")


def test_a_candidates_boards_hold_the_shown_pieces_and_its_own():
    seen = []

    class Watcher(Cyclic):
        def fitness(self, gene, view):
            for after in (1, 3):
                boards = gene.boards(after)
                cells = {int(board.sum()) % 12 for _, board in boards}  # A cleared line takes 12 away.
                expected = int(view.board.sum()) + 4 * (len(view.shown) + after)
                seen.append(cells == {expected % 12} and 0.5 < sum(chance for chance, _ in boards) < 1.5)
            return -abs(gene.pieces.count("T") - 1) - (gene.pieces[0] == "O")

    game = play(Game(Watcher(), 1, hold=False, fairness="none"), "dellacherie", 6)
    assert len(seen) == 2 * 41 * 8 and all(seen) and "O" not in game.dealt


@pytest.mark.parametrize(
    ("method", "result", "advice"),
    [
        ("fitness", None, "fitness returned None"),
        ("fitness", float("nan"), "finite number"),
        ("demand", 0.5, "return Demand"),
        ("demand", Demand(0, float("inf"), 1), "finite number"),
        ("learn", None, "return a PlayerModel"),
        ("learn", PlayerModel(slip=2), "bad PlayerModel"),
        ("__init__", None, r"super\(\).__init__"),
    ],
)
def test_a_bad_part_is_named(method, result, advice):
    with pytest.raises(PluginError, match=f"Mine.*{advice}"):
        play(Game(type("Mine", (Cyclic,), {method: lambda *_: result})(), 1), "novice", 2)


@pytest.mark.parametrize(("share", "weight"), [(0, 0), (1, 100), (1, -100), (0, 100)])
def test_a_model_at_the_ends_of_its_ranges_still_gives_a_game(share, weight):
    extreme = PlayerModel(only(**dict.fromkeys(FEATURES, weight)), share, share, share, share)
    assert play(Game(type("Mine", (Cyclic,), {"learn": lambda *_: extreme})(), 1), "expert", 12).pieces == 12


def test_the_log_changes_no_deal_and_accounts_for_every_gene():
    plain, logged = records("cyclic"), records("cyclic:log=true")
    assert [replace(deal, search=replace(deal.search, log=None)) for deal in logged] == plain
    for number, deal in enumerate(logged):
        log, pool = deal.search.log, {}
        for generation in log.generations:
            pool |= dict(generation.scored)
            assert [fitness for _, fitness in generation.survivors] == sorted(pool.values(), reverse=True)[:5]
        assert [len(generation.scored) for generation in log.generations] == [13, 14, 14]
        assert generation.survivors[0] == (deal.search.genes[0], -deal.search.misses[0])
        beginnings = {gene[:size] for gene in pool for size in range(1, 6)}
        assert log.reused == 41 * 5 - len(beginnings) and 0 <= log.simulated - len(beginnings) <= 1
        assert log.model.pieces == max(number - 1, 0)
