"""`tetris dealers`."""

import click


@click.command()
@click.argument("names", nargs=-1, metavar="[DEALER]...")
def dealers(names: tuple[str, ...]) -> None:
    """List the dealers and their parameters.

    Name a dealer, or your own as file.py:Name, to see only that one.
    """
    from tetris.dealers.registry import DEALERS
    from tetris.parameters import allowed, parameters_of, spelled

    entries = list(DEALERS.values())
    if names:
        from tetris.storage.plugins import describe_dealer

        entries = [describe_dealer(name) for name in names]
    for entry in entries:
        click.echo(f"{click.style(entry.name.ljust(8), bold=True)} {entry.description}".rstrip())
        for name, parameter in parameters_of(entry.factory).items():
            setting = name if parameter.default is None else f"{name}={spelled(parameter.default)}"
            click.echo(f"  {setting:<14} {allowed(parameter.kind):<29} {parameter.meaning}".rstrip())
    if not names:
        click.echo("\nChange a default like this: --dealer cyclic:length=7:mutation=0.1")
        click.echo("sequence:FILE deals the letters in a file, and file.py:Name is a dealer of your own.")
