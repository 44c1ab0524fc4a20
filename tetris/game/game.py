"""One board: the queue, hold, locking and score."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from copy import copy, deepcopy
from time import perf_counter
from types import BuiltinMethodType, ModuleType
from typing import Any, NamedTuple, Self, TypeVar, cast

from tetris.dealers.checks import checked_piece, checked_pressure, checked_report
from tetris.dealers.fairness import is_breach
from tetris.dealers.insight import PlayedGene, Population
from tetris.dealers.interface import Dealer
from tetris.dealers.registry import find_dealer
from tetris.engine.board import board_of, count_holes, fits, landing_row, place, raise_garbage, stack_height
from tetris.engine.chance import BOT_STREAM, DEALER_STREAM, GARBAGE_STREAM, draw, draw_below
from tetris.engine.fitness import count_blanks, is_on_target
from tetris.engine.history import remember
from tetris.engine.pieces import KIND, cells_at
from tetris.engine.rules import MAX_SEED, Fairness, Rules, whole_number
from tetris.engine.view import FULL_BAND, Band, Lock, Move, State, View, check_inside, move_at
from tetris.errors import IllegalMoveError, OptionError, PluginError
from tetris.game.conventions import BUFFER_ROWS, Conventions
from tetris.game.falling import Falling
from tetris.game.records import Action, BoardRecord, Dealt, Garbage, Held, Letter, Locked, Spin, Wiped
from tetris.game.scoring import Scorer
from tetris.players.model import PlayerModel

T = TypeVar("T")
_DEFAULT = Rules()


class Trace(NamedTuple):
    """How a piece got to its place, when a clock runs."""

    spin: Spin = ""
    speed: float = 1.0
    drop_points: int = 0
    spawned: int = 0
    inputs: tuple[tuple[int, Action, bool], ...] = ()
    path: tuple[tuple[int, Letter, int, int, int], ...] = ()


_UNTIMED = Trace()


class Seating(NamedTuple):
    """How a mode seats a game. A game on its own needs none of it."""

    board: int = 0  # Its number in the journal.
    time: int = 0
    band: Band = FULL_BAND
    model: PlayerModel = PlayerModel()
    log: list[Any] | None = None  # Records are appended here.
    recorded: Iterator[str] = iter(())  # Pieces from a journal, which stand whatever the dealer now says.
    conventions: Conventions = Conventions()
    before_deal: Callable[[Locked], None] | None = None  # Told of each lock in time to confine the deal that follows.


class Game(View):
    """A game played a whole move at a time.

    `dealer` is a built-in one, such as "bag" or "cyclic:length=7", or any object with `deal(view)`.
    The same options, seed and moves give the same game.
    """

    def __init__(
        self,
        dealer: str | Dealer = "cyclic",
        seed: int | None = None,
        *,
        width: int = _DEFAULT.width,
        height: int = _DEFAULT.height,
        preview: int = _DEFAULT.preview,
        hold: bool = _DEFAULT.hold,
        target: float = _DEFAULT.target,
        fairness: Fairness = _DEFAULT.fairness,
        garbage: int = _DEFAULT.garbage,
        seating: Seating = Seating(),  # noqa: B008
    ) -> None:
        seed = secrets.randbits(32) if seed is None else whole_number("seed", seed, 0, MAX_SEED)
        state = State(Rules(width, height, preview, hold, target, fairness, garbage), band=seating.band)
        super().__init__(state, seed)
        self.view = View(state, draw(seed, BOT_STREAM))  # For a bot.
        self._dealers_view = View(state, draw(seed, DEALER_STREAM))
        self._garbage_seed = draw(seed, GARBAGE_STREAM)
        self.dealer: Dealer = find_dealer(dealer)[1]() if isinstance(dealer, str) else dealer
        if isinstance(self.dealer, type) or not hasattr(self.dealer, "deal"):
            raise OptionError(f"dealer must be a name, or an object with a deal(view) method, not {dealer!r}")
        if begin := getattr(self.dealer, "begin_game", None):
            begin(self._dealers_view, seating.model)
        self._built_in = isinstance(dealer, str)
        self._seating, self._scorer = seating, Scorer(seating.conventions.perfect_chain)
        self._modern, self._locked_out = seating.conventions.modern_top_out, False
        self._tallest = state.rules.height + BUFFER_ROWS * self._modern
        self._passed_over: str | None = None
        self._learned: PlayerModel | None = None
        self.time = seating.time
        self.score = 0
        self.four_line_clears = self.pieces_on_target = self.breaches = 0
        self.deal_seconds: list[float] | None = None  # Set it to a list to time each deal.
        self._thinking = 0.0
        while len(state.shown) <= state.rules.preview:
            self._deal()

    @property
    def learned(self) -> PlayerModel | None:
        """What the dealer has learned of the player, if it keeps a model."""
        return self._report("report_model", PlayerModel) if self._built_in else self._learned

    @property
    def model(self) -> PlayerModel:
        """For the player's next game. A dealer that learns nothing passes on what it was given."""
        return self.learned or self._seating.model

    def copy(self) -> Self:
        """An independent game with the same future, which keeps no log."""
        return deepcopy(self, {id(self._seating.log): None, id(self.deal_seconds): None})

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """What `deepcopy` would do unaided, several times sooner. Through `memo`, a view that a dealer kept follows."""
        state = memo.setdefault(id(self._state), copy(self._state))
        state.columns, state.history, state.dealt = self.columns, self.history, state.dealt.copy()
        for view in (view for view in (self, self.view, self._dealers_view) if id(view) not in memo):
            twin = memo[id(view)] = object.__new__(type(view))
            View.__init__(twin, state, view.seed)
            if "random" in vars(view):
                twin.random = memo.setdefault(id(view.random), copy(view.random))
        seating = self._seating._replace(before_deal=None)  # A copy is no part of the match.
        memo[id(self._seating)] = seating._replace(log=deepcopy(seating.log, memo), recorded=copy(seating.recorded))
        game: Self = memo[id(self)]
        try:
            for kept in getattr(self.dealer, "__dict__", {}).values():  # Such as `view.random.random`.
                if isinstance(kept, BuiltinMethodType) and not isinstance(kept.__self__, ModuleType):
                    memo[id(kept)] = getattr(deepcopy(kept.__self__, memo), kept.__name__)
            for name, value in vars(self).items():
                if name not in vars(game):
                    vars(game)[name] = value if isinstance(value, int | float | str | None) else deepcopy(value, memo)
        except TypeError as error:
            raise PluginError(f"cannot copy {type(self.dealer).__name__} ({error}): keep its state as data") from error
        return game

    def confine(self, band: Band) -> None:
        """Limit the pressure of the deals to come. Equal ends fix it."""
        self._state.band = band

    def play(self, move: Move) -> Locked:
        """Play one of `moves()`."""
        self._check_alive()
        columns = self._state.columns
        check_inside(columns, move)
        kind = KIND[move.piece]
        row = landing_row(columns, kind, move.rotation, move.column)
        # The game's own move is what gets recorded: a bot's may be equal to it, yet hold numpy's numbers.
        legal = move_at(kind, move.hold, move.rotation, move.column, row)
        if move.piece != (self.swap if move.hold else self.piece) or move != legal:
            raise IllegalMoveError(f"{move!r} is not a legal move now: choose one of moves()")
        if move.hold:
            self.hold()
        return self._lock(legal, _UNTIMED)

    def hold(self) -> None:
        """Swap the current piece with the held one. Holding into an empty slot deals at once."""
        self._check_alive()
        state = self._state
        if not state.can_hold:
            raise IllegalMoveError("hold is not allowed now: it works once a piece, if the rules have it")
        self._passed_over = self.piece
        state.shown, state.held, state.can_hold = (state.held or "") + self.preview, self.piece, False
        self._record(Held(self._seating.board, self.time))
        if len(state.shown) <= state.rules.preview:
            self._deal()

    def lock(self, rotation: int, column: int, row: int, trace: Trace = _UNTIMED) -> Locked:
        """Lock the current piece wherever it can rest, under an overhang too."""
        self._check_alive()
        columns, kind = self._state.columns, KIND[self.piece]
        move = Move(self.piece, False, cells_at(kind, rotation % 4, column, row), rotation, column, row)
        check_inside(columns, move)
        if fits(columns, kind, rotation, column, row - 1):
            raise IllegalMoveError(f"{move!r} is in mid-air: a piece locks only where it rests")
        return self._lock(move, trace)

    def _lock(self, move: Move, trace: Trace) -> Locked:
        state, held = self._state, self._passed_over is not None
        rules, blanks, observe = state.rules, state.blanks, getattr(self.dealer, "observe", None)
        before = (self.columns, self._passed_over or self.swap, state.shown[1:2] or None) if observe else None

        lines = place(state.columns, KIND[move.piece], move.rotation, move.column, move.row).bit_count()
        state.pieces += 1
        state.lines += lines
        state.shown, state.can_hold, self._passed_over = state.shown[1:], rules.hold, None
        self._locked_out = move.row - lines >= rules.height
        self._measure()
        self.four_line_clears += lines == 4
        self.pieces_on_target += is_on_target(state.blanks, state.pieces, rules.width, rules.blanks_a_piece)
        perfect = state.height == 0
        award = self._scorer.award(lines, trace.spin, perfect)
        self.score += award.points * int(trace.speed) + trace.drop_points

        if observe and before:
            started = perf_counter()
            observe(Lock(move._replace(hold=held), *before, lines, state.blanks - blanks))
            self._thinking = perf_counter() - started
        locked = Locked(
            board=self._seating.board,
            time=self.time,
            n=state.pieces,
            piece=cast(Letter, move.piece),
            cells=cast(Any, move.cells),
            lines=lines,
            cleared=state.lines,
            blanks=state.blanks,
            height=state.height,
            holes=count_holes(state.columns),
            fitness=self.fitness,
            target_blanks=self.target_blanks,
            pressure=state.pressure,
            score=self.score,
        )  # With any more keywords, Python would build a dict for the call, which is slow.
        locked.hold, locked.spin, locked.perfect = held, trace.spin, perfect
        locked.combo, locked.back_to_back, locked.attack = award.combo, award.back_to_back, award.attack
        if hasattr(self.dealer, "report_gene"):
            locked.window = self._report("report_gene", PlayedGene)
        if trace is not _UNTIMED:
            locked.speed, locked.drop_points, locked.spawned = trace.speed, trace.drop_points, trace.spawned
            locked.inputs, locked.path = trace.inputs, trace.path
        self._record(locked)
        if self._seating.before_deal:
            self._seating.before_deal(locked)
        if rules.garbage and state.pieces % rules.garbage == 0:
            self.add_garbage(1)
        self._deal()
        if self._modern and not rules.preview:
            self._measure()  # Only now is it known which piece must find room.
        return locked

    def add_garbage(self, rows: int, attack: int = 0, hole: int | None = None) -> None:
        """Raise rows that share one hole, stopping at the one that ends the game.

        Attacks that rise after the same piece are numbered, so that each draws its own hole.
        """
        state = self._state
        rows = min(rows, self._tallest + 1 - state.height)
        if rows > 0:
            if hole is None:
                hole = draw_below(self._garbage_seed ^ attack, state.pieces, state.rules.width)
            for _ in range(rows):
                raise_garbage(state.columns, hole)
            self._measure()
            self._record(Garbage(self._seating.board, self.time, rows, hole))

    def wipe(self) -> None:
        """Remove the stack, which also revives a game that has topped out."""
        self._state.columns[1:-1], self._locked_out = 0, False
        self._measure()
        self._record(Wiped(self._seating.board, self.time))

    def arrange(self, rows: Sequence[str], held: str | None = None) -> None:
        """Set the stack, from the floor up with "." for an empty cell, and the held piece. No record tells of it."""
        self._state.columns[:], self._state.held = board_of(rows, self.rules.width, self.rules.height), held
        self._measure()

    def _check_alive(self) -> None:
        if self._state.over:
            raise IllegalMoveError("the game is over: start a new Game")

    def _measure(self) -> None:
        state = self._state
        state.blanks, state.height = count_blanks(state.columns), stack_height(state.columns)
        state.over = state.height > self._tallest
        if self._modern and state.height > state.rules.height:
            blocked = bool(self.piece) and not fits(state.columns, *Falling.spawn(self.piece, state.rules))
            state.over |= self._locked_out or blocked

    def _deal(self) -> None:
        state, started = self._state, perf_counter()
        piece = self.dealer.deal(self._dealers_view)
        if self.deal_seconds is not None:
            self.deal_seconds.append(perf_counter() - started + self._thinking)
        self._thinking = 0.0
        pressure = getattr(self.dealer, "pressure", 0.0)
        if not self._built_in:
            piece, pressure = checked_piece(self.dealer, piece), checked_pressure(self.dealer, pressure)
            if hasattr(self.dealer, "report_model"):  # Asked now, so that drawing it runs no plug-in.
                self._learned = self._report("report_model", PlayerModel)
        piece, state.pressure = next(self._seating.recorded, piece), float(pressure)
        state.shown += piece
        state.dealt.append(ord(piece))
        remember(state.history, KIND[piece])
        self.breaches += is_breach(state.history)
        if self._seating.log is not None:
            searches = hasattr(self.dealer, "report_population")
            search = self._report("report_population", Population) if searches else None
            self._record(Dealt(self._seating.board, self.time, cast(Letter, piece), state.pressure, search))

    def _report(self, method: str, kind: type[T]) -> T | None:
        report: T | None = ask() if (ask := getattr(self.dealer, method, None)) else None
        return report if self._built_in else checked_report(self.dealer, report, kind)

    def _record(self, record: BoardRecord) -> None:
        if self._seating.log is not None:
            self._seating.log.append(record)
