"""The options that define a game, and what follows from them alone."""

from numbers import Integral, Real
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import force_setattr

from tetris.errors import OptionError, one_of

Fairness = Literal["normal", "bag", "none"]
FAIRNESS_LEVELS: tuple[Fairness, ...] = get_args(Fairness)

# A column is one 64-bit mask, which must also hold whatever sticks out above the well.
MAX_WIDTH, MAX_HEIGHT = 30, 40
MAX_SEED = 2**63 - 1
LIMITS = {"width": (4, MAX_WIDTH), "height": (4, MAX_HEIGHT), "preview": (0, 6), "garbage": (0, 1000)}
MAX_TARGET = 50

# A stack that reaches the top has about this share of the well blank.
BLANK_SHARE_AT_TOP_OUT = 0.2114


def whole_number(name: str, value: object, lowest: int, highest: int) -> int:
    if type(value) is int and lowest <= value <= highest:  # Much quicker, for thousands of saved games.
        return value
    if isinstance(value, bool) or not isinstance(value, Integral) or not lowest <= int(value) <= highest:
        raise OptionError(f"{name} must be a whole number from {lowest} to {highest}, not {value!r}")
    return int(value)


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    width: int = 12
    height: int = 23
    preview: int = 1
    hold: bool = True
    target: float = 4.0  # Blank density, in percent.
    fairness: Fairness = "normal"
    garbage: int = 0  # A garbage row rises after every this many pieces; 0 for never.

    def __post_init__(self) -> None:
        for name, limits in LIMITS.items():
            force_setattr(self, name, whole_number(name, getattr(self, name), *limits))
        if not isinstance(self.target, (float, Real)) or not 0 <= self.target <= MAX_TARGET:
            raise OptionError(f"target must be a percentage from 0 to {MAX_TARGET}, not {self.target!r}")
        if self.hold not in (True, False):
            raise OptionError(f"hold must be true or false, not {self.hold!r}")
        force_setattr(self, "target", float(self.target))
        force_setattr(self, "hold", bool(self.hold))
        force_setattr(self, "fairness", one_of("fairness", self.fairness, FAIRNESS_LEVELS))

    @property
    def blanks_a_piece(self) -> float:
        """How fast blanks grow when their density stays at the target."""
        return 4 * self.target / (100 - self.target)

    @property
    def par(self) -> int | None:
        """The pieces that a game on target lasts. A target of (nearly) 0 has no end in sight."""
        if self.blanks_a_piece < 1e-6:
            return None
        return max(1, round(BLANK_SHARE_AT_TOP_OUT * self.width * self.height / self.blanks_a_piece))
