"""The ways into a game, and on from it. Its screens are joined here, so that none needs to know the next.

Whatever needs the engine is imported only once the loader has it ready.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tetris.client.app import App
from tetris.client.scenes.journey import Arrival
from tetris.client.scenes.menu import Item
from tetris.client.scenes.message import Failure
from tetris.client.scenes.preparing import MakingTwin, Preparing, Restoring
from tetris.client.scenes.replay import Replay
from tetris.client.scenes.welcome import AfterLesson, Welcome
from tetris.engine.pieces import Cells
from tetris.errors import PluginError, TetrisError
from tetris.sitting.choice import Choice
from tetris.sitting.daily import share_line
from tetris.storage.journal import Journal, read_journal, read_summary

if TYPE_CHECKING:
    from tetris.sitting.sitting import Sitting

LONG_JOURNAL = 500_000  # Bytes. A shorter one is restored before anyone would notice.


def attempt(app: App, action: Callable[[], object], strict: bool = False) -> None:
    """Act once the engine is ready. With `strict`, a mistake ends the program, as one on the command line should."""
    if not app.ready:
        app.push(Preparing(app, partial(attempt, app, action, strict)))
        return
    try:
        action()
    except PluginError as error:
        app.push(Failure(app, str(error)))
    except TetrisError as error:
        if strict:
            raise
        app.tell(str(error))


def start(app: App, choice: Choice, strict: bool = False, at_once: bool = False) -> None:
    def show(started: "Callable[[], Sitting]") -> None:
        _play(app, sitting := started(), at_once)
        if sitting.enters_new_world:
            sitting.pause()
            app.push(Arrival(app, sitting.setup.rating.level))

    def open_game() -> None:
        from tetris.sitting.opening import needs_twin, start_game

        begin = partial(start_game, app, choice)
        if needs_twin(choice):
            app.push(MakingTwin(app, begin, lambda started: attempt(app, partial(show, started), strict)))
        else:
            show(begin)

    attempt(app, open_game, strict)


def carry_on(
    app: App, journal: Path | None, dealer: str | None = None, bots: Sequence[str] = (), strict: bool = False
) -> None:
    """Resume a game, by default the latest. `dealer` and `bots` are plug-ins that the user named again."""

    def show(restored: "Callable[[], Sitting]") -> None:
        attempt(app, lambda: _play(app, restored()), strict)

    def open_game() -> None:
        from tetris.sitting.opening import latest_unfinished, resume_game

        path = journal or latest_unfinished(app, bots)
        restore = partial(resume_game, app, path, dealer, bots)
        if not path.exists() or path.stat().st_size < LONG_JOURNAL:
            show(restore)
        else:
            app.push(Restoring(app, restore, show))

    attempt(app, open_game, strict)


def greet(app: App) -> None:
    app.push(Welcome(app, partial(teach, app)))


def teach(app: App) -> None:
    """The lesson does not wait for the loader: it runs in plain Python until the engine is ready."""
    from tetris.client.scenes.rehearsing import Teaching

    app.push(Teaching(app, lambda: app.push(AfterLesson(app, partial(start, app, Choice()), partial(teach, app)))))


def watch(app: App, journal: Path) -> None:
    replay(app, read_journal(journal))


def replay(app: App, journal: Journal) -> None:
    app.push(Replay(app, journal, None if journal.header.setup.match else partial(practise, app, journal)))


def share(app: App, path: Path) -> None:
    app.window.set_clipboard_text(line := share_line(app.profile, read_summary(path)))
    app.tell(f"Copied: {line}")


def review(app: App, path: Path) -> None:
    def open_review() -> None:
        from tetris.client.scenes.review import Reviewing

        journal = read_journal(path)
        app.push(Reviewing(app, journal, partial(practise, app, journal)))

    attempt(app, open_review)


def practise(app: App, journal: Journal, placed: int, first_hint: Cells = ()) -> None:
    def open_practice() -> None:
        from tetris.client.scenes.rehearsing import Practising
        from tetris.sitting.practice import Practice

        app.push(Practising(app, Practice(app, journal.header.setup.rules, journal.records, placed, first_hint)))

    attempt(app, open_practice)


def _play(app: App, sitting: "Sitting", at_once: bool = False) -> None:
    from tetris.client.scenes.end import Ending
    from tetris.client.scenes.play import Playing
    from tetris.client.scenes.watch import Watching

    def again(at_once: bool = False) -> None:
        if choice := sitting.next_choice:
            app.pop_to(playing)
            start(app, choice, at_once=at_once)

    def restart() -> None:
        sitting.give_up(discard_unplayed=True)
        again(at_once=True)

    def show_ending() -> None:
        ways_on = [Item("Watch the replay", partial(watch, app, sitting.recorder.path))]
        if not sitting.setup.match:
            ways_on.insert(0, Item("Review", partial(review, app, sitting.recorder.path)))
        end = sitting.session.end
        if sitting.display.mode.daily and sitting.people and end and end.reason != "abandoned":
            ways_on.insert(0, Item("Copy a line to share", partial(share, app, sitting.recorder.path)))
        app.push(Ending(app, sitting, again, ways_on))

    scene = Playing if sitting.people else Watching
    app.push(playing := scene(app, sitting, show_ending, restart if sitting.next_choice else None, at_once))
