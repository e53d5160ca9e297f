"""Results go to standard output or a file, progress to standard error."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from clozework.progress import progress_bar as progress_bar
from clozework.workspace import save_file as save_file

Command = Callable[..., None]

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def options(*some: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several options as one decorator."""

    def add(command: Command) -> Command:
        for option in reversed(some):
            command = option(command)
        return command

    return add


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, allow_nan=False))
