"""Where the solo modes end, for the modes themselves and for whatever shows the way there."""

from tetris.modes.setup import Setup

LINE_GOALS = {"marathon": 150, "sprint": 40}
LINES_A_SPEED = 10
SURVIVAL_TARGETS = {"short": 7.0, "normal": 4.0, "long": 2.5}
OVERTIME_FROM_PAR = 1.5


def overtime_start(setup: Setup) -> int | None:
    """The piece after which garbage starts to rise, because a flawless player outlasts any fair dealer.

    A study has none: it would follow the target, and so tell conditions apart.
    """
    par = None if setup.trial else setup.rules.par
    return round(OVERTIME_FROM_PAR * par) if par and setup.timed and setup.mode == "survival" else None
