"""Which pieces, and which runs of pieces, lead a player to make holes."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from scipy.stats import hypergeom

from tetris.game.records import Garbage, Locked, Wiped
from tetris.modes.records import Record

LONGEST = 3
FALSE_ALARMS = 0.05  # The chance of naming any pattern for a player who has none.
_FEWEST = 10


class Pattern(NamedTuple):
    """`pieces` in the order played. Its last is compared with the same piece, or pieces, after anything else."""

    pieces: str
    times: int
    holed: int  # How often the last piece made a hole.
    other_times: int
    other_holed: int

    @property
    def cost(self) -> float:
        """The holes that it added to the usual."""
        return self.holed - self.times * self.other_holed / self.other_times

    @property
    def chance(self) -> float:
        """Of so many holes by luck alone: Fisher's exact test, one-sided."""
        all_times, all_holed = self.times + self.other_times, self.holed + self.other_holed
        return float(hypergeom.sf(self.holed - 1, all_times, all_holed, self.times))


class Habits:
    """Counts over any number of games. The empty pattern counts every piece."""

    def __init__(self) -> None:
        self.times: Counter[str] = Counter()
        self.holed: Counter[str] = Counter()

    def add_game(self, records: Iterable[Record], board: int) -> float | None:
        """Returns the share of this game's pieces that made a hole."""
        before = self.times[""], self.holed[""]
        recent, holes = "", None
        for record in records:
            if isinstance(record, Garbage | Wiped) and record.board == board:
                holes = None  # Until the next lock counts them again, new holes cannot be blamed on a piece.
            elif isinstance(record, Locked) and record.board == board:
                if record.n == 1:
                    recent, holes = "", 0
                recent = (recent + record.piece)[-LONGEST:]
                if holes is not None:
                    endings = [recent[start:] for start in range(len(recent) + 1)]
                    self.times.update(endings)
                    self.holed.update(endings if record.holes > holes else ())
                holes = record.holes
        pieces = self.times[""] - before[0]
        return (self.holed[""] - before[1]) / pieces if pieces else None

    def costly(self) -> list[Pattern]:
        """The patterns that luck does not explain, dearest first. Each length shares the false alarms equally."""
        found = []
        for length in range(1, LONGEST + 1):
            tried = [self._pattern(pieces) for pieces in self.times if len(pieces) == length]
            tried = [pattern for pattern in tried if min(pattern.times, pattern.other_times) >= _FEWEST]
            found += [p for p in tried if p.cost > 0 and p.chance < FALSE_ALARMS / LONGEST / len(tried)]
        return sorted(found, key=lambda pattern: -pattern.cost)

    def _pattern(self, pieces: str) -> Pattern:
        times, holed = self.times[pieces], self.holed[pieces]
        return Pattern(pieces, times, holed, self.times[pieces[1:]] - times, self.holed[pieces[1:]] - holed)
