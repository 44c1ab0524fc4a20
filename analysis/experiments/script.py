"""Rivals that follow a race script.

They are compared with rivals of fixed skill, after the talk "The Racing AI in Pure".
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from analysis.estimate_text import as_percent
from analysis.estimates import Estimate, difference, mean_estimate, ratio_estimate, share_estimate
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, at_least, at_most
from analysis.experiments.support.match_measures import company, end_of
from analysis.experiments.support.matches import play_cells
from tetris.cli.tables import TextTable, Value
from tetris.modes.form import CARRIED, Form
from tetris.modes.matches import bot_seat, race_setup
from tetris.modes.records import Record
from tetris.modes.registry import open_session, play_out
from tetris.modes.setup import Setup
from tetris.players.specs import LADDER, PEOPLE
from tetris.storage.scripts import load_script

PLAYERS = ("novice", "intermediate", "expert")
USUAL, WORSE, BETTER = "person-6", "person-4", "person-8"  # One player's days. The rivals expect the first.
LAPSE = 60_000  # Milliseconds.
EARLY, LATE = 30, 36  # The lines at which it comes.


class ScriptedRace(NamedTuple):
    company: float
    won: bool


def measure(setup: Setup, records: Sequence[Record]) -> ScriptedRace:
    return ScriptedRace(company(setup, records), end_of(records).winner == 0)


def wins_after_lapse(setup: Setup, lines: int, seed: int) -> bool:
    """The player lets go of the keys for a while, on reaching these lines."""
    session = open_session(replace(setup, seed=seed))
    while not session.end and session.boards[0].game.lines < lines:
        session.update(session.time + 1000)
    pilot = session.pilots.pop(0)
    session.update(session.time + LAPSE)
    session.pilots[0] = pilot
    list(play_out(session))
    return bool(session.end and session.end.winner == 0)


def _cells() -> dict[tuple[str, str], Setup]:
    cells = {("fixed skills", bot): race_setup([bot_seat(bot)], tuple(LADDER), "none") for bot in PLAYERS}
    for name, bots in {"relaxed": ["intermediate", "master"], "normal": LADDER, "tough": ["intermediate"]}.items():
        cells |= {(name, bot): race_setup([bot_seat(bot)], load_script(name)) for bot in bots}
    usual = Form(seconds=1 / PEOPLE[USUAL].pace, pieces=CARRIED)
    for bot in (WORSE, USUAL, BETTER):
        cells["fitted", bot] = race_setup([replace(bot_seat(bot), form=usual)], load_script("fitted"))
    return cells


def run(options: ExperimentOptions) -> Findings:
    cells = _cells()
    races = play_cells(cells, measure, options, "Races")
    lapses = options.run_cells(wins_after_lapse, {at: (cells["fitted", USUAL], at) for at in (EARLY, LATE)}, "Lapses")

    lonely = {cell: [1 - race.company for race in played] for cell, played in races.items()}
    near = {cell: mean_estimate([race.company for race in played]).within(0, 1) for cell, played in races.items()}
    wins = {cell: _share([race.won for race in played]) for cell, played in races.items()}
    rows: list[dict[str, Value]] = [
        {
            "rivals": rivals,
            "player": bot,
            "time with a rival within two lines": as_percent(near[rivals, bot], 1),
            "races won": as_percent(wins[rivals, bot], 1),
        }
        for rivals, bot in cells
    ]
    claims = [
        Claim(f"normal, {bot}: share of the race with a rival within two lines", near["normal", bot], at_least(0.8))
        for bot in PLAYERS
    ]
    for bot in PLAYERS:
        ratio = ratio_estimate(lonely["normal", bot], lonely["fixed skills", bot])
        text = f"normal, {bot}: time with no rival near, as a share of that against fixed skills"
        claims.append(Claim(text, ratio, at_most(0.5), paper_holds=ratio.value < 1))
    step = min(difference(wins["normal", up], wins["normal", bot]) for bot, up in pairwise(LADDER))
    good_day = difference(wins["fitted", BETTER], wins["fitted", WORSE])
    claims += [
        Claim("normal: least gain in the chance of winning from one step up the ladder", step, at_least(0)),
        Claim("relaxed: the master's share of the race with a rival near", near["relaxed", "master"], at_most(0.5)),
        Claim("fitted: gain in the chance of winning on a good day, over a bad one", good_day, at_least(0.1)),
    ]
    for lines, outcomes in lapses.items():
        loss = difference(wins["fitted", USUAL], _share(outcomes))
        claims.append(Claim(f"fitted: share of wins lost by a minute's lapse at {lines} lines", loss, at_least(0.1)))
    return Findings(claims, [TextTable("One player against five rivals", rows)])


def _share(outcomes: Sequence[bool]) -> Estimate:
    return share_estimate(sum(outcomes), len(outcomes))
