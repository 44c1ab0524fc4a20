"""Short ways to play and read sessions."""

import msgspec

from tetris.dealers.plain import SequenceDealer
from tetris.engine.rules import Rules
from tetris.game.records import Input
from tetris.modes.matches import bot_seat, race_setup, versus_setup
from tetris.modes.records import Adjusted, Record
from tetris.modes.registry import open_session, play_out
from tetris.modes.session import Plugins
from tetris.modes.setup import Seat, new_setup
from tetris.storage.scripts import load_script

PEOPLE = (Seat("left"), Seat("right"))
NARROW = Rules(width=4, height=8, hold=False)  # An I fills a row, and two O side by side fill two.
PAIR = (bot_seat("novice"), bot_seat("expert"))
SMALL = {"seed": 3, "rules": Rules(width=8, height=10)}
SETUPS = {
    "script": race_setup(PAIR, load_script(), lines=12, field=2, **SMALL),
    "circuit": race_setup(PAIR, (), "circuit", 16, **SMALL),
    "rubber-band": race_setup(PAIR, (), "rubber-band", 16, **SMALL),
    "versus": versus_setup(PAIR, rounds=2, **SMALL),
    "tempo": new_setup("survival", PAIR[:1], tempo=True, speed=7, **SMALL),
}


def played(setup):
    return list(play_out(open_session(setup)))


def only(kind, records, board=None):
    return [record for record in records if isinstance(record, kind) and board in (None, getattr(record, "board", 0))]


def published(name, records, board):
    return [record.values[name] for record in only(Adjusted, records, board) if name in record.values]


def through_json(records):
    return msgspec.json.decode(msgspec.json.encode(records), type=list[Record])


def state_of(session):
    games = [(live.game.columns.tolist(), live.game.dealt, live.game.held, live.game.score) for live in session.boards]
    physics = [(live.speed, live.lock_delay, live.game.band) for live in session.boards]
    return games, physics, session.adjustments, session.end


class Keyboard:
    """People at a session whose pieces repeat `letters`."""

    def __init__(self, setup, letters):
        self.session = open_session(setup, Plugins(dealer=lambda: SequenceDealer(letters)))
        self.records = self.session.take_records()

    def tap(self, boards, *actions):
        """All of `boards` tap each key in the same millisecond."""
        for action in actions:
            now = self.session.time
            inputs = [Input(now, action, pressed, board) for board in boards for pressed in (True, False)]
            self.records += self.session.update(now + 10, inputs)

    def drop(self, *boards, times=1):
        self.tap(boards, *["hard_drop"] * times)

    def wait(self, milliseconds):
        self.records += self.session.update(self.session.time + milliseconds)

    def shown(self, name):
        return [values.get(name) for values in self.session.adjustments]
