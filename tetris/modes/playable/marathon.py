from typing import TYPE_CHECKING

from tetris.game.handling import MAX_SPEED
from tetris.modes.figures import CLEARS
from tetris.modes.mode import STANDARD_RULES, Mode

if TYPE_CHECKING:
    from tetris.game.records import Locked
    from tetris.modes.setup import Setup
    from tetris.modes.solo import Solo

LINES_A_SPEED = 10


class Marathon(Mode):
    unit, usual_goal = "line", 150
    description = f"The standard game: clear {usual_goal} lines, faster every {LINES_A_SPEED}. Nothing adapts."
    emblem = (
        "..................ZZZ",
        "..............LLL.ZZZ",
        "..........OOO.LLL.ZZZ",
        ".....SSSS.OOO.LLL.ZZZ",
        "IIII.SSSS.OOO.LLL.ZZZ",
    )
    menu_place, rules, dealer, adapts, in_studies = 40, STANDARD_RULES, "bag", False, True
    shown_live = ("Score", "Lines", "Time", "Pieces/s")
    shown_finally = ("Pieces/s", "Keys/piece", "Faults", "Attack/min", *CLEARS, "T-spins", "All clears", "Best combo")

    def locked(self, session: "Solo", lock: "Locked") -> None:
        session.boards[0].speed = min(session.setup.speed + lock.cleared // LINES_A_SPEED, MAX_SPEED)

    def milestone(self, setup: "Setup", lock: "Locked") -> str:
        return "Faster" * (lock.cleared % LINES_A_SPEED < lock.lines and lock.speed < MAX_SPEED)
