"""Tables I-III, V and VI of "Circuit-Adaptive Challenge Balancing in Racing Games", in Tetris."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analysis.experiments.findings import Claim, Findings, Plan, Table
from analysis.experiments.matches import in_percent, play_cells, ratio_estimate, spelled
from analysis.intervals import Estimate, mean_estimate, share_estimate
from analysis.training import SLIPS, VERDICTS, judged_segments, lap_alone, slipping_bot
from tetris.game.records import Wiped
from tetris.modes.matches import bot_seat, race_setup
from tetris.modes.records import End, Record
from tetris.modes.setup import Setup

FIELD = (0.16, 0.13, 0.10, 0.07)  # The racers' slips.
RIGHT = VERDICTS.index("just_right")
APPROACHES = {"none": "without", "rubber-band": "rubber banding", "circuit": "published rule", "pieces": "our rule"}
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


class Raced(NamedTuple):
    lines: list[int]  # Most first.
    verdicts: list[int]  # How many segments got each of VERDICTS.
    seconds: float
    top_outs: float  # For each racer.
    winner: int | None


def measure(setup: Setup, records: Sequence[Record]) -> Raced:
    end = records[-1]
    assert isinstance(end, End)
    verdicts = [verdict for board in judged_segments(records).values() for _, verdict in board]
    lines = sorted((result.lines for result in end.results), reverse=True)
    top_outs = sum(isinstance(record, Wiped) for record in records) / len(lines)
    return Raced(lines, [verdicts.count(verdict) for verdict in VERDICTS], end.time / 1000, top_outs, end.winner)


def run(plan: Plan) -> Findings:
    laps = {(bot, track): lap_alone(slip, track) for bot, slip in SLIPS.items() for track in TRACKS}
    alone = play_cells(laps, measure, plan, "Laps alone")
    field = [slipping_bot(slip) for slip in FIELD]
    races = play_cells({name: race_setup(field, (), name) for name in APPROACHES}, measure, plan, "Races")

    verdict_columns = [f"{verdict.replace('_', ' ')}, %" for verdict in VERDICTS]
    tables = [
        Table(
            f"Table {number}: the {bot} alone on the track, slipping {slip:.0%} of its pieces",
            ["track", *verdict_columns, "just right in the paper, %"],
            [
                [title, *_verdict_cells(alone[bot, track]), _percent(PAPER_ALONE[bot].get(track))]
                for track, title in TRACKS.items()
            ],
        )
        for number, (bot, slip) in zip(("I", "II", "III"), SLIPS.items(), strict=True)
    ]
    tables.append(
        Table(
            "Table V: gaps at the finish of a race of four, in lines",
            [
                "balancing",
                "first to last",
                "first to second",
                "seconds a race",
                "top-outs a racer",
                "first to last in the paper",
            ],
            [
                [
                    title,
                    *(spelled(mean_estimate(_gaps(races[name], place))) for place in (-1, 1)),
                    spelled(mean_estimate([race.seconds for race in races[name]]), digits=0),
                    spelled(mean_estimate([race.top_outs for race in races[name]]), digits=2),
                    PAPER_GAP.get(name),
                ]
                for name, title in APPROACHES.items()
            ],
        )
    )
    tables.append(
        Table(
            "Table VI: verdicts in those races",
            ["balancing", *verdict_columns, "just right in the paper, %"],
            [[title, *_verdict_cells(races[n]), _percent(PAPER_RIGHT.get(n))] for n, title in APPROACHES.items()],
        )
    )
    tables.append(_family_table(plan))
    claims = [_alone_claim(bot, {track: alone[bot, track] for track in TRACKS}) for bot in SLIPS]
    claims += [claim(name, races) for claim in (_gap_claim, _challenge_claim) for name in APPROACHES if name != "none"]
    return Findings(claims, tables)


def _family_table(plan: Plan) -> Table:
    """Beyond the paper: real players differ in pace as well as in slips."""
    pair = [bot_seat("novice"), bot_seat("expert")]
    races = play_cells({name: race_setup(pair, (), name) for name in ("none", "pieces")}, measure, plan, "Pairs")
    rows: list[list[str | float | None]] = [
        [
            APPROACHES[name],
            spelled(mean_estimate(_gaps(played, -1))),
            in_percent(share_estimate(sum(race.winner == 0 for race in played), len(played))),
        ]
        for name, played in races.items()
    ]
    return Table("The ladder's novice races its expert", ["balancing", "gap in lines", "novice wins, %"], rows)


def _gaps(races: list[Raced], place: int) -> list[float]:
    return [race.lines[0] - race.lines[place] for race in races]


def _shares(races: list[Raced], verdict: int) -> list[float]:
    return [race.verdicts[verdict] / sum(race.verdicts) for race in races]


def _verdict_cells(races: list[Raced]) -> list[str]:
    return [in_percent(mean_estimate(_shares(races, verdict))) for verdict in range(len(VERDICTS))]


def _percent(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 1)


def _rise(after: list[Raced], before: list[Raced]) -> Estimate:
    """In the share of "just right", paired by seed."""
    return mean_estimate(np.subtract(_shares(after, RIGHT), _shares(before, RIGHT)))


def _alone_claim(bot: str, laps: dict[str, list[Raced]]) -> Claim:
    paper = PAPER_ALONE[bot]
    rise = max(_rise(laps["circuit"], laps[track]) for track in ("easy", "hard"))
    claim = f'{bot} alone, published rule: rise in "just right" over the worse static track'
    return Claim(claim, rise.value, rise.interval, paper["circuit"] - min(paper["easy"], paper["hard"]), rise.low > 0)


def _gap_claim(name: str, races: dict[str, list[Raced]]) -> Claim:
    left = ratio_estimate(_gaps(races[name], -1), _gaps(races["none"], -1))
    cut = Estimate(1 - left.value, 1 - left.high, 1 - left.low)
    paper = 1 - PAPER_GAP[name] / PAPER_GAP["none"] if name in PAPER_GAP else None
    return _race_claim(name, "cut in the gap from first to last", cut, paper, GOAL_CUT)


def _challenge_claim(name: str, races: dict[str, list[Raced]]) -> Claim:
    paper = PAPER_RIGHT[name] - PAPER_RIGHT["none"] if name in PAPER_RIGHT else None
    return _race_claim(name, 'rise in "just right"', _rise(races[name], races["none"]), paper, GOAL_RISE)


def _race_claim(name: str, what: str, found: Estimate, paper: float | None, goal: float) -> Claim:
    """The paper holds if the effect reaches its figure, within the interval. The goal is for balancing by pieces."""
    holds = None if paper is None else found.low > 0 and found.high >= paper
    aim = (None, None) if name == "rubber-band" else (f"≥ {goal}", found.value >= goal)
    return Claim(f"{APPROACHES[name]}: {what}", found.value, found.interval, paper, holds, *aim)
