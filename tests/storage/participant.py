"""Taking part in a study without a window."""

import pytest

from tetris.game.records import Input
from tetris.sitting.study import save_answer, save_consent, save_reply
from tetris.storage.recorder import begin

QUESTIONS = """
[[questions]]
name = "hand"
when = "before"
kind = "choice"
text = "Which hand do you write with?"
choices = ["Left", "Right"]
optional = true

[[questions]]
name = "fun"
when = "after"
kind = "rating"
text = "How much fun was that?"
points = 5
low = "None"
high = "A lot"

[[questions]]
name = "remarks"
when = "end"
kind = "text"
text = "Anything else?"
"""


def attend(study, player, saves, says=lambda trial: {}, leaves_at=None, drops=lambda trial: 3):
    """Returns what they were asked to do. `says` gives the replies around a game, and `drops` its hard drops."""
    done = []
    while (step := study.next_step(player, saves, pytest.fail)) and (trial := step.setup.trial).order != leaves_at:
        if step.need == "consent":
            save_consent(saves, step)
        elif step.need == "reply":
            save_reply(saves, step, ({"hand": None, "fun": 3, "remarks": "No."} | says(trial))[step.question.name])
        elif step.need == "answer":
            save_answer(saves, step, "just_right")
        else:
            session, recorder, _ = study.resume(step) if step.journal else begin(saves, step.setup, step.plugins)
            with recorder:
                recorder.write(session.update(10**7, [Input(200 * (n + 1), "hard_drop") for n in range(drops(trial))]))
        done.append(step.question.name if step.question else trial.condition if step.need[0] in "pr" else step.need)
    return done
