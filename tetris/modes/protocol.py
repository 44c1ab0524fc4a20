"""What a study asks of its participants, and what it means to test. Each of its journals keeps a copy."""

import re
import unicodedata
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tetris.errors import OptionError

Design = Literal["within", "between"]
Moment = Literal["before", "after", "end"]

CONSENT = "consent"  # The name of the reply that agrees to take part.
MAX_TYPED, MAX_CHOICES = 500, 8
_MAX_QUESTION, _MAX_CHOICE, _MAX_SCALE_END = 200, 60, 30

# What every study measures of a game, and what only some modes have.
MEASURES = ("just_right", "difficulty", "length", "lines", "score", "pace", "on_target")
GOAL_MEASURES, LEVEL_MEASURES = ("won", "time_to_win"), ("won", "level")
_RESERVED = (CONSENT, *MEASURES, *GOAL_MEASURES, *LEVEL_MEASURES)


def check_words(what: str, words: str, longest: int, lines: bool = False) -> None:
    marks = words.replace("\n", "").replace("\t", "") if lines else words
    if any(unicodedata.category(mark) in ("Cc", "Cs") for mark in marks) or not words.strip() or len(words) > longest:
        raise OptionError(f"{what} must be 1 to {longest:,} printable characters, not {words[:64]!r}")


class StudyQuestion(Struct, frozen=True, omit_defaults=True):
    name: str
    when: Moment
    kind: Literal["rating", "choice", "text"]
    text: str
    points: Annotated[int, Meta(ge=2, le=9)] | None = None  # A rating runs from 1 to this.
    low: str | None = None
    high: str | None = None
    choices: tuple[str, ...] | None = None
    optional: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch("[a-z][a-z0-9_]{0,31}", self.name) or self.name in _RESERVED:
            raise OptionError(
                f"a question cannot be named {self.name[:40]!r}: use up to 32 of a-z, 0-9 and _, "
                f"starting with a letter, and none of {', '.join(dict.fromkeys(_RESERVED))}"
            )
        what = f"question {self.name!r}"
        check_words(f"the text of {what}", self.text, _MAX_QUESTION)
        for key, kind in {"points": "rating", "low": "rating", "high": "rating", "choices": "choice"}.items():
            if (getattr(self, key) is None) == (self.kind == kind):
                advice = "needs" if self.kind == kind else "cannot have"
                raise OptionError(f"{what} is of kind {self.kind!r}, so it {advice} the key {key}")
        if self.low is not None and self.high is not None:
            check_words(f"low in {what}", self.low, _MAX_SCALE_END)
            check_words(f"high in {what}", self.high, _MAX_SCALE_END)
        if self.choices is not None:
            for choice in self.choices:
                check_words(f"a choice of {what}", choice, _MAX_CHOICE)
            if not 2 <= len(set(self.choices)) == len(self.choices) <= MAX_CHOICES:
                raise OptionError(f"{what} needs from 2 to {MAX_CHOICES} choices, all different")

    @property
    def options(self) -> tuple[int | str, ...]:
        """Every answer that can be picked. Free text has none."""
        return self.choices or tuple(range(1, (self.points or 0) + 1))


class MainTest(Struct, frozen=True):
    """The one comparison that is named before anyone plays."""

    outcome: str
    condition: str
    against: str


class Protocol(Struct, frozen=True, omit_defaults=True):
    """Journals keep a digest of this, so a new field needs a default."""

    conditions: tuple[str, ...]
    repeats: int = 1
    design: Design = "within"
    consent: str | None = None
    questions: tuple[StudyQuestion, ...] = ()
    debrief: str | None = None
    main: MainTest | None = None

    @property
    def block(self) -> int:
        """The games in which a participant plays each of their conditions once."""
        return len(self.conditions) if self.design == "within" else 1

    @property
    def games(self) -> int:
        return self.block * self.repeats

    @property
    def reference(self) -> str:
        """The condition that the others are tested against."""
        return self.main.against if self.main else self.conditions[0]

    def asked(self, when: Moment) -> list[StudyQuestion]:
        return [question for question in self.questions if question.when == when]

    @property
    def ratings(self) -> list[StudyQuestion]:
        """Those that can be compared. One at the end belongs to a condition only if each person plays just one."""
        moments = ("after", "end") if self.design == "between" else ("after",)
        return [question for question in self.questions if question.kind == "rating" and question.when in moments]
