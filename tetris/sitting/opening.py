"""Opening a sitting: a new game from a choice, or an unfinished one from its journal."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tetris.errors import FileError
from tetris.modes.balancers.field import person_like
from tetris.modes.form import Form
from tetris.modes.matches import TWIN, match_setup
from tetris.modes.script import Script
from tetris.modes.session import Plugins
from tetris.modes.setup import MATCH_MODES, Seat
from tetris.parameters import name_in
from tetris.sitting.blame import blaming_plugins
from tetris.sitting.choice import Choice, choice_like
from tetris.sitting.host import Host
from tetris.sitting.sitting import Sitting
from tetris.storage.classifiers import load_classifier
from tetris.storage.journal import read_summary
from tetris.storage.past_play import recent_form
from tetris.storage.plugins import load_bot, load_dealer
from tetris.storage.profile import Profile
from tetris.storage.recorder import begin, resume


def start_game(host: Host, choice: Choice) -> Sitting:
    settings, match = host.settings, choice.match
    dealer, make_dealer = load_dealer(choice.dealer) if choice.dealer else (None, None)
    names = (match.names or settings.pair)[: match.people]
    players = [load_bot(choice.bot)] if choice.bot else [(_seat(host, name, choice.mode), None) for name in names]
    named = () if isinstance(match.rivals, Script) else match.rivals[: match.size]
    if not named and len(players) == 1 and choice.mode in MATCH_MODES and MATCH_MODES[choice.mode].duel:
        named = (person_like(players[0][0].form),)
    rivals = [(_twin(host, players[0][0]), None) if name.lower() == TWIN else load_bot(name) for name in named]
    seats, bots = [seat for seat, _ in players], [seat for seat, _ in rivals]
    loaded: dict[str, Any] = {"dealer": dealer, "classifier": load_classifier(host.saves)}
    if choice.mode in MATCH_MODES:
        others, options = match.rivals if isinstance(match.rivals, Script) else bots, choice.options(host) | loaded
        options |= {"head_starts": match.head_starts, "handicaps": match.handicaps}
        setup = match_setup(choice.mode, seats, others, match.balancing, match.goal, match.size, **options)
    else:
        setup = choice.solo_setup(host, seats[0], **loaded)
    makers = {board: make for board, (_, make) in enumerate(players + rivals) if make}
    with blaming_plugins(setup, "The game did not start. Mend the plug-in, and run the command again."):
        return Sitting(host, *begin(host.saves, setup, Plugins(make_dealer, makers)), choice)


def needs_twin(choice: Choice) -> bool:
    """Whether starting the game fits a twin to a person's moves, which takes a while."""
    rivals = choice.match.rivals
    return not choice.bot and not isinstance(rivals, Script) and TWIN in map(str.lower, rivals)


def _seat(host: Host, name: str, mode: str) -> Seat:
    profile = host.profile if name == host.profile.name else Profile(name, host.catalogue.entries.values())
    form = recent_form(map(host.catalogue.path, profile.games), name) if mode in MATCH_MODES else Form()
    return Seat(name, model=profile.model, handling=host.settings_of(name).handling, form=form)


def _twin(host: Host, seat: Seat) -> Seat:
    from tetris.storage.twins import read_moves  # Its optimiser is slow to import.

    games = Profile(seat.player, host.catalogue.entries.values()).games
    return Seat(TWIN, True, seat.spec or read_moves(map(host.catalogue.path, games), seat.player).twin())


def resume_game(host: Host, journal: Path, dealer: str | None = None, bots: Sequence[str] = ()) -> Sitting:
    """`dealer` and `bots` are plug-ins that the user named again. Any thread may call this."""
    setup = read_summary(journal).header.setup
    if setup.trial:
        raise FileError(f"game {journal.stem} is part of a study: continue it with `tetris play --study`")
    with blaming_plugins(setup):
        return Sitting(host, *resume(journal, dealer, *bots), choice_like(setup, bots))


def latest_unfinished(host: Host, bots: Sequence[str] = ()) -> Path:
    found, named = host.profile.unfinished, {name_in(bot).lower() for bot in bots}
    if bots:
        unfinished = (entry for entry in reversed(host.catalogue.entries.values()) if not entry.end)
        found = next((e for e in unfinished if named <= {name_in(seat.player).lower() for seat in e.setup.seats}), None)
    if not found:
        who = bots[0] if bots else host.profile.name
        raise FileError(f"{who} has no unfinished game in {host.saves}: start one with `tetris play`")
    return host.catalogue.path(found)
