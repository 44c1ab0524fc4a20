import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine import reference
from tetris.errors import FileError, OptionError
from tetris.game.records import Locked
from tetris.modes.picture import EMPTY, Picture
from tetris.modes.records import Answer
from tetris.modes.registry import open_session, play_out
from tetris.modes.setup import mode_rules, new_setup
from tetris.storage.journal import MAX_LINE_BYTES, read_journal, read_summary
from tetris.storage.listing import find_journal, journal_paths
from tetris.storage.plugins import load_bot
from tetris.storage.recorder import Recorder, resume


def record_game(folder, dealer="cyclic", pieces=30, **rules):
    setup = new_setup(
        "survival", (load_bot("expert")[0],), dealer, 1, mode_rules("survival", **rules), piece_limit=pieces
    )
    with Recorder.create(folder, setup) as recorder:
        recorder.write(play_out(open_session(setup)))
    return recorder.path


@pytest.fixture
def journal(saves):
    return record_game(saves, garbage=9)


def keep_lines(path, count):
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:count]))


def test_a_journal_alone_redraws_the_game(journal):
    _, header, records = read_journal(journal)
    session, picture = open_session(header.setup), Picture(header.setup.rules)
    assert list(play_out(session)) == records
    for record in records:
        picture.apply(record)
    game = session.boards[0].game
    drawn = {(x, y) for y, row in enumerate(picture.rows) for x, cell in enumerate(row) if cell != EMPTY}
    assert drawn == reference.as_stack(game.board)
    assert (picture.shown, picture.held) == (game.shown, game.held)


def test_cut_anywhere_a_game_resumes_to_the_same_pieces(journal):
    whole, expected = journal.read_bytes(), read_journal(journal).records
    header_end, last_line = whole.index(b"\n") + 1, whole.rindex(b"\n", 0, -1)
    line_ends = [i for i in range(header_end, last_line) if whole[i] == ord("\n")]
    for cut in (header_end - 1, header_end, *range(header_end + 5, last_line, 1500), *line_ends[::11]):
        journal.write_bytes(whole[:cut])
        session, recorder, _ = resume(journal)
        with recorder:
            recorder.write(play_out(session))
        resumed = read_journal(journal).records
        assert [(type(r), getattr(r, "piece", None), getattr(r, "cells", None)) for r in resumed] == [
            (type(r), getattr(r, "piece", None), getattr(r, "cells", None)) for r in expected
        ]


def test_recorded_pieces_stand_when_the_dealer_now_disagrees(journal):
    keep_lines(journal, 15)
    before = read_journal(journal).records
    journal.write_text(journal.read_text().replace('"dealer":"cyclic"', '"dealer":"bag"'))
    session, recorder, _ = resume(journal)
    recorder.close()
    assert session.boards[0].game.dealt.startswith("".join(r.piece for r in before if hasattr(r, "search")))
    assert session.boards[0].game.pieces == sum(isinstance(r, Locked) for r in before) > 3


def test_code_that_a_journal_names_is_never_run(journal, tmp_path):
    (tmp_path / "trap.py").write_text("import pathlib; pathlib.Path(__file__).with_suffix('.ran').touch()")
    keep_lines(journal, 15)
    journal.write_text(
        journal.read_text().replace('"dealer":"cyclic"', f'"dealer":{json.dumps(f"{tmp_path}/trap.py:X")}')
    )
    with pytest.raises(OptionError, match="resume with --dealer"):
        resume(journal)
    assert not (tmp_path / "trap.ran").exists()


def test_two_copies_share_a_folder_but_never_a_game(saves, journal):
    keep_lines(journal, 15)
    _, recorder, _ = resume(journal)
    second_copy = f"import pathlib, tetris.storage.recorder as r; r.resume(pathlib.Path({str(journal)!r}))"
    refused = subprocess.run([sys.executable, "-c", second_copy], capture_output=True, text=True)
    assert "is open in another window" in refused.stderr
    other = record_game(saves, "bag")
    recorder.close()
    assert sorted(saves.iterdir()) == [journal, other]
    resume(journal)[1].close()


