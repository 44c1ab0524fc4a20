from operator import attrgetter
from types import SimpleNamespace

import numpy as np
import pytest

from tetris import Game
from tetris.dealers.plain import SequenceDealer
from tetris.dealers.registry import find_dealer
from tetris.engine.pieces import KIND
from tetris.engine.view import Lock, move_at
from tetris.game.game import Seating
from tetris.players.bots import Bot
from tetris.players.learning import Learner
from tetris.players.model import PlayerModel
from tetris.players.specs import BOTS


def models(bot, seed=0, start=PlayerModel()):  # noqa: B008
    game, player = Game("greedy", seed, seating=Seating(band=(-1, -1), model=start)), Bot(BOTS[bot])
    while not game.over and game.pieces < 260:
        game.play(player.choose(game.view))
        yield game.model


def learned(bot, pieces, start=PlayerModel(), seeds=range(6)):  # noqa: B008
    """Models after this many pieces under `bag`, in a well too tall to end the game."""
    found = []
    for seed in seeds:
        player, learner = Bot(bot), Learner()
        learner.begin_game(start)
        game = Game(SimpleNamespace(deal=find_dealer("bag")[1]().deal, observe=learner.observe), seed, height=40)
        while game.pieces < pieces and not game.over:
            game.play(player.choose(game.view))
        found.append(learner.model)
    return found


def mean(found, measure):
    return np.mean([attrgetter(measure)(model) for model in found])


@pytest.mark.parametrize("bot", ["beginner", "expert", "master", "planner", "person-5", "person-10", "person-12"])
def test_habits_are_learned_from_moves_alone(bot):
    found, truth = learned(BOTS[bot], 150, seeds=range(3)), BOTS[bot]
    assert mean(found, "slip") == pytest.approx(truth.slip, abs=0.05)
    assert (mean(found, "hold") > 0.5, mean(found, "preview") > 0.5) == (truth.hold, truth.preview)


def test_skill_is_learned_within_twenty_pieces():
    weak, strong = (
        [m.weights.contact - m.weights.row_transitions for m in learned(BOTS[bot], 20, seeds=range(20))]
        for bot in ("person-1", "person-9")
    )
    assert np.mean(np.less.outer(weak, strong)) > 0.9


def test_style_is_learned_over_games():
    model = PlayerModel()
    for seed in range(6):
        (model,) = learned(BOTS["person-11"], 150, model, [seed])
    assert model.weights.shaft_cells < -0.8 and model.weights.burns < -0.8
    (plain,) = learned(BOTS["person-10"], 900, seeds=[0])
    assert abs(plain.weights.shaft_cells) < 0.4 and abs(plain.weights.burns) < 0.5


def test_the_model_follows_a_player_who_tires():
    games = [list(models("tiring", seed)) for seed in range(4)]
    assert np.mean([game[-1].slip for game in games]) > 2 * np.mean([game[145].slip for game in games])


def test_the_next_game_starts_from_the_last():
    *_, learned = models("master")
    first = next(models("master", start=learned))
    assert first.pieces == learned.pieces + 1
    assert first.waste < 2 < PlayerModel().waste


def test_a_tuck_is_no_slip():
    game = Game(SequenceDealer("OI"), hold=False)
    game.lock(0, 0, 0)
    game.lock(0, 0, 2)
    learner = Learner()
    learner.begin_game(PlayerModel())
    before = learner.model
    learner.observe(Lock(move_at(KIND["O"], False, 0, 2, 0), game.columns, None, "I", 0, -4))
    assert learner.model == before


def test_the_dealer_copes_with_tucked_boards():
    game = Game("cyclic", 1, width=8)
    while not game.over:
        spots = [(row, column) for row in range(24) for column in range(8)]
        for row, column in spots:  # The lowest place that it fits, under an overhang or not.
            try:
                game.lock(game.pieces % 4, column, row)
                break
            except ValueError:
                continue
        assert -1 <= game.pressure <= 1
    assert game.model.pieces < game.pieces
    assert game.breaches == 0
