"""A game or match in progress: its boards, their one clock, and the records that it produces."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import takewhile
from math import inf
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import asdict

from tetris.dealers.interface import Dealer
from tetris.engine.board import count_holes
from tetris.engine.chance import draw
from tetris.engine.pieces import KIND, position_of
from tetris.engine.view import FULL_BAND, Band, Move
from tetris.errors import IllegalMoveError, OptionError
from tetris.game.game import Game, Seating, Trace
from tetris.game.live import LiveGame
from tetris.game.records import Dealt, Garbage, Held, Input, Locked
from tetris.modes.levels import Rating
from tetris.modes.performance import Performance
from tetris.modes.pilot import Pilot
from tetris.modes.records import Adjusted, End, Reason, Record, Result
from tetris.modes.segments import Segments
from tetris.modes.setup import Setup
from tetris.players.bots import Bot, Player
from tetris.players.model import PlayerModel


class Plugins(NamedTuple):
    """Users' own code, which a setup only names. Each entry makes a fresh instance."""

    dealer: Callable[[], Dealer] | None = None
    bots: Mapping[int, Callable[[], Player]] = {}  # By board.


class Session:
    """A mode is a subclass that reacts to locks alone, so replaying a journal's locks restores all of its state."""

    def __init__(
        self, setup: Setup, plugins: Plugins, past: Sequence[Record], rating_now: Callable[[], Rating]
    ) -> None:
        self.setup, self._plugins, self._rating_now = setup, plugins, rating_now
        self.time = 0
        self.end: End | None = None
        self.boards: list[LiveGame] = []
        self.pilots: dict[int, Pilot] = {}
        self.adjustments: list[dict[str, float | str]] = [{} for _ in setup.seats]
        self.segments = [Segments(setup.rules.width) for _ in setup.seats]
        self.games: list[list[Game]] = [[] for _ in setup.seats]  # By board, one for each round.
        self._performances = [Performance() for _ in setup.seats]
        self._log: list[Record] = []
        self._unsettled = False
        self._recorded = [
            iter([record.piece for record in past if isinstance(record, Dealt) and record.board == board])
            for board in range(len(setup.seats))
        ]
        self._begin()
        for board, head_start in enumerate(setup.match.head_starts if setup.match else ()):
            self._adjust(board, head_start=head_start)
        if past:
            self._restore(past)

    # What a mode provides.

    def _begin(self) -> None:
        """Seat every board."""
        raise NotImplementedError

    def _dealing(self, locked: Locked) -> None:
        """React to a lock, before the dealer chooses the piece that joins that board's queue."""

    def _locked(self, locked: Locked) -> None:
        """React to a lock, before that board's next piece appears."""

    def _settle(self) -> None:
        """Decide whether it is over. Called once all the locks of one millisecond are in."""
        raise NotImplementedError

    def _rate(self, end: End) -> None:
        """Add to the end what it does to the player's level."""

    # What a window or an experiment calls. Each returns the records made since the last call.

    def update(self, time: int, inputs: Iterable[Input] = ()) -> list[Record]:
        """Advance to `time`. How the calls are split makes no difference."""
        for given in sorted(inputs, key=attrgetter("time")):
            self._run_until(given.time)
            if not self.end and given.board not in self.pilots:
                self.boards[given.board].press(self.time, given.action, given.pressed)
        self._run_until(time)
        return self.take_records()

    def play(self, move: Move) -> list[Record]:
        """Play a whole move on the first board, in a game without a clock."""
        self._on_lock(self.boards[0].game.play(move))
        self._settle()
        return self.take_records()

    def abandon(self) -> list[Record]:
        """End it for good. A game that is merely left can be resumed."""
        if self._unsettled:
            self._settle_now()
        if not self.end:
            self._finish("abandoned")
        return self.take_records()

    def note_time(self) -> list[Record]:
        """Record the clock, so that a game left now resumes from now and not from its last lock."""
        if not self.end:
            self._log.append(Adjusted(0, self.time, {}))
        return self.take_records()

    def take_records(self) -> list[Record]:
        records = self._log.copy()
        self._log.clear()
        return records

    # What a mode calls.

    def _seat(self, board: int, seed: int, band: Band = FULL_BAND, model: PlayerModel | None = None) -> LiveGame:
        """Start a fresh game on a board, in place of any that is there."""
        setup, seat = self.setup, self.setup.seats[board]
        model, recorded = model or seat.model, self._recorded[board]
        seating = Seating(board, self.time, band, model, self._log, recorded, setup.conventions, self._before_deal)
        dealer = self._plugins.dealer() if self._plugins.dealer else setup.dealer
        game = Game(dealer, seed, **asdict(setup.rules), seating=seating)
        if board:  # Boards that share a seed share their pieces, but their bots must not share their luck.
            game.view.seed = draw(game.view.seed, board)
        self.games[board].append(game)
        self.segments[board].holes = self._performances[board].holes = 0
        live = LiveGame(game, seat.handling, setup.speed, self._on_lock)
        if board < len(self.boards):
            live.take_over(self.boards[board])
        self.boards[board : board + 1] = [live]
        if seat.bot:
            if not seat.spec and board not in self._plugins.bots:
                raise OptionError(f"the bot {seat.player!r} is a plug-in: name it with --bot")
            bot = Bot(seat.spec) if seat.spec else self._plugins.bots[board]()
            self.pilots[board] = Pilot(live, bot, seat.pace)
        return live

    def _adjust(self, board: int, **values: float | str) -> None:
        """Publish the values that changed, to the screen and the journal."""
        if changed := {name: value for name, value in values.items() if self.adjustments[board].get(name) != value}:
            self.adjustments[board] |= changed
            self._log.append(Adjusted(board, self.time, changed))

    def _rest(self, board: int, milliseconds: int) -> None:
        """Keep the board's next piece back for a while."""
        self.boards[board].wait(self.time + milliseconds)
        self._adjust(board, resumes=self.time + milliseconds)

    def _out_of_pieces(self) -> bool:
        limit = self.setup.piece_limit
        return limit is not None and any(sum(game.pieces for game in games) >= limit for games in self.games)

    def _finish(self, reason: Reason, winner: int | None = None) -> None:
        results = tuple(self._result(board) for board in range(len(self.boards)))
        self.end = End(self.time, reason, results, winner)
        self._rate(self.end)
        self._log.append(self.end)

    def _result(self, board: int) -> Result:
        games = self.games[board]
        counts = [(game.pieces, game.lines, game.score, game.pieces_on_target) for game in games]
        pieces, lines, score, on_target = map(sum, zip(*counts, strict=True))
        last = games[-1]
        steers = hasattr(last.dealer, "pressure")
        performance = self._performances[board].level if steers and pieces else None
        return Result(
            pieces, lines, score, last.blanks, last.fitness, on_target / max(pieces, 1), last.model, performance
        )

    # The clock.

    def _before_deal(self, locked: Locked) -> None:
        self.segments[locked.board].add(locked)
        self._dealing(locked)

    def _on_lock(self, locked: Locked) -> None:
        self._unsettled = True
        segments, performance = self.segments[locked.board], self._performances[locked.board]
        performance.add(locked)
        if not segments.pieces:
            segment = segments.window()
            measures = {name: round(value, 4) for name, value in segment._asdict().items()}
            verdict = self.setup.classifier.verdict(segment)
            self._adjust(locked.board, segment=segments.finished, challenge=verdict, **measures)
        self._locked(locked)
        segments.holes = performance.holes = count_holes(self.boards[locked.board].game.columns)

    def _settle_now(self) -> None:
        self._unsettled = False
        self._settle()

    def _due(self, board: int) -> float:
        pilot, timer = self.pilots.get(board), self.boards[board].due
        return min(pilot.due, timer) if pilot else timer

    def _run_until(self, time: int) -> None:
        limit, boards = self.setup.time_limit or inf, range(len(self.boards))
        dues = list(map(self._due, boards))
        while not self.end and self.time < time:
            for board in boards:
                if dues[board] <= self.time:
                    self._step(board)
                    dues[board] = self._due(board)
            if self._unsettled:
                self._settle_now()
                dues = list(map(self._due, boards))
            if not self.end:
                self.time = int(max(self.time + 1, min(time, limit, *dues)))
                if self.time >= limit:
                    self._finish("time_limit")

    def _step(self, board: int) -> None:
        """A bot's keys are inputs, and come before the timers of the same millisecond."""
        live, pilot = self.boards[board], self.pilots.get(board)
        if pilot and pilot.due <= self.time:
            pilot.act(self.time)
        while live.due <= self.time:
            live.tick()

    # Resuming.

    def _restore(self, past: Sequence[Record]) -> None:
        for record in past:
            if isinstance(record, Held | Locked):
                if self._unsettled and record.time > self.time:
                    self._settle_now()
                self._repeat(record)
        if self._unsettled:
            self._settle_now()
        self.time = max(self.time, getattr(past[-1], "time", 0))
        for live in self.boards:
            live.resume(self.time)
        self._drop_recorded(past)

    def _repeat(self, record: Held | Locked) -> None:
        game = self.boards[record.board].game
        self.time = game.time = record.time
        if isinstance(record, Held):
            game.hold()
            return
        position = position_of(KIND[record.piece], record.cells)
        if not position or record.piece != game.piece:
            raise IllegalMoveError(f"piece {record.n} is not the one that was dealt")
        trace = Trace(record.spin, record.speed, record.drop_points, record.spawned, record.inputs, record.path)
        self._on_lock(game.lock(*position, trace))

    def _drop_recorded(self, past: Sequence[Record]) -> None:
        """Keep only the records that a crash left unwritten."""
        recorded, repeated = ([r for r in records if isinstance(r, Garbage)] for records in (past, self._log))
        if recorded != repeated[: len(recorded)]:
            raise IllegalMoveError("its garbage is not what these rules would send")
        written = sum(not isinstance(record, Adjusted) for record in past)
        ends = [i + 1 for i, record in enumerate(self._log) if not isinstance(record, Adjusted)][:written]
        unwritten = self._log[ends[-1] if ends else 0 :]
        latest = list(takewhile(lambda record: isinstance(record, Adjusted), reversed(past)))
        self._log[:] = [record for record in unwritten if record not in latest]
