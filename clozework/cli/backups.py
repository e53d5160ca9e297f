"""Commands that save and bring back a whole workspace."""

from pathlib import Path

import click

from clozework import backup as archives
from clozework.cli.output import EXISTING_FILE, NEW_FILE
from clozework.workspace import Workspace, home


@click.command()
@click.argument("file", type=NEW_FILE)
def backup(file: Path) -> None:
    """Save the whole workspace in FILE, a zip file."""
    workspace = Workspace()
    archives.back_up(workspace, file)
    click.echo(f"Saved {workspace.path} in {file}.")


@click.command()
@click.argument("file", type=EXISTING_FILE)
def restore(file: Path) -> None:
    """Bring back the workspace saved in FILE. What it replaces is kept beside it."""
    kept = archives.restore(file, home())
    click.echo(f"Restored {home()}." + (f" What was there is now in {kept}." if kept else ""))


COMMANDS: list[click.Command] = [backup, restore]
