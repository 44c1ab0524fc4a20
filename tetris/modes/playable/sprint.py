from tetris.modes.figures import CLEARS, UNKNOWN, split_figures
from tetris.modes.mode import STANDARD_RULES, Tally, TimeTrial


class Sprint(TimeTrial):
    unit, usual_goal, shows_splits = "line", 40, True
    description = f"Clear {usual_goal} lines as fast as you can. Nothing adapts."
    emblem = (
        "....OO...LL...ZZ.....",
        ".....OO...LL...ZZ....",
        "......OO...LL...ZZ...",
        ".....OO...LL...ZZ....",
        "....OO...LL...ZZ.....",
    )
    menu_place, rules, dealer, adapts, in_studies = 50, STANDARD_RULES, "bag", False, True
    shown_live = ("Time", "Pieces/s", "Keys/piece", "Faults")
    shown_finally = ("Pieces/s", "Keys/piece", "Faults", "Finesse", *CLEARS)

    def live_figures(self, tally: Tally) -> dict[str, str]:
        name, latest = next(reversed(split_figures(tally).items()), ("Split", UNKNOWN))
        return super().live_figures(tally) | {name: latest}

    def final_figures(self, tally: Tally) -> dict[str, str]:
        return super().final_figures(tally) | split_figures(tally)
