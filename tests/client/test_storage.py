"""Settings, the catalogue of saved games, and players' records."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tetris.engine.rules import Rules
from tetris.errors import FileError
from tetris.modes.levels import Rating
from tetris.modes.records import End, Result
from tetris.modes.setup import Seat, Trial, new_setup
from tetris.players.model import PlayerModel
from tetris.storage import catalogue
from tetris.storage.catalogue import INDEX_FILE, Catalogue
from tetris.storage.profile import Profile, people
from tetris.storage.recorder import Recorder
from tetris.storage.settings import SETTINGS_FILE, Settings, changed, read_settings, save_changes

MANUAL = Path(__file__).parents[2] / "docs" / "playing.md"


def test_a_file_from_windows_in_other_letter_cases_reads_the_same_and_keeps_its_form(tmp_path):
    path = tmp_path / SETTINGS_FILE
    path.write_bytes(b'\xef\xbb\xbf# Mine\r\n[LOOK]\r\nVolume = 20  # Quiet\r\nPalette = "Colour-Blind"\r\n')
    expected = changed(Settings(), {"look.volume": 20, "look.palette": "colour_blind"})
    assert read_settings(tmp_path) == expected
    changes = {"look.volume": 30, "player": "Zoë", "keys.hold": ["v"]}
    save_changes(tmp_path, changes)
    assert read_settings(tmp_path) == changed(expected, changes)
    assert b"Volume = 30  # Quiet\r\n" in path.read_bytes() and b"# Mine" in path.read_bytes()


@pytest.mark.parametrize("content", ["look.volume = 5", "look = { volume = 5 }", "", "[look]\n[play]"])
def test_a_change_is_saved_however_the_tables_are_written(tmp_path, content):
    (tmp_path / SETTINGS_FILE).write_text(content)
    before, changes = read_settings(tmp_path), {"look.reduced_motion": True, "player": "Al", "handling.repeat": 0}
    save_changes(tmp_path, changes)
    assert read_settings(tmp_path) == changed(before, changes)


def test_a_file_spoiled_while_the_game_runs_is_not_overwritten(desk, saves):
    (path := saves / SETTINGS_FILE).write_text("[handling]\nrepeat = -1\n")
    desk.choose("Settings", "Game", "Ghost")
    assert not desk.app.settings.play.ghost and path.read_text() == "[handling]\nrepeat = -1\n"
    assert "handling.repeat must be a whole number from 0 to 500" in desk.text.replace(" | ", " ")


@given(
    st.sampled_from(["player", "look.volume", "look.palette", "play.ghost", "keys.left", "keys", "handling.repeat"]),
    st.sampled_from(["0", "-1", "1e99", "nan", "true", "[]", "[1]", "['a']", "{}", "1979-05-27", "''", '"\\n"'])
    | st.text(st.characters(codec="utf-8"), max_size=8),
)
def test_any_file_is_read_or_refused_by_name(tmp_path, key, value):
    (tmp_path / SETTINGS_FILE).write_text(f"{key} = {value}", encoding="utf-8")
    try:
        assert isinstance(read_settings(tmp_path), Settings)
    except FileError as error:
        assert SETTINGS_FILE in str(error)


def test_the_manuals_settings_are_the_defaults(tmp_path):
    example, personal = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / SETTINGS_FILE).write_text(example, encoding="utf-8")
    assert read_settings(tmp_path) == Settings()
    (tmp_path / SETTINGS_FILE).write_text(example + personal, encoding="utf-8")
    assert read_settings(tmp_path).of("Ada").handling.auto_shift == 100


def test_the_manuals_commands_are_accepted():
    from tetris.cli.main import tetris

    commands = re.findall(r"^tetris (\w+)([^#\n]*)", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    assert commands
    for name, arguments in commands:
        tetris.get_command(None, name).make_context(name, arguments.split())


def save(folder, mode="stages", seat=Seat("Ann"), reason="finished", time=9, pieces=50, rating=None, **fields):  # noqa: B008
    result = Result(pieces, 10, 100, 0, 0, 0, PlayerModel(pieces=pieces))
    before = fields.pop("before", Rating())
    with Recorder.create(folder, new_setup(mode, (seat,), rating=before, **fields)) as recorder:
        recorder.write([End(time, reason, (result,), None, rating)] if reason else [])


def scanned(folder):
    found = Catalogue(folder)
    found.scan()
    return found.entries.values()


def test_only_a_players_own_games_set_their_level_and_model(saves):
    save(saves, rating=Rating(12, 1), pieces=60)
    save(saves, "flow", Seat("ANN"), "abandoned", pieces=70)
    save(saves, seat=Seat("Ann", bot=True), rating=Rating(20, 1))
    save(saves, rating=Rating(21, 1), trial=Trial("study", "a", 1))
    save(saves, seat=Seat("Bo"), rating=Rating(22, 1))
    save(saves, reason=None)
    profile = Profile("ann", scanned(saves))
    assert (profile.rating, profile.model.pieces, len(profile.games)) == (Rating(12, 1), 70, 3)
    assert profile.unfinished is profile.games[-1] and people(scanned(saves)) == ["Ann", "Bo"]


def test_records_are_kept_apart_by_mode_dealer_and_rules(saves):
    for time, reason in ((90, "finished"), (70, "finished"), (80, "finished"), (10, "topped_out")):
        save(saves, "sprint", time=time, reason=reason)
    save(saves, "sprint", time=1, dealer="nes")
    save(saves, "sprint", time=2, rules=Rules(width=4))
    save(saves, "survival", time=3, pieces=300)
    save(saves, "survival", time=4, pieces=200)
    assert [entry.time for entry in Profile("Ann", scanned(saves)).records.values()] == [70, 1, 2, 3]


def test_the_index_spares_unchanged_journals_and_is_disposable(saves, monkeypatch):
    for _ in range(3):
        save(saves)
    first, opened, read = list(scanned(saves)), [], catalogue.read_summary
    monkeypatch.setattr(catalogue, "read_summary", lambda path: opened.append(path) or read(path))
    assert list(scanned(saves)) == first and not opened
    (saves / f"{first[0].game}.jsonl").unlink()
    with (changed_journal := saves / f"{first[1].game}.jsonl").open("a") as file:
        file.write("\n")
    assert len(scanned(saves)) == 2 and opened == [changed_journal]
    (saves / INDEX_FILE).write_bytes(b"\xff{")
    assert [entry.game for entry in scanned(saves)] == [entry.game for entry in first[1:]]
