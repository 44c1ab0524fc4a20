"""The experiments' measures on matches whose figures are known, and each experiment from end to end."""

import json
from itertools import accumulate

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from analysis import training
from analysis.commands.reproduce import reproduce
from analysis.estimates import Estimate, ratio_estimate
from analysis.experiments import physics, script
from analysis.experiments.support import people_matches, tempo
from analysis.experiments.support.findings import Claim, ExperimentOptions, at_least, at_most
from analysis.experiments.support.match_measures import lead_changes, treatment, verdict_shares
from tests.modes.playing import NARROW, PEOPLE, Keyboard, only
from tetris.game.records import Dealt, Locked
from tetris.modes.balancers.circuit import TRACKS
from tetris.modes.matches import race_setup, versus_setup
from tetris.modes.segments import SEGMENT
from tetris.modes.setup import MODES
from tetris.modes.versus import ROUND_BREAK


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
    assert script.measure(setup, keys.records) == (0.8, False)
    assert lead_changes(setup, keys.records) == 1


def test_every_window_is_judged_and_not_only_the_segments():
    setup = race_setup(PEOPLE[:1], (), "none", 16, rules=NARROW, seed=1)
    keys = Keyboard(setup, "I")
    keys.drop(0, times=16)
    locks = only(Locked, keys.records)
    assert verdict_shares(setup, locks)["too_easy"] == 1
    # Nine bad pieces astride the join of two segments make neither too hard, but some windows between them.
    steps = [(n in range(11, 20), n not in range(11, 20)) for n in range(30)]
    holes = accumulate(holed for holed, _ in steps)
    locks = [replace(locks[0], holes=count, lines=int(lines)) for count, (_, lines) in zip(holes, steps, strict=True)]
    assert [verdict_shares(setup, part)["too_hard"] for part in (locks[:15], locks[15:])] == [0, 0]
    assert verdict_shares(setup, locks)["too_hard"] > 0.4


@pytest.mark.parametrize(("balancing", "wrong"), [("hard", (3, 0, 2, 2)), ("easy", (3, 1, 2, 0))])
def test_deals_that_go_the_wrong_way_are_counted(balancing, wrong):
    setup = race_setup(PEOPLE, (), balancing, 9, rules=NARROW, seed=1)
    keys = Keyboard(setup, "I")
    keys.drop(0, times=3)
    pressure = TRACKS[balancing]
    deals = [Dealt(board, 0, "I", pressure) for board in (0, 1, 0, 1)]
    assert treatment(setup, keys.records + deals) == wrong


def test_rounds_are_measured_with_their_pieces_and_winners():
    setup = versus_setup(PEOPLE, "none", 2, rules=NARROW, seed=1)
    keys = Keyboard(setup, "O")
    for losers in ([1], [0], [0, 1]):
        keys.drop(*losers, times=5)
        keys.wait(ROUND_BREAK)
    assert physics.measure(setup, keys.records) == ([(5, 0, 0), (5, 1, 0), (10, None, 1)], None)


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


def test_the_people_play_every_kind_of_match(monkeypatch):
    monkeypatch.setattr(people_matches, "PEOPLE", ["person-11"])
    monkeypatch.setattr(people_matches, "FIELDS", {"keen": (("person-9", "person-12"), 10)})
    monkeypatch.setattr(people_matches, "DUELS", people_matches.DUELS[:1])
    monkeypatch.setattr(people_matches, "TEMPO_PIECES", 20)
    claims = people_matches.match_findings(ExperimentOptions(runs=2)).claims
    counted = {claim.claim: claim.goal_met for claim in claims if ": of " in claim.claim}
    assert len(claims) == 11 and len(counted) == 6
    assert all(met is (None if ": of 0 " in text else True) for text, met in counted.items())


@pytest.mark.parametrize(("name", "claims", "tables"), [("circuit", 10, 6), ("physics", 12, 2), ("script", 11, 1)])
def test_an_experiment_prints_its_claims_with_intervals(name, claims, tables, monkeypatch):
    monkeypatch.setattr(tempo, "PIECE_CAP", 30)
    monkeypatch.setattr(training, "LAP", 3 * SEGMENT)
    monkeypatch.setattr(MODES["race"], "usual_goal", 10)
    monkeypatch.setattr(MODES["versus"], "usual_goal", 1)
    monkeypatch.setattr(script, "EARLY", 6)
    monkeypatch.setattr(script, "LATE", 8)
    done = CliRunner().invoke(reproduce, [name, "--runs", "2", "--jobs", "1", "--json"], catch_exceptions=False)
    findings = json.loads(done.stdout)
    assert (len(findings["claims"]), len(findings["tables"])) == (claims, tables)
    for claim in findings["claims"]:
        low, high = claim["interval"] or (None, None)
        assert None in (low, high) or low <= claim["measured"] <= high
    assert all(len(row) == len(table["columns"]) for table in findings["tables"] for row in table["rows"])
