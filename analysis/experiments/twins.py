"""Whether a twin plays like its source.

Each source plays survival, and its twin is fitted to those moves. Both then play fresh games under `bag`.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from analysis.estimate_text import as_number, as_percent
from analysis.estimates import Estimate, GameLengths, ratio_estimate
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, between
from analysis.experiments.support.strangers import BlindSpot, Glancer
from tetris.cli.tables import TextTable, Value
from tetris.engine.chance import draw
from tetris.game.game import Game
from tetris.modes.registry import open_session, play_out
from tetris.modes.session import Plugins
from tetris.modes.setup import Seat, new_setup
from tetris.players.bots import Bot, Player
from tetris.players.specs import BOTS
from tetris.players.twin import TYPICAL
from tetris.storage.past_play import PlayedBoard
from tetris.storage.twins import player_moves

SOURCES: dict[str, Callable[[], Player]] = {
    **{
        name: partial(Bot, BOTS[name]) for name in ("person-2", "person-6", "person-8", "person-10", "novice", "expert")
    },
    # No bot file can describe these two.
    "careless with J and L": partial(BlindSpot, BOTS["person-8"], "JL"),
    "glancing": partial(Glancer, 0.8),
}
SEEN_GAMES, SEEN_PIECES = 3, 400
HEIGHT, PIECE_CAP = 12, 2000  # In a low well, strong players' games end too.


class PlainGame(NamedTuple):
    pieces: int
    topped_out: bool
    holed: int  # Pieces that added a hole.


def twin_of(source: str, seed: int) -> Bot:
    games = []
    for game in range(SEEN_GAMES):
        seats = (Seat(source, bot=True),)
        setup = new_setup("survival", seats, seed=draw(seed + 1, game), timed=False, piece_limit=SEEN_PIECES)
        games.append(PlayedBoard(setup, 0, list(play_out(open_session(setup, Plugins(bots={0: SOURCES[source]}))))))
    return Bot(player_moves(games, source).twin())


def plain_game(player: Player, seed: int) -> PlainGame:
    game, holes, holed = Game("bag", seed, height=HEIGHT), 0, 0
    while not game.over and game.pieces < PIECE_CAP:
        locked = game.play(player.choose(game.view))
        holed, holes = holed + (locked.holes > holes), locked.holes
    return PlainGame(game.pieces, game.over, holed)


def run(options: ExperimentOptions) -> Findings:
    cells: dict[tuple[str, str], tuple[Player]] = {("a typical person", "source"): (Bot(TYPICAL),)}
    for name, make in SOURCES.items():
        cells |= {(name, "source"): (make(),), (name, "twin"): (twin_of(name, options.seed),)}
    games = options.run_cells(plain_game, cells, "Games")
    holes = {cell: ratio_estimate([g.holed for g in gs], [g.pieces for g in gs]) for cell, gs in games.items()}
    rows: list[dict[str, Value]] = [
        {
            "player": f"{name}: twin" if role == "twin" else name,
            "median pieces": as_number(_median(played)),
            "pieces that add a hole": as_percent(holes[name, role], 1),
        }
        for (name, role), played in games.items()
    ]
    claims = []
    for name in SOURCES:
        length = ratio_estimate(*([game.pieces for game in games[name, role]] for role in ("twin", "source")))
        holed = holes[name, "twin"].value / holes[name, "source"].value
        claims.append(Claim(f"{name}: the twin's mean length, over the source's", length, between(0.67, 1.5)))
        claims.append(Claim(f"{name}: the twin's rate of holes, over the source's", holed, between(0.8, 1.25)))
    return Findings(claims, [TextTable(f"Under bag, in a well {HEIGHT} rows high", rows)])


def _median(games: list[PlainGame]) -> Estimate:
    return GameLengths([game.pieces for game in games], [game.topped_out for game in games]).median()
