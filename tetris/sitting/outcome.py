"""How a game ended, in words."""

from typing import NamedTuple

from tetris.modes.levels import TOP_LEVEL, Rating, placement_game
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
    if display.mode.played_out(end.reason):
        return display.mode.victory(end.tally(setup))
    if setup.match:
        given_up = "Match ended", f"It was ended after {duration(end.time)}, with no winner."
        return given_up if end.reason == "abandoned" else ("A draw", f"The match reached its {limit}.")
    return {
        "abandoned": ("Game ended", f"You ended it after {counted(pieces, 'piece')}."),
        "topped_out": ("Game over", f"The stack went over the top at piece {pieces:,}."),
    }.get(end.reason, ("That's the limit", f"The game reached its {limit}."))


def consequence(setup: Setup, end: End, rating: Rating | None) -> str:
    """What a solo game came to. `rating` is the one that it left. A level that is still a guess never "falls"."""
    if not rating:
        return MODES[setup.mode].result(end.tally(setup))
    before = end.moved or setup.rating
    if placement_game(before) and not setup.seats[0].bot:
        return f"Next, try level {rating.level}" if placement_game(rating) else f"Your level is {rating.level}"
    return f"Level {rating.level} stays" if before.level == rating.level else f"Level {before.level} → {rating.level}"


def reply(earned: Rating, answered: Rating) -> str:
    if step := answered.level - earned.level:
        return f"The next stage is {counted(abs(step), 'level')} {'harder' if step > 0 else 'easier'}"
    return {1: "Noted. Level 1 is the easiest", TOP_LEVEL: "Noted. This is the top level"}.get(
        earned.level, "Saved, thank you"
    )
