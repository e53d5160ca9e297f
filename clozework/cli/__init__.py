"""The command line. Each command imports what it needs when it runs, so that help is instant."""

import io
import sys

import click

from clozework.cli import (
    backups,
    check,
    exports,
    generation,
    lab,
    levels,
    library,
    reviews,
    service,
    workbench,
)
from clozework.cli.stopping import end_job, on_stop
from clozework.errors import explain

cli = workbench.root
for area in (library, levels, generation, reviews, exports, service, backups, check, lab):
    for command in area.COMMANDS:
        cli.add_command(command)


def main() -> None:
    on_stop(end_job)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows cannot take every letter
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        cli(prog_name="clozework")
    except Exception as error:
        message = explain(error)
        if message is None:
            raise
        click.echo(f"Error: {message}", err=True)
        sys.exit(1)
