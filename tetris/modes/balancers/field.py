"""Fitting a rival to a player: which of the people it plays like, and how fast."""

from bisect import bisect_left
from operator import neg

from msgspec.structs import replace

from tetris.engine.limits import clamp
from tetris.modes.form import Form
from tetris.modes.script import Script
from tetris.players.specs import PEOPLE, BotSpec, at_skill

SLOWEST, FASTEST = 0.08, 3.0  # Pieces a second. The best ranked players average 2.7 over a whole game.
PACE_RANGE = 2.5  # At skill 1 a rival is this many times as fast as the player, and at skill 0 as slow.
PEOPLE_RANGE = 3  # It also plays like the person this many places stronger, or weaker.
NOISE_A_PLACE = 1.2  # Below the first person.
LEAN = 0.05  # The field lies this share of the way from the player's pace to the usual one, so that pace still pays.

# The share of pieces that add a hole, under `bag`, at which each person gives way to the next.
_HOLE_SHARES = (0.37, 0.32, 0.24, 0.2, 0.18, 0.15, 0.11, 0.09, 0.07, 0.05, 0.015)
_NAMES = tuple(PEOPLE)


def person_like(form: Form) -> str:
    """The one who makes holes as often."""
    return _NAMES[_place(form)]


def _place(form: Form) -> int:
    return bisect_left(_HOLE_SHARES, -form.hole_share, key=neg)


def _person_at(place: int) -> BotSpec:
    """The weakest player needs weaker rivals too, so the places go on below the first person."""
    spec = PEOPLE[_NAMES[min(max(place, 0), len(_NAMES) - 1)]]
    return replace(spec, noise=spec.noise * NOISE_A_PLACE**-place) if place < 0 else spec


def rival_at(script: Script, skill: float, form: Form) -> tuple[BotSpec, float]:
    """A bot and its pace. Under a fitted script, skill 0.5 is about the equal of a player in this form."""
    if not script.fitted:
        return (spec := at_skill(skill)), spec.pace
    edge = 2 * skill - 1
    pace = form.pace ** (1 - LEAN) * Form().pace ** LEAN * PACE_RANGE**edge
    return _person_at(_place(form) + round(PEOPLE_RANGE * edge)), clamp(pace, SLOWEST, FASTEST)
