from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from analysis.environment import ID, TetrisEnv
from tetris import Game
from tetris.dealers.plain import SequenceDealer
from tetris.errors import IllegalMoveError, OptionError
from tetris.players.bots import Bot
from tetris.players.specs import BOTS


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{"dealer": "bag"}, {}, {"dealer": "csa", "preview": 0, "hold": False, "width": 4}])
def test_check_env_passes(options):
    check_env(gymnasium.make(ID, **options).unwrapped)


@pytest.mark.parametrize("rules", [{}, {"preview": 0, "width": 7}, {"hold": False, "garbage": 9}])
def test_it_is_the_same_game_with_the_same_moves(rules):
    env, game, bot = TetrisEnv("greedy", 60, **rules), Game("greedy", 3, **rules), Bot(BOTS["expert"])
    (seen, info), rewards, ended = env.reset(seed=3), 0, [False]
    while not any(ended):
        assert seen in env.observation_space
        assert np.array_equal(seen["board"], game.board)
        assert "".join("IOTSZJL"[kind] for kind in seen["queue"]) == game.shown
        assert [*"IOTSZJL", None][seen["held"]] == game.held
        assert np.array_equal(env.action_masks(), info["action_mask"])
        assert sorted(map(env.move_of, np.flatnonzero(info["action_mask"]))) == sorted(game.moves())
        game.play(move := bot.choose(game.view))
        seen, reward, *ended, info = env.step(env.action_of(move))
        rewards += reward
        assert not info["corrected"]
    assert (rewards, ended) == (game.lines, [False, True])


def test_any_action_plays_and_topping_out_terminates():
    env = TetrisEnv(partial(SequenceDealer, "O"), hold=False, height=4, render_mode="ansi")
    env.reset()
    steps = [env.step(env.action_space.n - 1) for _ in range(3)]
    assert [step[2:4] for step in steps] == [(False, False), (False, False), (True, False)]
    assert steps[0][4]["corrected"]
    assert env.render().splitlines()[-1] == "|..........##|"
    with pytest.raises(IllegalMoveError):
        env.step(0)


def test_the_band_confines_the_pressure_and_episodes_differ():
    env = TetrisEnv("cyclic")
    first = env.reset(seed=1, options={"band": (-0.5, -0.5)})[1]
    later = env.reset()[1]
    assert first["pressure"] == later["pressure"] == -0.5
    assert first["seed"] != later["seed"]


def test_it_runs_as_a_vector():
    envs = gymnasium.make_vec(ID, 2, dealer="bag", height=6)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    steps = [envs.step(envs.action_space.sample()) for _ in range(20)]
    assert any(step[2].any() for step in steps)
    assert steps[-1][4]["action_mask"].shape == (2, 96)


@pytest.mark.parametrize("options", [{"dealer": "x"}, {"widht": 8}, {"band": (1, 0)}, {"max_pieces": 0}])
def test_bad_options_are_refused(options):
    with pytest.raises(OptionError):
        TetrisEnv(**options)
