"""The dealer's character, the worlds, the effects, and windows of every shape."""

import pytest
from PIL import ImageChops, ImageStat

from tests.client.test_matches import start
from tests.client.test_screens import assert_tidy
from tetris.modes.levels import Rating
from tetris.modes.matches import FIXED_FIELD
from tetris.modes.worlds import WORLDS


def moved(desk, seconds):
    """In the upper half, above figures that follow the clock."""
    before = desk.pixels()
    desk.wait(seconds)
    return bool(ImageChops.difference(before, desk.pixels()).crop((0, 0, 640, 180)).getbbox())


def drawn(desk, size):
    """The page of a window of this size, which needs no such window."""
    desk.app.canvas.begin(*size)
    desk.scene.draw(desk.app.canvas)
    return desk.app.canvas


SHAPES = (640, 480), (640, 1100), (500, 600), (3840, 2160)


def assert_fits(desk):
    for size in SHAPES:
        canvas = drawn(desk, size)
        assert_tidy(desk)
        for well in getattr(desk.scene, "wells", ()):
            area = well.area
            assert area.x >= 0 and area.y >= 0 and area.right <= canvas.page.width and area.bottom <= canvas.page.height


@pytest.mark.parametrize("mode", ["stages", "sprint"])
def test_a_game_fills_a_window_of_any_shape(desk, mode):
    play = desk.start(mode, dealer="greedy")
    desk.play("expert", 6)
    assert_fits(desk)
    for size in SHAPES:
        assert drawn(desk, size).scale * play.wells[0].area.height > 0.66 * size[1]
    desk.tap("tab")
    assert_fits(desk)
    desk.top_out()
    assert_fits(desk)
    desk.choose("Watch the replay")
    assert_fits(desk)


def test_a_match_fits_a_window_of_any_shape(desk):
    for mode, people, rivals in (("race", 2, 5), ("versus", 1, 1)):
        play = start(desk, mode, people, FIXED_FIELD[:rivals])
        assert_fits(desk)
        play.sitting.give_up()
        desk.frame()
        assert_fits(desk)


def test_one_setting_takes_away_the_dealers_marks_remarks_and_story(desk):
    board = desk.start("stages", dealer="greedy", rating=Rating(1)).sitting.display.boards[0]
    while board.offers.current.mark != "gift":
        desk.play("expert", board.pieces + 1)
    said = board.persona.remark(desk.now).text
    assert "GIFT" in desk.text and said in desk.text
    desk.app.change({"look.dealer_character": False})
    desk.frame()
    assert "GIFT" not in desk.text and said not in desk.text and "Helping" in desk.text
    desk.top_out()
    assert "I helped" not in desk.text and "PERFORMANCE" in desk.text
    desk.app.change({"look.dealer_character": True})
    desk.frame()
    assert "I helped" in desk.text


def test_a_blind_game_looks_the_same_whatever_the_dealer_means(desk):
    display = desk.start("stages", dealer="greedy", rating=Rating(1)).sitting.display
    board, display.blind = display.boards[0], True
    while board.offers.current.mark != "gift":
        desk.play("expert", board.pieces + 1)
    before = desk.pixels()
    board.offers.current, board.persona = None, type(board.persona)()
    board.picture.last_deal.pressure = 1
    desk.frame()
    assert not ImageChops.difference(before, desk.pixels()).getbbox()


def test_each_world_has_its_own_colours_and_music_and_moves_unless_motion_is_reduced(desk):
    desk.choose("Journey")
    assert {str(level) for level in range(1, 31)} <= set(desk.text.split(" | "))
    assert_fits(desk)
    colours, scores = set(), set()
    for _ in WORLDS:
        desk.keys("Right")
        colours.add(tuple(round(part / 2) for part in ImageStat.Stat(desk.pixels().crop((0, 0, 40, 360))).mean))
        scores.add(desk.app.cue.score)
    assert len(colours) == 6 and scores == {world.key for world in WORLDS} and moved(desk, 0.1)
    desk.app.change({"look.reduced_motion": True})
    desk.frame()
    assert not moved(desk, 1)


