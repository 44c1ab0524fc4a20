"""The dealer's marks and its story, held against the engine's own account of the same games."""

import re
from collections import Counter
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pytest

from tetris.engine.rules import Rules
from tetris.game.records import Dealt, Locked
from tetris.modes.levels import Rating
from tetris.modes.matches import bot_seat
from tetris.modes.registry import open_session
from tetris.modes.setup import new_setup
from tetris.sitting.display import GameDisplay
from tetris.sitting.persona import QUIET_SECONDS, REMARK_SECONDS
from tetris.sitting.story import tell_story

GAMES = [
    *(("stages", "greedy", bot, level, 0) for bot in ("beginner", "expert") for level in (1, 12, 27)),
    *(("survival", "greedy", bot, 1, garbage) for bot in ("novice", "intermediate") for garbage in (0, 7)),
    *(("flow", dealer, "expert", 1, 0) for dealer in ("bag", "bastet", "csa")),
    ("flow", "greedy", "master", 1, 9),
]
MOST_PIECES = 130


class Turn(NamedTuple):
    piece: str
    dealt_under: float
    mark: str
    holes_before: int
    clean_clears: list  # The rows cleared by each drop that covers no empty cell.
    lock: Locked
    height: int  # Once any garbage has risen.
    remark: object


def holes_in(board):
    return int((np.maximum.accumulate(board[::-1]) > board[::-1]).sum())


def play(mode, dealer, bot, level, garbage):
    rules = Rules(width=10, height=16, garbage=garbage)
    setup = new_setup(mode, (bot_seat(bot),), dealer=dealer, seed=4, rules=rules, rating=Rating(level), timed=False)
    session, display, turns = open_session(setup), GameDisplay(setup), []
    game, board, records = session.boards[0].game, display.boards[0], session.take_records()
    display.apply(records, 0)
    while not session.end and game.pieces < MOST_PIECES:
        cells, clean = np.pad(game.board > 0, ((0, 4), (0, 0))), []
        for move in (move for move in game.moves() if not move.hold):
            after = cells.copy()
            after[tuple(zip(*move.cells, strict=True))[::-1]] = True
            clean += [int(after.all(axis=1).sum())] * (holes_in(after) == holes_in(cells))
        pressure = [record.pressure for record in records if isinstance(record, Dealt)][-len(game.shown)]
        met = game.piece, 1 if dealer == "bastet" else pressure, board.offers.current.mark, holes_in(cells), clean
        records += (fresh := session.play(session.pilots[0].bot.choose(game.view)))
        display.apply(fresh, game.pieces)  # A piece a second.
        lock = next(record for record in fresh if isinstance(record, Locked))
        turns.append(Turn(*met, lock, game.stack_height, board.persona.remark(game.pieces)))
    return setup, turns, game.over, tell_story(board, game.over)


@pytest.fixture(scope="module")
def games():
    return [play(*game) for game in GAMES]


def claims(setup, turns, topped_out):
    """Each sentence that the dealer may say, and what makes it true. A # is a number."""
    pieces, heights, lines = len(turns), [turn.height for turn in turns], [turn.lock.lines for turn in turns]
    against = [turn.lock.pressure >= 0.15 for turn in turns]
    helped, hindered = sum(turn.lock.pressure <= -0.15 for turn in turns), sum(against)
    gifts = [turn.lock.piece == turn.piece and turn.lock.lines > 0 for turn in turns if turn.mark == "gift"]
    traps = [turn.lock.holes <= turn.holes_before for turn in turns if turn.mark == "trap"]

    def longest(first, last):
        spells = [end - start for start, end in combinations(range(pieces + 1), 2) if all(against[start:end])]
        return all(against[first - 1 : last]) and last - first + 1 == max(spells)

    def tally(outcomes):
        return lambda count, good: (count, count if good is None else good) == (len(outcomes), sum(outcomes))

    def one_sided(own, other):
        return lambda some, count: (some or count, count, 0) == (own, pieces, other)

    return {
        "I dealt your # pieces with my eyes shut": lambda count: (setup.dealer, count) == ("bag", pieces),
        "I was against you from the first piece to the last": lambda: setup.dealer == "bastet",
        "You placed # pieces, and I never steered for you or against you": lambda count: (
            count == pieces and not any(turn.lock.pressure for turn in turns)
        ),
        "I helped for # of your # pieces, and never pushed back": one_sided(helped, hindered),
        "I pushed back for # of your # pieces, and never helped": one_sided(hindered, helped),
        "I helped for # pieces? and pushed back for #": lambda *counts: counts == (helped, hindered),
        "I helped for # pieces? and pushed back for #, longest from piece # to #": lambda *told: (
            told[:2] == (helped, hindered) and longest(*told[2:])
        ),
        "I set # traps?, and you got past # with no more holes than before": tally(traps),
        "I gave you # gifts?, and you cleared a row with #": tally(gifts),
        "I gave you # gifts?, which cleared no row": lambda count: count == len(gifts) and not any(gifts),
        "At piece # your stack was # rows high, and you dug it down to #": lambda at, peak, low: (
            heights[at - 1] == peak and low in heights[at:]
        ),
        "After piece #, the well was always more than half full": lambda at: (
            topped_out and heights[at - 1] <= 8 < min(heights[at:])
        ),
        "Your best clear was # rows at once, at piece #": lambda rows, at: rows == lines[at - 1] == max(lines),
        "Your stack was never more than # rows? high": lambda rows: rows == max(heights),
    }


def test_every_sentence_of_a_story_is_true_of_its_game(games):
    spelt = {"none": 0, "two": 2, "three": 3, "four": 4, "it": 1, "all": None, "every one": None}
    told = set()
    for setup, turns, topped_out, story in games:
        assert 2 <= len(story) <= 3
        known = claims(setup, turns, topped_out)
        for sentence in story:
            found = {
                form: re.fullmatch(form.replace("#", rf"(\d+|{'|'.join(spelt)})") + r"\.", sentence) for form in known
            }
            (form,) = filter(found.get, found)
            assert known[form](*(spelt[word] if word in spelt else int(word) for word in found[form].groups())), (
                sentence
            )
            told.add(form)
    assert len(told) >= 10


def test_a_gift_was_meant_to_help_and_clears_a_row_and_a_trap_was_meant_to_hurt_and_fits_nowhere(games):
    turns = [turn for game in games for turn in game[1]]
    for turn in turns:
        if turn.mark == "gift":
            assert turn.dealt_under <= -0.3 and max(turn.clean_clears) >= 1
        elif turn.mark == "trap":
            assert turn.dealt_under >= 0.3 and not turn.clean_clears
    marks = Counter(turn.mark for turn in turns)
    assert min(marks["gift"], marks["trap"]) >= 5 and marks[""] > 0.8 * len(turns)


def test_the_dealer_reacts_but_is_mostly_silent(games):
    remarks = [turn.remark for game in games for turn in game[1]]
    assert {"kind", "wicked", "worried", "delighted"} <= {remark.feeling for remark in remarks if remark}
    assert sum(map(bool, remarks)) / len(remarks) < REMARK_SECONDS / QUIET_SECONDS
