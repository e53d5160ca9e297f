"""Studies, threshold tuning, profiles and the table of judgments."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click

from clozework.cli.output import (
    EXISTING_FILE,
    NEW_FILE,
    json_option,
    print_json,
    progress_bar,
    save_file,
)
from clozework.cli.sets import sets
from clozework.cli.words import column_option, given_entries
from clozework.errors import ClozeworkError
from clozework.items import Entry, Settings
from clozework.review.approvals import RULES
from clozework.review.design import MODES, SIDE_BY_SIDE, SINGLE, Design
from clozework.review.profiles import Profiles
from clozework.review.storage import fold, usual_reviewer
from clozework.review.studies import Studies, Summary
from clozework.workspace import Workspace

_output_option = click.option("--output", required=True, type=NEW_FILE, help="The file to write.")


@click.group()
def study() -> None:
    """Set up blind studies, pass them on, and report on them. Judge them in the workbench."""


@study.command()
@click.argument("name")
@click.argument("words", nargs=-1)
@click.option("--list", "lists", multiple=True, type=EXISTING_FILE, help="A word-list file.")
@click.option(
    "--article", "articles", multiple=True, type=EXISTING_FILE, help="Take three new words from it."
)
@click.option("--sample", type=int, help="Sample this many words at --level.")
@click.option("--level", help="Of the class: for the sentences, the sample and the articles.")
@click.option(
    "--method", "methods", multiple=True, metavar="M[:THRESHOLD]", help="Such as bert:12."
)
@click.option("--profile", "profiles", multiple=True, help="A saved profile, in place of a method.")
@click.option(
    "--items",
    "tables",
    multiple=True,
    metavar="[NAME=]FILE",
    help="A table of outside items, in place of a method.",
)
@click.option("--type", "test_type", default="drag", show_default=True, help="The test type.")
@click.option(
    "--side-by-side", is_flag=True, help="Show the methods together; ask for a preference."
)
@click.option("--tuning", type=int, metavar="ITEMS", help="Make a tuning round for one method.")
@click.option(
    "--solve-first", is_flag=True, help="Reviewers try each test before they see answers."
)
@click.option("--blind/--not-blind", default=True, help="Hide methods and scores until the end.")
@click.option(
    "--rule", type=click.Choice(list(RULES)), default="majority", help="Who must approve."
)
@click.option("--seed", type=click.IntRange(0, 10**9), help="Default: a random one.")
@column_option
@json_option
def create(name: str, words: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Make a study of two or three methods, by default frequency and calibrated."""
    from clozework.corpus.library import Library
    from clozework.generate import Generator
    from clozework.model import connect
    from clozework.review import building
    from clozework.review.outside import outside_arm

    workspace, level, size = Workspace(), given["level"], given["tuning"]
    seed = building.new_seed() if given["seed"] is None else given["seed"]
    usual = ["frequency", "calibrated"] if size is None and not given["tables"] else ["calibrated"]
    methods = given["methods"] or ([] if given["profiles"] else usual)
    named = [(None, _settings(method)) for method in methods]
    named += [(profile, Profiles(workspace).get(profile)) for profile in given["profiles"]]
    arms = tuple(
        building.arm(replace(each, type=given["test_type"], level=level, seed=seed), label)
        for label, each in named
    )
    shared = Settings(type=given["test_type"], level=level)
    arms += tuple(outside_arm(path, shared, label) for label, path in map(_table, given["tables"]))
    if (given["sample"] is not None or given["articles"]) and not level:
        raise ClozeworkError("A sample or an article needs the level of the class. Add --level.")
    if size is not None and len(arms) > 1:
        raise ClozeworkError("A tuning round takes one method or profile. Give just one.")
    models = connect(workspace)
    library = Library(workspace, models)
    levels = library.word_levels
    chosen = given_entries(words, given["lists"], given["column"])
    if given["articles"]:
        chosen += map(Entry, building.article_words(levels, given["articles"], level, seed))
    spare: list[str] = []
    if given["sample"] is not None:
        chosen += map(Entry, building.sample_words(levels, level, given["sample"], seed))
        spare = building.spare_words(levels, level, [entry.word for entry in chosen], seed)
    common = workspace, Generator(library, models), name, chosen
    with progress_bar() as progress:
        if size is None:
            options = {key: given[key] for key in ("blind", "solve_first", "rule")}
            mode = SIDE_BY_SIDE if given["side_by_side"] else SINGLE
            design = Design(arms=arms, seed=seed, mode=mode, **options)
            made = building.create_study(*common, design, spare=spare, progress=progress)
        else:
            made = building.create_tuning_round(
                *common, arms[0].settings, size=size, progress=progress
            )
    _show(Studies(workspace).summary(made), as_json)


