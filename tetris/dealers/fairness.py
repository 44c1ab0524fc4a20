"""Fair dealing: which pieces may come next, and whether a sequence kept the promise."""

import numpy as np

from ga.overlap import EventRows
from tetris.engine.board import copy_into
from tetris.engine.chance import draw_below
from tetris.engine.compiled import inline, kernel
from tetris.engine.history import DEALT, KINDS, History, kinds_among_last, remember
from tetris.engine.machine import popcount, scratch_ints, trailing_zeros
from tetris.engine.rules import FAIRNESS_LEVELS

Kinds = int  # A set of kinds, as a mask.
ALL_KINDS = (1 << KINDS) - 1
NORMAL, BAG, NONE = range(len(FAIRNESS_LEVELS))

FLOOD, FLOOD_SPAN = 4, 14  # At most 4 of a kind in any 14.
LONGEST_DROUGHT = np.array([12, 20, 20, 20, 20, 20, 20])  # The I comes first.
FLOOD_PRICE, DROUGHT_PRICE = 0.6, 0.022


@inline
def _slack(history: History, kind: int) -> int:
    """How many more pieces may be dealt without this kind."""
    return int(LONGEST_DROUGHT[kind] - min(trailing_zeros(history[kind]), history[DEALT]))


@inline
def left_in_bag(history: History) -> Kinds:
    return (ALL_KINDS & ~kinds_among_last(history, history[DEALT] % KINDS)) or ALL_KINDS


@inline
def _due(history: History) -> Kinds:
    """If n kinds must all come within n deals, the next piece has to be one of them."""
    slacks = scratch_ints(KINDS)
    pressed = 0
    for kind in range(KINDS):
        slacks[kind] = _slack(history, kind)
        pressed += slacks[kind] < KINDS
    for deals in range(1, pressed + 1):
        due = 0
        for kind in range(KINDS):
            due |= (slacks[kind] < deals) << kind
        if popcount(due) >= deals:
            return due
    return ALL_KINDS


@kernel
def allowed_kinds(history: History, level: int) -> Kinds:
    if level == NONE:
        return ALL_KINDS
    if level == BAG:
        return left_in_bag(history)
    fresh = 0
    for kind in range(KINDS):
        recent = history[kind] & (1 << FLOOD_SPAN - 1) - 1
        fresh |= (recent & 3 != 3 and popcount(recent) < FLOOD) << kind
    return (fresh & _due(history)) or fresh


@kernel
def is_breach(history: History) -> bool:
    """Whether the piece just dealt broke normal fairness. Each piece of an overlong drought does."""
    recent, starved = 0, False
    for kind in range(KINDS):
        recent |= history[kind] & -(history[kind] & 1)  # Only the kind just dealt has its lowest bit set.
        starved |= _slack(history, kind) < 0
    return (recent & 7 == 7) | (popcount(recent & (1 << FLOOD_SPAN) - 1) > FLOOD) | starved


@inline
def scarcity(history: History, kind: int) -> float:
    """What dealing a kind now costs later deals, in difficulty. Under `normal` limits, a kind that came often will
    soon be barred, and one that has not come for long will soon be forced.
    """
    waited = min(trailing_zeros(history[kind]), history[DEALT], 20)
    return float(FLOOD_PRICE * popcount(history[kind] & (1 << FLOOD_SPAN - 1) - 1) - DROUGHT_PRICE * waited**2)


@inline
def pick(kinds: Kinds, seed: int, count: int) -> int:
    """One of the kinds, each as likely as the others."""
    passed_over = draw_below(seed, count, popcount(kinds))
    for i in range(KINDS - 1):  # A loop of random length would be mispredicted.
        kinds &= kinds - (i < passed_over)
    return trailing_zeros(kinds)


@kernel
def make_fair(genes: EventRows, history: History, level: int, seed: int) -> None:
    """Replace each piece that could not be dealt in its turn."""
    future = scratch_ints(len(history))
    count, length = genes.shape
    for gene in range(count):
        copy_into(future, history)
        for place in range(length):
            allowed = allowed_kinds(future, level)
            if not allowed >> np.int64(genes[gene, place]) & 1:
                genes[gene, place] = pick(allowed, seed, gene * length + place)
            remember(future, np.int64(genes[gene, place]))  # type: ignore[arg-type]
