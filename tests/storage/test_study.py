import io
import re
from collections import Counter
from itertools import pairwise

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tetris.errors import FileError, OptionError
from tetris.game.records import Input
from tetris.modes.records import Answer
from tetris.modes.registry import open_session
from tetris.players.model import PlayerModel
from tetris.storage.recorder import Recorder
from tetris.storage.study import Study
from tetris.storage.study_design import schedules, williams_orders

DESIGN = """
name = "pilot"
seconds = 5
speed = 3
preview = 2
[practice]
seconds = 2
[[conditions]]
name = "a"
dealer = "bag"
[[conditions]]
name = "b"
dealer = "greedy"
target = 6
[[conditions]]
name = "c"
dealer = "sequence:letters.txt"
"""


@pytest.fixture
def study_of(tmp_path):
    folder = tmp_path / "design"
    folder.mkdir()
    (folder / "letters.txt").write_text("i, o, t  # Then again.\n")

    def read(text=DESIGN):
        (folder / "pilot.toml").write_text(text, "utf-8")
        return Study(folder / "pilot.toml")

    return read


def take_part(study, player, saves, games=99):
    """Does what the window does, and returns the conditions played."""
    played = []
    while len(played) < games and (step := study.next_step(player, saves, pytest.fail)):
        with Recorder.create(saves, step.setup, f"{len(list(saves.glob('*'))):03}-{step.setup.seed}") as recorder:
            records = open_session(step.setup, step.plugins).update(10**6, [Input(500, "hard_drop")])
            recorder.write([*records, Answer(0, "just_right")])
        played.append(step.setup.trial.condition)
    return played


@pytest.mark.parametrize("count", range(1, 13))
def test_places_and_neighbours_are_balanced(count):
    orders = williams_orders(count)
    places = Counter(place for order in orders for place in enumerate(order))
    neighbours = Counter(pair for order in orders for pair in pairwise(order))
    assert all(sorted(order) == list(range(count)) for order in orders)
    assert (len(places), len(neighbours)) == (count**2, count * (count - 1))
    assert len({*places.values(), *neighbours.values()}) == 1


@pytest.mark.parametrize(
    "players", [[f"P{n:02}" for n in (6, 2, 9, 4, 1, 5)], ["Ann", "Bo", "=Cy", "../Di", "Ed", "Flo"]]
)
def test_six_players_take_the_six_orders_and_the_export_says_so(study_of, saves, cli, players):
    orders = [take_part(study_of(), player, saves) for player in players]
    assert {order[0] for order in orders} == {"practice"}
    assert len({tuple(order) for order in orders}) == 6
    games = pl.read_csv(io.StringIO(cli("export", "--per", "game", "--study", "pilot").out))
    assert games.select("order", "condition").rows() == [step for order in orders for step in enumerate(order)]
    assert games["duration_ms"].to_list() == [2000, 5000, 5000, 5000] * 6
    locked = games.select("ended", "answer", "speed", "tempo", "preview").unique()
    assert locked.rows() == [("time_limit", "just_right", 3, False, 2)]
    assert set(games.select("condition", "target").rows()) == {("practice", 4), ("a", 4), ("b", 6), ("c", 4)}
    assert games["seed"].n_unique() == 24


def test_an_interrupted_player_resumes_answers_and_goes_on(study_of, saves):
    study = study_of()
    take_part(study, "P3", saves, games=1)
    step = study.next_step("P3", saves, pytest.fail)
    assert (step.need, step.games, step.setup.trial.condition) == ("play", 3, "c")
    with Recorder.create(saves, step.setup) as recorder:
        recorder.write(open_session(step.setup, step.plugins).update(1000, [Input(500, "hard_drop")]))

    step = study.next_step(" p3", saves, pytest.fail)
    assert (step.need, step.journal) == ("resume", recorder.path)
    session, recorder, _ = study.resume(step)
    with recorder:
        recorder.write(session.update(10**6, [Input(2000, "hard_drop")]))
        assert session.boards[0].game.dealt.startswith("IOTIO")
        assert study.next_step("P3", saves, pytest.fail).need == "answer"
        recorder.write([Answer(0, "too_easy")])

    seat = study.next_step("p3", saves, pytest.fail).setup.seats[0]
    assert (seat.player, seat.model) == ("P3", PlayerModel())
    assert take_part(study, "P3", saves) == ["a", "b"]


def test_an_order_outlives_an_earlier_players_withdrawal(study_of, saves):
    study = study_of()
    take_part(study, "Ann", saves, games=1)
    withdrawn = next(saves.iterdir())
    begun = take_part(study, "Bo", saves, games=2)
    withdrawn.unlink()
    assert begun[1:] + take_part(study, "Bo", saves) == schedules(study.protocol)[1]


def test_repeats_play_each_condition_in_each_block(study_of, saves):
    played = take_part(study_of("repeats = 2\n" + DESIGN.replace("[practice]\nseconds = 2", "")), "P1", saves)
    assert "".join(played) == "abcbca"