def test_a_full_disk_loses_nothing_once_space_returns(saves):
    resource = pytest.importorskip("resource", reason="this system cannot limit a file's size")
    setup = new_setup("survival", (load_bot("expert")[0],), "bag", 1, piece_limit=30)
    records, limits = list(play_out(open_session(setup))), resource.getrlimit(resource.RLIMIT_FSIZE)
    with Recorder.create(saves, setup) as recorder:
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, limits[1]))
        try:
            recorder.write(records[:-1])
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert recorder.trouble
        assert read_summary(recorder.path).last_lock.n < 30
        recorder.write(records[-1:])
        assert not recorder.trouble
    assert read_journal(recorder.path).records == records


@pytest.mark.parametrize(
    "resave",
    [
        lambda b: b"\xef\xbb\xbf" + b,
        lambda b: b.replace(b"\n", b"\r\n"),
        lambda b: b"\n" + b.replace(b"\n", b"\n \n"),
        bytes.strip,
    ],
)
def test_an_editors_marks_change_nothing(journal, resave):
    expected = read_journal(journal), read_summary(journal)
    journal.write_bytes(resave(journal.read_bytes()))
    assert (read_journal(journal), read_summary(journal)) == expected


@pytest.mark.parametrize(
    ("line", "text", "message"),
    [
        (7, b"{oops", "line 7, is damaged"),
        (7, b'{"type":"garbage","board":0,"time":0,"rows":99999999999,"hole":0}', "line 7, is damaged"),
        (7, b'{"type":"hold","board":4,"time":0}', "line 7, is damaged"),
        (7, b"[" * 100_000, "line 7, is damaged"),
        (7, b"x" * 2 * MAX_LINE_BYTES, "longer than"),
        (1, b"game,n,piece", "line 1, is damaged"),
        (1, b'{"type":"header","format":2,"version":"9.0"}', "format 2, written by '9.0'"),
    ],
    ids=range(7),
)
def test_damage_is_named(journal, line, text, message):
    lines = journal.read_bytes().split(b"\n")
    lines[line - 1] = text
    journal.write_bytes(b"\n".join(lines))
    with pytest.raises(FileError, match=message) as raised:
        read_journal(journal)
    assert journal.name in str(raised.value)


@pytest.fixture(scope="module")
def unfinished(tmp_path_factory):
    path = record_game(tmp_path_factory.mktemp("fuzz"), "bag", 8, garbage=3)
    keep_lines(path, -1)
    return path, path.read_text().splitlines()


odd_values = st.sampled_from(
    [-1, 0, 3, 29, 10**12, 10**30, 1e308, -0.5, "", "I", "race", None, [], {}, [[0, 0]] * 4, True]
)


@settings(max_examples=300)
@given(st.data())
def test_any_changed_value_is_read_or_refused_clearly(unfinished, data):
    path, lines = unfinished
    documents = [json.loads(line) for line in lines]
    parent, key = documents, data.draw(st.just(0) | st.integers(0, len(lines) - 1))
    while isinstance(parent[key], dict | list) and parent[key] and data.draw(st.integers(0, 9)):
        parent = parent[key]
        key = data.draw(st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent))))
    parent[key] = data.draw(odd_values)
    path.write_text("".join(json.dumps(document) + "\n" for document in documents))
    written = path.read_bytes()
    try:
        read_summary(path)
        resume(path)[1].close()
    except (FileError, OptionError) as error:
        assert "\n" not in str(error)
    assert path.read_bytes().startswith(written)


def test_the_summary_has_the_end_and_the_answer(journal):
    with Recorder(journal) as recorder:
        recorder.write([Answer(0, "too_easy")])
    summary = read_summary(journal)
    assert (summary.end.reason, summary.end.results[0].pieces, summary.answers) == ("piece_limit", 30, {0: "too_easy"})
    with pytest.raises(FileError, match="is over"):
        resume(journal)


def test_games_are_found_by_name_ending_or_path(saves, journal):
    newer = record_game(saves, "bag")
    assert find_journal(saves, "last") == newer
    assert find_journal(saves, journal.stem[-7:]) == find_journal(Path("elsewhere"), str(journal)) == journal
    with pytest.raises(FileError, match="2 games match"):
        find_journal(saves, journal.stem[:4])
    assert journal_paths(saves / "missing") == []
