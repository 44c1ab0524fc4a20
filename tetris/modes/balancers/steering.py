"""Our race balancer: the published rule's two inputs, the gap and the challenge, weighed anew at every piece.

The published rule corrects a segment that is already over, by a whole track, and so overshoots. This one steers the
segment under way.
"""

from collections.abc import Sequence
from statistics import fmean

from tetris.engine.limits import clamp
from tetris.modes.classifier import Classifier, SegmentMeasures
from tetris.modes.segments import Segments

LEAD_GAIN = 0.27  # For each line ahead of the field's mean.
STRAIN_GAIN = 8.0
RELIEF_GAIN, RELIEF_FROM = 0.8, 0.5  # Of the well's height. A segment can be just right on the way to topping out.

USUAL = SegmentMeasures(hole_share=0.24, shortfall=0.16)  # How the rest of a segment is expected to go.


def steer(classifier: Classifier, segments: Segments, fullness: float, racer: int, lines: Sequence[int]) -> float:
    """The pressure for a racer's next piece."""
    strain = classifier.strain(segments.forecast(USUAL))
    lead = lines[racer] - fmean(lines)
    return clamp(LEAD_GAIN * lead - STRAIN_GAIN * strain - RELIEF_GAIN * max(fullness - RELIEF_FROM, 0), -1, 1)
