"""Commands for the levels of texts and words."""

from pathlib import Path

import click

from clozework.cli.output import json_option, print_json
from clozework.errors import ClozeworkError


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@json_option
def level(files: tuple[str, ...], as_json: bool) -> None:
    """Estimate the CEFR level of each document."""
    from clozework.corpus.text_levels import file_position, level_at

    positions = [file_position(Path(file)) for file in files]
    for file, position in zip(files, positions, strict=True):
        if as_json:
            print_json({"file": file, "level": level_at(position), "score": round(position, 3)})
        else:
            click.echo(f"{level_at(position):<4}{file}")


@click.command("word-levels")
@click.argument("words", metavar="[WORD]...", nargs=-1)
@click.option("--load", "file", type=Path, metavar="FILE", help="Your words with CEFR or GSE.")
@click.option("--clear", is_flag=True, help="Go back to the built-in levels.")
@json_option
def word_levels(words: tuple[str, ...], file: Path | None, clear: bool, as_json: bool) -> None:
    """Show the levels of words, or load a list of your own that overrides them."""
    from clozework.corpus.word_levels import WordLevels
    from clozework.english.vocabulary import lemma
    from clozework.workspace import Workspace

    if file and clear:
        raise ClozeworkError("--load and --clear cannot be used together. Give one of them.")
    levels = WordLevels(Workspace())
    if file:
        levels.load(file)
    if clear:
        levels.clear()
    for word in words:
        estimate = levels.of_headword(word)
        listed = levels.level(word) and estimate
        if as_json:
            print_json({"word": word, "lemma": lemma(word), "level": listed, "estimate": estimate})
        else:
            click.echo(f"{listed or '-':<4}{word}" + ("" if listed else " (on no list)"))
    if not words and as_json:
        print_json({"own": len(levels.own())})
    elif not words:
        click.echo(f"Words with a level of your own: {len(levels.own()):,}")


COMMANDS: list[click.Command] = [level, word_levels]
