"""One tuning run: probe the content, search, choose a finalist, and compare it with the original."""

from collections.abc import Iterator
from math import ceil
from statistics import median
from typing import NamedTuple

from analysis.tuning.arena import Arena
from analysis.tuning.content import LONGEST_GAME, RulesAndDealer
from analysis.tuning.lines_per_game import LinesPerGame
from analysis.tuning.space import WeightSpace
from ga.budgeted import OPTIMISERS, Generation, generations
from ga.points import Point
from tetris.errors import OptionError
from tetris.players.specs import BotSpec

# Shares of the budget. The search gets the rest.
PROBE_SHARE, CHOICE_SHARE, COMPARISON_SHARE = 0.05, 0.06, 0.10
PROBE_GAMES, FEWEST_GAMES = 30, 200
EVALUATIONS = 500  # As in the paper, unless that would leave too few games in each.
GAMES_AN_EVALUATION = 3
_HARDER = "make the content harder, as with --height 8 or --garbage 10"


class Validation(NamedTuple):
    trials: dict[str, LinesPerGame]  # Of each finalist.
    finalist: str  # The one that did best.
    bot: BotSpec
    before: LinesPerGame
    after: LinesPerGame

    @property
    def improved(self) -> bool:
        return self.after.beats(self.before)


class Tuner:
    """Run `search` to its end or stop it early; then call `validate`. Together they keep within the budget."""

    def __init__(
        self, space: WeightSpace, content: RulesAndDealer, method: str, budget: int, seed: int, jobs: int
    ) -> None:
        self.space, self.content, self.method, self.budget, self.seed = space, content, method, budget, seed
        self.arena = Arena(content, seed, jobs)
        self.history: list[Generation] = []
        self._search_budget = 0
        self._original_length = self._latest_length = 0.0  # Of a game, in pieces.

    def search(self) -> Iterator[Generation]:
        self._probe()
        self._search_budget = int(self.budget * (1 - CHOICE_SHARE - COMPARISON_SHARE)) - self.arena.pieces
        effort = max(self._search_budget // EVALUATIONS, ceil(GAMES_AN_EVALUATION * self._original_length))
        optimiser = OPTIMISERS[self.method](self.space.start, effort, self.seed)
        for generation in generations(optimiser, self._evaluate, self._search_budget):
            # Bots that outlast their evaluation all look alike, so evaluations lengthen as the bots improve.
            optimiser.effort = max(optimiser.effort, ceil(GAMES_AN_EVALUATION * self._latest_length))
            self.history.append(generation)
            yield generation

    @property
    def finalists(self) -> dict[str, BotSpec]:
        """The most promising first."""
        return {name: self.space.bot_at(point) for name, point in self.history[-1].finalists.items()}

    def validate(self) -> Validation:
        """Choosing and comparing use separate games, since the winner of a choice was partly lucky."""
        finalists = self.finalists
        trials = dict(zip(finalists, self._measure(list(finalists.values()), CHOICE_SHARE), strict=True))
        name = max(trials, key=lambda name: trials[name].mean_lines)
        before, after = self._measure([self.space.original, finalists[name]], COMPARISON_SHARE)
        return Validation(trials, name, finalists[name], before, after)

    def _probe(self) -> None:
        probe = self.arena.probe(self.space.original, min(ceil(self.budget * PROBE_SHARE), LONGEST_GAME), PROBE_GAMES)
        if not probe.top_outs:
            longer = f", or use a --budget above {self.budget}" if probe.pieces < LONGEST_GAME else ""
            raise OptionError(
                f"the bot never topped out in a trial of {probe.pieces:,} pieces ({self.content}), so no gain could "
                f"be measured: {_HARDER}{longer}"
            )
        self._original_length = probe.pieces / probe.top_outs
        if self.budget < FEWEST_GAMES * self._original_length:
            enough = float(f"{2 * FEWEST_GAMES * self._original_length:.1g}")
            raise OptionError(
                f"a game lasts about {self._original_length:,.0f} pieces ({self.content}), so {self.budget:,} "
                f"pieces are too few to tune with: use --budget {enough:.0f} or more, or {_HARDER}"
            )

    def _evaluate(self, points: list[Point], pieces: int) -> list[float]:
        stints = self.arena.play([self.space.bot_at(point) for point in points], pieces)
        self._latest_length = pieces / median(len(stint.lines) for stint in stints)
        return [stint.mean_lines for stint in stints]

    def _measure(self, bots: list[BotSpec], share: float) -> list[LinesPerGame]:
        searched = self.history[-1].spent / self._search_budget  # Whoever stops a search does not want a long wait.
        pieces = max(int(self.budget * share * searched / len(bots)), 1)
        return self.arena.measure(bots, pieces, max(self._original_length, self._latest_length))
