from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple, replace

from analysis.tuning import content as playing
from analysis.tuning.budget import default_budget
from analysis.tuning.content import RulesAndDealer, Stint, play_stint
from analysis.tuning.lines_per_game import lines_per_game
from analysis.tuning.space import UnrestrictedSpace, WeightSpace, size
from analysis.tuning.tuner import Tuner
from ga.budgeted import OPTIMISERS
from tetris.engine.rules import Rules
from tetris.engine.weights import FEATURES, Weights
from tetris.errors import OptionError
from tetris.players.specs import BOTS, BotSpec

DELLACHERIE = BOTS["dellacherie"]
DIGGING = RulesAndDealer(Rules(14, 10, garbage=12))
points = st.lists(st.floats(0, 1), min_size=len(FEATURES), max_size=len(FEATURES)).map(np.array)


def tune(bot, content, budget, method="cma-es", seed=1, jobs=1):
    tuner = Tuner(WeightSpace(bot), content, method, budget, seed, jobs)
    list(tuner.search())
    return tuner, tuner.validate()


def test_a_bot_that_garbage_has_crippled_recovers_on_seeds_of_the_tests_own():
    _, validation = tune(DELLACHERIE, DIGGING, 300_000)
    before, after = (play_stint(DIGGING, bot, 12345, 50_000).mean_lines for bot in (DELLACHERIE, validation.bot))
    assert validation.improved and after > 1.5 * before
    assert validation.trials[validation.finalist].mean_lines == max(
        trial.mean_lines for trial in validation.trials.values()
    )


@pytest.mark.parametrize("method", OPTIMISERS)
def test_the_budget_is_a_bound_and_no_game_is_played_twice(method, monkeypatch):
    games, play_batch = [], playing.play_batch

    def counted(rules, dealer, bot, seeds, limit):
        tallies = play_batch(rules, dealer, bot, seeds, limit)
        games.extend(zip(seeds, tallies["pieces"].tolist(), strict=True))
        return tallies

    monkeypatch.setattr(playing, "play_batch", counted)
    tuner, _ = tune(BOTS["novice"], RulesAndDealer(Rules(8, 8), "nes"), 30_000, method)
    seeds, pieces = zip(*games, strict=True)
    assert 29_900 < sum(pieces) == tuner.arena.pieces <= 30_000
    assert len(set(seeds)) == len(seeds)


def test_the_seed_decides_the_bot_and_the_number_of_jobs_does_not():
    one, three, other = (
        tune(DELLACHERIE, RulesAndDealer(Rules(6, 6)), 20_000, seed=seed, jobs=jobs)[1]
        for seed, jobs in [(1, 1), (1, 3), (2, 1)]
    )
    assert one == three and one.bot != other.bot


def test_evaluations_lengthen_as_the_bot_improves():
    tuner, _ = tune(DELLACHERIE, RulesAndDealer(Rules(16, 12, garbage=14)), 400_000)
    costs = np.diff([generation.spent for generation in tuner.history[:-1]])
    assert costs[-1] > 1.5 * tuner.history[0].spent


@pytest.mark.parametrize(
    ("rules", "message"),
    [(Rules(), "never topped out in a trial of 5,000 pieces.*--garbage"), (Rules(10, 8), r"use --budget \d+ or more")],
)
def test_content_too_easy_for_the_budget_is_refused_after_a_short_trial(rules, message):
    with pytest.raises(OptionError, match=message):
        tune(DELLACHERIE, RulesAndDealer(rules), 100_000)


def test_a_huge_budget_does_not_lengthen_the_trial_without_end(monkeypatch):
    monkeypatch.setattr("analysis.tuning.tuner.LONGEST_GAME", 2000)
    with pytest.raises(OptionError, match=r"2,000 pieces.*--garbage 10$"):
        tune(DELLACHERIE, RulesAndDealer(Rules()), 10**12)


