"""A study as its journals tell it. Its file is not needed, so many machines' folders can be read together."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analysis.export.frames import game_totals
from analysis.export.selection import ChosenGames
from analysis.study.comparison import Observations
from analysis.study.outcomes import Outcome, StudyGame, outcomes_of
from tetris.errors import FileError
from tetris.modes.protocol import Protocol
from tetris.storage.journal import read_replies
from tetris.storage.names import name_key


class Participant(NamedTuple):
    name: str
    games: list[StudyGame]  # In order, without the practice.
    replies: dict[str, int | str | None]  # To the questions before the games and at the end.
    finished: bool


@dataclass
class StudyResults:
    name: str
    mode: str
    protocol: Protocol
    participants: list[Participant]
    bots: bool  # Whether this is a dry run.
    damaged: int  # Journals that could not be read, of this study or not.

    @property
    def outcomes(self) -> list[Outcome]:
        return outcomes_of(self.protocol, self.mode)

    @property
    def games(self) -> list[StudyGame]:
        return [game for participant in self.participants for game in participant.games]

    def observations(self, outcome: Outcome) -> Observations:
        rows = [
            (number, self.protocol.conditions.index(game.condition), game.order, value, outcome.censored(game))
            for number, participant in enumerate(self.participants)
            for game in participant.games
            if (value := outcome.value(game)) is not None
        ]
        columns = np.array(rows, float).reshape(-1, len(Observations._fields)).T
        return Observations(*map(np.ndarray.astype, columns, (int, int, int, float, bool)))


def read_study(chosen: ChosenGames) -> StudyResults:
    """`chosen` lets only one study's games through."""
    games = []
    for boards in chosen:
        setup, trial = boards[0].setup, boards[0].setup.trial
        assert trial
        try:
            totals, replies = game_totals(boards)[0], read_replies(boards[0].journal.path)
        except FileError as error:
            chosen.leave_out(error)
        else:
            games.append(StudyGame(setup, trial.condition, trial.order, totals, replies))
    games = [game for game in games if not game.totals["bot"]] or games
    by_player = defaultdict(list)
    for game in sorted(games, key=lambda game: game.order):
        by_player[name_key(game.totals["player"])].append(game)
    protocol, first = _protocol(games), games[0].totals
    names = sorted(by_player, key=lambda name: (len(name), name))  # P2 comes before P10.
    participants = [_participant(by_player[name], protocol) for name in names]
    return StudyResults(first["study"], first["mode"], protocol, participants, first["bot"], chosen.damaged)


def _protocol(games: list[StudyGame]) -> Protocol:
    trials = {trial.design: (trial, game) for game in games if (trial := game.setup.trial) and trial.protocol}
    if len(trials) > 1:
        one, other, *_ = (game.totals["game"] for _, game in trials.values())
        raise FileError(
            f"games {one} and {other} come from different study files with one name: report on their folders separately"
        )
    played = dict.fromkeys(game.condition for game in sorted(games, key=lambda game: game.order) if game.order)
    protocol = next((trial.protocol for trial, _ in trials.values()), None)
    if not protocol:  # Version 0.1.0 kept none, and had only one design.
        protocol = Protocol(tuple(played), -(-max(game.order for game in games) // max(len(played), 1)))
    if strays := [name for name in played if name not in protocol.conditions]:
        raise FileError(
            f"some games have the condition {strays[0]!r}, which this study lacks: move their journals away"
        )
    return protocol


def _participant(games: list[StudyGame], protocol: Protocol) -> Participant:
    name, by_order = games[0].totals["player"], {game.order: game for game in games}
    for game in games:
        if (other := by_order[game.order]) is not game:
            raise FileError(
                f"{name!r} played game {game.order} twice, as {game.totals['game']} and {other.totals['game']}: "
                "if two people had this ID, or a game was played again, move the unwanted journals away"
            )
    once = {question.name for question in protocol.questions if question.when != "after"}
    replies = {question: reply for game in games for question, reply in game.replies.items() if question in once}
    counted = [game for game in games if game.order and (game.over or game.totals["pieces"])]
    finished = sum(game.over for game in counted) >= max(protocol.games, 1)
    return Participant(name, counted, replies, finished)
