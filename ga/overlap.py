"""Using what genes have in common: play it once, or simulate it once."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Events = bytes | bytearray
EventRows = NDArray[np.uint8]  # A row for each gene.
Numbers = NDArray[np.int64]


def as_rows(genes: Sequence[Events]) -> EventRows:
    return np.ndarray((len(genes), len(genes[0])), np.uint8, bytearray().join(genes))


def write_back(rows: EventRows, genes: Sequence[bytearray]) -> None:
    """Copy each row into the gene that `as_rows` took it from."""
    read_into = BytesIO(rows.data).readinto
    for gene in genes:
        read_into(gene)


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


class Pending(NamedTuple):
    """The simulation that some genes still need, and where each will end."""

    first: int  # New nodes are numbered from here.
    steps: Numbers  # For each new node, `parent * events + event`. Parents come first.
    ends: Numbers


def walk(children: Numbers, root: int, genes: EventRows, reuse: bool, first: int, steps: Numbers, ends: Numbers) -> int:
    """Follow each gene down from `root`, adding the nodes that it lacks, and return how many those were."""
    added = 0
    for gene in range(len(genes)):
        node = root
        for place in range(genes.shape[1]):
            parent, event = node, np.int64(genes[gene, place])
            node = children[parent, event]
            if not node:
                node, steps[added] = first + added, parent * children.shape[1] + event
                children[parent, event] = node if reuse else 0
                added += 1
        ends[gene] = node
    return added


class OverlapTree:
    """Numbers the states that runs of events lead to, so that the caller simulates each state once.

    The tree holds no states: the caller keeps them under the node numbers, in whatever form is fastest. A caller in a
    hurry passes `walk` compiled by numba.
    """

    def __init__(self, events: int, reuse: bool = True, walk: Callable[..., int] = walk) -> None:
        self._reuse, self._walk = reuse, walk
        self._children = np.zeros((1, events), np.int64)
        self.size = 1  # Node 0 is the first root, so as a child 0 means none.

    def clear(self) -> None:
        self._children[: self.size] = 0
        self.size = 1

    def children(self, node: int) -> list[int]:
        """The planned nodes one event after `node`. The one that came true can serve as the next root."""
        return [child for child in self._children[node].tolist() if child]

    def plan(self, root: int, genes: EventRows) -> Pending:
        first, steps, ends = self.size, np.empty(genes.size, np.int64), np.empty(len(genes), np.int64)
        if first + genes.size > len(self._children):
            self._children = np.vstack([self._children, np.zeros((first + genes.size, self._children.shape[1]), int)])
        added = self._walk(self._children, root, genes, self._reuse, first, steps, ends)
        self.size += added
        return Pending(first, steps[:added], ends)
