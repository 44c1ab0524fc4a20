import random

import numpy as np
import pytest

from tests.engine import reference
from tetris import Game
from tetris.dealers.built_in.plain import PLAIN_DEALERS
from tetris.dealers.plain import SequenceDealer
from tetris.engine.rules import Rules
from tetris.errors import IllegalMoveError, OptionError, PluginError
from tetris.game.batch import play_batch
from tetris.players.bots import Bot
from tetris.players.specs import BOTS


def test_a_new_game():
    game = Game(seed=1)
    assert game.board.shape == (23, 12)
    assert not game.board.any()
    assert game.dealt == game.piece + game.preview
    assert (len(game.preview), game.held, game.over) == (1, None, False)
    assert (game.pieces, game.lines, game.blanks, game.fitness, game.target_blanks) == (0, 0, 0, 0, 24)
    assert -1 < game.pressure < 0
    assert game.rules.par == 350
    with pytest.raises(ValueError, match="read-only"):
        game.board[0, 0] = 1


@pytest.mark.parametrize("seed", range(4))
def test_every_measure_matches_a_recount_to_the_last_piece(seed):
    game, bot, chance = Game("uniform", seed, width=6, height=12), Bot(BOTS["expert"]), random.Random(seed)
    stack, lines = set(), 0
    while not game.over:
        dealt, moves = game.dealt, game.moves()
        assert game.dealt == dealt
        for hold, piece in ((False, game.piece), (True, game.held or game.preview)):
            offered = [frozenset(move.cells) for move in moves if move.hold == hold and move.piece == piece]
            assert len(offered) == len(set(offered))
            assert set(offered) == reference.drops(stack, piece, 6)
        move = chance.choice(moves) if chance.random() < 0.2 else bot.choose(game.view)
        game.play(move)
        stack, full = reference.lock(stack, move.cells, 6)
        lines += len(full)
        assert game.dealt.startswith(dealt)
        assert reference.as_stack(game.board) == {(x, y) for x, y in stack if y < 12}
        assert (game.lines, game.blanks, game.over) == (lines, reference.blanks(stack, 6), reference.top(stack) > 12)
        assert game.fitness == pytest.approx(100 * game.blanks / (4 * game.pieces + game.blanks))
    assert game.moves() == []


def test_holding_into_an_empty_slot_deals_at_once():
    game = Game(SequenceDealer("IOTSZ"))
    game.play(next(move for move in game.moves() if move.hold))
    assert (game.held, game.piece, game.preview, game.dealt) == ("I", "T", "S", "IOTS")
    game.play(next(move for move in game.moves() if move.hold))
    assert (game.held, game.piece, game.preview, game.dealt) == ("T", "S", "Z", "IOTSZ")


def test_moves_reveal_nothing_without_a_preview():
    game = Game(SequenceDealer("IOT"), preview=0)
    assert {move.piece for move in game.moves()} == {"I"}
    game.hold()
    assert (game.held, game.piece, game.can_hold) == ("I", "O", False)


def test_an_illegal_move_changes_nothing():
    game = Game(SequenceDealer("O"), hold=False)
    stale = game.moves()[0]
    game.play(stale)
    legal, before = game.moves()[0], game.board
    for move in (
        stale,
        None,
        "left",
        legal._replace(hold=True),
        legal._replace(column=99),
        legal._replace(row=9),
        legal._replace(piece="I"),
        legal._replace(cells=()),
    ):
        with pytest.raises(IllegalMoveError, match=r"choose one of moves\(\)"):
            game.play(move)
    assert (game.board == before).all()
    assert game.pieces == 1


@pytest.mark.parametrize(
    "options",
    [{"width": 3}, {"height": 10**9}, {"width": 10.5}, {"preview": -1}, {"target": 100}, {"target": float("nan")},
     {"fairness": "very"}, {"dealer": "nobody"}, {"dealer": 3}, {"seed": -1}, {"seed": "one"}, {"hold": "no"}],
)  # fmt: skip
def test_a_bad_option_is_named(options):
    with pytest.raises(OptionError, match=next(iter(options))):
        Game(**options)


def test_a_dealer_that_returns_no_piece_is_named():
    with pytest.raises(PluginError, match=r"SequenceDealer\.deal returned 'X'"):
        Game(SequenceDealer("X"))


@pytest.mark.parametrize("dealer", PLAIN_DEALERS)
@pytest.mark.parametrize("bot", ["beginner", "expert", "flawless", "tower", "four-line", "tiring"])
@pytest.mark.parametrize("rules", [{}, {"preview": 0, "width": 8}, {"preview": 6, "garbage": 5}, {"hold": False}])
def test_the_compiled_loop_plays_the_same_games(dealer, bot, rules):
    (tally,) = play_batch(Rules(**rules), dealer, BOTS[bot], [7], 200)
    game, player = Game(dealer, 7, **rules), Bot(BOTS[bot])
    while not game.over and game.pieces < 200:
        game.play(player.choose(game.view))
    counts = (
        game.pieces,
        game.lines,
        game.over,
        game.blanks,
        game.pieces_on_target,
        game.four_line_clears,
        game.breaches,
    )
    assert tally.item() == (*counts, *map(game.dealt.count, "IOTSZJL"))


@pytest.mark.parametrize(
    ("bot", "median"), [("beginner", 100), ("novice", 180), ("intermediate", 300), ("expert", 1500)]
)
def test_the_ladder_is_calibrated(bot, median):
    games = play_batch(Rules(), "uniform", BOTS[bot], range(600), 2000)
    assert np.median(games["pieces"]) == pytest.approx(median, rel=0.2)


def test_the_master_outlasts_the_cap():
    assert np.median(play_batch(Rules(), "uniform", BOTS["master"], range(15), 5000)["pieces"]) == 5000


def test_the_styles_play_as_they_are_named():
    def play(bot):
        game, player, heights = Game("bag", 1), Bot(BOTS[bot]), []
        while not game.over and game.pieces < 400:
            game.play(player.choose(game.view))
            heights.append([int(column).bit_length() for column in game.columns[1:-1]])
        return game, np.array(heights)

    game, _ = play("four-line")
    assert 4 * game.four_line_clears > 0.15 * game.lines
    _, heights = play("tower")
    assert (heights[:, 0] - np.median(heights, axis=1)).mean() > 8
