"""A bot in a person's seat, for measuring and testing the game as a person meets it."""

from collections.abc import Callable
from typing import Any, cast

from tetris.game.live import LiveGame
from tetris.game.records import Action
from tetris.modes.pilot import Pilot
from tetris.players.bots import Bot
from tetris.players.specs import BOTS
from tetris.sitting.sitting import Sitting


class TappingBot:
    """It looks like the first board to a pilot, but hands each press to `tap`, which must work the real keys."""

    def __init__(self, sitting: Sitting, bot: str, pace: float, tap: Callable[[Action], object]) -> None:
        self._sitting, self._tap = sitting, tap
        self._pilot = Pilot(cast(LiveGame, self), Bot(BOTS[bot]), pace)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._sitting.session.boards[0], name)

    def press(self, time: int, action: Action, pressed: bool = True) -> None:
        if pressed:
            self._tap(action)

    def act(self) -> None:
        """Tap the next key, if it is due."""
        if self._sitting.running and self._pilot.due <= (time := self._sitting.session.time):
            self._pilot.act(time)
