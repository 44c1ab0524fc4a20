"""From a player's choice to a running game. The engine is imported only once the loader has it ready."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import asdict

from tetris.client.scenes.preparing import Preparing
from tetris.engine.rules import Rules
from tetris.errors import FileError
from tetris.modes.levels import Rating
from tetris.modes.records import End
from tetris.modes.setup import ADAPTIVE_MODES, Seat, Setup, mode_rules, new_setup
from tetris.players.specs import BOTS
from tetris.storage.classifiers import load_classifier
from tetris.storage.settings import Settings

if TYPE_CHECKING:
    from tetris.client.app import App


class Choice(NamedTuple):
    """What was asked for. Whatever is None comes from the mode, the settings or the player's earlier games."""

    mode: str = "stages"
    dealer: str | None = None
    bot: str | None = None
    seed: int | None = None
    rule_changes: Mapping[str, Any] = {}
    tempo: bool | None = None
    rating: Rating | None = None

    def rules(self, settings: Settings) -> Rules:
        """The standard games keep their own rules, so that their results compare with anyone's."""
        own = {"preview": settings.play.previews, "fairness": settings.play.fairness}
        return mode_rules(self.mode, **(own if self.mode in ADAPTIVE_MODES else {}) | dict(self.rule_changes))


def when_ready(app: "App", action: Callable[[], object], strict: bool = False) -> None:
    """With `strict`, a failure ends the program, as a mistake on the command line should."""
    if app.ready:
        action()
    else:
        app.push(Preparing(app, action if strict else partial(app.attempt, action)))


def start(app: "App", choice: Choice, strict: bool = False) -> None:
    when_ready(app, partial(_start, app, choice), strict)


def carry_on(
    app: "App", journal: Path | None, dealer: str | None = None, bot: str | None = None, strict: bool = False
) -> None:
    """Resume a game, by default the latest. `dealer` and `bot` are plug-ins that the user named again."""
    when_ready(app, partial(_carry_on, app, journal, dealer, bot), strict)


def _start(app: "App", choice: Choice) -> None:
    from tetris.client.scenes.play import Play
    from tetris.modes.registry import open_session
    from tetris.modes.session import Plugins
    from tetris.storage.plugins import load_bot, load_dealer
    from tetris.storage.recorder import Recorder

    settings, profile = app.settings, app.profile
    dealer, make_dealer = load_dealer(choice.dealer) if choice.dealer else (None, None)
    own_seat = Seat(profile.name, model=profile.model, handling=settings.handling)
    seat, make_bot = load_bot(choice.bot) if choice.bot else (own_seat, None)
    setup = new_setup(
        choice.mode,
        (seat,),
        dealer,
        choice.seed,
        choice.rules(settings),
        speed=float(settings.play.speed),
        rating=choice.rating or (Rating() if seat.bot else profile.rating),
        tempo=settings.play.tempo if choice.tempo is None else choice.tempo,
        classifier=load_classifier(app.saves),
    )
    session = open_session(setup, Plugins(make_dealer, {0: make_bot} if make_bot else {}))
    recorder = Recorder.create(app.saves, setup)
    recorder.write(opening := session.take_records())
    app.push(Play(app, session, recorder, opening, partial(_again, app, choice)))


def _again(app: "App", choice: Choice, end: End | None) -> None:
    """A bot has no profile, so its level is handed from game to game."""
    _start(app, choice._replace(rating=end.rating if choice.bot and end else None))


def _carry_on(app: "App", journal: Path | None, dealer: str | None, bot: str | None) -> None:
    from tetris.client.scenes.play import Play
    from tetris.storage.recorder import resume

    session, recorder, records = resume(journal or _latest_unfinished(app, bot), dealer, bot)
    choice = _choice_like(session.setup, bot)
    app.push(Play(app, session, recorder, records, choice and partial(_again, app, choice)))


def _latest_unfinished(app: "App", bot: str | None) -> Path:
    found = app.profile.unfinished
    if bot:
        unfinished = (entry for entry in reversed(app.catalogue.entries.values()) if not entry.end)
        found = next((entry for entry in unfinished if entry.setup.seats[0].player.lower() == bot.lower()), None)
    if not found:
        raise FileError(
            f"{bot or app.profile.name} has no unfinished game in {app.saves}: start one with `tetris play`"
        )
    return app.catalogue.path(found)


def _choice_like(setup: Setup, bot: str | None) -> Choice | None:
    """Another game of the same kind, unless that would load a file which only the journal names."""
    seat = setup.seats[0]
    if setup.match or setup.trial or (seat.bot and seat.player not in (bot, *BOTS)):
        return None
    return Choice(setup.mode, setup.dealer, seat.player if seat.bot else None, None, asdict(setup.rules), setup.tempo)
