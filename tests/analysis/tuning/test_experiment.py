import msgspec
import pytest

from analysis.experiments.support.findings import ExperimentOptions
from analysis.experiments.support.tuning_runs import TuningGrid
from analysis.experiments.tuning import compare, run
from tetris.engine.rules import Rules

SMALL = TuningGrid({"dellacherie": 30_000}, {"plain": Rules(10, 5), "narrow": Rules(4, 4)})


def test_the_permutation_test_gives_the_exact_chance_for_small_samples():
    low, high = [1, 2, 3, 4], [10, 20, 30, 40]
    assert compare(high, low, 0) == pytest.approx((10, 2 / 70, "better"))
    assert compare(low, high, 0).outcome == "worse"
    assert compare([1, 20, 3, 40], [10, 2, 30, 4], 0).outcome == ""


def test_a_small_experiment_reports_its_claims_and_draws_its_figure(tmp_path):
    findings = run(ExperimentOptions(runs=2, seed=3, figure=tmp_path / "progress.svg"), SMALL)
    lines, tests, finalists = findings.tables
    assert [row["case"] for row in lines.rows] == ["dellacherie, plain", "dellacherie, narrow"]
    assert len(tests.rows) == len(finalists.rows) == 2
    gains, *_, recovery, ceiling = findings.claims
    assert (gains.found, gains.goal_met) == (0, False)  # Two runs can show nothing.
    untuned, tuned = lines.rows[1]["untuned"], lines.rows[1]["cma-es"]
    assert recovery.found == pytest.approx(tuned / untuned) and recovery.goal_met is False
    assert "any weights" in ceiling.claim and 0.9 < ceiling.found.value < ceiling.found.high < 2
    assert msgspec.json.encode(findings.as_json())
    assert "dellacherie, narrow" in (tmp_path / "progress.svg").read_text("utf-8")


@pytest.mark.parametrize("name", ["progress.txt", "nowhere/progress.png"])
def test_a_figure_that_cannot_be_written_is_refused_before_the_work(cli, name):
    assert name in cli("reproduce", "tuning", "--figure", name, status=1).err
