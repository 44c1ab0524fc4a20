"""What a benchmark plays: everything that decides its results, and nothing about how it is run."""

import hashlib
import shlex
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict

import ga
import tetris
from tetris.dealers.interface import Dealer
from tetris.dealers.registry import entry_of
from tetris.engine.chance import draw
from tetris.engine.rules import MAX_SEED, Rules, whole_number
from tetris.errors import OptionError, one_of
from tetris.game.game import Game
from tetris.modes.setup import BENCH_DEFAULTS, MODES, Seat, mode_rules
from tetris.players.bots import Player
from tetris.players.specs import LADDER, BotSpec
from tetris.storage.plugins import PluginClass, load_bot, load_dealer

MAX_GAMES, MAX_PIECES = 10**8, 10**12
_SEED_BITS = 48  # R and JavaScript keep this many.

Contestant = str | float | BotSpec | Callable[[], Any]
Contestants = Contestant | Iterable[Contestant] | Mapping[str, Contestant]
Measures = Mapping[str, Callable[[Game], float]]


class BenchDealer(NamedTuple):
    label: str  # In the results.
    name: str  # In a journal.
    make: Callable[[], Dealer] | None  # None for a built-in one.


class BenchBot(NamedTuple):
    seat: Seat
    make: Callable[[], Player] | None  # None for a built-in one.


class BenchCell(NamedTuple):
    dealer: BenchDealer
    bot: BenchBot

    @property
    def names(self) -> tuple[str, str]:
        return self.dealer.label, self.bot.seat.player

    @property
    def has_plugin(self) -> bool:
        return bool(self.dealer.make or self.bot.make)


@dataclass(frozen=True)
class BenchPlan:
    dealers: tuple[BenchDealer, ...]
    bots: tuple[BenchBot, ...]
    mode: str
    rules: Rules
    games: int
    max_pieces: int
    seed: int
    measures: Measures

    @property
    def cells(self) -> list[BenchCell]:
        return [BenchCell(dealer, bot) for dealer in self.dealers for bot in self.bots]

    @property
    def is_run(self) -> bool:
        """Whether each game starts from the one before it."""
        return MODES[self.mode].rated

    def compiles(self, cell: BenchCell) -> bool:
        """Whether whole games can be played without leaving compiled code."""
        built_in = not (cell.has_plugin or self.measures)
        return built_in and entry_of(cell.dealer.name).plain and BENCH_DEFAULTS[self.mode].compiled

    def seeds(self, games: range) -> list[int]:
        return [game_seed(self.seed, game) for game in games]

    def options(self) -> dict[str, Any]:
        return {
            "dealers": [dealer.label for dealer in self.dealers],
            "bots": [bot.seat.player for bot in self.bots],
            **{name: getattr(self, name) for name in ("mode", "games", "max_pieces", "seed")},
            **asdict(self.rules),
        }

    def command_for(self, game: int) -> str:
        """The shortest run that plays this game again."""
        again = {"games": game + 1} if self.is_run else {"games": 1, "seed": self.seeds(range(game, game + 1))[0]}
        return command_line(self.options() | again)

    def fingerprint(self) -> str:
        """It differs between any two plans whose results must not be mixed."""
        makers = [dealer.make for dealer in self.dealers] + [bot.make for bot in self.bots]
        code = [make.fingerprint() if isinstance(make, PluginClass) else repr(make) for make in makers]
        facts = [code_digest(), self.options(), [bot.seat for bot in self.bots], code]
        return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:16]


def game_seed(run_seed: int, game: int) -> int:
    """The first game has the run's own seed, so any game can be played again as a run of one."""
    return draw(run_seed, game) >> 63 - _SEED_BITS if game else run_seed


