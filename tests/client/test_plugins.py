"""A user's dealer or bot that fails in the window."""

import pytest

from tests.client.test_studies import sit_down
from tetris.game.records import Locked
from tetris.storage.journal import read_journal
from tetris.storage.listing import journal_paths

PLUGIN = """class Mine:
    def deal(self, view):
        return self.check(view) or "O"
    def choose(self, view):
        return self.check(view) or min(view.moves(), key=lambda move: move.row)
    def check(self, view):
        if view.pieces >= {pieces}: {fault}
"""


def write(tmp_path, pieces, fault="1 / 0"):
    (path := tmp_path / "mine.py").write_text(PLUGIN.format(pieces=pieces, fault=fault))
    return f"{path}:Mine"


def resume(desk, role, name):
    from tetris.client.scenes import launch

    journal = journal_paths(desk.app.saves)[0]
    launch.carry_on(desk.app, journal, *([name] if role == "dealer" else [None, [name]]))
    desk.frame()


@pytest.mark.parametrize(
    ("role", "fault", "words"),
    [
        ("dealer", "1 / 0", "ZeroDivisionError: division by zero. In Mine.check, at line 7 of mine.py."),
        ("dealer", "return 'Q'", "returned 'Q'"),
        ("bot", "raise SystemExit(3)", "SystemExit: 3. In Mine.check, at line 7 of mine.py."),
        ("bot", "return 'left'", "mine.py:Mine"),
    ],
)
def test_a_failure_in_play_is_shown_and_the_game_resumes_once_it_is_mended(desk, tmp_path, role, fault, words):
    from tetris.client.scenes import launch
    from tetris.sitting.choice import Choice

    launch.start(desk.app, Choice("flow", **{"bot": "master", role: write(tmp_path, 3, fault)}))
    desk.wait(5)
    assert desk.scene.title == "A plug-in failed" and words in desk.text and "The game is saved" in desk.text
    desk.keys("Escape")
    resume(desk, role, write(tmp_path, 3, fault))
    desk.wait(2)
    assert desk.scene.title == "A plug-in failed" and words in desk.text
    desk.keys("Escape")
    resume(desk, role, write(tmp_path, 999))
    desk.wait(3)
    locks = [
        record.n for record in read_journal(journal_paths(desk.app.saves)[0]).records if isinstance(record, Locked)
    ]
    assert len(locks) > 3 and locks == list(range(1, len(locks) + 1))


def test_a_failure_at_the_start_is_shown_and_leaves_no_journal(open_desk, saves, tmp_path):
    from tetris.client.scenes import launch
    from tetris.sitting.choice import Choice

    desk = open_desk(ready=False)
    launch.start(desk.app, Choice("flow", write(tmp_path, 0)), strict=True)
    desk.until(lambda: desk.scene.title == "A plug-in failed")
    assert "line 7 of mine.py" in desk.text and not journal_paths(saves)


def test_a_failure_in_a_study_tells_the_terminal_what_the_participant_must_not_see(desk, tmp_path, capsys):
    design = tmp_path / "s.toml"
    design.write_text(f"name = 's'\nseconds = 9\n[[conditions]]\nname = 'a'\ndealer = '{write(tmp_path, 1)}'")
    sit_down(desk, design)
    desk.keys("Return")
    desk.count_in()
    desk.keys("space")
    assert "Your place is kept" in desk.text and "mine" not in desk.text.lower()
    assert "line 7 of mine.py" in capsys.readouterr().err
    desk.keys("Escape")
    assert "Continue" in desk.text
