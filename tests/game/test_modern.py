"""The modern top-out, and the handling that keen players expect."""

import pytest

from tests.game.timed_board import TimedBoard
from tetris.dealers.registry import DEALERS
from tetris.game.conventions import BUFFER_ROWS, MODERN, Conventions
from tetris.game.game import Game, Seating
from tetris.game.scoring import Scorer

TOWER = "##........ " * 19


def at_the_wall(stack, conventions):
    return TimedBoard("O", stack, conventions=conventions).tap(*["left"] * 4, "hard_drop").game


def test_a_piece_partly_above_the_top_ends_only_a_research_game():
    assert at_the_wall(TOWER, Conventions()).over
    assert (game := at_the_wall(TOWER, MODERN)).stack_height == 21 and not game.over


def test_a_piece_wholly_above_the_top_ends_a_modern_game():
    assert at_the_wall(TOWER + "##........", MODERN).over


@pytest.mark.parametrize("preview", [0, 1])
def test_a_modern_game_ends_when_the_next_piece_has_no_room(preview):
    assert TimedBoard("O", "....##.... " * 19, conventions=MODERN, preview=preview).tap("hard_drop").game.over


def test_garbage_may_push_a_modern_stack_as_far_as_the_buffer():
    game = at_the_wall(TOWER, MODERN)
    game.add_garbage(BUFFER_ROWS - 1)
    assert not game.over
    game.add_garbage(5)
    assert game.over and game.stack_height == 21 + BUFFER_ROWS


@pytest.mark.parametrize("dealer", DEALERS)
@pytest.mark.parametrize("height", [6, 40])
def test_every_dealer_deals_to_a_stack_above_the_top(dealer, height):
    game = Game(dealer, 1, height=height, seating=Seating(conventions=MODERN))
    game.arrange(["#" + "." * 11] * height)
    game.add_garbage(min(BUFFER_ROWS, height - 4), hole=0)
    game.play(min(game.moves(), key=lambda move: move.row))
    assert game.stack_height > height and not game.over and game.moves()


@pytest.mark.parametrize(("chain", "bonus"), [(False, 2000), (True, 3200)])
def test_a_back_to_back_perfect_clear(chain, bonus):
    scorer = Scorer(chain)
    assert scorer.award(4, "", True).points == 800 + 2000
    scorer.award(0, "", False)
    assert scorer.award(4, "", True).points == 1200 + bonus


@pytest.mark.parametrize(("early", "kept", "awaited"), [("off", 0, 0), ("waiting", 0, 1), ("always", 1, 1)])
def test_a_turn_applies_as_a_piece_appears(early, kept, awaited):
    board = TimedBoard("T", early_turn=early).down("turn_right").tap("hard_drop")
    assert board.piece.rotation == kept
    board.up("turn_right").live.wait(500)
    assert board.down("turn_right", 100).at(500).piece.rotation == awaited


def test_an_early_hold_comes_before_an_early_turn():
    board = TimedBoard("TL", early_turn="waiting", early_hold="waiting")
    board.live.wait(500)
    piece = board.down("turn_left", 10).down("hold", 20).at(500).piece
    assert (piece.piece, piece.rotation, board.game.held) == ("L", 3, "T")


@pytest.mark.parametrize("action", ["hard_drop", "turn_right"])
@pytest.mark.parametrize("repeat", [0, 10])
def test_the_cut_stops_the_auto_shift_for_a_while(action, repeat):
    board = TimedBoard("T", width=30, auto_shift=50, repeat=repeat, cut=80).down("left", 0).tap(action, time=60)
    column = board.piece.column
    assert board.at(139).piece.column == column
    assert board.at(140).piece.column < column
