"""How things are named and numbers are written on screen."""

from pathlib import PurePath

from tetris.engine.rules import Rules
from tetris.modes.levels import Rating, placement_game
from tetris.modes.setup import MODES, Seat, Setup
from tetris.storage.catalogue import SavedGame
from tetris.storage.profile import merit
from tetris.wording import counted as counted
from tetris.wording import duration as duration

TAGLINE = "The game watches how you play, and picks your next pieces to keep it close."
GREETING = "I'm the dealer. I watch how you play, and pick your next pieces to keep it close."

ACTIONS = {
    "left": "Move left",
    "right": "Move right",
    "soft_drop": "Soft drop",
    "hard_drop": "Hard drop",
    "turn_right": "Turn right",
    "turn_left": "Turn left",
    "half_turn": "Half turn",
    "hold": "Hold",
    "pause": "Pause",
    "restart": "Restart",
    "insight": "Insight panel",
}


def sound_of_key(action: str) -> str | None:
    """For a press that moved the piece. A drop or a hold is heard from its record."""
    return "move" if action in ("left", "right") else "turn" if "turn" in action else None


def sentence(text: str) -> str:
    text = text.replace("_", " ")
    return text[:1].upper() + text[1:]


def signed(number: float, digits: int = 0) -> str:
    return f"{number:+.{digits}f}".replace("-", "−") if round(number, digits) else f"{0:.{digits}f}"


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def bot_name(seat: Seat) -> str:
    """One from a file goes by the end of its path."""
    return sentence(PurePath(seat.player).name)


def seat_name(setup: Setup, board: int) -> str:
    """Bots of one name are numbered."""
    names = [bot_name(seat) if seat.bot else seat.player for seat in setup.seats]
    name = names[board]
    return f"{name} {names[: board + 1].count(name)}" if setup.seats[board].bot and names.count(name) > 1 else name


def game_title(setup: Setup) -> str:
    return MODES[setup.mode].heading(setup)


def next_stage(rating: Rating) -> str:
    return placement_game(rating) or f"level {rating.level}"


def rules_line(rules: Rules, speed: float = 1) -> str:
    """The size and the previews, then whatever is unusual."""
    usual = Rules()
    parts = [f"{rules.width}×{rules.height}", counted(rules.preview, "preview")]
    parts += ["no hold"] * (not rules.hold)
    parts += [f"target {rules.target:g}%"] * (rules.target not in (usual.target, 0))
    parts += [f"fairness {rules.fairness}"] * (rules.fairness != usual.fairness)
    parts += [f"garbage every {rules.garbage}"] * bool(rules.garbage)
    parts += [f"speed {speed:g}"] * (speed != 1)
    return " · ".join(parts)


def achievement(entry: SavedGame) -> str:
    """The figure by which its mode judges a game."""
    return MODES[entry.setup.mode].achievement(entry.end.tally(entry.setup)) if entry.end else ""


def result(entry: SavedGame) -> str:
    """That figure if the game earned one, or else how it ended."""
    return achievement(entry) if merit(entry) else outcome(entry)


def outcome(entry: SavedGame) -> str:
    if not entry.end:
        return "Unfinished"
    if len(entry.setup.seats) > 1 and entry.end.reason != "abandoned":
        return "Draw" if entry.end.winner is None else f"{seat_name(entry.setup, entry.end.winner)} won"
    return "Given up" if entry.end.reason == "abandoned" else sentence(entry.end.reason)
