"""Approval against threshold, from a reviewer's own judgments."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from clozework import display
from clozework.api import shared_generator
from clozework.errors import ClozeworkError
from clozework.generate.methods import method_named
from clozework.items import Settings
from clozework.progress import progress_bar
from clozework.review.profiles import Profiles
from clozework.review.storage import usual_reviewer
from clozework.review.tuning import CurvePoint, Tuner
from clozework.workspace import Workspace

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_COLUMNS = ("threshold", "approval", "low", "high", "judged", "coverage")


@dataclass(frozen=True)
class Tuning:
    threshold: float | None  # the one recommended, if the judgments are enough
    message: str
    target: float
    judged: int
    settings: Settings  # with that threshold
    _curve: list[CurvePoint] = field(repr=False)
    _workspace: Workspace = field(repr=False, compare=False)

    def to_frame(self) -> "DataFrame":
        """For each threshold: the share of passing items that would be approved, its 95% interval,
        the judgments behind it, and the share of words that keep a sentence."""
        rows = []
        for point in self._curve:
            row = {"threshold": point.threshold, "judged": 0, "coverage": point.coverage}
            if rate := point.approval:
                row |= {"approval": rate.share, "low": rate.low, "high": rate.high}
                row["judged"] = rate.judged
            rows.append(row)
        return display.frame(rows, _COLUMNS)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Approval and coverage against threshold."""
        ax, curve = display.axes(ax), self.to_frame()
        method, at = method_named(self.settings.method), curve["threshold"]
        band = 100 * curve["low"], 100 * curve["high"]
        ax.fill_between(at, *band, color=display.ACCENT, alpha=0.15, lw=0, label="95% interval")
        ax.plot(at, 100 * curve["approval"], ".-", color=display.ACCENT, label="Items approved")
        if self.judged:
            ax.plot(at, 100 * curve["coverage"], "--", color=display.MUTED, label="Words covered")
        ax.axhline(100 * self.target, color="black", lw=0.8, ls=":", label="Target")
        if self.threshold is not None:
            ax.axvline(self.threshold, color="black", lw=0.8, label="Recommended")
        assert method.scale
        judgments = display.counted(self.judged, "judgment")
        ax.set_title(f"{method.label}, {self.settings.type}: {judgments}", loc="left", size=11)
        ax.set(xlim=(method.scale.low, method.scale.high), ylim=(0, 103), ylabel="%")
        ax.set_xlabel(f"Threshold ({method.scale.label})")
        ax.legend(frameon=False, fontsize="small", loc="lower left")
        return ax

    def save(self, profile: str) -> None:
        """Saves the recommended settings as a profile, in place of any with that name."""
        if self.threshold is None:
            raise ClozeworkError(f"No profile was saved. {self.message}")
        Profiles(self._workspace).save(profile, self.settings)

    def _repr_html_(self) -> str:
        return display.html(None, self.message)


def tune(
    method: str = "calibrated",
    *,
    type: str | None = None,
    target: float = 0.9,
    top_k: int | None = None,
    reviewer: str | None = None,
    workspace: Workspace | None = None,
) -> Tuning:
    """Looks for the lowest threshold at which the reviewer approves the `target` share of items."""
    workspace = workspace or Workspace()
    with progress_bar() as progress:
        tuner = Tuner(
            workspace,
            method,
            reviewer or usual_reviewer(workspace),
            type=type,
            generator=lambda: shared_generator(workspace.path),
            progress=progress,
        )
    advice = tuner.recommend(target, top_k)
    threshold = advice.point.threshold if advice.point else None
    settings = replace(tuner.base, threshold=threshold, top_k=top_k)
    curve = tuner.outlook(settings).curve
    return Tuning(threshold, advice.message, target, tuner.judged, settings, curve, workspace)
