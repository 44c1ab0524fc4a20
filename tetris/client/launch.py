"""From a player's choice to a running game. The engine is imported only once the loader has it ready."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import asdict, replace

from tetris.client.blame import blaming_plugins
from tetris.client.scenes.failure import Failure
from tetris.client.scenes.preparing import Preparing, Restoring
from tetris.engine.rules import Rules
from tetris.errors import FileError, PluginError
from tetris.modes.levels import Rating
from tetris.modes.matches import match_setup
from tetris.modes.records import End, Record
from tetris.modes.script import MAX_RIVALS, Script
from tetris.modes.setup import DEFAULT_MODE, MATCH_MODES, MODES, Seat, Setup, mode_rules, new_setup
from tetris.players.specs import BOTS
from tetris.storage.classifiers import load_classifier
from tetris.storage.journal import read_summary
from tetris.storage.profile import Category, Profile
from tetris.storage.settings import Settings

if TYPE_CHECKING:
    from concurrent.futures import Future

    from tetris.client.app import App
    from tetris.modes.session import Session
    from tetris.storage.recorder import Recorder

    Opened = tuple[Session, Recorder, list[Record]]

LONG_JOURNAL = 500_000  # Bytes. A shorter one is restored before anyone would notice.


class Field(NamedTuple):
    """Who is in a match, and on what terms. Whatever is None is the mode's own."""

    people: int = 1
    rivals: Script | tuple[str, ...] = ()  # A script, or bots of fixed skill.
    size: int = MAX_RIVALS  # The most rivals.
    balancing: str | None = None
    goal: int | None = None
    names: tuple[str, ...] = ()  # The people's, if not those in the settings.


class Choice(NamedTuple):
    """What was asked for. Whatever is None comes from the mode, the settings or the player's earlier games."""

    mode: str = DEFAULT_MODE
    dealer: str | None = None
    bot: str | None = None
    seed: int | None = None
    rule_changes: Mapping[str, Any] = {}
    tempo: bool | None = None
    rating: Rating | None = None
    field: Field = Field()

    def rules(self, settings: Settings) -> Rules:
        """The standard games keep their own rules, so that their results compare with anyone's."""
        own = {"preview": settings.play.previews, "fairness": settings.play.fairness}
        return mode_rules(self.mode, **(own if MODES[self.mode].adapts else {}) | dict(self.rule_changes))


def when_ready(app: "App", action: Callable[[], object], strict: bool = False) -> None:
    """With `strict`, a failure ends the program, as a mistake on the command line should."""
    if app.ready:
        action()
    else:
        app.push(Preparing(app, partial(_strictly, app, action) if strict else partial(app.attempt, action)))


def _strictly(app: "App", action: Callable[[], object]) -> None:
    try:
        action()
    except PluginError as error:
        app.push(Failure(app, str(error)))


def start(app: "App", choice: Choice, strict: bool = False) -> None:
    when_ready(app, partial(_start, app, choice), strict)


def carry_on(
    app: "App", journal: Path | None, dealer: str | None = None, bots: Sequence[str] = (), strict: bool = False
) -> None:
    """Resume a game, by default the latest. `dealer` and `bots` are plug-ins that the user named again."""
    when_ready(app, partial(_carry_on, app, journal, dealer, bots, strict), strict)


