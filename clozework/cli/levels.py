"""Commands for the levels of texts and words, and for repeating the fits."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import click

from clozework.cli.output import EXISTING_PATH, json_option, print_json, progress_bar, save_file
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
        listed, estimate = levels.level(word), levels.estimate(word)
        if as_json:
            print_json({"word": word, "lemma": lemma(word), "level": listed, "estimate": estimate})
        else:
            click.echo(f"{listed or '-':<4}{word}" + ("" if listed else " (on no list)"))
    if not words and as_json:
        print_json({"own": len(levels.own())})
    elif not words:
        click.echo(f"Words with a level of your own: {len(levels.own()):,}")


_path_option = partial(click.option, type=EXISTING_PATH, required=True)
_output_option = click.option(
    "--output", type=Path, metavar="FOLDER", help="Write the fitted files here. Default: nowhere."
)


def _report(files: dict[str, str], figures: Any, output: Path | None, as_json: bool) -> None:
    if output:
        for name, content in files.items():
            save_file(output / name, f"{content}\n".encode())
    if as_json:
        print_json(figures)
    else:
        for name, row in figures.items():
            click.echo(f"{name}: " + ", ".join(f"{key} {value}" for key, value in row.items()))


@click.command("fit-levels")
@_path_option("--texts", help="A table with the columns text and label.")
@_path_option("--onestop", help="The folder of OneStopEnglish's three versions.")
@_path_option("--sentences", help="The folder of CEFR-SP's train and test files.")
@click.option("--cefrj", type=Path, help="The CEFR-J Wordlist, to find cefrpy's guesses again.")
@_output_option
@json_option
def fit_levels(
    texts: Path,
    onestop: Path,
    sentences: Path,
    cefrj: Path | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Repeat the fit of text and sentence levels, and measure it."""
    from clozework.corpus.fitting import levels, words

    files = {}
    with progress_bar() as progress:
        model, figures = levels.fit_levels(texts, onestop, sentences, progress)
        if cefrj:
            files["guessed-words.txt"], word_figures = words.find_guesses(cefrj)
            figures |= word_figures
    files["model.json"] = json.dumps(model, indent=2)
    _report(files, figures, output, as_json)


@click.command("fit-fitness")
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True, type=EXISTING_PATH)
@_output_option
@json_option
def fit_fitness(corpora: tuple[Path, ...], output: Path | None, as_json: bool) -> None:
    """Repeat the fit of the fit-for-class check, and measure it."""
    from clozework.corpus.fitting import fitness
    from clozework.model import connect
    from clozework.workspace import Workspace

    with progress_bar() as progress:
        embed = connect(Workspace()).sentence_vectors
        model, figures = fitness.fit_fitness(corpora, embed, progress)
    _report({"model.json": json.dumps(model, separators=(",", ":"))}, figures, output, as_json)


COMMANDS: list[click.Command] = [level, word_levels, fit_levels, fit_fitness]
