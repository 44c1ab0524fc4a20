"""How things are named and numbers are written on screen."""

from pathlib import PurePath

from tetris.engine.rules import Rules
from tetris.modes.goals import LINE_GOALS, LINES_A_SPEED
from tetris.modes.setup import Setup
from tetris.storage.catalogue import Entry

TAGLINE = "The game watches how you play, and picks your next pieces to keep it close."

MODES = {
    "stages": "Reach the finish line to win. The level rises after a win and falls after a loss, "
    "until you win about two games in three.",
    "survival": "Last as long as you can. The dealer helps when you struggle and hinders when you cruise, "
    "so the tension rises slowly. Well after par, garbage starts to rise.",
    "flow": "Steady, low tension, and no end in sight. The dealer keeps your stack tidy.",
    "marathon": f"The standard game: clear {LINE_GOALS['marathon']} lines, faster every {LINES_A_SPEED}. "
    "Nothing adapts.",
    "sprint": f"Clear {LINE_GOALS['sprint']} lines as fast as you can. Nothing adapts.",
    "race": "Be the first to the line, against bots, a friend or both. Topping out costs your stack and three seconds.",
    "versus": "Clear lines to send garbage, and outlast a friend or a bot. The game can help whoever is behind.",
}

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


def sentence(text: str) -> str:
    text = text.replace("_", " ")
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def signed(number: float, digits: int = 0) -> str:
    return f"{number:+.{digits}f}".replace("-", "−") if round(number, digits) else f"{0:.{digits}f}"


def duration(milliseconds: float, digits: int = 0) -> str:
    minutes, rest = divmod(int(milliseconds), 60_000)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{hours}:{rest // 1000:02}" + (f".{rest % 1000:03}"[: digits + 1] if digits else "")


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def seat_name(setup: Setup, board: int) -> str:
    """A bot from a file goes by the end of its path, and bots of one name are numbered."""
    names = [sentence(PurePath(seat.player).name) if seat.bot else seat.player for seat in setup.seats]
    name = names[board]
    return f"{name} {names[: board + 1].count(name)}" if setup.seats[board].bot and names.count(name) > 1 else name


def game_title(setup: Setup) -> str:
    return f"Level {setup.rating.level}" if setup.mode == "stages" else sentence(setup.mode)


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


def achievement(entry: Entry) -> str:
    """The figure by which its mode judges a game."""
    return {
        "stages": f"Level {entry.setup.rating.level}",
        "sprint": duration(entry.time, 2),
        "survival": counted(entry.pieces, "piece"),
        "marathon": counted(entry.score, "point"),
    }.get(entry.setup.mode) or counted(entry.lines, "line")


def outcome(entry: Entry) -> str:
    if not entry.end:
        return "Unfinished"
    if len(entry.setup.seats) > 1 and entry.end.reason != "abandoned":
        return "Draw" if entry.end.winner is None else f"{seat_name(entry.setup, entry.end.winner)} won"
    return "Given up" if entry.end.reason == "abandoned" else sentence(entry.end.reason)
