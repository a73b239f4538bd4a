"""The command `explore`."""

import click


@click.command(hidden=True)
def explore() -> None:
    raise click.UsageError("The workbench is not built yet.")
