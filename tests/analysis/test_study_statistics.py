"""A study's tests, held to textbook results."""

import json

import numpy as np
import pytest
from scipy import stats

from analysis.experiments.support.simulated_studies import SimulatedStudy
from analysis.study.comparison import Comparison, Observations, compare, order_effect, rank_scores, textbook_test
from analysis.study.power import PowerAdvice


def groups(one, other, censored=()):
    count = len(one) + len(other)
    people = np.arange(count)
    sides = (people >= len(one)).astype(int)
    return Observations(people, sides, np.ones(count, int), np.array([*one, *other], float), np.isin(people, censored))


def crossover(first_conditions, values):
    """`values` has a row for each participant, in the order of play."""
    people, places = np.indices((len(values), 2))
    conditions = (np.array(first_conditions)[:, None] + places) % 2
    return Observations(*map(np.ravel, (people, conditions, places + 1, np.array(values, float), places < 0)))


def test_between_subjects_it_is_welchs_test_on_ranks_with_the_mann_whitney_effect():
    one, other = [7, 5, 5, 6, 3, 7, 4], [1, 5, 2, 4, 4]
    found, ranks = compare(groups(one, other), "between", 0, 1), stats.rankdata(one + other)
    assert found.p == pytest.approx(stats.ttest_ind(ranks[:7], ranks[7:], equal_var=False).pvalue)
    assert found.superiority.value == pytest.approx(stats.mannwhitneyu(one, other).statistic / 35)


def test_within_subjects_it_is_the_crossover_test_on_ranks():
    values = np.random.default_rng(1).integers(1, 8, (11, 2))
    later = np.diff(stats.rankdata(values).reshape(-1, 2))[:, 0]
    games = crossover([0] * 7 + [1] * 4, values)
    assert compare(games, "within", 0, 1).p == pytest.approx(stats.ttest_ind(later[:7], later[7:]).pvalue)
    assert order_effect(games, 2).p == pytest.approx(stats.ttest_ind(later[:7], -later[7:]).pvalue)


@pytest.mark.parametrize("design", ["within", "between"])
def test_the_spacing_of_a_scale_changes_nothing(design):
    games = SimulatedStudy(design, "rating", 3, 2, 0, 0).played(30, 0.5, np.random.default_rng(2))
    assert compare(games._replace(value=10**games.value), design, 0, 2) == compare(games, design, 0, 2)


def test_practice_is_not_taken_for_an_effect_when_most_played_in_one_order():
    values = np.random.default_rng(3).normal((0, 2), size=(100, 40, 2))
    studies = [crossover([0] * 35 + [1] * 5, own) for own in values]
    assert sum(compare(games, "within", 0, 1).p < 0.05 for games in studies) < 10
    assert textbook_test(studies[0], "within", 0, 1)[1] < 0.001 and order_effect(studies[0], 2).p < 0.001
    assert compare(crossover([0] * 40, values[0]), "within", 0, 1) is None


def test_a_censored_game_is_not_a_short_one():
    assert rank_scores(groups([1, 2], [3, 4], censored=[1])) == pytest.approx([-3 / 4, 1 / 4, -1 / 8, 5 / 8])
    lengths = [*range(50, 60)]
    games = groups([1] * 30 + lengths, lengths, censored=range(30))
    assert compare(games, "between", 0, 1).p > 0.9 and textbook_test(games, "between", 0, 1)[1] > 0.9
    assert compare(games._replace(censored=games.value < 0), "between", 0, 1).p < 0.001


def test_too_few_or_unanimous_participants_give_no_false_certainty():
    assert compare(groups([1, 2, 3], [4, 5, 6, 7]), "between", 0, 1) is None
    assert compare(groups([1] * 4, [0] * 4), "between", 0, 1).p == pytest.approx(2 / 70)
    assert compare(groups([9] * 4, [9] * 4, censored=range(8)), "between", 0, 1).p == 1
    assert compare(crossover([0, 1] * 3, [(1, 0), (0, 1)] * 3), "within", 0, 1).p == 1 / 32
    assert compare(crossover([0, 1] * 3, [(1, 1)] * 6), "within", 0, 1).p == 1


def test_the_advice_matches_the_tables_for_students_test_and_allows_for_dropouts():
    found = Comparison(0.5, (2 / 10) ** 0.5, 18, 20, 0)  # Half a standard deviation, in two groups of ten.
    assert [PowerAdvice(found, 20, 2).needed(0.5, power) for power in (0.8, 0.9)] == [128, 172]
    assert PowerAdvice(found, 25, 2).needed(0.5) == 160
    assert PowerAdvice(found, 20, 2).needed(0.01) is None


def test_the_experiment_judges_every_design(cli):
    claims = json.loads(cli("reproduce", "studies", "--runs", 20, "--jobs", 1, "--json").out)["claims"]
    assert len(claims) == 10 and 0 < np.mean([claim["measured"] for claim in claims[:8]]) < 12
