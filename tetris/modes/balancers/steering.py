"""Our race balancer: the published rule's two inputs, the gap and the challenge, weighed anew at every piece."""

from collections.abc import Sequence
from statistics import fmean

from tetris.modes.classifier import Classifier
from tetris.modes.segments import SEGMENT, Segments

GAP_GAIN = 0.3  # Pressure for each line ahead of the field.
STRAIN_GAIN = 4.0


class Steering:
    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier

    def pressure(self, segments: Segments, fullness: float, racer: int, lines: Sequence[int]) -> float:
        left = SEGMENT - segments.pieces
        strain = self._classifier.strain(segments.performance(segments.holed + 0.2 * left, segments.lines + 0.3 * left))
        return min(max(GAP_GAIN * (lines[racer] - fmean(lines)) - STRAIN_GAIN * strain, -1.0), 1.0)
