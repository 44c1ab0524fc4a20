"""Balancing a race by its pieces.

Tables I-III, V and VI of "Circuit-Adaptive Challenge Balancing in Racing Games", in Tetris.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analysis.estimate_text import as_number, as_percent
from analysis.estimates import Estimate, mean_estimate, ratio_estimate, share_estimate
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, at_least
from analysis.experiments.support.match_measures import end_of, verdict_shares
from analysis.experiments.support.matches import play_cells
from analysis.training import SLIPS, VERDICTS, lap_alone, slipping_bot
from tetris.cli.tables import TableCell, TextTable, Value
from tetris.game.records import Wiped
from tetris.modes.matches import bot_seat, race_setup
from tetris.modes.records import Record
from tetris.modes.setup import Setup

FIELD = (0.16, 0.13, 0.10, 0.07)  # The racers' slips.
RIGHT = "just_right"
APPROACHES = {
    "none": "without",
    "medium": "static medium",
    "rubber-band": "rubber banding",
    "circuit": "published rule",
    "pieces": "our rule",
}
BALANCERS = ("rubber-band", "circuit", "pieces")
TRACKS = {"easy": "static easy", "hard": "static hard", "circuit": "published rule", "pieces": "our rule"}

# The paper's figures: "just right" alone on the track, then the gaps and "just right" in races.
PAPER_ALONE = {
    "beginner": {"easy": 0.649, "hard": 0.289, "circuit": 0.574},
    "novice": {"easy": 0.461, "hard": 0.471, "circuit": 0.506},
    "expert": {"easy": 0.175, "hard": 0.483, "circuit": 0.463},
}
PAPER_GAP = {"none": 52.7, "rubber-band": 5.3, "circuit": 37.5}
PAPER_RIGHT = {"none": 0.398, "rubber-band": 0.455, "circuit": 0.495}
GOAL_CUT, GOAL_RISE = 0.6, 0.2


class JudgedRace(NamedTuple):
    lines: list[int]  # Most first.
    verdicts: dict[str, float]  # The share of each, over every window of a segment's length.
    seconds: float
    top_outs: float  # For each racer.
    winner: int | None


def measure(setup: Setup, records: Sequence[Record]) -> JudgedRace:
    end = end_of(records)
    lines = sorted((result.lines for result in end.results), reverse=True)
    top_outs = sum(isinstance(record, Wiped) for record in records) / len(lines)
    return JudgedRace(lines, verdict_shares(setup, records), end.time / 1000, top_outs, end.winner)


def run(options: ExperimentOptions) -> Findings:
    laps = {(bot, track): lap_alone(slip, track) for bot, slip in SLIPS.items() for track in TRACKS}
    alone = play_cells(laps, measure, options, "Laps alone")
    field = [slipping_bot(slip) for slip in FIELD]
    races = play_cells({name: race_setup(field, (), name) for name in APPROACHES}, measure, options, "Races")

    tables = [
        TextTable(
            f"Table {number}: the {bot} alone on the track, slipping {slip:.0%} of its pieces",
            [{"track": title, **_verdicts(alone[bot, t], PAPER_ALONE[bot].get(t))} for t, title in TRACKS.items()],
        )
        for number, (bot, slip) in zip(("I", "II", "III"), SLIPS.items(), strict=True)
    ]
    verdicts = [{"balancing": title, **_verdicts(races[n], PAPER_RIGHT.get(n))} for n, title in APPROACHES.items()]
    tables += [
        TextTable("Table V: gaps at the finish of a race of four, in lines", [_gap_row(*row) for row in races.items()]),
        TextTable("Table VI: verdicts in those races, on every window of 15 pieces", verdicts),
        _family_table(options),
    ]
    claims = [_alone_claim(bot, {track: alone[bot, track] for track in TRACKS}) for bot in SLIPS]
    claims += [claim(name, races) for claim in (_gap_claim, _challenge_claim) for name in BALANCERS]
    better = _rise(races["pieces"], races["medium"])
    claims.append(Claim('our rule: rise in "just right" over the medium track for all', better, at_least(0.05)))
    return Findings(claims, tables)


def _gap_row(name: str, races: list[JudgedRace]) -> dict[str, Value]:
    return {
        "balancing": APPROACHES[name],
        "first to last": as_number(mean_estimate(_gaps(races, -1)), 1),
        "first to second": as_number(mean_estimate(_gaps(races, 1)), 1),
        "seconds a race": as_number(mean_estimate([race.seconds for race in races])),
        "top-outs a racer": as_number(mean_estimate([race.top_outs for race in races]), 2),
        "first to last in the paper": PAPER_GAP.get(name),
    }


def _family_table(options: ExperimentOptions) -> TextTable:
    """Beyond the paper: real players differ in pace as well as in slips."""
    pair = [bot_seat("novice"), bot_seat("expert")]
    races = play_cells({name: race_setup(pair, (), name) for name in ("none", "pieces")}, measure, options, "Pairs")
    rows: list[dict[str, Value]] = [
        {
            "balancing": APPROACHES[name],
            "gap in lines": as_number(mean_estimate(_gaps(played, -1)), 1),
            "novice wins": as_percent(share_estimate(sum(race.winner == 0 for race in played), len(played)), 1),
        }
        for name, played in races.items()
    ]
    return TextTable("The ladder's novice races its expert", rows)


def _gaps(races: list[JudgedRace], place: int) -> list[float]:
    return [race.lines[0] - race.lines[place] for race in races]


def _shares(races: list[JudgedRace], verdict: str) -> list[float]:
    return [race.verdicts[verdict] for race in races]


def _verdicts(races: list[JudgedRace], paper: float | None) -> dict[str, Value]:
    ours = {name.replace("_", " "): as_percent(mean_estimate(_shares(races, name)), 1) for name in VERDICTS}
    return {**ours, "just right in the paper": paper and TableCell(f"{100 * paper:.1f} %")}


def _rise(after: list[JudgedRace], before: list[JudgedRace]) -> Estimate:
    """In the share of "just right", paired by seed."""
    return mean_estimate(np.subtract(_shares(after, RIGHT), _shares(before, RIGHT)))


def _alone_claim(bot: str, laps: dict[str, list[JudgedRace]]) -> Claim:
    paper = PAPER_ALONE[bot]
    rise = max(_rise(laps["circuit"], laps[track]) for track in ("easy", "hard"))
    claim = f'{bot} alone, published rule: rise in "just right" over the worse static track'
    return Claim(claim, rise, None, paper["circuit"] - min(paper["easy"], paper["hard"]), rise.low > 0)


def _gap_claim(name: str, races: dict[str, list[JudgedRace]]) -> Claim:
    left = ratio_estimate(_gaps(races[name], -1), _gaps(races["none"], -1))
    cut = Estimate(1 - left.value, 1 - left.high, 1 - left.low)
    paper = 1 - PAPER_GAP[name] / PAPER_GAP["none"] if name in PAPER_GAP else None
    return _race_claim(name, "cut in the gap from first to last", cut, paper, GOAL_CUT)


def _challenge_claim(name: str, races: dict[str, list[JudgedRace]]) -> Claim:
    paper = PAPER_RIGHT[name] - PAPER_RIGHT["none"] if name in PAPER_RIGHT else None
    return _race_claim(name, 'rise in "just right"', _rise(races[name], races["none"]), paper, GOAL_RISE)


def _race_claim(name: str, what: str, found: Estimate, paper: float | None, goal: float) -> Claim:
    """The paper holds if the effect reaches its figure, within the interval. The goal is for balancing by pieces."""
    holds = None if paper is None else found.low > 0 and found.high >= paper
    return Claim(f"{APPROACHES[name]}: {what}", found, None if name == "rubber-band" else at_least(goal), paper, holds)
