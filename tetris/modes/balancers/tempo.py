"""Tempo: avoiding boredom and frustration in solo play, by keeping the falling speed at the player's own pace."""

from tetris.engine.limits import clamp
from tetris.engine.view import View
from tetris.game.handling import MAX_SPEED, MIN_SPEED, row_time
from tetris.game.records import Locked
from tetris.modes.balancers.behaviours import Behaviour

# The stimulus is the share of the room above the stack that a piece falls before it is aimed. Steps are in speed.
avoid_boredom = Behaviour(threshold=0.13, full_at=0.04, step=0.15)
avoid_frustration = Behaviour(threshold=0.30, full_at=1.2, step=-1.0)

HIGH_STACK = 0.6  # Of the well. Above this, or under strong help, a quick player is hurried and not bored.
STRONG_HELP = -0.8
LEAST_ROOM = 4  # Rows.
SLOW_REACTION = 3000  # Milliseconds. A piece left alone for longer was not missed: it needed no key.
_AIMING = ("left", "right", "turn_left", "turn_right", "half_turn", "hold")


def next_speed(speed: float, locked: Locked, game: View) -> float:
    height = game.rules.height
    fallen = aiming_time(locked) / row_time(speed) / max(height - locked.height, LEAST_ROOM)
    struggling = locked.height > HIGH_STACK * height or needs_help(locked.pressure, game)
    step = avoid_frustration(fallen) + (0.0 if struggling else avoid_boredom(fallen))
    return round(clamp(speed + step, MIN_SPEED, MAX_SPEED), 3)


def needs_help(earlier: float, game: View) -> bool:
    """Whether either of the last two deals helped strongly, or as much as the level lets it."""
    pressure = min(earlier, game.pressure)
    return pressure < 0 and pressure <= max(STRONG_HELP, game.band[0])


def aiming_time(locked: Locked) -> int:
    """Until the last key that aimed the piece. Watching it fall after that is no sign of being slow."""
    presses = [(time, action) for time, action, pressed in locked.inputs if pressed]
    if aimed := [time for time, action in presses if action in _AIMING]:
        return aimed[-1]
    return presses[0][0] if presses else min(locked.time - locked.spawned, SLOW_REACTION)
