from typing import Literal

from tetris.modes.figures import CLEARS
from tetris.modes.mode import STANDARD_RULES, GoalCard, Mode, Tally
from tetris.wording import counted, duration

LAST_STRETCH = 15_000  # Milliseconds.


class ScoreAttack(Mode):
    description = "Score all you can in two minutes. T-spins, combos and back-to-back clears pay best."
    emblem = (
        ".....................",
        "JJJJJJJJ...ZZ.....OOO",
        "JJJJJJJJTTTZZZZZZZOOO",
        "SSSSSSSSSTLLLLLLLLLLL",
        ".....................",
    )
    menu_place, rules, dealer, adapts = 70, STANDARD_RULES, "bag", False
    time_limit: int = 120_000
    shown_live = ("Score", "Lines", "Pieces/s", "Attack/min")
    shown_finally = ("Pieces/s", "Keys/piece", "Faults", "Attack/min", *CLEARS, "T-spins", "All clears", "Best combo")

    def progress(self, tally: Tally) -> GoalCard:
        limit = tally.setup.time_limit or self.time_limit
        left = limit - tally.time // 1000 * 1000
        tone: Literal["usual", "danger"] = "danger" if left <= LAST_STRETCH else "usual"
        return GoalCard("Time left", duration(left), f"of {duration(limit)}", left / limit, tone)

    def victory(self, tally: Tally) -> tuple[str, str]:
        return "Time!", f"{counted(tally.lines, 'line')} cleared in {duration(tally.time)}."
