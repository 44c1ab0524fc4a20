"""The kernels against the reference. test_engine.py runs this file in a process with bounds checking on."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.dealers.playing import labels
from tests.engine import reference
from tetris import Game
from tetris.dealers.registry import DEALERS
from tetris.engine import board as kernels
from tetris.engine import chance
from tetris.engine.board import DROP_NUMBERS
from tetris.engine.compiled import fast_kernel
from tetris.engine.features import FATAL, count_cliffs, measure_board, measure_drop, weight_vector
from tetris.engine.fitness import count_blanks
from tetris.engine.machine import Ints
from tetris.engine.pieces import KIND, cells_at
from tetris.engine.rules import FAIRNESS_LEVELS, MAX_HEIGHT, MAX_WIDTH
from tetris.engine.search import best_drop, gumbel, score_drops
from tetris.engine.survey import RISE, TOPS_OUT, empty_survey, feature_of, survey_drops
from tetris.engine.weights import FEATURES, Weights
from tetris.parameters import parameters_of
from tetris.players.bots import Bot, choose_drop, traits_of
from tetris.players.specs import BOTS, BotSpec
from tetris.storage.plugins import load_bot


@st.composite
def positions(draw):
    width = draw(st.sampled_from([4, 5, 10, 12, 16, 17, MAX_WIDTH]))
    height = draw(st.sampled_from([4, 6, 23, MAX_HEIGHT]))
    random, stack = draw(st.randoms(use_true_random=True)), set()
    shaft = draw(st.integers(0, width - 1))
    for y in range(draw(st.integers(0, height))):
        density = random.choice([0.3, 0.8, 1, 1])  # Nearly full rows, so that lines clear.
        stack |= {(x, y) for x in range(width) if x != shaft and random.random() < density}
    return stack, draw(st.sampled_from("IIOTSZJL")), width, height


def kernel_drops(board, piece):
    drops, rows = np.empty((2, DROP_NUMBERS), np.int64)
    count = kernels.list_drops(board, KIND[piece], drops, rows)
    return [(*kernels.rotation_and_column(int(drops[i])), int(rows[i])) for i in range(count)]


@fast_kernel
def item(items: Ints, index: int):
    return items[index]


def test_bounds_are_being_checked_even_in_fast_kernels():
    with pytest.raises(IndexError):
        item(np.zeros(8, np.int64)[:4], 4)


@given(positions())
def test_drops_clears_and_features_match_the_reference(position):
    stack, piece, width, height = position
    board = reference.as_masks(stack, width, height)
    drops = kernel_drops(board, piece)
    expected = reference.drops(stack, piece, width)
    assert len(drops) == len(expected)
    assert {frozenset(cells_at(KIND[piece], *drop)) for drop in drops} == expected
    for drop in drops[:: len(drops) // 12 + 1]:
        cells, after, values = cells_at(KIND[piece], *drop), board.copy(), np.empty(len(FEATURES))
        measure_drop(after, KIND[piece], *drop, values)
        stack_after, _ = reference.lock(stack, cells, width)
        assert after.tolist() == reference.as_masks(stack_after, width, height).tolist()
        assert count_blanks(after) == reference.blanks(stack_after, width)
        assert kernels.topped_out(after) == (reference.top(stack_after) > height)
        if not kernels.topped_out(after):
            assert dict(zip(FEATURES, values, strict=True)) == pytest.approx(
                reference.features(stack, cells, width, height)
            )


@settings(max_examples=150)
@given(positions().filter(lambda position: position[3] < MAX_HEIGHT))
def test_a_survey_gives_the_change_in_each_feature(position):
    stack, piece, width, height = position
    board, survey = reference.as_masks(stack, width, height), empty_survey()
    survey_drops(board, KIND[piece], survey)
    before, after = np.zeros((2, len(FEATURES)))
    measure_board(board, 2 * reference.top(stack) <= height, before)
    before[FEATURES.index("cliffs")] = count_cliffs(board)
    for rotation, column, row in kernel_drops(board, piece):
        played, drop = board.copy(), kernels.drop_number(rotation, column)
        measure_drop(played, KIND[piece], rotation, column, row, after)
        assert feature_of(survey, TOPS_OUT, drop) == kernels.topped_out(played)
        assert feature_of(survey, RISE, drop) * width - 4 == count_blanks(played) - count_blanks(board)
        for feature, name in enumerate(FEATURES):
            if name not in ("wells", "shaft_wells", "tower") and row + 4 <= height:
                assert feature_of(survey, feature, drop) == after[feature] - before[feature], name


LUCK = np.array([gumbel(0, drop) for drop in range(DROP_NUMBERS)])
any_weight = st.integers(-8, 8) | st.floats(-100, 100)
any_weights = st.lists(any_weight, min_size=len(FEATURES), max_size=len(FEATURES))
penalties = any_weights.map(lambda weights: weights[:8] + [-abs(weight) for weight in weights[8:-1]] + [0])


@settings(max_examples=400)
@given(positions(), st.just([]) | any_weights | penalties, st.sampled_from([0.0, 0.0, 1.5, 100.0]))
def test_the_pruned_search_finds_the_first_best_drop(position, weights, noise):
    stack, piece, width, height = position
    board, vector = reference.as_masks(stack, width, height), weight_vector(Weights(*weights))
    scores = np.empty(DROP_NUMBERS)
    score_drops(board, KIND[piece], -1, vector, scores)
    scores += noise * LUCK
    assert best_drop(board, KIND[piece], vector, noise, 0) == (pytest.approx(scores.max()), scores.argmax())


@settings(max_examples=60)
@given(positions(), st.sampled_from(["flawless", "person-12"]), st.integers(0, 6), st.integers(-1, 6))
def test_a_bot_that_holds_and_plans_prunes_nothing_that_it_would_play(position, name, swap, following):
    stack, piece, width, height = position
    board, kinds = reference.as_masks(stack, width, height), (KIND[piece], swap)
    traits, luck = traits_of(replace(BOTS[name], slip=0, stray=0)), chance.draw(0, 0)
    scores = np.empty((2, DROP_NUMBERS))
    for kind, row, seed in zip(kinds, scores, (luck, chance.draw(luck, DROP_NUMBERS)), strict=True):
        score_drops(board, kind, following, traits, row)
        row += [BOTS[name].noise * gumbel(seed, drop) for drop in range(DROP_NUMBERS)]
    best = scores[: len(set(kinds))].argmax()
    assert choose_drop(board, *kinds, following, False, traits, 0, 0) == divmod(best, DROP_NUMBERS)


@settings(max_examples=25)
@given(positions().filter(lambda position: position[2] * position[3] < 300))
def test_the_reference_bot_scores_as_dellacherie_and_dies_only_when_it_must(position):
    stack, piece, width, height = position
    scores = [
        sum(weight * measured[name] for name, weight in reference.DELLACHERIE.items())
        for cells in reference.drops(stack, piece, width)
        if (measured := reference.features(stack, cells, width, height))["stack_height"] <= height
    ]
    best, _ = best_drop(reference.as_masks(stack, width, height), KIND[piece], weight_vector(Weights()), 0.0, 0)
    assert best == max(scores) if scores else best < FATAL / 2


@pytest.mark.parametrize(("width", "height", "preview"), [(4, 4, 0), (MAX_WIDTH, MAX_HEIGHT, 6), (12, 23, 1)])
def test_the_search_stays_in_bounds_on_the_smallest_and_largest_wells(width, height, preview):
    game, bot = Game("cyclic", 1, width=width, height=height, preview=preview, garbage=2), Bot(BOTS["flawless"])
    while not game.over:
        game.play(bot.choose(game.view))
    assert game.stack_height > height


@pytest.mark.parametrize("name", [name for name, entry in DEALERS.items() if parameters_of(entry.factory)])
@settings(max_examples=30)
@given(st.data(), st.sampled_from([4, 12, MAX_WIDTH]), st.integers(0, 6), st.sampled_from(FAIRNESS_LEVELS))
def test_any_parameters_within_their_ranges_play_a_game(name, data, width, preview, fairness):
    dealer, bot = data.draw(labels(name, DEALERS[name].factory)), data.draw(labels("expert", BotSpec, Weights))
    game = Game(dealer, 1, width=width, height=5, preview=preview, fairness=fairness, garbage=4)
    bot = Bot(load_bot(bot)[0].spec)
    while not game.over:
        game.play(bot.choose(game.view))
    assert game.stack_height > 5
