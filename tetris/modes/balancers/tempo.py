"""Tempo: avoiding boredom and frustration in solo play, by keeping the falling speed at the player's own pace."""

from tetris.engine.limits import clamp
from tetris.game.handling import MAX_SPEED, MIN_SPEED, row_time
from tetris.game.records import Locked
from tetris.modes.balancers.behaviours import Behaviour

# The stimulus is the share of the well that a piece falls before the player has aimed it. Steps are in speed.
avoid_boredom = Behaviour(threshold=0.10, full_at=0.03, step=0.15)
avoid_frustration = Behaviour(threshold=0.20, full_at=1.0, step=-1.0)

SLOW_REACTION = 3000  # Milliseconds. A piece left alone for longer was not missed: it needed no key.
_AIMING = ("left", "right", "turn_left", "turn_right", "half_turn", "hold")


def next_speed(speed: float, locked: Locked, height: int) -> float:
    fallen = aiming_time(locked) / row_time(speed) / height
    return round(clamp(speed + avoid_boredom(fallen) + avoid_frustration(fallen), MIN_SPEED, MAX_SPEED), 3)


def aiming_time(locked: Locked) -> int:
    """Until the last key that aimed the piece. Watching it fall after that is no sign of being slow."""
    presses = [(time, action) for time, action, pressed in locked.inputs if pressed]
    if aimed := [time for time, action in presses if action in _AIMING]:
        return aimed[-1]
    return presses[0][0] if presses else min(locked.time - locked.spawned, SLOW_REACTION)
