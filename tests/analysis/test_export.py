import csv
import io
import json
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from analysis.export import frames
from analysis.table_reading import read_cells
from analysis.tables import schema, write_table
from tests.analysis.support import edit_header, save, solo
from tetris.errors import FileError
from tetris.game.records import Input
from tetris.modes.matches import bot_seat, race_setup, versus_setup
from tetris.modes.records import Answer
from tetris.modes.registry import open_session
from tetris.modes.setup import Seat, mode_rules, new_setup
from tetris.storage.recorder import Recorder


def schema_of(per):
    return schema(frames.EXPORT_TABLES[per].columns)


@pytest.fixture
def export(cli):
    def run(per, *arguments):
        return pl.read_csv(io.StringIO(cli("export", "--per", per, *arguments).out), schema=schema_of(per))

    return run


def test_every_piece_matches_a_recount_from_its_cells(export, saves):
    _, end = save(saves, "one", solo(dealer="cyclic", pieces=80))
    pieces, rows, cleared = export("piece"), [], 0
    assert pieces["n"].to_list() == list(range(1, 81))
    for piece in pieces.iter_rows(named=True):
        for cell in piece["cells"].split():
            column, row = map(int, cell.split(":"))
            rows += [set() for _ in range(row + 1 - len(rows))]
            rows[row].add(column)
        cleared += sum(len(row) == 12 for row in rows)
        rows = [row for row in rows if len(row) < 12]
        blanks = sum(12 - len(row) for row in rows)
        assert (piece["blanks"], piece["cleared"], piece["height"]) == (blanks, cleared, len(rows))
        assert piece["fitness"] == pytest.approx(100 * blanks / (12 * (cleared + len(rows))))
    game, result = export("game").row(0, named=True), end.results[0]
    assert cleared > 0
    for name in ("pieces", "lines", "score", "blanks", "fitness", "on_target"):
        assert game[name] == getattr(result, name)
    assert (game["ended"], game["duration_ms"], game["won"]) == ("piece_limit", None, None)


@pytest.mark.parametrize("dealer", ["cyclic", "csa", "uadc"])
def test_genes_are_the_windows_played(export, saves, dealer):
    save(saves, "searching", solo(dealer=dealer))
    save(saves, "plain", solo())
    pieces, genes = export("piece", "searching"), export("gene")
    played, blanks = "".join(pieces["piece"]), [0, *pieces["blanks"]]
    assert set(genes["game"]) == {"searching"}
    assert (genes["predicted"].null_count() == 0) == (dealer == "cyclic")
    for n, gene, measured in genes.select("n", "gene", "measured").rows():
        assert (gene, measured) == (played[n - len(gene) : n], blanks[n] - blanks[n - len(gene)])


def test_a_person_has_times_keys_and_an_answer(export, saves):
    session = open_session(new_setup("stages", (Seat("Ann"),), "bag", 1))
    keys = [Input(300, "left"), Input(350, "left", False), Input(400, "turn_right"), Input(700, "hard_drop")]
    with Recorder.create(saves, session.setup) as recorder:
        recorder.write(session.update(2000, [*keys, Input(1900, "hard_drop")]))
        assert export("game").select("ended", "pieces", "duration_ms").row(0) == ("unfinished", 2, 1900)
        recorder.write([*session.abandon(), Answer(0, "too_hard")])
    assert export("piece").select("time_ms", "piece_ms", "key_presses").rows() == [(700, 700, 3), (1900, 1200, 1)]
    game = export("game").select("bot", "ended", "answer", "mean_piece_ms", "key_presses", "level", "won")
    assert game.row(0) == (False, "abandoned", "too_hard", 950, 4, session.setup.rating.level, None)


def test_matches_have_a_row_for_each_board(export, saves):
    seats, rules = [bot_seat("novice"), bot_seat("expert")], mode_rules("versus", height=10)
    ends = {
        "race": save(saves, "race", race_setup(seats, lines=8, seed=1))[1],
        "versus": save(saves, "versus", versus_setup(seats, "physics", 2, seed=1, rules=rules))[1],
    }
    for game in export("game").iter_rows(named=True):
        end = ends[game["game"]]
        assert game["won"] == (end.winner == game["board"])
        assert game["rounds_won"] is None if game["mode"] == "race" else (game["rounds_won"] == 2) == game["won"]
        for name in ("pieces", "lines", "score", "on_target"):
            assert game[name] == getattr(end.results[game["board"]], name)
    pieces = export("piece", "versus")
    assert not pieces.select("board", "round", "n").is_duplicated().any()
    assert pieces["round"].to_list() == [json.loads(values)["round"] for values in pieces["adjusted"]]
    assert pieces["garbage"].sum() > 0
    expert = export("piece", "race", "--player", "EXPERT")
    assert expert.select("board", "player", "balancing").unique().rows() == [(1, "expert", "pieces")]
    assert expert["challenge"][0] is None
    assert expert["challenge"][-1] in ("too_easy", "just_right", "too_hard")


@pytest.mark.parametrize("per", ["piece", "gene", "game"])
def test_pandas_and_duckdb_find_the_right_types(cli, saves, per):
    save(saves, "one", solo(dealer="greedy", timed=True, mode="stages"))
    wanted = {pl.String: ("O", "VARCHAR"), pl.Int64: ("i", ("BIGINT", "HUGEINT")), pl.Float64: ("f", "DOUBLE")}
    wanted |= {pl.Boolean: ("b", "BOOLEAN"), pl.Datetime: ("M", "TIMESTAMP")}
    dates = ["started_at"] * (per == "game")
    readers = {
        "t.parquet": pd.read_parquet,
        "t.csv": lambda path: pd.read_csv(path, parse_dates=dates),
        "t.jsonl": lambda path: pd.read_json(path, lines=True, dtype=False).astype(dict.fromkeys(dates, "M8[ms, UTC]")),
    }
    for name, read in readers.items():
        cli("export", "--per", per, "-o", name)
        frame, relation = read(name), duckdb.sql(f"select * from '{name}'")
        assert list(frame) == relation.columns == schema_of(per).names()
        assert len(frame) == len(relation) > 0
        for (column, kind), found in zip(schema_of(per).items(), relation.types, strict=True):
            in_pandas, in_duckdb = wanted[kind.base_type()]
            if frame[column].notna().all():
                assert frame[column].dtype.kind == in_pandas, (name, column)
            if name == "t.parquet" or frame[column].notna().any():
                assert str(found).startswith(in_duckdb), (name, column)


