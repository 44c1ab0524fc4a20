"""SRS, held to its published tables as written out here, and what counts as a T-spin."""

from random import Random

import pytest

from tests.game.timed_board import TimedBoard
from tetris.engine.board import empty_board
from tetris.engine.pieces import CORNER_IN_BOX, KIND
from tetris.game.falling import Falling

SPAWNS = {
    "I": "..../####/..../....", "J": "#../###/...", "L": "..#/###/...", "S": ".##/##./...", "T": ".#./###/...",
    "Z": "##./.##/...",
}  # fmt: skip
KICKS = [
    [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(1, 0), (1, -1), (0, 2), (1, 2)],
    [(1, 0), (1, 1), (0, -2), (1, -2)],
    [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
]
I_KICKS = [
    [(-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(1, 0), (-2, 0), (1, -2), (-2, 1)],
]


def cells_in_box(piece, rotation, left, low):
    rows = SPAWNS[piece].split("/")
    cells = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"}
    for _ in range(rotation):
        cells = {(len(rows) - 1 - y, x) for x, y in cells}
    return {(left + x, low + len(rows) - 1 - y) for x, y in cells}


@pytest.mark.parametrize("piece", SPAWNS)
def test_every_turn_takes_the_first_kick_that_fits(piece):
    random, table, used = Random(piece), I_KICKS if piece == "I" else KICKS, set()
    for _ in range(4000):
        rotation, turn = random.randrange(4), random.choice((1, 3))
        after = (rotation + turn) % 4
        start = cells_in_box(piece, rotation, 3, 5)
        filled = {(x, y) for x in range(10) for y in range(2, 12) if random.random() < 0.25} - start
        board = empty_board(10, 20)
        for x, y in filled:
            board[x + 1] |= 1 << y
        kicks = [(0, 0), *(table[rotation] if turn == 1 else [(-x, -y) for x, y in table[after]])]
        places = [cells_in_box(piece, after, 3 + x, 5 + y) for x, y in kicks]
        expected = next(((cells, kick) for kick, cells in enumerate(places) if not cells & filled), None)

        left, low = CORNER_IN_BOX[KIND[piece]][rotation]
        falling = Falling(KIND[piece], rotation, 3 + left, 5 + low)
        assert set(falling.cells) == start
        turned = falling.turned(board, turn)
        assert (turned and (set(turned[0].cells), turned[1])) == expected
        used.add(expected and expected[1])
    assert used == {None, 0, 1, 2, 3, 4}


@pytest.mark.parametrize(("width", "shift"), [(12, 0), (10, -1)])
def test_pieces_appear_just_above_the_well(width, shift):
    for piece, columns in {"I": (4, 7), "O": (5, 6), **dict.fromkeys("TSZJL", (4, 6))}.items():
        xs, ys = zip(*TimedBoard(piece, width=width).piece.cells, strict=True)
        assert (min(xs), max(xs), min(ys)) == (columns[0] + shift, columns[1] + shift, 20)


def test_o_stays_where_it_is():
    board = TimedBoard("O")
    cells = board.piece.cells
    assert all(board.tap(turn).piece.cells == cells for turn in ("turn_right", "turn_left", "half_turn"))


def test_a_half_turn_is_two_quarters_and_works_on_the_floor():
    assert TimedBoard("L").tap("half_turn").piece == TimedBoard("L").tap("turn_right", "turn_right").piece
    board = TimedBoard("T")
    board.land()
    assert board.tap("half_turn").piece.rotation == 2


SLOT = """
    ####......
    ###...####
    ####.#####
"""


def test_a_t_spun_in_and_dropped_no_rows_is_a_t_spin():
    board = TimedBoard("T", SLOT).tap("turn_right")
    board.land()
    (lock,) = board.tap("turn_right", "hard_drop").locks
    assert (lock.spin, lock.lines, lock.attack, lock.score - lock.drop_points) == ("full", 2, 4, 1200)


def test_a_t_spin_left_to_lock_by_itself_counts_too():
    board = TimedBoard("T", SLOT).tap("turn_right")
    board.land()
    assert board.tap("turn_right").at(board.time + 500).locks[0].spin == "full"


def test_a_t_that_fell_after_its_turn_is_no_spin():
    assert TimedBoard("T", SLOT).tap("turn_right", "hard_drop").locks[0].spin == ""


def test_a_kick_against_the_wall_with_one_corner_by_the_stem_is_a_mini():
    board = TimedBoard("T", ".#########").tap("left", "left", "left")
    board.land()
    (lock,) = board.tap("turn_right", "hard_drop").locks
    assert (lock.spin, lock.lines, lock.score - lock.drop_points) == ("mini", 1, 200)


def test_the_last_kick_makes_a_triple():
    stack = """
        ##........
        #.........
        #.########
        #..#######
        #.########
    """
    board = TimedBoard("T", stack)
    board.land()
    (lock,) = board.tap("left", "left", "turn_right", "hard_drop").locks
    assert (lock.spin, lock.lines, lock.attack, lock.score - lock.drop_points) == ("full", 3, 6, 1600)


def test_the_last_kick_makes_a_full_spin_of_what_would_be_a_mini():
    board, against_wall = TimedBoard("T", ".#########").game.columns, Falling(KIND["T"], 1, 0, 0)
    assert (against_wall.spin(board, 1), against_wall.spin(board, 4)) == ("mini", "full")
