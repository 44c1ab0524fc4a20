"""Rules and handling of one's own, and odds between two friends, through the menus."""

from tests.client.test_figures import lines_of
from tests.client.test_matches import turn
from tests.client.test_screens import assert_tidy
from tetris.engine.rules import Rules
from tetris.storage.journal import read_summary
from tetris.storage.settings import read_settings


def test_the_standard_rules_are_one_remembered_choice(desk, saves):
    desk.choose("Modes", "Rules")
    assert read_settings(saves).play.rules == "standard"
    for path in (("Stages",), ("Race", "Start"), ("Versus", "Start")):
        desk.choose(*path)
        assert desk.scene.sitting.setup.rules == Rules(10, 20, 5, fairness="bag")
        desk.count_in()
        desk.keys("space", "space")
        first_bag = [deal["piece"] for deal in lines_of(desk.scene, "deal") if not deal["board"]][:7]
        assert sorted(first_bag) == sorted("IOTSZJL")
        desk.app.pop(len(path))


def test_a_custom_game_is_set_up_played_and_remembered(desk, saves):
    desk.choose("Modes", "Custom game")
    for label in ("Mode", "Width", "Height", "Previews", "Hold", "Fairness", "Speed"):
        turn(desk, label, "Right")
        assert_tidy(desk)
    while desk.app.settings.custom.dealer != "greedy":
        desk.select("Dealer")
        desk.tap("right")
    turn(desk, "Seed", "4", "x", "2", "7", "BackSpace")
    desk.choose("Start")
    desk.count_in()
    for _ in range(2):
        setup = read_summary(desk.scene.sitting.recorder.path).header.setup
        assert (setup.mode, setup.dealer, setup.speed, setup.seed) == ("flow", "greedy", 2, 42)
        assert setup.rules == Rules(11, 21, 4, False, 0, "bag")
        desk.keys("space", "r")
    assert read_settings(saves).custom == desk.app.settings.custom


def test_keys_held_through_the_count_hold_and_turn_the_first_piece(desk):
    desk.choose("Settings", "Handling", "Early turn", "Early hold")
    desk.keys("Escape", "Escape")
    desk.choose("Modes", "Sprint")
    first = desk.live.game.piece
    desk.down("z")
    desk.down("c")
    desk.count_in()
    desk.keys("space")
    (lock,) = lines_of(desk.scene, "lock")
    assert desk.live.game.held == first and lock["hold"] and lock["path"][0][2] == 3
    assert desk.live.falling.rotation == 0


def test_the_cut_set_in_the_menu_holds_a_new_piece_back(desk):
    desk.choose("Settings", "Handling")
    turn(desk, "Auto-shift cut", *["Right"] * 6)
    desk.start()
    desk.down("Left")
    desk.wait(0.5)
    desk.keys("space")
    desk.wait(0.5)
    desk.keys("space")
    assert lines_of(desk.scene, "lock")[1]["path"][1][0] == 100


def test_each_player_keeps_their_own_handling_and_keys(open_desk, saves):
    desk = open_desk()
    desk.choose("Switch player", "New player")
    desk.keys("b", "o", "Return")
    desk.choose("Settings", "Handling")
    desk.keys("Left", "Escape")
    desk.choose("Keys", "Hard drop")
    desk.keys("j")
    desk.close()

    desk = open_desk()
    desk.start()
    desk.keys("j")
    assert (desk.live.game.pieces, desk.live.handling.auto_shift) == (1, 150)
    desk.app.pop()
    desk.app.change({"player": "Player", "second_player": "BO"})
    desk.start()
    desk.keys("j")
    assert (desk.live.game.pieces, desk.live.handling.auto_shift) == (0, 167)
    desk.app.pop()
    desk.choose("Modes", "Versus", "People", "Second player's handling")
    desk.keys("Left", "Escape")
    desk.choose("Start")
    desk.count_in()
    assert [live.handling.auto_shift for live in desk.scene.sitting.session.boards] == [167, 133]
    assert [own.name for own in read_settings(saves).players] == ["bo"]


def test_a_head_start_and_a_handicap_in_versus(desk):
    desk.choose("Modes", "Versus", "People")
    turn(desk, "Head start", "Right", "Right", "Right")
    turn(desk, "Handicap", "Left", "Left", "Left")
    assert "Player 2 +2" in desk.text and "Player: 3 rows" in desk.text
    assert_tidy(desk)
    desk.choose("Start")
    desk.count_in()
    play = desk.scene
    assert [row["board"] for row in lines_of(play, "garbage")] == [0, 0, 0] and play.sitting.display.scores == [0, 2]
    desk.top_out()
    assert "Player 2 wins" in desk.text and "3 rounds to 0" in desk.text and not lines_of(play, "round")
    assert "Head to head: Player 0–1 Player 2" in desk.text


def test_a_head_start_wins_a_race_and_the_standings_are_in_order(desk, tmp_path):
    from tetris.sitting.choice import MatchChoice

    (pieces := tmp_path / "pieces.txt").write_text("I")
    for names, head_starts in ((("Al", "Bo"), (0, 2)), (("Cy", "Al"), (0, 2)), (("Bo", "Cy"), (2,))):
        match = MatchChoice(2, (), 0, "none", 3, names, head_starts)
        play = desk.start("race", dealer=f"sequence:{pieces}", rule_changes={"width": 4}, match=match)
        desk.keys(*(("space", "space", "Return") if head_starts == (0, 2) else ("Return", "space")))
        desk.wait(2)
        (end,) = lines_of(play, "end")
        assert end["results"][end["winner"]]["lines"] == 1 and head_starts[end["winner"]] == 2
        desk.app.pop(2)
    desk.choose("Progress", "Standings")
    assert [(item.label, item.value) for item in desk.scene.items()] == [
        ("1st  Bo", "2 won, 0 lost"),
        ("2nd  Al", "1 won, 1 lost"),
        ("3rd  Cy", "0 won, 2 lost"),
    ]
    desk.keys("Down")
    assert "Bo | 0–1 | Cy | 1–0" in desk.text
    assert_tidy(desk)
