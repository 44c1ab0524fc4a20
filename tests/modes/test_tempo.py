"""Bots under a clock, and the falling speed that follows them."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from tests.modes.playing import PEOPLE, Keyboard, only, played, published
from tetris.errors import PluginError
from tetris.game.records import Locked
from tetris.modes.levels import Rating
from tetris.modes.matches import bot_seat
from tetris.modes.registry import open_session, play_out
from tetris.modes.session import Plugins
from tetris.modes.setup import Seat, Trial, new_setup
from tetris.players.specs import BOTS, LADDER


def locks(bot, mode="survival", dealer="bag", piece_limit=60, **options):
    return only(Locked, played(new_setup(mode, (bot_seat(bot),), dealer, 4, piece_limit=piece_limit, **options)))


@pytest.mark.parametrize("bot", LADDER)
def test_an_unhurried_bot_plays_its_own_moves_at_its_own_pace(bot):
    timed, untimed = locks(bot), locks(bot, timed=False)
    assert [sorted(lock.cells) for lock in timed] == [sorted(lock.cells) for lock in untimed]
    assert 1000 * len(timed) / timed[-1].time == pytest.approx(BOTS[bot].pace, rel=0.1)


def test_gravity_rushes_a_slow_bot_into_mistakes_and_tempo_rescues_it():
    assert len(locks("person-8", speed=12)) < 45
    assert len(locks("person-8", speed=12, tempo=True)) == 60


def test_a_person_makes_about_twice_the_holes_at_the_speed_that_halves_their_game():
    def length_and_holes(speed):
        setups = [new_setup("survival", (bot_seat("person-6"),), "bag", seed, speed=speed) for seed in range(8)]
        games = [only(Locked, played(setup)) for setup in setups]
        holed = sum(later.holes > earlier.holes for game in games for earlier, later in pairwise(game))
        return sum(map(len, games)), holed / sum(map(len, games))

    (calm_length, calm_holes), (rushed_length, rushed_holes) = length_and_holes(1), length_and_holes(7.5)
    assert 0.3 < rushed_length / calm_length < 0.6 and 1.6 < rushed_holes / calm_holes < 2.4


def paced(pace):
    class Lowest:
        def choose(self, view):
            return min(view.moves(), key=lambda move: move.row)

    Lowest.pace = pace
    setup = new_setup("survival", (Seat("mine", bot=True),), "bag", 1, piece_limit=20)
    return list(play_out(open_session(setup, Plugins(bots={0: Lowest}))))


@pytest.mark.parametrize("pace", [0.5, 4])
def test_a_plug_in_plays_at_the_pace_that_it_states(pace):
    assert 20_000 / paced(pace)[-1].time == pytest.approx(pace, rel=0.2)


@pytest.mark.parametrize("pace", [0, -1, 21, float("nan"), "fast", None, True])
def test_an_impossible_pace_is_refused(pace):
    with pytest.raises(PluginError, match=r"Lowest.pace must be from 0.05 to 20"):
        paced(pace)


def test_speed_does_not_rise_for_a_hasty_player_in_trouble():
    hasty = Seat("hasty", True, replace(BOTS["person-6"], pace=2))
    game = only(Locked, played(new_setup("survival", (hasty,), seed=1, tempo=True, piece_limit=400)))
    steps = [(earlier, later.speed > earlier.speed, later.pressure) for earlier, later in pairwise(game)]
    assert any(rose for _, rose, _ in steps)
    assert {rose for _, rose, pressure in steps if pressure == -1} == {False}
    assert {rose for earlier, rose, _ in steps if earlier.height > 15} == {False}


def test_tempo_finds_each_players_speed_smoothly_from_either_side():
    settled = []
    for bot in ("novice", "intermediate", "master"):
        rising, falling = ([lock.speed for lock in locks(bot, tempo=True, speed=s, piece_limit=90)] for s in (1, 10))
        assert all(-1.001 <= later - earlier <= 0.151 for run in (rising, falling) for earlier, later in pairwise(run))
        assert rising[-1] == pytest.approx(falling[-1], abs=1.5)
        settled.append(rising[-1])
    assert 1 < settled[0] < settled[1] < settled[2]


def test_someone_who_aims_quickly_and_lets_pieces_fall_is_not_taken_for_slow():
    keys = Keyboard(new_setup("flow", PEOPLE[:1], seed=1, tempo=True, speed=5), "O")
    keys.tap([0], "left")
    keys.wait(10_000)
    assert published("speed", keys.records, 0)[0] > 5


def test_someone_who_does_nothing_gets_slower_pieces():
    assert only(Locked, played(new_setup("flow", PEOPLE[:1], "bag", 1, tempo=True, speed=9)))[-1].speed < 5


@pytest.mark.parametrize(
    "options",
    [
        {"tempo": False},
        {"tempo": True, "mode": "sprint"},
        {"tempo": True, "mode": "marathon"},
        {"tempo": True, "trial": Trial("study", "condition", 1)},
        {"tempo": True, "mode": "stages", "rating": Rating(level=1)},
    ],
)
def test_where_tempo_has_no_place_the_speed_stays(options):
    assert {lock.speed for lock in locks("master", piece_limit=15, **options)} == {1}
