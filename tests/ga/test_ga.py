import re
import runpy
from dataclasses import fields
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ga.cyclic import Budget, CyclicSearch
from ga.overlap import OverlapTree, as_rows, chain, overlap
from ga.published import PlayedSearch
from ga.schema import census, survival
from ga.window import Evidence

genes = st.lists(st.lists(st.integers(0, 2), min_size=4, max_size=4).map(bytes), min_size=1, max_size=8)


def test_the_papers_example_overlaps():
    assert overlap(b"3012", b"1230") == 2
    assert chain([b"3012", b"1230", b"0123"]) == b"301230"


@given(genes)
def test_a_chain_holds_every_gene(population):
    run = chain(population)
    assert all(gene in run for gene in population)
    assert len(run) <= 4 * len(population)


@given(genes, genes)
def test_the_tree_plans_each_distinct_beginning_once(first, second):
    tree, runs = OverlapTree(3), [b""]
    for batch in (first, second):
        plan = tree.plan(0, as_rows(batch))
        assert plan.first == len(runs)
        for step in plan.steps:
            runs.append(runs[step // 3] + bytes([int(step) % 3]))
        assert [runs[end] for end in plan.ends] == batch
    assert len(runs) == len(set(runs))


@pytest.mark.parametrize(("cyclic", "scored"), [(False, 45), (True, 177)])
def test_180_events_score_as_many_genes_as_the_paper_says(cyclic, scored):
    search, evidence = PlayedSearch(7, Random(1), Budget(children=8, crossover=0.8, mutation=0.1), cyclic), []
    for _ in range(180):
        event = search.next_event(0)
        evidence.append(search.measure(event, event))
    assert sum(map(bool, evidence)) == scored
    assert all(found.effect == sum(found.gene) for found in evidence if found)


@pytest.mark.parametrize("cyclic", [False, True])
def test_the_published_searches_learn_a_clean_signal(cyclic):
    search, events = PlayedSearch(7, Random(1), Budget(children=8, crossover=0.8, mutation=0.1), cyclic), []
    for _ in range(1000):
        events.append(search.next_event(wanted=24))
        search.measure(events[-1], events[-1])
    assert sum(events[-300:]) / 300 > 4.2  # Chance would give 3.


def test_a_step_scores_its_budget_and_survivors_slide():
    budget, batches = Budget(), []

    def evaluate(batch):
        batches.append([bytes(gene) for gene in batch])
        return [sum(gene) for gene in batch]

    search = CyclicSearch(7, Random(1), budget)
    best = bytes(search.step(evaluate, rising=True))
    assert sum(map(len, batches)) == budget.genes
    assert sum(best) == max(sum(gene) for batch in batches for gene in batch)
    assert {gene[0] for gene in batches[0]} == set(range(7))

    batches.clear()
    for gene, effect in ((b"\1\1\1\1", -5), (b"\2\2\2\2", 9), (b"\3\3\3\3", 8)):
        search.remember(Evidence(gene, effect))
    search.step(evaluate, rising=True)
    assert batches[0][0][:-1] == best[1:]
    assert b"\2\2\2\2" in batches[0]
    assert b"\1\1\1\1" not in batches[0]


def test_a_schema_is_the_same_at_any_position():
    assert census([b"3401", b"1340", b"3440"], 3)[b"340"] == 2
    assert survival([b"3401"], [b"1340", b"1222"], b"13401222", 3) == (0, 0.5, 1)


def test_the_thermostat_example_holds_its_target(capsys):
    runpy.run_path(Path(__file__).parents[2] / "docs/examples/thermostat.py", run_name="__main__")
    assert float(capsys.readouterr().out.split()[-1]) < 0.5


def test_the_examples_of_the_manual_run():
    page, names = (Path(__file__).parents[2] / "docs/ga.md").read_text("utf-8"), {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, names)
    assert names["twin"]
    for field in fields(Budget):
        assert re.search(rf"^\| `{field.name}` \| `?{field.default}`? \|", page, re.MULTILINE)
