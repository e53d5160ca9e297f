"""Named sets of approved items."""

from typing import Any

import click

from clozework.cli.output import json_option, options, print_json
from clozework.errors import ClozeworkError
from clozework.items import Settings
from clozework.review.sets import APPROVED, Sets
from clozework.review.storage import usual_reviewer
from clozework.workspace import Workspace

_filters = options(
    click.option("--search", default="", help="Only items with this in word, sentence or source."),
    click.option("--type", help="Only this test type."),
    click.option("--level", type=str.upper, help="Only sentences of this level."),
    click.option("--word-class", help="Only nouns, verbs, adjectives or adverbs: noun, say."),
)


@click.group("set")
def sets() -> None:
    """Collect approved items into named sets. The set "approved" holds them all."""


@sets.command("list")
@json_option
def list_sets(as_json: bool) -> None:
    """Show each set and its size."""
    store = Sets(Workspace())
    for name in store.names():
        items = len(store.entries(name))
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
    for entry in Sets(Workspace()).entries(name, **filters):
        if as_json:
            print_json({"key": entry.key, "type": entry.test.type, **entry.item.to_dict()})
        else:
            click.echo(f"{entry.key}  {entry.item.prompt}  [{entry.item.answer}]")


@sets.command()
@click.argument("name")
@click.argument("keys", nargs=-1)
@_filters
def add(name: str, keys: tuple[str, ...], **filters: Any) -> None:
    """Add approved items to a set, new or old: those with these keys, or else all that match."""
    store = Sets(Workspace())
    chosen = keys or [entry.key for entry in store.entries(APPROVED, **filters)]
    if not chosen:
        raise ClozeworkError("No approved item matches. See `clozework set show approved`.")
    click.echo(f'Items added to "{name}": {store.add(name, chosen)}.')


@sets.command()
@click.argument("name")
@click.argument("keys", nargs=-1, required=True)
def remove(name: str, keys: tuple[str, ...]) -> None:
    """Take items out of a set. Taking one out of "approved" withdraws its approval."""
    workspace = Workspace()
    store = Sets(workspace)
    store.remove(name, _known(store, name, keys), reviewer=usual_reviewer(workspace))


@sets.command()
@click.argument("name")
@click.argument("keys", nargs=-1, required=True)
def reorder(name: str, keys: tuple[str, ...]) -> None:
    """Put these items first, in this order."""
    store = Sets(Workspace())
    store.reorder(name, _known(store, name, keys))


def _known(store: Sets, name: str, keys: tuple[str, ...]) -> tuple[str, ...]:
    if strange := set(keys) - {entry.key for entry in store.entries(name)}:
        raise ClozeworkError(
            f'"{name}" has no item "{min(strange)}". `clozework set show` has the keys.'
        )
    return keys


@sets.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Rename a set."""
    Sets(Workspace()).rename(name, new_name)


@sets.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete a set. Its items stay approved."""
    Sets(Workspace()).delete(name)


@sets.command()
@click.argument("name")
@click.option("--type", default="drag", show_default=True, help="The test type to make.")
@click.option("--seed", type=int)
def regroup(name: str, **settings: Any) -> None:
    """Make new tests of a set's items, and ask about each new word bank."""
    from clozework.api import open_generator

    workspace = Workspace()
    store, generator = Sets(workspace), open_generator(workspace)
    for proposal in store.regroup(name, generator, Settings(**settings)):
        test = proposal.test
        click.echo(f"\nWord bank: {', '.join(test.bank)}" if test.bank else "")
        for item in test.items:
            click.echo(f"  {item.prompt}  [{item.answer}]  {', '.join(item.options)}".rstrip())
        for problem in generator.problems(test):
            click.echo(f"  Problem: {problem}")
        (store.approve if click.confirm("Approve this test?") else store.discard)(name, proposal.id)
