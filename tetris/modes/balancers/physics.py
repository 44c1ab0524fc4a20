"""Adaptive physics for versus: four behaviours, blended into the tension of the table and its tilt."""

from collections.abc import Sequence

from tetris.game.handling import LOCK_DELAY, MAX_SPEED, MIN_SPEED
from tetris.modes.balancers.behaviours import Behaviour

SHORT_ROUND, LONG_ROUND = 150, 300  # Pieces, of both players together.
P = dict(
    span=260,
    bs=0.01,
    bf=60,
    fs=0.02,
    ff=50,
    th=0.1,
    full=0.6,
    step=0.03,
    win=0.15,
    leak=0.005,
    heavy=4,
    single=0.25,
    tp=1.0,
    ap=1.0,
    sp=8,
    lo=-1,
    margin=30,
)


class Physics:
    def __init__(self, speed: float) -> None:
        self._base_speed = speed
        self.tension = 0.0
        self.tilt = 0.0
        self.b = Behaviour(LONG_ROUND - P["margin"], LONG_ROUND - P["margin"] + P["bf"], P["bs"])
        self.f = Behaviour(SHORT_ROUND + P["margin"], SHORT_ROUND + P["margin"] - P["ff"], -P["fs"])
        self.a = Behaviour(P["th"], P["full"], P["step"])

    def start_round(self) -> None:
        self.tension = 0.0

    def react(self, pieces: int, fullness: Sequence[float], wins: Sequence[int]) -> None:
        length = pieces + P["span"] * (1 - max(fullness))
        self.tension = min(max(self.tension + self.b(length) + self.f(length), P["lo"]), 2.5)
        lead = P["win"] * (wins[0] - wins[1]) + fullness[1] - fullness[0]
        self.tilt = min(max(self.tilt * (1 - P["leak"]) + self.a(-lead) - self.a(lead), -1), 1)

    @property
    def speed(self) -> float:
        return round(min(max(self._base_speed + P["sp"] * self.tension, MIN_SPEED), MAX_SPEED), 2)

    @property
    def lock_delay(self) -> int:
        return 10 * round(LOCK_DELAY / 10 * 0.5**self.tension)

    def favour(self, board: int) -> float:
        return -self.tilt if board else self.tilt

    def weight(self, board: int) -> float:
        return float(P["heavy"] ** self.favour(board))

    def weighted(self, board: int, attack: int, lines: int) -> float:
        weight = self.weight(board)
        return weight * attack + max(weight - 1, 0) * P["single"] * lines

    def pressure(self, board: int) -> float:
        return min(max(P["tp"] * self.tension - P["ap"] * self.favour(board), -1.0), 1.0)
