"""A worker's side of a benchmark: playing some of one cell's games into rows."""

import threading
import traceback
import zlib
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from analysis.bench.plan import USUAL_DEALER, BenchCell, BenchPlan
from analysis.bench.timing import DealTimes
from analysis.isolation import apart_from_caller, seed_global_generators
from tetris.engine.pieces import LETTERS
from tetris.errors import FileError, PluginError, TetrisError
from tetris.game.batch import play_batch
from tetris.game.warm_up import warm_up
from tetris.modes.levels import Rating
from tetris.modes.matches import match_setup
from tetris.modes.mode import Tally
from tetris.modes.records import End
from tetris.modes.registry import open_session, play_out
from tetris.modes.session import Plugins, Session
from tetris.modes.setup import MODES, Setup, new_setup
from tetris.players.model import PlayerModel
from tetris.players.specs import BotSpec
from tetris.storage.journal import SUFFIX
from tetris.storage.recorder import Recorder

Rows = NDArray[np.void]

KINDS_DEALT = tuple(f"dealt_{letter.lower()}" for letter in LETTERS)
_SUMMED = ("pieces", "lines", "four_line_clears", "breaches")  # Over the rounds of a match.
_TALLIED = (*_SUMMED, "topped_out", "blanks")
_CARRY_BYTES = 1024
_RECORDS_AT_ONCE = 2000
_ONE_AT_A_TIME = threading.Lock()  # Threads of one Dask worker share the global generators, and would slow each deal.


class StageProgress(msgspec.Struct, frozen=True):
    """What a game of stages hands to the next."""

    rating: Rating = Rating()
    model: PlayerModel = PlayerModel()


class BenchTask(NamedTuple):
    plan: BenchPlan  # With just the one cell.
    games: range
    compiled: bool = False
    carry: StageProgress = StageProgress()
    journals: Path | None = None  # The start of each journal's path.
    first_number: int = 0  # Of the journal of the cell's first game.


class TaskResult(NamedTuple):
    rows: Rows
    deal_times: DealTimes
    seconds: float


def row_type(plan: BenchPlan) -> np.dtype[np.void]:
    fields: list[tuple[str, Any]] = [(name, bool if name == "topped_out" else np.int64) for name in _TALLIED]
    fields += [(name, np.int64) for name in ("seed", "checksum", *KINDS_DEALT)]
    fields += [(name, np.float64) for name in ("on_target", "performance", "deal_mean_ms", "deal_p99_ms")]
    fields += [(name, np.float64) for name in plan.measures]
    if plan.is_match:
        fields += [("won", bool), ("margin", np.int64), ("seconds", np.float64)]
    if plan.is_run:
        fields += [("won", bool), ("level", np.int64), ("next_level", np.int64), ("carry", f"S{_CARRY_BYTES}")]
    return np.dtype([*fields, ("played", bool)])  # Last, so that a row cut short on disk does not count.


def carry_of(row: np.void) -> StageProgress:
    return msgspec.json.decode(bytes(row["carry"]), type=StageProgress)


def get_ready(plan: BenchPlan) -> None:
    """Load the kernels, so that no game's time includes that."""
    warm_up()
    if any(map(plan.compiles, plan.cells)):
        play_batch(plan.dealers[0].rules, "bag", BotSpec(), [], 1)


def play(task: BenchTask) -> TaskResult:
    started, deal_times = perf_counter(), DealTimes()
    rows = np.zeros(len(task.games), row_type(task.plan))
    rows["seed"], rows["played"] = task.plan.seeds(task.games), True
    if task.compiled:
        _play_compiled(task.plan, rows)
    else:
        with _ONE_AT_A_TIME, apart_from_caller():
            carry = task.carry
            for number, row in zip(task.games, rows, strict=True):
                deal_times.merge(_play_one(task, number, carry, row))
                carry = carry_of(row) if task.plan.is_run else carry
    return TaskResult(rows, deal_times, perf_counter() - started)


def _play_compiled(plan: BenchPlan, rows: Rows) -> None:
    dealer, bot = plan.cells[0]
    assert bot.seat.spec
    tallies = play_batch(dealer.rules, dealer.name, bot.seat.spec, rows["seed"].tolist(), plan.max_pieces)
    for column, tally in zip((*_TALLIED, *KINDS_DEALT), (*_TALLIED, *LETTERS), strict=True):
        rows[column] = tallies[tally]
    rows["on_target"] = tallies["pieces_on_target"] / tallies["pieces"]
    rows["performance"] = rows["deal_mean_ms"] = rows["deal_p99_ms"] = np.nan


