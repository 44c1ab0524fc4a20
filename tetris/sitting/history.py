"""A player's games, in the groups that Progress lists."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple

from msgspec.structs import asdict

from tetris.game.counts import Counts
from tetris.modes.mode import MatchMode, Mode, Ranking
from tetris.modes.setup import MODES
from tetris.sitting import words
from tetris.storage.catalogue import SavedGame
from tetris.storage.profile import Category, Profile, is_restart, merit

TOP = 10
TREND_GAMES = 40
TREND_PIECES = 20  # A shorter game says too little.


class Trend(NamedTuple):
    name: str
    of: Callable[[SavedGame, Counts], float | None]
    form: str
    top: float | None = None  # Of its scale, where that is fixed.


TRENDS = (
    Trend("Pieces a second", lambda game, counts: counts.pieces_a_second(game.time), "{:.2f}"),
    Trend("Holes in the stack", lambda game, counts: counts.mean_holes, "{:.1f}"),
    Trend("Finesse", lambda game, counts: None if counts.finesse is None else 100 * counts.finesse, "{:.0f}%", 100),
)


class Listed(NamedTuple):
    game: SavedGame
    result: str


@dataclass
class GameGroup:
    """Games that can be compared. Its lists are made only when asked for, so that Progress opens at once."""

    mode: Mode
    title: str
    rules: str
    games: list[SavedGame]  # Oldest first.
    best: SavedGame | None = None

    @property
    def summary(self) -> str:
        return words.achievement(self.best) if self.best else words.counted(len(self.games), "game")

    @cached_property
    def top_tens(self) -> dict[str, list[Listed]]:
        rankings = {} if isinstance(self.mode, MatchMode) else self.mode.rankings()
        return {title: self._top_ten(ranking) for title, ranking in rankings.items()}

    @cached_property
    def latest(self) -> list[SavedGame]:
        """Newest first."""
        return [game for game in reversed(self.games) if not is_restart(game)]

    @cached_property
    def trend_games(self) -> list[SavedGame]:
        return [game for game in self.latest if game.pieces >= TREND_PIECES][:TREND_GAMES][::-1]

    def _top_ten(self, ranking: Ranking) -> list[Listed]:
        """Of equals the earlier comes first, as with a record."""
        tallies = ((game, game.end.tally(game.setup)) for game in self.games if game.end and game.pieces)
        ranked = ((earned, game, tally) for game, tally in tallies if (earned := ranking.merit(tally)))
        return [
            Listed(game, ranking.achievement(tally)) for _, game, tally in nlargest(TOP, ranked, key=lambda row: row[0])
        ]


def game_groups(profile: Profile) -> list[GameGroup]:
    """One for each solo mode, dealer and set of rules, and one for each kind of match."""
    groups: dict[object, GameGroup] = {}
    for category, games in sorted(profile.played.items(), key=lambda played: played[0].dealer):
        if isinstance(mode := MODES[category.mode], MatchMode):
            group = groups.setdefault(mode, GameGroup(mode, mode.title, "Under any rules", []))
            group.games = sorted(group.games + games, key=SavedGame.order) if group.games else games
        else:
            rules = f"{category.dealer} · {words.rules_line(category.rules, category.speed)}"
            groups[category] = GameGroup(mode, _title(category), rules, games)
    for category, record in profile.records.items():
        group = groups[category._replace(edition="")]
        group.best = max(group.best or record, record, key=lambda game: merit(game) or ())
    return sorted(groups.values(), key=lambda group: group.mode.menu_place)


def _title(category: Category) -> str:
    """With the plainest thing that sets it apart from the mode's usual game."""
    mode, rules = MODES[category.mode], category.rules
    presets = [name for name, changes in mode.presets.items() if changes.items() <= asdict(rules).items()]
    marks = [f"{rules.width}×{rules.height}"] * ((rules.width, rules.height) != (mode.rules.width, mode.rules.height))
    marks += [category.dealer] * (category.dealer != mode.dealer) + [f"speed {category.speed:g}"] * (
        category.speed != 1
    )
    marks += [words.counted(rules.preview, "preview")] * (rules.preview != mode.rules.preview)
    return " · ".join([", ".join([mode.title, *presets[:1]]), *marks[:1]])
