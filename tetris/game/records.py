"""What happens on a board, as the typed records that a journal keeps. Importing this compiles nothing."""

from typing import Literal, NamedTuple

from msgspec import Struct

from tetris.dealers.insight import PlayedGene, Population

Letter = Literal["I", "O", "T", "S", "Z", "J", "L"]
Action = Literal["left", "right", "soft_drop", "hard_drop", "turn_right", "turn_left", "half_turn", "hold"]
Spin = Literal["", "mini", "full"]


class Input(NamedTuple):
    time: int
    action: Action
    pressed: bool = True
    board: int = 0


class BoardRecord(Struct, tag_field="type", omit_defaults=True):
    board: int
    time: int  # Milliseconds of game time; 0 throughout a game without a clock.


class Dealt(BoardRecord, tag="deal"):
    """A piece joins the end of the queue."""

    piece: Letter
    pressure: float
    search: Population | None = None


class Held(BoardRecord, tag="hold"):
    """The current piece goes into hold."""


class Locked(BoardRecord, tag="lock"):
    """A piece came to rest. The measures are taken after its lines cleared."""

    n: int  # From 1, and from 1 again in each round.
    piece: Letter
    cells: tuple[tuple[int, int], tuple[int, int], tuple[int, int], tuple[int, int]]
    lines: int  # Cleared by this piece.
    cleared: int  # Cleared so far.
    blanks: int
    height: int
    holes: int
    fitness: float
    target_blanks: float
    pressure: float  # Of the last deal before this lock.
    score: int
    hold: bool = False
    spin: Spin = ""
    combo: int = 0  # This is the nth clear in a row.
    back_to_back: bool = False
    perfect: bool = False
    attack: int = 0  # Garbage rows that it would send.
    window: PlayedGene | None = None
    # The rest is there only when a clock runs.
    speed: float = 1.0
    drop_points: int = 0
    spawned: int = 0
    inputs: tuple[tuple[int, Action, bool], ...] = ()  # Milliseconds after `spawned`, action, pressed.
    path: tuple[tuple[int, Letter, int, int, int], ...] = ()  # Milliseconds after, piece, rotation, column, row.


class Garbage(BoardRecord, tag="garbage"):
    rows: int
    hole: int


class Wiped(BoardRecord, tag="wipe"):
    """The stack is removed, and play goes on."""
