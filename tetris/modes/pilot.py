"""A bot under a clock: it reacts, then presses the keys that a person would, so gravity can rush it."""

from math import inf

from tetris.engine.view import Move, check_inside
from tetris.game.falling import Falling
from tetris.game.live import LiveGame
from tetris.game.records import Action
from tetris.players.bots import Player

REACTION_SHARE = 0.5  # Of the time for a piece; the rest goes on keys.
KEYS_A_PIECE = 4.7  # On average, for the ladder's bots in the usual well.
_TURNS: dict[int, Action] = {1: "turn_right", 2: "turn_right", 3: "turn_left"}


class Pilot:
    def __init__(self, live: LiveGame, bot: Player, pace: float) -> None:
        """`pace` is in pieces a second. It and `bot` may be changed between pieces."""
        self._live, self.bot = live, bot
        self.set_pace(pace)
        self._plan: Move | None = None
        self._planned_for = (-1, -1)
        self._next_key = 0

    def set_pace(self, pace: float) -> None:
        self.reaction_time = round(1000 * REACTION_SHARE / pace)
        self.key_time = max(1, round(1000 * (1 - REACTION_SHARE) / (pace * KEYS_A_PIECE)))

    @property
    def due(self) -> float:
        """When it next presses a key."""
        live = self._live
        if not live.falling or live.game.over:
            return inf
        if self._planned_for != (live.game.pieces, live.spawned):
            return live.spawned + self.reaction_time + self.key_time
        return self._next_key

    def act(self, now: int) -> None:
        """Tap one key."""
        live, game = self._live, self._live.game
        if self._planned_for != (game.pieces, live.spawned):
            self._planned_for, self._plan = (game.pieces, live.spawned), self.bot.choose(game.view)
            check_inside(game.columns, self._plan)
        self._next_key = now + self.key_time
        before = live.falling
        action = self._key(self._plan, before) if self._plan and before else "hard_drop"
        live.press(now, action)
        if action in ("left", "right"):
            live.press(now, action, pressed=False)
        if live.falling == before and action != "hold":
            self._plan = None  # The way is blocked: the piece goes down where it is.

    def _key(self, plan: Move, piece: Falling) -> Action:
        if plan.hold and self._live.game.can_hold:
            return "hold"
        if turn := _TURNS.get((plan.rotation - piece.rotation) % 4):
            return turn
        if plan.column != piece.column:
            return "left" if plan.column < piece.column else "right"
        return "hard_drop"
