"""From the dealers, bots and rivals that a user names to what plays."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from typing import Any

from analysis.bench.plan import USUAL_DEALER, BenchBot, MatchTerms
from tetris.dealers.interface import Dealer
from tetris.errors import OptionError
from tetris.modes.matches import FIXED_FIELD, match_setup
from tetris.modes.script import MAX_RIVALS
from tetris.modes.setup import MATCH_MODES, Seat
from tetris.parameters import Parameter, label_of, name_in, parameters_of, spelled, values_in
from tetris.players.specs import POPULATIONS, BotSpec
from tetris.storage.plugins import SEQUENCE, describe_dealer, load_bot, load_dealer
from tetris.storage.scripts import DEFAULT_SCRIPT, load_script

Contestant = str | float | BotSpec | Callable[[], Any]
Contestants = Contestant | Iterable[Contestant] | Mapping[str, Contestant]


class NamedDealer:
    """A dealer as the user gave it, before a sweep adds parameters."""

    def __init__(self, label: str | None, entry: Contestant, mode: str) -> None:
        self._entry = entry
        self._make: Callable[[], Dealer] | None
        if mode in MATCH_MODES and isinstance(entry, str) and entry.lower() == USUAL_DEALER:
            self._name, self._make = USUAL_DEALER, None
        elif isinstance(entry, str):
            self._name, self._make = load_dealer(entry)
        elif callable(entry):
            self._name, self._make = label or _name_of(entry), entry
        else:
            raise OptionError(f"each game needs a fresh dealer: give a name, a class or a factory, not {entry!r}")
        self.label = label or self._name

    @cached_property
    def open_parameters(self) -> dict[str, Parameter]:
        """Those that it takes, less those that the user has set."""
        if callable(self._entry):
            taken, fixed = parameters_of(self._entry), getattr(self._entry, "keywords", {})
        elif self._name == USUAL_DEALER or self._name.lower().startswith(SEQUENCE):
            return {}
        else:
            taken = parameters_of(describe_dealer(self._name).factory)
            fixed = values_in(name_in(self._name), self._name, taken)
        return {key: parameter for key, parameter in taken.items() if key not in fixed}

    def read(self, key: str, value: object) -> Any:
        """The value, checked, as this dealer's parameter takes it."""
        return values_in(self.label, f"{self.label}:{key}={spelled(value)}", self.open_parameters)[key]

    def given(self, settings: Mapping[str, Any]) -> tuple[str, Callable[[], Dealer] | None]:
        """Its name in a journal, and what makes it, with these parameters too."""
        if not settings:
            return self._name, self._make
        values = {key: self.read(key, value) for key, value in settings.items()}
        label = label_of(self._name, values)
        return (label, partial(self._entry, **values)) if callable(self._entry) else load_dealer(label)


def named_dealers(entries: Contestants, usual: Iterable[str], mode: str) -> list[NamedDealer]:
    dealers = [NamedDealer(*entry, mode) for entry in _labelled(entries) or _labelled(usual)]
    _refuse_twins("dealer", [dealer.label for dealer in dealers])
    return dealers


def named_bots(entries: Contestants, usual: Iterable[str]) -> tuple[BenchBot, ...]:
    bots = _bots(entries) or _bots(usual)
    _refuse_twins("bot", [bot.seat.player for bot in bots])
    return bots


def match_terms(
    mode: str, rival: Contestants = (), script: str | None = None, balancing: str | None = None, goal: int | None = None
) -> MatchTerms:
    """Whatever is left out is as in `tetris play`."""
    rivals, duel = _bots(rival), MATCH_MODES[mode].duel
    if script and (rivals or duel):
        raise OptionError("--script is for a race with no --rival: leave one out")
    if len(rivals) > (most := 1 if duel else MAX_RIVALS):
        raise OptionError(f"{mode} takes at most {most} --rival, not {len(rivals)}: leave some out")
    if not rivals:
        rivals, script = (_bots(FIXED_FIELD[0]), None) if duel else ((), str(script or DEFAULT_SCRIPT))
    field = load_script(script) if script else [rival.seat for rival in rivals]
    match = match_setup(mode, [Seat("bot", True)], field, balancing, goal).match
    assert match
    return MatchTerms(rivals, script, match.script, match.balancing, match.goal)


def _labelled(entries: Contestants) -> list[tuple[str | None, Contestant]]:
    if isinstance(entries, Mapping):
        return [(str(label), entry) for label, entry in entries.items()]
    if isinstance(entries, str) or not isinstance(entries, Iterable):
        return [(None, entries)]
    return [(None, entry) for entry in entries]


def _bots(entries: Contestants) -> tuple[BenchBot, ...]:
    bots = []
    for label, entry in _labelled(entries):
        if isinstance(entry, str) and (members := POPULATIONS.get((name := name_in(entry)).lower())):
            bots += [_bot(label and f"{label} {member}", member + entry[len(name) :]) for member in members]
        else:
            bots.append(_bot(label, entry))
    return tuple(bots)


def _bot(label: str | None, entry: Contestant) -> BenchBot:
    if isinstance(entry, str | float | int):
        seat, make = load_bot(str(entry))
        return BenchBot(Seat(label or seat.player, True, seat.spec), make)
    if isinstance(entry, BotSpec):
        return BenchBot(Seat(label or _name_of(entry), True, entry), None)
    if not callable(entry):
        raise OptionError(f"each game needs a fresh bot: give a name, a class or a factory, not {entry!r}")
    return BenchBot(Seat(label or _name_of(entry), True), entry)


def _name_of(entry: object) -> str:
    return str(getattr(getattr(entry, "func", entry), "__name__", type(entry).__name__))


def _refuse_twins(what: str, names: list[str]) -> None:
    if twice := [name for name in names if names.count(name) > 1]:
        raise OptionError(f"the {what} {twice[0]!r} is named twice: leave one out")
