from tetris.engine.rules import Rules
from tetris.modes.mode import Bench, Mode, Tally
from tetris.wording import counted


class Flow(Mode):
    description = "Steady, low tension, and no end in sight. The dealer keeps your stack tidy."
    emblem = (
        ".....................",
        "..III.....III.....III",
        ".IJJJI...IJJJI...IJJJ",
        "IJJJJJIIIJJJJJIIIJJJJ",
        "JJJJJJJJJJJJJJJJJJJJJ",
    )
    menu_place, rules, in_studies = 30, Rules(target=0), True
    bench = Bench(max_pieces=1000, compiled=True)

    def merit(self, tally: Tally) -> tuple[int, ...]:
        return (tally.lines,)

    def achievement(self, tally: Tally) -> str:
        return counted(tally.lines, "line")
