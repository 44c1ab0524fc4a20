"""What the rows of an export are made from: a saved game's boards, and each piece placed on them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import msgspec

from tetris.game.counts import Counts
from tetris.game.records import Garbage, Held, Locked
from tetris.modes.picture import EMPTY, Picture
from tetris.modes.records import Adjusted, Record, Round
from tetris.modes.setup import MODES
from tetris.storage.journal import JournalSummary, stream_records

_SUMMED_AT_ONCE = 100


class SavedBoard:
    """One player's side of a saved game. Reading its placements brings the attributes up to date."""

    def __init__(self, game: str, journal: JournalSummary, number: int) -> None:
        self.game, self.journal, self.number = game, journal, number
        self.setup, self.end = journal.header.setup, journal.end
        self.seat, self.mode = self.setup.seats[number], MODES[self.setup.mode]
        self.garbage = 0  # Rows since the last lock.
        self.values: dict[str, float | str] = {}  # What the mode has set.
        self.adjusted: str | None = None  # The same, as JSON.
        self.time = 0  # Of the last lock on any board.
        self.pieces = 0  # This and the rest are for `add_up` to fill.
        self.counts = Counts(self.setup.rules.width)
        self.sums: dict[Total, float] = {}
        self.round_ends: dict[int, Locked] = {}

    @property
    def duration(self) -> int | None:
        return (self.end or self).time if self.setup.timed else None

    @property
    def last_lock(self) -> Locked | None:
        return next(reversed(self.round_ends.values()), None)


class Turn(msgspec.Struct, gc=False):
    """What the player saw when a piece appeared, before any use of hold."""

    rows: str  # From the floor up, with "/" between them.
    shown: str  # The piece, then the preview.
    held: str | None


class Placement(msgspec.Struct, gc=False):
    """A lock, and how its board stood at that moment."""

    board: SavedBoard
    lock: Locked
    timed: Locked | None  # The lock again, if the game had a clock.
    round: int
    garbage: int
    values: dict[str, float | str]
    adjusted: str | None
    turn: Turn | None = None  # Only if asked for.


@dataclass(frozen=True, eq=False)
class Total:
    """A column's getter that sums something over a board's placements, or with `mean` averages it."""

    term: Callable[[Placement], float]
    mean: bool = False
    timed: bool = False  # Whether it needs a clock.

    def __call__(self, board: SavedBoard) -> float | None:
        if (self.timed and not board.setup.timed) or (self.mean and not board.pieces):
            return None
        return board.sums.get(self, 0) / board.pieces if self.mean else board.sums.get(self, 0)


def placements(boards: Sequence[SavedBoard], records: Iterable[Record] | None = None) -> Iterator[Placement]:
    """Those on these boards of one game, in the order played."""
    wanted, timed, round_now, time = {board.number: board for board in boards}, boards[0].setup.timed, 1, 0
    for record in records or stream_records(boards[0].journal.path):
        if type(record) is Locked:
            time = record.time
            if board := wanted.get(record.board):
                clocked = record if timed else None
                yield Placement(board, record, clocked, round_now, board.garbage, board.values, board.adjusted)
                board.garbage = 0
        elif type(record) is Garbage and (board := wanted.get(record.board)):
            board.garbage += record.rows
        elif type(record) is Adjusted and (board := wanted.get(record.board)):
            board.values = board.values | record.values  # A new one, since earlier placements keep theirs.
            board.adjusted = msgspec.json.encode(board.values).decode()
        elif type(record) is Round:
            round_now += 1
            for board in boards:
                board.garbage = 0
    for board in boards:
        board.time = time


def placements_with_turns(boards: Sequence[SavedBoard]) -> Iterator[Placement]:
    rules = boards[0].setup.rules
    pictures = [Picture(rules, board.number) for board in boards]
    turns: dict[int, Turn] = {}  # By board: that of the piece in play, once it has been held or locked.

    def watched() -> Iterator[Record]:
        for record in stream_records(boards[0].journal.path):
            if type(record) is Round:
                turns.clear()
            for picture in pictures:
                if (type(record) is Locked or type(record) is Held) and record.board == picture.board:
                    rows = "/".join(picture.rows) or EMPTY * rules.width
                    turns.setdefault(record.board, Turn(rows, picture.shown, picture.held)).rows = rows
                picture.apply(record)
            yield record

    for placed in placements(boards, watched()):
        placed.turn = turns.pop(placed.board.number)
        yield placed


def add_up(boards: Sequence[SavedBoard], totals: Sequence[Total]) -> Iterator[SavedBoard]:
    """The boards, once all of their game has been read."""
    unread = placements(boards)
    while chunk := list(islice(unread, _SUMMED_AT_ONCE)):
        for board in boards:
            own = [placed for placed in chunk if placed.board is board]
            board.pieces += len(own)
            for placed in own:
                board.counts.add(placed.lock)
            board.round_ends |= {placed.round: placed.lock for placed in own}
            board.sums = {total: sum(map(total.term, own), board.sums.get(total, 0)) for total in totals}
    yield from boards
