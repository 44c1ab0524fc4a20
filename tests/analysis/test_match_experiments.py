"""The experiments' measures on matches whose figures are known, and each experiment from end to end."""

import json

import pytest
from click.testing import CliRunner

from analysis.commands.reproduce import reproduce
from analysis.estimates import Estimate, ratio_estimate
from analysis.experiments import physics, script
from analysis.experiments.support import tempo
from analysis.experiments.support.findings import Claim, at_least, at_most
from tests.modes.playing import NARROW, PEOPLE, Keyboard
from tetris.modes.matches import race_setup, versus_setup
from tetris.modes.records import Adjusted
from tetris.modes.versus import ROUND_BREAK
from tetris.storage.scripts import load_script


def test_lonely_time_runs_while_no_rival_is_within_two_lines():
    setup = race_setup(PEOPLE, (), "none", 5, rules=NARROW, seed=1)
    keys = Keyboard(setup, "I")
    keys.drop(0, times=2)
    keys.wait(280)
    keys.drop(0)  # Three lines ahead, from 300 ms to 500 ms.
    keys.wait(190)
    keys.drop(1, times=3)
    keys.wait(460)
    keys.drop(1, times=2)
    assert keys.session.end.time == 1000
    assert script.measure(setup, keys.records) == (0.2, False, 0, 0)

    scripted = race_setup(PEOPLE[:1], load_script("tough"), field=1)
    skills = [Adjusted(1, 0, {"skill": skill}) for skill in (0.1, 0.9)]
    assert script.measure(scripted, [*skills, keys.session.end])[2:] == (2, 1)


def test_rounds_are_measured_with_their_pieces_and_winners():
    setup = versus_setup(PEOPLE, "none", 2, rules=NARROW, seed=1)
    keys = Keyboard(setup, "O")
    for losers in ([1], [0], [0, 1]):
        keys.drop(*losers, times=5)
        keys.wait(ROUND_BREAK)
    assert physics.measure(setup, keys.records) == ([(5, 0), (5, 1), (10, None)], None)


def test_a_ratios_interval_counts_matches_and_not_their_rounds():
    few, many = (ratio_estimate([rounds, 0] * 10, [rounds] * 20) for rounds in (1, 100))
    assert [*few[:3], *many[:3]] == pytest.approx([0.5, 0.26, 0.74] * 2, abs=0.01)


def test_a_goal_is_not_met_by_a_figure_that_the_cap_hides():
    hidden = Estimate(1.2, 1.1, float("inf"), "at_least")
    goals = (at_most(1.3), at_least(1.1), at_least(1.3))
    assert [Claim("", hidden, goal).goal_met for goal in goals] == [False, True, False]
    assert [Claim("", 1.2, goal).goal_met for goal in goals] == [True, True, False]


def test_the_help_lists_each_experiment_by_its_docstring(cli):
    assert "physics Balancing versus, and tempo." in " ".join(cli("reproduce", "--help").out.split())
    assert "draws no figure" in cli("reproduce", "physics", "--figure", "x.png", status=2).err


@pytest.mark.parametrize(("name", "claims", "tables"), [("circuit", 9, 6), ("physics", 11, 2), ("script", 9, 1)])
def test_an_experiment_prints_its_claims_with_intervals(name, claims, tables, monkeypatch):
    monkeypatch.setattr(tempo, "PIECE_CAP", 60)
    done = CliRunner().invoke(reproduce, [name, "--runs", "2", "--jobs", "1", "--json"], catch_exceptions=False)
    findings = json.loads(done.stdout)
    assert (len(findings["claims"]), len(findings["tables"])) == (claims, tables)
    for claim in findings["claims"]:
        low, high = claim["interval"] or (None, None)
        assert None in (low, high) or low <= claim["measured"] <= high
    assert all(len(row) == len(table["columns"]) for table in findings["tables"] for row in table["rows"])
