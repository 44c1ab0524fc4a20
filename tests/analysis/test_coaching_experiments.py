from functools import partial

import pytest

from analysis.experiments import review, stages, welcome
from analysis.experiments.support import stage_runs
from analysis.experiments.support.findings import ExperimentOptions
from analysis.experiments.support.stage_runs import PlayedStage


@pytest.mark.parametrize(
    ("won", "way", "late_peak", "finish"),
    [(True, 1, 0.3, "easy"), (True, 1, 0.6, "close"), (False, 0.8, 1, "close"), (False, 0.4, 0, "rout")],
)
def test_a_finish_is_close_if_the_second_half_was_in_doubt(won, way, late_peak, finish):
    assert stages.finish_of(PlayedStage(5, won, 6, way, late_peak)) == finish


def test_a_level_that_never_comes_near_takes_all_the_games():
    run = [PlayedStage(level, True, level + 1, 1, 0) for level in (4, 9, 13, 14)]
    assert [stages.games_to_settle(run, level) for level in (5, 15, 20)] == [0, 2, 4]


def test_without_the_dealers_help_the_welcome_misses_its_goal(monkeypatch):
    monkeypatch.setattr(stage_runs, "new_setup", partial(stage_runs.new_setup, dealer="bastet"))
    monkeypatch.setattr(welcome, "SETTLING_GAMES", 0)
    first_wins = welcome.run(ExperimentOptions(runs=1)).claims[0]
    assert first_wins.goal_met is False


def test_suggested_places_beat_random_ones(monkeypatch):
    for name, value in {"REVIEWED": ("person-6", "novice"), "PIECES": 80, "ROLL_OUTS": 40}.items():
        monkeypatch.setattr(review, name, value)
    claims = review.run(ExperimentOptions(runs=2)).claims
    at_random = next(claim.found for claim in claims if "random" in claim.claim)
    assert all(claim.found.value > at_random for claim in claims[: len(review.ROLLERS)])
