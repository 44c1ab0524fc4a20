"""Playing the cells of an experiment as whole sessions, and measuring each from its records alone."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from analysis.experiments.support.findings import ExperimentOptions, Key, Measured
from tetris.modes.records import Record
from tetris.modes.registry import open_session, play_out
from tetris.modes.setup import Setup

RecordsMeasure = Callable[[Setup, Sequence[Record]], Measured]


def play_cells(
    cells: Mapping[Key, Setup], measure: RecordsMeasure[Measured], options: ExperimentOptions, title: str
) -> dict[Key, list[Measured]]:
    return options.run_cells(_measured, {key: (setup, measure) for key, setup in cells.items()}, title)


def _measured(setup: Setup, measure: RecordsMeasure[Measured], seed: int) -> Measured:
    setup = replace(setup, seed=seed)
    return measure(setup, list(play_out(open_session(setup))))
