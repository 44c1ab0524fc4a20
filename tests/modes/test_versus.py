from itertools import pairwise

import pytest

from tests.modes.playing import NARROW, PEOPLE, Keyboard, only, played, published
from tetris.engine.rules import Rules
from tetris.game.handling import LOCK_DELAY
from tetris.game.records import Dealt, Garbage, Locked
from tetris.modes.balancers.physics import LONG_ROUND, Physics
from tetris.modes.matches import bot_seat, versus_setup
from tetris.modes.records import Round
from tetris.modes.versus import ROUND_BREAK

TALL = Rules(width=4, height=30, hold=False)


def keyboard(letters, rules=NARROW, balancing="none", **options):
    return Keyboard(versus_setup(PEOPLE, balancing, rules=rules, seed=1, **options), letters)


def clear_two(keys, board):
    """With O pieces. The first call leaves nothing behind, which is a perfect clear."""
    keys.tap([board], "left", "hard_drop", "right", "hard_drop")


def test_garbage_waits_and_rises_after_a_lock_that_clears_nothing():
    keys = keyboard("O", TALL)
    clear_two(keys, 0)
    assert keys.shown("waiting") == [0, 10] and not only(Garbage, keys.records)
    keys.drop(1)
    assert keys.shown("waiting") == [0, 0]
    assert [(garbage.board, garbage.rows) for garbage in only(Garbage, keys.records)] == [(1, 10)]


def test_an_attack_first_cancels_the_garbage_that_waits():
    keys = keyboard("I", TALL)
    keys.drop(0, times=2)
    assert keys.shown("waiting") == [0, 20]
    keys.drop(1)
    assert keys.shown("waiting") == [0, 10]
    keys.drop(1, times=2)
    assert keys.shown("waiting") == [10, 0] and not only(Garbage, keys.records)


def test_each_attack_has_a_hole_of_its_own():
    keys = keyboard("I", TALL)
    keys.drop(0, times=3)
    keys.tap([1], "turn_right", "hard_drop")
    holes = [garbage.hole for garbage in only(Garbage, keys.records)]
    assert len(holes) == 3 and len(set(holes)) > 1


def test_rounds_restart_after_a_break_and_the_totals_cover_them_all():
    keys = keyboard("O", rounds=2)
    keys.drop(1, times=5)
    assert keys.shown("wins") == [1, 0] and keys.shown("round") == [2, 2]
    keys.drop(0, 1)
    assert [live.game.pieces for live in keys.session.boards] == [0, 0]
    keys.wait(ROUND_BREAK)
    keys.drop(1, times=5)
    end = keys.session.end
    assert (end.reason, end.winner, [result.pieces for result in end.results]) == ("finished", 0, [0, 10])
    assert [record.winner for record in only(Round, keys.records)] == [0]


def test_topping_out_in_the_same_tick_is_a_draw():
    keys = keyboard("O", rounds=2)
    for _ in range(3):
        keys.drop(0, 1, times=5)
        keys.wait(ROUND_BREAK)
    assert [record.winner for record in only(Round, keys.records)] == [None, None]
    assert (keys.session.end.reason, keys.session.end.winner, keys.shown("wins")) == ("finished", None, [0, 0])


def test_two_idle_players_draw_by_gravity_alone():
    end = played(versus_setup(PEOPLE, "none", 1, rules=NARROW, seed=1))[-1]
    assert end.winner is None and end.results[0] == end.results[1]


def test_without_balancing_both_get_the_same_pieces_and_nothing_adapts():
    records = played(versus_setup([bot_seat("novice")] * 2, "none", 1, seed=2))
    first, second = ("".join(deal.piece for deal in only(Dealt, records, board)) for board in (0, 1))
    assert first.startswith(second) or second.startswith(first)
    assert {lock.speed for lock in only(Locked, records)} == {1} and not published("weight", records, 0)
    assert records[-1].winner is not None, "equal bots must not share their luck"


def test_help_goes_to_whoever_is_behind_and_is_published():
    keys = keyboard("O", TALL, "full")
    keys.drop(1, times=12)
    (their_weight, weight), helps = keys.shown("weight"), [-live.game.band[0] for live in keys.session.boards]
    assert weight > 1 > their_weight and helps[1] > helps[0]
    assert keys.shown("help") == pytest.approx(helps, abs=0.051)


def test_a_round_between_masters_is_hurried_to_an_end():
    records = played(versus_setup([bot_seat("master")] * 2, "physics", 1, seed=2))
    locks = only(Locked, records)
    assert len(locks) < 1.25 * LONG_ROUND and locks[-1].speed > 8
    assert published("lock_delay", records, 0)[-1] < LOCK_DELAY


def test_behaviours_sleep_within_their_thresholds():
    physics = Physics(speed=5)
    physics.react(110, [0.5, 0.55], [0, 0])
    assert (physics.speed(0), physics.lock_delay, physics.weight(0), physics.weight(1)) == (5, LOCK_DELAY, 1, 1)


def test_a_round_that_would_end_early_slows_down_gradually():
    physics, speeds = Physics(speed=5), [5]
    for pieces in range(20):
        physics.react(pieces, [0.9, 0.9], [0, 0])
        speeds.append(physics.speed(0))
    assert speeds[-1] < 4 and physics.lock_delay > LOCK_DELAY
    assert all(0 <= earlier - later < 0.5 for earlier, later in pairwise(speeds))


@pytest.mark.parametrize("behind", [0, 1])
def test_an_assisted_player_sends_garbage_even_with_single_lines(behind):
    physics = Physics(speed=1)
    for pieces in range(60):
        physics.react(pieces, [0.3, 0.3], [2 * behind, 2 - 2 * behind])
    assert physics.weighted(behind, attack=0, lines=1) > 0 == physics.weighted(1 - behind, attack=0, lines=1)
    assert physics.weighted(behind, attack=4, lines=4) > 4 > physics.weighted(1 - behind, attack=4, lines=4) > 0
