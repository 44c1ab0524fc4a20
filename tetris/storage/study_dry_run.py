"""Bots play a study's games, to try it out. They answer nothing, and are kept apart from people."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from tetris.modes.levels import Rating
from tetris.modes.records import End
from tetris.modes.registry import open_session, play_out
from tetris.modes.setup import Seat, Setup
from tetris.players.specs import PEOPLE
from tetris.storage.recorder import Recorder
from tetris.storage.study import Study
from tetris.storage.study_design import schedules
from tetris.storage.study_removal import remove_journals, study_journals

DRY_RUNS = "dry-runs"  # A folder inside the saves folder.


def dry_run_name(study: Study) -> str:
    """With a name of their own, the bots' games stay out of the study even if they are copied among its journals."""
    return f"{study.design.name}-dry-run"


def dry_run(study: Study, participants: int, folder: Path) -> Iterator[list[tuple[Setup, End]]]:
    """Each bot's games, as it finishes them. They replace those of the study's last dry run."""
    design, name, groups = study.design, dry_run_name(study), schedules(study.protocol)
    earlier = study_journals(folder, name, lambda damage: None)
    if replaced := [path for path, setup in earlier.items() if setup.seats[0].bot]:
        remove_journals(folder, replaced)
    for number in range(1, participants + 1):
        batch, place = divmod(number - 1, len(PEOPLE))
        bot = sorted(PEOPLE, key=lambda bot: design.draw("bots", batch, bot))[place]  # Or skill would follow the group.
        seat, games = Seat(f"{bot} no. {number}", True, PEOPLE[bot]), []
        ratings: dict[str, Rating | None] = {}
        for order, condition in study.numbered(groups[design.group_of(number)]):
            setup = study.setup(seat, condition, order, ratings.get(condition))
            assert setup.trial
            setup = replace(setup, trial=replace(setup.trial, study=name))
            session = open_session(setup, study.plugins(condition))
            with Recorder.create(folder, setup) as recorder:
                recorder.write(play_out(session))
            assert session.end
            ratings[condition] = session.end.rating
            games.append((setup, session.end))
        yield games
