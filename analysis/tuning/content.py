"""The content that a bot must cope with, and playing it for an exact number of pieces."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import NamedTuple

from msgspec.structs import asdict

from analysis.isolation import apart_from_caller, seed_global_generators
from tetris.dealers.interface import Dealer
from tetris.dealers.registry import entry_of
from tetris.engine.chance import draw
from tetris.engine.rules import Rules
from tetris.errors import PluginError
from tetris.game.batch import LINES, PIECES, TOPPED_OUT, play_batch
from tetris.game.game import Game
from tetris.players.bots import Bot
from tetris.players.specs import BotSpec

LONGEST_GAME = 5_000_000  # In pieces. Ctrl+C cannot stop a compiled game, so none may go on for long.


class RulesAndDealer(NamedTuple):
    rules: Rules
    dealer: str = "uniform"
    make_dealer: Callable[[], Dealer] | None = None  # For one that is not built in.

    @property
    def compiled(self) -> bool:
        return entry_of(self.dealer).plain

    def __str__(self) -> str:
        usual = asdict(Rules())
        changes = [
            f"{name} {str(value).lower()}"
            for name, value in asdict(self.rules).items()
            if value != usual[name] and name not in ("width", "height")
        ]
        return ", ".join([f"{self.rules.width}x{self.rules.height}", f"dealer {self.dealer}", *changes])


class Stint(NamedTuple):
    """Games played end to end. The last one is usually cut short, and counts as it stands."""

    lines: list[int]  # Of each game.
    top_outs: int
    pieces: int

    @property
    def mean_lines(self) -> float:
        return sum(self.lines) / len(self.lines)


def play_stint(content: RulesAndDealer, bot: BotSpec, seed: int, pieces: int, most_games: int | None = None) -> Stint:
    lines: list[int] = []
    top_outs, left = 0, pieces
    with apart_from_caller() if content.make_dealer else nullcontext():
        while left and top_outs != most_games:
            played, cleared, topped_out = _play_game(content, bot, draw(seed, len(lines)), min(left, LONGEST_GAME))
            left -= played
            top_outs += topped_out
            lines.append(cleared)
    return Stint(lines, top_outs, pieces - left)


def _play_game(content: RulesAndDealer, spec: BotSpec, seed: int, limit: int) -> tuple[int, int, bool]:
    """Its pieces, its lines, and whether it topped out."""
    if content.compiled:
        tally = play_batch(content.rules, content.dealer, spec, (seed,), limit).item(0)
        return tally[PIECES], tally[LINES], bool(tally[TOPPED_OUT])
    try:
        if content.make_dealer:
            seed_global_generators(seed)
        dealer = content.make_dealer() if content.make_dealer else content.dealer
        game, bot = Game(dealer, seed, **asdict(content.rules)), Bot(spec)
        while not game.over and game.pieces < limit:
            game.play(bot.choose(game.view))
    except (Exception, SystemExit) as error:  # A user's code may raise anything.
        if not content.make_dealer:
            raise
        raise PluginError(
            f"the dealer {content.dealer} failed ({type(error).__name__}: {error}): mend it, and try it in tetris bench"
        ) from error
    return game.pieces, game.lines, game.over
