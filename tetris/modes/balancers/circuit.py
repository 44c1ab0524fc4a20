"""The rule of "Circuit-Adaptive Challenge Balancing in Racing Games": the track for a racer's next segment."""

from collections.abc import Sequence

TRACKS = {"easy": -1.0, "medium": 0.0, "hard": 1.0}  # The pressure of each.
TOLERANCE = 2  # Lines to the next racer.

_EASIER = {"hard": "medium", "medium": "easy", "easy": "easy"}
_HARDER = {"easy": "medium", "medium": "hard", "hard": "hard"}


def next_track(track: str, verdict: str, racer: int, lines: Sequence[int]) -> str:
    """Out of touch with a neighbour, the gap decides; otherwise the classifier's verdict does."""
    leads = [lines[racer] - theirs for other, theirs in enumerate(lines) if other != racer]
    behind = min((-lead for lead in leads if lead <= 0), default=0)
    ahead = min((lead for lead in leads if lead >= 0), default=0)
    if max(behind, ahead) > TOLERANCE:
        return "easy" if behind >= ahead else "hard"
    return {"too_hard": _EASIER[track], "too_easy": _HARDER[track]}.get(verdict, track)
