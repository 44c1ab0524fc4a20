"""Doing a study's next step: playing its game, or saving what the participant said."""

from pathlib import Path

from tetris.errors import OptionError
from tetris.modes.protocol import CONSENT, MAX_TYPED, Protocol
from tetris.modes.records import Answer, Opinion, Reply, Said
from tetris.sitting.blame import blaming_plugins
from tetris.sitting.host import Host
from tetris.sitting.sitting import Sitting
from tetris.storage.recorder import Recorder, begin
from tetris.storage.study import Study, StudyStep


def step_title(step: StudyStep) -> str:
    order = step.setup.trial and step.setup.trial.order
    return f"Game {order} of {step.games}" if order else "Practice"


def question_place(step: StudyStep, protocol: Protocol) -> str:
    assert step.question
    asked, when = protocol.asked(step.question.when), step.question.when
    moment = {"before": "Before you play", "after": f"After {step_title(step).lower()}", "end": "To finish"}[when]
    return moment + f": question {asked.index(step.question) + 1} of {len(asked)}" * (len(asked) > 1)


def open_step(host: Host, study: Study, step: StudyStep) -> Sitting:
    with blaming_plugins(step.setup):
        opened = study.resume(step) if step.need == "resume" else begin(host.saves, step.setup, step.plugins)
    sitting = Sitting(host, *opened)
    sitting.display.title = step_title(step)
    return sitting


def save_consent(saves: Path, step: StudyStep) -> None:
    """This is the first thing stored of a participant, so one who declines leaves nothing."""
    _save(saves, step, Reply(0, CONSENT, "agreed"))


def save_answer(saves: Path, step: StudyStep, opinion: Opinion) -> None:
    _save(saves, step, Answer(0, opinion))


def save_reply(saves: Path, step: StudyStep, value: int | str | None) -> None:
    """To the step's question. None skips it."""
    question = step.question
    assert question
    typed = question.kind == "text" and isinstance(value, str) and 0 < len(value) <= MAX_TYPED
    if not (typed or value in question.options or (value is None and question.optional)):
        raise OptionError(f"that is no answer to the question {question.name!r}")
    _save(saves, step, Reply(0, question.name, value))


def _save(saves: Path, step: StudyStep, said: Said) -> None:
    with Recorder(step.journal) if step.journal else Recorder.create(saves, step.setup) as recorder:
        if step.journal:
            recorder.mend_last_line()
        recorder.write([said])
