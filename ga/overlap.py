"""Using what genes have in common: play it once, or simulate it once."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

Events = bytes | bytearray


def overlap(first: Events, second: Events) -> int:
    """The length of the longest tail of `first` that is a head of `second`, short of all of it."""
    return next((size for size in range(len(second) - 1, 0, -1) if first.endswith(second[:size])), 0)


def chain(genes: Sequence[Events], before: Events = b"") -> bytes:
    """A short run of events that, after `before`, holds every gene. Each overlap of k saves k events."""
    run, waiting = bytearray(before), list(genes)
    while waiting:
        gene = max(waiting, key=lambda candidate: overlap(run, candidate))
        waiting.remove(gene)
        run += gene[overlap(run, gene) :]
    return bytes(run[len(before) :])


class Plan(NamedTuple):
    """The simulation that some genes still need, and where each will end."""

    first: int  # New nodes are numbered from here.
    steps: list[int]  # For each new node, `parent * events + event`. Parents come first.
    ends: list[int]


class OverlapTree:
    """Numbers the states that runs of events lead to, so that the caller simulates each state once.

    The tree holds no states: the caller keeps them under the node numbers, in whatever form is fastest.
    """

    def __init__(self, events: int, reuse: bool = True) -> None:
        self._events, self._reuse = events, reuse
        self._nodes: dict[int, int] = {}
        self.size = 1  # Node 0 is the first root.

    def clear(self) -> None:
        self._nodes.clear()
        self.size = 1

    def children(self, node: int) -> list[int]:
        """The planned nodes one event after `node`. The one that came true can serve as the next root."""
        steps = range(node * self._events, (node + 1) * self._events)
        return [self._nodes[step] for step in steps if step in self._nodes]

    def plan(self, root: int, genes: Iterable[Events]) -> Plan:
        nodes, events, size = self._nodes, self._events, self.size
        steps: list[int] = []
        ends = []
        for gene in genes:
            node = root
            for event in gene:
                step = node * events + event
                node = nodes.get(step, 0)
                if not node:
                    node = nodes[step] = size
                    size += 1
                    steps.append(step)
            ends.append(node)
            if not self._reuse:
                nodes.clear()
        first, self.size = self.size, size
        return Plan(first, steps, ends)
