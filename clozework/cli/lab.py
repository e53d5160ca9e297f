"""Commands that solve CLOTH passages and run the papers' experiments."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from clozework.cli.output import EXISTING_FILE, json_option, print_json, progress_bar
from clozework.lab import require_extra
from clozework.lab.sizes import SIZES
from clozework.progress import Progress
from clozework.workspace import Workspace

if TYPE_CHECKING:
    from clozework.generate.tools import Tools
    from clozework.lab.documents import Document
    from clozework.lab.solvers import Result
    from clozework.lab.training import Trainer

_seed_option = click.option("--seed", type=click.IntRange(0, 2**32), default=0, show_default=True)
_size_option = click.option(
    "--size", type=click.Choice(list(SIZES)), default="quick", help="Default: quick, for a laptop."
)
_model_option = click.option(
    "--model", metavar="NAME", help="A masked model or its folder. Default: BERT."
)


def _tools() -> "Tools":
    from clozework.api import open_generator

    return open_generator().tools


def _trainer(seed: int, progress: Progress) -> "Trainer":
    from clozework.lab.training import Trainer

    return Trainer(Workspace().path / "lab", seed, progress)


def _documents(sources: Sequence[str], size: str, progress: Progress) -> list["Document"]:
    from clozework.lab.documents import library_documents, read_documents

    if sources:
        return read_documents(sources, progress)
    return library_documents(_tools().library, SIZES[size].library, progress)


def _report(results: Iterable["Result"], as_json: bool) -> None:
    for number, result in enumerate(results):
        if as_json:
            print_json(result.to_dict())
            continue
        if not number:
            click.echo(f"{'Task':<26} Paper   Ours  95% interval   Tested   Trained  Solver")
        paper = "-" if result.paper is None else f"{result.paper:.1%}"
        low, high = result.interval
        click.echo(
            f"{result.task:<26}{paper:>6} {result.accuracy:>6.1%} {low:>6.1%}-{high:<6.1%} "
            f"{result.blanks:>8,} {result.trained_on:>9,}  {result.solver}"
        )


@click.command()
@click.argument("path", type=Path)
@click.option("--model", metavar="NAME", help="A masked model or its folder. Default: ModernBERT.")
@click.option("--limit", type=click.IntRange(min=1), help="Only a sample of this many passages.")
@_seed_option
@json_option
def solve(path: Path, model: str | None, limit: int | None, seed: int, as_json: bool) -> None:
    """Answer the CLOTH passages in a folder, a .tar.gz or one file, and give the accuracy."""
    from clozework.lab.cloth import read_cloth
    from clozework.lab.passages import sample

    passages = sample(read_cloth(path), limit, seed)
    from clozework.lab.masked_solver import DEFAULT_MODEL, MaskedSolver
    from clozework.lab.solvers import Result, mark

    model = model or DEFAULT_MODEL
    with progress_bar() as progress:
        solver = MaskedSolver(model, Workspace(), lambda status: progress(status, 0, None))
        marks = mark(solver, passages, progress=progress)
    result = Result("CLOTH", model, sum(marks), len(marks))
    if as_json:
        print_json(result.to_dict() | {"passages": len(passages)})
    else:
        low, high = result.interval
        click.echo(
            f"{result.accuracy:.1%} right (95% interval {low:.1%} to {high:.1%}): "
            f"{result.correct:,} of {result.blanks:,} blanks in {len(passages):,} passages."
        )


@click.group()
def lab() -> None:
    """Repeat the papers' experiments. A run that is stopped carries on when started again."""


@lab.command()
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@click.option("--task", "tasks", multiple=True, help="5P, 12P, 54P, 25V or 50N. Repeatable.")
@click.option("--model", "models", multiple=True, metavar="NAME", help="Default: BERT. Repeatable.")
@_size_option
@_seed_option
@json_option
def thesis(
    sources: tuple[str, ...],
    tasks: tuple[str, ...],
    models: tuple[str, ...],
    size: str,
    seed: int,
    as_json: bool,
) -> None:
    """Compare a GRU with masked models on the thesis's tasks, made from SOURCEs or the library."""
    require_extra()
    from clozework.lab.tasks import TASKS
    from clozework.lab.thesis import compare_on_tasks
    from clozework.model.names import BERT

    with progress_bar() as progress:
        results = compare_on_tasks(
            _documents(sources, size, progress),
            _tools().models,
            _trainer(seed, progress),
            SIZES[size],
            tasks=[task.upper() for task in tasks or TASKS],
            masked=models or [BERT],
        )
        _report(results, as_json)


@lab.command()
@click.argument("train", type=Path)
@click.argument("test", type=Path)
@click.option(
    "--only",
    multiple=True,
    metavar="PART",
    help="masked, lstm, attention, tcn, elmo, classifier, synthetic, classes, context, "
    "distractors or checker. Repeatable.",
)
@click.option(
    "--corpus",
    multiple=True,
    metavar="SOURCE",
    help="Text for ELMo and for synthetic passages. Default: the library. Repeatable.",
)
@click.option(
    "--glove",
    type=EXISTING_FILE,
    help="Word vectors for nearest neighbours. Default: the masked model's own.",
)
@_model_option
@_size_option
@_seed_option
@json_option
def cloth(
    train: Path,
    test: Path,
    only: tuple[str, ...],
    corpus: tuple[str, ...],
    glove: Path | None,
    model: str | None,
    size: str,
    seed: int,
    as_json: bool,
) -> None:
    """Run Zhou, Xu and Yang's solvers and analyses on CLOTH passages."""
    require_extra()
    from clozework.lab.cloth import read_cloth
    from clozework.lab.zhou import ClothStudy
    from clozework.model.names import BERT

    with progress_bar() as progress:
        study = ClothStudy(
            read_cloth(train),
            read_cloth(test),
            lambda: _documents(corpus, size, progress),
            _tools(),
            _trainer(seed, progress),
            SIZES[size],
            model or BERT,
            glove,
        )
        _report(study.run(only or study.PARTS), as_json)


@lab.command()
@click.argument("train", type=Path)
@click.argument("output", type=Path)
@_model_option
@_size_option
@_seed_option
def finetune(train: Path, output: Path, model: str | None, size: str, seed: int) -> None:
    """Fine-tune a masked model on CLOTH passages and save it in the new folder OUTPUT."""
    require_extra()
    from clozework.lab.cloth import read_cloth
    from clozework.lab.tuning import fine_tune
    from clozework.model.names import BERT

    with progress_bar() as progress:
        fine_tune(model or BERT, read_cloth(train), output, _trainer(seed, progress), SIZES[size])
    click.echo(f'Saved. Use it wherever a model is named: --model "{output.resolve()}"')


COMMANDS: list[click.Command] = [solve, lab]
