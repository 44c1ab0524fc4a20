"""Finesse, against every sequence of keys."""

from functools import cache
from itertools import product

import pytest

from tests.game.timed_board import TimedBoard
from tetris.engine.pieces import KIND, LETTERS, SHAPES
from tetris.game.finesse import fewest_keys, finesse_faults

TAP, SLIDE = 0, 20  # Milliseconds for which a key is down.
KEYS = [("turn_left", TAP), ("turn_right", TAP), *product(("left", "right"), (TAP, SLIDE))]
LONGEST = 5


def pressed(keys, piece="T", width=10, stack=""):
    board = TimedBoard(piece, stack, width=width, auto_shift=10, repeat=0)
    for action, held in keys:
        board.down(action).at(board.time + held).up(action)
    return board


def faults(board):
    return finesse_faults(board.tap("hard_drop").locks[-1], board.game.rules.width)


@pytest.mark.parametrize("width", [10, 12])
@pytest.mark.parametrize("piece", LETTERS)
def test_the_fewest_keys_are_those_of_an_exhaustive_search(piece, width):
    ways = {pressed((), piece, width).piece: ()}

    @cache
    def after(falling, key):
        ways.setdefault(moved := pressed(keys := (*ways[falling], key), piece, width).piece, keys)
        return moved

    shortest, sequences = {}, [((), *ways)]
    for _ in range(LONGEST + 1):
        for keys, falling in sequences:
            shortest.setdefault((SHAPES[falling.kind][falling.rotation], falling.column), keys)
        if len(sequences[0][0]) < LONGEST:
            sequences = [((*keys, key), after(falling, key)) for keys, falling in sequences for key in KEYS]

    shapes = SHAPES[KIND[piece]]
    assert len(shortest) == sum(width - max(x for x, _ in shape) for shape in set(shapes))
    table = fewest_keys(KIND[piece], width)
    assert {(shapes[rotation], column, keys) for (rotation, column), keys in table.items()} == {
        (*place, len(keys)) for place, keys in shortest.items()
    }
    for keys in shortest.values():
        assert faults(pressed(keys, piece, width)) == 0
        assert faults(pressed((*KEYS[:2], *keys), piece, width)) == 2


def test_tapping_to_the_wall_is_a_fault_and_a_half_turn_is_not():
    assert faults(pressed([("left", TAP)] * 3)) == 2
    assert faults(pressed([("half_turn", TAP)])) == 0
    assert faults(pressed([("turn_right", TAP)] * 3)) == 2


def test_keys_before_a_hold_do_not_count_against_the_next_piece():
    assert faults(pressed([("left", TAP), ("left", TAP), ("hold", TAP), ("right", TAP)], "TL")) == 0


def test_a_tuck_is_not_judged():
    board = pressed((), "O", stack="####...... ###....... ###.......")
    board.land()
    assert faults(board.tap("left")) is None
