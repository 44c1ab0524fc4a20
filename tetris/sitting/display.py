"""A game as the screen knows it. It is built from records alone, so that live play and replays are drawn alike."""

from collections import deque
from collections.abc import Iterable, Sequence
from math import inf, isfinite
from typing import NamedTuple

from tetris.dealers.registry import entry_of
from tetris.engine.pieces import Cells
from tetris.game.counts import Counts
from tetris.game.records import Dealt, Garbage, Held, Locked, Wiped
from tetris.modes.mode import Tally
from tetris.modes.picture import Picture
from tetris.modes.records import Adjusted, End, Record, Round
from tetris.modes.setup import MODES, Setup
from tetris.modes.worlds import WORLDS, world_at
from tetris.sitting.offers import Offers
from tetris.sitting.persona import Persona
from tetris.sitting.words import game_title, seat_name

TOP_WORTH = 8  # A clear sounds grander with each row that it would send in versus, up to this many grades.
SAFE_HEIGHT, DEADLY_HEIGHT = 0.6, 0.9  # Shares of the well's, between which the danger grows.
_CLEARS = ("", "Single", "Double", "Triple", "Tetris")
_SPINS = {"": "", "mini": "Mini T-spin", "full": "T-spin"}


class Piece(NamedTuple):
    letter: str
    cells: Cells


class Landing(NamedTuple):
    """A lock, and the moment on the host's clock when its effects began."""

    at: float
    lock: Locked
    cleared_rows: tuple[int, ...]


class Callout(NamedTuple):
    at: float
    lines: tuple[str, ...]
    special: bool


class Attack(NamedTuple):
    """Garbage that was sent to a board."""

    at: float
    rows: int


def announcement(lock: Locked) -> tuple[str, ...]:
    lines = (
        "Back-to-back" * lock.back_to_back,
        _SPINS[lock.spin],
        _CLEARS[min(lock.lines, 4)],
        f"Combo ×{lock.combo}" * (lock.combo > 1),
        "Perfect clear" * lock.perfect,
    )
    return tuple(filter(None, lines))


def _sound_of(record: Record) -> str | None:
    if not isinstance(record, Locked):
        return "hold" if isinstance(record, Held) else "garbage" if isinstance(record, Garbage) else None
    if record.lines:
        return f"clear_{min(TOP_WORTH, max(record.lines, 1 + record.attack))}"
    return "spin" if record.spin else "lock"


class Curves:
    """One board's measures after each piece."""

    def __init__(self) -> None:
        self.blanks: list[int] = []
        self.targets: list[float] = []
        self.fitness: list[float] = []
        self.pressures: list[float] = []
        self.heights: list[int] = []  # With any garbage that rose before the next piece.
        self.lines: list[int] = []
        self.played = ""

    def add(self, lock: Locked) -> None:
        self.blanks.append(lock.blanks)
        self.targets.append(lock.target_blanks)
        self.fitness.append(lock.fitness)
        self.pressures.append(lock.pressure)
        self.heights.append(lock.height)
        self.lines.append(lock.lines)
        self.played += lock.piece


