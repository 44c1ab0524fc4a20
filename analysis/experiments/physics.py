"""Versus under "Adaptive Physics for Game-balancing in Videogames", and tempo. The paper gives no figures."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.experiments.findings import Claim, Findings, Plan, Table
from analysis.experiments.matches import as_share, in_percent, play_cells, ratio_estimate
from analysis.experiments.physics_tempo import run as run_tempo
from analysis.intervals import Estimate, share_estimate
from tetris.game.records import Locked
from tetris.modes.balancers.physics import LONG_ROUND, SHORT_ROUND
from tetris.modes.matches import bot_seat, versus_setup
from tetris.modes.records import Adjusted, End, Record, Round
from tetris.modes.setup import Setup

UNEQUAL, EQUAL = ("novice", "expert"), ("intermediate", "intermediate")
BALANCINGS = ("none", "physics", "full")


class Fought(NamedTuple):
    rounds: list[tuple[int, int | None]]  # Each one's pieces and winner.
    winner: int | None


class Shares(NamedTuple):
    """The wins are the first player's."""

    rounds_won: Estimate
    matches_won: Estimate
    matches_lost: Estimate
    right_length: Estimate


def measure(setup: Setup, records: Sequence[Record]) -> Fought:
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
    return Fought(rounds, end.winner)


def _shares(matches: list[Fought]) -> Shares:
    rounds = [len(match.rounds) for match in matches]
    won = [sum(winner == 0 for _, winner in match.rounds) for match in matches]
    right = [sum(SHORT_ROUND <= pieces <= LONG_ROUND for pieces, _ in match.rounds) for match in matches]
    winners = [match.winner for match in matches]
    return Shares(
        as_share(ratio_estimate(won, rounds)),
        share_estimate(winners.count(0), len(matches)),
        share_estimate(winners.count(1), len(matches)),
        as_share(ratio_estimate(right, rounds)),
    )


def run(plan: Plan) -> Findings:
    cells = {
        (pair, balancing): versus_setup([bot_seat(name) for name in pair], balancing)
        for pair in (UNEQUAL, EQUAL)
        for balancing in BALANCINGS
    }
    shares = {cell: _shares(matches) for cell, matches in play_cells(cells, measure, plan, "Matches").items()}
    lengths = f"rounds of {SHORT_ROUND} to {LONG_ROUND} pieces"
    table = Table(
        "Versus, for the player named first, with 95 % intervals",
        ["players", "balancing", "rounds won, %", "matches won, %", "matches lost, %", f"{lengths}, %"],
        [[" against ".join(pair), name, *(in_percent(s) for s in found)] for (pair, name), found in shares.items()],
    )
    plain, full, equal = shares[UNEQUAL, "none"], shares[UNEQUAL, "full"], shares[EQUAL, "full"]
    novice, expert = plain.rounds_won, full.matches_lost
    claims = [
        Claim(
            "unbalanced: the novice's share of rounds",
            novice.value,
            novice.interval,
            goal="< 0.1",
            goal_met=novice.value < 0.1,
        ),
        _within("physics alone: the novice's share of rounds", shares[UNEQUAL, "physics"].rounds_won, 0.35, 0.5),
        _within("balanced: the novice's share of rounds", full.rounds_won, 0.35, 0.5),
        Claim(
            "balanced: the expert's share of matches",
            expert.value,
            expert.interval,
            goal="more than the novice's",
            goal_met=expert.value > full.matches_won.value,
        ),
        _within("balanced: the first of two equals' share of rounds", equal.rounds_won, 0.45, 0.55),
        _stated(f"unbalanced, novice against expert: {lengths}", plain.right_length),
        _within(f"balanced, novice against expert: {lengths}", full.right_length, 0.8, 1),
        _stated(f"unbalanced, equals: {lengths}", shares[EQUAL, "none"].right_length),
        _within(f"balanced, equals: {lengths}", equal.right_length, 0.8, 1),
    ]
    tempo = run_tempo(plan)
    return Findings(claims + tempo.claims, [table, *tempo.tables])


def _stated(claim: str, share: Estimate) -> Claim:
    return Claim(claim, share.value, share.interval)


def _within(claim: str, share: Estimate, low: float, high: float) -> Claim:
    return Claim(claim, share.value, share.interval, goal=f"{low} to {high}", goal_met=low <= share.value <= high)
