"""A game's review, from its records alone."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from tetris.engine.rules import Rules
from tetris.modes.records import Record
from tetris.sitting.position import turns_in
from tetris.sitting.review.habits import Habit, habit_in
from tetris.sitting.review.highlight import Highlight, best_moment
from tetris.sitting.review.mistakes import Mistake, costliest
from tetris.sitting.review.options import Options

MOST_PIECES = 2000  # Of a longer game, only the last are reviewed, so that nobody waits.


class Review(NamedTuple):
    pieces: int
    mistakes: list[Mistake]
    highlight: Highlight | None
    habit: Habit | None


def review_game(rules: Rules, records: Iterable[Record]) -> Review:
    turns = list(deque(turns_in(rules, records), MOST_PIECES))
    moves = [Options(turn, rules) for turn in turns if len(turn.position.rows) <= rules.height]
    return Review(len(turns), costliest(moves), best_moment(turns, rules.height), habit_in(moves))
