from datetime import date
from typing import TYPE_CHECKING

from tetris.modes.levels import Stage
from tetris.modes.mode import Mode, Tally

if TYPE_CHECKING:
    from tetris.modes.setup import Setup

# With more help than this, a strong player who keeps a column open would be helped, and so be rated too low.
BAND = (-0.3, 1.0)


class Daily(Mode):
    """The seed is the date, as in 20270104."""

    unit, usual_goal = "piece", 150
    description = (
        f"One stage a day, with the same seed and rules for everyone. The dealer presses as hard as you can bear for "
        f"{usual_goal} pieces, and rates your performance."
    )
    emblem = (
        "......O...O...O......",
        "........LLLLL........",
        "....O..LOOOOOL..O....",
        ".......LOOOOOL.......",
        "JJJJJJJJJJJJJJJJJJJJJ",
    )
    menu_place, adapts, daily = 15, False, True

    def new_seed(self) -> int:
        return int(f"{date.today():%Y%m%d}")

    def stage(self, setup: "Setup") -> Stage:
        return Stage(BAND, self.usual_goal, gentle=False)

    def edition(self, setup: "Setup") -> str:
        day = str(setup.seed)
        return f"{day[:4]}-{day[4:6]}-{day[6:]}" if len(day) == len("YYYYMMDD") else f"seed {day}"

    def merit(self, tally: Tally) -> tuple[int, ...] | None:
        """Only a stage that was played out counts, or one could stop while ahead."""
        if tally.ended == "abandoned" or not tally.performance:
            return None
        return tally.ended == "finished", round(10 * tally.performance), tally.score

    def achievement(self, tally: Tally) -> str:
        short = "" if tally.ended == "finished" else f", out at {tally.pieces}"
        return f"Performance {tally.performance or 0:.1f}{short}"

    def victory(self, tally: Tally) -> tuple[str, str]:
        return "Daily stage clear!", f"You reached the finish line of {self.edition(tally.setup)}."
