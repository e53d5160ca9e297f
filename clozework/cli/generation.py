"""Commands that make and score tests."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from clozework.cli.output import (
    EXISTING_FILE,
    json_option,
    options,
    print_json,
    progress_bar,
)
from clozework.cli.words import column_option, given_entries
from clozework.items import BLANK, Batch, Entry, Item, Settings, Test
from clozework.workspace import Workspace

if TYPE_CHECKING:
    from clozework.generate import Generator

_ARTICLE_WORDS = 12

_type_option = click.option(
    "--type", help="drag (the default), finish, choice, dictation, verb, open, formation or ctest."
)
_scoring_options = options(
    click.option("--method", help="calibrated (the default), bert or frequency."),
    click.option("--profile", help="Start from the settings saved under this name."),
    click.option("--threshold", type=float, help="The lowest score that passes."),
    click.option("--top-k", type=int, help="For bert: the lowest rank that passes."),
    click.option("--model", help="Another masked model, by name or folder."),
)
_test_options = options(
    _scoring_options,
    _type_option,
    click.option("--level", help="The class's level, A1 to C2. Default: each word's own."),
    click.option("--seed", type=int, help="The same seed gives the same tests."),
    click.option("--variety", help="british or american. Default: as the words are spelt."),
    click.option("--clue", help="meaning or translation: show it with each question."),
    click.option(
        "--own-options", is_flag=True, default=None, help="Take wrong options from the word list."
    ),
    click.option("--inflect", is_flag=True, default=None, help="Allow other forms of a word."),
)
_word_options = options(
    click.argument("words", nargs=-1),
    click.option("--word-list", type=EXISTING_FILE, help="A file of words, in any layout."),
    column_option,
)
secret_option = click.option(
    "--secret", envvar="CLOZEWORK_SECRET", help="The service's secret; or set CLOZEWORK_SECRET."
)


def _open(**given: Any) -> tuple["Generator", Settings]:
    from clozework.api import open_generator, settings_from
    from clozework.model import connect

    def announce(status: str) -> None:
        # The next status wipes a download's line, so that results start on a clean one.
        if sys.stderr.isatty():
            shown = status if status.startswith("Downloading") else ""
            click.echo(f"\r{shown:<79.79}\r", err=True, nl=False)

    workspace = Workspace()
    settings = settings_from(workspace, **given)
    return open_generator(workspace, connect(workspace, announce)), settings


def _with_cue(item: Item, gap: str) -> str:
    return item.before + gap + (item.cue and f" ({item.cue})") + item.after


def _running_text(test: Test) -> str:
    example = _with_cue(test.example, f"(0) {test.example.answer}") if test.example else ""
    numbered = enumerate(test.items, 1)
    return example + "".join(_with_cue(item, f"({n}) {item.hint}{BLANK}") for n, item in numbered)


def _print(batch: Batch) -> None:
    for number, test in enumerate(batch.tests, 1):
        click.echo(f"Test {number}" + (f"   [ {' | '.join(test.bank)} ]" if test.bank else ""))
        if test.passage:
            click.echo(_running_text(test))
        for place, item in enumerate(test.items, 1):
            question = f"{place}." if test.passage else _with_cue(item, item.hint + BLANK)
            clue = f"  ({item.clue})" if item.clue else ""
            offered = f"  [ {' | '.join(item.options)} ]" if item.options else ""
            key = " / ".join((item.answer, *item.accepted))
            click.echo(f"  {question}{offered}{clue}  -> {key}")
    for missing in batch.missing:
        click.echo(f'No test for "{missing.word}". {missing.reason}')


@click.command()
@_word_options
@_test_options
@click.option("--grammar", metavar="POINT", help="Test this in place of words: see `grammar`.")
@click.option("--count", type=int, help="With --grammar: how many items. Default: 12.")
@click.option("--source", help="Take sentences from this source of the library alone.")
@click.option("--same-class", is_flag=True, default=None, help="One word class in each test.")
@click.option(
    "--article",
    type=EXISTING_FILE,
    help="Keep the sense that each word has in this text. With --grammar: use its sentences.",
)
@click.option(
    "--known", type=EXISTING_FILE, help="With --article and no words: words not to choose."
)
@click.option("--per-word", default=1, help="How many sentences for each word.")
@click.option("--reuse", is_flag=True, help="Allow sentences that a set already holds.")
@click.option("--save", metavar="SET", help="Keep the tests as a new set with this name.")
@click.option("--server", metavar="HOST:PORT", help="Ask a running `clozework serve`.")
@click.option("--certificate", type=EXISTING_FILE, help="With --server: use TLS, trusting this.")
@secret_option
@json_option
def generate(
    words: tuple[str, ...],
    word_list: Path | None,
    column: str | None,
    count: int | None,
    article: Path | None,
    known: Path | None,
    per_word: int,
    reuse: bool,
    save: str | None,
    server: str | None,
    certificate: Path | None,
    secret: str | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Make tests for WORDS. Quote a phrase; "believe [in]" gaps only the bracketed part."""
    from clozework.corpus.readers import read_text

    wanted = given_entries(words, [word_list], column)
    text = read_text(article) if article else None
    if server:
        from clozework.service.client import request_tests

        trusted = certificate.read_bytes() if certificate else None
        given |= {"count": count, "per_word": per_word}
        batch = request_tests(server, secret, wanted, article=text, certificate=trusted, **given)
    else:
        from clozework.api import new_tests
        from clozework.generate.article import read_article

        generator, settings = _open(**given)
        if text is not None and not (wanted or settings.grammar):
            levels = generator.library.word_levels
            familiar = [entry.word for entry in given_entries((), [known], column)]
            read = read_article(text, levels, level=settings.level, known=familiar)
            wanted = list(map(Entry, read.new_words()[:_ARTICLE_WORDS]))
            if not wanted:
                raise click.ClickException("The article has no new words. Give a lower --level.")
        with progress_bar() as progress:
            batch = new_tests(
                generator,
                wanted,
                settings,
                article=text,
                per_word=per_word,
                count=count,
                reuse=reuse,
                progress=progress,
            )
    print_json(batch.to_dict()) if as_json else _print(batch)
    if save and batch.tests:
        from clozework.sets import Sets

        click.echo(f'Saved as the set "{Sets().save(save, batch.tests)}".', err=True)


