"""Our race balancer: the published rule's two inputs, the gap and the challenge, weighed anew at every piece.

The published rule corrects a segment that is already over, by a whole track, and so overshoots. This one steers every
window of `SEGMENT` pieces that the next piece will be part of.
"""

from collections.abc import Sequence
from statistics import fmean

from tetris.engine.limits import clamp
from tetris.modes.classifier import Classifier, SegmentMeasures
from tetris.modes.segments import SEGMENT, Segments

LEAD_GAIN = 0.3  # For each line ahead of the field's mean.
MOST_LEAD = 2.0  # However far ahead or behind a racer is, the challenge of their own pieces still counts.
STRAIN_GAIN = 16.0
RELIEF_GAIN, RELIEF_FROM = 0.8, 0.5  # Of the well's height. A window can be just right on the way to topping out.
CLEAR_LEAD = 2  # Lines ahead of everyone.

USUAL = SegmentMeasures(hole_share=0.2, shortfall=0.1)  # How the pieces to come are expected to go.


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
    lead = clamp(LEAD_GAIN * (lines[racer] - fmean(lines)), -MOST_LEAD, MOST_LEAD)
    return clamp(lead - STRAIN_GAIN * strain - RELIEF_GAIN * max(fullness - RELIEF_FROM, 0), -1, 1)


def in_keeping(wanted: Sequence[float], lines: Sequence[int], dealt: Sequence[float]) -> list[float]:
    """Whoever is last is not hindered, and a clear leader is helped no more than they were.

    `lines` and `dealt`, the pressure of the latest deal, cover every racer. `wanted` leaves out the scripted rivals,
    who come last. The rule holds among the players, and in the whole field.
    """
    kept = list(wanted)
    for field in (lines[: len(wanted)], lines):
        last = [racer for racer, theirs in enumerate(field) if theirs == min(field) < max(field)]
        for racer, own in enumerate(field[: len(wanted)]):
            if racer in last:
                kept[racer] = min(kept[racer], 0.0)
            elif last and sum(theirs > own - CLEAR_LEAD for theirs in field) == 1:
                kept[racer] = max(kept[racer], min(max(dealt[other] for other in last), 0.0))
    return kept
