"""The cyclic dealer with a full log of each deal. The usual one knows nothing of it, and so pays nothing for it."""

from msgspec.structs import replace

from ga.cyclic import Scored
from tetris.dealers.cyclic import CyclicDealer
from tetris.dealers.insight import GenerationLog, Population, SearchLog
from tetris.dealers.interface import spell
from tetris.engine.view import View


class LoggedCyclic(CyclicDealer):
    log = True

    def deal(self, view: View) -> str:
        self._before = self.forecast.placements, self.forecast.reused
        self.search.history = [] if self.log else None
        return super().deal(view)

    def report_population(self) -> Population:
        population = super().report_population()
        if self.search.history is None:
            return population
        generations = tuple(GenerationLog(_spelled(new), _spelled(kept)) for new, kept in self.search.history)
        simulated, reused = self.forecast.placements - self._before[0], self.forecast.reused - self._before[1]
        return replace(population, log=SearchLog(generations, simulated, reused, self.report_model()))


def _spelled(genes: Scored) -> tuple[tuple[str, float], ...]:
    return tuple((spell(gene), round(fitness, 3)) for gene, fitness in genes)
