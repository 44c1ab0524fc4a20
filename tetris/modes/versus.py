"""Versus: two boards send each other garbage, and the last one standing takes the round."""

from tetris.engine.chance import draw
from tetris.game.records import Locked
from tetris.modes.balancers.physics import Physics
from tetris.modes.balancers.tempo import STRONG_HELP
from tetris.modes.matches import sole_leader
from tetris.modes.records import Round
from tetris.modes.session import Session

ROUND_BREAK = 3000  # Milliseconds.
BOARDS = (0, 1)


class VersusSession(Session):
    def _begin(self) -> None:
        assert self.setup.match
        self.match = self.setup.match
        self.wins = [0, 0]
        self.round = 0
        self._physics = Physics(self.setup.speed, dealer_helps=self.match.balancing == "full")
        self._forms = [seat.form for seat in self.setup.seats]
        self._start_round()

    def _start_round(self) -> None:
        self.round += 1
        self._waiting: list[list[int]] = [[], []]  # The attacks on each board, oldest first, in rows.
        self._fractions = [0.0, 0.0]  # Of a row, that each board's weighted attacks have yet to send.
        self._physics.start_round()
        for board in BOARDS:
            model = self.boards[board].game.model if self.round > 1 else None
            self._seat(board, draw(self.setup.seed, self.round), (0.0, 0.0), model)
            self._adjust(board, round=self.round, wins=self.wins[board], waiting=0)
            if self.round > 1:
                self._rest(board, ROUND_BREAK)
            self._raise_handicap(board)
        self._apply_physics()

    def _raise_handicap(self, board: int) -> None:
        """Each row draws its own hole: a shared one would be an attack, ready to send."""
        if rows := self.match.handicap(board):
            for row in range(rows):
                self.boards[board].game.add_garbage(1, row)
            self.boards[board].resume(self.time)

    def _dealing(self, locked: Locked) -> None:
        if self.match.balancing == "full":
            self._compare()
            self._confine(locked.board)

    def _locked(self, locked: Locked) -> None:
        board, games = locked.board, [live.game for live in self.boards]
        if locked.lines:
            self._attack(locked)
        else:
            for number, rows in enumerate(self._waiting[board]):
                games[board].add_garbage(rows, number)
            self._waiting[board].clear()
        waiting = [sum(attacks) for attacks in self._waiting]
        for side in BOARDS:
            self._adjust(side, waiting=waiting[side])
        if self.match.balancing != "none":
            fullness = [min((games[side].stack_height + waiting[side]) / self.setup.rules.height, 1) for side in BOARDS]
            self._physics.react(sum(game.pieces for game in games), fullness, self.wins)
            self._forms[board] = self._forms[board].after(locked, self.segments[board].holed)
            self._apply_physics()

    def _compare(self) -> None:
        stacks = [live.game.stack_height / self.setup.rules.height for live in self.boards]
        self._physics.compare(stacks, self.wins, [form.pace if self.match.evens_pace else 1.0 for form in self._forms])

    def _confine(self, board: int) -> float:
        pressure = self._physics.pressure(board)
        self.boards[board].game.confine((pressure, pressure))
        return pressure

    def _attack(self, locked: Locked) -> None:
        """An attack first cancels the garbage that waits for its sender."""
        board, waiting = locked.board, self._waiting[locked.board]
        weighted = self._physics.weighted(board, locked.attack, locked.lines)
        whole, self._fractions[board] = divmod(self._fractions[board] + weighted, 1)
        rows = int(whole)
        while waiting and rows >= waiting[0]:
            rows -= waiting.pop(0)
        if waiting:
            waiting[0] -= rows
        elif rows:
            self._waiting[1 - board].append(rows)

    def _apply_physics(self) -> None:
        if self.match.balancing == "none":
            return
        self._compare()
        physics = self._physics
        for board, live in enumerate(self.boards):
            speed, live.lock_delay = physics.speed(board), physics.lock_delay
            if self.match.balancing == "full":
                pressure = self._confine(board)
                self._adjust(board, help=round(0.0 - pressure, 1))
                if min(pressure, live.game.pressure) <= STRONG_HELP:
                    speed = min(speed, live.speed)
            live.speed, weight = speed, float(f"{physics.weight(board):.2g}")
            self._adjust(board, speed=round(speed, 1), lock_delay=live.lock_delay, weight=weight)

    def _settle(self) -> None:
        standing = [not live.game.over for live in self.boards]
        if not all(standing):
            self._end_round(sole_leader(standing))
        elif self._out_of_pieces():
            self._finish("piece_limit")

    def _end_round(self, winner: int | None) -> None:
        if winner is not None:
            self.wins[winner] += 1
            self._adjust(winner, wins=self.wins[winner])
        # A drawn round uses up one of the match's rounds, so that every match ends.
        scores = [self.wins[board] + self.match.head_start(board) for board in BOARDS]
        if self.match.goal in scores or self.round + sum(self.match.head_starts) == 2 * self.match.goal - 1:
            self._finish("finished", sole_leader(scores))
        else:
            self._log.append(Round(self.time, winner))
            self._start_round()