def test_compiled_stints_are_those_played_move_by_move(monkeypatch):
    content = RulesAndDealer(Rules(7, 9, garbage=9), "tgm")
    compiled = play_stint(content, BOTS["four-line"], 3, 500)
    monkeypatch.setattr(RulesAndDealer, "compiled", False)
    assert play_stint(content, BOTS["four-line"], 3, 500) == compiled
    assert compiled.pieces == 500 and compiled.top_outs > 2


def test_an_adaptive_dealer_is_really_played():
    kind, cruel = (play_stint(RulesAndDealer(Rules(8, 8), dealer), DELLACHERIE, 0, 300) for dealer in ("bag", "bastet"))
    assert cruel.top_outs > kind.top_outs + 3


def test_slow_bots_and_dealers_get_smaller_default_budgets():
    cases = [("dellacherie", "bag"), ("four-line", "bag"), ("dellacherie", "csa"), ("dellacherie", "cyclic")]
    budgets = [default_budget(BOTS[bot], RulesAndDealer(Rules(), dealer)) for bot, dealer in cases]
    assert budgets == [80_000_000, 8_000_000, 3_100_000, 200_000]


@pytest.mark.parametrize("name", BOTS)
def test_the_search_starts_at_the_bot_itself(name):
    space = WeightSpace(BOTS[name])
    assert space.bot_at(space.start) == BOTS[name]


@given(st.sampled_from(list(BOTS.values())), points)
def test_a_tuned_bot_keeps_its_character_and_its_speed(bot, point):
    space = WeightSpace(bot)
    tuned = space.bot_at(point[: len(space.start)])
    assert replace(tuned, weights=bot.weights) == bot
    if size(tuned.weights) and max(map(abs, astuple(tuned.weights))) < 100:
        assert size(tuned.weights) == pytest.approx(size(bot.weights), rel=1e-3)
    for name in FEATURES[FEATURES.index("wells") :]:  # A reward for any of these turns off pruning.
        assert getattr(tuned.weights, name) <= 0 or getattr(bot.weights, name) > 0


@given(st.lists(st.integers(-100, 100), min_size=len(FEATURES), max_size=len(FEATURES)), points)
def test_any_bot_file_can_be_tuned_into_another(weights, point):
    bot = BotSpec(weights=Weights(*weights))
    for space in WeightSpace(bot), UnrestrictedSpace(bot):
        assert 0 <= space.start.min() <= space.start.max() <= 1
        assert all(abs(weight) <= 100 for weight in astuple(space.bot_at(point[: len(space.start)]).weights))


def endless_games(stream, mean, total):
    """What a stint of `total` lines gives for a bot whose top-outs are pure accidents."""
    ends = np.cumsum(stream.exponential(mean, 4 * total // mean + 20))
    lines = np.diff([0, *ends[ends < total], total])
    return lines_per_game([Stint(lines.tolist(), len(lines) - 1, total)])


@pytest.mark.parametrize("games", [4, 100])
def test_intervals_cover_the_truth_and_an_equal_bot_rarely_wins(games):
    stream = np.random.default_rng(0)
    results = [endless_games(stream, 500, 500 * games) for _ in range(2000)]
    assert np.mean([result.mean_lines for result in results]) == pytest.approx(500, rel=0.06)
    assert np.mean([result.lines.low <= 500 <= result.lines.high for result in results]) > 0.92
    assert np.mean([one.beats(other) for one, other in zip(results[::2], results[1::2], strict=True)]) < 0.05


def test_the_interval_leans_as_game_lengths_do():
    _, low, high, _ = found = endless_games(np.random.default_rng(1), 500, 500 * 30).lines
    assert high - found.value > 1.1 * (found.value - low)


def test_a_bot_that_never_tops_out_beats_one_that_does():
    mortal, immortal = lines_per_game([Stint([90, 110] * 20, 40, 10_000)]), lines_per_game([Stint([4000], 0, 10_000)])
    assert immortal.lines == (4000, pytest.approx(4000 / 3.689, rel=1e-3), inf, "at_least")
    assert immortal.beats(mortal) and not mortal.beats(immortal) and not immortal.beats(immortal)
