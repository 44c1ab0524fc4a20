from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.dealers.playing import play
from tests.engine import reference
from tetris import Game
from tetris.dealers import fairness
from tetris.dealers.bastet import BastetDealer
from tetris.dealers.built_in.cyclic import cyclic
from tetris.dealers.built_in.plain import PLAIN_DEALERS
from tetris.dealers.cyclic import CyclicDealer
from tetris.dealers.difficulty import foresee
from tetris.dealers.plain import plain_piece
from tetris.dealers.pressure import stack_without_towers
from tetris.engine.board import DROP_NUMBERS, board_of
from tetris.engine.history import empty_history, remember
from tetris.engine.pieces import KIND, LETTERS
from tetris.engine.survey import empty_survey
from tetris.game.game import Seating
from tetris.players.chances import habits_of
from tetris.players.model import PlayerModel


def plain_sequence(dealer, count):
    history, kinds = empty_history(), []
    for _ in range(count):
        kinds.append(plain_piece(PLAIN_DEALERS.index(dealer), history, 5))
        remember(history, kinds[-1])
    return kinds


@pytest.mark.parametrize(("dealer", "repeats"), [("uniform", 1 / 7), ("nes", 1 / 28), ("bag", 1 / 49), ("tgm", 0.025)])
def test_plain_dealers_are_even_and_repeat_as_their_rules_imply(dealer, repeats):
    kinds = plain_sequence(dealer, 70_000)
    assert all(count == pytest.approx(10_000, rel=0.04) for count in Counter(kinds).values())
    assert np.mean([a == b for a, b in pairwise(kinds)]) == pytest.approx(repeats, rel=0.12)


@pytest.mark.parametrize("dealer", ["bag", "cyclic", "greedy"])
def test_bags_are_whole(dealer):
    dealt = play(Game(dealer, 1, fairness="bag"), "expert", 100).dealt
    assert all(set(dealt[start : start + 7]) == set(LETTERS) for start in range(0, len(dealt) - 6, 7))


@given(st.lists(st.permutations(range(7)), min_size=1, max_size=8))
def test_no_stubborn_dealer_can_reach_a_breach_or_a_dead_end(preferences):
    history, dealt = empty_history(), ""
    for turn in range(200):
        allowed = fairness.allowed_kinds(history, fairness.NORMAL)
        kind = next(kind for kind in preferences[turn // 9 % len(preferences)] if allowed >> kind & 1)
        remember(history, kind)
        dealt += LETTERS[kind]
    assert reference.breaches(dealt) == 0


@pytest.mark.parametrize("pressure", [-1, 1])
@pytest.mark.parametrize("dealer", ["cyclic", "greedy"])
def test_only_fairness_none_lifts_the_limits(dealer, pressure):
    fair, free = (
        play(Game(dealer, 2, fairness=level, seating=Seating(band=(pressure, pressure))), "intermediate", 200)
        for level in ("normal", "none")
    )
    assert reference.breaches(fair.dealt) == 0 < reference.breaches(free.dealt)
    assert fair.pressure == pressure


def test_a_novice_and_a_master_both_last_about_par():
    for bot in ("novice", "master"):
        assert np.median([play(Game("cyclic", seed), bot).pieces for seed in range(5)]) == pytest.approx(350, rel=0.25)


@pytest.mark.parametrize(("bot", "preview"), [("beginner", 1), ("master", 3), ("master", 0)])
def test_reuse_saves_work_and_changes_no_game(bot, preview):
    reusing, repeating = (
        play(Game(CyclicDealer(cyclic().budget, 24, reuse=reuse), 5, preview=preview), bot, 80)
        for reuse in (True, False)
    )
    assert reusing.dealt == repeating.dealt
    assert reusing.dealer.forecast.placements <= repeating.dealer.forecast.placements * 0.6


def test_a_tower_adds_no_blanks_for_control():
    stack = reference.cells_of("#..... " * 12 + "##..#. ###.##")
    assert stack_without_towers(reference.as_masks(stack, 6, 23)[1:-1].tolist()) == (2, 4)


def test_bastet_withholds_every_piece_that_would_clear():
    class FourSquaresThenBastet(BastetDealer):
        def deal(self, view):
            return "O" if view.pieces < 4 else super().deal(view)

    dealt = set()
    for seed in range(20):
        game = Game(FourSquaresThenBastet(), seed, width=5, preview=0, hold=False)
        for column in (0, 2, 0, 2):
            game.play(next(move for move in game.moves() if move.column == column))
        dealt.add(game.piece)
    assert dealt == {"O", "Z"}  # Only these cannot reach down into the last column.


def test_a_piece_that_must_top_out_is_far_harder_than_on_the_same_stack_in_a_tall_well():
    def difficulty(height):
        board, habits = board_of(["###..#"] + ["###.##"] * 4, 6, height), habits_of(PlayerModel())
        return foresee(
            board, KIND["O"], habits, empty_survey(), np.empty(DROP_NUMBERS), np.empty(DROP_NUMBERS, np.int32)
        )[2]

    assert difficulty(5) > difficulty(23) + 30
