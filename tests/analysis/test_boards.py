"""The exported boards against a replay that shares no code with the export: plain JSON, and a set of cells."""

import json
from collections import defaultdict

import numpy as np
import polars as pl
import pytest

from analysis.export.positions import board_array, read_positions
from tests.analysis.support import save
from tetris.engine.rules import Rules
from tetris.modes.matches import bot_seat, race_setup, versus_setup
from tetris.modes.registry import open_session
from tetris.modes.setup import new_setup
from tetris.storage.recorder import Recorder

SMALL = Rules(width=6, height=8, preview=2)
GAMES = {
    "garbage": lambda: new_setup("survival", (bot_seat("expert"),), "bag", 1, Rules(garbage=7), piece_limit=80),
    "versus": lambda: versus_setup([bot_seat("master"), bot_seat("expert")], "none", 2, seed=1, rules=SMALL),
    "race": lambda: race_setup([bot_seat("0")], ["0.1"], "none", 40, seed=1, rules=SMALL),
}


def replayed(path):
    """For each lock, its board's number and the filled cells just before it. Also the kinds of record met."""
    header, *records = map(json.loads, path.read_text("utf-8").splitlines())
    width, stacks, found = header["setup"]["rules"]["width"], defaultdict(dict), []
    for record in records:
        kind, board = record["type"], record.get("board")
        if kind == "round":
            stacks.clear()
        elif kind == "wipe":
            stacks[board] = {}
        elif kind == "garbage":
            risen = {(x, y): "#" for x in range(width) for y in range(record["rows"]) if x != record["hole"]}
            stacks[board] = risen | {(x, y + record["rows"]): mark for (x, y), mark in stacks[board].items()}
        elif kind == "lock":
            found.append((board, stacks[board]))
            cells = stacks[board] | {tuple(cell): record["piece"] for cell in record["cells"]}
            full = {y for _, y in cells if all((x, y) in cells for x in range(width))}
            stacks[board] = {(x, y - sum(f < y for f in full)): m for (x, y), m in cells.items() if y not in full}
    return found, {record["type"] for record in records}


def cells_of(text):
    return {(x, y): mark for y, row in enumerate(text.split("/")) for x, mark in enumerate(row) if mark != "."}


@pytest.mark.parametrize(
    ("name", "events"), [("garbage", {"garbage", "hold"}), ("versus", {"garbage", "round"}), ("race", {"wipe"})]
)
def test_boards_match_an_independent_replay(cli, saves, name, events):
    path, _ = save(saves, name, GAMES[name]())
    expected, met = replayed(path)
    cli("export", "--boards", "-o", "pieces.parquet")
    rows = pl.read_parquet("pieces.parquet")
    assert events <= met and rows["lines"].sum() > 5
    assert [(board, cells_of(text)) for board, text in rows.select("board", "board_before").rows()] == expected
    cli("export", "--boards", "--player", rows["player"][-1], "-o", "one.parquet")
    assert pl.read_parquet("one.parquet").equals(rows.filter(player=rows["player"][-1]))


@pytest.mark.parametrize("preview", [1, 3])
def test_positions_are_what_the_player_was_shown(cli, saves, preview):
    rules = Rules(width=8, height=12, preview=preview, garbage=9)
    session = open_session(new_setup("survival", (bot_seat("master"),), "bag", 2, rules, timed=False, piece_limit=40))
    game, seen = session.boards[0].game, []
    with Recorder.create(saves, session.setup, "seen") as recorder:
        while not session.end:
            move = session.pilots[0].bot.choose(game.view)
            seen.append(((game.board > 0).tolist(), game.piece, game.preview, game.held, move.hold, move.cells))
            recorder.write(session.play(move))
    read = [(p.board.tolist(), p.current, p.preview, p.held, p.lock.hold, p.lock.cells) for p in read_positions("last")]
    assert read == seen and sum(turn[4] for turn in seen) > 3
    cli("export", "--boards", "-o", "pieces.csv")
    rows = pl.read_csv("pieces.csv").select("board_before", "current", "preview", "held").rows()
    for (text, current, shown, held), turn in zip(rows, seen, strict=True):
        assert np.array_equal(board_array(text, 12), turn[0]) and (current, shown or "", held) == turn[1:4]


def test_boards_belong_to_the_table_of_pieces(cli):
    assert "leave out --per" in cli("export", "--boards", "--per", "game", status=2).err
