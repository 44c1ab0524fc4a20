"""The six worlds that the levels lead through."""

from typing import NamedTuple

LEVELS_A_WORLD = 5


class World(NamedTuple):
    key: str
    name: str
    first_level: int
    mood: str

    @property
    def levels(self) -> range:
        return range(self.first_level, self.first_level + LEVELS_A_WORLD)


WORLDS = (
    World("meadow", "Firefly Meadow", 1, "Gentle and warm"),
    World("reef", "Coral Deep", 6, "Cool and flowing"),
    World("dunes", "Amber Dunes", 11, "A dance at sundown"),
    World("peaks", "Aurora Peaks", 16, "Cold, clear and bright"),
    World("forge", "Ember Forge", 21, "Dark and driving"),
    World("stars", "Starfall", 26, "Vast and fast"),
)


def world_at(level: int) -> World:
    return WORLDS[(level - 1) // LEVELS_A_WORLD]
