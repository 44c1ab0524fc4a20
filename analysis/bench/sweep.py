"""What `--vary` means: which rule or parameter each name is, and which values it takes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from analysis.bench.contestants import NamedDealer
from analysis.bench.plan import DEALER_PREFIX, RULE_PREFIX, column_of
from analysis.bench.results import RESERVED_COLUMNS
from tetris.engine.rules import Rules
from tetris.engine.weights import Weights
from tetris.errors import OptionError
from tetris.modes.setup import MATCH_MODES
from tetris.parameters import parameters_of, plain_name, spelled, values_in
from tetris.players.specs import BotSpec

MAX_VALUES = 200

Vary = Mapping[str, Any] | Iterable[str]  # Each name with its values, or texts such as "target=2,4,8".


class _MatchRules(NamedTuple):
    balancing: str
    goal: int
    rival: str
    script: str


class Setting(NamedTuple):
    name: str  # With a prefix, only where the plain name would not do.
    values: list[Any]
    parameters: Mapping[str, str]  # By dealer, its own spelling of this parameter. Empty for a rule.

    @property
    def column(self) -> str:
        return column_of(self.name)

    def reaches(self, dealer: NamedDealer) -> bool:
        return not self.parameters or dealer.label in self.parameters


def read_settings(vary: Vary, dealers: Sequence[NamedDealer], mode: str) -> list[Setting]:
    texts = [vary] if isinstance(vary, str) else vary
    pairs = vary.items() if isinstance(vary, Mapping) else (text.partition("=")[::2] for text in texts)
    settings = [_setting(plain_name(name), _listed(name, values), dealers, mode) for name, values in pairs]
    for setting in settings:
        if [other.column for other in settings].count(setting.column) > 1:
            raise OptionError(f"{setting.column} is varied twice: give all its values to one --vary")
        if twice := [value for value in setting.values if setting.values.count(value) > 1]:
            raise OptionError(f"--vary {setting.name} has {spelled(twice[0])} twice: remove one")
    return settings


def _listed(name: str, values: Any) -> list[str]:
    if isinstance(values, str):
        values = values.split(",")
    texts = [spelled(value).strip() for value in (values if isinstance(values, Iterable) else [values])]
    if not (texts := list(filter(None, texts))):
        raise OptionError(f"--vary {name} has no values: write --vary NAME=A,B,C")
    if len(texts) > MAX_VALUES:
        raise OptionError(f"--vary {name} has {len(texts):,} values: give at most {MAX_VALUES}")
    return texts


def _setting(written: str, texts: list[str], dealers: Sequence[NamedDealer], mode: str) -> Setting:
    name = written.removeprefix(RULE_PREFIX).removeprefix(DEALER_PREFIX)
    rules = parameters_of(Rules) | (parameters_of(_MatchRules) if mode in MATCH_MODES else {})
    takers = {dealer: key for dealer in dealers for key in dealer.open_parameters if plain_name(key) == name}
    if name in rules and not written.startswith(DEALER_PREFIX):
        if takers and written == name:
            raise OptionError(
                f"{name} is both a rule and a parameter of {next(iter(takers)).label}: "
                f"write --vary {RULE_PREFIX}{name}=… or --vary {DEALER_PREFIX}{name}=…"
            )
        values = [values_in("--vary", f"--vary:{name}={text}", rules)[name] for text in texts]
        return Setting(RULE_PREFIX * bool(takers) + name, values, {})
    if takers and not written.startswith(RULE_PREFIX):
        values, *_ = [[dealer.read(key, text) for text in texts] for dealer, key in takers.items()]
        keys = {dealer.label: key for dealer, key in takers.items()}
        return Setting(DEALER_PREFIX * (name in RESERVED_COLUMNS) + name, values, keys)
    if name in parameters_of(BotSpec) | parameters_of(Weights):
        raise OptionError(f"{name} belongs to a bot: give a --bot for each value, such as novice:{name}={texts[0]}")
    choices = dict.fromkeys([*rules, *(key for dealer in dealers for key in dealer.open_parameters)])
    raise OptionError(
        f"cannot vary {written!r}, which is neither a rule nor a parameter that these dealers leave unset: "
        f"choose from {', '.join(choices)}"
    )
