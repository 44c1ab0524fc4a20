"""Rivals that follow a race script, against rivals of fixed skill, after the talk "The Racing AI in Pure"."""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from msgspec.structs import replace

from analysis.experiments.findings import Claim, Findings, Plan, Table
from analysis.experiments.matches import as_share, in_percent, match_seeds, play_cells, ratio_estimate
from analysis.intervals import Estimate, mean_estimate, share_estimate
from analysis.parallel import run_all
from tetris.game.records import Locked
from tetris.modes.matches import FIXED_FIELD, bot_seat, race_setup
from tetris.modes.records import Adjusted, End, Record
from tetris.modes.registry import open_session
from tetris.modes.setup import Setup
from tetris.players.specs import LADDER
from tetris.storage.scripts import DEFAULT_SCRIPT, SCRIPTS, load_script

CLOSE = 2  # Lines.
PLAYERS = ("novice", "intermediate", "expert")
STOPS_AT = 0.75  # Of the race.
PATIENCE = 3_600_000  # Milliseconds. Rivals that waited for a stopped player would run into this.


class Raced(NamedTuple):
    lonely: float  # The share of the time with no rival close to the player.
    won: bool
    skills: int  # Changes of a rival's skill.
    strays: int  # Those outside its range.


def measure(setup: Setup, records: Sequence[Record]) -> Raced:
    end = records[-1]
    assert isinstance(end, End) and setup.match
    roles = setup.match.script.roles() if setup.match.script else []
    lines, lonely, since, inside = [0] * len(setup.seats), 0, 0, []
    for record in records:
        if isinstance(record, Locked) and record.lines:
            if all(abs(theirs - lines[0]) > CLOSE for theirs in lines[1:]):
                lonely += record.time - since
            lines[record.board], since = record.cleared, record.time
        elif isinstance(record, Adjusted) and "skill" in record.values:
            group, _ = roles[record.board - 1]
            inside.append(group.min_skill <= float(record.values["skill"]) <= group.max_skill)
    return Raced(lonely / end.time, end.winner == 0, len(inside), inside.count(False))


def loses_after_stopping(setup: Setup) -> bool | None:
    """The player lets go of the keys late in the race. None if the race is over before that."""
    assert setup.match
    session = open_session(replace(setup, time_limit=PATIENCE))
    while not session.end and session.boards[0].game.lines < STOPS_AT * setup.match.goal:
        session.update(session.time + 1000)
    if session.end:
        return None
    del session.pilots[0]
    end = session.update(PATIENCE)[-1]
    return isinstance(end, End) and end.reason == "finished" and end.winner != 0


def run(plan: Plan) -> Findings:
    scripts = {name: load_script(name) for name in SCRIPTS}
    cells = {("fixed skills", bot): race_setup([bot_seat(bot)], FIXED_FIELD, "none") for bot in PLAYERS}
    for name, script in scripts.items():
        for bot in LADDER if name == DEFAULT_SCRIPT else ["intermediate"]:
            cells[name, bot] = race_setup([bot_seat(bot)], script)
    races = play_cells(cells, measure, plan, "Races")
    stopper = cells[DEFAULT_SCRIPT, "expert"]
    stops = run_all(
        loses_after_stopping, [(replace(stopper, seed=seed),) for seed in match_seeds(plan)], plan.jobs, "Stops"
    )

    company = {cell: as_share(mean_estimate([1 - race.lonely for race in played])) for cell, played in races.items()}
    wins = {cell: share_estimate(sum(race.won for race in played), len(played)) for cell, played in races.items()}
    table = Table(
        "One player against five rivals, with 95 % intervals",
        ["rivals", "player", "a rival within two lines, % of the time", "races won, %"],
        [[*cell, in_percent(company[cell]), in_percent(wins[cell])] for cell in cells],
    )
    claims = []
    for bot in PLAYERS:
        share = company[DEFAULT_SCRIPT, bot]
        claim = f"{bot}: share of the race with a rival within two lines"
        claims.append(Claim(claim, share.value, share.interval, goal="≥ 0.8", goal_met=share.value >= 0.8))
    for bot in PLAYERS:
        scripted, fixed = ([race.lonely for race in races[rivals, bot]] for rivals in (DEFAULT_SCRIPT, "fixed skills"))
        ratio = ratio_estimate(scripted, fixed)
        claim = f"{bot}: lonely time, as a share of that with fixed skills"
        claims.append(Claim(claim, ratio.value, ratio.interval, None, ratio.value < 1, "≤ 0.5", ratio.value <= 0.5))
    claims.append(_better_play_pays([wins[DEFAULT_SCRIPT, bot] for bot in LADDER]))
    skills, strays = (sum(getattr(r, count) for rs in races.values() for r in rs) for count in ("skills", "strays"))
    claim = f"times that a rival left its skill range, in {skills:,} changes of skill"
    claims.append(Claim(claim, strays, None, 0, not strays, 0, not strays))
    claims.append(_stopping_loses([lost for lost in stops if lost is not None]))
    return Findings(claims, [table])


def _better_play_pays(wins: list[Estimate]) -> Claim:
    worse, better = min(pairwise(wins), key=lambda pair: pair[1].value - pair[0].value)
    gain = better.value - worse.value
    interval = (  # Newcombe's, for a difference of shares.
        gain - hypot(better.value - better.low, worse.high - worse.value),
        gain + hypot(better.high - better.value, worse.value - worse.low),
    )
    claim = "least gain in the chance of winning from one step up the ladder"
    return Claim(claim, gain, interval, goal="≥ 0", goal_met=gain >= 0)


def _stopping_loses(lost: list[bool]) -> Claim:
    claim = "share of races lost by an expert who stops three quarters of the way"
    if not lost:
        return Claim(claim, None, goal=1)
    share = share_estimate(sum(lost), len(lost))
    return Claim(claim, share.value, share.interval, 1, all(lost), 1, all(lost))
