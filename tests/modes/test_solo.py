import pytest

from tests.modes.playing import Keyboard, only
from tetris.engine.rules import Rules
from tetris.game.records import Garbage
from tetris.modes.levels import Rating, stage_at
from tetris.modes.mode import Mode
from tetris.modes.playable.stages import Stages
from tetris.modes.setup import MODES, Seat, new_setup
from tetris.storage.profile import Category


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


def test_a_mode_can_bring_its_own_time_limit(monkeypatch):
    class Attack(Mode):
        time_limit, dealer = 2000, "bag"

    monkeypatch.setitem(MODES, "attack", mode := Attack("attack"))
    keyboard = Keyboard(setup := new_setup("attack", (Seat("Ann"),)), "O")
    keyboard.drop(0)
    keyboard.wait(5000)
    tally = keyboard.session.end.tally(setup)
    assert (tally.time, tally.ended) == (2000, "time_limit") and mode.merit(tally) == (tally.score,) > (0,)


def test_a_mode_can_set_a_stage_for_everyone_with_a_record_for_each_day(monkeypatch):
    class Daily(Stages):
        rated, day = False, 1

        def new_seed(self):
            return self.day

        def edition(self, setup):
            return f"day {setup.seed}"

        def stage(self, setup):
            return stage_at(15)._replace(finish=2)

    monkeypatch.setitem(MODES, "daily", mode := Daily("daily"))
    keyboard = Keyboard(first := new_setup("daily", (Seat("Ann"),)), "O")
    keyboard.drop(0, times=2)
    assert (keyboard.session.end.reason, keyboard.session.end.rating) == ("finished", None)
    assert keyboard.session.game.band == stage_at(15).band
    mode.day = 2
    assert Category.of(first) != Category.of(new_setup("daily", first.seats))


def test_overtime_garbage_comes_ever_sooner_down_to_every_other_piece():
    keyboard = Keyboard(setup := new_setup("survival", (Seat("Ann"),), rules=Rules(4, 40, target=50)), "I")
    start, rises = round(1.5 * setup.rules.par), []
    for piece in range(1, start + 60):
        keyboard.drop(0)
        rises += [piece - start] * (len(only(Garbage, keyboard.records)) - len(rises))
    assert rises == [0, 10, 19, 27, 34, 40, 45, 49, 52, 54, 56, 58]
