"""A bot under a clock: it thinks, then presses the keys that a person would, so gravity can rush it."""

from functools import cached_property, lru_cache
from math import inf

from msgspec import ValidationError, convert
from msgspec.structs import replace

from tetris.engine.limits import clamp
from tetris.engine.view import Move, check_inside
from tetris.errors import PluginError
from tetris.game.falling import Falling
from tetris.game.handling import row_time
from tetris.game.live import LiveGame
from tetris.game.records import Action
from tetris.players.bots import Bot, Player
from tetris.players.specs import BotSpec

THINKING_SHARE = 0.5  # Of the time for a piece; the rest goes on keys.
KEYS_A_PIECE = 4.7  # On average, for the ladder's bots in the usual well.
REFLEX = 250  # Milliseconds. No hurry makes it think for less than this.
MOST_HURRY = 0.5  # The share of its time for a piece that a bot can save.
RUSHED_NOISE = 0.6  # Its noise grows by this share when it saves all that it can.
_TURNS: dict[int, Action] = {1: "turn_right", 2: "turn_right", 3: "turn_left"}


@lru_cache(maxsize=1024)
def bot_of(spec: BotSpec, hurry: float = 0.0) -> Bot:
    """A bot keeps no state, so one serves every board. `hurry` runs from 0 to 1."""
    factor, change = 1 + RUSHED_NOISE * hurry, spec.change
    return Bot(replace(spec, noise=spec.noise * factor, change=change and replace(change, noise=change.noise * factor)))


class Pilot:
    def __init__(self, live: LiveGame, bot: Player, pace: float) -> None:
        """`pace` is in pieces a second, for a bot that states none. It and `bot` may be changed between pieces."""
        self._live, self.bot, self._given_pace = live, bot, pace
        self._plan: Move | None = None
        self._planned_for = self._timed_for = (-1, -1)
        self._next_key = self._key_time = 0
        self._hurry = 0.0

    @cached_property
    def own_pace(self) -> float:
        stated = getattr(self.bot, "pace", self._given_pace)
        try:
            return convert({"pace": float(stated) if isinstance(stated, float) else stated}, BotSpec).pace
        except ValidationError:
            name = type(self.bot).__name__
            raise PluginError(f"{name}.pace must be from 0.05 to 20 pieces a second, not {stated!r}") from None

    @cached_property
    def pace(self) -> float:
        return self.own_pace

    @property
    def due(self) -> float:
        """When it next presses a key."""
        live = self._live
        if not live.falling or live.game.over:
            return inf
        if self._timed_for != (piece := (live.game.pieces, live.spawned)):
            self._timed_for = piece
            self._take_time()
        return self._next_key

    def act(self, now: int) -> None:
        """Tap one key."""
        live, game = self._live, self._live.game
        if self._planned_for != (game.pieces, live.spawned):
            bot = bot_of(self.bot.spec, self._hurry) if self._hurry and type(self.bot) is Bot else self.bot
            self._planned_for, self._plan = (game.pieces, live.spawned), bot.choose(game.view)
            check_inside(game.columns, self._plan)
        self._next_key = now + self._key_time
        before = live.falling
        action = self._key(self._plan, before) if self._plan and before else "hard_drop"
        live.press(now, action)
        if action in ("left", "right"):
            live.press(now, action, pressed=False)
        if live.falling == before and action != "hold":
            self._plan = None  # The way is blocked: the piece goes down where it is.

    def _take_time(self) -> None:
        """If the piece would reach the stack too soon, it hurries, and chooses the worse for it."""
        live, usual = self._live, 1000 / self.pace
        fall = (live.game.rules.height + 1 - live.game.stack_height) * row_time(live.speed)
        taken = clamp(fall, min(max((1 - MOST_HURRY) * usual, REFLEX / THINKING_SHARE), usual), usual)
        self._hurry = round(min((1 - fall / usual) / MOST_HURRY, 1), 1) if fall < usual else 0.0
        self._key_time = max(1, round(taken * (1 - THINKING_SHARE) / KEYS_A_PIECE))
        self._next_key = live.spawned + round(taken * THINKING_SHARE) + self._key_time

    def _key(self, plan: Move, piece: Falling) -> Action:
        if plan.hold and self._live.game.can_hold:
            return "hold"
        if turn := _TURNS.get((plan.rotation - piece.rotation) % 4):
            return turn
        if plan.column != piece.column:
            return "left" if plan.column < piece.column else "right"
        return "hard_drop"
