"""A bot under a clock: it thinks, then presses the keys that a person would, so gravity can rush it."""

from math import inf

from tetris.engine.view import Move, check_inside
from tetris.game.live import LiveGame
from tetris.game.records import Action
from tetris.players.bots import Player

THINKING_SHARE = 0.5  # Of the time for a piece; the rest goes on keys.
KEYS_A_PIECE = 5
_TURNS: dict[int, Action] = {1: "turn_right", 2: "turn_right", 3: "turn_left"}


class Pilot:
    def __init__(self, live: LiveGame, bot: Player, pace: float) -> None:
        """`bot` and `pace`, in pieces a second, may be changed between pieces."""
        self._live, self.bot, self.pace = live, bot, pace
        self._plan: Move | None = None
        self._planned_for = (-1, -1)
        self._next_key = 0

    @property
    def due(self) -> float:
        live = self._live
        if not live.falling or live.game.over:
            return inf
        if self._planned_for != (live.game.pieces, live.spawned):
            return live.spawned + round(1000 * THINKING_SHARE / self.pace) + self._key_time
        return self._next_key

    @property
    def _key_time(self) -> int:
        return max(1, round(1000 * (1 - THINKING_SHARE) / (self.pace * KEYS_A_PIECE)))

    def act(self, now: int) -> None:
        """Tap one key."""
        live = self._live
        if self._planned_for != (live.game.pieces, live.spawned):
            self._planned_for, self._plan = (live.game.pieces, live.spawned), self.bot.choose(live.game.view)
            check_inside(live.game.columns, self._plan)
        self._next_key = now + self._key_time
        before, action = live.falling, self._key()
        live.press(now, action)
        if action in ("left", "right"):
            live.press(now, action, pressed=False)
        if live.falling == before and action != "hold":
            self._plan = None  # The way is blocked: the piece goes down where it is.

    def _key(self) -> Action:
        plan, piece = self._plan, self._live.falling
        if not plan or not piece:
            return "hard_drop"
        if plan.hold and self._live.game.can_hold:
            return "hold"
        if turn := _TURNS.get((plan.rotation - piece.rotation) % 4):
            return turn
        if plan.column != piece.column:
            return "left" if plan.column < piece.column else "right"
        return "hard_drop"
