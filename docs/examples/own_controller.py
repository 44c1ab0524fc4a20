"""A controller of your own: tetris play --dealer docs/examples/own_controller.py:Waves"""

from math import sin, tau
from typing import Annotated

from msgspec import Meta

from tetris.dealers.custom import Cyclic, Demand


class Waves(Cyclic):
    """Calm and storm take turns, on top of the usual steering."""

    def __init__(self, period: Annotated[int, Meta(ge=4, description="Pieces from storm to storm")] = 60, **search):
        super().__init__(**search)
        self.period = period

    def demand(self, view, model):
        steering = super().demand(view, model).pressure
        wave = sin(tau * view.pieces / self.period)
        return Demand(pressure=0.5 * steering + wave, blanks=view.target_blanks, care=0)
