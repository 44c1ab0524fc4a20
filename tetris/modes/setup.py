"""Everything that decides a game before its first move. A journal's header keeps it."""

import secrets
from typing import Annotated, Any, Literal, cast, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict, force_setattr

from tetris.engine.rules import MAX_SEED, Rules, whole_number
from tetris.errors import OptionError, one_of
from tetris.game.handling import Handling, Speed
from tetris.modes.classifier import SHIPPED, Classifier
from tetris.modes.levels import Rating
from tetris.modes.script import Script
from tetris.players.model import PlayerModel
from tetris.players.specs import BotSpec

Mode = Literal["stages", "survival", "flow", "marathon", "sprint", "race", "versus"]
MODES: tuple[Mode, ...] = get_args(Mode)
STANDARD_MODES = ("marathon", "sprint")  # The usual games: nothing in them adapts.
ADAPTIVE_MODES = ("stages", "survival", "flow")
SOLO_MODES = (*ADAPTIVE_MODES, *STANDARD_MODES)

# For each kind of match, its ways of balancing; the first is the default.
BALANCINGS = {
    "race": {
        "pieces": "every piece is chosen to keep the race close and the challenge right",
        "circuit": "easy, medium and hard segments, by the published rule",
        "rubber-band": "the leader is slowed, and trailing bots are sped up",
        "easy": "everyone gets helpful pieces",
        "medium": "everyone gets pieces that neither help nor hinder",
        "hard": "everyone gets awkward pieces",
        "none": "everyone gets the same pieces",
    },
    "versus": {
        "full": "garbage, gravity and the pieces all adapt",
        "physics": "garbage and gravity adapt; both get the same pieces",
        "none": "nothing adapts; both get the same pieces",
    },
}
MATCH_MODES = tuple(BALANCINGS)
DEALT_BALANCINGS = ("pieces", "circuit", "easy", "medium", "hard", "full")  # They work through the dealer's pressure.
DEFAULT_GOALS = {"race": 40, "versus": 3}
MAX_GOAL = 1000
MAX_SEATS = 7

_STANDARD_RULES = Rules(width=10, height=20, preview=5)
_MODE_RULES = {"flow": Rules(target=0), "marathon": _STANDARD_RULES, "sprint": _STANDARD_RULES}


class Seat(Struct, frozen=True):
    """Who plays one board."""

    player: str
    bot: bool = False
    spec: BotSpec | None = None  # A bot without one is a plug-in.
    model: PlayerModel = PlayerModel()
    handling: Handling = Handling()

    @property
    def pace(self) -> float:
        """A bot's pieces a second."""
        return (self.spec or BotSpec()).pace


class Trial(Struct, frozen=True):
    """A game's place in a study."""

    study: str
    condition: str
    order: int  # From 1; 0 is the practice game.
    design: str = ""  # A digest of the whole study. Journals of version 0.1.0 have none.


class Match(Struct, frozen=True):
    """What a race or a versus match adds to a setup."""

    balancing: str
    goal: int  # Lines of a race; rounds to win in versus.
    script: Script | None = None
    scripted: int = 0  # How many seats, the last ones, follow the script.


class Setup(Struct, frozen=True):
    mode: Mode
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    rules: Rules
    dealer: str
    seats: Annotated[tuple[Seat, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    timed: bool = True  # Without a clock, bots play whole moves and nothing falls.
    speed: Speed = 1.0
    rating: Rating = Rating()  # Stages only.
    time_limit: int | None = None  # Milliseconds.
    piece_limit: int | None = None
    trial: Trial | None = None
    tempo: bool = False  # Falling speed follows the player's pace. It reads False wherever it cannot apply.
    match: Match | None = None
    classifier: Classifier = SHIPPED

    def __post_init__(self) -> None:
        force_setattr(self, "tempo", self.tempo and self.timed and self.mode in ADAPTIVE_MODES and not self.trial)
        if self.mode in MATCH_MODES:
            self._check_match()
        elif self.match or len(self.seats) != 1:
            raise OptionError(f"{self.mode} is for one player: choose race or versus for a match")

    def _check_match(self) -> None:
        match, seats = self.match, len(self.seats)
        if not match or not self.timed:
            raise OptionError(f"{self.mode} is a match, played against the clock: start it with `tetris play`")
        if match.balancing not in BALANCINGS[self.mode]:
            raise OptionError(f"unknown balancing {match.balancing!r}: choose from {', '.join(BALANCINGS[self.mode])}")
        whole_number("lines" if self.mode == "race" else "rounds", match.goal, 1, MAX_GOAL)
        if self.mode == "versus" and seats != 2:
            raise OptionError(f"versus is for two players, not {seats}")
        if not 1 <= seats <= MAX_SEATS:
            raise OptionError(f"a race is for 1 to {MAX_SEATS} racers, not {seats}")
        roles = len(match.script.roles()) if match.script and self.mode == "race" else 0
        whole_number("the number of scripted rivals", match.scripted, 0, min(roles, seats - 1))
        if not all(seat.bot and seat.spec for seat in self.seats[seats - match.scripted :]):
            raise OptionError("only built-in bots can follow a race script")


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
    if mode in MATCH_MODES:
        fields.setdefault("match", Match(next(iter(BALANCINGS[mode])), DEFAULT_GOALS[mode]))
    match = fields.get("match")
    adapts = match.balancing in DEALT_BALANCINGS if match else mode in ADAPTIVE_MODES
    return Setup(
        cast(Mode, mode),
        secrets.randbits(32) if seed is None else seed,
        rules or mode_rules(mode),
        dealer or ("cyclic" if adapts else "bag"),
        seats,
        **fields,
    )
