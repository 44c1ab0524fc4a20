"""Matches between people of any level: who the rivals are, and who is helped."""

from itertools import pairwise
from statistics import fmean

import pytest
from msgspec.structs import replace

from analysis.experiments.support.match_measures import company, rises_under_full_help, rounds, treatment
from tests.modes.playing import NARROW, PEOPLE, Keyboard, only, played, published
from tetris.engine.rules import Rules
from tetris.game.records import Dealt, Locked
from tetris.modes.balancers.field import person_like
from tetris.modes.balancers.physics import Physics
from tetris.modes.form import Form
from tetris.modes.matches import bot_seat, race_setup, versus_setup
from tetris.modes.setup import new_setup
from tetris.storage.past_play import PlayedBoard, form_in
from tetris.storage.scripts import load_script


@pytest.mark.parametrize("person", ["person-2", "person-11"])
def test_the_default_rivals_keep_a_slow_beginner_and_a_keen_player_company(person):
    setups = [race_setup([bot_seat(person)], load_script(), lines=12, seed=seed) for seed in range(3)]
    races = [(setup, played(setup)) for setup in setups]
    assert fmean(records[-1].results[0].lines for _, records in races) >= 9
    assert fmean(company(*race) for race in races) > 0.8


def test_a_slow_beginner_wins_some_short_races():
    setups = [race_setup([bot_seat("person-3")], load_script(), lines=10, seed=seed) for seed in range(8)]
    assert 2 <= sum(played(setup)[-1].winner == 0 for setup in setups) <= 6


def test_rivals_start_from_the_form_of_earlier_games():
    def first_drop(form):
        setup = race_setup([replace(PEOPLE[0], form=form)], load_script(), seed=1, time_limit=5000)
        return setup.seats[1].spec.hold, only(Locked, played(setup))[0].time

    (slow_holds, slow), (quick_holds, quick) = first_drop(Form(5, 0.35, 40)), first_drop(Form(0.5, 0.03, 40))
    assert slow > 3 * quick and quick_holds and not slow_holds


@pytest.mark.parametrize("number", [2, 6, 11])
def test_a_players_form_tells_their_pace_and_who_plays_like_them(number):
    seat = bot_seat(f"person-{number}")
    setups = [new_setup("survival", (seat,), "bag", seed, piece_limit=100) for seed in range(3)]
    form = form_in(PlayedBoard(setup, 0, played(setup)) for setup in setups)
    assert form.pace == pytest.approx(seat.pace, rel=0.15)
    assert abs(int(person_like(form).removeprefix("person-")) - number) <= 1


def test_a_break_does_not_make_a_player_slow():
    lock = only(Locked, played(new_setup("survival", (bot_seat("master"),), "bag", 1, piece_limit=1)))[0]
    assert Form(1.0, 0.1, 40).after(replace(lock, time=600_000), False).seconds < 1.05


def test_whoever_is_last_is_not_hindered_however_cleanly_they_play():
    keys = Keyboard(race_setup(PEOPLE, (), "pieces", 40, rules=NARROW, seed=1), "I")
    keys.drop(0, 1, times=15)
    assert keys.shown("help") == [-1, -1]
    keys.drop(0)
    assert keys.shown("help") == [-1, 0]


def test_no_deal_of_a_race_favours_a_clear_leader_or_hinders_the_last():
    setup = race_setup([bot_seat(f"person-{n}") for n in (6, 10, 11)], (), "pieces", 30, seed=2)
    deals = treatment(setup, played(setup))
    assert min(deals.to_leader, deals.to_last) > 10 and deals.leader_favoured == deals.last_hindered == 0


def test_the_deal_that_follows_a_lock_already_answers_it():
    setup = race_setup([bot_seat("expert")], (), "pieces", 10, seed=1)
    records = played(setup)
    shown = [0.0, *published("help", records, 0)]
    dealt = [round(0.0 - deal.pressure, 1) for deal in only(Dealt, records)]
    assert len(set(dealt)) > 3 and changes(dealt) == changes(shown)


def changes(values):
    return [later for earlier, later in pairwise(values) if later != earlier]


def test_a_clear_leader_gets_no_kind_pieces_while_the_round_heads_for_an_early_end():
    keys = Keyboard(versus_setup(PEOPLE, rules=Rules(width=4, height=30, hold=False), seed=1), "O")
    keys.drop(1, times=14)
    leader, trailer = keys.shown("help")
    assert leader <= 0 < trailer


def test_the_slowest_person_takes_rounds_from_the_fastest_and_no_help_goes_the_wrong_way():
    setups = [versus_setup([bot_seat("person-1"), bot_seat("person-12")], rounds=2, seed=seed) for seed in (1, 2)]
    matches = [(setup, played(setup)) for setup in setups]
    assert 0 in [played.winner for match in matches for played in rounds(*match)]
    for match in matches:
        deals, (helped, rises) = treatment(*match), rises_under_full_help(*match)
        assert deals.to_leader and helped and deals.leader_favoured == deals.last_hindered == rises == 0


@pytest.mark.parametrize(("stacks", "allowed_for"), [((0.8, 0.2), True), ((0.2, 0.8), False)])
def test_a_slower_pace_is_allowed_for_only_while_that_player_is_behind(stacks, allowed_for):
    even, uneven = Physics(speed=1), Physics(speed=1)
    for physics, paces in ((even, (1, 1)), (uneven, (0.2, 2.4))):
        for pieces in range(130, 160):
            physics.react(pieces, stacks, (0, 0))
        physics.compare(stacks, (0, 0), paces)
    assert (uneven.weight(0) > even.weight(0)) == (uneven.speed(1) > even.speed(1)) == allowed_for
    assert uneven.weight(1) == pytest.approx(1 / uneven.weight(0)) and uneven.speed(0) == even.speed(0)
