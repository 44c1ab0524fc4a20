"""Everything that decides a game before its first move. A journal's header keeps it."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, force_setattr

from tetris.engine.rules import MAX_SEED, Rules, whole_number
from tetris.errors import OptionError, one_of
from tetris.game.conventions import Conventions
from tetris.game.handling import Handling, Speed
from tetris.modes.classifier import SHIPPED, Classifier
from tetris.modes.form import Form
from tetris.modes.levels import Rating
from tetris.modes.mode import MatchMode
from tetris.modes.playable import find_modes
from tetris.modes.protocol import Protocol
from tetris.modes.script import Script
from tetris.players.model import PlayerModel
from tetris.players.specs import BotSpec

MODES = find_modes()
DEFAULT_MODE = "stages"
MATCH_MODES = {name: mode for name, mode in MODES.items() if isinstance(mode, MatchMode)}
BALANCINGS = {name: mode.balancings for name, mode in MATCH_MODES.items()}
BENCH_DEFAULTS = {name: mode.bench for name, mode in MODES.items() if mode.bench}
MAX_GOAL = 1000
MAX_SEATS = 7


class Seat(Struct, frozen=True):
    """Who plays one board."""

    player: str
    bot: bool = False
    spec: BotSpec | None = None  # A bot without one is a plug-in.
    model: PlayerModel = PlayerModel()
    handling: Handling = Handling()
    form: Form = Form()  # From the player's earlier games, in a match.

    @property
    def pace(self) -> float:
        """A bot's pieces a second."""
        return (self.spec or BotSpec()).pace


class Trial(Struct, frozen=True):
    """A game's place in a study."""

    study: str
    condition: str
    order: int  # From 1; 0 is the practice game.
    design: str = ""  # A digest of the whole study. Journals of version 0.1.0 have none, and no protocol.
    protocol: Protocol | None = None


class Match(Struct, frozen=True):
    """What a race or a versus match adds to a setup."""

    balancing: str
    goal: int  # Lines of a race; rounds to win in versus.
    script: Script | None = None
    scripted: int = 0  # How many seats, the last ones, follow the script.
    evens_pace: bool = False  # Garbage is weighed by the players' paces too. Journals of version 0.1.0 lack this.
    head_starts: tuple[int, ...] = ()  # By board, in the goal's unit. Boards past the end have none.
    handicaps: tuple[int, ...] = ()  # Likewise, in versus: rows of garbage at the start of each round.

    def head_start(self, board: int) -> int:
        return sum(self.head_starts[board : board + 1])

    def handicap(self, board: int) -> int:
        return sum(self.handicaps[board : board + 1])


class Setup(Struct, frozen=True, gc=False):
    mode: str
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
    conventions: Conventions = Conventions()

    def __post_init__(self) -> None:
        force_setattr(self, "mode", one_of("mode", self.mode, MODES))
        force_setattr(self, "tempo", self.tempo and self.timed and MODES[self.mode].adapts and not self.trial)
        if self.mode in MATCH_MODES:
            self._check_match(MATCH_MODES[self.mode])
        elif self.match or len(self.seats) != 1:
            raise OptionError(f"{self.mode} is for one player: choose {' or '.join(MATCH_MODES)} for a match")

    @property
    def time_digits(self) -> int:
        return MODES[self.mode].time_digits

    def _check_match(self, mode: MatchMode) -> None:
        match, seats = self.match, len(self.seats)
        if not match or not self.timed:
            raise OptionError(f"{self.mode} is a match, played against the clock: start it with `tetris play`")
        if match.balancing not in mode.balancings:
            raise OptionError(f"unknown balancing {match.balancing!r}: choose from {', '.join(mode.balancings)}")
        whole_number(f"{mode.unit}s", match.goal, 1, MAX_GOAL)
        if mode.duel and seats != 2:
            raise OptionError(f"{self.mode} is for two players, not {seats}")
        if not 1 <= seats <= MAX_SEATS:
            raise OptionError(f"{self.mode} is for 1 to {MAX_SEATS} racers, not {seats}")
        if max(len(match.head_starts), len(match.handicaps)) > seats:
            raise OptionError(f"give at most one head start and one handicap for each of the {seats} boards")
        for head_start in match.head_starts:
            whole_number(f"a head start in {mode.unit}s", head_start, 0, match.goal - 1)
        for handicap in match.handicaps:
            whole_number(f"a handicap in {self.mode}", handicap, 0, mode.most_handicap(self.rules))
        roles = len(match.script.roles()) if match.script and not mode.duel else 0
        whole_number("the number of scripted rivals", match.scripted, 0, min(roles, seats - 1))
        if not all(seat.bot and seat.spec for seat in self.seats[seats - match.scripted :]):
            raise OptionError("only built-in bots can follow a race script")


def mode_rules(mode: str, **options: Any) -> Rules:
    """A mode's own rules, changed by the options that are not None."""
    chosen = {name: value for name, value in options.items() if value is not None}
    return Rules(**{**asdict(MODES[one_of("mode", mode, MODES)].rules), **chosen})


def new_setup(
    mode: str,
    seats: tuple[Seat, ...],
    dealer: str | None = None,
    seed: int | None = None,
    rules: Rules | None = None,
    **fields: Any,
) -> Setup:
    """A setup in which whatever is None takes the mode's default, and the seed is fresh."""
    chosen = MODES[mode := one_of("mode", mode, MODES)]
    if isinstance(chosen, MatchMode):
        match = fields.setdefault("match", Match(next(iter(chosen.balancings)), chosen.usual_goal))
        dealer = dealer or (None if match and match.balancing in chosen.dealt_balancings else "bag")
    fields.setdefault("time_limit", chosen.time_limit)
    seed = chosen.new_seed() if seed is None else seed
    return Setup(mode, seed, rules or chosen.rules, dealer or chosen.dealer, seats, **fields)