@click.command()
@json_option
def grammar(as_json: bool) -> None:
    """List the grammar points that `generate --grammar` tests."""
    from clozework.english.grammar import points

    for point in points().values():
        if as_json:
            print_json(point.to_dict())
        else:
            click.echo(f"{point.name:<24}{point.level:<4}{', '.join(point.types):<14}{point.title}")


@click.command()
@click.argument("file", type=EXISTING_FILE)
@click.option("--gaps", type=int, help="How many. Default: by the text's length, up to 12.")
@click.option("--marked", is_flag=True, help="The words in [square brackets] are the gaps.")
@_type_option
@click.option("--level", help="The class's level, A1 to C2. Default: the text's own.")
@click.option("--profile", help="Start from the settings saved under this name.")
@click.option("--threshold", type=float, help="The lowest score that passes.")
@click.option("--seed", type=int, help="Another seed gives other gaps.")
@json_option
def passage(file: Path, gaps: int | None, marked: bool, as_json: bool, **given: Any) -> None:
    """Put gaps in the text of FILE itself."""
    from clozework.corpus.readers import read_text
    from clozework.generate.marks import read_marked
    from clozework.generate.passage import gap_passage

    text, marks = read_marked(file) if marked else (read_text(file), [])
    generator, settings = _open(**given)
    with progress_bar() as progress:
        gapped = gap_passage(generator, text, settings, gaps=gaps, marks=marks, progress=progress)
        problems = generator.problems(gapped.test) if marked else []
    if as_json:
        batch = Batch((gapped.test,), gapped.missing)
        print_json(batch.to_dict() | {"difficulty": gapped.difficulty, "problems": problems})
    else:
        _print(Batch((gapped.test,)))
        click.echo(gapped.note)
        for problem in problems:
            click.echo(f"Check: {problem}")


@click.command()
@click.argument("file", type=EXISTING_FILE)
@_scoring_options
@json_option
def score(file: Path, as_json: bool, **given: Any) -> None:
    """Score the gaps in FILE, a table with the columns sentence (holding ___) and answer."""
    from clozework.generate.gapped import read_gapped
    from clozework.generate.methods import method_named

    items = read_gapped(file)
    generator, settings = _open(**given)
    method = method_named(settings.method)
    with progress_bar() as progress:
        progress("Scoring", 0, len(items))
        for done, item in enumerate(generator.scores(items, settings), 1):
            progress("Scoring", done, len(items))
            approved = method.passes(item, settings)
            if as_json:
                print_json({"score": item.score, "approved": approved, "rivals": item.rivals})
            else:
                shown = "-" if item.score is None else f"{item.score:.2f}"
                verdict = "approved" if approved else "rejected"
                click.echo(f"{shown:>7}  {verdict}  {item.prompt}  -> {item.answer}")


@click.command()
@_word_options
@click.option("--all-at", metavar="LEVEL", multiple=True, help="Every word of this level.")
@_test_options
@json_option
def prepare(
    words: tuple[str, ...],
    word_list: Path | None,
    column: str | None,
    all_at: tuple[str, ...],
    as_json: bool,
    **given: Any,
) -> None:
    """Do the slow work for words now. Run it again to resume."""
    generator, settings = _open(**given)
    wanted = given_entries(words, [word_list], column)
    for level in all_at:
        wanted += map(Entry, generator.library.word_levels.words_at(level))
    with progress_bar() as progress:
        ready, missing = generator.prepare(wanted, settings, progress=progress)
    if as_json:
        print_json({"ready": len(ready), "missing": [asdict(each) for each in missing]})
    else:
        _print(Batch((), missing))
        click.echo(f"{len(ready):,} of {len(ready) + len(missing):,} words are ready.")


# Its earlier name, which scripts still use.
bank = click.Command("bank", callback=prepare.callback, params=prepare.params, hidden=True)

COMMANDS: list[click.Command] = [generate, grammar, passage, score, prepare, bank]