def _table(given: str) -> tuple[str | None, Path]:
    label, _, path = ("", "", given) if Path(given).exists() else given.partition("=")
    return label or None, EXISTING_FILE.convert(path or given, None, None)


def _settings(method: str) -> Settings:
    name, _, threshold = method.partition(":")
    return Settings(method=name, threshold=click.FLOAT(threshold) if threshold else None)


def _show(summary: Summary, as_json: bool) -> None:
    if as_json:
        print_json(asdict(summary))
        return
    click.echo(f"{summary.name}: {summary.items} items, {MODES[summary.mode].lower()}")
    if summary.left_out:
        click.echo(
            f"  Left out, as some method or table had no item: {', '.join(summary.left_out)}"
        )
    for each in summary.reviewers:
        click.echo(f"  {each.name}: {each.judged} judged{', finished' * each.finished}")


@study.command("list")
@json_option
def list_studies(as_json: bool) -> None:
    """Show each study and how far its reviewers have got."""
    studies = Studies(Workspace())
    for each in studies.all():
        _show(studies.summary(each), as_json)


@study.command()
@click.argument("name")
@_output_option
@click.option("--reviewer", help="Include this reviewer's judgments. Default: nobody's.")
def send(name: str, output: Path, reviewer: str | None) -> None:
    """Write a study to one file, for a colleague or for whoever collects the results."""
    from clozework.review import exchange

    workspace = Workspace()
    _write(output, exchange.send(workspace, Studies(workspace).get(name), reviewer=reviewer))


@study.command()
@click.argument("files", nargs=-1, required=True, type=EXISTING_FILE)
@click.option("--as", "reviewer", help="Store the file's judgments under this name.")
def merge(files: tuple[Path, ...], reviewer: str | None) -> None:
    """Add the study and the judgments in each file. Merging a file twice changes nothing."""
    from clozework.review import exchange

    if reviewer and len(files) > 1:
        raise ClozeworkError("--as names the reviewer of one file. Merge the files one at a time.")
    for file in files:
        try:
            click.echo(exchange.merge(Workspace(), file, reviewer=reviewer).message)
        except exchange.NameClash as clash:
            raise ClozeworkError(f"{file.name}: {clash} Use --as NAME.") from clash


@study.command()
@click.argument("name")
def close(name: str) -> None:
    """End a study for everyone who has begun it, so that their judgments count as they stand."""
    studies = Studies(Workspace())
    studies.close(studies.get(name))
    _show(studies.summary(studies.get(name)), as_json=False)
    click.echo("`clozework study reopen` takes this back.", err=True)


@study.command()
@click.argument("name")
def reopen(name: str) -> None:
    """Let the reviewers for whom a study was ended go on with it."""
    studies = Studies(Workspace())
    studies.reopen(studies.get(name))
    _show(studies.summary(studies.get(name)), as_json=False)


@study.command("remove")
@click.argument("name")
def remove_study(name: str) -> None:
    """Remove a study that nobody has worked on."""
    studies = Studies(Workspace())
    studies.remove(studies.get(name))


@study.command("report")
@click.argument("name")
@click.option("--output", type=NEW_FILE, help="Write it as HTML.")
@json_option
def report_study(name: str, output: Path | None, as_json: bool) -> None:
    """Show the results, from the reviewers who have finished."""
    workspace = Workspace()
    studies = Studies(workspace)
    found = studies.get(name)
    if not any(each.finished for each in studies.summary(found).reviewers):
        raise ClozeworkError(
            f'Nobody has finished "{found.name}". Finish it on the Review page, '
            "or count it as it stands with `clozework study close`."
        )
    from clozework.review.report import report
    from clozework.review.results import analyse

    if output:
        _write(output, report(workspace, found))
    results = analyse(workspace, found, listed=None if as_json else 0)
    if as_json:
        print_json(asdict(results))
        return
    for arm in results.arms:
        rate = arm.approved
        share = f" = {rate.share:.3f} ({rate.low:.3f} to {rate.high:.3f})" if rate.total else ""
        click.echo(f"{arm.label}: {rate.count}/{rate.total} approved{share}")
    for line in filter(None, [*(each.summary for each in results.comparisons), results.preference]):
        click.echo(line)
    if alpha := results.alpha:
        click.echo(
            f"Krippendorff's alpha: {alpha.estimate:.2f} ({alpha.low:.2f} to {alpha.high:.2f})"
        )
    _show(studies.summary(found), as_json=False)


