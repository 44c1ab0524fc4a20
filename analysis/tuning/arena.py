"""Where bots are tried: on seeds never used before, on all cores, counting every piece."""

from collections.abc import Sequence
from itertools import count

from joblib import Parallel, delayed

from analysis.tuning.content import RulesAndDealer, Stint, play_stint
from analysis.tuning.lines_per_game import LinesPerGame, lines_per_game
from tetris.engine.chance import draw
from tetris.players.specs import BotSpec

# A long trial is split over the cores, but each stint ends in a cut game, so it must hold many whole ones.
GAMES_A_STINT, MOST_STINTS = 200, 16


class Arena:
    """Seeds are handed out before the work is, so results do not depend on the number of jobs."""

    def __init__(self, content: RulesAndDealer, seed: int, jobs: int) -> None:
        self.content = content
        self.pieces = 0
        self._seeds = (draw(seed, number) for number in count())
        self._jobs = jobs

    def probe(self, bot: BotSpec, pieces: int, most_games: int) -> Stint:
        """Plays in this process, which also compiles what the workers will load."""
        stint = play_stint(self.content, bot, next(self._seeds), pieces, most_games)
        self.pieces += stint.pieces
        return stint

    def play(self, bots: Sequence[BotSpec], pieces: int) -> list[Stint]:
        """A stint of `pieces` for each bot."""
        tasks = [delayed(play_stint)(self.content, bot, next(self._seeds), pieces) for bot in bots]
        self.pieces += pieces * len(bots)
        # Compiled games release the interpreter's lock, and threads start at once.
        stints: list[Stint] = Parallel(self._jobs, prefer="threads" if self.content.compiled else "processes")(tasks)
        return stints

    def measure(self, bots: Sequence[BotSpec], pieces: int, game_length: float) -> list[LinesPerGame]:
        """Each bot's lines over `pieces`. `game_length` is a guess, in pieces."""
        parts = min(max(int(pieces / game_length / GAMES_A_STINT), 1), MOST_STINTS)
        stints = self.play([bot for bot in bots for _ in range(parts)], pieces // parts)
        return [lines_per_game(stints[first : first + parts]) for first in range(0, len(stints), parts)]
