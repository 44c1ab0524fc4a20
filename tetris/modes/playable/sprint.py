from tetris.modes.mode import STANDARD_RULES, Mode, Tally
from tetris.wording import duration


class Sprint(Mode):
    unit, usual_goal, time_digits = "line", 40, 1
    description = f"Clear {usual_goal} lines as fast as you can. Nothing adapts."
    emblem = (
        "....OO...LL...ZZ.....",
        ".....OO...LL...ZZ....",
        "......OO...LL...ZZ...",
        ".....OO...LL...ZZ....",
        "....OO...LL...ZZ.....",
    )
    menu_place, rules, dealer, adapts, in_studies = 50, STANDARD_RULES, "bag", False, True

    def merit(self, tally: Tally) -> tuple[int, ...] | None:
        return (-tally.time,) if tally.ended == "finished" else None

    def achievement(self, tally: Tally) -> str:
        return duration(tally.time, 2)
