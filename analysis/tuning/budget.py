"""The default budget: fewer pieces where each one costs more."""

from analysis.tuning.content import Content
from analysis.tuning.space import STYLE_FEATURES
from tetris.players.specs import BotSpec

FULL_BUDGET, LEAST_BUDGET = 80_000_000, 200_000

# Rough costs, in pieces of Dellacherie's bot under a plain dealer. A clock would make runs unrepeatable.
HOLD_COST, STYLE_COST, PLANNING_COST = 2, 5, 20
DEALER_COSTS = {"cyclic": 1000, "greedy": 100, "bastet": 100}
OTHER_DEALER_COST = 25


def default_budget(bot: BotSpec, content: Content) -> int:
    cost = HOLD_COST if bot.hold and content.rules.hold else 1
    if any(getattr(bot.weights, name) for name in STYLE_FEATURES):
        cost *= STYLE_COST
    if bot.preview and content.rules.preview:
        cost *= PLANNING_COST
    if not content.compiled:
        cost += DEALER_COSTS.get(content.dealer, OTHER_DEALER_COST)
    return max(round(FULL_BUDGET // cost, -5), LEAST_BUDGET)