def command_line(options: Mapping[str, Any]) -> str:
    """The command that plays these `BenchPlan.options()`."""
    words = ["tetris", "bench"]
    for name, usual_entries in (("dealer", BENCH_DEFAULTS[options["mode"]].dealers), ("bot", tuple(LADDER))):
        if tuple(options[f"{name}s"]) != usual_entries:
            words += [word for entry in options[f"{name}s"] for word in (f"--{name}", entry)]
    usual = {"mode": "survival", **asdict(mode_rules(options["mode"]))}
    for name in ("mode", "games", "max_pieces", "seed", *Rules.__struct_fields__):
        if options[name] != usual.get(name):
            words += ["--no-hold"] if name == "hold" else [f"--{name.replace('_', '-')}", str(options[name])]
    return shlex.join(words)


@cache
def code_digest() -> str:
    """A checkout's code changes while its version stays."""
    folders = [Path(tetris.__file__).parent / part for part in ("engine", "players", "dealers", "game", "modes")]
    folders += [Path(ga.__file__).parent, Path(__file__).parent]
    sources = (path.read_text("utf-8") for folder in folders for path in sorted(folder.rglob("*.py")))
    return hashlib.sha256("".join([tetris.__version__, *sources]).encode()).hexdigest()[:16]


def new_plan(
    dealers: Contestants = (),
    bots: Contestants = (),
    *,
    mode: str = "survival",
    games: int | None = None,
    max_pieces: int | None = None,
    seed: int = 0,
    measures: Measures | None = None,
    **rule_changes: Any,
) -> BenchPlan:
    """A checked plan, in which whatever is left out takes the mode's default."""
    mode = one_of("mode", mode, BENCH_DEFAULTS)
    defaults = BENCH_DEFAULTS[mode]
    for name in rule_changes:
        one_of("option", name, Rules.__struct_fields__)
    chosen_dealers = [_dealer(*entry) for entry in _labelled(dealers) or _labelled(defaults.dealers)]
    chosen_bots = [_bot(*entry) for entry in _labelled(bots) or _labelled(list(LADDER))]
    for what, names in (("dealer", [d.label for d in chosen_dealers]), ("bot", [b.seat.player for b in chosen_bots])):
        if twice := [name for name in names if names.count(name) > 1]:
            raise OptionError(f"the {what} {twice[0]!r} is named twice: leave one out")
    return BenchPlan(
        tuple(chosen_dealers),
        tuple(chosen_bots),
        mode,
        mode_rules(mode, **rule_changes),
        whole_number("games", defaults.games if games is None else games, 1, MAX_GAMES),
        whole_number("max pieces", defaults.max_pieces if max_pieces is None else max_pieces, 1, MAX_PIECES),
        whole_number("seed", seed, 0, MAX_SEED),
        dict(measures or {}),
    )


def _labelled(entries: Contestants) -> list[tuple[str | None, Contestant]]:
    if isinstance(entries, Mapping):
        return [(str(label), entry) for label, entry in entries.items()]
    if isinstance(entries, str) or not isinstance(entries, Iterable):
        return [(None, entries)]
    return [(None, entry) for entry in entries]


def _dealer(label: str | None, entry: Contestant) -> BenchDealer:
    if isinstance(entry, str):
        name, make = load_dealer(entry)
        return BenchDealer(label or name, name, make)
    if not callable(entry):
        raise OptionError(f"each game needs a fresh dealer: give a name, a class or a factory, not {entry!r}")
    name = label or _name_of(entry)
    return BenchDealer(name, name, entry)


def _bot(label: str | None, entry: Contestant) -> BenchBot:
    if isinstance(entry, str | float | int):
        seat, make = load_bot(str(entry))
        return BenchBot(Seat(label or seat.player, True, seat.spec), make)
    if isinstance(entry, BotSpec):
        return BenchBot(Seat(label or _name_of(entry), True, entry), None)
    if not callable(entry):
        raise OptionError(f"each game needs a fresh bot: give a name, a class or a factory, not {entry!r}")
    return BenchBot(Seat(label or _name_of(entry), True), entry)


def _name_of(entry: object) -> str:
    return str(getattr(getattr(entry, "func", entry), "__name__", type(entry).__name__))
