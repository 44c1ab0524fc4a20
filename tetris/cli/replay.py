"""`tetris replay`."""

from pathlib import Path

import click

from tetris.cli.options import saves_option, unblind_option
from tetris.cli.play import window_option
from tetris.errors import BlindError


@click.command()
@click.argument("game")
@window_option
@unblind_option
@saves_option
def replay(game: str, unblind: bool, window: tuple[int, int] | None, saves: Path) -> None:
    """Play a saved game back.

    GAME is a name from `tetris games` (or either end of one), a journal's path, or "last". Enter pauses, Left and
    Right seek, Up and Down set the speed, Tab shows or hides the dealer's work, and R lets you try
    again from there.
    """
    from tetris.client.main import open_app
    from tetris.storage.journal import read_journal
    from tetris.storage.listing import find_journal

    journal = read_journal(find_journal(saves, game))
    if journal.header.setup.trial and not unblind:
        raise BlindError(f"game {journal.path.stem} is part")
    app = open_app(saves, window, playing=False)
    from tetris.client.scenes import launch  # Only `open_app` can explain a missing graphics library.

    launch.replay(app, journal)
    app.run()
