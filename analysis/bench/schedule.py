"""Handing a plan's unplayed games to workers, and writing down each result as it comes."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from analysis.bench.ledger import Ledger
from analysis.bench.plan import BenchPlan
from analysis.bench.play import BenchTask, StageProgress, TaskResult, carry_of
from analysis.bench.timing import DealTimes
from analysis.bench.workers import WorkerLostError, Workers, open_workers
from analysis.parallel import progress_bar
from tetris.errors import PluginError
from tetris.storage.listing import next_number

TASK_SECONDS = 0.2  # Long enough to hide a task's overhead, and all that an interruption can cost a worker.
_FIRST_COMPILED_PIECES = 100_000
_GROWTH = 4
_RESTARTS = 2
_REPLAYS = 8  # Of each cell's finished games, before a run with a plug-in goes on.


@dataclass
class _Lane:
    """One cell's games still to play."""

    cell: int
    plan: BenchPlan
    gaps: Iterator[range]
    compiled: bool
    size: int  # Games a task.
    ahead: range = range(0)

    def take(self, most: int) -> range:
        self.ahead = self.ahead or next(self.gaps, range(0))
        count = min(self.size, most)
        taken, self.ahead = self.ahead[:count], self.ahead[count:]
        return taken


def _finished(tasks: Iterable[Future[TaskResult]]) -> set[Future[TaskResult]]:
    # Ctrl-C does not end a wait without a timeout once polars has put in its own handler.
    return wait(tasks, TASK_SECONDS, FIRST_COMPLETED).done


class BenchSchedule:
    def __init__(self, plan: BenchPlan, ledger: Ledger, journals: Path | None) -> None:
        self._plan, self._ledger, self._journals = plan, ledger, journals
        self._first_number = next_number(journals) if journals else 0  # Once: counting for each game would be slow.
        self.deal_times = [DealTimes() for _ in plan.dealers]
        self.pieces, self.seconds = 0, 0.0  # Played now, and the time that took once the workers were ready.

    def play(self, jobs: int, scheduler: str | None) -> None:
        """Fill the ledger. Workers that die are replaced, unless they keep dying with nothing to show."""
        ledger, fruitless, unchecked = self._ledger, 0, bool(self._ledger.played)
        jobs = min(jobs, len(self._plan.cells) if self._plan.is_run else ledger.total)
        with progress_bar() as bar:
            bar_id = bar.add_task("Playing", total=ledger.total, completed=ledger.played)
            while unchecked or ledger.played < ledger.total:
                before = ledger.played
                try:
                    with open_workers(self._plan, jobs, scheduler) as workers:
                        if unchecked:
                            self._replay_some(workers)
                            unchecked = False
                        self._keep_busy(workers, lambda: bar.update(bar_id, completed=ledger.played))
                except WorkerLostError as error:
                    fruitless = 0 if ledger.played > before else fruitless + 1
                    if fruitless == _RESTARTS:
                        raise WorkerLostError(
                            f"{error}, again and again: look for a crash or a lack of memory with `{self._suspect()}`"
                        ) from None

    def _replay_some(self, workers: Workers) -> None:
        """A plug-in may depend on more than its code, such as a file of data. Only its games can show a change."""
        for lane in map(self._lane, range(len(self._plan.cells))):
            cell = lane.plan.cells[0]
            for game in self._ledger.sample(lane.cell, _REPLAYS) if cell.has_plugin else ():
                games = range(game, game + 1)
                replay = workers.submit(self._task(lane, games)._replace(journals=None))
                while not _finished([replay]):
                    pass
                before, now = self._ledger.read(lane.cell, games), replay.result().rows
                compared = [name for name in now.dtype.names or () if not name.endswith("_ms")]
                if any(before[name].tobytes() != now[name].tobytes() for name in compared):
                    raise PluginError(
                        f"game {game + 1} of {' and '.join(cell.names)} now goes differently, so a plug-in or its data "
                        "has changed since this run was cut short: undo the change, or start again with --fresh"
                    )

    def _suspect(self) -> str:
        """The command for an unplayed game, of a plug-in if there is one, as the likeliest cause."""
        lanes = map(self._lane, range(len(self._plan.cells)))
        waiting = [(lane.plan, games.start) for lane in lanes if (games := lane.take(1))]
        plan, game = max(waiting, key=lambda found: found[0].cells[0].has_plugin, default=(self._plan, 0))
        return plan.command_for(game)

    def _keep_busy(self, workers: Workers, on_progress: Callable[[], None]) -> None:
        lanes = deque(map(self._lane, range(len(self._plan.cells))))
        under_way: dict[Future[TaskResult], tuple[_Lane, range]] = {}
        started, earlier = perf_counter(), self.seconds
        while lanes or under_way:
            room = workers.room()
            while lanes and len(under_way) < room:
                lane = lanes.popleft()
                # Batches hide the cost of reaching a worker or compiled code. With neither, each game is kept at once.
                if games := lane.take(most=-(-self._plan.games // room) if lane.compiled or room > 1 else 1):
                    under_way[workers.submit(self._task(lane, games))] = lane, games
                    if not self._plan.is_run:
                        lanes.append(lane)
            for future in sorted(
                _finished(under_way), key=lambda future: future.cancelled() or bool(future.exception())
            ):
                lane, games = under_way.pop(future)
                self._write(lane, games, future.result())
                if self._plan.is_run:  # Only now is it known where the next game starts from.
                    lanes.append(lane)
            self.seconds = earlier + perf_counter() - started
            on_progress()

    def _lane(self, number: int) -> _Lane:
        plan, cell = self._plan, self._plan.cells[number]
        compiled = plan.compiles(cell) and not self._journals
        size = _FIRST_COMPILED_PIECES // plan.max_pieces if compiled else 1
        return _Lane(number, plan.alone(cell), self._ledger.gaps(number), compiled, max(size, 1))

    def _task(self, lane: _Lane, games: range) -> BenchTask:
        carry = StageProgress()
        if self._plan.is_run and games.start:
            carry = carry_of(self._ledger.read(lane.cell, range(games.start - 1, games.start))[0])
        name = f"{self._ledger.stamp}-{lane.cell + 1:02}"
        journals, number = self._journals and self._journals.resolve() / name, lane.cell * self._plan.games
        return BenchTask(lane.plan, games, lane.compiled, carry, journals, self._first_number + number)

    def _write(self, lane: _Lane, games: range, played: TaskResult) -> None:
        self._ledger.write(lane.cell, games.start, played.rows)
        self.deal_times[lane.cell // len(self._plan.bots)].merge(played.deal_times)
        self.pieces += int(played.rows["pieces"].sum())
        lane.size = max(1, min(int(TASK_SECONDS * len(games) / played.seconds), _GROWTH * lane.size))
