from itertools import pairwise

import pytest

from tests.modes.playing import NARROW, PAIR, PEOPLE, Keyboard, only, played, published
from tetris.errors import OptionError
from tetris.game.records import Dealt, Locked, Wiped
from tetris.modes.balancers.circuit import TRACKS, next_track
from tetris.modes.balancers.rubber_band import pace_factor
from tetris.modes.matches import FIXED_FIELD, bot_seat, places, race_setup, versus_setup
from tetris.modes.race import TOP_OUT_REST
from tetris.modes.segments import SEGMENT
from tetris.modes.setup import new_setup
from tetris.storage.scripts import load_script


def keyboard(letters, balancing="none"):
    return Keyboard(race_setup(PEOPLE, (), balancing, 3, rules=NARROW, seed=1), letters)


def test_the_first_to_the_goal_wins():
    keys = keyboard("I")
    keys.drop(0, times=2)
    keys.drop(1, times=5)
    end = keys.session.end
    assert (end.reason, end.winner, [result.lines for result in end.results]) == ("finished", 1, [2, 3])


def test_a_dead_heat_has_no_winner():
    keys = keyboard("I")
    keys.drop(0, 1, times=3)
    assert (keys.session.end.reason, keys.session.end.winner) == ("finished", None)


def test_topping_out_costs_the_stack_and_some_time():
    keys = keyboard("O")
    keys.drop(0, times=7)
    (wiped,) = only(Wiped, keys.records)
    game = keys.session.boards[0].game
    assert (game.pieces, game.stack_height, keys.session.end) == (5, 0, None)
    assert keys.shown("resumes") == [wiped.time + TOP_OUT_REST, None]
    keys.wait(TOP_OUT_REST)
    keys.drop(0)
    assert game.pieces == 6


def test_without_balancing_everyone_gets_the_same_pieces():
    records = played(race_setup(PAIR, FIXED_FIELD, "none", 10, seed=1))
    sequences = sorted(("".join(deal.piece for deal in only(Dealt, records, board)) for board in range(7)), key=len)
    assert all(sequences[-1].startswith(sequence) for sequence in sequences)


def test_balancing_by_pieces_hinders_the_leader_helps_the_trailer_and_closes_the_gap():
    races = {name: played(race_setup(PAIR, (), name, seed=1)) for name in ("none", "pieces")}
    gaps = {name: abs(race[-1].results[0].lines - race[-1].results[1].lines) for name, race in races.items()}
    assert gaps["pieces"] < gaps["none"]
    pressures = [sum(deal.pressure for deal in only(Dealt, races["pieces"], board)) for board in (0, 1)]
    assert pressures[0] < 0 < pressures[1]
    assert max(published("help", races["pieces"], 0)) == 1 == -min(published("help", races["pieces"], 1))


def test_the_published_rule_changes_track_only_between_segments():
    records = played(race_setup(PAIR, (), "circuit", 25, seed=1))
    for board, last in enumerate(("easy", "hard")):
        locks = only(Locked, records, board)
        changes = [now.n for before, now in pairwise(locks) if now.pressure != before.pressure]
        assert changes and all(n % SEGMENT in (1, 2) for n in changes)  # The first deal after the verdict shows it.
        assert last in published("track", records, board)
        assert {lock.pressure for lock in locks} <= set(TRACKS.values())


@pytest.mark.parametrize(
    ("track", "verdict", "lines", "wanted"),
    [
        ("medium", "too_hard", [10, 11, 9], "easy"),
        ("hard", "too_hard", [10], "medium"),
        ("medium", "too_easy", [10, 11, 9], "hard"),
        ("hard", "just_right", [10, 11, 9], "hard"),
        ("hard", "too_easy", [10, 20, 9], "easy"),
        ("easy", "too_hard", [20, 10, 9], "hard"),
        ("medium", "just_right", [10, 11, 30], "medium"),
        ("medium", "just_right", [15, 20, 2], "hard"),
    ],
)
def test_the_gap_to_a_neighbour_overrules_the_verdict(track, verdict, lines, wanted):
    assert next_track(track, verdict, 0, lines) == wanted


def test_rubber_banding_pulls_towards_second_place():
    assert [pace_factor(racer, [5, 9, 7, 2]) for racer in range(4)] == [1.3, 0.7, 1, 1.3]
    records = played(race_setup([bot_seat("master")], ["expert", "0.7"], "rubber-band", 20, seed=1))
    assert records[-1].results[0].pieces / records[-1].time * 1000 == pytest.approx(0.7 * 2.6, rel=0.1)


def test_rubber_banding_makes_a_leading_person_wait():
    keys = keyboard("I", "rubber-band")
    keys.wait(700)
    keys.drop(0)
    assert keys.shown("pace") == [0.7, None] and not keys.session.boards[0].falling
    keys.wait(300)
    assert keys.session.boards[0].falling


def test_equals_share_a_place():
    assert places([3, 7, 3, 1]) == [2, 1, 2, 4]


def test_a_script_replaces_piece_balancing_only_for_a_lone_player():
    alone, together = (race_setup(PEOPLE[:count], load_script()) for count in (1, 2))
    assert (alone.match.balancing, alone.dealer, len(alone.seats)) == ("none", "bag", 6)
    assert (together.match.balancing, together.dealer, len(together.seats)) == ("pieces", "cyclic", 7)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: race_setup([]), "needs a player"),
        (lambda: race_setup(PEOPLE, field=6), "0 to 5 rivals"),
        (lambda: race_setup(PEOPLE * 2, FIXED_FIELD), "1 to 7 racers, not 9"),
        (lambda: race_setup(PEOPLE, ["nobody"]), "unknown bot"),
        (lambda: race_setup(PEOPLE, lines=0), "lines must be"),
        (lambda: race_setup(PEOPLE, balancing="full"), "unknown balancing 'full': choose from pieces"),
        (lambda: race_setup(PEOPLE, timed=False), "against the clock"),
        (lambda: versus_setup(PEOPLE[:1]), "two players, not 1"),
        (lambda: versus_setup(PEOPLE, rounds=1.5), "rounds must be"),
        (lambda: new_setup("flow", PEOPLE), "for one player"),
    ],
)
def test_an_impossible_match_says_why(make, message):
    with pytest.raises(OptionError, match=message):
        make()