def _setup(plan: BenchPlan, seed: int, carry: StageProgress) -> Setup:
    dealer, bot = plan.cells[0]
    seats = (replace(bot.seat, model=carry.model),)
    options: dict[str, Any] = {"seed": seed, "rules": dealer.rules, "piece_limit": plan.max_pieces}
    if not (terms := dealer.match):
        return new_setup(plan.mode, seats, dealer.name, timed=False, rating=carry.rating, **options)
    rivals = terms.script or [rival.seat for rival in terms.rivals]
    name = None if dealer.name == USUAL_DEALER else dealer.name
    return match_setup(plan.mode, seats, rivals, terms.balancing, terms.goal, dealer=name, **options)


def _play_one(task: BenchTask, number: int, carry: StageProgress, row: np.void) -> DealTimes:
    plan, seed = task.plan, int(row["seed"])
    cell = plan.cells[0]
    setup = _setup(plan, seed, carry)
    plugins = Plugins(cell.dealer.make, {board: bot.make for board, bot in enumerate(cell.bots) if bot.make})
    journal = task.journals and Path(f"{task.journals}-{number + 1:0{len(str(plan.games))}}{SUFFIX}")
    seed_global_generators(seed)
    try:
        session = open_session(setup, plugins)
        deal_times = _play_to_end(session, journal, task.first_number + number)
    except (Exception, SystemExit) as error:  # A user's code may raise anything.
        if isinstance(error, FileError) or not cell.has_plugin:
            raise
        raise PluginError(_failure(plan, cell, number, seed, error)) from error
    assert session.end
    _fill(row, plan, session, session.end)
    row["deal_mean_ms"], row["deal_p99_ms"] = deal_times.mean, deal_times.p99
    return deal_times


def _play_to_end(session: Session, journal: Path | None, number: int) -> DealTimes:
    deal_times = DealTimes()
    seconds = session.boards[0].game.deal_seconds = []
    with ExitStack() as stack:
        recorder = None
        if journal:
            journal.unlink(missing_ok=True)  # This same game, cut short by an interruption.
            recorder = stack.enter_context(Recorder.create(journal.parent, session.setup, journal.stem, number))
        records = play_out(session)
        while taken := list(islice(records, _RECORDS_AT_ONCE)):
            if recorder:
                recorder.write(taken)
            deal_times.add(seconds)
            seconds.clear()
    return deal_times


def _fill(row: np.void, plan: BenchPlan, session: Session, end: End) -> None:
    rounds, result = session.games[0], end.results[0]
    game, dealt = rounds[-1], "".join(game.dealt for game in rounds)
    values: dict[str, Any] = {name: sum(getattr(game, name) for game in rounds) for name in _SUMMED}
    values |= {"topped_out": end.reason == "topped_out", "blanks": game.blanks, "on_target": result.on_target}
    values["performance"] = np.nan if result.performance is None else result.performance
    values |= dict(zip(KINDS_DEALT, map(dealt.count, LETTERS), strict=True))
    # Games that differ can have the same totals, but hardly the same pieces, score and final board.
    values["checksum"] = zlib.crc32(f"{dealt} {game.score}".encode() + game.view.board.tobytes())
    values |= {name: measure(game) for name, measure in plan.measures.items()}
    if plan.is_match:
        own, *others = (
            MODES[plan.mode].achieved(Tally(session.setup, found.pieces, found.lines, found.score, published=published))
            for found, published in zip(end.results, session.adjustments, strict=True)
        )
        values |= {"won": end.winner == 0, "margin": own - max(others), "seconds": end.time / 1000}
    if end.rating:
        values |= {"won": end.winner == 0, "level": session.setup.rating.level, "next_level": end.rating.level}
        values["carry"] = msgspec.json.encode(StageProgress(end.rating, result.model))
        assert len(values["carry"]) <= _CARRY_BYTES
    for name, value in values.items():
        row[name] = value


def _failure(plan: BenchPlan, cell: BenchCell, number: int, seed: int, error: BaseException) -> str:
    ours = tuple(str(Path(__file__).parents[2] / package) for package in ("tetris", "analysis", "ga"))
    theirs = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours)]
    own = [frame for frame in theirs if frame.filename == theirs[0].filename]
    place = f" at {Path(own[-1].filename).name}, line {own[-1].lineno}" if own else ""
    cause = str(error) if isinstance(error, TetrisError) else f"{type(error).__name__}: {error}"
    return (
        f"the game of {' and '.join(cell.names)} with seed {seed} failed{place} ({cause}): "
        f"reproduce it with `{plan.command_for(number)}`"
    )
