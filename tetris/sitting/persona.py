"""The dealer as a character: how it feels, and what it says about the play."""

from math import inf
from typing import Literal, NamedTuple

from tetris.game.records import Locked
from tetris.modes.records import Record
from tetris.sitting.offers import Offer

Feeling = Literal["asleep", "calm", "kind", "sly", "wicked", "worried", "delighted", "amazed", "foiled", "sorry"]
NEUTRAL_PRESSURE, WICKED_PRESSURE = 0.15, 0.7
REMARK_SECONDS = 2.2
QUIET_SECONDS = 7  # After a remark, only a feat or the fate of its gift or trap earns another so soon.

_LINES: dict[str, tuple[Feeling, tuple[str, ...]]] = {
    "perfect": ("amazed", ("Not one block left!", "Where did it all go?")),
    "four": ("amazed", ("Four at once!", "Oh, bravo!", "My hat!")),
    "three": ("delighted", ("Three rows!", "Nicely done.")),
    "spin": ("amazed", ("How did that fit?", "What a twist!")),
    "combo": ("delighted", ("And again!", "Keep it going!", "On a roll!")),
    "rescue": ("delighted", ("Phew!", "Room to breathe.", "What a rescue!")),
    "gift used": ("delighted", ("Just so!", "I knew you'd see it.", "A perfect fit.")),
    "trap dodged": ("foiled", ("Curses!", "Hmph. Clever.", "Next time.")),
    "trap sprung": ("wicked", ("Got you.", "Mind the gap.", "Heh heh.")),
    "danger": ("worried", ("Mind the top!", "That's a bit high.", "Dig, dig!")),
    "gift": ("kind", ("For you.", "Try this one.", "On the house.")),
    "trap": ("wicked", ("Fit this in.", "Oops. Did I do that?", "Good luck.")),
}
_FEATS = ("perfect", "four", "spin", "rescue")


class Remark(NamedTuple):
    at: float
    feeling: Feeling
    text: str


def mood(pressure: float, danger: float) -> Feeling:
    if pressure >= NEUTRAL_PRESSURE:
        return "wicked" if pressure >= WICKED_PRESSURE else "sly"
    return "worried" if danger > 0.5 else "kind" if pressure <= -NEUTRAL_PRESSURE else "calm"


class Persona:
    def __init__(self) -> None:
        self._remark: Remark | None = None
        self._said: dict[str, int] = {}
        self._alarmed, self._topic, self._quiet_until = False, "nothing", -inf

    def remark(self, now: float) -> Remark | None:
        return self._remark if self._remark and now - self._remark.at < REMARK_SECONDS else None

    def see(self, record: Record, before: Offer | None, after: Offer | None, danger: float, now: float) -> None:
        """With the offers in play before and after the record."""
        if isinstance(record, Locked):
            self._see_lock(record, before, danger, now)
        if after and after is not before and after.mark:
            self._say(after.mark, now)

    def _see_lock(self, lock: Locked, offer: Offer | None, danger: float, now: float) -> None:
        mark = offer and offer.mark
        events = {
            "perfect": lock.perfect,
            "four": lock.lines >= 4,
            "spin": lock.spin and lock.lines,
            "three": lock.lines == 3,
            "rescue": self._alarmed and not danger,
            "danger": not self._alarmed and danger > 0.5,
            "combo": lock.combo >= 3,
            "gift used": mark == "gift" and lock.lines,
            "trap sprung": mark == "trap" and offer and lock.holes > offer.holes,
            "trap dodged": mark == "trap",
        }
        self._alarmed = danger > (0 if self._alarmed else 0.5)
        if event := next((event for event, happened in events.items() if happened), None):
            self._say(event, now, urgent=event in _FEATS or mark == self._topic)

    def _say(self, event: str, now: float, urgent: bool = False) -> None:
        if urgent or now >= self._quiet_until:
            self._topic, self._quiet_until = event, now + QUIET_SECONDS
            (feeling, lines), times = _LINES[event], self._said.get(event, 0)
            self._remark, self._said[event] = Remark(now, feeling, lines[times % len(lines)]), times + 1
