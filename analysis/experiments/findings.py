"""What an experiment is given, and what it gives back."""

from pathlib import Path

from msgspec import Struct


class Plan(Struct, frozen=True):
    runs: int | None = None  # Games, matches or runs a cell; None for the experiment's full size.
    seed: int = 0
    jobs: int = 1
    figure: Path | None = None  # Where to draw its figure, if it has one.


class Claim(Struct, frozen=True):
    """A measurement beside the paper's figure and ours. What either does not state is None."""

    claim: str
    measured: float | None
    interval: tuple[float, float] | None = None  # 95 %.
    paper: float | None = None
    paper_holds: bool | None = None
    goal: float | str | None = None
    goal_met: bool | None = None


class Table(Struct, frozen=True):
    title: str
    columns: list[str]
    rows: list[list[str | float | None]]


class Findings(Struct, frozen=True):
    claims: list[Claim]
    tables: list[Table] = []
