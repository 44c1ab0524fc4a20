import pytest

from tests.modes.playing import Keyboard
from tetris.engine.rules import Rules
from tetris.modes.levels import Rating
from tetris.modes.setup import Seat, new_setup


@pytest.mark.parametrize(("mode", "pieces"), [("sprint", 40), ("marathon", 150), ("stages", 50)])
def test_reaching_the_goal_beats_topping_out_with_the_same_piece(mode, pieces):
    """Each I clears a row of the narrow well, and the last is followed at once by more garbage than fits."""
    setup = new_setup(mode, (Seat("Ann"),), seed=1, rules=Rules(width=4, height=8), rating=Rating(1, 9))
    keyboard = Keyboard(setup, "I")
    keyboard.drop(0, times=pieces - 1)
    session, game = keyboard.session, keyboard.session.boards[0].game
    session.boards[0].press(session.time, "hard_drop")
    game.add_garbage(9)
    keyboard.wait(10)
    assert game.over and (game.pieces, session.end.reason, session.end.winner) == (pieces, "finished", 0)