def test_only_the_first_stage_in_a_higher_world_is_an_arrival(desk):
    from tetris.client.scenes import launch
    from tetris.sitting.choice import Choice

    for level, arrives in ((4, False), (5, False), (6, True), (7, False), (3, False), (6, False)):
        launch.start(desk.app, Choice("stages", "greedy", rating=Rating(level)))
        assert (desk.scene.title == "Coral Deep") == arrives
        if arrives:
            assert_fits(desk)
            desk.wait(5)
            desk.keys("Return")
            assert desk.scene.sitting.clock.count == 3 and desk.scene.sitting.session.time == 0
        desk.app.pop()


def test_an_attack_flies_to_the_other_well_and_reduced_motion_stills_it(desk, tmp_path):
    from tetris.client.drawing.effects import FLIGHT_SECONDS
    from tetris.sitting.choice import MatchChoice

    (pieces := tmp_path / "pieces.txt").write_text("I")
    match = MatchChoice(2, balancing="none")
    play = desk.start("versus", dealer=f"sequence:{pieces}", rule_changes={"width": 4}, match=match)
    desk.keys("space")
    assert play.sitting.display.boards[1].attack.rows == play.sitting.display.boards[1].number("waiting") > 0

    def red_box():
        red, _, blue = desk.pixels().crop((0, 0, play.wells[1].x * desk.app.canvas.scale - 12, 360)).split()
        return ImageChops.subtract(red, blue).point(lambda excess: excess > 110).getbbox()

    desk.wait(0.2 * FLIGHT_SECONDS)
    early = red_box()
    desk.wait(0.6 * FLIGHT_SECONDS)
    assert red_box()[2] > early[2] + 100
    desk.app.change({"look.reduced_motion": True})
    desk.frame()
    assert not moved(desk, 0.05)


def test_the_well_gives_more_under_a_greater_clear_and_danger_reddens_the_sky(desk):
    from msgspec.structs import replace

    from tetris.client.drawing.effects import give

    board = desk.start(dealer="bag").sitting.display.boards[0]
    calm = desk.pixels().getpixel((5, 5))
    desk.wait(0.1)
    desk.keys("space")
    desk.wait(0.05)
    landing, depths = board.landings[-1], []
    for lines, attack in ((0, 0), (1, 0), (2, 1), (4, 4)):
        board.landings[-1] = landing._replace(lock=replace(landing.lock, lines=lines, attack=attack))
        depths.append(give(board, desk.scene.style))
    assert 0 < depths[0] < depths[1] < depths[2] < depths[3] and desk.app.canvas.shifts
    assert give(board, desk.scene.style._replace(motion=False)) == 0
    while board.danger < 0.7:
        desk.tap("space")
    desk.wait(0.1)
    assert desk.pixels().getpixel((5, 5))[0] > calm[0] + 30


def test_a_bot_is_paused_in_view_stepped_and_hurried_without_changing_its_game(desk):
    from tetris.modes.registry import open_session

    sitting = desk.start(bot="expert", dealer="greedy").sitting
    board = sitting.display.boards[0]
    desk.wait(1)
    desk.keys("p")
    time, pieces = sitting.session.time, board.pieces
    desk.wait(1)
    assert sitting.session.time == time and all(words in desk.text for words in ("Paused", "NEXT", "POPULATION"))
    assert_fits(desk)
    desk.keys("Right", "Right")
    assert board.pieces == pieces + 2
    time = sitting.session.time
    desk.keys("Up", "Up", "Up", "Return")
    desk.wait(1)
    assert abs(sitting.session.time - time - 8000) <= 1 and "Speed ×8" in desk.text
    unwatched = open_session(sitting.setup)
    unwatched.update(sitting.session.time)
    assert unwatched.boards[0].game.columns.tolist() == desk.live.game.columns.tolist()


def test_the_menu_says_what_each_dealer_feels_like(desk):
    from tetris.dealers.registry import DEALERS

    desk.choose("Modes")
    desk.select("Dealer")
    for dealer in DEALERS.values():
        desk.tap("right")
        drawn(desk, SHAPES[0])
        assert dealer.feel and dealer.feel in desk.text
        assert_tidy(desk)
