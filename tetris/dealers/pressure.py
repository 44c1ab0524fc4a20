"""From the distance to the target to the pressure."""

from tetris.engine.view import View
from tetris.players.model import PlayerModel

P = {"gain": 0.07, "integral": 0.002, "slip": 5.0}


class Controller:
    def __init__(self) -> None:
        self._integral = 0.0

    def pressure(self, view: View, model: PlayerModel) -> float:
        error = view.target_blanks - view.blanks
        self._integral = min(max(self._integral + P["integral"] * error, -1), 1)
        wanted = P["gain"] * error + self._integral + P["slip"] * (0.07 - model.slip)
        low, high = view.band
        return min(max(wanted, low), high)
