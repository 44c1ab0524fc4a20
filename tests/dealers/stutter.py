"""A whole dealer, for test_new_dealer.py to put beside the built-in ones."""

from typing import Annotated

from msgspec import Meta

from tetris.dealers.built_in import Entry


class Stutter:
    def __init__(self, times: Annotated[int, Meta(ge=1, le=9, description="Deals of each piece")] = 2):
        self.times = times

    def deal(self, view):
        return view.dealt[-1] if len(view.dealt) % self.times else view.random.choice("IOTSZJL")


ENTRIES = [Entry("stutter", "deals each piece several times", Stutter)]
