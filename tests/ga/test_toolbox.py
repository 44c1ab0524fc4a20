import copy
import pickle
import random
from random import Random

import pytest
from deap import algorithms, tools

from ga.cyclic import Budget, CyclicSearch
from ga.genes import Gene, mutate_events
from ga.points import Candidate
from ga.toolbox import Stream, Toolbox

COPIES = [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


def point(offset=0):
    return Candidate([0.1 + offset, 0.5, 0.4, 0.3], offset)


def order():
    return [3, 0, 2, 1, 4]


@pytest.mark.parametrize(
    ("operator", "arguments"),
    [
        (tools.mutGaussian, lambda: (point(), 0, 1, 0.9)),
        (tools.mutPolynomialBounded, lambda: (point(), 2, 0, 1, 0.9)),
        (tools.mutShuffleIndexes, lambda: (order(), 0.9)),
        (tools.cxBlend, lambda: (point(), point(0.2), 0.5)),
        (tools.cxOrdered, lambda: (order(), sorted(order()))),
        (tools.cxTwoPoint, lambda: (order(), sorted(order()))),
        (tools.selTournament, lambda: ([point(n) for n in range(9)], 9, 2)),
        (tools.selDoubleTournament, lambda: ([point(n) for n in range(9)], 9, 2, 1.4, True)),
        (random.gauss, lambda: (0, 1)),
    ],
)
def test_an_operator_does_on_a_private_stream_what_it_does_on_the_global_one(operator, arguments):
    random.seed(5)
    toolbox, untouched = Toolbox(Random(5)), random.getstate()
    toolbox.register("operator", operator)
    private = toolbox.operator(*arguments())
    assert random.getstate() == untouched
    assert private == operator(*arguments())


def test_the_usual_mutation_is_deaps():
    toolbox, stream = Toolbox(Stream(1)), Stream(1)
    toolbox.register("mutate", tools.mutUniformInt)
    assert mutate_events(stream, 7, 0.3, Gene(99)) == toolbox.mutate(Gene(99), 0, 6, 0.3) != (Gene(99),)


def doubled(function):
    return lambda: 2 * function()


@pytest.mark.parametrize("copy_of", COPIES)
def test_a_toolbox_copies_with_nested_and_decorated_operators(copy_of):
    toolbox = Toolbox(Stream(1))
    toolbox.register("number", random.random)
    toolbox.decorate("number", doubled)
    toolbox.register("individual", tools.initRepeat, list, toolbox.number, 30)
    twin = copy_of(toolbox)
    assert (first := twin.individual()) == toolbox.individual() != twin.individual()
    assert max(first) > 1


def test_deaps_own_variation_runs_on_the_toolbox():
    def children():
        toolbox = Toolbox(Stream(1))
        toolbox.register("mate", tools.cxBlend, alpha=0.5)
        toolbox.register("mutate", tools.mutGaussian, mu=0, sigma=1, indpb=1)
        toolbox.register("vary", algorithms.varAnd, toolbox=toolbox, cxpb=0.5, mutpb=0.5)
        parents = [point(n) for n in range(8)]
        for parent in parents:
            parent.fitness = type("Fitness", (), {"values": property(fdel=lambda self: None)})()
        return toolbox.vary(parents)

    assert children() == children() != [point(n) for n in range(8)]


def best_genes(search, steps=15):
    return [search.step(lambda genes: [1 + sum(gene[1::2]) for gene in genes], True)[:] for _ in range(steps)]


@pytest.mark.parametrize(
    ("alias", "operator", "options"),
    [
        ("select", tools.selRoulette, {}),
        ("select", tools.selStochasticUniversalSampling, {}),
        ("select", tools.selLexicase, {}),
        ("select", tools.selBest, {}),
        ("mate", tools.cxUniform, {"indpb": 0.5}),
        ("mate", tools.cxTwoPoint, {}),
        ("mutate", tools.mutShuffleIndexes, {"indpb": 0.3}),
        ("mutate", tools.mutInversion, {}),
    ],
)
def test_a_swapped_operator_changes_the_search_and_is_copied_with_it(alias, operator, options):
    usual, swapped = (CyclicSearch(7, Stream(1), Budget(length=6)) for _ in range(2))
    swapped.toolbox.register(alias, operator, **options)
    assert best_genes(swapped, 5) != best_genes(usual, 5)
    first, second = (copy_of(swapped) for copy_of in COPIES)
    assert best_genes(first, 5) == best_genes(swapped, 5) == best_genes(second, 5)


def test_an_operator_that_changes_lengths_is_refused():
    search = CyclicSearch(7, Stream(1), Budget())
    search.toolbox.register("mate", tools.cxMessyOnePoint)
    with pytest.raises(ValueError, match="changed the length"):
        best_genes(search)


@pytest.mark.parametrize(
    "wrong", [{"survivors": 0}, {"length": 0}, {"opening": 2.5}, {"generations": -1}, {"mutation": float("nan")}]
)
def test_a_budget_names_what_is_out_of_range(wrong):
    with pytest.raises(ValueError, match=f"^{next(iter(wrong))} must be a .*number from"):
        Budget(**wrong)


def test_more_survivors_than_the_opening_stay_within_the_budget():
    budget, scored = Budget(opening=8, survivors=20), []
    search = CyclicSearch(7, Stream(1), budget)
    for _ in range(5):
        search.step(lambda genes: scored.extend(genes) or list(map(sum, genes)), True)
    assert len(scored) == 5 * budget.genes and len(search.population) == 20
