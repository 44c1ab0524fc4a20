"""Tempo: the ladder plays survival under the clock, from a speed that is too fast for its lower half."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from analysis.estimate_text import as_number
from analysis.estimates import GameLengths, skill_gap
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, at_least, at_most
from analysis.experiments.support.matches import play_cells
from tetris.cli.tables import TextTable, Value
from tetris.game.records import Locked
from tetris.modes.matches import bot_seat
from tetris.modes.records import End, Record
from tetris.modes.setup import Setup, new_setup
from tetris.players.specs import LADDER

START_SPEED = 8
PIECE_CAP = 5000


class TimedGame(NamedTuple):
    pieces: int
    topped_out: bool
    speed: float  # At the end.


def measure(setup: Setup, records: Sequence[Record]) -> TimedGame:
    end, last = records[-1], next(record for record in reversed(records) if isinstance(record, Locked))
    assert isinstance(end, End)
    return TimedGame(last.n, end.reason == "topped_out", last.speed)


def tempo_findings(options: ExperimentOptions) -> Findings:
    cells = {
        (tempo, bot): new_setup("survival", (bot_seat(bot),), speed=START_SPEED, tempo=tempo, piece_limit=PIECE_CAP)
        for tempo in (False, True)
        for bot in LADDER
    }
    games = play_cells(cells, measure, options, "Tempo")
    lengths = {
        cell: GameLengths([game.pieces for game in played], [game.topped_out for game in played])
        for cell, played in games.items()
    }
    # The cells share their seeds, so taking them as unrelated can only widen the interval.
    unrelated = np.zeros((len(LADDER), len(LADDER)))
    off, on = (skill_gap([lengths[tempo, bot] for bot in LADDER], unrelated) for tempo in (False, True))
    rows: list[dict[str, Value]] = [
        {
            "bot": bot,
            "tempo off": as_number(lengths[False, bot].median()),
            "tempo on": as_number(lengths[True, bot].median()),
            "speed that tempo found": round(median(game.speed for game in games[True, bot]), 1),
        }
        for bot in LADDER
    ]
    claims = [Claim("skill gap with tempo off", off, at_least(2)), Claim("skill gap with tempo on", on, at_most(1.5))]
    return Findings(claims, [TextTable(f"Survival under the clock from speed {START_SPEED}: median pieces", rows)])
