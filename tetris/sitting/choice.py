"""What a player asks for, before it becomes a setup. Importing this compiles nothing."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from tetris.errors import OptionError
from tetris.game.conventions import MODERN
from tetris.game.handling import MIN_SPEED
from tetris.modes.levels import Rating
from tetris.modes.matches import TWIN
from tetris.modes.script import MAX_RIVALS, Script
from tetris.modes.setup import DEFAULT_MODE, MODES, Seat, Setup, mode_rules, new_setup
from tetris.parameters import name_in
from tetris.players.model import PlayerModel
from tetris.players.specs import BOTS
from tetris.sitting.host import Host
from tetris.storage.profile import Category


class MatchChoice(NamedTuple):
    """Who is in a match, and on what terms. Whatever is None is the mode's own."""

    people: int = 1
    rivals: Script | tuple[str, ...] = ()  # A script, or bots of fixed skill.
    size: int = MAX_RIVALS  # The most rivals.
    balancing: str | None = None
    goal: int | None = None
    names: tuple[str, ...] = ()  # The people's, if not those in the settings.
    head_starts: tuple[int, ...] = ()
    handicaps: tuple[int, ...] = ()


class Choice(NamedTuple):
    """What was asked for. Whatever is None comes from the mode, the settings or the player's earlier games."""

    mode: str = DEFAULT_MODE
    dealer: str | None = None
    bot: str | None = None
    seed: int | None = None
    rule_changes: Mapping[str, Any] = {}
    tempo: bool | None = None
    rating: Rating | None = None
    match: MatchChoice = MatchChoice()
    speed: float | None = None

    def options(self, host: Host) -> dict[str, Any]:
        """For a setup. The standard games keep their own rules, so that their results compare with anyone's."""
        play, mode = host.settings.play, MODES[self.mode]
        rules = mode_rules(self.mode, **play.rule_changes(mode) | dict(self.rule_changes))
        speed = float(self.speed or (MIN_SPEED if mode.daily else play.speed))
        if mode.daily and (rules, self.dealer or mode.dealer, speed) != (mode.rules, mode.dealer, MIN_SPEED):
            raise OptionError(f"{self.mode} is the same for everyone: leave out the dealer and the rules")
        return {"dealer": self.dealer, "seed": self.seed, "rules": rules, "speed": speed, "conventions": MODERN}

    def solo_setup(self, host: Host, seat: Seat, **options: Any) -> Setup:
        tempo = host.settings.play.tempo if self.tempo is None else self.tempo
        seat = replace(seat, model=PlayerModel()) if MODES[self.mode].daily else seat
        setup = new_setup(self.mode, (seat,), tempo=tempo, **self.options(host) | options)
        own = host.profile.rating_in(Category.of(setup)) if MODES[self.mode].rated and not seat.bot else Rating()
        return replace(setup, rating=self.rating or own)


def choice_like(setup: Setup, named: Sequence[str]) -> Choice | None:
    """Another game of the same kind, unless that would load a file which only the journal names."""
    match, first = setup.match, setup.seats[0]
    unscripted = setup.seats[: len(setup.seats) - (match.scripted if match else 0)]
    if any(seat.bot and name_in(seat.player) not in (*map(name_in, named), *BOTS, TWIN) for seat in unscripted):
        return None
    choice = Choice(
        setup.mode, setup.dealer, first.player if first.bot else None, None, asdict(setup.rules), setup.tempo
    )._replace(speed=setup.speed)
    if not match:
        return choice
    names = tuple(seat.player for seat in unscripted if not seat.bot)
    rivals = match.script or tuple(seat.player for seat in unscripted[1:] if seat.bot)
    size = match.scripted if match.script else MAX_RIVALS
    terms = match.balancing, match.goal, names, match.head_starts, match.handicaps
    return choice._replace(match=MatchChoice(len(names), rivals, size, *terms))
