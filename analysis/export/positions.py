"""Reading a saved game position by position, for programs that learn from play."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.export.rows import SavedBoard, placements_with_turns
from tetris.game.records import Locked
from tetris.modes.picture import EMPTY
from tetris.storage.folders import saves_folder
from tetris.storage.journal import read_summary
from tetris.storage.listing import find_journal


class SavedPosition(NamedTuple):
    """What a player saw when a piece appeared, and what they did with it."""

    player: str
    round: int
    board: NDArray[np.uint8]
    current: str
    preview: str
    held: str | None
    lock: Locked


def read_positions(game: str | Path, saves: str | Path | None = None) -> Iterator[SavedPosition]:
    """One for each piece of a journal, in the order played. `game` is a path, or a name from `tetris games`."""
    journal = read_summary(find_journal(saves_folder(Path(saves) if saves else None), str(game)))
    setup = journal.header.setup
    for placed in placements_with_turns([SavedBoard(journal.game, journal, n) for n in range(len(setup.seats))]):
        turn = placed.turn
        assert turn
        board = board_array(turn.rows, setup.rules.height)
        yield SavedPosition(
            placed.board.seat.player, placed.round, board, turn.shown[:1], turn.shown[1:], turn.held, placed.lock
        )


def board_array(board_before: str, height: int) -> NDArray[np.uint8]:
    """That column's text as a (height, width) array, with row 0 the floor and 1 where a cell is filled."""
    rows = board_before.split("/")[:height]
    cells = np.zeros((height, len(rows[0])), np.uint8)
    cells[: len(rows)] = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1) != ord(EMPTY)
    return cells
