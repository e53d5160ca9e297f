"""The commands that open a browser."""

import signal
from pathlib import Path

import click

from clozework.cli.stopping import on_stop
from clozework.workspace import Workspace

no_browser_option = click.option("--no-browser", is_flag=True, help="Only print the address.")
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), help="The port to listen on. Default: a free one."
)


@click.group(invoke_without_command=True)
@no_browser_option
@port_option
@click.pass_context
def root(context: click.Context, no_browser: bool, port: int | None) -> None:
    """Make cloze tests that learners can really solve.

    With no command, opens the workbench in your browser.
    """
    if context.invoked_subcommand is None:
        from clozework.ui.launcher import serve

        on_stop(signal.default_int_handler)  # for a server, this is the normal end
        serve(Workspace(), port=port, browser=not no_browser, tell=click.echo)


@root.command()
@click.argument(
    "folder", type=click.Path(file_okay=False, path_type=Path), default="clozework-notebooks"
)
@no_browser_option
@port_option
@click.option("--copy-only", is_flag=True, help="Do not start JupyterLab.")
def notebooks(folder: Path, no_browser: bool, port: int | None, copy_only: bool) -> None:
    """Copy the notebooks to FOLDER and open them in JupyterLab."""
    from clozework.ui.launcher import copy_notebooks, open_jupyterlab

    copy_notebooks(folder)
    click.echo(f"The notebooks are in {folder.resolve()}.")
    if not copy_only:
        on_stop(signal.default_int_handler)
        open_jupyterlab(Workspace(), folder, port=port, browser=not no_browser)


@root.command()
@click.argument("notebook")
@no_browser_option
@port_option
def page(notebook: str, no_browser: bool, port: int | None) -> None:
    """Show NOTEBOOK as a page, without its code.

    It is a file, or old-and-new, study, tuning or exporting. Its code is run on this computer.
    """
    from clozework.ui.launcher import serve_notebook

    on_stop(signal.default_int_handler)
    serve_notebook(Workspace(), notebook, port=port, browser=not no_browser, tell=click.echo)
