import random

import numpy as np
import pytest
from deap import cma
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.commands.tune import METHODS
from ga.baseline import BaselineGA
from ga.budgeted import OPTIMISERS, generations
from ga.evolution_strategy import EvolutionStrategy, UncertaintyHandling, joint_ranks, uncertainty

START, PEAK = np.full(5, 0.5), np.array([0.2, 0.8, 0.35, 0.0, 0.65])
every_method = pytest.mark.parametrize("method", OPTIMISERS)


def hill(points, effort=1):
    return [-np.linalg.norm(point - PEAK) for point in points]


def climb(method, seed, evaluate=hill, budget=4000, effort=4):
    return list(generations(OPTIMISERS[method](START, effort, seed), evaluate, budget))


def test_the_command_offers_every_optimiser():
    assert tuple(OPTIMISERS) == METHODS


@pytest.mark.parametrize(("method", "reach"), [("cma-es", 0.01), ("uh-cma-es", 0.01), ("ga", 0.2)])
def test_it_finds_a_peak_on_the_edge_of_the_cube(method, reach):
    for finalist in climb(method, seed=1)[-1].finalists.values():
        assert np.linalg.norm(finalist - PEAK) < reach


@settings(max_examples=25)
@given(st.sampled_from(METHODS), st.integers(0, 3000), st.integers(5, 60), st.integers(0, 2**63 - 1))
def test_in_pure_noise_it_stays_in_the_cube_and_spends_just_the_budget(method, budget, effort, seed):
    spent, noise = [], np.random.default_rng(seed)

    def evaluate(points, effort):
        assert 0 <= np.min(points) <= np.max(points) <= 1 and effort >= 1
        spent.append(effort * len(points))
        return noise.random(len(points))

    history = climb(method, seed, evaluate, budget, effort)
    assert budget - 25 < sum(spent) <= budget
    assert [generation.spent for generation in history] == np.cumsum(spent).tolist()


@every_method
def test_it_depends_on_its_seed_alone_and_leaves_the_global_generators_be(method):
    def result(seed, global_seed):
        random.seed(global_seed)
        np.random.seed(global_seed)
        found = climb(method, seed, budget=600)[-1].finalists["last best"].tolist()
        assert random.random() == random.Random(global_seed).random()
        assert np.random.random() == np.random.RandomState(global_seed).random()
        return found

    assert result(1, global_seed=1) == result(1, global_seed=2) != result(2, global_seed=1)


def test_the_best_ever_outlives_its_generation():
    asked = []

    def ever_worse(points, effort):
        asked.extend(points)
        return [-float(number) for number in range(len(asked) - len(points), len(asked))]

    finalists = climb("cma-es", 0, ever_worse, budget=57, effort=1)[-1].finalists
    assert finalists["best ever"] is asked[0] and finalists["last best"] is asked[38]


def test_samples_are_those_that_deap_would_draw_from_the_same_noise_turned(monkeypatch):
    ours, noise = EvolutionStrategy(START, 1, seed=4), np.random.default_rng(4)
    monkeypatch.setattr(np.random, "standard_normal", lambda shape: noise.standard_normal(shape) @ ours.strategy.B)
    for _ in range(3):
        theirs = cma.Strategy.generate(ours.strategy, np.array)
        points = ours.ask()
        assert np.allclose(points, np.clip(theirs, 0, 1)) and len(points) == 19
        ours.tell(hill(points), 0)


def test_samples_do_not_depend_on_which_eigenvectors_the_processor_finds():
    searches = [EvolutionStrategy(np.full(16, 0.5), 1, seed=4) for _ in range(2)]
    for search in searches:
        search.tell([point.sum() for point in search.ask()], 0)
    other = searches[1].strategy
    assert np.ptp(other.diagD[:6]) < 1e-12  # Equal eigenvalues, so any turn of their vectors is as right.
    other.B[:, :6] = other.B[:, :6] @ np.linalg.qr(np.random.default_rng(0).random((6, 6)))[0]
    other.BD = other.B * other.diagD
    assert np.allclose(searches[0].ask(), searches[1].ask(), rtol=0, atol=1e-12)


def test_a_mean_pressed_against_a_wall_comes_back():
    search = EvolutionStrategy(START, 1, seed=0)
    for _ in range(15):
        search.tell([-point[0] for point in search.ask()], 0)
    assert search.mean[0] < 0.01
    for _ in range(4):
        search.tell([point[0] for point in search.ask()], 0)
    assert search.mean[0] > 0.02


def test_the_ga_breeds_by_splicing_and_small_steps():
    search = BaselineGA(START, 1, seed=0)
    parents = np.array(search.ask())
    search.tell(hill(parents), 0)
    children = np.array(search.ask())
    gaps = np.abs(children[:, None] - parents)  # By child, parent and gene.
    assert children.shape == (25, 5) and gaps.min(axis=1).max() <= 0.025
    assert 0.1 < (gaps.min(axis=1) > 0).mean() < 0.3  # One gene in five mutates.
    assert (gaps.max(axis=2).min(axis=1) > 0.025).mean() > 0.6  # Most resemble no single parent.


def test_uncertainty_is_positive_only_if_ranks_move_far():
    first = list(range(19))
    assert uncertainty(*joint_ranks(first, first)) < 0
    assert uncertainty(*joint_ranks(first, [1.5, 0.5, *first[2:]])) < 0
    assert uncertainty(*joint_ranks(first, [9.5, 12.5, *first[2:]])) > 0


@pytest.mark.parametrize(("share", "wider", "effort"), [(0.1, 1.07, 50), (0.4, 1.07, 80), (0.8, 1, 80)])
def test_noise_widens_the_steps_early_and_lengthens_evaluations_late(share, wider, effort):
    calm, noisy = UncertaintyHandling(START, 100, seed=0), UncertaintyHandling(START, 100, seed=0)
    points = calm.ask()
    assert np.array_equal(points[19:], noisy.ask()[:2])
    # Both rank the samples alike, so only the treatment tells them apart.
    calm.tell([0, 1, *range(10, 27), 0, 1], share)
    noisy.tell([0, 1, *range(10, 27), 13.5, 14.5], share)
    assert noisy.strategy.sigma == pytest.approx(wider * calm.strategy.sigma)
    assert (calm.effort, noisy.effort) == (50, effort)
    noisy.ask()
    noisy.tell([*range(19), 0, 1], share)
    assert noisy.effort == 50
