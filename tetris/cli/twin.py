"""`tetris twin`."""

from pathlib import Path

import click

from tetris.cli.options import output_option, saves_option, warn
from tetris.errors import FileError
from tetris.wording import counted


@click.command()
@click.option("--player", metavar="NAME", help="A person, a study's ID or a bot. Default: whoever last played.")
@output_option(required=True, help="The bot's .toml file.")
@saves_option
def twin(player: str | None, output: Path, saves: Path) -> None:
    """Write a bot that plays as you do.

    It is fitted to your latest saved moves, in any mode. Name its file with --bot or --rival.
    """
    from tetris.storage.bot_files import BOT_FILE, write_bot
    from tetris.storage.listing import folder_summaries
    from tetris.storage.outputs import check_output
    from tetris.storage.past_play import board_of
    from tetris.storage.twins import read_moves

    check_output(output, BOT_FILE)
    games = list(folder_summaries(saves, warn))
    seats = [seat for game in reversed(games) for seat in game.header.setup.seats]
    name = next((seat.player for seat in seats if not seat.bot), "") if player is None else player.strip()
    own = [(game.path, s.seats[b].bot) for game in games if (b := board_of(s := game.header.setup, name)) is not None]
    if not own:
        who = "nobody has a" if player is None else f"{name!r} has no"
        raise FileError(f"{who} saved game in {saves}: `tetris games` lists the players, and --player names one")
    is_bot = all(bot for _, bot in own)
    played = read_moves([path for path, bot in own if bot == is_bot], name, warn)
    bot, test = played.twin(), played.test()
    notes = [
        f"The twin of {name}, from {counted(len(played.moves), 'move')} in {counted(played.games, 'game')}.",
        f"It plays {bot.pace:g} pieces a second, {'holds' if bot.hold else 'does not hold'}, "
        f"and {'plans for' if bot.preview else 'ignores'} the next piece.",
        f"Made without the latest {test.moves:,} moves, it names {test.twin.named:.0%} of them exactly. "
        f"A typical person's bot names {test.typical.named:.0%}.",
        f"Log-likelihood a move (nearer 0 is better): {test.twin.log_chance:.2f}, "
        f"against {test.typical.log_chance:.2f}.",
    ]
    write_bot(output, bot, notes)
    click.echo("\n".join([*notes, f"Wrote {output}."]))
