"""Our race balancer: the published rule's two inputs, the gap and the challenge, weighed anew at every piece.

The published rule corrects a segment that is already over, by a whole track, and so overshoots. This one steers every
window of `SEGMENT` pieces that the next piece will be part of.
"""

from collections.abc import Sequence
from statistics import fmean

from tetris.engine.limits import clamp
from tetris.modes.classifier import Classifier, SegmentMeasures
from tetris.modes.segments import SEGMENT, Segments

LEAD_GAIN = 0.27  # For each line ahead of the field's mean.
STRAIN_GAIN = 12.0
RELIEF_GAIN, RELIEF_FROM = 0.8, 0.5  # Of the well's height. A window can be just right on the way to topping out.
CLEAR_LEAD = 2  # Lines ahead of everyone.

USUAL = SegmentMeasures(hole_share=0.18, shortfall=0.08)  # How the pieces to come are expected to go.


def open_windows(segments: Segments) -> SegmentMeasures:
    """The mean of the windows that are not yet full. The later a piece, the more of them it is in."""
    holed, short = USUAL
    for age, piece in enumerate(reversed(segments.latest), 1):
        share = (SEGMENT - age) / SEGMENT**2
        holed += share * (piece.hole_share - USUAL.hole_share)
        short += share * (piece.shortfall - USUAL.shortfall)
    return SegmentMeasures(holed, short)


def steer(classifier: Classifier, segments: Segments, fullness: float, racer: int, lines: Sequence[int]) -> float:
    """The pressure that suits a racer's next piece."""
    strain = classifier.strain(open_windows(segments))
    lead = clamp(LEAD_GAIN * (lines[racer] - fmean(lines)), -1, 1)
    return clamp(lead - STRAIN_GAIN * strain - RELIEF_GAIN * max(fullness - RELIEF_FROM, 0), -1, 1)


def in_keeping(pressures: Sequence[float], lines: Sequence[int]) -> list[float]:
    """Whoever is last is not hindered, and is helped no less than a clear leader.

    `pressures` are for the first of the racers whose `lines` are given: the rest follow a script.
    """
    kept, own = list(pressures), lines[: len(pressures)]
    for field in (own, lines):
        fewest, (second, most) = min(field), [max(field), *sorted(field)][-2:]
        leader = field.index(most)
        help_ahead = kept[leader] if most - second >= CLEAR_LEAD and leader < len(kept) else 0.0
        for racer, theirs in enumerate(own):
            if theirs == fewest < most:
                kept[racer] = min(kept[racer], help_ahead, 0.0)
    return kept
