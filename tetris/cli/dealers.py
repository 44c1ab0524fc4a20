"""`tetris dealers`."""

import click


@click.command()
@click.argument("names", nargs=-1, metavar="[DEALER]...")
def dealers(names: tuple[str, ...]) -> None:
    """List the dealers and their parameters.

    Name a dealer, or your own as file.py:Name, to see only that one.
    """
    from tetris.cli.tables import TextTable, print_table
    from tetris.dealers.registry import DEALERS
    from tetris.parameters import allowed, parameters_of, spelled

    entries = list(DEALERS.values())
    if names:
        from tetris.storage.plugins import describe_dealer

        entries = [describe_dealer(name) for name in names]
    print_table(TextTable("Dealers", [{"dealer": entry.name, "description": entry.description} for entry in entries]))
    for entry in entries:
        rows = [
            {
                "parameter": name,
                "default": "" if parameter.default is None else spelled(parameter.default),
                "allowed": allowed(parameter.kind),
                "meaning": parameter.meaning,
            }
            for name, parameter in parameters_of(entry.factory).items()
        ]
        if rows:
            print_table(TextTable(f"Parameters of {entry.name}", rows))
    click.echo("\nSet parameters like this: --dealer cyclic:length=7:mutation=0.1")
    click.echo("sequence:FILE deals the letters in a file, and file.py:Name is a dealer of your own.")
