"""Adaptive physics for versus: four behaviours, blended into the tension of the table and its tilt.

Tension is the paper's friction, and acts on both boards. Tilt is the mass of its puck, and favours one of them.
The paper's players share one puck. Ours each go at their own pace, so both also allow for the difference.
"""

from collections.abc import Sequence
from math import exp, log

from tetris.engine.limits import clamp
from tetris.game.handling import LOCK_DELAY, MAX_SPEED, MIN_SPEED
from tetris.modes.balancers.behaviours import Behaviour

SHORT_ROUND, LONG_ROUND = 150, 300  # Pieces, of both players together.
MARGIN = 30  # The length of a round is a forecast, so the behaviours wake this far inside the thresholds.
PIECES_A_WELL = 220  # The forecast: a round goes on this long for each well's height that is still free.
TENSION_RANGE = (-1.0, 2.5)
SPEED_A_TENSION = 8  # Each unit also halves the lock delay.

ROUND_LEAD = 0.1  # In the score difference, a round counts as this share of a well.
TILT_FADES = 0.004  # At each lock. Help that is not renewed fades, which leaves the better player an edge.
HEAVIEST, HEAVIEST_WITH_DEALER = 8, 3
SINGLE_ATTACK = 0.4  # A plain single line sends nothing, so a beginner's weight would otherwise multiply nothing.

TENSION_PRESSURE, TILT_PRESSURE = 2.0, 0.4  # For a unit of each, when the dealer helps too.

LEAD_WITHOUT_HELP = 0.1  # Kind pieces have faded away for a player this far ahead, and hard ones this far behind.

# The pace gap is the logarithm of the ratio of the paces, beyond this factor. The others are for each unit of it.
EVEN_PACE = 2.0
GAP_AT_LEVEL, GAP_A_ROUND = 0.5, 0.8  # The share of it that counts, and more for each round that the slower trails.
GAP_SPARES = 3.0  # The slower player is spared this much added speed, which leaves them as long to aim.
# At full tilt to the slower player, these are added to the logarithm of their weight, and to the other's speed.
GAP_WEIGHT, GAP_SPEED = 2.0, 10.0

avoid_boredom = Behaviour(threshold=LONG_ROUND - MARGIN, full_at=LONG_ROUND + MARGIN, step=0.02)
avoid_frustration = Behaviour(threshold=SHORT_ROUND + MARGIN, full_at=SHORT_ROUND - MARGIN, step=-0.03)
assist = Behaviour(threshold=0.1, full_at=0.6, step=0.015)  # One for each player, woken by how far they are behind.


class Physics:
    def __init__(self, speed: float, dealer_helps: bool = False) -> None:
        self._heaviest = HEAVIEST_WITH_DEALER if dealer_helps else HEAVIEST
        self._base_speed = speed
        self._tension = 0.0
        self._tilt = 0.0  # From -1 to 1, which favours the first board. It lasts from round to round.
        self._lead = 0.0  # The first board's, by rounds and by the stacks as they stand.
        self._slower = 0.0  # The logarithm of how much slower the first board plays.

    def start_round(self) -> None:
        self._tension = 0.0

    def react(self, pieces: int, fullness: Sequence[float], wins: Sequence[int]) -> None:
        """After every lock. `fullness` is the share of each well that its stack and its waiting garbage take."""
        length = pieces + PIECES_A_WELL * (1 - max(fullness))
        tension = self._tension + avoid_boredom(length) + avoid_frustration(length)
        self._tension = clamp(tension, *TENSION_RANGE)
        lead = ROUND_LEAD * (wins[0] - wins[1]) + fullness[1] - fullness[0]
        self._tilt = clamp((1 - TILT_FADES) * self._tilt + assist(-lead) - assist(lead), -1, 1)

    def compare(self, stacks: Sequence[float], wins: Sequence[int], paces: Sequence[float]) -> None:
        """`stacks` are shares of the well, without the garbage that waits."""
        self._lead = ROUND_LEAD * (wins[0] - wins[1]) + stacks[1] - stacks[0]
        slower, even = log(paces[1] / paces[0]), log(EVEN_PACE)
        rounds_behind = _for(slower < 0, wins[1] - wins[0])
        self._slower = (slower - clamp(slower, -even, even)) * clamp(GAP_AT_LEVEL + GAP_A_ROUND * rounds_behind, 0, 3)

    def speed(self, board: int) -> float:
        change = SPEED_A_TENSION * self._tension
        spared = clamp(GAP_SPARES * _for(board, self._slower), 0, max(change, 0))
        hurried = GAP_SPEED * max(-_for(board, self._handicap), 0)
        return round(clamp(self._base_speed + change - spared + hurried, MIN_SPEED, MAX_SPEED), 2)

    @property
    def lock_delay(self) -> int:
        return int(round(LOCK_DELAY * 0.5**self._tension, -1))

    def weight(self, board: int) -> float:
        return float(self._heaviest ** _for(board, self._tilt) * exp(GAP_WEIGHT * _for(board, self._handicap)))

    @property
    def _handicap(self) -> float:
        """In the first board's favour. A slower player gets it only once they fall behind, since haste is not skill."""
        return self._tilt * abs(self._slower) if self._tilt * self._slower > 0 else 0.0

    def weighted(self, board: int, attack: int, lines: int) -> float:
        """The rows that a clear sends."""
        weight = self.weight(board)
        return weight * attack + max(weight - 1, 0) * SINGLE_ATTACK * lines

    def pressure(self, board: int) -> float:
        ahead = _for(board, self._lead) / LEAD_WITHOUT_HELP
        wanted = TENSION_PRESSURE * self._tension - TILT_PRESSURE * _for(board, self._tilt)
        return clamp(wanted, clamp(ahead) - 1, 1 - clamp(-ahead))


def _for(board: int, first_boards: float) -> float:
    return -first_boards if board else first_boards
