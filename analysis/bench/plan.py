"""What a benchmark plays: everything that decides its results, and nothing about how it is run."""

import hashlib
import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict

import ga
import tetris
from tetris.dealers.interface import Dealer
from tetris.dealers.registry import entry_of
from tetris.engine.chance import draw
from tetris.engine.rules import Rules
from tetris.game.game import Game
from tetris.modes.script import Script
from tetris.modes.setup import BENCH_DEFAULTS, MODES, Seat, mode_rules
from tetris.parameters import spelled
from tetris.players.bots import Player
from tetris.players.specs import POPULATIONS
from tetris.storage.plugins import PluginClass

USUAL_BOTS = ("ladder", "people")
USUAL_BOTS_GAMES = 10  # They are many, and the default run should be short.
USUAL_DEALER = "usual"  # In a match, the one that `tetris play` takes for the balancing.
RULE_PREFIX, DEALER_PREFIX = "rule.", "dealer."  # They tell apart two settings of one name.
MATCH_OPTIONS = ("rival", "script", "balancing", "goal")
RIVALS_JOINED_BY = " + "
_SEED_BITS = 48  # R and JavaScript keep this many.

Measures = Mapping[str, Callable[[Game], float]]
Settings = Mapping[str, Any]  # By column: the values that a sweep gave. A parameter that a dealer lacks is absent.


class BenchBot(NamedTuple):
    seat: Seat
    make: Callable[[], Player] | None  # None for a built-in one.


class MatchTerms(NamedTuple):
    """Whom each bot meets in a race or in versus, and how."""

    rivals: tuple[BenchBot, ...]
    script_name: str | None
    script: Script | None
    balancing: str
    goal: int

    def options(self) -> dict[str, Any]:
        rivals = RIVALS_JOINED_BY.join(rival.seat.player for rival in self.rivals) or None
        return dict(zip(MATCH_OPTIONS, (rivals, self.script_name, self.balancing, self.goal), strict=True))


class BenchDealer(NamedTuple):
    """A dealer under one set of rules. In a sweep there is one for each combination of the settings that reach it."""

    label: str  # In the results.
    name: str  # In a journal, with the parameters that a sweep gave it.
    make: Callable[[], Dealer] | None  # None for a built-in one.
    rules: Rules
    match: MatchTerms | None
    settings: Settings

    @property
    def title(self) -> str:
        return title_of(self.label, self.settings)


def title_of(dealer: str, settings: Settings) -> str:
    values = ", ".join(f"{name}={spelled(value)}" for name, value in settings.items())
    return f"{dealer} ({values})" if values else dealer


class BenchCell(NamedTuple):
    dealer: BenchDealer
    bot: BenchBot

    @property
    def names(self) -> tuple[str, str]:
        return self.dealer.title, self.bot.seat.player

    @property
    def bots(self) -> tuple[BenchBot, ...]:
        """Board by board, but for the rivals of a script."""
        return self.bot, *(self.dealer.match.rivals if self.dealer.match else ())

    @property
    def has_plugin(self) -> bool:
        return bool(self.dealer.make or any(bot.make for bot in self.bots))


