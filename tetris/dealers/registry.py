"""Making a built-in dealer by name."""

from tetris.dealers.bastet import BastetDealer
from tetris.dealers.cyclic import CYCLIC, CYCLIC_IN_BAGS, GREEDY, CyclicDealer
from tetris.dealers.interface import Dealer
from tetris.dealers.names import DEALERS, PLAIN_DEALERS
from tetris.dealers.plain import PlainDealer
from tetris.dealers.published import PublishedDealer
from tetris.engine.view import View
from tetris.errors import one_of
from tetris.players.model import PlayerModel


def make_dealer(name: str, view: View, model: PlayerModel) -> Dealer:
    name = one_of("dealer", name, DEALERS)
    if name in PLAIN_DEALERS:
        return PlainDealer(name)
    if name in ("csa", "uadc"):
        return PublishedDealer(view, cyclic=name == "csa")
    if name == "bastet":
        return BastetDealer()
    if name == "greedy":
        return CyclicDealer(view, model, GREEDY)
    return CyclicDealer(view, model, CYCLIC_IN_BAGS if view.rules.fairness == "bag" else CYCLIC)
