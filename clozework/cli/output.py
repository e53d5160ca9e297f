"""Results go to standard output or a file, progress to standard error."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from clozework.database import replacing
from clozework.errors import ClozeworkError
from clozework.progress import Progress
from clozework.workspace import LIBRARY, WORK

Command = Callable[..., None]

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING_PATH = click.Path(exists=True, path_type=Path)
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


@contextmanager
def progress_bar() -> Iterator[Progress]:
    from tqdm import tqdm

    with tqdm(file=sys.stderr, leave=False, delay=1, disable=None, unit="") as bar:

        def show(label: str, done: int, total: int | None) -> None:
            bar.set_description_str(label, refresh=False)
            bar.total = total
            bar.update(done - bar.n)

        yield show


def save_file(path: Path, data: bytes) -> None:
    if path.name in (WORK, LIBRARY):
        raise ClozeworkError(f"{path.name} is where a workspace is stored. Choose another name.")
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # a pipe or a device must not be replaced
        return
    with replacing(path) as draft:
        draft.write_bytes(data)
