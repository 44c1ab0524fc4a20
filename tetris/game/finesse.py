"""Finesse: how many keys a piece took, against the fewest that reach its place. Importing this compiles nothing."""

from functools import cache
from itertools import pairwise

from tetris.engine.pieces import KIND, SHAPES, spawn_column, turn_offsets
from tetris.game.records import Locked

_KEYS = {"left": 1, "right": 1, "turn_left": 1, "turn_right": 1, "half_turn": 2}  # So nobody needs a half-turn key.


@cache
def fewest_keys(kind: int, width: int) -> dict[tuple[int, int], int]:
    """By rotation and column, in an empty well. A key turns the piece, moves it a column, or slides it to the wall."""
    shapes = SHAPES[kind]
    last_columns = [width - 1 - max(x for x, _ in shape) for shape in shapes]
    keys = {(0, spawn_column(kind, width)): 0}
    for rotation, column in (queue := list(keys)):
        last = last_columns[rotation]
        reached = [(rotation, aside) for aside in (max(column - 1, 0), min(column + 1, last), 0, last)]
        for quarter_turns in (1, 3):
            turned = (rotation + quarter_turns) % 4
            kicked = (column + x for x, _ in turn_offsets(kind, rotation, quarter_turns))
            reached += [(turned, aside) for aside in kicked if 0 <= aside <= last_columns[turned]][:1]
        for place in reached:
            if place not in keys:
                keys[place] = keys[rotation, column] + 1
                queue.append(place)
    # Rotations that look alike fill the same cells.
    return {
        (rotation, column): min(keys[twin, column] for twin in range(4) if shapes[twin] == shapes[rotation])
        for rotation, column in keys
    }


def finesse_faults(lock: Locked, width: int) -> int | None:
    """The keys beyond the fewest. None without a clock, and for a piece steered down in the stack, such as a tuck."""
    inputs, path = lock.inputs, lock.path
    if not path:
        return None
    pressed = [(time, action) for time, action, down in inputs if down]
    if lock.hold and (swap := next((press for press in pressed if press[1] == "hold"), None)):
        pressed, path = pressed[pressed.index(swap) :], tuple(step for step in path if step[0] >= swap[0])
    top = lock.height + lock.lines
    if lock.spin or any(before[4] < top and before[2:4] != after[2:4] for before, after in pairwise(path)):
        return None
    fewest = fewest_keys(KIND[lock.piece], width).get(lock.path[-1][2:4])
    return None if fewest is None else max(sum(_KEYS.get(action, 0) for _, action in pressed) - fewest, 0)
