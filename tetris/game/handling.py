"""How a player's keys repeat, and how fast pieces fall."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MIN_SPEED, MAX_SPEED = 1, 20
LOCK_DELAY = 500
LOCK_RESTARTS = 15
HARD_DROP_GUARD = 120  # Milliseconds after a piece locks by itself in which hard drop is ignored.

Speed = Annotated[float, Meta(ge=MIN_SPEED, le=MAX_SPEED)]
# Which keys that are down act on a piece as it appears: none, those pressed while it was awaited, or all.
Early = Literal["off", "waiting", "always"]


class Handling(Struct, frozen=True, forbid_unknown_fields=True):
    auto_shift: Annotated[int, Meta(ge=0, le=1000)] = 167  # Milliseconds before a held key repeats.
    repeat: Annotated[int, Meta(ge=0, le=500)] = 33  # Between repeats; 0 slides to the wall at once.
    soft_drop: Annotated[int, Meta(ge=0, le=100)] = 20  # Times gravity; 0 drops to the floor at once.
    recharge: bool = False  # Whether a still-held direction waits again when the other is released.
    cut: Annotated[int, Meta(ge=0, le=500)] = 0  # Milliseconds for which a turn or a new piece stops the auto-shift.
    early_turn: Early = "off"
    early_hold: Early = "off"


def row_time(speed: float) -> float:
    """Milliseconds that a piece takes to fall one row."""
    return float(1000 * (0.8 - 0.007 * (speed - 1)) ** (speed - 1))
