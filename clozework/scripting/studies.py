"""Studies and tuning rounds, and what they found."""

import hashlib
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from clozework import display
from clozework.api import settings_from, shared_generator
from clozework.corpus.entries import as_entries
from clozework.errors import ClozeworkError
from clozework.generate import Generator
from clozework.items import Entry
from clozework.progress import progress_bar
from clozework.review import building
from clozework.review.design import MODES, SIDE_BY_SIDE, SINGLE, Arm, Design, Study
from clozework.review.outside import outside_arm
from clozework.review.report import report
from clozework.review.results import Results, analyse
from clozework.review.storage import usual_reviewer
from clozework.review.studies import Studies, new_id
from clozework.scripting.verdicts import judgments
from clozework.workspace import Workspace, save_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

# A method's name, settings such as {"method": "bert", "threshold": 12}, or {"items": "table.csv"}.
ArmChoice = str | Mapping[str, Any]
_ROWS = ("Approved", "Not approved", "Proportion approved", "95% from", "95% to")


@dataclass(frozen=True)
class OpenStudy:
    """A stored study. Each method reads its judgments afresh."""

    id: str
    name: str
    design: Design = field(repr=False)
    _study: Study = field(repr=False)
    _workspace: Workspace = field(repr=False, compare=False)

    def results(self) -> Results:
        """All that the Results page shows, from the reviewers who have finished."""
        if reason := self._why_closed():
            raise ClozeworkError(reason)
        return analyse(self._workspace, self._study, listed=None)

    def table(self) -> "DataFrame":
        """Approval by method, laid out as the thesis's table 6.1, with intervals."""
        from pandas import DataFrame

        columns = {}
        for arm in self.results().arms:
            rate = arm.approved
            shares = [round(x, 3) if rate.total else None for x in _with_interval(rate)]
            columns[arm.label] = [rate.count, rate.total - rate.count, *shares]
        return DataFrame(columns, index=_ROWS, dtype=object)

    def to_frame(self) -> "DataFrame":
        """A row for each reviewer's verdict on each item."""
        if reason := self._why_closed():
            raise ClozeworkError(reason)
        reviewers = Studies(self._workspace).summary(self._study).reviewers
        viewer = next(each.name for each in reviewers if each.finished)
        return judgments(self.id, reviewer=viewer, workspace=self._workspace)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Approval by method, with 95% intervals."""
        arms = self.results().arms
        rates = [[100 * x for x in _with_interval(arm.approved)] for arm in arms]
        below = [max(share - low, 0) for share, low, _ in rates]
        above = [max(high - share, 0) for share, _, high in rates]
        labels = [f"{arm.label} ({arm.approved.count} of {arm.approved.total})" for arm in arms]
        shares, title = [rate[0] for rate in rates], "Items approved (%), with 95% interval"
        ax = display.bars(labels, shares, title, ax, xerr=[below, above], capsize=4)
        ax.set_xlim(0, 100)
        return ax

    def report(self, path: str | Path) -> None:
        """Writes the results as one HTML file."""
        self.results()
        save_file(Path(path).expanduser(), report(self._workspace, self._study))

    def close(self) -> None:
        """Ends it for everyone who has begun, so that their judgments count as they stand."""
        Studies(self._workspace).close(self._study)

    def _why_closed(self) -> str:
        people = Studies(self._workspace).summary(self._study).reviewers
        me = usual_reviewer(self._workspace)
        if any(each.name.casefold() == me.casefold() and not each.finished for each in people):
            return f'{me} is still judging "{self.name}". Its results open on Finish.'
        if not any(each.finished for each in people):
            return f'Nobody has finished "{self.name}". Judge it, and press Finish.'
        return ""

    def _repr_html_(self) -> str:
        summary = Studies(self._workspace).summary(self._study)
        notes = [
            f"{self.name}: {display.counted(summary.items, 'item')}, "
            f"{MODES[summary.mode].lower()}.",
            f"Left out, as some method or table had no item: {', '.join(summary.left_out)}."
            * bool(summary.left_out),
        ]
        if reason := self._why_closed():
            return display.html(None, *notes, reason)
        results = self.results()
        findings = [*(each.summary for each in results.comparisons), results.preference]
        return display.html(self.table().reset_index(names=" "), *notes, *findings)


def run_study(
    name: str,
    words: Iterable[str | Entry],
    methods: Sequence[ArmChoice] = ("frequency", "calibrated"),
    *,
    side_by_side: bool = False,
    blind: bool = True,
    solve_first: bool = False,
    rule: str = "majority",
    seed: int | None = None,
    workspace: Workspace | None = None,
    **settings: Any,
) -> OpenStudy:
    """Makes a study of two or three methods, to be judged on the Review page.

    `settings` hold for every method. The same call gives the same study, with its judgments.
    """
    workspace, listed = workspace or Workspace(), as_entries(words)
    if isinstance(methods, str | Mapping):
        raise ClozeworkError('Give the methods as a list, such as ["frequency", "calibrated"].')
    design = Design(
        arms=tuple(_arm(workspace, each, settings) for each in methods),
        seed=seed or 0,
        mode=SIDE_BY_SIDE if side_by_side else SINGLE,
        blind=blind,
        solve_first=solve_first,
        rule=rule,
    )

    def make(generator: Generator, **options: Any) -> Study:
        seeded = replace(design, seed=building.new_seed() if seed is None else seed)
        return building.create_study(workspace, generator, name, listed, seeded, **options)

    return _made_once(workspace, (name, listed, asdict(design), seed), make)


def tuning_round(
    name: str,
    words: Iterable[str | Entry],
    *,
    size: int = 60,
    workspace: Workspace | None = None,
    **settings: Any,
) -> OpenStudy:
    """Makes a blind study of one method's items on both sides of its threshold, for `tune`.

    The same call gives the same round, with its judgments.
    """
    workspace, listed = workspace or Workspace(), as_entries(words)
    chosen = settings_from(workspace, **settings)

    def make(generator: Generator, **options: Any) -> Study:
        return building.create_tuning_round(
            workspace, generator, name, listed, chosen, size=size, **options
        )

    return _made_once(workspace, (name, listed, asdict(chosen), size), make)


def open_study(name: str | None = None, *, workspace: Workspace | None = None) -> OpenStudy:
    """The study with that name or id, or else the newest."""
    workspace = workspace or Workspace()
    studies = Studies(workspace)
    study = studies.get(name) if name else next(iter(studies.all()), None)
    if study is None:
        raise ClozeworkError("There is no study yet. Make one first.")
    return OpenStudy(study.id, study.name, study.design, study, workspace)


def _made_once(workspace: Workspace, request: object, make: Callable[..., Study]) -> OpenStudy:
    """A notebook is run again and again, and must find the study that is being judged."""
    setting = f"study of request:{hashlib.sha256(ascii(request).encode()).hexdigest()[:32]}"
    id = workspace.setting(setting) or new_id()
    if all(study.id != id for study in Studies(workspace).all()):
        workspace.set_setting(setting, id)
        usual = shared_generator(workspace.path)
        with progress_bar() as progress:
            # Unlike the usual one, it offers rejected sentences too, so that a study is fair.
            make(Generator(usual.library, usual.models), id=id, progress=progress)
    return open_study(id, workspace=workspace)


def _arm(workspace: Workspace, choice: ArmChoice, shared: dict[str, Any]) -> Arm:
    own = {"method": choice} if isinstance(choice, str) else dict(choice)
    label = own.pop("label", own.get("profile"))
    table = own.pop("items", None)
    settings = settings_from(workspace, **shared | own)
    return outside_arm(table, settings, label) if table else building.arm(settings, label)


def _with_interval(rate: Any) -> tuple[float, float, float]:
    return (rate.share, rate.low, rate.high) if rate.total else (math.nan,) * 3
