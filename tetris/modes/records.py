"""What a mode adds to the boards' own records."""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from tetris.game.records import BoardRecord, Dealt, Garbage, Held, Locked, Wiped
from tetris.modes.levels import Rating
from tetris.modes.mode import Tally
from tetris.players.model import PlayerModel

if TYPE_CHECKING:
    from tetris.modes.setup import Setup

Reason = Literal["topped_out", "finished", "time_limit", "piece_limit", "abandoned"]
Opinion = Literal["too_easy", "just_right", "too_hard"]


class Adjusted(BoardRecord, tag="adjust"):
    """A mode or a balancer changed, or judged, something about a board. Each value stands until replaced."""

    values: dict[str, float | str]


class Round(Struct, tag_field="type", tag="round"):
    """A round ended, and every board starts afresh."""

    time: int
    winner: int | None  # None for a draw.


class Result(Struct, frozen=True):
    """One board's totals."""

    pieces: int
    lines: int
    score: int
    blanks: int
    fitness: float
    on_target: float
    model: PlayerModel
    performance: float | None = None  # On the scale of levels, under a dealer that sets a pressure.


class End(Struct, tag_field="type", tag="end", gc=False):
    time: int
    reason: Reason
    results: tuple[Result, ...]
    winner: int | None = None
    rating: Rating | None = None  # After a stage.
    moved: Rating | None = None  # The one that the player had just before, which may be newer than the setup's.

    def tally(self, setup: "Setup") -> Tally:
        """The first board's."""
        first = self.results[0]
        return Tally(setup, first.pieces, first.lines, first.score, self.time, self.reason, {}, first.performance)


class Answer(Struct, tag_field="type", tag="answer", omit_defaults=True):
    """What a person said of the game, after its end."""

    board: int
    opinion: Opinion
    rating: Rating | None = None  # After a stage: the end's, as this opinion moved it.


class Reply(Struct, tag_field="type", tag="reply"):
    """What a participant said to one of a study's questions, before the game or after it."""

    board: int
    question: str
    value: int | str | None  # A rating, a choice or free text; None if the question was skipped.


Said = Answer | Reply  # These stand outside the game's time.
Record = Dealt | Held | Locked | Garbage | Wiped | Adjusted | Round | End | Said
