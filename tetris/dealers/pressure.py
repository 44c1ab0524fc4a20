"""From the distance to the target to the pressure."""

from bisect import bisect
from typing import NamedTuple

from tetris.engine.limits import clamp
from tetris.engine.view import FULL_BAND, View
from tetris.players.model import PlayerModel

GAIN = 0.7  # For each row's worth of blanks short of the target.
INTEGRAL_GAIN = 0.05
FIRST_INTEGRAL = -0.5  # Early help is soon made up for, but an early hole can end a weak game.
OPENING = 16  # Pieces. An empty well is short of blanks through no merit of the player's.
AIM_BELOW = 0.2  # Rows. Mistakes add blanks faster than help removes them.
TOWER_ROWS = 5  # A column this far above the median is a tower, and the blanks beside it buy no help.

NEUTRAL_WASTE = 3.5
WASTE_GAIN = 0.15  # Known habits act before they show in the blanks.
SLIP_GAIN, HARMLESS_SLIP = 6.0, 0.08  # A slip is rare but dear, so a shaky hand needs more room than its waste says.

# Styles differ in how many blanks a full well holds, so the stack's height has a corridor too. Its bounds are
# shares of the well at the start and at par; outside them the height overrules the blanks.
CEILING = (0.45, 0.92)
FLOOR = (-1.4, 1.0)
FLOOR_RISE = (0.35, 0.06)  # For each further piece by which a correction is late: a weaker dealer starts sooner.
MOST_RISES = 4
BAG_DELAY = 3  # Pieces. In bags, a correction also waits about half a bag for its piece.
HOLD_DELAY, PLANNING_DELAY = 2, 4  # Pieces. One who holds or plans ahead feels hindrance as if it came this much later.
SURFACE_ROWS = 4  # Clean rows any higher above the top hole are soon cleared, so they do not count against the floor.
OVERRULING_SHARE = 0.25  # This far outside the corridor, the pressure is at its limit.


class Demand(NamedTuple):
    """What one deal is asked to do."""

    pressure: float
    blanks: float  # The count to stay near.
    care: float  # From 0 to 1: how much that count matters.


def stack_without_towers(columns: list[int]) -> tuple[int, int]:
    """Its height and its blanks."""
    heights = sorted(map(int.bit_length, columns))
    height = heights[bisect(heights, heights[len(heights) // 2] + TOWER_ROWS) - 1]
    rows = (1 << height) - 1
    return height, height * len(columns) - sum([(column & rows).bit_count() for column in columns])


def top_hole(columns: list[int]) -> int:
    """The height of the highest empty cell that has a filled one above it."""
    return max([column ^ (1 << column.bit_length()) - 1 for column in columns]).bit_length()


def _bound(ends: tuple[float, float], way: float) -> float:
    return ends[0] + way * (ends[1] - ends[0])


class Controller:
    """Proportional and integral control of the blanks, with the player model fed forward."""

    def __init__(self) -> None:
        self._integral = FIRST_INTEGRAL

    def demand(self, view: View, model: PlayerModel) -> Demand:
        rules, pieces, target = view.rules, view.pieces, view.target_blanks
        columns = view.columns[1:-1].tolist()
        height, blanks = stack_without_towers(columns)
        shortfall = (target - blanks) / rules.width * min(pieces / OPENING, 1)
        self._integral = clamp(self._integral + INTEGRAL_GAIN * shortfall, *FULL_BAND)
        # The later any correction lands, the more has to be foreseen.
        delay = max(rules.preview, 1) + BAG_DELAY * (rules.fairness == "bag")
        habits = delay * (WASTE_GAIN * (NEUTRAL_WASTE - model.waste) - SLIP_GAIN * max(model.slip - HARMLESS_SLIP, 0))
        pressure = clamp(GAIN * shortfall + self._integral + habits, *FULL_BAND)

        way = pieces / par if (par := rules.par) else 0.0
        filled, lasting = height / rules.height, min(height, top_hole(columns) + SURFACE_ROWS) / rules.height
        too_high = filled - _bound(CEILING, way)
        lateness = delay - 1 + HOLD_DELAY * (model.hold * model.hold) + PLANNING_DELAY * (model.preview * model.preview)
        rises = min(lateness, MOST_RISES) * clamp(1 + habits)  # One who slips often needs no head start.
        too_low = _bound(FLOOR, way) + rises * _bound(FLOOR_RISE, min(way, 1)) - lasting
        urgency = clamp(max(too_high, too_low) / OVERRULING_SHARE)
        pressure += urgency * ((1 if too_low > 0 else -1) - pressure)

        aim = target - AIM_BELOW * rules.width + view.blanks - blanks
        allowed = clamp(pressure, *view.band)
        # Where a level or a balancer overrules the pressure, chasing the target must not undo that.
        return Demand(allowed, aim, care=1 - urgency if allowed == pressure else 0.0)


class Timer:
    """The simplest way to end every game near par: full help until one piece, and full hindrance after it."""

    def __init__(self, switch: int) -> None:
        self._switch = switch

    def demand(self, view: View, model: PlayerModel) -> Demand:
        return Demand(clamp(-1 if view.pieces < self._switch else 1, *view.band), view.target_blanks, care=0.0)
