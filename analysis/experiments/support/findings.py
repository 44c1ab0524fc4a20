"""What an experiment is given, and what it gives back."""

from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from analysis.estimate_text import as_number
from analysis.estimates import Estimate
from analysis.parallel import run_all
from tetris.cli.tables import TableCell, TextTable, Value
from tetris.engine.chance import draw

GAMES = 200  # A cell, in a full experiment.

Key = TypeVar("Key", bound=Hashable)
Measured = TypeVar("Measured")


class ExperimentOptions(NamedTuple):
    runs: int | None = None  # Games, matches or runs a cell; None for the experiment's full size.
    seed: int = 0
    jobs: int = 1
    figure: Path | None = None

    @property
    def games(self) -> int:
        return self.runs or GAMES

    def run_cells(
        self, work: Callable[..., Measured], cells: Mapping[Key, tuple[Any, ...]], title: str, games: int | None = None
    ) -> dict[Key, list[Measured]]:
        """`work(*arguments, seed)` for each cell's arguments. The cells share their seeds, so they can be paired."""
        seeds = [draw(self.seed, game) for game in range(games or self.games)]
        done = iter(run_all(work, [(*cell, seed) for cell in cells.values() for seed in seeds], self.jobs, title))
        return {key: [next(done) for _ in seeds] for key in cells}


class Goal(NamedTuple):
    text: str
    is_met: Callable[[Estimate], bool]


def at_least(lowest: float) -> Goal:
    return Goal(f"≥ {lowest:g}", lambda found: found.value >= lowest and found.bound in ("exact", "at_least"))


def at_most(highest: float) -> Goal:
    return Goal(f"≤ {highest:g}", lambda found: found.value <= highest and found.bound in ("exact", "at_most"))


def between(lowest: float, highest: float) -> Goal:
    return Goal(f"{lowest:g} to {highest:g}", lambda found: lowest <= found.value <= highest and found.bound == "exact")


class Claim(NamedTuple):
    """A measurement beside our goal and the paper's figure. What either does not state is None."""

    claim: str
    found: Estimate | float | None
    goal: Goal | None = None
    paper: float | None = None
    paper_holds: bool | None = None

    @property
    def goal_met(self) -> bool | None:
        if self.goal is None or (found := self.found) is None:
            return None
        return bool(self.goal.is_met(found if isinstance(found, Estimate) else Estimate(found, found, found)))

    def as_row(self) -> dict[str, Value]:
        return {
            "claim": self.claim,
            "measured": as_number(self.found, digits=None) if isinstance(self.found, Estimate) else self.found,
            "paper": self.paper,
            "holds here": None if self.paper_holds is None else bool(self.paper_holds),
            "our goal": self.goal and self.goal.text,
            "met": self.goal_met,
        }

    def as_json(self) -> dict[str, Any]:
        found = self.found
        value, interval = (found.value, found.interval) if isinstance(found, Estimate) else (found, None)
        judged = {"paper": self.paper, "paper_holds": self.paper_holds, "goal": self.goal and self.goal.text}
        return {"claim": self.claim, "measured": value, "interval": interval, **judged, "goal_met": self.goal_met}


class Findings(NamedTuple):
    claims: list[Claim]
    tables: list[TextTable]

    def as_tables(self) -> list[TextTable]:
        rows = [claim.as_row() for claim in self.claims]
        used = [heading for heading in rows[0] if any(row[heading] is not None for row in rows)]
        rows = [{heading: row[heading] for heading in used} for row in rows]
        return [*self.tables, TextTable("Claims, with 95 % intervals", rows)]

    def as_json(self) -> dict[str, Any]:
        return {"claims": [claim.as_json() for claim in self.claims], "tables": list(map(_table_json, self.tables))}


def _table_json(table: TextTable) -> dict[str, Any]:
    rows = [[str(value) if isinstance(value, TableCell) else value for value in row.values()] for row in table.rows]
    return {"title": table.title, "columns": table.headings, "rows": rows}
