"""The `tetris` command: finds the subcommands, and turns errors into one line."""

import errno
import os
import sys
from functools import cached_property
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from typing import Any

import click

from tetris import __version__
from tetris.errors import TetrisError

ENTRY_POINTS = "adaptive_tetris.commands"
_OWN_COMMANDS = ("play", "games", "replay", "dealers", "study", "twin")


class _LazyGroup(click.Group):
    """Imports a command only when it is asked for."""

    @cached_property
    def _offered(self) -> dict[str, EntryPoint]:
        return {entry.name: entry for entry in entry_points(group=ENTRY_POINTS)}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_OWN_COMMANDS, *sorted(self._offered)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> Any:
        if cmd_name in _OWN_COMMANDS:
            return getattr(import_module(f"tetris.cli.{cmd_name}"), cmd_name)
        return self._offered[cmd_name].load() if cmd_name in self._offered else None

    def resolve_command(self, ctx: click.Context, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, command, arguments = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            _refuse_repeats(click.Context(command, ctx, name), arguments)
        return name, command, arguments


def _refuse_repeats(context: click.Context, arguments: list[str]) -> None:
    """click would keep the last value and drop the others."""
    _, _, given = context.command.make_parser(context).parse_args(arguments.copy())
    for option in given:
        is_switch = getattr(option, "is_flag", False) and not option.secondary_opts
        if given.count(option) > 1 and not (option.multiple or is_switch):
            names = "/".join(option.opts + option.secondary_opts)
            raise click.UsageError(f"{names} takes one value, but is given more than once: keep one.", context)


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="Adaptive Tetris %(version)s")
@click.pass_context
def tetris(context: click.Context) -> None:
    """A Tetris that evolves its next pieces to give you a close, fair game.

    With no command, it opens the game.
    """
    if context.invoked_subcommand is None:
        play = import_module("tetris.cli.play").play
        play.invoke(play.make_context("play", [], context))  # `context.invoke` would skip the options' callbacks.


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]  # As on Linux.
    try:
        status = tetris.main(prog_name="tetris", standalone_mode=False)
        sys.stdout.flush()
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "tetris"
        status = _fail(f"{error.format_message()} See `{command} --help`.", 2)
    except (TetrisError, click.ClickException) as error:
        status = _fail(str(error), 1)
    except click.Abort:
        status = _fail("interrupted", 130)
    except OSError as error:
        # Python flushes standard output once more on the way out, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1 if _is_closed_pipe(error) else _fail(f"{error.filename or 'output'}: {error.strerror or error}", 1)
    sys.exit(status)


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _fail(message: str, status: int) -> int:
    click.echo(f"tetris: {' '.join(message.splitlines())}", err=True)
    return status
