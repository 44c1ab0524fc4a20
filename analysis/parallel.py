"""Spreading independent jobs over the cores, with a progress bar on standard error."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from joblib import Parallel, delayed
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from tetris.game.warm_up import warm_up

Returned = TypeVar("Returned")


def progress_bar() -> Progress:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def run_all(work: Callable[..., Returned], tasks: Sequence[tuple[Any, ...]], jobs: int, title: str) -> list[Returned]:
    """`work(*task)` for each task, in order, whatever the number of jobs."""
    with progress_bar() as bar:
        bar_id = bar.add_task(title, total=len(tasks))
        warm_up()  # Otherwise each worker would compile for itself.
        outcomes = Parallel(jobs, return_as="generator")(delayed(work)(*task) for task in tasks)
        return list(bar.track(outcomes, total=len(tasks), task_id=bar_id))
