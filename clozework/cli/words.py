"""The words that a command is given, typed or in a list."""

from collections.abc import Iterable
from pathlib import Path

import click

from clozework.items import Entry

column_option = click.option(
    "--column", metavar="NAME", help="The list's column of words: a heading, a number or `all`."
)


def given_entries(
    typed: Iterable[str], files: Iterable[Path | None], column: str | None
) -> list[Entry]:
    """Says on standard error what was read from each file."""
    from clozework.corpus.word_lists import read_list, typed_entries

    entries = [entry for text in typed for entry in typed_entries(text)]
    for file in filter(None, files):
        listed = read_list(file, column)
        other = f" --column takes another: {', '.join(listed.columns)}." if listed.column else ""
        click.echo(f"{file.name}: {listed.summary}{other}", err=True)
        entries += listed.entries
    return entries
