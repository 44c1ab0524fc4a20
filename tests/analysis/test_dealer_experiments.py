"""The dealer's experiments, from end to end on a few short games."""

import numpy as np
import pytest

from analysis.experiments import parts, people
from analysis.experiments.support import people_games
from analysis.experiments.support.findings import ExperimentOptions
from analysis.experiments.support.people_games import Games, Survived, survive
from tetris import Game
from tetris.players.bots import Bot
from tetris.players.specs import BOTS


def test_a_game_is_measured_as_it_was_played():
    game, bot, heights = Game("greedy", 3), Bot(BOTS["person-1"]), []
    while not game.over:
        game.play(bot.choose(game.view))
        heights.append(np.count_nonzero(game.board.any(axis=1)))
    found = survive("greedy", "person-1", {}, 3)
    assert found[:4] == (game.pieces, True, game.pieces_on_target, sum(6 <= height <= 17 for height in heights))


def test_a_short_game_counts_as_much_as_a_long_one():
    games = Games([Survived(50, True, on_target=0), Survived(350, True, on_target=350), Survived(440, True)])
    assert games.share_in_each("on_target") == [0, 1, 0]
    assert games.far_from_par == [True, False, True]


@pytest.mark.filterwarnings("ignore:An input array is constant")
def test_a_dealer_whose_games_all_stop_early_meets_no_goal_of_length(monkeypatch):
    monkeypatch.setattr(people_games, "CAP", 12)
    monkeypatch.setattr(people_games, "CAP_WITH_BAGS", 150)
    findings = people.survival_findings(ExperimentOptions(runs=2))
    verdicts = {claim.claim: claim.goal_met for claim in findings.claims if claim.goal}
    assert not any(met for claim, met in verdicts.items() if "weakest" in claim or "par" in claim or "gap" in claim)
    assert next(met for claim, met in verdicts.items() if "unfair" in claim)
    assert len(findings.as_json()["tables"]) == 4


def test_each_part_of_the_search_can_be_left_out(monkeypatch):
    monkeypatch.setattr(parts, "CAP", 25)
    played = {name: parts.play(variant, parts.TRIALS[0], 1) for name, variant in parts.VARIANTS.items()}
    assert played["genes of one piece"][1] < played[parts.DEFAULT][1] < played["twice as many random genes"][1]
    monkeypatch.setattr(parts, "CAP", 3)
    assert len(parts.run(ExperimentOptions(runs=2)).claims) == len(parts.TRIALS) * (len(parts.VARIANTS) - 1)
