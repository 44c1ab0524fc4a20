"""`ga` steering something that is not Tetris: a heater with four settings keeps a draughty room at 20 °C.

The heat takes a while to arrive, so the search has to plan a few steps ahead. Run it with Python.
"""

from random import Random

from ga.cyclic import Budget, CyclicSearch
from ga.overlap import OverlapTree, as_rows
from ga.window import SlidingWindow

SETTINGS, TARGET, OUTSIDE = 4, 20.0, 5.0


def advance(state, setting):
    room, radiator = state
    return room + 0.1 * (OUTSIDE - room) + radiator, 0.6 * radiator + 0.4 * setting


def evaluator(now):
    """Scores genes from this state. The tree numbers their shared beginnings, so each is simulated once."""
    tree, states, misses = OverlapTree(SETTINGS), [now], [0.0]

    def evaluate(genes):
        plan = tree.plan(0, as_rows(genes))
        for parent, setting in (divmod(step, SETTINGS) for step in plan.steps):
            states.append(advance(states[parent], setting))
            misses.append(misses[parent] + abs(states[-1][0] - TARGET))
        return [-misses[end] for end in plan.ends]

    return evaluate


def main():
    weather = Random(1)
    search, window = CyclicSearch(SETTINGS, Random(2), Budget()), SlidingWindow(4)
    state, rooms = (OUTSIDE, 0.0), []
    for _ in range(200):
        setting = search.step(evaluator(state), rising=state[0] < TARGET)[0]
        room, radiator = advance(state, setting)
        room += weather.gauss(0, 0.2)  # The draught, which the model cannot foresee.
        if evidence := window.slide(setting, room - state[0]):
            search.remember(evidence)
        state = room, radiator
        rooms.append(room)
    settled = rooms[20:]
    print(f"mean distance from {TARGET:g} degrees: {sum(abs(room - TARGET) for room in settled) / len(settled):.2f}")


if __name__ == "__main__":
    main()
