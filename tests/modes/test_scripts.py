"""Race scripts: reading them, and what rivals do under them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.modes.playing import PEOPLE, only, played, published
from tetris.errors import FileError, OptionError
from tetris.game.records import Locked
from tetris.modes.balancers.director import Director
from tetris.modes.matches import bot_seat, race_setup
from tetris.modes.script import Aim, Group, Script
from tetris.storage.scripts import SCRIPTS, SHIPPED_FOLDER, load_script

GROUP = "[[group]]\nmin_skill = 0.2\nmax_skill = 0.8\naim = [{at = 0, lines = 4}, {at = 0.5, lines = -4}]\n"
LONE = Script((Group(0.2, 0.8, (Aim(0, 4), Aim(0.5, -4))),))


def written(folder, text):
    (path := folder / "script.toml").write_text(text, "utf-8")
    return path


def test_a_script_is_read_by_name_or_path(tmp_path):
    assert load_script(str(written(tmp_path, GROUP))) == LONE
    assert len({load_script(name.upper()) for name in SCRIPTS}) == 4
    with pytest.raises(OptionError, match="choose from fitted, relaxed, normal, tough"):
        load_script("brutal")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "group is missing"),
        ("group = []", "rivals of every group must add up"),
        (GROUP * 6, "between 1 and 5, not 6"),
        ("reech = 2\n" + GROUP, "unknown key 'reech'"),
        ("reach = 0\n" + GROUP, "reach must be a number from 0.5"),
        (GROUP + GROUP.replace("0.8", "80"), r"group\[2\].max_skill must be a number from 0 to 1"),
        (GROUP + GROUP.replace("0.2", "0.9"), r"group\[2\].min_skill must be at most"),
        (GROUP.replace("at = 0.5", "at = 0"), r"group\[1\].aim must be in rising order"),
        (GROUP.replace("lines = 4", "lines = nan"), r"group\[1\].aim\[1\].lines must be"),
        (GROUP.split("aim")[0] + "aim = []", r"group\[1\].aim must have from 1"),
    ],
)
def test_a_wrong_file_names_itself_and_the_key(tmp_path, text, message):
    with pytest.raises(FileError, match=f"script.toml.*{message}"):
        load_script(written(tmp_path, text))


@given(st.data())
def test_a_mangled_script_is_refused_in_one_line_or_can_be_raced(tmp_path, data):
    words = (SHIPPED_FOLDER / "normal.toml").read_text("utf-8").replace("\n", " \n ").split(" ")
    values = [place + 1 for place, word in enumerate(words) if word == "="]
    junk = st.sampled_from(["", "0", "1", "0.3", "-1", "1e999", "nan", "true", '"x"', "[]", "{}", "é"])
    words[data.draw(st.sampled_from(values) | st.integers(0, len(words) - 1))] = data.draw(junk)
    try:
        script = load_script(written(tmp_path, " ".join(words)))
    except FileError as error:
        assert "script.toml" in str(error) and "\n" not in str(error)
    else:
        assert played(race_setup([bot_seat("master")], script, lines=1, seed=1))[-1].reason == "finished"


def test_the_aim_point_moves_and_then_rests():
    assert [LONE.group[0].aim_at(progress) for progress in (0, 0.25, 0.5, 1)] == [4, 0, -4, -4]


@pytest.mark.parametrize(
    ("player", "rival", "seconds", "skill"),
    [
        (0, 30, 4, 0.8),  # The start.
        (10, 10, 60, 0.5),  # On its aim point.
        (10, 9, 60, 0.6),
        (10, 0, 60, 0.8),
        (10, 30, 60, 0.2),
        (39, 0, 195, 0.5),  # The player is five seconds from the line.
        (40, 0, 200, 0.2),
    ],
)
def test_skill_follows_the_distance_to_the_aim_point(player, rival, seconds, skill):
    assert Director(LONE, 1, 40).cue(1, [player, rival], 1000 * seconds).skill == skill


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_player_who_never_starts_is_left_behind_by_rivals_within_their_ranges(name):
    script = load_script(name)
    records = played(race_setup(PEOPLE[:1], script, lines=12, seed=1))
    assert records[-1].winner > 0
    for board, (group, _) in enumerate(script.roles(), 1):
        skills = published("skill", records, board)
        assert skills[0] == max(skills) == group.max_skill and min(skills) >= group.min_skill


def test_rivals_play_by_keys_as_a_person_must():
    for lock in only(Locked, played(race_setup([bot_seat("expert")], load_script(), lines=8, seed=1))):
        assert lock.inputs[-1][1] == "hard_drop" and lock.inputs[0][0] > 150


def test_each_of_two_unequal_players_gets_company():
    records = played(race_setup([bot_seat("novice"), bot_seat("master")], load_script("normal"), "none", seed=1))
    lines = [result.lines for result in records[-1].results]
    followers = [[lines[b] for b in range(2, 7) if published("follows", records, b) == [player]] for player in (0, 1)]
    assert max(followers[0]) < min(followers[1])
