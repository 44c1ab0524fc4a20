"""Tempo: the ladder plays survival under the clock, from a speed that is too fast for its lower half."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from analysis.bench.estimates import Figure, Lengths, skill_gap
from analysis.experiments.findings import Claim, Findings, Plan, Table
from analysis.experiments.matches import play_cells
from tetris.game.records import Locked
from tetris.modes.matches import bot_seat
from tetris.modes.records import End, Record
from tetris.modes.setup import Setup, new_setup
from tetris.players.specs import LADDER

START_SPEED = 8
PIECE_CAP = 5000


class Survived(NamedTuple):
    pieces: int
    topped_out: bool
    speed: float  # At the end.


def measure(setup: Setup, records: Sequence[Record]) -> Survived:
    end, last = records[-1], next(record for record in reversed(records) if isinstance(record, Locked))
    assert isinstance(end, End)
    return Survived(last.n, end.reason == "topped_out", last.speed)


def run(plan: Plan) -> Findings:
    cells = {
        (tempo, bot): new_setup("survival", (bot_seat(bot),), speed=START_SPEED, tempo=tempo, piece_limit=PIECE_CAP)
        for tempo in (False, True)
        for bot in LADDER
    }
    games = play_cells(cells, measure, plan, "Tempo")
    lengths = {cell: Lengths() for cell in cells}
    for cell, played in games.items():
        lengths[cell].add(np.array([game.pieces for game in played]), np.array([game.topped_out for game in played]))
    # The cells share their seeds, so taking them as unrelated can only widen the interval.
    unrelated = np.zeros((len(LADDER), len(LADDER)))
    off, on = (skill_gap([lengths[tempo, bot] for bot in LADDER], unrelated) for tempo in (False, True))
    table = Table(
        f"Survival under the clock from speed {START_SPEED}: median pieces, with 95 % intervals",
        ["bot", "tempo off", "tempo on", "speed that tempo found"],
        [
            [
                bot,
                *(_spelled(lengths[tempo, bot].median()) for tempo in (False, True)),
                round(median(game.speed for game in games[True, bot]), 1),
            ]
            for bot in LADDER
        ],
    )
    claims = [
        Claim("skill gap with tempo off", off.value, off.interval, goal="> 2", goal_met=off.value > 2),
        Claim("skill gap with tempo on", on.value, on.interval, goal="≤ 1.5", goal_met=on.value <= 1.5),
    ]
    return Findings(claims, [table])


def _spelled(pieces: Figure) -> str:
    return f"{'' if pieces.bound == 'exact' else '≥ '}{pieces.value:.0f} ({pieces.low:.0f} to {pieces.high:.0f})"
