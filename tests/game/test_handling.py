"""Auto-shift, gravity, lock delay and hold, to the millisecond."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.game.timed_board import TimedBoard
from tetris.engine.pieces import KIND
from tetris.game.falling import Falling
from tetris.game.records import Input

MOVES = ("left", "right", "soft_drop", "turn_right", "turn_left", "half_turn")


def test_auto_shift_waits_then_repeats():
    board = TimedBoard("T", width=20).down("right", 0)
    start = board.piece.column
    assert [board.at(time).piece.column - start for time in (166, 167, 199, 200, 233)] == [0, 1, 1, 2, 3]
    assert board.up("right").at(900).piece.column == start + 3


def test_a_repeat_of_zero_reaches_the_wall_at_once_and_carries_to_the_next_piece():
    board = TimedBoard("T", repeat=0, auto_shift=100).down("left", 0)
    assert (board.at(99).piece.column, board.at(100).piece.column) == (2, 0)
    assert board.tap("hard_drop").piece.column == 0


@pytest.mark.parametrize("repeat", [0, 1])
def test_a_sliding_piece_falls_into_a_gap_under_an_instant_soft_drop(repeat):
    board = TimedBoard("O", "#######..# #######..#", width=10, repeat=repeat, soft_drop=0).tap("left")
    board.down("soft_drop", 0).down("right", 0).at(300)
    assert sorted(board.piece.cells) == [(7, 0), (7, 1), (8, 0), (8, 1)]


@pytest.mark.parametrize(("recharge", "moves_at"), [(False, 283), (True, 417)])
def test_holding_right_and_tapping_left_goes_right_again(recharge, moves_at):
    board = TimedBoard("T", width=30, recharge=recharge).down("right", 0).down("left", 220).up("left", 250)
    column = board.piece.column
    assert (board.at(moves_at - 1).piece.column, board.at(moves_at).piece.column) == (column, column + 1)


def test_a_direction_barely_held_does_not_repeat_early():
    board = TimedBoard("T").down("right", 0).down("left", 10).up("left", 20)
    assert (board.at(166).piece.column, board.at(167).piece.column) == (3, 4)


def test_releasing_the_overruled_direction_changes_nothing():
    board = TimedBoard("T", width=30).down("right", 0).down("left", 10).up("right", 100)
    assert board.at(177).piece.column == 13 + 1 - 2


@pytest.mark.parametrize("speed", [1, 2, 5, 10, 15, 20])
def test_gravity_follows_the_formula(speed):
    board = TimedBoard("O", speed=speed).at(20_500)
    a_row = 1000 * (0.8 - 0.007 * (speed - 1)) ** (speed - 1)
    assert board.locks[0].time == pytest.approx(20 * a_row + 500, abs=1)


def test_soft_drop_is_twenty_times_gravity_and_zero_is_instant_without_locking():
    assert TimedBoard("T").down("soft_drop", 0).at(500).piece.row == 20 - 1 - 10
    board = TimedBoard("T", soft_drop=0).down("soft_drop", 0)
    assert (board.piece.row, board.at(499).locks, len(board.at(500).locks)) == (0, [], 1)


def test_the_lock_delay_runs_from_contact_at_slow_gravity():
    assert TimedBoard("T", height=4).at(5000).locks[0].time == 4000 + 500


def test_the_lock_delay_runs_from_contact_after_a_kick_lifts_the_piece():
    board = TimedBoard("T")
    board.land()
    board.tap("turn_right", "turn_left", "turn_right", "turn_right", "turn_right", "turn_right")
    assert board.piece != board.live.ghost
    lifted = board.time
    assert board.at(lifted + 3000).locks[0].time == lifted + 1000 + 500


def test_a_move_restarts_the_lock_delay_fifteen_times_and_a_failed_one_never():
    board = TimedBoard("O")
    contact = board.land()
    for move in range(1, 17):
        board.tap("left" if move % 2 else "right", time=contact + 100 * move)
    assert board.at(9000).locks[0].time == contact + 1500 + 500

    board = TimedBoard("O").tap(*["left"] * 4)
    contact = board.land()
    assert board.tap("left", time=contact + 400).at(9000).locks[0].time == contact + 500


def test_a_new_lowest_row_gives_the_restarts_back():
    board = TimedBoard("O", "....##....")
    board.land()
    board.tap(*["left", "right"] * 7, "left", "left")
    contact = board.land()
    assert board.tap("left", time=contact + 400).at(9000).locks[0].time == contact + 900


def test_a_move_off_a_ledge_at_the_moment_of_locking_does_not_lock_in_mid_air():
    board = TimedBoard("O", ".....#.... .....#....")
    contact = board.land()
    board.tap("left", time=contact + 500).at(contact + 600)
    assert not board.locks
    assert min(row for _, row in board.at(9000).locks[0].cells) == 0


def test_a_hard_drop_just_after_a_piece_locked_by_itself_is_ignored():
    board = TimedBoard("T")
    locked = board.land() + 500
    assert len(board.tap("hard_drop", time=locked + 30).locks) == 1
    assert len(board.tap("hard_drop", time=locked + 200).tap("hard_drop").locks) == 3


def test_hold_works_once_a_piece_and_starts_from_the_top():
    board = TimedBoard("TIO").at(3000).tap("left", "hold", "hold")
    assert (board.piece.piece, board.piece.row, board.game.held) == ("I", 20, "T")
    board.tap("hard_drop", "hold")
    assert (board.piece, board.game.held) == (TimedBoard("T").piece, "O")


def test_the_game_ends_only_if_a_block_is_left_above_the_top_after_clearing():
    rescued = TimedBoard("I", "#... " * 4, width=4, height=4).tap("hard_drop")
    assert rescued.locks[0].lines == 1 and not rescued.game.over
    lost = TimedBoard("O", ".#.. " * 3, width=4, height=4).tap("hard_drop")
    assert lost.game.over and lost.tap("hard_drop", "hold").at(9000).piece is None and len(lost.locks) == 1


stacks = st.lists(st.text("#..", min_size=5, max_size=5).map(lambda row: row + "."), max_size=5).map(" ".join)
handlings = st.fixed_dictionaries(
    {
        "auto_shift": st.sampled_from([0, 50, 167]),
        "repeat": st.sampled_from([0, 1, 33]),
        "soft_drop": st.sampled_from([0, 20]),
        "recharge": st.booleans(),
    }
)


@given(
    st.sampled_from("IOTSZJL"), stacks, st.lists(st.sampled_from(MOVES), min_size=1, max_size=5), st.integers(20, 480)
)
def test_no_loop_of_moves_and_turns_keeps_a_piece_from_locking(piece, stack, loop, gap):
    board = TimedBoard(piece, stack, speed=5, width=6, height=8)
    while not board.locks:
        for move in loop:
            board.tap(move, time=board.time + gap)
        assert board.time < 60_000


@given(
    stacks,
    handlings,
    st.sampled_from([1, 8, 20]),
    st.lists(
        st.tuples(st.integers(0, 300), st.sampled_from([*MOVES, "hold", "hard_drop"]), st.booleans()),
        min_size=20,
        max_size=80,
    ),
    st.lists(st.integers(0, 25_000), max_size=30),
)
def test_how_time_is_split_makes_no_difference(stack, handling, speed, presses, cuts):
    """The engine refuses a lock in mid-air, so this also shows that there is none."""
    inputs, time = [], 0
    for gap, action, pressed in presses:
        inputs.append(Input(time := time + gap, action, pressed))
    whole, split = (TimedBoard("TISZOJL", stack, speed, 6, 12, **handling) for _ in range(2))
    whole.live.update(30_000, inputs)
    for start, stop in pairwise([-1, *sorted(set(cuts)), 30_000]):
        split.live.update(stop, [given for given in inputs if start < given.time <= stop])
    assert whole.locks and whole.log == split.log
    for lock in whole.locks:
        assert Falling(KIND[lock.path[-1][1]], *lock.path[-1][2:]).cells == lock.cells
