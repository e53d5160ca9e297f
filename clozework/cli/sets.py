"""Named sets of tests."""

from pathlib import Path
from typing import Any

import click

from clozework.cli.output import EXISTING_FILE, json_option, options, print_json, progress_bar
from clozework.errors import ClozeworkError
from clozework.items import Settings, Test
from clozework.review.storage import fold
from clozework.sets import APPROVED, Edit, Sets

_filters = options(
    click.option("--search", default="", help="Only items with this in word, sentence or source."),
    click.option("--type", help="Only this test type."),
    click.option("--level", type=str.upper, help="Only sentences of this level."),
    click.option("--word-class", help="Only nouns, verbs, adjectives or adverbs: noun, say."),
)
_type_option = click.option(
    "--type", default="drag", show_default=True, help="The test type to make."
)


@click.group("set")
def sets() -> None:
    """Keep and edit named sets of tests. The set "approved" holds every approved item."""


@sets.command("list")
@json_option
def list_sets(as_json: bool) -> None:
    """Show each set and its size."""
    store = Sets()
    for name in store.names():
        items = len(store.members(name))
        if as_json:
            print_json({"name": name, "items": items})
        else:
            click.echo(f"{name}: {items} item{'s' * (items != 1)}")


@sets.command()
@click.argument("name")
@_filters
@json_option
def show(name: str, as_json: bool, **filters: Any) -> None:
    """Show a set's items, each after its key."""
    for member in Sets().members(name, **filters):
        if as_json:
            print_json({"key": member.key, "type": member.test.type, **member.item.to_dict()})
        else:
            click.echo(f"{member.key}  {member.item.prompt}  [{member.item.answer}]")


@sets.command()
@click.argument("name")
@click.argument("keys", nargs=-1)
@click.option("--from", "source", default=APPROVED, show_default=True, help="The set to copy from.")
@_filters
def add(name: str, keys: tuple[str, ...], source: str, **filters: Any) -> None:
    """Copy items into a set, new or old: those with these keys, or else all that match."""
    store = Sets()
    chosen = keys or [member.key for member in store.members(source, **filters)]
    if not chosen:
        raise ClozeworkError(f'No item of "{source}" matches. See `clozework set show`.')
    click.echo(f'Items added to "{name}": {store.add(name, chosen, source=source)}.')


@sets.command()
@click.argument("name")
@click.argument("file", type=EXISTING_FILE)
@_type_option
def paste(name: str, file: Path, type: str) -> None:
    """Add items that were written elsewhere, in any layout that `clozework check` reads."""
    from clozework.api import open_generator
    from clozework.generate.written_test import read_test
    from clozework.sets import written

    tests = written.completed(open_generator(), read_test(file), Settings(type=type))
    click.echo(f'Items added to "{name}": {Sets().add_tests(name, tests)}.')


@sets.command()
@click.argument("name")
@click.argument("key")
@click.option("--sentence", help="Whole, or with the gap marked by ___ or [brackets].")
@click.option("--answer", help="The words of the sentence to gap.")
@click.option("--options", help="With commas between, as for --bank and --accepted.")
@click.option("--bank")
@click.option("--accepted", help="The other right answers.")
@click.option("--hint", help="The letters given.")
@click.option("--cue")
@click.option("--clue")
@click.option("--meaning")
def edit(name: str, key: str, **changes: Any) -> None:
    """Change one item. The edit is stored, and then the model warns of any problem."""
    from clozework.api import open_generator

    for field in ("options", "bank", "accepted"):
        changes[field] = None if changes[field] is None else changes[field].split(",")
    store = Sets()
    store.edit(name, key, Edit(**changes))
    _print(store.contents(name).find(key).test, store.check(name, key, open_generator()))


@sets.command()
@click.argument("name")
@click.argument("new_name", required=False)
@click.option("--seed", type=int)
@json_option
def parallel(name: str, new_name: str | None, seed: int | None, as_json: bool) -> None:
    """Make a new set with the same words, in sentences that no set holds."""
    from clozework.api import open_generator

    with progress_bar() as progress:
        made, batch = Sets().parallel(
            name, open_generator(), new_name=new_name, seed=seed, progress=progress
        )
    if as_json:
        print_json({"set": made, **batch.to_dict()})
        return
    for test in batch.tests:
        _print(test, [])
    for missing in batch.missing:
        click.echo(f'No other test for "{missing.word}". {missing.reason}')
    click.echo(f'\nSaved as the set "{made}".')


@sets.command()
@click.argument("name")
@click.argument("keys", nargs=-1, required=True)
def remove(name: str, keys: tuple[str, ...]) -> None:
    """Take items out of a set. Taking one out of "approved" withdraws its approval."""
    Sets().remove(name, keys)


@sets.command()
@click.argument("name")
@click.argument("keys", nargs=-1, required=True)
def reorder(name: str, keys: tuple[str, ...]) -> None:
    """Put these items first, in this order."""
    Sets().reorder(name, keys)


@sets.command()
@click.argument("name")
def undo(name: str) -> None:
    """Take back the last change to a set, or bring back a set that was deleted."""
    store = Sets()
    if fold(name) in map(fold, store.names()):
        click.echo(f"Undone: {store.undo(name)}.")
    else:
        click.echo(f'Brought back the set "{store.undelete(name)}".')


@sets.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Rename a set."""
    Sets().rename(name, new_name)


@sets.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete a set. `clozework set undo` brings it back."""
    Sets().delete(name)


@sets.command()
@click.argument("name")
@_type_option
@click.option("--seed", type=int)
def regroup(name: str, **settings: Any) -> None:
    """Make new tests of a set's items, and ask about each new word bank."""
    from clozework.api import open_generator

    store, generator = Sets(), open_generator()
    for proposal in store.regroup(name, generator, Settings(**settings)):
        _print(proposal.test, generator.problems(proposal.test))
        store.settle(name, proposal.keys, approve=click.confirm("Approve this test?"))


def _print(test: Test, problems: list[str]) -> None:
    click.echo(f"\nWord bank: {', '.join(test.bank)}" if test.bank else "")
    for item in test.items:
        click.echo(f"  {item.prompt}  [{item.answer}]  {', '.join(item.options)}".rstrip())
    for problem in problems:
        click.echo(f"  Problem: {problem}")
