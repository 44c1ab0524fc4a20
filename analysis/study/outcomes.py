"""What a study can compare between its conditions."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple

from tetris.modes.protocol import Protocol
from tetris.modes.setup import MODES, Setup
from tetris.storage.study_design import outcome_names


class StudyGame(NamedTuple):
    setup: Setup
    condition: str
    order: int
    totals: Mapping[str, Any]  # Its row in the export of games.
    replies: Mapping[str, int | str | None]

    @property
    def over(self) -> bool:
        return bool(self.totals["ended"] != "unfinished")

    @property
    def seconds(self) -> float:
        return float(self.totals["duration_ms"] or 0) / 1000


class Outcome(NamedTuple):
    name: str
    kind: Literal["rating", "share", "amount", "time"]
    meaning: str
    value: Callable[[StudyGame], float | None]
    censored: Callable[[StudyGame], bool] = lambda game: False
    steps: tuple[str, ...] = ()  # A rating's, for the values from 1.


def _final(column: str, game: StudyGame) -> float | None:
    return game.totals[column] if game.over else None


def _reply(question: str, game: StudyGame) -> float | None:
    return reply if isinstance(reply := game.replies.get(question), int) else None


def _missed_goal(game: StudyGame) -> bool:
    return not game.totals["won"]


def _time_to_win(game: StudyGame) -> float | None:
    """Whoever lost can no longer win, so they rank with those who ran out of time, not as if they had left early."""
    if not game.over:
        return None
    return (game.setup.time_limit or 0) / 1000 if _missed_goal(game) else game.seconds


_DIFFICULTY = {"too_easy": 1, "just_right": 2, "too_hard": 3}

# fmt: off
MEASURED = {outcome.name: outcome for outcome in (
    Outcome("just_right", "share", "Whether the game was called just right",
            lambda game: game.totals["answer"] and game.totals["answer"] == "just_right"),
    Outcome("difficulty", "rating", "1 for too easy, 2 for just right and 3 for too hard",
            lambda game: _DIFFICULTY.get(game.totals["answer"]), steps=("too easy", "just right", "too hard")),
    Outcome("length", "time", "Seconds until the stack topped out. A game that ended otherwise is censored: "
            "it might have lasted longer",
            lambda game: game.seconds or None, lambda game: game.totals["ended"] != "topped_out"),
    Outcome("lines", "amount", "Lines cleared", partial(_final, "lines")),
    Outcome("score", "amount", "The final score", partial(_final, "score")),
    Outcome("pace", "amount", "Pieces a minute",
            lambda game: 60 * game.totals["pieces"] / game.seconds if game.over and game.seconds else None),
    Outcome("on_target", "amount", "The share of pieces that left the blanks near the target. An adaptive dealer "
            "steers this, so it shows only that the dealer worked", partial(_final, "on_target")),
    Outcome("won", "share", "Whether the goal was reached", lambda game: not _missed_goal(game) if game.over else None),
    Outcome("time_to_win", "time", "Seconds to the goal. A game that was not won is censored at the time cap",
            _time_to_win, _missed_goal),
    Outcome("level", "amount", "The level that the game's result gave", partial(_final, "next_level")),
)}
# fmt: on


def outcomes_of(protocol: Protocol, mode: str) -> list[Outcome]:
    known = dict(MEASURED)
    for question in protocol.ratings:
        meaning = f"“{question.text}” 1 is “{question.low}” and {question.points} is “{question.high}”"
        steps = tuple(map(str, question.options))
        known[question.name] = Outcome(question.name, "rating", meaning, partial(_reply, question.name), steps=steps)
    return [known[name] for name in outcome_names(protocol, MODES[mode])]
