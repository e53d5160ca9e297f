"""The command that checks a test of the teacher's own."""

from dataclasses import asdict
from pathlib import Path

import click

from clozework.cli.output import json_option, print_json, progress_bar


@click.command()
@click.argument("file", type=Path)
@json_option
def check(file: Path, as_json: bool) -> None:
    """Find the ambiguous gaps and doubtful keys in a cloze test of your own."""
    from clozework.api import open_generator
    from clozework.generate.check import check_test
    from clozework.generate.written_test import read_test

    gaps = read_test(file)
    with progress_bar() as progress:
        findings = list(check_test(open_generator().tools, gaps, progress))
    for found in findings:
        if as_json:
            print_json(asdict(found))
            continue
        sentence = f"{found.before}[{found.answer}]{found.after}"
        click.echo(f"{found.number:>3}. {found.verdict:<10}{found.difficulty:<7}{sentence}")
        for label, words in (("Rivals", found.rivals), ("Offer instead", found.replacements)):
            if words:
                click.echo(f"{'':22}{label}: {', '.join(words)}")
        for note in found.notes:
            click.echo(f"{'':22}{note}")


COMMANDS: list[click.Command] = [check]
