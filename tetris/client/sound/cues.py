"""What the music should be doing, from the game on the screen."""

from typing import NamedTuple

from tetris.client.sound.arranging import Layer
from tetris.client.sound.scores import MENU
from tetris.sitting.display import GameDisplay

# A layer joins above the first value and leaves below the second, so that it does not flicker on the line.
_DANGER = 0.65, 0.5  # The stack's share of the well's height.
_LEANING = 0.35, 0.15  # The pressure, either way.


class Cue(NamedTuple):
    score: str = MENU
    layers: frozenset[Layer] = frozenset({"tune"})
    ducked: bool = False


def next_cue(before: Cue, display: GameDisplay | None, covered: bool) -> Cue:
    """`covered` is whether another screen, such as the pause menu, lies over the game."""
    if display is None:
        return Cue()
    score = display.world.key
    if covered or display.end:
        return Cue(score, ducked=True)
    layers: set[Layer] = {"tune", "beat"}
    if not display.blind:  # In a study, every condition must sound the same.
        boards = [board for board in display.boards if not board.seat.bot] or display.boards[:1]
        height = max(len(board.picture.rows) for board in boards) / display.setup.rules.height
        pressure = boards[0].pressure if len(boards) == 1 else 0
        measures: dict[Layer, tuple[float, tuple[float, float]]] = {
            "danger": (height, _DANGER),
            "hinder": (pressure, _LEANING),
            "help": (-pressure, _LEANING),
        }
        layers |= {layer for layer, (value, lines) in measures.items() if value > lines[layer in before.layers]}
    return Cue(score, frozenset(layers))
