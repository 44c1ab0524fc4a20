"""From a user's options to a checked plan."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from analysis.bench.contestants import Contestants, NamedDealer, match_terms, named_bots, named_dealers
from analysis.bench.plan import (
    MATCH_OPTIONS,
    USUAL_BOTS,
    USUAL_BOTS_GAMES,
    BenchDealer,
    BenchPlan,
    Measures,
    as_populations,
)
from analysis.bench.results import RESERVED_COLUMNS
from analysis.bench.sweep import Setting, Vary, read_settings
from tetris.engine.rules import MAX_SEED, Rules, whole_number
from tetris.errors import OptionError, one_of
from tetris.modes.setup import BENCH_DEFAULTS, MATCH_MODES, MODES, mode_rules

MAX_GAMES, MAX_PIECES, MAX_SWEPT_CELLS = 10**8, 10**12, 3000


def new_plan(
    dealers: Contestants = (),
    bots: Contestants = (),
    *,
    mode: str = "survival",
    games: int | None = None,
    max_pieces: int | None = None,
    seed: int = 0,
    measures: Measures | None = None,
    vary: Vary = (),
    **rules: Any,
) -> BenchPlan:
    """Whatever is left out takes the mode's default. `rules` may hold a match's options too."""
    mode = one_of("mode", mode, BENCH_DEFAULTS)
    defaults, known = BENCH_DEFAULTS[mode], (*Rules.__struct_fields__, *MATCH_OPTIONS)
    rules = {one_of("option", name, known): value for name, value in rules.items() if value not in (None, ())}
    if mode not in MATCH_MODES and (stray := [name for name in MATCH_OPTIONS if name in rules]):
        raise OptionError(f"--{stray[0]} needs --mode {' or '.join(MATCH_MODES)}")
    named, chosen_bots = named_dealers(dealers, defaults.dealers, mode), named_bots(bots, USUAL_BOTS)
    settings = read_settings(vary, named, mode)
    columns = [setting.column for setting in settings]
    if both := [name for name in columns if name in rules]:
        raise OptionError(f"{both[0]} is both set and varied: leave one out")
    if taken := [name for name in measures or () if name in (*RESERVED_COLUMNS, *columns)]:
        raise OptionError(f"the measure {taken[0]!r} has the name of a column: choose another")
    cells = len(chosen_bots) * sum(prod(len(s.values) for s in settings if s.reaches(dealer)) for dealer in named)
    if settings and cells > MAX_SWEPT_CELLS:
        raise OptionError(
            f"this sweep has {cells:,} combinations of dealer, settings and bot, over the limit of "
            f"{MAX_SWEPT_CELLS:,}: give fewer values, dealers or bots"
        )
    variants = tuple(variant for dealer in named for variant in _variants(dealer, settings, mode, rules))
    if len({variant.title for variant in variants}) < len(variants):
        raise OptionError("--vary has one value twice, spelled in two ways: remove one")
    values = {s.name: [v.settings[s.column] for v in variants if s.column in v.settings] for s in settings}
    if games is None:
        usual = tuple(as_populations([bot.seat.player for bot in chosen_bots])) == USUAL_BOTS
        games = USUAL_BOTS_GAMES if usual and not MODES[mode].rated else defaults.games
    return BenchPlan(
        variants,
        chosen_bots,
        mode,
        whole_number("games", games, 1, MAX_GAMES),
        whole_number("max pieces", defaults.max_pieces if max_pieces is None else max_pieces, 1, MAX_PIECES),
        whole_number("seed", seed, 0, MAX_SEED),
        dict(measures or {}),
        {name: list(dict.fromkeys(found)) for name, found in values.items()},
    )


def _variants(
    dealer: NamedDealer, settings: Sequence[Setting], mode: str, fixed: Mapping[str, Any]
) -> Iterator[BenchDealer]:
    """The dealer under each combination of the settings that reach it."""
    own = [setting for setting in settings if setting.reaches(dealer)]
    for values in product(*(setting.values for setting in own)):
        chosen = list(zip(own, values, strict=True))
        options = {**fixed, **{s.column: value for s, value in chosen if not s.parameters}}
        terms = {name: options.pop(name) for name in MATCH_OPTIONS if name in options}
        match = match_terms(mode, **terms) if mode in MATCH_MODES else None
        name, make = dealer.given({s.parameters[dealer.label]: value for s, value in chosen if s.parameters})
        respelled = match.options() if match else {}
        columns = {s.column: respelled.get(s.column, value) for s, value in chosen}
        yield BenchDealer(dealer.label, name, make, mode_rules(mode, **options), match, columns)
