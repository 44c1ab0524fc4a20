"""A game under a clock: gravity, auto-shift and lock delay, driven by timed inputs."""

from collections.abc import Callable, Iterable
from math import ceil, inf
from typing import cast

from tetris.game.falling import Falling
from tetris.game.game import Game, Trace
from tetris.game.handling import HARD_DROP_GUARD, LOCK_DELAY, LOCK_RESTARTS, Handling, row_time
from tetris.game.records import Action, Input, Letter, Locked

_DIRECTIONS = {"left": -1, "right": 1}
_QUARTER_TURNS = {"turn_right": 1, "half_turn": 2, "turn_left": 3}


class LiveGame:
    """Time is whole milliseconds. A timer fires only once the clock has passed it, so inputs win every tie."""

    def __init__(
        self,
        game: Game,
        handling: Handling,
        speed: float = 1.0,
        on_lock: Callable[[Locked], None] | None = None,
    ) -> None:
        self.game, self.handling, self._on_lock = game, handling, on_lock
        self.speed = speed
        self.lock_delay = LOCK_DELAY
        self.falling: Falling | None = None
        self.spawned = game.time
        self._directions: list[int] = []  # Held; the last pressed rules.
        self._charged_at: dict[int, int] = {}  # When each has been held long enough to repeat.
        self._down: dict[Action, bool] = {}  # Turn and hold keys, and whether each was pressed for the piece to come.
        self._soft = self._sliding = False
        self._shift_at = self._fall_at = self._lock_at = inf
        self._spawn_at: float = game.time
        self._guarded_until = 0
        self._inputs: list[tuple[int, Action, bool]] = []
        self._path: list[tuple[int, Letter, int, int, int]] = []
        self._drop_points = 0
        self._spawn()

    @property
    def ghost(self) -> Falling | None:
        return self.falling and self.falling.dropped(self._board)

    @property
    def due(self) -> float:
        """When the next timer fires."""
        soonest = min(self._spawn_at, self._shift_at, self._fall_at, self._lock_at)
        return inf if soonest == inf or self.game.over else ceil(soonest)

    def update(self, time: int, inputs: Iterable[Input] = ()) -> None:
        """Advance to `time`. How the calls are split makes no difference."""
        for given in sorted(inputs, key=lambda given: given.time):
            self._run_until(given.time)
            self.press(given.time, given.action, given.pressed)
        self._run_until(time)

    def wait(self, until: int) -> None:
        """Take the falling piece away, and bring it back from the top at `until`."""
        self.falling, self._spawn_at = None, until
        self._fall_at = self._lock_at = inf

    def resume(self, time: int) -> None:
        """Carry on after the game was brought up to `time` by other means, keeping any wait still to run."""
        self.game.time = time
        if time < self._spawn_at < inf or self.game.over:
            self.falling = None
        else:
            self._spawn()

    def press(self, time: int, action: Action, pressed: bool = True) -> None:
        self.game.time = now = max(time, self.game.time)
        if self._spawn_at <= now and not self.game.over:
            self._spawn()
        self._note(action, pressed)
        if action in _DIRECTIONS:
            self._steer(_DIRECTIONS[action], pressed)
        elif action == "soft_drop":
            self._set_soft_drop(pressed)
        elif action != "hard_drop":
            self._down.pop(action, None)
            if pressed:
                self._down[action] = not self.falling
                self._turn_or_hold(action)
        elif pressed and self.falling:
            self._hard_drop(self.falling)
        self._follow_held_keys()

    def keep_held(self, time: int, action: Action, since: int, first_step: bool) -> None:
        """Take up a key that went down at `since`, before play began. A direction's wait to repeat runs from then."""
        self.game.time = now = max(time, self.game.time)
        if action == "soft_drop":
            self.press(time, action)
        elif action not in _DIRECTIONS:
            self._down[action] = True
            self._act_early([action])
        if action not in _DIRECTIONS:
            return
        self._note(action, True)
        direction = _DIRECTIONS[action]
        self._directions = [held for held in self._directions if held != direction] + [direction]
        self._charged_at[direction] = charged = since + self.handling.auto_shift
        self._shift_at = max(charged, now + self.handling.repeat)
        self._sliding = self._shift_at == now
        if first_step:
            self._shift()
        self._follow_held_keys()

    def take_over(self, before: "LiveGame") -> None:
        """A new round keeps the player's handling, and the keys that they hold."""
        self.handling, self._directions, self._charged_at = before.handling, before._directions, before._charged_at
        self._soft, self._sliding, self._shift_at = before._soft, before._sliding, before._shift_at
        self._down = before._down

    def tick(self) -> None:
        """Fire the next timer."""
        self.game.time = now = max(int(self.due), self.game.time)
        if self._spawn_at <= now:
            self._spawn()
        elif self._shift_at <= now:
            self._sliding = self.handling.repeat == 0
            self._shift_at = inf if self._sliding else now + self.handling.repeat
            self._shift()
        elif self._fall_at <= now:
            self._fall_at += self._row_time()
            self._fall()
        elif self.falling:
            self._guarded_until = now + HARD_DROP_GUARD
            self._lock(self.falling)
        self._follow_held_keys()

    def _note(self, action: Action, pressed: bool) -> None:
        if self.falling:
            self._inputs.append((self.game.time - self.spawned, action, pressed))

    def _run_until(self, time: int) -> None:
        while self.due < time:
            self.tick()

    def _spawn(self) -> None:
        self.spawned, self._spawn_at = self.game.time, inf
        self._inputs, self._path, self._drop_points = [], [], 0
        self._appear()
        self._act_early(sorted(self._down, key=lambda action: action != "hold"))

    def _act_early(self, actions: Iterable[Action]) -> None:
        for action in actions if self.falling else ():
            early = self.handling.early_hold if action == "hold" else self.handling.early_turn
            if early == "always" or (early == "waiting" and self._down[action]):
                self._note(action, True)
                self._turn_or_hold(action)
            self._down[action] = False

    def _turn_or_hold(self, action: Action) -> None:
        if self.falling and action != "hold":
            self._turn(self.falling, _QUARTER_TURNS[action])
        elif self.falling and self.game.can_hold:
            self.game.hold()
            self._appear()

    def _cut_auto_shift(self) -> None:
        if self.handling.cut and self._directions:
            resumes = self.game.time + self.handling.cut
            self._shift_at, self._sliding = resumes if self._sliding else max(self._shift_at, resumes), False

    def _appear(self) -> None:
        self._board = self.game.columns
        piece = Falling.spawn(self.game.piece, self.game.rules)
        while not piece.moved(self._board, 0, 0):  # Only hold can bring one with no room, and hold never ends a game.
            piece = piece._replace(row=piece.row + 1)
        self._cut_auto_shift()
        self._lowest, self._restarts, self._deadline = piece.box_row, 0, inf
        self._fall_at = inf
        self._put(piece, kick=None)

    def _put(self, piece: Falling, kick: int | None) -> None:
        """Move the piece, and set the timers for whether it now rests or hangs."""
        now = self.game.time
        self.falling, self._kick = piece, kick
        step = (now - self.spawned, cast(Letter, piece.piece), *piece[1:])
        if self._path and self._path[-1][0] == step[0]:
            self._path.pop()
        self._path.append(step)
        if piece.box_row < self._lowest:
            self._lowest, self._restarts, self._deadline = piece.box_row, 0, inf
        if piece.moved(self._board, 0, -1):
            if self._restarts < LOCK_RESTARTS:
                self._deadline = inf  # It runs afresh from the next contact.
            self._lock_at = inf
            self._fall_at = min(self._fall_at, now + self._row_time())
        else:
            self._deadline = min(self._deadline, now + self.lock_delay)
            self._fall_at, self._lock_at = inf, self._deadline

    def _steered_to(self, piece: Falling, kick: int | None) -> None:
        if self._deadline < inf and self._restarts < LOCK_RESTARTS:
            self._restarts += 1
            self._deadline = self.game.time + self.lock_delay
        self._put(piece, kick)

    def _row_time(self) -> float:
        return row_time(self.speed) / (self.handling.soft_drop or 1 if self._soft else 1)

    def _fall(self) -> bool:
        below = self.falling and self.falling.moved(self._board, 0, -1)
        if below:
            self._drop_points += self._soft
            self._put(below, kick=None)
        return bool(below)

    def _shift(self) -> bool:
        aside = self.falling and self.falling.moved(self._board, self._directions[-1], 0)
        if aside:
            self._steered_to(aside, kick=None)
        return bool(aside)

    def _follow_held_keys(self) -> None:
        """Keys set to act at once do so again whenever the way opens. Falling comes first, so no gap is skipped."""
        while (self._soft and not self.handling.soft_drop and self._fall()) or (self._sliding and self._shift()):
            pass

    def _steer(self, direction: int, pressed: bool) -> None:
        ruled = self._directions[-1:] == [direction]
        self._directions = [held for held in self._directions if held != direction] + [direction] * pressed
        if not (pressed or ruled):
            return
        self._sliding = False
        now, handling = self.game.time, self.handling
        if pressed:
            self._shift_at = self._charged_at[direction] = now + handling.auto_shift
            self._shift()
        elif self._directions:
            delay = handling.auto_shift if handling.recharge else handling.repeat
            self._shift_at = max(now + delay, self._charged_at[self._directions[-1]])
        else:
            self._shift_at = inf

    def _set_soft_drop(self, pressed: bool) -> None:
        changed, self._soft = pressed != self._soft, pressed
        if changed and self._fall_at < inf:
            self._fall_at = self.game.time + self._row_time()
            if pressed:
                self._fall()

    def _turn(self, piece: Falling, quarter_turns: int) -> None:
        if not (turn := piece.turned(self._board, quarter_turns)):
            return
        if turn[0].box_row > piece.box_row:
            # A kick upwards spends a restart even in the air, or spinning could outrun gravity for ever.
            if self._restarts >= LOCK_RESTARTS:
                return
            self._restarts += self._deadline == inf
        self._cut_auto_shift()
        self._steered_to(*turn)

    def _hard_drop(self, piece: Falling) -> None:
        if self.game.time < self._guarded_until:
            return
        landed = piece.dropped(self._board)
        if landed != piece:
            self._drop_points += 2 * (piece.row - landed.row)
            self._put(landed, kick=None)
        self._lock(landed)

    def _lock(self, piece: Falling) -> None:
        spin = "" if self._kick is None else piece.spin(self._board, self._kick)
        trace = Trace(spin, self.speed, self._drop_points, self.spawned, tuple(self._inputs), tuple(self._path))
        self.wait(self.game.time)
        locked = self.game.lock(piece.rotation, piece.column, piece.row, trace)
        if self._on_lock:
            self._on_lock(locked)
        if self._spawn_at <= self.game.time and not self.game.over:
            self._spawn()
