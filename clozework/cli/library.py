"""Commands that fill, empty and list the library."""

from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from clozework.cli.output import json_option, print_json, progress_bar
from clozework.cli.words import column_option, given_entries
from clozework.errors import ClozeworkError

if TYPE_CHECKING:
    from clozework.corpus.library import Library


def _library() -> "Library":
    from clozework.corpus.library import Library
    from clozework.model import connect
    from clozework.workspace import Workspace

    workspace = Workspace()
    return Library(workspace, connect(workspace))


def _echo_dropped(dropped: dict[str, int], samples: dict[str, list[str]]) -> None:
    from clozework.corpus.cleaning import DROP_REASONS

    for reason, count in dropped.items():
        click.echo(f"  {count:>9,}  {DROP_REASONS[reason]}")
        for sample in samples.get(reason, [])[:5]:
            click.echo(f"{'':15}{sample}")


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--credit", default="", help="Author and licence, for sentences that name none.")
@json_option
def add(sources: tuple[str, ...], credit: str, as_json: bool) -> None:
    """Add files, folders, `tatoeba`, `simplewiki` or `starter` to the library."""
    with progress_bar() as progress:
        report = _library().add(sources, credit=credit, progress=progress)
    if as_json:
        print_json(asdict(report))
        return
    click.echo(f"Read {report.read:,} sentences and kept {report.kept:,}.")
    _echo_dropped(report.dropped, {})
    if report.removed:
        click.echo(f"Removed {report.removed:,} that were in an earlier version.")
    if report.skipped:
        click.echo(f"Passed over files of other kinds: {', '.join(report.skipped)}")
    for reason in report.unreadable:
        click.echo(f"Left out: {reason}")


@click.command()
@click.argument("name")
@json_option
def remove(name: str, as_json: bool) -> None:
    """Remove a source. Sentences that another source also has stay."""
    with progress_bar() as progress:
        removed = _library().remove(name, progress=progress)
    if as_json:
        print_json({"removed": removed})
    else:
        click.echo(f"Removed {name} and {removed:,} sentences.")


@click.command()
@click.option("--source", metavar="NAME", help="Only from this source.")
@click.option("--word", help="Only with this word or phrase, in this exact form.")
@click.option("--level", help="Only at this level, such as B1+.")
@click.option("--limit", type=click.IntRange(min=0), help="Stop after this many.")
@json_option
def sentences(
    source: str | None, word: str | None, level: str | None, limit: int | None, as_json: bool
) -> None:
    """List the library's sentences that are fit for class."""
    for sentence in islice(_library().sentences(source=source, word=word, level=level), limit):
        if as_json:
            print_json(asdict(sentence))
        else:
            click.echo(f"{sentence.level:<4}{sentence.text}")


@click.command()
@click.option("--samples", is_flag=True, help="Show dropped sentences too, unfit ones included.")
@json_option
def sources(samples: bool, as_json: bool) -> None:
    """List the sources, with what was kept and why the rest was dropped."""
    library = _library()
    for source in library.sources():
        shown = source.samples if samples else {}
        if as_json:
            print_json(asdict(source) | {"samples": shown})
        else:
            click.echo(f"{source.name}: kept {source.kept:,} of {source.read:,}")
            _echo_dropped(source.dropped, shown)
    if not as_json:
        counts = ", ".join(f"{level} {count:,}" for level, count in library.level_counts().items())
        click.echo(f"By level: {counts}")
        if not library.has_large_corpus():
            click.echo("For many more sentences, run: clozework add tatoeba")


@click.command()
@click.argument("words", nargs=-1)
@click.option("--file", type=Path, metavar="FILE", help="A list of words.")
@column_option
@json_option
def coverage(words: tuple[str, ...], file: Path | None, column: str | None, as_json: bool) -> None:
    """Count the library's sentences for each of your words."""
    if not words and file is None:
        raise ClozeworkError("No words were given. Type them, or name a list with --file.")
    for row in _library().coverage(given_entries(words, [file], column)):
        if as_json:
            print_json(asdict(row))
        else:
            notes = ", ".join(filter(None, (row.word_class, row.meaning, row.translation)))
            count = "blocked" if row.blocked else f"{row.sentences:,}"
            click.echo(f"{count:>9}  {row.level or '-':<4}{row.word}" + f" ({notes})" * bool(notes))


@click.command()
@click.argument("file", type=Path, required=False)
@click.option("--word", "words", multiple=True, help="A word or phrase to block. Repeatable.")
@click.option("--name", help="The list's name. Default: the file's, or \"My words\".")
@column_option
@json_option
def block(
    file: Path | None, words: tuple[str, ...], name: str | None, column: str | None, as_json: bool
) -> None:
    """Hide sentences that have any word in FILE. With nothing given, show the block lists."""
    from clozework.corpus.blocklists import OWN_WORDS

    library = _library()
    name = name or (file.name if file else OWN_WORDS)
    if file:
        listed = (entry.word for entry in given_entries((), [file], column))
        if lost := library.block_lists.save(name, listed):
            undo = f'`clozework unblock "{name}" --undo` blocks them again.'
            click.echo(
                f"Replaced {name}, which unblocks {len(lost):,} of its words. {undo}", err=True
            )
    for typed in words:
        library.block(typed, name)
    lists = library.block_lists.all()
    if as_json:
        print_json(lists)
    else:
        shown = [f"{name}: {len(ts):,} blocked\n  {', '.join(ts)}" for name, ts in lists.items()]
        click.echo("\n".join(shown) or "There are no block lists of your own.")


@click.command()
@click.argument("name", required=False)
@click.option("--word", "words", multiple=True, help="Unblock only this word. Repeatable.")
@click.option("--undo", is_flag=True, help="Bring back a removed or replaced list NAME.")
def unblock(name: str | None, words: tuple[str, ...], undo: bool) -> None:
    """Remove the block list NAME, or one word, which brings its sentences back."""
    lists = _library().block_lists
    if not name and not words:
        raise ClozeworkError("Name a block list, or give a word with --word.")
    if undo and (words or not name):
        raise ClozeworkError("--undo takes a list's name. For a word, use `block --word`.")
    for word in words:
        lists.remove_word(word)
        click.echo(f"{word} is no longer blocked.")
    if name and undo:
        lists.restore(name)
        click.echo(f"The block list {name} is back.")
    elif name and not words:
        lists.remove(name)
        click.echo(f"Removed the block list {name}.")
        click.echo("Add --undo to bring it back.", err=True)


@click.command()
@click.option("--shortest", type=int, help="The fewest words in a sentence.")
@click.option("--longest", type=int, help="The most words in a sentence.")
@json_option
def limits(shortest: int | None, longest: int | None, as_json: bool) -> None:
    """Show or set how long the sentences that `add` keeps may be."""
    library = _library()
    given = {"shortest": shortest, "longest": longest}
    if changes := {name: value for name, value in given.items() if value is not None}:
        library.length_limits = replace(library.length_limits, **changes)
    now = library.length_limits
    if as_json:
        print_json(asdict(now))
    else:
        click.echo(f"Sentences added from now on have {now.shortest} to {now.longest} words.")


COMMANDS: list[click.Command] = [add, remove, sentences, sources, coverage, block, unblock, limits]