A, B = 'name = "a"\ndealer = "bag"\n', 'name = "b"\ndealer = "greedy"\ntarget = 6\n'
CHANGES = {
    "speed": ("speed = 3", "speed = 4"),
    "dealer": ('"bag"', '"nes"'),
    "condition's name": ('"a"', '"z"'),
    "swap": (f"{A}[[conditions]]\n{B}", f"{B}[[conditions]]\n{A}"),
    "addition": ('letters.txt"', 'letters.txt"\n[[conditions]]\nname = "d"\ndealer = "nes"'),
    "unplayed condition": ("target = 6", "target = 7"),
    "repeats": ("speed = 3", "speed = 3\nrepeats = 2"),
    "letter case and dealer": (DESIGN, DESIGN.replace("pilot", "Pilot").replace("bag", "nes")),
}


def as_first_released(saves):
    for path in saves.glob("*.jsonl"):
        path.write_text(re.sub(r',"design":"\w*","protocol":\{.*?\}|,"number":\d+', "", path.read_text()))


@pytest.mark.parametrize("edited", ["letters.txt", "mine.py", "parts/letter.py"])
def test_the_files_that_a_study_names_cannot_be_changed(study_of, saves, tmp_path, edited):
    folder, design = tmp_path / "design", DESIGN.replace('"greedy"', '"mine.py:Mine"')
    (folder / "parts").mkdir()
    (folder / "parts/letter.py").write_text("LETTER = 'o'\n")
    body = "from parts import letter; return (letter.LETTER or 'o').upper()"
    (folder / "mine.py").write_text(f"class Mine:\n  def deal(self, view):\n    {body}\n")
    take_part(study_of(design), "P1", saves, games=2)
    text = (folder / edited).read_text()
    (folder / edited).write_text(text, "utf-8-sig", newline="\r\n")
    assert study_of("# A note.\n" + design).next_step("P2", saves, pytest.fail)
    (folder / edited).write_text(text.replace("'o'", "'t'").replace(" o,", " t,"))
    with pytest.raises(FileError, match="give the study a new name"):
        study_of(design).next_step("P2", saves, pytest.fail)


def test_a_study_begun_in_the_first_release_goes_on_and_is_guarded(study_of, saves, tmp_path):
    take_part(study_of(), "P1", saves, games=2)
    take_part(study_of(), "P3", saves, games=2)
    as_first_released(saves)
    with pytest.raises(FileError, match="has changed"):
        study_of(DESIGN.replace(*CHANGES["swap"])).next_step("P2", saves, pytest.fail)
    (tmp_path / "design/letters.txt").write_text("itt")
    with pytest.raises(FileError, match="has changed"):
        study_of().next_step("P2", saves, pytest.fail)
    (tmp_path / "design/letters.txt").write_text("IOT")
    assert take_part(study_of(), "P1", saves) == ["b", "c"]


def test_a_participant_is_one_person_however_the_id_is_encoded(study_of, saves):
    take_part(study_of(), "Zo\u00eb", saves, games=1)
    assert study_of().next_step("Zoe\u0308", saves, pytest.fail).setup.trial.order == 1


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_study_under_way_cannot_be_changed(study_of, saves, change):
    take_part(study_of(), "P1", saves, games=2)
    with pytest.raises(FileError, match="give the study a new name"):
        study_of(DESIGN.replace(*change)).next_step("P2", saves, pytest.fail)
    assert study_of(DESIGN.replace(*change).replace("ilot", "art two")).next_step("P1", saves, pytest.fail)


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("seconds = 5", "", "seconds is missing"),
        ("seconds = 5", "seconds = 0", "from 1 to 14400"),
        ('"b"', '"A"', "is taken"),
        ('"b"', '"practice"', "is taken"),
        ('"b"', '" "', "printable characters"),
        ("target = 6", "speed = 6", "unknown key 'conditions[2].speed'"),
        ("greedy", "gredy", "choose from cyclic"),
        ("letters.txt", "lost.txt", "cannot read lost.txt"),
        ("speed = 3", "mode = 'versus'", "choose from stages, survival, flow"),
    ],
)
def test_a_mistake_names_the_file_and_the_way_out(study_of, old, new, advice):
    with pytest.raises(FileError, match=r"pilot\.toml") as caught:
        study_of(DESIGN.replace(old, new))
    assert advice in str(caught.value)


def test_a_player_needs_an_id(study_of, saves):
    with pytest.raises(OptionError, match="ID"):
        study_of().next_step("  ", saves, pytest.fail)


@given(
    st.integers(0, DESIGN.count("\n")),
    st.sampled_from(["", "name", "seconds", "speed", "seed", "width", "hold", "dealer", "conditions", "repeats"]),
    st.sampled_from(["0", "-1", "7", "1e99", "nan", "true", '""', '"x"', "[]", "[1]", "{}", "2030-01-01", "9" * 30]),
)
def test_any_edit_gives_a_game_or_one_line(study_of, saves, line, key, value):
    lines = DESIGN.split("\n")
    lines[line] = f"{key or lines[line].partition(' =')[0]} = {value}"
    try:
        step = study_of("\n".join(lines)).next_step("P1", saves, pytest.fail)
    except FileError as error:
        assert "\n" not in str(error)
    else:
        assert open_session(step.setup, step.plugins).update(10**8)[-1].reason in ("time_limit", "topped_out")
