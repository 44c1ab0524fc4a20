import pytest
from hypothesis import given
from hypothesis import strategies as st

from tetris.engine.weights import FEATURES, Weights
from tetris.errors import FileError
from tetris.modes.matches import bot_seat, race_setup
from tetris.modes.registry import open_session
from tetris.players.specs import BOTS, BotSpec
from tetris.storage.bot_files import write_bot
from tetris.storage.plugins import load_bot


@pytest.fixture
def file(tmp_path):
    return tmp_path / "bot.toml"


def read(file):
    return load_bot(str(file))[0].spec


@pytest.mark.parametrize("name", BOTS)
def test_a_built_in_bot_is_written_with_every_value_explained(name, file):
    write_bot(file, BOTS[name])
    assert read(file) == BOTS[name]
    assert all(" # " in line for line in file.read_text("utf-8").splitlines() if line)


@given(st.lists(st.floats(-100, 100), min_size=len(FEATURES), max_size=len(FEATURES)), st.lists(st.text()))
def test_any_weights_and_notes_read_back_as_the_same_bot(file, weights, notes):
    bot = BotSpec(weights=Weights(*weights))
    write_bot(file, bot, [*notes, "x\nslip = 1"])
    assert read(file) == bot


def test_a_file_may_be_partial_and_typed_loosely(file):
    file.write_bytes("\ufeffHold = true\r\n\r\n[Weights]\r\nRows-With-Holes = -3\r\n".encode())
    assert read(file) == BotSpec(hold=True, weights=Weights(rows_with_holes=-3))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[weights]\nhoels = -4", "unknown key 'weights.hoels'.*holes"),
        ("holes = -4", "unknown key 'holes'.*weights"),
        ("[weights]\nholes = '-4'", "weights.holes must be a number from -100 to 100"),
        ("[weights]\nwells = nan", "weights.wells must be a number"),
        ("[weights]\nwells = -1e3", "weights.wells must be a number from -100 to 100"),
        ("[weights]\nwells = -1\nWells = -2", "weights.wells is given twice"),
        ("[weights]\nwells = -1,5", "not valid TOML.*line 2"),
        ("weights = [-1, 1]", "weights must be a table"),
        ("slip = 15", "slip must be a number from 0 to 1"),
        ("hold = 'yes'", "hold must be true or false"),
        ("[change]\nafter = 50\nnoise = 1", "change.slip is missing"),
    ],
)
def test_a_mistake_is_named(file, text, message):
    file.write_text(text)
    with pytest.raises(FileError, match=f"bot.toml.*{message}"):
        read(file)


@given(st.data())
def test_a_damaged_file_is_read_or_refused_in_one_line(file, data):
    file.unlink(missing_ok=True)
    write_bot(file, BOTS["tiring"])
    content = file.read_bytes()
    start = data.draw(st.integers(0, len(content)))
    file.write_bytes(
        content[:start] + data.draw(st.binary(max_size=4)) + content[start + data.draw(st.integers(0, 60)) :]
    )
    try:
        assert isinstance(read(file), BotSpec)
    except FileError as error:
        assert str(file) in str(error) and "\n" not in str(error)


def test_a_bot_file_races_as_the_bot_that_it_describes(file):
    def board_after_a_while(rival):
        session = open_session(race_setup([bot_seat("novice")], [rival], "none", dealer="bag", seed=1))
        session.update(20_000)
        return session.boards[1].game.board.tolist()

    write_bot(file, BOTS["four-line"])
    assert board_after_a_while(load_bot(str(file))[0]) == board_after_a_while("four-line") != board_after_a_while("0.8")
