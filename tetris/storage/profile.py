"""What a player's saved games say about them: their level, their records, and what the dealer has learned."""

from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from tetris.engine.rules import Rules
from tetris.modes.levels import Rating
from tetris.modes.setup import Setup
from tetris.players.model import PlayerModel
from tetris.storage.catalogue import Entry

USUAL_PACE = 0.5  # Pieces a second, until a player has shown their own.
_PACE_GAMES = 10
_PACE_PIECES = 20  # Fewer than these say little.


class Contest(NamedTuple):
    """Games can be compared only if all of this is the same."""

    mode: str
    dealer: str
    rules: Rules
    speed: float

    @classmethod
    def of(cls, setup: Setup) -> "Contest":
        return cls(setup.mode, setup.dealer, setup.rules, setup.speed)


def merit(entry: Entry) -> tuple[int, ...] | None:
    """What a record is judged by, higher being better; None for a game that can set none."""
    if not entry.end or not entry.pieces or len(entry.setup.seats) > 1:
        return None
    finished = entry.end.reason == "finished"
    return {
        "stages": (entry.setup.rating.level, entry.score) if finished else None,
        "sprint": (-entry.time,) if finished else None,
        "survival": (entry.pieces,),
        "flow": (entry.lines,),
        "marathon": (entry.score,),
    }.get(entry.setup.mode)


def people(entries: Iterable[Entry]) -> list[str]:
    """Everyone who has played, in the order of their first games."""
    seats = (seat for entry in entries if not entry.setup.trial for seat in entry.setup.seats if not seat.bot)
    return list({seat.player.casefold(): seat.player for seat in seats}.values())


def _latest_rating(stages: list[Entry]) -> Rating:
    """That of the last stage to end, which after a resume is not the last to start.

    Copying a folder changes its files' times, so they decide only among the stages that no later one built on.
    """
    built_on, open_ends = set(), []
    for stage in reversed(stages):
        if stage.end and stage.end.rating and stage.end.rating not in built_on:
            open_ends.append((stage.stamp[1], stage.end.rating))
        built_on.add(stage.setup.rating)
    return max(open_ends, key=itemgetter(0))[1] if open_ends else Rating()


class Profile:
    """Bots that they watched and games in a study are not a player's own."""

    def __init__(self, name: str, entries: Iterable[Entry] = ()) -> None:
        self.name = name
        self.games: list[Entry] = []
        self.stages: list[Entry] = []  # Those that were won or lost.
        self.records: dict[Contest, Entry] = {}
        self.model = PlayerModel()
        self.unfinished: Entry | None = None  # The latest.
        self.pieces = self.lines = self.time = 0
        folded = name.casefold()
        for entry in entries:
            for board, seat in enumerate(entry.setup.seats):
                if not seat.bot and not entry.setup.trial and seat.player.casefold() == folded:
                    self._add(entry, board)
                    break
        self.rating = _latest_rating(self.stages)

    @property
    def pace(self) -> float:
        """Pieces a second, lately."""
        recent = [
            game for game in self.games[-_PACE_GAMES:] if game.pieces >= _PACE_PIECES and len(game.setup.seats) == 1
        ]
        time = sum(game.time for game in recent)
        return 1000 * sum(game.pieces for game in recent) / time if time else USUAL_PACE

    def _add(self, entry: Entry, board: int) -> None:
        self.games.append(entry)
        totals = entry.end.results[board] if entry.end else entry
        self.pieces += totals.pieces
        self.lines += totals.lines
        self.time += entry.time
        if not entry.end:
            self.unfinished = entry
            return
        self.model = entry.end.results[board].model
        if entry.end.rating and entry.end.rating != entry.setup.rating:
            self.stages.append(entry)
        if earned := merit(entry):
            best = self.records.get(contest := Contest.of(entry.setup))
            if not best or earned > (merit(best) or ()):
                self.records[contest] = entry
