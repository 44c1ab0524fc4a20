"""The default budget: fewer pieces where each one costs more."""

from analysis.tuning.content import RulesAndDealer
from analysis.tuning.space import STYLE_FEATURES
from tetris.dealers.registry import entry_of
from tetris.players.specs import BotSpec

FULL_BUDGET, LEAST_BUDGET = 80_000_000, 200_000

# Rough costs, in pieces of Dellacherie's bot under a plain dealer. A clock would make runs unrepeatable.
HOLD_COST, STYLE_COST, PLANNING_COST = 2, 5, 20


def default_budget(bot: BotSpec, content: RulesAndDealer) -> int:
    cost = HOLD_COST if bot.hold and content.rules.hold else 1
    if any(getattr(bot.weights, name) for name in STYLE_FEATURES):
        cost *= STYLE_COST
    if bot.preview and content.rules.preview:
        cost *= PLANNING_COST
    cost += entry_of(content.dealer).cost
    return max(round(FULL_BUDGET // cost, -5), LEAST_BUDGET)
