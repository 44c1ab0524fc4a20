"""`tetris play`."""

import re
from pathlib import Path
from typing import Any

import click

from tetris.cli.options import SEED, rule_options, saves_option
from tetris.errors import one_of
from tetris.modes.matches import TWIN
from tetris.modes.script import MAX_RIVALS, Script
from tetris.modes.setup import BALANCINGS, DEFAULT_MODE, MATCH_MODES, MAX_GOAL, MODES, mode_rules
from tetris.players.specs import BOTS
from tetris.storage.scripts import DEFAULT_SCRIPT, SCRIPTS, load_script

_MODES_OF = {  # The options that only a match takes.
    **{name: [*MATCH_MODES] for name in ("players", "rival", "balancing", "head_start")},
    "handicap": [mode.name for mode in MATCH_MODES.values() if mode.duel],
    **{name: [mode.name for mode in MATCH_MODES.values() if not mode.duel] for name in ("script", "rivals")},
    **{f"{unit}s": [mode.name for mode in MATCH_MODES.values() if mode.unit == unit] for unit in ("line", "round")},
}
_SIZE_LIMITS = (640, 7680), (360, 4320)


def _size(context: click.Context, option: click.Parameter, given: str | None) -> tuple[int, int] | None:
    if not given:
        return None
    match = re.fullmatch(r"(\d{1,5})[xX×](\d{1,5})", given)
    if not match or any(not low <= int(n) <= high for n, (low, high) in zip(match.groups(), _SIZE_LIMITS, strict=True)):
        raise click.BadParameter(f"{given!r} is not a size from 640x360 to 7680x4320.")
    return int(match[1]), int(match[2])


def _by_board(context: click.Context, option: click.Parameter, given: str | None) -> tuple[int, ...]:
    if given is not None and not re.fullmatch(r"\d{1,4}(\s*,\s*\d{1,4})*", given.strip()):
        raise click.BadParameter(f"{given[:40]!r} is not a whole number for each board, such as 0,2.")
    return tuple(map(int, given.split(","))) if given else ()


window_option = click.option(
    "--window", callback=_size, metavar="WxH", help="The window's size in pixels. Default: most of the screen."
)


@click.command()
@click.option(
    "--mode", type=click.Choice([*MODES], case_sensitive=False), help=f"What to play. Default: {DEFAULT_MODE}."
)
@click.option(
    "--dealer",
    metavar="NAME",
    help="Who chooses the pieces: any of `tetris dealers`, such as bag or "
    "cyclic:length=7; sequence:FILE; or file.py:Class.",
)
@click.option(
    "--bot", metavar="NAME", help=f"Watch a bot: {', '.join(BOTS)}, a skill from 0 to 1, FILE.toml or file.py:Class."
)
@click.option("--seed", type=SEED, metavar="N", help="The same seed and moves give the same game.")
@click.option("--tempo/--no-tempo", default=None, help="Whether the falling speed follows your pace; usually it does.")
@rule_options
@click.option(
    "--player", multiple=True, metavar="NAME", help="Who plays this time, or a study's ID. Twice for two in a match."
)
@click.option("--players", type=click.IntRange(1, 2), help="People in a race or versus. Default: 1.")
@click.option(
    "--rival",
    multiple=True,
    metavar="NAME",
    help=f"A bot to play against, named as for --bot, or `{TWIN}`. Repeatable.",
)
@click.option(
    "--script",
    metavar="NAME",
    help=f"How a race's rivals behave: {', '.join(SCRIPTS)} or FILE.toml. Default: {DEFAULT_SCRIPT}.",
)
@click.option(
    "--rivals", type=click.IntRange(0, MAX_RIVALS), help="How many of the script's rivals race. Default: all."
)
@click.option(
    "--balancing",
    metavar="NAME",
    help="Help in a match. " + " ".join(f"In {mode}: {', '.join(ways)}." for mode, ways in BALANCINGS.items()),
)
@click.option("--lines", type=click.IntRange(1, MAX_GOAL), help=f"To win a race. Default: {MODES['race'].usual_goal}.")
@click.option(
    "--rounds", type=click.IntRange(1, MAX_GOAL), help=f"To win versus. Default: {MODES['versus'].usual_goal}."
)
@click.option("--head-start", callback=_by_board, metavar="N,N", help="Lines or rounds that each board starts with.")
@click.option(
    "--handicap", callback=_by_board, metavar="N,N", help="Rows of garbage on each board as a round of versus starts."
)
@click.option(
    "--study", type=click.Path(dir_okay=False, path_type=Path), help="Take part in a study; give your ID with --player."
)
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
    player: tuple[str, ...],
    study: Path | None,
    resume: str | None,
    window: tuple[int, int] | None,
    saves: Path,
    **match_options: Any,
) -> None:
    """Open the game. Options that describe a game skip the menu."""
    from tetris.client.main import open_app
    from tetris.sitting.choice import Choice, MatchChoice
    from tetris.storage.listing import find_journal
    from tetris.storage.names import name_key
    from tetris.storage.settings import changed, check_name

    terms = {name: value for name, value in match_options.items() if value not in (None, ())}
    bots = [name for name in (bot, *terms.get("rival", ())) if name is not None]
    new_game = bool(rule_changes or terms.keys() - {"rival"}) or any(given is not None for given in (mode, seed, tempo))
    if study:
        if len(player) != 1 or new_game or bots or dealer is not None or resume is not None:
            raise click.UsageError("A study sets its own games: give --study and one --player ID, and no other rules.")
        _take_part(study, player[0], saves, window)
        return
    if resume is not None and new_game:
        raise click.UsageError("A resumed game keeps its own mode, seed and rules: leave those options out.")
    if len(player) > 2 or len({name_key(check_name(name)) for name in player}) < len(player):
        raise click.UsageError("Give --player at most twice, with different names.")
    match = MatchChoice(*_match(mode or DEFAULT_MODE, terms, len(player), bot) if resume is None else ())
    _check(dealer, [name for name in bots if name.lower() != TWIN or name == bot])
    mode_rules(mode or DEFAULT_MODE, **rule_changes)
    journal = find_journal(saves, resume) if resume else None

    app = open_app(saves, window)
    app.settings = changed(app.stored_settings, dict(zip(("player", "second_player"), player, strict=False)))
    app.refresh()
    # These come after `open_app`, which alone can explain a missing graphics library.
    from tetris.client.scenes import launch
    from tetris.client.scenes.home import Home

    app.push(Home(app))
    if resume is not None:
        launch.carry_on(app, journal, dealer, bots, strict=True)
    elif new_game or dealer or bot:
        choice = Choice(mode or DEFAULT_MODE, dealer, bot, seed, rule_changes, tempo, match=match)
        launch.start(app, choice, strict=True)
    app.run()


