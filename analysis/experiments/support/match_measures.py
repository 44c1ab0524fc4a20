"""Measures of a match. They read what happened on the boards, and none of the values that a balancer publishes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, get_args

import numpy as np

from tetris.game.records import Dealt, Garbage, Locked, Wiped
from tetris.modes.classifier import SegmentMeasures
from tetris.modes.matches import sole_leader
from tetris.modes.records import Adjusted, End, Opinion, Record, Round
from tetris.modes.segments import CELLS_A_PIECE, SEGMENT
from tetris.modes.setup import MATCH_MODES, Setup

CLOSE = 2  # Lines. In a race, whoever is further than this from everyone is a clear leader, or clearly last.
CLEAR_STACK = 1 / 3  # Of the well. In versus, a clear leader has no fewer rounds and a stack this much lower,
CLEAR_ROUNDS = 2  # or this many more rounds and a stack that is no higher.
HELPING_ALL_IT_CAN = -1.0


def end_of(records: Sequence[Record]) -> End:
    end = records[-1]
    assert isinstance(end, End)
    return end


def verdict_shares(setup: Setup, records: Sequence[Record]) -> dict[str, float]:
    """Of the verdicts on every run of `SEGMENT` pieces, wherever it starts. Garbage is not allowed for."""
    pieces: list[list[tuple[bool, int]]] = [[] for _ in setup.seats]
    holes = [0] * len(setup.seats)
    for record in records:
        if isinstance(record, Locked):
            pieces[record.board].append((record.holes > holes[record.board], record.lines))
            holes[record.board] = record.holes
        elif isinstance(record, Wiped):
            holes[record.board] = 0
    totals = [np.cumsum([(0, 0), *board], axis=0) for board in pieces]
    windows = [(holed, lines) for total in totals for holed, lines in (total[SEGMENT:] - total[:-SEGMENT]).tolist()]
    full = SEGMENT * CELLS_A_PIECE / setup.rules.width
    shares = dict.fromkeys(get_args(Opinion), 0.0)
    for (holed, lines), count in Counter(windows).items():
        shares[setup.classifier.verdict(SegmentMeasures(holed / SEGMENT, 1 - lines / full))] += count / len(windows)
    return shares


def standings(setup: Setup, records: Sequence[Record]) -> Iterator[tuple[int, tuple[int, ...]]]:
    """How long each state of a race's lines lasted, and those lines."""
    lines, since = [0] * len(setup.seats), 0
    for record in records:
        if isinstance(record, Locked) and record.lines:
            yield record.time - since, tuple(lines)
            lines[record.board], since = record.cleared, record.time
    yield end_of(records).time - since, tuple(lines)


def company(setup: Setup, records: Sequence[Record]) -> float:
    """The share of the time with a rival close to the first racer."""
    spells = standings(setup, records)
    close = sum(time for time, (own, *rivals) in spells if any(abs(own - theirs) <= CLOSE for theirs in rivals))
    return close / end_of(records).time


def lead_changes(setup: Setup, records: Sequence[Record]) -> int:
    leaders = [leader for _, lines in standings(setup, records) if (leader := sole_leader(lines)) is not None]
    return sum(before != after for before, after in pairwise(leaders))


class PlayedRound(NamedTuple):
    pieces: int
    winner: int | None
    peak: float  # The share of the well that the winner's stack reached. In a close round it is high.


def rounds(setup: Setup, records: Sequence[Record]) -> list[PlayedRound]:
    found, pieces, peaks = [], 0, [0] * len(setup.seats)
    winner: int | None = None
    for record in records:
        if isinstance(record, Locked):
            pieces += 1
            peaks[record.board] = max(peaks[record.board], record.height)
        elif isinstance(record, Adjusted) and record.values.get("wins"):
            winner = record.board
        elif isinstance(record, Round | End):
            peak = min(peaks) if winner is None else peaks[winner]
            found.append(PlayedRound(pieces, winner, min(peak / setup.rules.height, 1)))
            pieces, winner, peaks = 0, None, [0] * len(setup.seats)
    return found


class Treatment(NamedTuple):
    """Counts of deals, and of those that went the wrong way."""

    to_leader: int
    leader_favoured: int  # The deal helped more than the latest one to whoever was last.
    to_last: int
    last_hindered: int


def treatment(setup: Setup, records: Sequence[Record]) -> Treatment:
    boards, duel = range(len(setup.seats)), bool(setup.match and MATCH_MODES[setup.mode].duel)
    scores, stacks, helps, counts = [0 for _ in boards], [0 for _ in boards], [0.0 for _ in boards], np.zeros(4, int)

    def clearly_ahead(one: int, other: int) -> bool:
        more, lower = scores[one] - scores[other], (stacks[other] - stacks[one]) / setup.rules.height
        return (more >= 0 and lower >= CLEAR_STACK) or (more >= CLEAR_ROUNDS and lower >= 0) if duel else more > CLOSE

    for record in records:
        if isinstance(record, Locked):
            stacks[record.board] = record.height
            scores[record.board] += 0 if duel else record.lines
        elif isinstance(record, Garbage):
            stacks[record.board] += record.rows
        elif isinstance(record, Round):
            stacks = [0 for _ in boards]
            scores = [score + (board == record.winner) for board, score in enumerate(scores)]
        elif isinstance(record, Dealt) and len(boards) > 1:
            board, others = record.board, [other for other in boards if other != record.board]
            helps[board] = max(-record.pressure, 0)
            if all(clearly_ahead(board, other) for other in others):
                counts[:2] += (1, helps[board] > helps[min(others, key=scores.__getitem__)])
            elif all(clearly_ahead(other, board) for other in others):
                counts[2:] += (1, record.pressure > 0)
    return Treatment(*counts.tolist())


def rises_under_full_help(setup: Setup, records: Sequence[Record]) -> tuple[int, int]:
    """How many pieces were played under full help, and how many of them fell faster than the one before."""
    locks = [record for record in records if isinstance(record, Locked)]
    steps = [step for board in range(len(setup.seats)) for step in pairwise(k for k in locks if k.board == board)]
    rose = [now.speed > last.speed for last, now in steps if now.n > 1 and now.pressure <= HELPING_ALL_IT_CAN]
    return len(rose), sum(rose)
