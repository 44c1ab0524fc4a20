"""The daily stage's streak, and its line to share."""

from collections.abc import Iterator
from datetime import date, timedelta

from tetris.modes.setup import MODES
from tetris.storage.catalogue import SavedGame
from tetris.storage.journal import JournalSummary
from tetris.storage.profile import Profile, merit
from tetris.wording import counted


def counts_for_streak(game: SavedGame) -> bool:
    """A daily stage that was begun on its own day, and not given up."""
    mode = MODES[game.setup.mode]
    return mode.daily and mode.edition(game.setup) == game.started.date().isoformat() and bool(merit(game))


def streak(profile: Profile, day: date | None = None) -> int:
    """The days in a row up to `day`, by default today. That day itself may be still to play."""
    days = {game.started.date() for game in _dailies(profile) if counts_for_streak(game)}
    day, length = day or date.today(), 0
    last = day if day in days else day - timedelta(1)
    while last - timedelta(length) in days:
        length += 1
    return length


def share_line(profile: Profile, game: JournalSummary) -> str:
    """It tells which try this was, since a later try knows the first pieces."""
    header, tally = game.header, game.tally
    mode = MODES[header.setup.mode]
    earlier = sum(other.setup.seed == header.setup.seed and other.number < header.number for other in _dailies(profile))
    parts = [
        f"Adaptive Tetris daily {mode.edition(header.setup)}",
        mode.achievement(tally),
        counted(tally.score, "point"),
    ]
    parts += [f"try {earlier + 1}", f"streak {streak(profile, header.started.date())}"]
    return " | ".join(parts)


def _dailies(profile: Profile) -> Iterator[SavedGame]:
    return (game for category, games in profile.played.items() if MODES[category.mode].daily for game in games)
