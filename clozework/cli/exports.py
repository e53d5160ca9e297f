"""Sets out to files, and back in."""

from pathlib import Path

import click

from clozework.cli.output import EXISTING_FILE, json_option, print_json
from clozework.export import FORMATS, PAPERS, read_json

_FORMAT_LIST = "\n".join(f"{name:14} {entry.label}" for name, entry in FORMATS.items())


@click.command("export", epilog=f"\b\nFormats:\n{_FORMAT_LIST}")
@click.argument("set_name", metavar="SET")
@click.option("--format", "format_name", metavar="F", help="Default: by the ending of --output.")
@click.option(
    "--output",
    required=True,
    type=click.Path(),
    help="The file to write, or a folder to put it in.",
)
@click.option("--title", help="What learners see as the title. Default: the set's name.")
@click.option(
    "--paper",
    type=click.Choice(PAPERS, case_sensitive=False),
    default=PAPERS[0],
    show_default=True,
    help="The size of a worksheet.",
)
@click.option("--leave-out", is_flag=True, help="Skip the items that the format cannot hold.")
@json_option
def export_set(
    set_name: str,
    format_name: str | None,
    output: str,
    title: str | None,
    paper: str,
    leave_out: bool,
    as_json: bool,
) -> None:
    """Write a set to a file. The set "approved" holds every approved item."""
    from clozework.scripting.exporting import export_tests
    from clozework.sets import Sets

    made = export_tests(
        Sets().tests(set_name),
        output,
        format=format_name,
        title=title or set_name,
        paper=paper,
        leave_out=leave_out,
    )
    for warning in made.warnings:
        click.echo(warning, err=True)
    if as_json:
        print_json(
            {
                "file": str(made.path),
                "items": made.items,
                "left_out": [vars(refusal) for refusal in made.plan.refusals],
                "note": made.plan.note,
                "warnings": made.plan.warnings,
            }
        )
    else:
        click.echo("\n".join(made.summary))


@click.command("import")
@click.argument("file", type=EXISTING_FILE)
@click.option(
    "--set", "set_name", help="The set to add to. Default: a new one, with the title in the file."
)
@json_option
def import_set(file: Path, set_name: str | None, as_json: bool) -> None:
    """Add the tests in a JSON export to a set, as approved."""
    from clozework.sets import Sets
    from clozework.workspace import Workspace

    document = read_json(file)
    name, added = Sets(Workspace()).import_tests(
        set_name or document.title, document.tests, add=bool(set_name)
    )
    read = sum(len(test.items) for test in document.tests)
    if as_json:
        print_json({"set": name, "read": read, "added": added})
    else:
        click.echo(f'Read {read} item{"s" * (read != 1)}: {added} new to the set "{name}".')


COMMANDS: list[click.Command] = [export_set, import_set]
