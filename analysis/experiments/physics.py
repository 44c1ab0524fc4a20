"""Balancing versus, and tempo.

After "Adaptive Physics for Game-balancing in Videogames", which gives no figures.
"""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.estimate_text import as_percent
from analysis.estimates import (
    Estimate,
    ratio_estimate,
    share_estimate,
)
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, Goal, at_least, at_most, between
from analysis.experiments.support.matches import play_cells
from analysis.experiments.support.tempo import tempo_findings
from tetris.cli.tables import TextTable, Value
from tetris.game.records import Locked
from tetris.modes.balancers.physics import LONG_ROUND, SHORT_ROUND
from tetris.modes.matches import bot_seat, versus_setup
from tetris.modes.records import Adjusted, End, Record, Round
from tetris.modes.setup import Setup

UNEQUAL, EQUAL = ("novice", "expert"), ("intermediate", "intermediate")
BALANCINGS = ("none", "physics", "full")


class VersusMatch(NamedTuple):
    rounds: list[tuple[int, int | None]]  # Each one's pieces and winner.
    winner: int | None


class VersusShares(NamedTuple):
    """The wins are the first player's."""

    rounds_won: Estimate
    matches_won: Estimate
    matches_lost: Estimate
    right_length: Estimate


def measure(setup: Setup, records: Sequence[Record]) -> VersusMatch:
    end = records[-1]
    assert isinstance(end, End)
    rounds, pieces = [], 0
    winner: int | None = None
    for record in records:
        if isinstance(record, Locked):
            pieces += 1
        elif isinstance(record, Adjusted) and record.values.get("wins"):
            winner = record.board
        elif isinstance(record, Round | End):
            rounds.append((pieces, winner))
            pieces, winner = 0, None
    return VersusMatch(rounds, end.winner)


def _shares(matches: list[VersusMatch]) -> VersusShares:
    rounds = [len(match.rounds) for match in matches]
    won = [sum(winner == 0 for _, winner in match.rounds) for match in matches]
    right = [sum(SHORT_ROUND <= pieces <= LONG_ROUND for pieces, _ in match.rounds) for match in matches]
    winners = [match.winner for match in matches]
    return VersusShares(
        ratio_estimate(won, rounds).within(0, 1),
        share_estimate(winners.count(0), len(matches)),
        share_estimate(winners.count(1), len(matches)),
        ratio_estimate(right, rounds).within(0, 1),
    )


def run(options: ExperimentOptions) -> Findings:
    cells = {
        (pair, balancing): versus_setup([bot_seat(name) for name in pair], balancing)
        for pair in (UNEQUAL, EQUAL)
        for balancing in BALANCINGS
    }
    shares = {cell: _shares(matches) for cell, matches in play_cells(cells, measure, options, "Matches").items()}
    lengths = f"rounds of {SHORT_ROUND} to {LONG_ROUND} pieces"
    rows: list[dict[str, Value]] = [
        {
            "players": " against ".join(pair),
            "balancing": balancing,
            "rounds won": as_percent(found.rounds_won, 1),
            "matches won": as_percent(found.matches_won, 1),
            "matches lost": as_percent(found.matches_lost, 1),
            lengths: as_percent(found.right_length, 1),
        }
        for (pair, balancing), found in shares.items()
    ]
    plain, full, equal = shares[UNEQUAL, "none"], shares[UNEQUAL, "full"], shares[EQUAL, "full"]
    still_ahead = Goal("more than the novice's", lambda expert: expert.value > full.matches_won.value)
    claims = [
        Claim("unbalanced: the novice's share of rounds", plain.rounds_won, at_most(0.1)),
        Claim("physics alone: the novice's share of rounds", shares[UNEQUAL, "physics"].rounds_won, between(0.35, 0.5)),
        Claim("balanced: the novice's share of rounds", full.rounds_won, between(0.35, 0.5)),
        Claim("balanced: the expert's share of matches", full.matches_lost, still_ahead),
        Claim("balanced: the first of two equals' share of rounds", equal.rounds_won, between(0.45, 0.55)),
        Claim(f"unbalanced, novice against expert: {lengths}", plain.right_length),
        Claim(f"balanced, novice against expert: {lengths}", full.right_length, at_least(0.8)),
        Claim(f"unbalanced, equals: {lengths}", shares[EQUAL, "none"].right_length),
        Claim(f"balanced, equals: {lengths}", equal.right_length, at_least(0.8)),
    ]
    tempo = tempo_findings(options)
    return Findings(claims + tempo.claims, [TextTable("Versus, for the player named first", rows), *tempo.tables])
