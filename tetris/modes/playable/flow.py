from tetris.engine.rules import Rules
from tetris.modes.mode import Bench, Mode


class Flow(Mode):
    description = "Steady, low tension, and no end in sight. The dealer keeps your stack tidy."
    emblem = (
        ".....................",
        "..III.....III.....III",
        ".IJJJI...IJJJI...IJJJ",
        "IJJJJJIIIJJJJJIIIJJJJ",
        "JJJJJJJJJJJJJJJJJJJJJ",
    )
    menu_place, rules, record_unit, in_studies = 30, Rules(target=0), "line", True
    bench = Bench(max_pieces=1000, compiled=True)
