"""How a game ended, in words."""

from typing import NamedTuple

from tetris.modes.records import End
from tetris.modes.setup import MATCH_MODES, MODES, Setup
from tetris.sitting.display import GameDisplay
from tetris.wording import counted, duration


class Outcome(NamedTuple):
    end: End
    headline: str
    why: str
    won: bool  # By a person, or by the bot being watched.
    new_record: bool


def explain(display: GameDisplay, end: End) -> tuple[str, str]:
    """A headline, and why the game ended."""
    setup, pieces, limit = display.setup, end.results[0].pieces, end.reason.replace("_", " ")
    if end.reason == "finished" and setup.match:
        winner = None if end.winner is None else display.boards[end.winner].name
        return MATCH_MODES[setup.mode].verdict(winner, sorted(display.scores, reverse=True), end.tally(setup))
    if end.reason == "finished":
        return display.mode.victory(end.tally(setup))
    if setup.match:
        given_up = "Match ended", f"It was ended after {duration(end.time)}, with no winner."
        return given_up if end.reason == "abandoned" else ("A draw", f"The match reached its {limit}.")
    return {
        "abandoned": ("Game ended", f"You ended it after {counted(pieces, 'piece')}."),
        "topped_out": ("Game over", f"The stack went over the top at piece {pieces:,}."),
    }.get(end.reason, ("That's the limit", f"The game reached its {limit}."))


def consequence(setup: Setup, end: End) -> str:
    """What a solo game came to."""
    if not end.rating:
        return MODES[setup.mode].result(end.tally(setup))
    before, after = (end.moved or setup.rating).level, end.rating.level
    return f"Level {before} stays" if before == after else f"Level {before} → {after}"
