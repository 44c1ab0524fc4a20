"""The table of what a study's participants said to its questions."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from analysis.export.rows import SavedBoard
from analysis.tables import TEXT, WHOLE, TableColumn
from tetris.storage.journal import read_replies


class GivenAnswer(NamedTuple):
    board: SavedBoard
    question: str
    when: str
    kind: str
    wording: str
    value: int | str | None


def answers(boards: Sequence[SavedBoard]) -> Iterator[GivenAnswer]:
    board, trial = boards[0], boards[0].setup.trial
    if trial and trial.protocol:
        questions = {question.name: question for question in trial.protocol.questions}
        for name, value in read_replies(board.journal.path).items():
            if asked := questions.get(name):
                yield GivenAnswer(board, name, asked.when, asked.kind, asked.text, value)
            else:
                yield GivenAnswer(board, name, "before", "choice", trial.protocol.consent or "", value)


# fmt: off
ANSWER = (
    TableColumn("question", TEXT, "", "Its name in the study's file, or `consent`", attrgetter("question")),
    TableColumn("when", TEXT, "", "`before`, `after` or `end`", attrgetter("when")),
    TableColumn("kind", TEXT, "", "`rating`, `choice` or `text`", attrgetter("kind")),
    TableColumn("rating", WHOLE, "points", "The answer to a rating, from 1. Empty if it was skipped",
                lambda given: given.value if isinstance(given.value, int) else None),
    TableColumn("reply", TEXT, "", "What was chosen or typed. Empty if it was skipped",
                lambda given: given.value if isinstance(given.value, str) else None),
    TableColumn("wording", TEXT, "", "The question as it was shown", attrgetter("wording")),
)
# fmt: on