@click.command()
@click.option("--method", default="calibrated", show_default=True)
@click.option("--type", "test_type", help="The test type. Default: the one judged last.")
@click.option("--target", default=95.0, show_default=True, help="The approval rate wanted, in %.")
@click.option("--top-k", type=int, help="Default: the method's own.")
@click.option("--reviewer", help="Whose judgments. Default: the name last used in the workbench.")
@click.option("--save", metavar="PROFILE", help="Save the recommendation under this name.")
@json_option
def tune(
    method: str,
    test_type: str | None,
    target: float,
    top_k: int | None,
    reviewer: str | None,
    save: str | None,
    as_json: bool,
) -> None:
    """Recommend a threshold from a reviewer's judgments."""
    from clozework.review.tuning import Tuner

    workspace = Workspace()
    reviewer = reviewer or usual_reviewer(workspace)
    with progress_bar() as progress:
        tuner = Tuner(workspace, method, reviewer, type=test_type, progress=progress)
    settings = replace(tuner.base, top_k=top_k)
    advice = tuner.recommend(target / 100, top_k)
    if save and advice.point is None:
        raise ClozeworkError(f"No profile was saved. {advice.message}")
    if save and advice.point:
        _save_profile(save, replace(settings, threshold=advice.point.threshold))
    if as_json:
        print_json({"type": settings.type, **asdict(advice)})
    else:
        click.echo(f"For the test type {settings.type}. {advice.message}")


@click.group()
def profile() -> None:
    """Keep settings under a name, for `generate --profile` and the service."""


@profile.command("list")
@json_option
def list_profiles(as_json: bool) -> None:
    """Show each profile."""
    profiles = Profiles(Workspace())
    for name in profiles.names():
        settings = asdict(profiles.get(name))
        if as_json:
            print_json({"name": name, **settings})
        else:
            given = (f"{k} {v}" for k, v in settings.items() if v is not None and v is not False)
            click.echo(f"{name}: {', '.join(given)}")


@profile.command("save")
@click.argument("name")
@click.option("--method", default="calibrated", show_default=True)
@click.option("--threshold", type=float)
@click.option("--top-k", type=int)
@click.option("--type", default="drag", show_default=True)
@click.option("--level")
@click.option("--model")
def save_profile(name: str, **settings: Any) -> None:
    """Save a profile, in place of any with that name."""
    from clozework.review.building import arm

    _save_profile(name, arm(Settings(**settings)).settings)


def _save_profile(name: str, settings: Settings) -> None:
    profiles = Profiles(Workspace())
    is_taken = fold(name) in map(fold, profiles.names())
    profiles.save(name, settings)
    if is_taken:
        click.echo(f'Replaced "{name}". `clozework profile undo` brings it back.', err=True)


@profile.command("undo")
@click.argument("name")
def undo_profile(name: str) -> None:
    """Bring back the profile that was last replaced or removed under this name."""
    Profiles(Workspace()).undo(name)


@profile.command("remove")
@click.argument("name")
def remove_profile(name: str) -> None:
    """Remove a profile."""
    Profiles(Workspace()).remove(name)


@click.command()
@_output_option
@click.option("--study", "study_name", help="Only this study's. Default: all.")
def judgments(output: Path, study_name: str | None) -> None:
    """Write a tidy CSV with one row for each reviewer's verdict on each item."""
    from clozework.export.csv_file import csv_bytes
    from clozework.review.judgments import Judgments

    workspace = Workspace()
    chosen = Studies(workspace).get(study_name).id if study_name else None
    _write(output, csv_bytes(Judgments(workspace).rows(study=chosen)))


def _write(path: Path, data: bytes) -> None:
    save_file(path, data)
    click.echo(f"Wrote {path}.", err=True)


COMMANDS: list[click.Command] = [study, tune, profile, sets, judgments]
