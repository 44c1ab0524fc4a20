"""`tetris study`."""

from pathlib import Path

import click

from tetris.cli.options import OUTPUT, saves_option, warn
from tetris.cli.tables import TextTable, Value, print_table
from tetris.errors import FileError
from tetris.wording import counted, duration


@click.group()
def study() -> None:
    """Prepare a study with people, or remove a participant's data.

    \b
    People take part with   tetris play --study FILE --player ID
    The result comes from   tetris report --study NAME
    """


@study.command()
@click.argument("file", type=OUTPUT)
def new(file: Path) -> None:
    """Write the ready study, cyclic against bag, to FILE."""
    from tetris.storage.outputs import FileKind, writing
    from tetris.storage.study_design import READY_STUDY

    ready = READY_STUDY.read_bytes()
    with writing(file, FileKind("the ready study", (".toml",), lambda path: path.read_bytes() == ready)) as draft:
        draft.write_bytes(ready)
    click.echo(f"Wrote {file}. Read its consent page, and then try it: tetris study dry-run {_quoted(file)}")


@study.command("dry-run")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--participants", type=click.IntRange(1, 1000), default=12, show_default=True, help="How many bots.")
@saves_option
def dry_run(file: Path, participants: int, saves: Path) -> None:
    """Let people-like bots play the study in FILE.

    They answer no questions, and their games are kept apart from those of people.
    """
    from statistics import median

    from tetris.storage import study_dry_run
    from tetris.storage.study import Study

    loaded, folder = Study(file), saves / study_dry_run.DRY_RUNS
    played = list(study_dry_run.dry_run(loaded, participants, folder))
    rows: list[dict[str, Value]] = []
    for condition in loaded.protocol.conditions:
        games = (game for own in played for game in own)
        if ends := [end for setup, end in games if setup.trial and setup.trial.condition == condition]:
            counts = {"games": len(ends), "topped out": sum(end.reason == "topped_out" for end in ends)}
            rows.append(
                {"condition": condition, **counts, "median time": duration(round(median(e.time for e in ends)))}
            )
    print_table(TextTable(f"Dry run with {counted(participants, 'bot')}", rows))
    times, protocol = [sum(end.time for _, end in own) for own in played], loaded.protocol
    asked = len(protocol.questions) + len(protocol.asked("after")) * (protocol.games - 1) + len(played[0])
    click.echo(
        f"\nA bot played for {duration(min(times))} to {duration(max(times))}. "
        f"A person would also answer {counted(asked, 'question')}.\nFor the report: "
        f"tetris report --study {_quoted(study_dry_run.dry_run_name(loaded))} --saves {_quoted(folder)}"
    )


@study.command()
@click.argument("name")
@click.option("--player", required=True, metavar="ID", help="The participant.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@saves_option
def remove(name: str, player: str, yes: bool, saves: Path) -> None:
    """Delete one participant's games and answers in the study NAME."""
    from tetris.storage.names import name_key
    from tetris.storage.study_removal import remove_journals, study_journals

    unread: list[FileError] = []
    journals = study_journals(saves, name, unread.append)
    own = {path: setup for path, setup in journals.items() if name_key(setup.seats[0].player) == name_key(player)}
    for error in unread:
        warn(FileError(f"check by hand whose game this is: {error}"))
    if not own:
        missing = f"participant {player!r} in the study {name!r}" if journals else f"study named {name!r}"
        raise FileError(f"{saves} has no {missing}: `tetris games` lists what is there")
    click.echo(f"This deletes for good {counted(len(own), 'journal')} of {player!r}, with their answers:")
    for path in own:
        click.echo(f"  {path}")
    if not yes and not click.confirm("Delete them?"):
        click.echo("Nothing was deleted.")
        return
    remove_journals(saves, list(own))
    click.echo("Deleted. Any exports, reports and copies that you made still hold their data: make those again.")


def _quoted(word: object) -> str:
    return f'"{word}"' if " " in str(word) else str(word)
