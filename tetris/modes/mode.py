"""What a mode is. Each one is a subclass, in a file of `playable/`, that overrides only what makes it different."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from tetris.engine.rules import Rules
from tetris.game.counts import Counts
from tetris.modes.figures import CLEARS, named_figures
from tetris.wording import counted, duration

if TYPE_CHECKING:
    from tetris.game.records import Locked
    from tetris.modes.levels import Stage
    from tetris.modes.session import Session
    from tetris.modes.setup import Setup
    from tetris.modes.solo import Solo

STANDARD_RULES = Rules(width=10, height=20, preview=5)


class Tally(NamedTuple):
    """How far one board has got."""

    setup: Setup
    pieces: int = 0
    lines: int = 0
    score: int = 0
    time: int = 0
    ended: str = ""  # The reason, once it has.
    published: Mapping[str, float | str] = {}  # By the mode, during play. An ended game's tally lacks these.
    performance: float | None = None  # Once it has ended, under a dealer that sets a pressure.
    counts: Counts = Counts(0)  # These two are only in a tally made for the screen.
    best_splits: Sequence[int] = ()  # Of the player's record game.

    def count_of(self, unit: str) -> int:
        """Of pieces, lines or points, or else of what the mode published under that unit's plural."""
        own = {"piece": self.pieces, "line": self.lines, "point": self.score}
        return own[unit] if unit in own else self.published_count(f"{unit}s")

    def published_count(self, name: str) -> int:
        count = self.published.get(name, 0)
        return 0 if isinstance(count, str) else int(count)


class GoalCard(NamedTuple):
    """The progress shown beside the well."""

    name: str
    value: str
    note: str
    share: float | None
    tone: Literal["usual", "reached", "danger"] = "usual"


class Ranking(NamedTuple):
    """One way to compare a mode's games. See `Mode.merit` and `Mode.achievement`."""

    merit: Callable[[Tally], tuple[int, ...] | None]
    achievement: Callable[[Tally], str]


class Bench(NamedTuple):
    """A benchmark's defaults."""

    dealers: tuple[str, ...] = ("bag", "cyclic")
    games: int = 20
    max_pieces: int = 5000
    until_top_out: bool = False  # Every game is meant to end so, which makes its length a measure of skill.
    compiled: bool = False  # Without a clock the mode adds nothing to its rules, so a game needs no session.


