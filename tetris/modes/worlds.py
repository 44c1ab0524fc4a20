"""The six worlds that the levels lead through."""

from typing import NamedTuple

LEVELS_A_WORLD = 5


class World(NamedTuple):
    key: str
    name: str
    first_level: int
    mood: str
    greeting: str  # The dealer's.

    @property
    def levels(self) -> range:
        return range(self.first_level, self.first_level + LEVELS_A_WORLD)


WORLDS = (
    World("meadow", "Firefly Meadow", 1, "Gentle and warm", "Make yourself at home."),
    World("reef", "Coral Deep", 6, "Cool and flowing", "Take a deep breath."),
    World("dunes", "Amber Dunes", 11, "A dance at sundown", "Things warm up from here."),
    World("peaks", "Aurora Peaks", 16, "Cold, clear and bright", "Mind your footing up here."),
    World("forge", "Ember Forge", 21, "Dark and driving", "This is where I make my traps."),
    World("stars", "Starfall", 26, "Vast and fast", "No more favours, my friend."),
)


def world_at(level: int) -> World:
    return WORLDS[(level - 1) // LEVELS_A_WORLD]
