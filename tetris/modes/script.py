"""A race script as data: where each group of rivals wants to be, and how good it may get."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from tetris.errors import OptionError
from tetris.players.specs import Share

MAX_RIVALS = 5
MAX_AIMS = 20

Lines = Annotated[float, Meta(ge=-100, le=100)]
Seconds = Annotated[float, Meta(ge=0, le=600)]


class Aim(Struct, frozen=True, forbid_unknown_fields=True):
    at: Share  # Of the race, by the player's lines.
    lines: Lines  # Ahead of the player; behind if negative.


class Group(Struct, frozen=True, forbid_unknown_fields=True):
    min_skill: Share
    max_skill: Share
    aim: tuple[Aim, ...]
    rivals: Annotated[int, Meta(ge=1, le=MAX_RIVALS)] = 1
    spacing: Annotated[float, Meta(ge=0, le=100)] = 1.0  # Lines by which each member aims behind the one before.

    def check(self, key: str) -> None:
        if self.min_skill > self.max_skill:
            raise OptionError(f"{key}.min_skill must be at most its max_skill, {self.max_skill:g}")
        if not 1 <= len(self.aim) <= MAX_AIMS:
            raise OptionError(f"{key}.aim must have from 1 to {MAX_AIMS} points, not {len(self.aim)}")
        if any(early.at >= late.at for early, late in pairwise(self.aim)):
            raise OptionError(f"{key}.aim must be in rising order of `at`, with no two alike")

    def aim_at(self, progress: float) -> float:
        """The aim point moves in straight lines from each point to the next, and rests outside them."""
        for early, late in pairwise(self.aim):
            if progress < late.at:
                return early.lines + (late.lines - early.lines) * max(progress - early.at, 0) / (late.at - early.at)
        return self.aim[-1].lines


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    group: tuple[Group, ...]
    reach: Annotated[float, Meta(ge=0.5, le=100)] = 3.0  # Lines from its aim point at which a rival's skill is spent.
    start_seconds: Seconds = 5.0  # Rivals start at their best.
    finish_seconds: Seconds = 10.0  # They fade to their worst as the player nears the line.
    fitted: bool = False  # Skills count from the player's own, which is 0.5. Otherwise they are the ladder's.

    def __post_init__(self) -> None:
        if not 1 <= (count := sum(group.rivals for group in self.group)) <= MAX_RIVALS:
            raise OptionError(f"the rivals of every group must add up to between 1 and {MAX_RIVALS}, not {count}")
        for number, group in enumerate(self.group, 1):
            group.check(f"group[{number}]")

    def roles(self) -> list[tuple[Group, int]]:
        """Each rival's group and rank in it. Heads come first, so that a smaller field keeps the most groups."""
        return [(group, rank) for rank in range(MAX_RIVALS) for group in self.group if rank < group.rivals]
