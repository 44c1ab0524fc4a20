"""Rivals that follow a race script.

They are compared with rivals of fixed skill, after the talk "The Racing AI in Pure".
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from analysis.estimate_text import as_percent
from analysis.estimates import difference, mean_estimate, ratio_estimate, share_estimate
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, at_least, at_most
from analysis.experiments.support.matches import play_cells
from tetris.cli.tables import TextTable, Value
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


class ScriptedRace(NamedTuple):
    lonely: float  # The share of the time with no rival close to the player.
    won: bool
    skills: int  # Changes of a rival's skill.
    strays: int  # Those outside its range.


def measure(setup: Setup, records: Sequence[Record]) -> ScriptedRace:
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
    return ScriptedRace(lonely / end.time, end.winner == 0, len(inside), inside.count(False))


def loses_after_stopping(setup: Setup, seed: int) -> bool | None:
    """The player lets go of the keys late in the race. None if the race is over before that."""
    assert setup.match
    session = open_session(replace(setup, seed=seed, time_limit=PATIENCE))
    while not session.end and session.boards[0].game.lines < STOPS_AT * setup.match.goal:
        session.update(session.time + 1000)
    if session.end:
        return None
    del session.pilots[0]
    end = session.update(PATIENCE)[-1]
    return isinstance(end, End) and end.reason == "finished" and end.winner != 0


def run(options: ExperimentOptions) -> Findings:
    scripts = {name: load_script(name) for name in SCRIPTS}
    cells = {("fixed skills", bot): race_setup([bot_seat(bot)], FIXED_FIELD, "none") for bot in PLAYERS}
    for name, script in scripts.items():
        for bot in LADDER if name == DEFAULT_SCRIPT else ["intermediate"]:
            cells[name, bot] = race_setup([bot_seat(bot)], script)
    races = play_cells(cells, measure, options, "Races")
    (stops,) = options.run_cells(loses_after_stopping, {"": (cells[DEFAULT_SCRIPT, "expert"],)}, "Stops").values()

    lonely = {cell: [race.lonely for race in played] for cell, played in races.items()}
    company = {cell: mean_estimate([1 - share for share in lonely[cell]]).within(0, 1) for cell in cells}
    wins = {cell: share_estimate(sum(race.won for race in played), len(played)) for cell, played in races.items()}
    rows: list[dict[str, Value]] = [
        {
            "rivals": rivals,
            "player": bot,
            "time with a rival within two lines": as_percent(company[rivals, bot], 1),
            "races won": as_percent(wins[rivals, bot], 1),
        }
        for rivals, bot in cells
    ]
    claims = [
        Claim(f"{bot}: share of the race with a rival within two lines", company[DEFAULT_SCRIPT, bot], at_least(0.8))
        for bot in PLAYERS
    ]
    for bot in PLAYERS:
        ratio = ratio_estimate(lonely[DEFAULT_SCRIPT, bot], lonely["fixed skills", bot])
        text = f"{bot}: time with no rival near, as a share of that against fixed skills"
        claims.append(Claim(text, ratio, at_most(0.5), paper_holds=ratio.value < 1))
    gain = min(difference(wins[DEFAULT_SCRIPT, up], wins[DEFAULT_SCRIPT, bot]) for bot, up in pairwise(LADDER))
    skills, strays = (sum(getattr(r, count) for rs in races.values() for r in rs) for count in ("skills", "strays"))
    lost = [stop for stop in stops if stop is not None]
    losses, always = (share_estimate(sum(lost), len(lost)), all(lost)) if lost else (None, None)
    claims += [
        Claim("least gain in the chance of winning from one step up the ladder", gain, at_least(0)),
        Claim(f"times that a rival left its range, in {skills:,} changes of skill", strays, at_most(0), 0, not strays),
        Claim("share of races lost by an expert who stops three quarters of the way", losses, at_least(1), 1, always),
    ]
    return Findings(claims, [TextTable("One player against five rivals", rows)])