def _start(app: "App", choice: Choice) -> None:
    from tetris.modes.session import Plugins
    from tetris.storage.plugins import load_bot, load_dealer
    from tetris.storage.recorder import begin

    settings, field = app.settings, choice.field
    dealer, make_dealer = load_dealer(choice.dealer) if choice.dealer else (None, None)
    names = (field.names or settings.pair)[: field.people]
    players = [load_bot(choice.bot)] if choice.bot else [(_seat(app, name), None) for name in names]
    rivals = [] if isinstance(field.rivals, Script) else [load_bot(name) for name in field.rivals[: field.size]]
    seats, bots = [seat for seat, _ in players], [seat for seat, _ in rivals]
    options: dict[str, Any] = {
        "dealer": dealer,
        "seed": choice.seed,
        "rules": choice.rules(settings),
        "speed": float(settings.play.speed),
        "classifier": load_classifier(app.saves),
    }
    if choice.mode in MATCH_MODES:
        others = field.rivals if isinstance(field.rivals, Script) else bots
        setup = match_setup(choice.mode, seats, others, field.balancing, field.goal, field.size, **options)
    else:
        tempo = settings.play.tempo if choice.tempo is None else choice.tempo
        setup = new_setup(choice.mode, tuple(seats), tempo=tempo, **options)
        rating = choice.rating or (Rating() if choice.bot else app.profile.rating_in(Category.of(setup)))
        setup = replace(setup, rating=rating)
    makers = {board: make for board, (_, make) in enumerate(players + rivals) if make}
    with blaming_plugins(setup, "The game did not start. Mend the plug-in, and run the command again."):
        opened = begin(app.saves, setup, Plugins(make_dealer, makers))
    _show(app, choice, opened)


def _seat(app: "App", name: str) -> Seat:
    profile = app.profile if name == app.profile.name else Profile(name, app.catalogue.entries.values())
    return Seat(name, model=profile.model, handling=app.settings.handling)


def _show(app: "App", choice: Choice | None, opened: "Opened") -> None:
    from tetris.client.scenes.match import MatchPlay
    from tetris.client.scenes.play import Play

    scene = MatchPlay if opened[0].setup.mode in MATCH_MODES else Play
    app.push(scene(app, *opened, choice and partial(_again, app, choice)))


def _again(app: "App", choice: Choice, end: End | None) -> None:
    """A bot has no profile, so its level is handed from game to game."""
    _start(app, choice._replace(rating=end.rating if choice.bot and end else None))


def _carry_on(app: "App", journal: Path | None, dealer: str | None, bots: Sequence[str], strict: bool) -> None:
    from tetris.storage.recorder import resume

    journal = journal or _latest_unfinished(app, bots)
    setup = read_summary(journal).header.setup
    if setup.trial:
        raise FileError(f"game {journal.stem} is part of a study: continue it with `tetris play --study`")
    choice = _choice_like(setup, bots)

    def restore() -> "Opened":
        with blaming_plugins(setup):
            return resume(journal, dealer, *bots)

    def show(result: "Future[Opened]") -> None:
        (partial(_strictly, app) if strict else app.attempt)(lambda: _show(app, choice, result.result()))

    if journal.stat().st_size < LONG_JOURNAL:
        _show(app, choice, restore())
    else:
        app.push(Restoring(app, restore, show))


def _latest_unfinished(app: "App", bots: Sequence[str]) -> Path:
    found, named = app.profile.unfinished, {bot.lower() for bot in bots}
    if bots:
        unfinished = (entry for entry in reversed(app.catalogue.entries.values()) if not entry.end)
        found = next((e for e in unfinished if named <= {seat.player.lower() for seat in e.setup.seats}), None)
    if not found:
        who = bots[0] if bots else app.profile.name
        raise FileError(f"{who} has no unfinished game in {app.saves}: start one with `tetris play`")
    return app.catalogue.path(found)


def _choice_like(setup: Setup, named: Sequence[str]) -> Choice | None:
    """Another game of the same kind, unless that would load a file which only the journal names."""
    match, first = setup.match, setup.seats[0]
    unscripted = setup.seats[: len(setup.seats) - (match.scripted if match else 0)]
    if any(seat.bot and seat.player not in (*named, *BOTS) for seat in unscripted):
        return None
    choice = Choice(
        setup.mode, setup.dealer, first.player if first.bot else None, None, asdict(setup.rules), setup.tempo
    )
    if not match:
        return choice
    names = tuple(seat.player for seat in unscripted if not seat.bot)
    rivals = match.script or tuple(seat.player for seat in unscripted[1:] if seat.bot)
    size = match.scripted if match.script else MAX_RIVALS
    return choice._replace(field=Field(len(names), rivals, size, match.balancing, match.goal, names))