def _match(mode: str, terms: dict[str, Any], named: int, bot: str | None) -> tuple[Any, ...]:
    """A match's options, checked against each other, as the values of a `MatchChoice`."""
    for name in terms:
        if mode not in _MODES_OF[name]:
            raise click.UsageError(f"--{name.replace('_', '-')} needs --mode {' or '.join(_MODES_OF[name])}.")
    if mode not in MATCH_MODES:
        return ()
    duel = MATCH_MODES[mode].duel
    people, bots = terms.get("players", max(named, 1)), terms.get("rival", ())
    if people < named or (bot and people > 1):
        raise click.UsageError("--players must count every --player, and --bot takes the place of one person only.")
    if bots and terms.keys() & {"script", "rivals"}:
        raise click.UsageError("Name each bot with --rival, or use --script and --rivals, but not both.")
    if len(bots) > (2 - people if duel else MAX_RIVALS):
        raise click.UsageError(f"A race takes at most {MAX_RIVALS} rivals, and versus two boards: drop a --rival.")
    rivals: Script | tuple[str, ...] = bots
    if not bots and not duel:
        rivals = load_script(terms.get("script", DEFAULT_SCRIPT))
    balancing = one_of("balancing", terms["balancing"], BALANCINGS[mode]) if "balancing" in terms else None
    goal, odds = terms.get("lines") or terms.get("rounds"), (terms.get("head_start", ()), terms.get("handicap", ()))
    return people, rivals, terms.get("rivals", MAX_RIVALS), balancing, goal, (), *odds


def _take_part(path: Path, player: str, saves: Path, window: tuple[int, int] | None) -> None:
    from tetris.client.main import open_app
    from tetris.storage.study import Study

    study = Study(path)
    # A mistake is refused, and damage is reported, before the participant sees a window.
    study.next_step(player, saves, lambda error: click.echo(f"tetris: {error}", err=True))
    app = open_app(saves, window)
    from tetris.client.scenes.study import StudyMenu

    app.push(StudyMenu(app, study, player.strip()))
    app.run()


def _check(dealer: str | None, bots: list[str]) -> None:
    """A wrong name is refused before any window opens. Only names that are not built in need the engine for that."""
    from tetris.dealers.registry import DEALERS

    if (dealer is not None and dealer not in DEALERS) or any(bot not in BOTS for bot in bots):
        from tetris.storage.plugins import load_bot, load_dealer

        if dealer is not None:
            load_dealer(dealer)
        for bot in bots:
            load_bot(bot)
