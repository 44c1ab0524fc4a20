"""Where tasks are played: in this process, in others on this machine, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import NamedTuple

from analysis.bench.plan import BenchPlan, code_digest
from analysis.bench.play import BenchTask, TaskResult, get_ready, play
from tetris.errors import OptionError, TetrisError

_CONNECT_SECONDS, _FIRST_WORKER_SECONDS = 10, 60


class Workers(NamedTuple):
    submit: Callable[[BenchTask], Future[TaskResult]]
    room: Callable[[], int]  # How many tasks to keep under way.


class WorkerLostError(TetrisError):
    """Its games are not to blame, as far as anyone knows, so they can be played again."""


def open_workers(plan: BenchPlan, jobs: int, scheduler: str | None) -> AbstractContextManager[Workers]:
    """Workers with their kernels loaded."""
    if scheduler:
        return _cluster(plan, scheduler)
    return _processes(plan, jobs) if jobs > 1 else _this_process(plan)


@contextmanager
def _this_process(plan: BenchPlan) -> Iterator[Workers]:
    def fulfil(future: Future[TaskResult], task: BenchTask) -> None:
        try:
            future.set_result(play(task))
        except Exception as error:
            future.set_exception(error)

    def submit(task: BenchTask) -> Future[TaskResult]:
        future: Future[TaskResult] = Future()
        if task.compiled:  # Compiled code is deaf to Ctrl-C, so the main thread stays out of it.
            threading.Thread(target=fulfil, args=(future, task), daemon=True).start()
        else:
            fulfil(future, task)
        return future

    get_ready(plan)
    yield Workers(submit, lambda: 1)


@contextmanager
def _processes(plan: BenchPlan, jobs: int) -> Iterator[Workers]:
    # Unlike the standard pool, loky sends classes from a notebook, and asks for no `__main__` guard.
    from joblib.externals.loky import ProcessPoolExecutor

    get_ready(plan)  # Otherwise each worker would compile for itself.
    arguments = os.getpid(), plan
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=arguments, env={"OPENBLAS_NUM_THREADS": "1"})
    try:
        with _deaf_to_interrupts():
            first = pool.submit(os.getpid)
        first.result()
        yield Workers(partial(pool.submit, play), lambda: 2 * jobs)
    except BrokenExecutor as error:
        raise WorkerLostError("a worker process died") from error
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Processes started meanwhile stay deaf, so that Ctrl-C prints one line and not a traceback from each."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _start_worker(parent: int, plan: BenchPlan) -> None:
    def leave_with_parent() -> None:
        while os.getppid() == started_by:
            time.sleep(0.5)
        os._exit(1)

    started_by = parent if os.name == "posix" else os.getppid()  # Windows may put a launcher in between.
    threading.Thread(target=leave_with_parent, daemon=True).start()
    get_ready(plan)


@contextmanager
def _cluster(plan: BenchPlan, address: str) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise OptionError('--scheduler needs Dask: in a clone, run `pip install ".[dask]"`') from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise OptionError(f"cannot reach a Dask scheduler at {address} ({error}): check the address") from None
    with client:
        try:
            client.wait_for_workers(1, _FIRST_WORKER_SECONDS)
            client.run(get_ready, plan)
        except TimeoutError:
            raise OptionError(f"the cluster at {address} has no workers: start `dask worker {address}`") from None
        except ImportError as error:
            raise OptionError(f"a worker lacks a package ({error}): install it on every worker") from None
        executor = client.get_executor(pure=False)
        try:
            yield Workers(
                partial(executor.submit, _play_remotely, code_digest()),
                lambda: 2 * max(1, sum(client.nthreads().values())),
            )
        except (KilledWorker, CancelledError, OSError) as error:
            raise WorkerLostError("the cluster lost a worker or its scheduler") from error
        finally:
            executor.shutdown(wait=False)


def _play_remotely(digest: str, task: BenchTask) -> TaskResult:
    if digest != code_digest():  # Checked with each task, because workers may join at any time.
        raise TetrisError("a worker has another version of Adaptive Tetris: install the same one everywhere")
    return play(task)
