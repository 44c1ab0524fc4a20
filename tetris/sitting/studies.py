"""The sittings of a study."""

from pathlib import Path

from tetris.modes.records import Answer, Opinion
from tetris.sitting.blame import blaming_plugins
from tetris.sitting.host import Host
from tetris.sitting.sitting import Sitting
from tetris.storage.recorder import Recorder, begin
from tetris.storage.study import Study, StudyStep


def step_title(step: StudyStep) -> str:
    order = step.setup.trial and step.setup.trial.order
    return f"Game {order} of {step.games}" if order else "Practice"


def open_step(host: Host, study: Study, step: StudyStep) -> Sitting:
    with blaming_plugins(step.setup):
        opened = study.resume(step) if step.need == "resume" else begin(host.saves, step.setup, step.plugins)
    sitting = Sitting(host, *opened)
    sitting.display.title = step_title(step)
    return sitting


def save_answer(journal: Path, opinion: Opinion) -> None:
    """The question may be answered at a later visit than its game."""
    with Recorder(journal) as recorder:
        recorder.mend_last_line()
        recorder.write([Answer(0, opinion)])
