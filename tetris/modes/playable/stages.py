from typing import TYPE_CHECKING

from tetris.modes.levels import Stage, placement_game, stage_at
from tetris.modes.mode import Bench, GoalCard, Mode, Tally
from tetris.wording import counted

if TYPE_CHECKING:
    from tetris.game.records import Locked
    from tetris.modes.setup import Setup

LAST_STRETCH = 20  # Pieces.


class Stages(Mode):
    description = (
        "Reach the finish line to win. The level rises after a win and falls after a loss, "
        "until you win about two games in three."
    )
    emblem = (
        ".................#OOO",
        ".................#OOO",
        ".................#...",
        "..........TTTTTTTTTTT",
        "IIIIIJJJJJTTTTTTTTTTT",
    )
    menu_place, unit, rated, in_studies = 10, "piece", True, True
    bench = Bench(("cyclic",), games=50)

    def stage(self, setup: "Setup") -> Stage:
        return stage_at(setup.rating.level)

    def merit(self, tally: Tally) -> tuple[int, ...] | None:
        return (tally.setup.rating.level, tally.score) if tally.ended == "finished" else None

    def achievement(self, tally: Tally) -> str:
        return f"Level {tally.setup.rating.level}"

    def heading(self, setup: "Setup") -> str:
        placement = None if setup.seats[0].bot else placement_game(setup.rating)
        return (placement or f"level {setup.rating.level}").capitalize()

    def briefing(self, setup: "Setup") -> dict[str, str]:
        return {"Next": self.heading(setup), "Finish": counted(self.goal(setup), "piece")}

    def progress(self, tally: Tally) -> GoalCard:
        finish = self.goal(tally.setup)
        if left := finish - tally.pieces:
            return GoalCard("To the finish", str(left), f"of {finish} pieces", tally.pieces / finish)
        return GoalCard("To the finish", "0", "Finished", 1, "reached")

    def milestone(self, setup: "Setup", lock: "Locked") -> str:
        return f"{LAST_STRETCH} to go" * (lock.n == self.goal(setup) - LAST_STRETCH)

    def victory(self, tally: Tally) -> tuple[str, str]:
        return "Stage clear!", f"The finish line was reached, after {tally.pieces} pieces."
