import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from ga.overlap import walk
from tetris.engine.board import Board, empty_board, holes, landing_row, place, well_width
from tetris.engine.compiled import fast_kernel, kernel
from tetris.engine.machine import SCRATCH_ITEMS, Ints, bit_length, popcount, scratch_ints, trailing_zeros
from tetris.engine.pieces import Kind

BOARD = empty_board(10, 20)


@pytest.mark.parametrize(("compiler_off", "reached"), [("0", "place choose_drop walk"), ("1", "best_from score_drop")])
def test_no_wrong_argument_to_any_kernel_ends_the_process_or_writes_outside_an_array(compiler_off, reached):
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("every_kernel.py")],
        env=os.environ | {"NUMBA_DISABLE_JIT": compiler_off},
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert set(reached.split()) <= set(done.stdout.split())


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((BOARD, 99, 0, 500), ValueError, "landing_row: kind must be from 0 to 6"),
        ((BOARD, 0, -1, 0), ValueError, "rotation must be from 0 to 3"),
        ((BOARD, 0, 0, 7), ValueError, "column must be one where the piece lies between the walls"),
        ((BOARD[:3], 0, 0, 0), ValueError, r"len\(board\) must be from 6 to 32"),
        ((~BOARD, 0, 0, 0), ValueError, "board must be column masks"),
        ((BOARD * 1.0, 0, 0, 0), TypeError, "board must be an array of int64"),
        ((BOARD, 0.5, 0, 0), TypeError, "kind must be int"),
    ],
)
def test_a_refusal_names_the_argument_and_what_it_must_be(arguments, error, message):
    with pytest.raises(error, match=message):
        landing_row(*arguments)


def test_a_refused_call_changes_nothing():
    board = BOARD.copy()
    with pytest.raises(ValueError, match="column"):
        place(board, 0, 0, 7, 0)
    assert board.tolist() == BOARD.tolist()


def test_kernels_can_be_sent_to_another_process():
    assert pickle.dumps(landing_row).count(b"numba") == pickle.dumps(kernel(walk)).count(b"numba") == 0
    assert pickle.loads(pickle.dumps([landing_row, kernel(walk)])) == [landing_row, kernel(walk)]


def test_steps_work_from_python():
    assert (well_width(BOARD), holes(0b1001)) == (10, 0b0110)


def write_scratch(length: int, index: int):
    items = scratch_ints(length)
    items[index] = 5
    return len(items) * items[index]


@pytest.mark.parametrize("form", [write_scratch, kernel(write_scratch)], ids=["plain", "compiled"])
def test_a_scratch_array_is_as_long_as_asked_and_no_longer_than_its_memory(form):
    assert form(SCRATCH_ITEMS, SCRATCH_ITEMS - 1) == 5 * SCRATCH_ITEMS
    with pytest.raises(IndexError):
        form(4, 4)
    for length in (-1, SCRATCH_ITEMS + 1):
        with pytest.raises(ValueError, match="scratch array"):
            form(length, 0)


def count_bits(mask: int):
    return popcount(mask), trailing_zeros(mask), bit_length(mask)


def test_instructions_mean_the_same_in_plain_python():
    compiled = kernel(count_bits)
    for mask in (0, 1, 12, -1, -8, 2**62, -(2**63)):
        assert compiled(mask) == count_bits(mask) == count_bits(np.int64(mask))


@fast_kernel
def drop_first(board: Board, kind: Kind):
    return landing_row(board, kind, 0, 0)


@kernel
def drop_listed(board: Board, kinds: Ints):
    return drop_first(board, kinds[0])


def test_a_fast_kernel_checks_what_another_kernel_gives_it():
    assert drop_listed(BOARD, np.array([6])) == 0
    with pytest.raises(ValueError, match="drop_first: kind"):
        drop_listed(BOARD, np.array([7]))


SHORT_GAME = """
from tetris import Game
from tetris.players.bots import Bot
from tetris.players.specs import BOTS

game, bot = Game("cyclic", 1, width=6, height=12, garbage=2), Bot(BOTS["expert"])
played = repr([(game.moves(), game.play(bot.choose(game.view))) for _ in range(3)] + [game.dealt])
"""


def test_with_the_compiler_off_the_game_is_the_same():
    done = subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", SHORT_GAME + "print(played)"],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1", "TETRIS_CACHE": os.devnull},
        capture_output=True,
        text=True,
    )
    exec(SHORT_GAME, compiled := {})
    assert (done.stdout.strip(), done.stderr) == (compiled["played"], "")
