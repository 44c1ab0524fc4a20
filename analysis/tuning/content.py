"""The content that a bot must cope with, and playing it for an exact number of pieces."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import asdict

from tetris.dealers.names import PLAIN_DEALERS
from tetris.engine.chance import draw
from tetris.engine.rules import Rules
from tetris.game.batch import LINES, PIECES, TOPPED_OUT, play_batch
from tetris.game.game import Game
from tetris.players.bots import Bot
from tetris.players.specs import BotSpec
from tetris.storage.plugins import load_dealer


class Content(NamedTuple):
    rules: Rules
    dealer: str = "uniform"  # As typed, so that a worker process can load it.

    @property
    def compiled(self) -> bool:
        return self.dealer in PLAIN_DEALERS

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


def play_stint(content: Content, bot: BotSpec, seed: int, pieces: int, most_games: int | None = None) -> Stint:
    play = _game_player(content, bot)
    lines: list[int] = []
    top_outs, left = 0, pieces
    while left and top_outs != most_games:
        played, cleared, topped_out = play(draw(seed, len(lines)), left)
        left -= played
        top_outs += topped_out
        lines.append(cleared)
    return Stint(lines, top_outs, pieces - left)


def _game_player(content: Content, spec: BotSpec) -> Callable[[int, int], tuple[int, int, bool]]:
    """From a seed and a limit of pieces to a game's pieces, its lines, and whether it topped out."""
    dealer, make_dealer = load_dealer(content.dealer)

    def compiled(seed: int, limit: int) -> tuple[int, int, bool]:
        tally = play_batch(content.rules, dealer, spec, (seed,), limit).item(0)
        return tally[PIECES], tally[LINES], tally[TOPPED_OUT]

    def move_by_move(seed: int, limit: int) -> tuple[int, int, bool]:
        game, bot = Game(make_dealer() if make_dealer else dealer, seed, **asdict(content.rules)), Bot(spec)
        while not game.over and game.pieces < limit:
            game.play(bot.choose(game.view))
        return game.pieces, game.lines, game.over

    return compiled if content.compiled else move_by_move