def test_filters(export, cli, saves):
    for name, setup, started in (
        ("a", solo("Ann"), "2030-01-01T23:30-08:00"),
        ("b", solo("Zoë", "nes"), "2030-01-02T00:10+09:00"),
        ("c", solo("Ann", mode="flow"), "2030-01-03T12:00Z"),
    ):
        edit_header(save(saves, name, setup)[0], started)
    for arguments, games in {
        "": "abc",
        "--player ann": "ac",
        "--player Ann --player ZOE\u0308 --mode survival": "ab",
        "--dealer NES": "b",
        "--since 2030-01-02": "bc",
        "--since 2030-01-01 --until 2030-01-01": "a",
        "c a last": "ca",
        "saves": "abc",
    }.items():
        assert "".join(export("game", *arguments.split())["game"]) == games
    assert "no games" in cli("export", "--player", "nobody", status=1).err
    assert "choose from stages" in cli("export", "--mode", "surviva", status=1).err
    assert "swap them" in cli("export", "--since", "2030-01-02", "--until", "2030-01-01", status=1).err
    assert "no game matches" in cli("export", "zzz", status=1).err


@pytest.mark.parametrize("frame_rows", [7, 10_000])
def test_a_damaged_game_gives_no_rows_and_spares_the_others(cli, export, saves, monkeypatch, frame_rows):
    paths = [
        save(saves, name, solo(pieces=pieces))[0] for name, pieces in zip("abcde", (5, 30, 28, 9, 30), strict=True)
    ]
    expected = export("piece", "a", "c", "e")
    monkeypatch.setattr(frames, "FRAME_ROWS", frame_rows)
    lines = paths[1].read_text().splitlines(keepends=True)
    paths[1].write_text("".join([*lines[:50], "{oops\n", *lines[50:]]))
    paths[3].write_text(paths[3].read_text().replace('"format":1', '"format":99'))
    paths[4].write_text(paths[4].read_text() + '{"type":"ans')
    error = cli("export", "-o", "all.parquet").err
    assert_frame_equal(pl.read_parquet("all.parquet"), expected)
    assert "b.jsonl, line 51" in error
    assert "d.jsonl is in journal format 99" in error
    assert error.count("\n") == 2
    for games in (["b"], ["b", "d"]):
        cli("export", *games, "-o", "all.parquet", status=1)
    assert_frame_equal(pl.read_parquet("all.parquet"), expected)


def test_nothing_is_overwritten_by_mistake(cli, saves):
    journal = save(saves, "one", solo())[0]
    before = journal.read_bytes()
    assert "is a saved game" in cli("export", "-o", journal, status=1).err
    assert journal.read_bytes() == before

    def disk_fills():
        yield pl.DataFrame({"n": [1]})
        raise OSError(28, "No space left on device")

    for name in ("t.csv", "t.jsonl", "t.parquet"):
        cli("export", "-o", name)
        cli("export", "-o", name)
        before = Path(name).read_bytes()
        with pytest.raises(FileError, match="No space"):
            write_table(disk_fills(), Path(name), frames.EXPORT_FILE)
        assert Path(name).read_bytes() == before
    assert not list(Path().glob(".*"))


def test_a_name_stays_text_in_a_spreadsheet(cli, saves):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", 'a,"b"\n=c']
    for number, name in enumerate(names):
        save(saves, str(number), solo(name, dealer="greedy", pieces=1))
    rows = list(csv.DictReader(io.StringIO(cli("export", "--per", "game").out)))
    assert [row["player"] for row in rows] == [f"'{name}" for name in names[:-1]] + names[-1:]
    cli("export", "-o", "t.jsonl")
    assert pl.read_ndjson("t.jsonl")["player"].to_list() == names


@given(st.lists(st.text("'=+-@ \t\r\n\",aé#", min_size=1), min_size=1), st.sampled_from([".csv", ".jsonl", ".parquet"]))
def test_any_text_comes_back_from_a_table(tmp_path, names, suffix):
    frame, path = pl.DataFrame({"name": [f"{name}." for name in names], "number": -1.5}), tmp_path / f"table{suffix}"
    path.unlink(missing_ok=True)
    write_table([frame], path, frames.EXPORT_FILE)
    assert read_cells(path, ["name", "number"], "a table")["name"].to_list() == frame["name"].to_list()


def test_code_named_in_a_journal_or_results_is_never_imported(cli, saves):
    Path("trap.py").write_text("open('sprung', 'w')")
    edit_header(save(saves, "one", solo("trap:Bot"))[0], dealer="trap.py:Dealer")
    cli("bench", "--dealer", "bag", "--bot", "novice", "--games", 2, "--jobs", 1, "-o", "rows.csv")
    Path("rows.csv").write_text(Path("rows.csv").read_text().replace("\nbag,", "\ntrap.py:Dealer,"))
    assert "trap.py:Dealer" in cli("export").out
    cli("report", "one", "rows.csv")
    assert "--dealer trap.py:Dealer" in Path("report.html").read_text("utf-8")
    assert not Path("sprung").exists()
