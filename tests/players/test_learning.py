import numpy as np
import pytest

from tetris import Game
from tetris.dealers.plain import SequenceDealer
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


@pytest.mark.parametrize("bot", ["beginner", "intermediate", "expert", "master", "planner", "flawless"])
def test_habits_are_learned_from_moves_alone(bot):
    late = [model for seed in range(6) for model in models(bot, seed) if model.pieces > 100]
    noise, slip, hold, preview = (
        np.mean([getattr(m, name) for m in late]) for name in ("noise", "slip", "hold", "preview")
    )
    truth = BOTS[bot]
    assert noise == pytest.approx(truth.noise, abs=0.45)
    assert slip == pytest.approx(truth.slip, abs=0.04)
    assert (hold > 0.5, preview > 0.5) == (truth.hold, truth.preview)


def test_the_model_follows_a_player_who_tires():
    games = [list(models("tiring", seed)) for seed in range(4)]
    assert np.mean([game[-1].slip for game in games]) > 2 * np.mean([game[145].slip for game in games])


def test_the_next_game_starts_from_the_last():
    *_, learned = models("master")
    first = next(models("master", start=learned))
    assert first.pieces == learned.pieces + 1
    assert first.slip < 0.03 < PlayerModel().slip


def test_a_tuck_is_no_slip():
    game = Game(SequenceDealer("OI"), hold=False)
    game.lock(0, 0, 0)
    game.lock(0, 0, 2)
    learner = Learner(PlayerModel())
    learner.observe(Lock(move_at(KIND["O"], False, 0, 2, 0), game.columns, None, "I", 0, -4))
    assert learner.model == PlayerModel()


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
