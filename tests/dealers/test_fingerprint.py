"""The default dealer's pieces, pinned. A change to them calls for new figures in docs/results.md."""

import zlib

import pytest

from analysis.experiments.support.strangers import BlindSpot
from tests.dealers.playing import play
from tetris import Game
from tetris.dealers import cyclic, hindsight
from tetris.engine.pieces import KIND
from tetris.game.game import Seating
from tetris.players.specs import BOTS

OPENING = "OIIOIOOJSLSTZLOTZISOTZTJJLSOJLIOOZJTTSJOLJIJOZOOJLSLTTOIJJZTJLOZTOSLITTL"
GAMES = {"person-3": 1461687745, "master": 3735911573}


def checksum(bot):
    return zlib.crc32(play(Game("cyclic", 1), bot, 120).dealt.encode())


def test_a_seed_and_the_moves_decide_the_pieces():
    assert play(Game("cyclic", 1), "person-6", 70).dealt == OPENING
    assert {bot: checksum(bot) for bot in GAMES} == GAMES


@pytest.mark.parametrize(
    ("module", "name", "neutral"),
    [
        (cyclic, "BLANKS_WEIGHT", 0),
        (cyclic, "BLANKS_WAIVED", (0, 0)),
        (cyclic, "FADE", (0, 0)),
        (cyclic, "STEADY_FADE", 0),
        (cyclic, "STEADY_BOLDNESS", 0),
        (cyclic, "FUTURES_UNHELPED", 1),
        (hindsight, "DOUBT", 0),
        (hindsight, "WASTE_RATE", 0),
        (hindsight, "FORESEEN_RATE", 0),
    ],
)
def test_the_fingerprint_notices_each_constant(module, name, neutral, monkeypatch):
    monkeypatch.setattr(module, name, neutral)
    assert checksum("master") != GAMES["master"]


def test_the_played_windows_find_a_blind_spot_and_the_dealer_avoids_it():
    """Without the corrections, the same games have more of the two pieces that this player places badly."""
    player, shares = BlindSpot(BOTS["person-9"], "JL"), {}
    for correct in (True, False):
        dealt, model = "", Game("bag").model
        for seed in range(5):
            dealer = cyclic.CyclicDealer(Game("greedy").dealer.budget, 8, correct=correct)
            game = Game(dealer, seed, seating=Seating(band=(-1, -1), model=model))
            while not game.over and game.pieces < 200:
                game.play(player.choose(game.view))
            dealt, model = dealt + game.dealt, game.model
        shares[correct] = (dealt.count("J") + dealt.count("L")) / len(dealt)
        if correct:
            assert sorted(KIND, key=lambda piece: model.corrections[KIND[piece]])[-2:] in (["J", "L"], ["L", "J"])
    assert shares[True] < 0.8 * shares[False]
