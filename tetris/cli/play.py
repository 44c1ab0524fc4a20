"""`tetris play`."""

import re
from pathlib import Path
from typing import Any

import click

from tetris.cli.options import SEED, rule_options, saves_option
from tetris.dealers.names import DEALERS
from tetris.modes.setup import SOLO_MODES, mode_rules
from tetris.players.specs import BOTS

_SIZE_LIMITS = (640, 7680), (360, 4320)


def _size(context: click.Context, option: click.Parameter, given: str | None) -> tuple[int, int] | None:
    if not given:
        return None
    match = re.fullmatch(r"(\d{1,5})[xX×](\d{1,5})", given)
    if not match or any(not low <= int(n) <= high for n, (low, high) in zip(match.groups(), _SIZE_LIMITS, strict=True)):
        raise click.BadParameter(f"{given!r} is not a size from 640x360 to 7680x4320.")
    return int(match[1]), int(match[2])


window_option = click.option(
    "--window", callback=_size, metavar="WxH", help="The window's size in pixels. Default: most of the screen."
)


@click.command()
@click.option("--mode", type=click.Choice(SOLO_MODES, case_sensitive=False), help="What to play. Default: stages.")
@click.option(
    "--dealer", metavar="NAME", help=f"Who chooses the pieces: {', '.join(DEALERS)}, sequence:FILE or file.py:Class."
)
@click.option(
    "--bot", metavar="NAME", help=f"Watch a bot: {', '.join(BOTS)}, a skill from 0 to 1, FILE.toml or file.py:Class."
)
@click.option("--seed", type=SEED, metavar="N", help="The same seed and moves give the same game.")
@click.option("--tempo/--no-tempo", default=None, help="Whether the falling speed follows your pace; usually it does.")
@rule_options
@click.option(
    "--resume", is_flag=False, flag_value="", metavar="[GAME]", help="Continue a game. Default: your latest unfinished."
)
@window_option
@saves_option
def play(
    mode: str | None,
    dealer: str | None,
    bot: str | None,
    seed: int | None,
    tempo: bool | None,
    rule_changes: dict[str, Any],
    resume: str | None,
    window: tuple[int, int] | None,
    saves: Path,
) -> None:
    """Open the game. Options that describe a game skip the menu."""
    from tetris.client.main import open_app
    from tetris.storage.shelf import find_journal

    new_game = bool(rule_changes) or any(option is not None for option in (mode, seed, tempo))
    if resume is not None and new_game:
        raise click.UsageError("A resumed game keeps its own mode, seed and rules: leave those options out.")
    _check(dealer, bot)
    mode_rules(mode or "stages", **rule_changes)
    journal = find_journal(saves, resume) if resume else None

    app = open_app(saves, window)
    # These come after `open_app`, which alone can explain a missing graphics library.
    from tetris.client import launch
    from tetris.client.scenes.home import Home

    app.push(Home(app))
    if resume is not None:
        launch.carry_on(app, journal, dealer, bot, strict=True)
    elif new_game or dealer or bot:
        launch.start(app, launch.Choice(mode or "stages", dealer, bot, seed, rule_changes, tempo), strict=True)
    app.run()


def _check(dealer: str | None, bot: str | None) -> None:
    """A wrong name is refused before any window opens. Only names that are not built in need the engine for that."""
    if (dealer is not None and dealer not in DEALERS) or (bot is not None and bot not in BOTS):
        from tetris.storage.plugins import load_bot, load_dealer

        if dealer is not None:
            load_dealer(dealer)
        if bot is not None:
            load_bot(bot)
