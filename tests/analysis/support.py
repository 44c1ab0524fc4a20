"""Real journals to export and report."""

from datetime import datetime

import msgspec
import polars as pl

from tetris.modes.matches import bot_seat
from tetris.modes.registry import open_session, play_out
from tetris.modes.setup import new_setup
from tetris.storage.recorder import Recorder

_TYPES = {pl.String: "text", pl.Int64: "integer", pl.Float64: "real", pl.Boolean: "boolean", pl.Datetime: "time"}


def column_table(columns):
    rows = [f"| `{c.name}` | {_TYPES[c.kind.base_type()]} | {c.unit} | {c.meaning} |" for c in columns]
    return "\n".join(["| Column | Type | Unit | Meaning |", "|---|---|---|---|", *rows])


def save(folder, name, setup):
    """Let the bots play a setup into a journal, and return its path and its end."""
    session = open_session(setup)
    with Recorder.create(folder, setup, name) as recorder:
        recorder.write(list(play_out(session)))
    return recorder.path, session.end


def solo(player="novice", dealer="bag", mode="survival", seed=1, pieces=30, timed=False):
    seat = msgspec.structs.replace(bot_seat("novice"), player=player)
    return new_setup(mode, (seat,), dealer, seed, timed=timed, piece_limit=pieces)


def edit_header(path, started=None, **setup):
    first, rest = path.read_bytes().split(b"\n", 1)
    header = msgspec.json.decode(first)
    header["setup"] |= setup
    header["started"] = datetime.fromisoformat(started or header["started"])
    path.write_bytes(msgspec.json.encode(header) + b"\n" + rest)
