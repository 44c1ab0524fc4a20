"""The behaviours of "Adaptive Physics for Game-balancing in Videogames".

Each sleeps until its stimulus passes a threshold, then asks for a change that grows with the excess, up to a limit.
Adding their answers blends them, and the limits keep every change gradual.
"""

from typing import NamedTuple

from tetris.engine.limits import clamp


class Behaviour(NamedTuple):
    threshold: float
    full_at: float  # The stimulus at which it asks for its whole step; below the threshold if low values wake it.
    step: float

    def __call__(self, stimulus: float) -> float:
        return self.step * clamp((stimulus - self.threshold) / (self.full_at - self.threshold))