@dataclass(frozen=True)
class BenchPlan:
    dealers: tuple[BenchDealer, ...]
    bots: tuple[BenchBot, ...]
    mode: str
    games: int
    max_pieces: int
    seed: int
    measures: Measures
    vary: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # By the name that `--vary` takes.

    @cached_property
    def cells(self) -> list[BenchCell]:
        return [BenchCell(dealer, bot) for dealer in self.dealers for bot in self.bots]

    @property
    def is_run(self) -> bool:
        """Whether each game starts from the one before it."""
        return MODES[self.mode].rated

    @property
    def is_match(self) -> bool:
        return bool(self.dealers[0].match)

    def alone(self, cell: BenchCell) -> "BenchPlan":
        """The plain run of just that cell."""
        dealer = cell.dealer._replace(label=cell.dealer.name, settings={}) if cell.dealer.settings else cell.dealer
        return replace(self, dealers=(dealer,), bots=(cell.bot,), vary={})

    def compiles(self, cell: BenchCell) -> bool:
        """Whether whole games can be played without leaving compiled code."""
        built_in = not (cell.has_plugin or self.measures)
        return built_in and entry_of(cell.dealer.name).plain and BENCH_DEFAULTS[self.mode].compiled

    def seeds(self, games: range) -> list[int]:
        return [game_seed(self.seed, game) for game in games]

    def options(self, dealer: BenchDealer | None = None) -> dict[str, Any]:
        """An option that a sweep varies has the value of this dealer, or else of the first."""
        dealer = dealer or self.dealers[0]
        return {
            "dealers": list(dict.fromkeys(dealer.label for dealer in self.dealers)),
            "bots": [bot.seat.player for bot in self.bots],
            **{name: getattr(self, name) for name in ("mode", "games", "max_pieces", "seed")},
            **asdict(dealer.rules),
            **(dealer.match.options() if dealer.match else {}),
            **({"vary": self.vary} if self.vary else {}),
        }

    def command_for(self, game: int) -> str:
        """The shortest run that plays this game again."""
        again = {"games": game + 1} if self.is_run else {"games": 1, "seed": self.seeds(range(game, game + 1))[0]}
        return command_line(self.options() | again)

    def fingerprint(self) -> str:
        """It differs between any two plans whose results must not be mixed."""
        bots = [bot for cell in self.cells for bot in cell.bots]
        makers = dict.fromkeys([dealer.make for dealer in self.dealers] + [bot.make for bot in bots])
        code = [make.fingerprint() if isinstance(make, PluginClass) else repr(make) for make in makers]
        scripts = [dealer.match.script for dealer in self.dealers if dealer.match]
        facts = [code_digest(), self.options(), [bot.seat for bot in bots], scripts, code]
        return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:16]


def game_seed(run_seed: int, game: int) -> int:
    """The first game has the run's own seed, so any game can be played again as a run of one."""
    return draw(run_seed, game) >> 63 - _SEED_BITS if game else run_seed


def column_of(setting: str) -> str:
    """The column of the results that holds this setting of a sweep."""
    return setting.removeprefix(RULE_PREFIX)


def command_line(options: Mapping[str, Any]) -> str:
    """The command that plays these `BenchPlan.options()`."""
    words, vary = ["tetris", "bench"], options.get("vary", {})
    for option, names, usual_names in (
        ("--dealer", options["dealers"], BENCH_DEFAULTS[options["mode"]].dealers),
        ("--bot", as_populations(options["bots"]), USUAL_BOTS),
    ):
        if tuple(names) != usual_names:
            words += [word for name in names for word in (option, name)]
    for name, values in vary.items():
        words += ["--vary", f"{name}={','.join(map(spelled, values))}"]
    usual = {"mode": "survival", **asdict(mode_rules(options["mode"]))}
    for name in ("mode", *MATCH_OPTIONS, "games", "max_pieces", "seed", *Rules.__struct_fields__):
        value, option = options.get(name), name.replace("_", "-")
        if value in (None, usual.get(name)) or name in map(column_of, vary):
            continue
        if isinstance(value, bool):
            words.append(f"--{option}" if value else f"--no-{option}")
        else:
            texts = value.split(RIVALS_JOINED_BY) if name == "rival" else [str(value)]
            words += [word for text in texts for word in (f"--{option}", text)]
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    """Every shell takes double quotes. But inside them some marks are still run, which only single quotes prevent."""
    if re.fullmatch(r"[\w+=:,./-]+", word):
        return word
    return shlex.quote(word) if re.search(r'[$`"!]|\\(\\|$)', word) else f'"{word}"'


def as_populations(bots: Sequence[str]) -> list[str]:
    """The same bots, with each whole population under its one name."""
    names = list(bots)
    for population, members in POPULATIONS.items():
        for start in range(len(names)):
            if tuple(names[start : start + len(members)]) == members:
                names[start : start + len(members)] = [population]
    return names


@cache
def code_digest() -> str:
    """A checkout's code changes while its version stays."""
    folders = [Path(tetris.__file__).parent / part for part in ("engine", "players", "dealers", "game", "modes")]
    folders += [Path(ga.__file__).parent, Path(__file__).parent]
    sources = (path.read_text("utf-8") for folder in folders for path in sorted(folder.rglob("*.py")))
    return hashlib.sha256("".join([tetris.__version__, *sources]).encode()).hexdigest()[:16]
