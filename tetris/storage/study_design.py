"""A study's file, and the order of conditions that it gives each participant."""

import hashlib
from importlib.resources import files
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from tetris.engine.rules import LIMITS, MAX_TARGET, Fairness
from tetris.errors import OptionError, one_of
from tetris.game.handling import Speed
from tetris.modes.levels import TOP_LEVEL
from tetris.modes.mode import Mode
from tetris.modes.protocol import (
    GOAL_MEASURES,
    LEVEL_MEASURES,
    MEASURES,
    Design,
    MainTest,
    Protocol,
    StudyQuestion,
    check_words,
)
from tetris.modes.setup import MODES
from tetris.parameters import plain_name
from tetris.storage.names import name_key

PRACTICE = "practice"
MAX_CONDITIONS, MAX_NAME, MAX_QUESTIONS, MAX_PAGE = 12, 64, 100, 10_000
READY_STUDY = files(__package__) / "ready_study.toml"

Seconds = Annotated[float, Meta(ge=1, le=14_400)]
Target = Annotated[float, Meta(ge=0, le=MAX_TARGET)]


class Condition(Struct, frozen=True):
    """Conditions may differ only in what a player cannot see."""

    name: str
    dealer: str
    target: Target | None = None
    fairness: Fairness | None = None


class Practice(Struct, frozen=True):
    dealer: str = "bag"
    seconds: Seconds | None = None  # As for the other games, unless given.


class StudyDesign(Struct, frozen=True):
    """A study's file."""

    name: str
    seconds: Seconds  # Each game's time cap.
    conditions: list[Condition]
    practice: Practice | None = None
    design: Design = "within"
    repeats: Annotated[int, Meta(ge=1, le=20)] = 1
    mode: str = "survival"
    level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)] | None = None
    speed: Speed = 1.0
    seed: Annotated[int, Meta(ge=0)] = 0
    width: Annotated[int, Meta(ge=LIMITS["width"][0], le=LIMITS["width"][1])] | None = None
    height: Annotated[int, Meta(ge=LIMITS["height"][0], le=LIMITS["height"][1])] | None = None
    preview: Annotated[int, Meta(ge=LIMITS["preview"][0], le=LIMITS["preview"][1])] | None = None
    hold: bool | None = None
    consent: str | None = None
    debrief: str | None = None
    questions: tuple[StudyQuestion, ...] = ()
    main: MainTest | None = None

    def __post_init__(self) -> None:
        usable = (name for name, mode in MODES.items() if mode.in_studies)
        force_setattr(self, "mode", one_of("mode for a study", plain_name(self.mode), usable))
        if self.level and not MODES[self.mode].rated:
            raise OptionError(f"{self.mode} has no levels: remove level, or change the mode")
        check_words("the study's name", self.name, MAX_NAME)
        self._check_conditions()
        self._check_questionnaire()
        if self.main:
            force_setattr(self, "main", self._checked(self.main))

    def _check_conditions(self) -> None:
        if not 1 <= len(self.conditions) <= MAX_CONDITIONS:
            raise OptionError(f"a study takes from 1 to {MAX_CONDITIONS} conditions, not {len(self.conditions)}")
        taken = {PRACTICE}
        for condition in self.conditions:
            check_words("a condition's name", condition.name, MAX_NAME)
            if name_key(condition.name) in taken:
                raise OptionError(f"the name {condition.name!r} is taken: give each condition its own")
            taken.add(name_key(condition.name))

    def _check_questionnaire(self) -> None:
        for key in ("consent", "debrief"):
            if (page := getattr(self, key)) is not None:
                check_words(key, page, MAX_PAGE, lines=True)
                paragraphs = "\n".join(line.strip() for line in page.splitlines()).split("\n\n")
                force_setattr(self, key, "\n\n".join(" ".join(text.split()) for text in paragraphs if text.strip()))
        if len(self.questions) > MAX_QUESTIONS:
            raise OptionError(f"a study takes at most {MAX_QUESTIONS} questions, not {len(self.questions)}")
        names = [question.name for question in self.questions]
        for name in names:
            if names.count(name) > 1:
                raise OptionError(f"two questions are named {name!r}: give each its own name")

    def _checked(self, main: MainTest) -> MainTest:
        names = {name_key(condition.name): condition.name for condition in self.conditions}
        condition, against = (
            names[one_of("condition in [main]", name_key(name), names)] for name in (main.condition, main.against)
        )
        if condition == against:
            raise OptionError(f"[main] compares {condition!r} with itself: name two conditions")
        outcomes = outcome_names(self.protocol, MODES[self.mode])
        return MainTest(one_of("outcome in [main]", plain_name(main.outcome), outcomes), condition, against)

    @property
    def protocol(self) -> Protocol:
        names = tuple(condition.name for condition in self.conditions)
        return Protocol(names, self.repeats, self.design, self.consent, self.questions, self.debrief, self.main)

    def group_of(self, number: int) -> int:
        """A participant's, by their number from 1. Between subjects, each block of numbers is shuffled."""
        block, place = divmod(number - 1, groups := len(schedules(self.protocol)))
        if self.design == "within":
            return place
        return sorted(range(groups), key=lambda group: self.draw("group", block, group))[place]

    def draw(self, *purpose: object) -> int:
        """A random number that is the same on every machine."""
        text = "\n".join(map(str, (self.name, self.seed, *purpose)))
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:4])


def outcome_names(protocol: Protocol, mode: Mode) -> list[str]:
    """What a study of this kind can compare between its conditions."""
    own = LEVEL_MEASURES if mode.rated else GOAL_MEASURES if mode.unit else ()
    return [*(question.name for question in protocol.ratings), *MEASURES, *own]


def williams_orders(conditions: int) -> list[list[int]]:
    """Orders in which each condition comes in each place, and straight after each other one, equally often."""
    first = [(place + 1) // 2 if place % 2 else -place // 2 % conditions for place in range(conditions)]
    orders = [[(condition + shift) % conditions for condition in first] for shift in range(conditions)]
    return orders + [order[::-1] for order in orders] if conditions % 2 and conditions > 1 else orders


def schedules(protocol: Protocol) -> list[list[str]]:
    """For each group of participants, their conditions in order. A repeat takes the next group's order."""
    names, repeats = protocol.conditions, protocol.repeats
    if protocol.design == "between":
        return [[name] * repeats for name in names]
    orders = williams_orders(len(names))
    return [
        [names[i] for repeat in range(repeats) for i in orders[(group + repeat) % len(orders)]]
        for group in range(len(orders))
    ]
