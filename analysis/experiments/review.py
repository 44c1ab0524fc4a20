"""Whether a review's better places are better for other players too, and its habits real."""

from random import Random
from time import process_time
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from analysis.estimate_text import as_percent
from analysis.estimates import Estimate, share_estimate
from analysis.experiments.support.findings import Claim, ExperimentOptions, Findings, at_least, at_most
from tetris.cli.tables import TextTable, Value
from tetris.engine.chance import draw
from tetris.game.warm_up import warm_up
from tetris.modes.records import Record
from tetris.modes.registry import open_session, play_out
from tetris.modes.setup import Seat, Setup, new_setup
from tetris.players.bots import traits_of
from tetris.players.roll_out import LINES
from tetris.players.specs import BOTS, BotSpec
from tetris.sitting.position import turns_in
from tetris.sitting.review.habits import TENDENCIES, habit_in
from tetris.sitting.review.mistakes import NAMED, Mistake, play_on
from tetris.sitting.review.options import Options
from tetris.sitting.review.review import review_game

GAMES, PIECES = 30, 400
REVIEWED = ("person-2", "person-6", "person-11", "novice", "expert")
ROLLERS = ("person-3", "person-8", "person-10", "low-stacker")  # None is the review's own judge.
ROLL_OUTS, PIECES_AHEAD = 150, 40

_STEADY = BotSpec(noise=1.3, hold=True)
# Whether each has a habit to find. Those without one make mistakes, but of no special kind.
HABITS = {
    "noisy": (_STEADY, False),
    "very noisy": (replace(_STEADY, noise=2.5), False),
    "person-6, with hold": (replace(BOTS["person-6"], hold=True), False),
    "slips one piece in ten": (replace(_STEADY, slip=0.1), True),
}


class Checked(NamedTuple):
    seconds: float
    pieces: int
    suggested: list[list[bool]]  # For each named move and each roller: whether the place beat the one played.
    at_random: list[list[bool]]


def run(options: ExperimentOptions) -> Findings:
    games = options.runs or GAMES
    checked = options.run_cells(_check, {bot: (bot,) for bot in REVIEWED}, "Reviews", games)
    habits = options.run_cells(_habit, {name: (spec,) for name, (spec, _) in HABITS.items()}, "Habits", 2 * games)

    wins = {bot: np.array([move for game in cell for move in game.suggested]) for bot, cell in checked.items()}
    wins = {bot: moves for bot, moves in wins.items() if moves.size}
    rows: list[dict[str, Value]] = []
    for bot, moves in wins.items():
        shares = {roller: f"{share:.0%}" for roller, share in zip(ROLLERS, moves.mean(axis=0), strict=True)}
        rival = np.mean([move for game in checked[bot] for move in game.at_random])
        named = f"{len(moves)} of {NAMED * games}"
        rows.append({"reviewed": bot, "moves named": named, **shares, "a random place": f"{rival:.0%}"})
    pooled = np.concatenate(list(wins.values()))
    every = [game for cell in checked.values() for game in cell]
    longest = max(game.pieces for game in every)
    claims = [
        Claim(f"the better place wins, played on by {roller}", _share(pooled[:, number].tolist()), at_least(0.85))
        for number, roller in enumerate(ROLLERS)
    ]
    idle = [bool(found) for name, (_, has_one) in HABITS.items() if not has_one for found in habits[name]]
    claims += [
        Claim("the same, in the worst cell", min(moves.mean(axis=0).min() for moves in wins.values()), at_least(0.85)),
        Claim("a random other place wins", float(np.mean([move for game in every for move in game.at_random]))),
        Claim(
            f"CPU seconds for the slowest review, of up to {longest} pieces",
            max(g.seconds for g in every),
            at_most(0.5),
        ),
        Claim("games in which a player with no habit is given one", _share(idle), at_most(0.05)),
    ]
    habit_rows: list[dict[str, Value]] = [
        {
            "player": name,
            "given a habit": as_percent(_share(list(map(bool, found)))),
            "told of slips": as_percent(_share([habit == TENDENCIES[0].name for habit in found])),
        }
        for name, found in habits.items()
    ]
    title = f"Named moves whose better place clears more rows in the next {PIECES_AHEAD} pieces, by who plays on"
    return Findings(claims, [TextTable(title, rows), TextTable(f"Habits, in {2 * games} games each", habit_rows)])


def _share(trials: list[bool]) -> Estimate:
    return share_estimate(sum(trials), len(trials))


def _game(spec: BotSpec, seed: int) -> tuple[Setup, list[Record]]:
    setup = new_setup("survival", (Seat("bot", True, spec),), seed=seed, timed=False, piece_limit=PIECES)
    return setup, list(play_out(open_session(setup)))


def _check(bot: str, seed: int) -> Checked:
    setup, records = _game(BOTS[bot], seed)
    warm_up()
    started = process_time()
    review = review_game(setup.rules, records)
    seconds = process_time() - started
    pairs = [
        _wins(Options(mistake.turn, setup.rules), mistake, draw(seed, mistake.turn.lock.n))
        for mistake in review.mistakes
    ]
    return Checked(seconds, review.pieces, [pair[0] for pair in pairs], [pair[1] for pair in pairs])


def _wins(move: Options, mistake: Mistake, seed: int) -> tuple[list[bool], list[bool]]:
    """For the suggested place, and for a random other one. A tie is no win."""
    places = move.played, mistake.better, Random(seed).choice(move.best_places(len(move.scores)))
    played, suggested, other = (
        np.array(
            [
                play_on(move, where, traits_of(BOTS[roller]), PIECES_AHEAD, ROLL_OUTS, seed)[:, LINES].sum()
                for roller in ROLLERS
            ]
        )
        for where in places
    )
    return (suggested > played).tolist(), (other > played).tolist()


def _habit(spec: BotSpec, seed: int) -> str | None:
    setup, records = _game(spec, seed)
    habit = habit_in([Options(turn, setup.rules) for turn in turns_in(setup.rules, records)])
    return habit.name if habit else None
