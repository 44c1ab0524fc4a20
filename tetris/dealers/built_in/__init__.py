"""Each file here adds the dealers in its `ENTRIES`. It imports numpy or numba only inside a factory."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

Crossover = Annotated[float, Meta(ge=0, le=1, description="The chance that two children swap their tails")]
Mutation = Annotated[float, Meta(ge=0, le=1, description="The chance that each piece of a child is drawn again")]


class Entry(NamedTuple):
    name: str
    description: str
    factory: Callable[..., Any]  # Makes a dealer for one game. Its arguments are the parameters.
    steers: bool = False  # It sets a pressure, within the band that a mode asks for.
    leaning: float = 0.0  # For one that does not steer, the pressure that its pieces amount to.
    plain: bool = False  # It never looks at the board, and whole games under it run in compiled code.
    cost: int = 25  # Of a deal, roughly, in pieces of a compiled game.
    feel: str = ""  # What it is like to play against, for the menu.
