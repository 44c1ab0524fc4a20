"""What a player's saved games say about them: their levels, their records, and what the dealer has learned."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tetris.engine.rules import Rules
from tetris.modes.levels import FREE_RESTART, Rating
from tetris.modes.setup import DEFAULT_MODE, MODES, Seat, Setup, mode_rules, new_setup
from tetris.players.model import PlayerModel
from tetris.storage.catalogue import SavedGame
from tetris.storage.names import name_key
from tetris.storage.settings import PlaySettings

USUAL_PACE = 0.5  # Pieces a second, until a player has shown their own.
_PACE_GAMES = 10
_PACE_PIECES = 20  # Fewer than these say little.


class Category(NamedTuple):
    """Games share a record and a level only if all of this is the same."""

    mode: str
    dealer: str
    rules: Rules
    speed: float
    edition: str

    @classmethod
    def of(cls, setup: Setup) -> "Category":
        return cls(setup.mode, setup.dealer, setup.rules, setup.speed, MODES[setup.mode].edition(setup))


def merit(entry: SavedGame) -> tuple[int, ...] | None:
    return MODES[entry.setup.mode].merit(entry.end.tally(entry.setup)) if entry.end and entry.pieces else None


def own_board(person: str, setup: Setup) -> int | None:
    for board, seat in enumerate(setup.seats):
        if not seat.bot and (seat.player == person or name_key(seat.player) == name_key(person)):
            return board
    return None


def people(entries: Iterable[SavedGame]) -> list[str]:
    """Everyone who has played, in the order of their first games."""
    seats = (seat for entry in entries for seat in entry.setup.seats if not seat.bot)
    return list({name_key(seat.player): seat.player for seat in seats}.values())


def _rating_left(game: SavedGame) -> Rating:
    return (game.end and game.end.rating) or game.setup.rating


def _lateness(game: SavedGame) -> tuple[int, bool]:
    """Each result adds one to a rating's count of games, so the highest count is the latest, whatever the clock."""
    return _rating_left(game).games, bool(game.answered_rating)


def _moved_level(game: SavedGame) -> bool:
    return bool(game.end) and _rating_left(game) != ((game.end and game.end.moved) or game.setup.rating)


def _before_levels_by_rules(game: SavedGame) -> bool:
    """Version 0.1.0 kept one level for all rules, so its results count under each."""
    return not (game.number or (game.end and game.end.moved))


def is_restart(game: SavedGame) -> bool:
    """Whether it was given up at no cost, and either early or with nothing to show."""
    if not game.end or game.end.reason != "abandoned" or _moved_level(game):
        return False
    return game.pieces <= FREE_RESTART or not merit(game)


@dataclass
class _Series:
    """Ended games that differ in nothing but their editions."""

    games: list[SavedGame] = field(default_factory=list)
    best: dict[str, tuple[tuple[int, ...], SavedGame]] = field(default_factory=dict)  # By edition.


class Profile:
    """Bots that they watched are not a player's own games."""

    def __init__(
        self,
        name: str,
        entries: Iterable[SavedGame] = (),
        settings: PlaySettings = PlaySettings(),  # noqa: B008
        start: Rating = Rating(),  # noqa: B008
    ) -> None:
        """`start` is the rating wherever they have played no stage yet."""
        self.name, self._start = name, start
        self.games: list[SavedGame] = []
        self._ended: defaultdict[tuple[str, str, Rules, float], _Series] = defaultdict(_Series)
        self._ratings: dict[Category, Rating] = {}
        self._stages: list[SavedGame] = []
        self.model = PlayerModel()
        self.unfinished: SavedGame | None = None  # The latest.
        self.pieces = self.lines = self.time = 0
        for entry in entries:
            if (board := own_board(name, entry.setup)) is not None:
                self._add(entry, board)
        # `played` lists all of a mode's editions together, under the edition "".
        self.played = {Category(*terms, ""): series.games for terms, series in self._ended.items()}
        self.records = {
            Category(*terms, edition): game
            for terms, series in self._ended.items()
            for edition, (_, game) in series.best.items()
        }
        rules = mode_rules(DEFAULT_MODE, **settings.rule_changes(MODES[DEFAULT_MODE]))
        usual = Category.of(new_setup(DEFAULT_MODE, (Seat(name),), rules=rules, speed=settings.speed))
        # These two are for the game that the settings give. The stages are those won or lost, as they ended.
        rated = self._rated(usual)
        self.rating = self._ratings[usual] = self._latest_rating(rated)
        self.stages = sorted(filter(_moved_level, rated), key=lambda game: _rating_left(game).games)

    def rating_in(self, category: Category) -> Rating:
        if category not in self._ratings:
            self._ratings[category] = self._latest_rating(self._rated(category))
        return self._ratings[category]

    def _latest_rating(self, rated: list[SavedGame]) -> Rating:
        latest = max(reversed(rated), key=_lateness, default=None)
        return (latest.answered_rating or _rating_left(latest)) if latest else self._start

    @property
    def pace(self) -> float:
        """Pieces a second, lately."""
        recent = [
            game for game in self.games[-_PACE_GAMES:] if game.pieces >= _PACE_PIECES and len(game.setup.seats) == 1
        ]
        time = sum(game.time for game in recent)
        return 1000 * sum(game.pieces for game in recent) / time if time else USUAL_PACE

    def _rated(self, category: Category) -> list[SavedGame]:
        return [
            game
            for game in self._stages
            if (_moved_level(game) if _before_levels_by_rules(game) else Category.of(game.setup) == category)
        ]

    def _add(self, entry: SavedGame, board: int) -> None:
        setup, end = entry.setup, entry.end
        mode = MODES[setup.mode]
        self.games.append(entry)
        if mode.rated:
            self._stages.append(entry)
        totals = end.results[board] if end else entry
        self.pieces += totals.pieces
        self.lines += totals.lines
        self.time += entry.time
        if not end:
            self.unfinished = entry
            return
        self.model = end.results[board].model
        if end.reason == "abandoned" and (setup.match or not entry.pieces):
            return
        series = self._ended[setup.mode, setup.dealer, setup.rules, setup.speed]
        series.games.append(entry)
        if earned := merit(entry):
            best = series.best.get(edition := mode.edition(setup))
            if not best or earned > best[0]:
                series.best[edition] = earned, entry
