"""A race: a board each, and the first to a number of lines wins."""

from tetris.game.records import Locked
from tetris.modes.balancers import circuit, rubber_band
from tetris.modes.balancers.director import Director
from tetris.modes.balancers.field import rival_at
from tetris.modes.balancers.steering import in_keeping, steer
from tetris.modes.matches import sole_leader
from tetris.modes.pilot import bot_of
from tetris.modes.session import Session

TOP_OUT_REST = 3000  # Milliseconds that topping out costs, besides the stack.


class RaceSession(Session):
    def _begin(self) -> None:
        setup = self.setup
        assert setup.match
        self.match = match = setup.match
        self._players = len(setup.seats) - match.scripted  # Balancing is among these; the script minds the rest.
        self._director = Director(match.script, self._players, match.goal) if match.script else None
        self._forms = [seat.form for seat in setup.seats[: self._players]]
        self._wanted = [0.0] * self._players  # The pressure that would suit each, wherever the others were.
        track = match.balancing if match.balancing in circuit.TRACKS else "medium"
        for board in range(len(setup.seats)):
            self._seat(board, setup.seed, (circuit.TRACKS[track],) * 2)
            if board >= self._players:
                self._direct(board)
            elif match.balancing in ("circuit", *circuit.TRACKS):
                self._adjust(board, track=track)

    @property
    def lines(self) -> list[int]:
        """A head start makes each line count for more, so that the balancing does not set out to undo it."""
        goal, head_start = self.match.goal, self.match.head_start
        return [live.game.lines * goal // (goal - head_start(board)) for board, live in enumerate(self.boards)]

    def _dealing(self, locked: Locked) -> None:
        """Anyone's line can change who is last, so every player's pressure is set anew."""
        if self.match.balancing != "pieces":
            return
        board, lines, games = locked.board, self.lines, [live.game for live in self.boards]
        if board < self._players:
            fullness, own = locked.height / self.setup.rules.height, lines[: self._players]
            self._wanted[board] = steer(self.setup.classifier, self.segments[board], fullness, board, own)
        for game, pressure in zip(games, in_keeping(self._wanted, lines, [g.pressure for g in games]), strict=False):
            game.confine((pressure, pressure))

    def _locked(self, locked: Locked) -> None:
        board, game = locked.board, self.boards[locked.board].game
        if board >= self._players:
            self._direct(board)
        elif self._director:
            self._forms[board] = self._forms[board].after(locked, self.segments[board].holed)
        if self.match.balancing == "pieces":
            for player in range(self._players):
                self._adjust(player, help=round(0.0 - self.boards[player].game.band[0], 1))
        elif self.match.balancing == "circuit" and board < self._players and not self.segments[board].pieces:
            self._lay_track(board)
        elif self.match.balancing == "rubber-band" and board < self._players:
            self._tug(locked)
        if game.over and self.lines[board] < self.match.goal:
            game.wipe()
            self._rest(board, TOP_OUT_REST)

    def _settle(self) -> None:
        lines = self.lines
        if max(lines) >= self.match.goal:
            self._finish("finished", sole_leader(lines))
        elif self._out_of_pieces():
            self._finish("piece_limit")

    def _lay_track(self, board: int) -> None:
        shown = self.adjustments[board]
        track = circuit.next_track(str(shown["track"]), str(shown["challenge"]), board, self.lines[: self._players])
        self.boards[board].game.confine((circuit.TRACKS[track],) * 2)
        self._adjust(board, track=track)

    def _tug(self, locked: Locked) -> None:
        board = locked.board
        factor = rubber_band.pace_factor(board, self.lines[: self._players])
        if pilot := self.pilots.get(board):
            pilot.pace = pilot.own_pace * factor
        else:
            factor = min(factor, 1.0)  # Nothing makes a person's hands faster.
            self.boards[board].wait(self.time + rubber_band.drag(locked.time - locked.spawned, factor))
        self._adjust(board, pace=factor)

    def _direct(self, board: int) -> None:
        assert self._director and self.match.script
        cue = self._director.cue(board, self.lines, self.time)
        pilot = self.pilots[board]
        spec, pilot.pace = rival_at(self.match.script, cue.skill, self._forms[cue.follows])
        pilot.bot = bot_of(spec)
        self._adjust(board, skill=cue.skill, aim=round(cue.aim, 1), follows=cue.follows)
