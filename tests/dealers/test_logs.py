"""What dealers put in a journal is true, and can be read back."""

import enum
from math import inf, nan

import msgspec
import numpy as np
import pytest

from tests.dealers.playing import play
from tetris import Game
from tetris.dealers.insight import PlayedGene, Population
from tetris.engine.weights import only
from tetris.errors import PluginError
from tetris.game.game import Seating
from tetris.game.records import Locked
from tetris.modes.records import Record
from tetris.players.bots import Bot
from tetris.players.model import PlayerModel
from tetris.players.specs import BotSpec


def read_back(log):
    return msgspec.json.decode(msgspec.json.encode(log), type=list[Record])


def locks_of(log):
    return [record for record in log if isinstance(record, Locked)]


@pytest.mark.parametrize("dealer", ["csa", "uadc", "cyclic"])
def test_a_gene_is_the_pieces_played_even_with_hold(dealer):
    play(Game(dealer, 1, seating=Seating(log=(log := []))), "master", 40)
    locks = locks_of(log)
    played, blanks = "".join(lock.piece for lock in locks), [0, *(lock.blanks for lock in locks)]
    found = [(lock.n, lock.window) for lock in locks if lock.window]
    assert len(found) >= 10 and any(lock.hold for lock in locks)
    for n, window in found:
        assert (window.gene, window.measured) == (played[n - 4 : n], blanks[n] - blanks[n - 4])


@pytest.mark.parametrize("dealer", ["csa", "uadc"])
def test_the_published_searches_breed_from_the_pieces_played(dealer):
    game = Game(dealer, 1, seating=Seating(log=(log := [])))
    bred = []
    game.dealer.search.toolbox.register("select", lambda parents, count: bred.extend(parents) or parents[:count])
    play(game, "master", 70)
    played = bytes("IOTSZJL".index(lock.piece) for lock in locks_of(log))
    assert bred and all(gene in played for gene in bred)


def windows(spec, model, **rules):
    game, bot = Game("cyclic", 1, seating=Seating(model=model, band=(-1, -1)), **rules), Bot(spec)
    return [game.play(bot.choose(game.view)).window for _ in range(40)][3:]


def mispredicted(spec, model, **rules):
    return np.mean([abs(window.predicted - window.measured) for window in windows(spec, model, **rules)])


FLAT, UPRIGHT = (only(landing_height=-10, stack_height=rise, contact=1) for rise in (-25, 25))


def test_predictions_come_from_the_model():
    bot = BotSpec(weights=FLAT)
    right, wrong = (PlayerModel(weights, 0, 0, pieces=9000) for weights in (FLAT, UPRIGHT))
    assert mispredicted(bot, right, hold=False) < 1
    assert windows(bot, wrong, hold=False)[0].predicted > windows(bot, right, hold=False)[0].predicted + 24


def test_each_prediction_is_made_on_the_board_that_its_piece_meets():
    assert mispredicted(BotSpec(hold=True, weights=FLAT), PlayerModel(FLAT, 0, 0, pieces=9000), garbage=7) < 1


class Reporter:
    def __init__(self, piece="T", pressure=0, population=None, gene=None, model=None):
        self.deal, self.pressure = lambda view: piece, pressure
        self.report_population, self.report_gene, self.report_model = lambda: population, lambda: gene, lambda: model


@pytest.mark.parametrize("pressure", [nan, inf, 7, -1.01, None, "high", "0.5", 1j, [0.5], np.zeros(2)])
def test_a_pressure_that_is_not_from_minus_1_to_1_is_refused(pressure):
    with pytest.raises(PluginError, match=r"Reporter.pressure is .*: make it a number from -1 to 1"):
        Game(Reporter(pressure=pressure), seating=Seating(log=(log := [])))
    assert not log


@pytest.mark.parametrize(
    "gives",
    [
        {"population": Population(0, ("IO",), (nan,))},
        {"population": Population(0.5, ("IO",))},
        {"population": Population(0, ("I?O",))},
        {"population": Population(0, ("IO",) * 300_000)},
        {"population": ["IO"]},
        {"gene": PlayedGene("IO", 0, 0.5)},
        {"gene": PlayedGene("IO", 2**63, 0)},
        {"gene": PlayedGene("", 0, 0)},
        {"gene": PlayedGene(object(), 0, 0)},
        {"model": PlayerModel(slip=7)},
        {"model": PlayerModel(waste=nan)},
    ],
)
def test_a_report_that_could_not_be_read_back_is_refused(gives):
    log = []
    with pytest.raises(PluginError, match="Reporter reported a bad"):
        play(Game(Reporter(**gives), seating=Seating(log=log)), "novice", 1)
    assert read_back(log) == log


def test_numbers_and_letters_of_other_types_are_written_plainly():
    piece, misses = enum.Enum("Piece", {"T": "T"}, type=str).T, np.float32([0.5])
    dealer = Reporter(piece=piece, pressure=np.float32(-1), population=Population(np.int64(2), ["IO"], misses))
    game = Game(dealer, seating=Seating(log=(log := [])))
    move = game.moves()[0]
    game.play(move._replace(hold=0, column=np.int64(move.column), cells=tuple(map(tuple, np.array(move.cells)))))
    assert read_back(log) == log
    assert (log[0].piece, log[0].pressure, log[0].search) == ("T", -1, Population(2, ("IO",), (0.5,)))
