"""Training the challenge classifier, as in "Circuit-Adaptive Challenge Balancing in Racing Games"."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast, get_args

import numpy as np

from analysis.experiments.support.findings import ExperimentOptions
from analysis.experiments.support.matches import play_cells
from analysis.export.selection import without_copies
from tetris.errors import FileError, TetrisError
from tetris.modes.balancers.circuit import TRACKS
from tetris.modes.classifier import SHIPPED, Boundary, Classifier, Scale, SegmentMeasures
from tetris.modes.matches import race_setup
from tetris.modes.records import Adjusted, Opinion, Record
from tetris.modes.segments import SEGMENT
from tetris.modes.setup import MAX_GOAL, Seat, Setup
from tetris.players.specs import BotSpec
from tetris.storage.journal import stream_records
from tetris.storage.listing import journal_paths, summaries
from tetris.storage.outputs import FileKind
from tetris.storage.toml_files import read_toml

CLASSIFIER_FILE = FileKind("a classifier", (".toml",), lambda path: read_toml(path, Classifier))
VERDICTS: tuple[Opinion, ...] = get_args(Opinion)
SOFT_MARGIN = 1000
CUTS = (0.33, 0.66)  # Of the scaled features' mean, between a bot's three labels.
TRIMMED = 1  # Percent, at each end of a feature's range, so that one freak segment does not set its scale.
FOLDS = 3
LAP = 8 * SEGMENT  # Pieces.
SLIPS = {"beginner": 0.16, "novice": 0.10, "expert": 0.07}


class TrainingSet(NamedTuple):
    source: Literal["bots", "answers"]
    scales: tuple[Scale, Scale]
    features: list[tuple[float, float]]  # Scaled.
    labels: list[int]  # Places in VERDICTS.


def slipping_bot(slip: float) -> Seat:
    """The paper's racers differ in their slips alone."""
    return Seat(f"slip {slip:g}", True, BotSpec(noise=1.0, slip=slip, pace=0.9))


def lap_alone(slip: float, balancing: str) -> Setup:
    return race_setup([slipping_bot(slip)], (), balancing, MAX_GOAL, piece_limit=LAP)


def judged_segments(records: Iterable[Record]) -> dict[int, list[tuple[SegmentMeasures, str]]]:
    """For each board, how its segments went and what they were judged."""
    standing: dict[int, dict[str, Any]] = defaultdict(dict)
    segments = defaultdict(list)
    for record in records:
        if isinstance(record, Adjusted):
            values = standing[record.board] = standing[record.board] | record.values
            measures = [values.get(name) for name in SegmentMeasures._fields]
            if "segment" in record.values and all(isinstance(measure, float) for measure in measures):
                segments[record.board].append((SegmentMeasures(*cast(Any, measures)), values.get("challenge", "")))
    return segments


def _measures(setup: Setup, records: Sequence[Record]) -> list[SegmentMeasures]:
    return [measured for measured, _ in judged_segments(records)[0]]


def from_bots(laps: int, seed: int, jobs: int) -> TrainingSet:
    cells = {(slip, track): lap_alone(slip, track) for slip in SLIPS.values() for track in TRACKS}
    played = play_cells(cells, _measures, ExperimentOptions(laps, seed, jobs), "Laps")
    segments = [segment for cell in played.values() for lap in cell for segment in lap]
    ends = np.percentile(segments, [TRIMMED, 100 - TRIMMED], axis=0).round(4).T.tolist()
    scales = Scale(*ends[0]), Scale(*ends[1])
    features = [_scaled(scales, segment) for segment in segments]
    return TrainingSet("bots", scales, features, np.digitize(np.mean(features, axis=1), CUTS).tolist())


def from_answers(saves: Path, on_damage: Callable[[FileError], object]) -> TrainingSet:
    """An answer is about a whole game, so it labels the mean of that player's segments."""
    examples = TrainingSet("answers", (SHIPPED.hole_share, SHIPPED.shortfall), [], [])
    for summary in without_copies(summaries(journal_paths(saves), on_damage)):
        try:
            segments = judged_segments(stream_records(summary.path)) if summary.answers else {}
        except FileError as error:
            on_damage(error)
            continue
        for board, opinion in summary.answers.items():
            if board in segments:
                scaled = [_scaled(examples.scales, measured) for measured, _ in segments[board]]
                examples.features.append(tuple(np.mean(scaled, axis=0).tolist()))
                examples.labels.append(VERDICTS.index(cast(Opinion, opinion)))
    return examples


def _scaled(scales: tuple[Scale, Scale], measured: SegmentMeasures) -> tuple[float, float]:
    return scales[0](measured.hole_share), scales[1](measured.shortfall)


def new_machine() -> Any:
    try:
        from sklearn.svm import SVC
    except ImportError:
        raise TetrisError('training needs scikit-learn: run `pip install ".[train]"` in the project') from None
    # People mostly answer "just right", and without the weights that answer would win everywhere.
    return SVC(kernel="linear", C=SOFT_MARGIN, class_weight="balanced")


def fit(machine: Any, examples: TrainingSet) -> tuple[Classifier, float]:
    """The classifier, and its accuracy on examples held out from training."""
    from sklearn.model_selection import cross_val_score

    if min(examples.labels.count(label) for label in range(len(VERDICTS))) < FOLDS:
        remedy = (
            "play more games and answer the question at their end" if examples.source == "answers" else "raise --laps"
        )
        raise TetrisError(f"training needs {FOLDS} examples of each verdict, and has {tally(examples)}: {remedy}")
    accuracy = float(cross_val_score(machine, examples.features, examples.labels, cv=FOLDS).mean())
    machine.fit(examples.features, examples.labels)
    # scikit-learn puts the first class of each pair, here the easier, on the positive side.
    duels = -np.column_stack([machine.coef_, machine.intercept_])
    return Classifier(examples.source, *examples.scales, *(Boundary(*d) for d in duels.round(3).tolist())), accuracy


def tally(examples: TrainingSet) -> str:
    counts = Counter(examples.labels)
    return ", ".join(f"{counts[label]} {verdict.replace('_', ' ')}" for label, verdict in enumerate(VERDICTS))