class BoardDisplay:
    def __init__(self, setup: Setup, board: int) -> None:
        self.setup, self.seat = setup, setup.seats[board]
        self.name = seat_name(setup, board)
        self.last_stack: list[str] = []  # As it stood before a wipe or a new round.
        self.picture, self.curves = Picture(setup.rules, board), Curves()
        self.counts = Counts(setup.rules.width)
        # A sitting or a playback sets these three for each frame.
        self.falling: Piece | None = None
        self.ghost: Cells = ()
        self.hint: Cells = ()
        self.landings: deque[Landing] = deque(maxlen=3)
        self.callout: Callout | None = None
        self.attack: Attack | None = None
        self.garbage_at = -inf
        self.offers, self.persona = Offers(), Persona()
        self.dealer = entry_of(setup.dealer)
        self.steered = self.dealer.steers  # Of a plug-in, only its records can tell.

    @property
    def pieces(self) -> int:
        return len(self.curves.played)

    @property
    def lines(self) -> int:
        return self.picture.last_lock.cleared if self.picture.last_lock else 0

    def number(self, name: str, usual: float = 0) -> float:
        """A value that the mode published."""
        value = self.picture.adjustments.get(name, usual)
        return value if isinstance(value, int | float) and isfinite(value) else usual

    @property
    def pressure(self) -> float:
        return self.dealer.leaning or (self.picture.last_deal.pressure if self.picture.last_deal else 0.0)

    @property
    def danger(self) -> float:
        """From 0 to 1. Garbage that is about to rise counts."""
        share = (len(self.picture.rows) + self.number("waiting")) / self.setup.rules.height
        return min(max((share - SAFE_HEIGHT) / (DEADLY_HEIGHT - SAFE_HEIGHT), 0), 1)

    def apply(self, record: Record, now: float | None) -> None:
        if isinstance(record, Round | Wiped):
            self.last_stack = self.picture.rows
        waiting, offer = self.number("waiting"), self.offers.current
        self.picture.apply(record)
        self.offers.apply(record, self.picture, self.pressure)
        self.steered |= isinstance(record, Dealt) and record.pressure != 0
        if isinstance(record, Round):
            self.curves = Curves()
            self.landings.clear()
        elif isinstance(record, Locked):
            self.curves.add(record)
            self.counts.add(record)
        elif isinstance(record, Garbage) and self.pieces:
            self.curves.heights[-1] = len(self.picture.rows)
        if now is None:
            return
        if isinstance(record, Locked):
            self._announce(record, now)
        elif isinstance(record, Garbage):
            self.garbage_at = now
        elif isinstance(record, Adjusted) and self.number("waiting") > waiting:
            self.attack = Attack(now, int(self.number("waiting") - waiting))
        if not self.setup.match:
            self.persona.see(record, offer, self.offers.current, self.danger, now)

    def _announce(self, lock: Locked, now: float) -> None:
        self.landings.append(Landing(now, lock, tuple(self.picture.cleared_rows)))
        milestone = MODES[self.setup.mode].milestone(self.setup, lock)
        if news := (milestone,) * bool(milestone) + announcement(lock):
            self.callout = Callout(now, news, news[0] not in _CLEARS[:3] or lock.perfect)

    def tally(self, time: int) -> Tally:
        score = self.picture.last_lock.score if self.picture.last_lock else 0
        return Tally(self.setup, self.pieces, self.lines, score, time, published=self.picture.adjustments)


class GameDisplay:
    def __init__(self, setup: Setup, blind: bool = False) -> None:
        self.setup, self.mode = setup, MODES[setup.mode]
        self.boards = [BoardDisplay(setup, board) for board in range(len(setup.seats))]
        self.time = 0
        self.end: End | None = None
        self.last_round: Round | None = None
        self.title = game_title(setup)
        self.best_splits: Sequence[int] = ()  # Of the player's record game. A sitting sets this and the next.
        self.remark = ""  # What an ended game adds to a streak or a rivalry.
        self.blind = blind  # Whether to keep back all that could tell a study's conditions apart.
        own = world_at(setup.rating.level) if self.mode.rated else WORLDS[setup.seed % len(WORLDS)]
        self.world = WORLDS[0] if blind else own

    @property
    def scores(self) -> list[int]:
        """What a match is won by: rounds or lines."""
        return [self.mode.achieved(board.tally(self.time)) for board in self.boards]

    def live_figures(self, board: int = 0) -> dict[str, str]:
        return self.mode.live_figures(self._counted(board))

    def final_figures(self, board: int = 0) -> dict[str, str]:
        return self.mode.final_figures(self._counted(board))

    def _counted(self, board: int) -> Tally:
        shown = self.boards[board]
        return shown.tally(self.time)._replace(counts=shown.counts, best_splits=self.best_splits)

    def apply(self, records: Iterable[Record], now: float | None = None) -> set[str]:
        """With `now`, effects start. Returns the sounds that the first board's and people's moves call for."""
        sounds = set()
        for record in records:
            if isinstance(record, End):
                self.end = record
            elif isinstance(record, Round):
                self.last_round = record
                for board in self.boards:
                    board.apply(record, now)
            else:
                board = self.boards[record.board]
                board.apply(record, now)
                heard = now is not None and not isinstance(record, Dealt) and not (record.board and board.seat.bot)
                if heard and (sound := _sound_of(record)):
                    sounds.add(sound)
        return sounds
