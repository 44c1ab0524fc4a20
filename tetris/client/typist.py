"""A bot at the keyboard, for measuring and testing the window as a person meets it."""

from collections.abc import Callable
from typing import Any, cast

from tetris.client.buttons import hands_of
from tetris.client.scenes.play import Play
from tetris.game.live import LiveGame
from tetris.game.records import Action
from tetris.modes.pilot import Pilot
from tetris.players.bots import Bot
from tetris.players.specs import BOTS


class Typist:
    """It looks like a live game to a pilot, but hands each press to `tap`, which must work the real keys."""

    def __init__(self, play: Play, bot: str, pace: float, tap: Callable[[str], object], person: int = 0) -> None:
        self._play, self._tap, self._hands = play, tap, hands_of(play.settings, play.people)[person]
        self._pilot = Pilot(cast(LiveGame, self), Bot(BOTS[bot]), pace)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._play.session.boards[self._hands.board], name)

    def press(self, time: int, action: Action, pressed: bool = True) -> None:
        if pressed:
            self._tap(getattr(self._hands.keys, action)[0])

    def act(self) -> None:
        """Tap the next key, if it is due."""
        session = self._play.session
        if self._play.starts_at is None and not session.end and self._pilot.due <= session.time:
            self._pilot.act(session.time)