class Mode:
    description: str
    emblem: tuple[str, ...] = ()  # Up to five rows of 21 cells: a piece's letter, "#" or ".".
    menu_place = 100
    rules = Rules()
    dealer = "cyclic"
    adapts = True  # If not, the settings' previews, fairness and tempo do not apply, so anyone's results compare.
    presets: Mapping[str, Mapping[str, Any]] = {}  # Changes to the rules that the menu offers, by name.
    unit = ""  # What the goal counts. A mode without one cannot be won.
    usual_goal = 0
    record_unit = "point"  # The game with the most of these holds the record.
    time_limit: int | None = None  # Milliseconds.
    time_digits = 0  # Decimals of the clock on screen.
    rated = False  # A result moves the player's level.
    daily = False  # Its seed is the date, and nothing of the player's own may change it.
    shows_splits = False  # If so, a tally has those of the player's record.
    shown_live: tuple[str, ...] = ("Score", "Lines", "Time")  # Any of `figures.FIGURES`.
    shown_finally: tuple[str, ...] = ("Score", "Lines", "Pieces", "Tetrises", "Pieces/s", "Keys/piece", "Faults")
    in_studies = False
    bench: Bench | None = None

    def __init__(self, name: str) -> None:
        self.name, self.title = name, name.replace("_", " ").capitalize()

    # Play. Whatever happens must follow from the setup and the locks, because that is how a game resumes.

    def session(self) -> type[Session]:
        from tetris.modes.solo import Solo  # It loads the engine.

        return Solo

    def new_seed(self) -> int:
        return secrets.randbits(32)

    def stage(self, setup: Setup) -> Stage | None:
        """Limits on the pressure, a finish line, and help for a beginner."""
        return None

    def gentle(self, setup: Setup) -> bool:
        return bool((stage := self.stage(setup)) and stage.gentle)

    def begin(self, session: Solo) -> None:
        """Prepare the board."""

    def locked(self, session: Solo, lock: Locked) -> None:
        """React to a lock, before the next piece appears."""

    def goal(self, setup: Setup) -> int:
        stage = self.stage(setup)
        return setup.match.goal if setup.match else stage.finish if stage else self.usual_goal

    def achieved(self, tally: Tally) -> int:
        """How much of the goal."""
        return tally.count_of(self.unit)

    # Records.

    def edition(self, setup: Setup) -> str:
        """Games of different editions, such as days, have separate records."""
        return ""

    def merit(self, tally: Tally) -> tuple[int, ...] | None:
        """What a record is judged by, higher being better; None for a game that sets none."""
        return (tally.count_of(self.record_unit),)

    def achievement(self, tally: Tally) -> str:
        """How that reads."""
        return counted(tally.count_of(self.record_unit), self.record_unit)

    def rankings(self) -> dict[str, Ranking]:
        """The top tens that Progress offers, by title."""
        return {"Top ten": Ranking(self.merit, self.achievement)}

    # What is shown.

    def heading(self, setup: Setup) -> str:
        return self.title

    def played_out(self, reason: str) -> bool:
        """Whether a game that ended for this reason went the whole way."""
        return reason == "finished" or (reason == "time_limit" and bool(self.time_limit))

    def briefing(self, setup: Setup) -> dict[str, str]:
        """Figures for the menu."""
        return {}

    def expected_pieces(self, setup: Setup) -> int | None:
        """From this, the menu tells how long a game will take."""
        return None

    def progress(self, tally: Tally) -> GoalCard:
        if not self.unit:
            return GoalCard("Pieces", f"{tally.pieces:,}", "No finish line", None)
        done, goal = self.achieved(tally), self.goal(tally.setup)
        return GoalCard(f"{self.unit.capitalize()}s to go", str(max(goal - done, 0)), f"of {goal}", done / goal)

    def milestone(self, setup: Setup, lock: Locked) -> str:
        """What to call out after this lock, if anything."""
        return ""

    def live_figures(self, tally: Tally) -> dict[str, str]:
        return named_figures(self.shown_live, tally)

    def final_figures(self, tally: Tally) -> dict[str, str]:
        return named_figures(self.shown_finally, tally)

    def victory(self, tally: Tally) -> tuple[str, str]:
        """A headline for reaching the goal or the mode's own time limit, and a sentence."""
        done = counted(max(self.achieved(tally), self.goal(tally.setup)), self.unit)
        return "Finished!", f"The goal was reached: {done} in {duration(tally.time, 2)}."

    def result(self, tally: Tally) -> str:
        """The figure that ends a game, unless its level does."""
        return self.achievement(tally) if self.merit(tally) else counted(tally.lines, "line")


class TimeTrial(Mode):
    """The quickest game that reaches the goal holds the record."""

    time_digits = 1

    def merit(self, tally: Tally) -> tuple[int, ...] | None:
        return (-tally.time,) if tally.ended == "finished" else None

    def achievement(self, tally: Tally) -> str:
        return duration(tally.time, 2)


class MatchMode(Mode):
    """Several boards under one clock."""

    adapts = False
    shown_live = ("Pieces/s", "Attack/min")
    shown_finally = ("Pieces/s", "Keys/piece", "Faults", "Attack/min", *CLEARS)
    bench = Bench(("usual",), games=10)
    balancings: Mapping[str, str]  # Each with a line that describes it; the first is the default.
    dealt_balancings: tuple[str, ...]  # Those that work through the dealer's pressure.
    goals: tuple[int, ...]  # Those that the menu offers.
    scored_unit = "line"  # For `Tally.count_of`.
    duel = False  # Two boards attack each other. Otherwise there may be a field of rivals, and a script for them.

    def merit(self, tally: Tally) -> None:
        return None

    def achieved(self, tally: Tally) -> int:
        return tally.count_of(self.scored_unit) + tally.published_count("head_start")

    def most_handicap(self, rules: Rules) -> int:
        """Rows of garbage. In a race they would be no handicap, since each is a line that is nearly cleared."""
        return rules.height // 2 if self.duel else 0

    def verdict(self, winner: str | None, scores: list[int], tally: Tally) -> tuple[str, str]:
        """A headline for a finished match, and a sentence. `scores` are the boards' `achieved`, best first."""
        raise NotImplementedError
