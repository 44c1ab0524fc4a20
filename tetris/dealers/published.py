"""`csa` and `uadc`: the paper's searches, aimed at the same target as `cyclic`."""

from ga.cyclic import Budget
from ga.published import PlayedSearch
from ga.toolbox import Stream
from tetris.dealers.insight import PlayedGene, Population
from tetris.dealers.interface import spell
from tetris.engine.pieces import KIND, LETTERS
from tetris.engine.view import Lock, View
from tetris.players.model import PlayerModel


class PublishedDealer:
    def __init__(self, budget: Budget, cyclic: bool) -> None:
        self.budget, self._cyclic = budget, cyclic

    def begin_game(self, view: View, model: PlayerModel) -> None:
        self.search = PlayedSearch(len(LETTERS), Stream(view.seed), self.budget, self._cyclic)

    def deal(self, view: View) -> str:
        return LETTERS[self.search.next_event(wanted=view.target_blanks - view.blanks)]

    def observe(self, lock: Lock) -> None:
        self._evidence = self.search.measure(KIND[lock.move.piece], lock.change)

    def report_gene(self) -> PlayedGene | None:
        played = self._evidence
        return played and PlayedGene(spell(played.gene), self.search.generation, int(played.effect))

    def report_population(self) -> Population:
        return Population(self.search.generation, tuple(map(spell, self.search.population)))
