"""Everything that decides a game before its first move. A journal's header keeps it."""

import secrets
from typing import Annotated, Any, Literal, cast, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict

from tetris.engine.rules import MAX_SEED, Rules
from tetris.errors import one_of
from tetris.game.handling import Handling, Speed
from tetris.modes.levels import Rating
from tetris.players.model import PlayerModel
from tetris.players.specs import BotSpec

Mode = Literal["stages", "survival", "flow", "marathon", "sprint"]
MODES: tuple[Mode, ...] = get_args(Mode)
STANDARD_MODES = ("marathon", "sprint")  # The usual games: nothing in them adapts.

_STANDARD_RULES = Rules(width=10, height=20, preview=5)
_MODE_RULES = {"flow": Rules(target=0), "marathon": _STANDARD_RULES, "sprint": _STANDARD_RULES}


class Seat(Struct, frozen=True):
    """Who plays one board."""

    player: str
    bot: bool = False
    spec: BotSpec | None = None  # A bot without one is a plug-in.
    model: PlayerModel = PlayerModel()
    handling: Handling = Handling()


class Trial(Struct, frozen=True):
    """A game's place in a study."""

    study: str
    condition: str
    order: int  # From 1; 0 is the practice game.


class Setup(Struct, frozen=True):
    mode: Mode
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    rules: Rules
    dealer: str
    seats: Annotated[tuple[Seat, ...], Meta(min_length=1, max_length=7)]
    timed: bool = True  # Without a clock, bots play whole moves and nothing falls.
    speed: Speed = 1.0
    rating: Rating = Rating()  # Stages only.
    time_limit: int | None = None  # Milliseconds.
    piece_limit: int | None = None
    trial: Trial | None = None


def mode_rules(mode: str, **options: Any) -> Rules:
    """A mode's own rules, changed by the options that are not None."""
    chosen = {name: value for name, value in options.items() if value is not None}
    return Rules(**{**asdict(_MODE_RULES.get(mode, Rules())), **chosen})


def new_setup(
    mode: str,
    seats: tuple[Seat, ...],
    dealer: str | None = None,
    seed: int | None = None,
    rules: Rules | None = None,
    **fields: Any,
) -> Setup:
    """A setup in which whatever is None takes the mode's default, and the seed is fresh."""
    mode = one_of("mode", mode, MODES)
    return Setup(
        cast(Mode, mode),
        secrets.randbits(32) if seed is None else seed,
        rules or mode_rules(mode),
        dealer or ("bag" if mode in STANDARD_MODES else "cyclic"),
        seats,
        **fields,
    )
