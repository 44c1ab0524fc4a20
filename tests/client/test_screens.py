"""What is on the screen during a game."""

import errno
from itertools import combinations

import pytest
from msgspec.structs import replace
from PIL import ImageChops

from tetris.game.records import Locked
from tetris.storage.journal import read_journal


def assert_tidy(desk):
    """No text leaves the page, runs into other text, or is cut short."""
    labels, page = [label for label in desk.app.canvas.labels if label.text], desk.app.canvas.page
    for text, area in labels:
        assert area.x >= 0 and area.right <= page.width and area.y >= 0 and area.bottom <= page.height, text
        assert not text.endswith("…") or text.startswith("/") or "WWW" in text, text
    for (one, a), (other, b) in combinations(labels, 2):
        assert a.right <= b.x + 0.01 or b.right <= a.x + 0.01 or a.bottom <= b.y or b.bottom <= a.y, (one, other)


def test_no_menu_has_clipped_or_overlapping_text(desk):
    desk.app.change({"player": "W" * 20})
    desk.start("survival")
    desk.top_out()
    assert_tidy(desk)
    desk.keys("Escape")
    pages = [("Settings", page) for page in ("Handling", "Game", "Look and sound", "Keys", "Gamepad")]
    pages += [("Settings", "Right player's keys"), ("Modes", "Race"), ("Modes", "Versus")]
    for path in [(), ("Modes",), ("Saved games",), ("Progress",), ("Switch player",), ("Settings",), *pages]:
        desk.choose(*path)
        assert ("WWW" in desk.scene.title) == (path[1:] in [("Handling",), ("Keys",), ("Gamepad",)])
        for _ in range(desk.scene.count()):
            desk.tap("down")
            desk.frame()
            assert_tidy(desk)
        desk.app.pop(len(path))


@pytest.mark.parametrize("size", [(640, 480), (480, 860)])
def test_the_first_menu_shows_the_wait_for_the_compiler_beside_its_hints(open_desk, monkeypatch, size):
    desk = open_desk(size)
    monkeypatch.setattr(desk.app, "ready", False)
    monkeypatch.setattr(type(desk.app.loader), "compiling", True)
    bars = []
    monkeypatch.setattr("tetris.client.scenes.preparing.bar", lambda canvas, area, *_: bars.append(area))
    desk.app.canvas.begin(*size)
    desk.scene.draw(desk.app.canvas)
    assert_tidy(desk)
    assert bars[-1].x > next(area.right for text, area in desk.app.canvas.labels if text == "Choose")


@pytest.mark.parametrize(
    ("dealer", "rules"),
    [
        ("cyclic", {}),
        ("csa", {"width": 30, "height": 4, "preview": 6}),
        ("bastet", {"width": 4, "height": 40, "preview": 0, "hold": False}),
        ("uadc", {"garbage": 2, "target": 50}),
    ],
)
def test_no_game_has_clipped_or_overlapping_text(desk, dealer, rules):
    desk.app.insight = True
    desk.start("survival", dealer=dealer, rule_changes=rules)
    desk.play("master", 6)
    assert_tidy(desk)
    desk.top_out()
    assert_tidy(desk)
    desk.choose("Watch the replay")
    desk.keys("End")
    assert_tidy(desk)


def test_live_play_gives_away_nothing_beyond_the_preview(desk):
    desk.app.insight = True
    board = desk.start().sitting.display.boards[0]
    desk.play("expert", 8)
    before, deal = desk.pixels(), board.picture.last_deal
    other = replace(deal, search=replace(deal.search, genes=("IIII",) * len(deal.search.genes)))
    board.picture.last_deal = other
    desk.frame()
    assert not ImageChops.difference(before, desk.pixels()).getbbox()
    assert "POPULATION" not in desk.text and "These 4 changed the blanks" in desk.text


def test_clears_are_announced_and_reduced_motion_stills_the_picture(desk, tmp_path):
    (pieces := tmp_path / "pieces.txt").write_text("I")
    for reduced in (False, True):
        desk.app.change({"look.reduced_motion": reduced})
        desk.start(dealer=f"sequence:{pieces}", rule_changes={"width": 4})
        desk.keys("space", "space")
        assert "Single | Combo ×2 | Perfect clear" in desk.text
        before = desk.pixels()
        desk.wait(0.1)
        assert bool(ImageChops.difference(before, desk.pixels()).getbbox()) != reduced


def test_spins_and_back_to_back_are_announced():
    from tetris.sitting.display import announcement

    lock = Locked(0, 0, 1, "T", (), 2, 2, 0, 0, 0, 0, 0, 0, 0, spin="full", combo=1, back_to_back=True)
    assert announcement(lock) == ("Back-to-back", "T-spin", "Double")
    assert announcement(replace(lock, lines=0, spin="mini", back_to_back=False)) == ("Mini T-spin",)


def test_overtime_is_announced_before_it_starts(desk):
    from tetris.modes.playable.survival import overtime_start

    play = desk.start("survival", dealer="bag", rule_changes={"target": 25})
    overtime = overtime_start(play.sitting.session.setup)
    desk.play("dellacherie", overtime - 5)
    assert "OVERTIME IN | 5" in desk.text
    desk.play("dellacherie", overtime)
    assert "Garbage is rising" in desk.text and "#" in play.sitting.display.boards[0].picture.rows[0]


def test_play_goes_on_when_the_disk_fills_and_the_journal_catches_up(desk):
    class FullDisk:
        def write(self, content):
            raise OSError(errno.ENOSPC, "No space left on device")

    recorder = desk.start().sitting.recorder
    file, recorder._file = recorder._file, FullDisk()
    desk.play("expert", 5)
    assert "not being saved (No space left on device)" in desk.text
    recorder._file = file
    desk.play("expert", 6)
    assert "not being saved" not in desk.text
    assert sum(isinstance(record, Locked) for record in read_journal(recorder.path).records) == 6


def test_a_full_glyph_atlas_starts_afresh():
    from tetris.client.drawing.canvas import Canvas

    canvas = Canvas()
    for size in range(300, 330):
        canvas.text("MWOQ", 0, 0, size)
    assert canvas.atlas.full
    canvas.begin(1280, 720)
    canvas.text("MWOQ", 0, 0, 329)
    assert len(canvas.quads) == 4 and not canvas.atlas.full
