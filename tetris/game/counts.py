"""What one board's locks add up to. The screen, Progress and the export all take their figures from here."""

from msgspec import Struct

from tetris.game.finesse import finesse_faults
from tetris.game.records import Locked

SPLIT_LINES = 10


def key_presses(lock: Locked) -> int:
    return sum([pressed for _, _, pressed in lock.inputs])


class Counts(Struct):
    """Over all rounds. A rate is None until there is something to divide by."""

    width: int
    pieces: int = 0
    keys: int = 0
    judged: int = 0  # Pieces whose finesse could be judged,
    flawless: int = 0  # and those of them that took the fewest keys.
    faults: int = 0
    attack: int = 0
    clears: list[int] = []  # How many pieces cleared 0, 1, 2, 3 and 4 lines.
    spins: int = 0
    perfect_clears: int = 0
    longest_combo: int = 0
    holes: int = 0  # On the board after each piece, summed.
    splits: list[int] = []  # The times at which each ten lines were reached, in the first round.

    def __post_init__(self) -> None:
        self.clears = self.clears or [0] * 5

    def add(self, lock: Locked) -> None:
        self.pieces += 1
        self.keys += key_presses(lock)
        if (faults := finesse_faults(lock, self.width)) is not None:
            self.judged += 1
            self.flawless += not faults
            self.faults += faults
        self.attack += lock.attack
        self.clears[min(max(lock.lines, 0), 4)] += 1
        self.spins += bool(lock.spin)
        self.perfect_clears += lock.perfect
        self.longest_combo = max(self.longest_combo, lock.combo)
        self.holes += lock.holes
        if lock.n == self.pieces and lock.cleared // SPLIT_LINES > len(self.splits):
            self.splits.append(lock.time)

    def pieces_a_second(self, time: int) -> float | None:
        return 1000 * self.pieces / time if time else None

    def attack_a_minute(self, time: int) -> float | None:
        return 60_000 * self.attack / time if time else None

    @property
    def keys_a_piece(self) -> float | None:
        return self.keys / self.pieces if self.keys else None

    @property
    def finesse(self) -> float | None:
        """The share of the judged pieces that took the fewest keys."""
        return self.flawless / self.judged if self.judged else None

    @property
    def mean_holes(self) -> float | None:
        return self.holes / self.pieces if self.pieces else None
