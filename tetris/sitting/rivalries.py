"""Who has beaten whom, in races and versus."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tetris.sitting.words import bot_name
from tetris.storage.catalogue import SavedGame
from tetris.storage.names import name_key
from tetris.storage.profile import own_board


@dataclass
class Results:
    won: int = 0
    lost: int = 0
    drawn: int = 0
    games: list[SavedGame] = field(default_factory=list)  # Oldest first.

    @property
    def score(self) -> str:
        return f"{self.won}–{self.lost}"

    @property
    def merit(self) -> tuple[bool, int, int]:
        return bool(self.games), self.won - self.lost, self.won

    def add(self, game: SavedGame, lead: int) -> None:
        self.won, self.lost, self.drawn = self.won + (lead > 0), self.lost + (lead < 0), self.drawn + (not lead)
        self.games.append(game)


@dataclass
class Rivalry(Results):
    opponent: str = ""
    bot: bool = False


def lead(game: SavedGame, board: int, other: int) -> int:
    """Above 0 if `board` finished ahead of `other`, and below if behind. Racers who both lost go by their lines."""
    end, match = game.end, game.setup.match
    assert end and match
    if end.winner in (board, other) or len(end.results) == 2:
        return (end.winner == board) - (end.winner == other)
    return end.results[board].lines + match.head_start(board) - end.results[other].lines - match.head_start(other)


def decided(games: Iterable[SavedGame]) -> list[SavedGame]:
    """The matches that were played to their end."""
    return [game for game in games if game.setup.match and game.end and game.end.reason == "finished"]


def rivalries(player: str, games: Iterable[SavedGame]) -> list[Rivalry]:
    """One for each person, then each bot, the most played first. A script's rivals change, and so have none."""
    found: dict[tuple[bool, str], Rivalry] = {}
    for game in decided(games):
        seats, match = game.setup.seats, game.setup.match
        if match and (own := own_board(player, game.setup)) is not None:
            for board, seat in enumerate(seats[: len(seats) - match.scripted]):
                if board != own:
                    if (key := (seat.bot, name_key(seat.player))) not in found:
                        found[key] = Rivalry(opponent=bot_name(seat) if seat.bot else seat.player, bot=seat.bot)
                    found[key].add(game, lead(game, own, board))
    return sorted(found.values(), key=lambda rivalry: (rivalry.bot, -len(rivalry.games)))


def standings(games: Iterable[SavedGame]) -> list[tuple[str, Results]]:
    """Everyone who has finished a match, with their results against people: by wins less losses, then by wins."""
    table: dict[str, tuple[str, Results]] = {}
    for game in decided(games):
        people = {board: seat.player for board, seat in enumerate(game.setup.seats) if not seat.bot}
        for board, name in people.items():
            _, results = table.setdefault(name_key(name), (name, Results()))
            for other in people.keys() - {board}:
                results.add(game, lead(game, board, other))
    return sorted(table.values(), key=lambda row: row[1].merit, reverse=True)
