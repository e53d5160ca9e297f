"""What the scripts that fit the files in data/ share."""

import json
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any

import click

from clozework.cli.output import print_json, save_file
from clozework.corpus.readers import read_excerpts
from clozework.english.text import sentence_spans
from clozework.errors import ClozeworkError
from clozework.progress import Progress

Sentences = dict[str, list[str]]

EXISTING_PATH = click.Path(exists=True, path_type=Path)

output_option = click.option(
    "--output", type=Path, metavar="FOLDER", help="Write the fitted files here. Default: nowhere."
)


def report(files: dict[str, str], figures: Any, output: Path | None, as_json: bool) -> None:
    if output:
        for name, content in files.items():
            save_file(output / name, f"{content}\n".encode())
    if as_json:
        print_json(figures)
    else:
        for name, row in figures.items():
            click.echo(f"{name}: " + ", ".join(f"{key} {value}" for key, value in row.items()))


def fingerprint(text: str) -> str:
    """Lets data/ hold a label for a published text without holding the text."""
    return blake2b(text.encode(), digest_size=6).hexdigest()


def labelled_in(labels: Path, corpora: Sequence[Path], progress: Progress) -> Sentences:
    """The corpora's sentences whose fingerprints have a label, by label."""
    stored = json.loads(labels.read_text(encoding="utf-8"))
    wanted = {mark: kind for kind, marks in stored.items() for mark in marks.split()}
    found: Sentences = {kind: [] for kind in stored}
    files = [file for path in corpora for file in sorted(path.rglob("*.txt")) or [path]]
    for done, file in enumerate(files):
        progress("Looking for the labelled sentences", done, len(files))
        for excerpt in read_excerpts(file):
            whole = excerpt.text
            # A Tatoeba line was labelled as a whole, however many sentences it has.
            lines = whole.splitlines()
            for text in (*lines, *(whole[start:end] for start, end in sentence_spans(whole))):
                if kind := wanted.pop(fingerprint(text), None):
                    found[kind].append(text)
    if sum(map(bool, found.values())) < 2:
        raise ClozeworkError(
            f"The labelled sentences are not in {', '.join(path.name for path in corpora)}. "
            "Give Tatoeba's English sentences, and Wikipedia and OneStop articles if you have them."
        )
    return found
