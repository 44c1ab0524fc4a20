"""`csa` and `uadc`: the paper's searches, aimed at the same target as `cyclic`."""

from ga.published import PlayedSearch
from ga.toolbox import Stream
from tetris.dealers.insight import Search, Window
from tetris.dealers.interface import SearchingDealer, spell
from tetris.engine.pieces import KIND, LETTERS
from tetris.engine.view import Lock, View


class PublishedDealer(SearchingDealer):
    def __init__(self, view: View, cyclic: bool) -> None:
        self._search = PlayedSearch(len(LETTERS), Stream(view.seed), cyclic)

    def deal(self, view: View) -> str:
        return LETTERS[self._search.next_event(wanted=view.target_blanks - view.blanks)]

    def observe(self, lock: Lock) -> None:
        evidence = self._search.measure(KIND[lock.move.piece], lock.change)
        self.window = evidence and Window(spell(evidence.gene), self._search.generation, int(evidence.effect))

    def search(self) -> Search:
        return Search(self._search.generation, tuple(map(spell, self._search.population)))
