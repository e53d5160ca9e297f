"""How results look in a notebook. pandas and matplotlib are imported only when one is shown."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

ACCENT, MUTED = "#0f6b6b", "#869497"
_MOST_ROWS = 60


def frame(rows: Iterable[dict[str, Any]], columns: Sequence[str]) -> "DataFrame":
    """It has its columns even with no rows."""
    from pandas import DataFrame

    return DataFrame(list(rows), columns=list(columns))


def html(table: "DataFrame | None", *notes: str) -> str:
    """Notes, then a table with whole sentences and without its empty columns."""
    parts = [f"<p>{escape(note)}</p>" for note in notes if note]
    if table is not None and len(table):
        cells = table.head(_MOST_ROWS).astype(object).map(_cell)
        cells = cells.loc[:, (cells != "").any()]
        markup = cells.to_html(index=False, border=0)
        parts.append(re.sub("<(t[dh])>", r'<\1 style="text-align: left">', markup))
        if len(table) > _MOST_ROWS:
            parts.append(f"<p>{len(table) - _MOST_ROWS:,} more rows are in to_frame().</p>")
    # Without these classes, Jupyter would set the text between two dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _cell(value: object) -> str:
    from pandas import isna

    if isinstance(value, tuple | list):
        return ", ".join(map(str, value))
    if isna(value):
        return ""
    return f"{value:.3g}" if isinstance(value, float) else " ".join(str(value).split())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def axes(ax: "Axes | None", height: float = 3.6) -> "Axes":
    """The axes that were given, or those of a new figure."""
    if ax is None:
        from matplotlib import pyplot

        _, ax = pyplot.subplots(figsize=(6.4, height), layout="constrained")
        ax.spines[["top", "right"]].set_visible(False)
    return ax


def bars(
    labels: Sequence[str], values: Sequence[float], title: str, ax: "Axes | None", **style: Any
) -> "Axes":
    """One bar for each label, from the top down. `style` is for matplotlib's `barh`."""
    ax = axes(ax, min(1.2 + 0.3 * len(labels), 30))
    ax.barh(range(len(labels)), values, **{"color": ACCENT, **style})
    ax.set_yticks(range(len(labels)), labels, parse_math=False)
    ax.yaxis.set_inverted(True)
    ax.set_xlabel(title)
    return ax
