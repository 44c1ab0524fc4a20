"""Balancing versus, and tempo.

After "Adaptive Physics for Game-balancing in Videogames", which gives no figures.
"""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.estimate_text import as_percent
from analysis.estimates import Estimate, ratio_estimate, share_estimate
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, Goal, at_least, at_most, between
from analysis.experiments.support.match_measures import PlayedRound, end_of, rounds
from analysis.experiments.support.matches import play_cells
from analysis.experiments.support.tempo import tempo_findings
from tetris.cli.tables import TextTable, Value
from tetris.modes.balancers.physics import LONG_ROUND, SHORT_ROUND
from tetris.modes.matches import bot_seat, versus_setup
from tetris.modes.records import Record
from tetris.modes.setup import Setup

UNEQUAL, EQUAL = ("novice", "expert"), ("intermediate", "intermediate")
LENGTHS = f"rounds of {SHORT_ROUND} to {LONG_ROUND} pieces"
NEAR_THE_TOP = 2 / 3  # Of the well. Length is what the behaviours steer, so rounds are judged by this too.
CLOSE = "close rounds"
BALANCINGS = ("none", "physics", "full")


class VersusMatch(NamedTuple):
    rounds: list[PlayedRound]
    winner: int | None


def measure(setup: Setup, records: Sequence[Record]) -> VersusMatch:
    return VersusMatch(rounds(setup, records), end_of(records).winner)


def _shares(matches: list[VersusMatch]) -> dict[str, Estimate]:
    """The wins are the first player's."""
    counts = [len(match.rounds) for match in matches]
    won = [sum(played.winner == 0 for played in match.rounds) for match in matches]
    right = [sum(SHORT_ROUND <= played.pieces <= LONG_ROUND for played in match.rounds) for match in matches]
    close = [sum(played.peak >= NEAR_THE_TOP for played in match.rounds) for match in matches]
    winners = [match.winner for match in matches]
    return {
        "rounds won": ratio_estimate(won, counts).within(0, 1),
        "matches won": share_estimate(winners.count(0), len(matches)),
        "matches lost": share_estimate(winners.count(1), len(matches)),
        LENGTHS: ratio_estimate(right, counts).within(0, 1),
        CLOSE: ratio_estimate(close, counts).within(0, 1),
    }


def run(options: ExperimentOptions) -> Findings:
    cells = {
        (pair, balancing): versus_setup([bot_seat(name) for name in pair], balancing)
        for pair in (UNEQUAL, EQUAL)
        for balancing in BALANCINGS
    }
    shares = {cell: _shares(matches) for cell, matches in play_cells(cells, measure, options, "Matches").items()}
    rows: list[dict[str, Value]] = [
        {"players": " against ".join(pair), "balancing": how, **{name: as_percent(s, 1) for name, s in found.items()}}
        for (pair, how), found in shares.items()
    ]
    plain, full, equal = shares[UNEQUAL, "none"], shares[UNEQUAL, "full"], shares[EQUAL, "full"]
    still_ahead = Goal("more than the novice's", lambda expert: expert.value > full["matches won"].value)
    claims = [
        Claim("unbalanced: the novice's share of rounds", plain["rounds won"], at_most(0.1)),
        Claim("physics alone: the same", shares[UNEQUAL, "physics"]["rounds won"], between(0.35, 0.5)),
        Claim("balanced: the novice's share of rounds", full["rounds won"], between(0.35, 0.5)),
        Claim("balanced: the expert's share of matches", full["matches lost"], still_ahead),
        Claim("unbalanced: rounds in which the winner's stack filled two thirds of the well", plain[CLOSE]),
        Claim("balanced: the same", full[CLOSE], at_least(0.5)),
        Claim(f"unbalanced, novice against expert: {LENGTHS}", plain[LENGTHS]),
        Claim(f"balanced, novice against expert: {LENGTHS}", full[LENGTHS], at_least(0.8)),
        Claim(f"unbalanced, equals: {LENGTHS}", shares[EQUAL, "none"][LENGTHS]),
        Claim(f"balanced, equals: {LENGTHS}", equal[LENGTHS], at_least(0.8)),
    ]
    tempo = tempo_findings(options)
    return Findings(claims + tempo.claims, [TextTable("Versus, for the player named first", rows), *tempo.tables])
