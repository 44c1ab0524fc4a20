"""What a review says must be true of the game."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from tetris.engine.pieces import KIND, position_of
from tetris.engine.rules import Rules
from tetris.game.game import Game
from tetris.modes.registry import open_session, play_out
from tetris.modes.setup import Seat, new_setup
from tetris.players.specs import BOTS, BotSpec
from tetris.sitting.position import Position, Turn
from tetris.sitting.review.mistakes import LEAST_APART, NAMED
from tetris.sitting.review.options import Options
from tetris.sitting.review.reasons import effects_of, reason_against
from tetris.sitting.review.review import review_game


def reviewed(spec, pieces=200, **options):
    setup = new_setup("flow", (Seat("bot", True, spec),), "bag", seed=3, timed=False, piece_limit=pieces, **options)
    return setup.rules, review_game(setup.rules, list(play_out(open_session(setup))))


def replayed(rules, position, place):
    game = Game("bag", 0, width=rules.width, height=rules.height)
    game.arrange(position.rows)
    game._state.shown = position.shown
    return game.lock(*place)


def cells_of(picture, mark):
    rows = picture.split()[::-1]
    return tuple((x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == mark)


@pytest.mark.parametrize(
    ("piece", "picture", "reason"),
    [  # The piece went to p. It would be better at b.
        ("O", "pp...... pp..bb.. #...bb..", "Makes a hole"),
        ("O", "pp...... pp....bb ######bb", "Misses a full row"),
        ("O", "pp...... pp...... ##...bb. .#...bb.", "Buries an old hole deeper"),
        ("I", ".p...... .p...... .p...... .p..bbbb", "Leaves a deep, narrow gap"),
        ("O", "bb....pp bb....pp", None),
    ],
)
def test_the_reason_names_what_the_piece_did(piece, picture, reason):
    rules, rows = Rules(8, 12), [row.replace("p", ".").replace("b", ".") for row in picture.split()[::-1]]
    position = Position(tuple(row for row in rows if "#" in row), piece + "T")
    played, better = (position_of(KIND[piece], cells_of(picture, mark)) for mark in "pb")
    options = Options(Turn(position, replayed(rules, position, played), 2), rules)
    assert reason_against(effects_of(options, played), effects_of(options, better)) == reason


@pytest.mark.parametrize("rules", [Rules(), Rules(6, 10, 0, False, garbage=9), Rules(30, 40, 6)], ids=str)
def test_the_named_moves_lie_apart_the_worst_first_and_each_better_place_is_legal(rules):
    _, review = reviewed(BOTS["person-2"], rules=rules)
    mistakes = review.mistakes
    assert 0 < len(mistakes) <= NAMED and mistakes == sorted(mistakes, key=lambda mistake: -mistake.cost)
    assert all(abs(a.turn.lock.n - b.turn.lock.n) >= LEAST_APART for a, b in combinations(mistakes, 2))
    for turn, better, reason, _ in mistakes:
        other = replayed(rules, turn.position, better)
        assert set(other.cells) != set(turn.lock.cells)
        assert other.holes < turn.lock.holes or not reason.startswith("Makes")


def test_the_best_moment_of_a_four_line_player_is_four_lines():
    best = reviewed(BOTS["four-line"])[1].highlight
    assert best.turn.lock.lines == 4 and "Tetris" in best.title and "4 rows" in best.story


def test_a_habit_is_named_only_for_a_player_who_has_one():
    steady = BotSpec(noise=1.3, hold=True)
    assert reviewed(steady, 400)[1].habit is None
    assert reviewed(replace(steady, slip=0.12), 400)[1].habit.name == "Dropping one column off"


def test_a_game_without_a_move_has_an_empty_review():
    assert review_game(Rules(), []) == (0, [], None, None)
