"""A function's result that follows its controls."""

import traceback
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets
import traitlets
from IPython.display import HTML, clear_output, display
from ipywidgets.widgets.interaction import show_inline_matplotlib_plots

from clozework.display import html
from clozework.errors import explain

_NOTICE = "padding: 8px 14px; border-radius: 8px; background: #fdf3d9; color: #75500a"


class Live(ipywidgets.VBox):
    """Shows the controls, calls `function` with their values and shows what it returns.

    It runs at once, and again when a control or a trait in `follow`, (widget, name, ...), changes.
    With `button`, the label of one, it runs only when that is pressed. Unlike `interact` it shows
    what went wrong, which a served page would hide.
    """

    result = traitlets.Any(None, read_only=True)  # a tuple's parts are shown one after another
    error = traitlets.Instance(Exception, allow_none=True, read_only=True)

    def __init__(
        self,
        function: Callable[..., object],
        /,
        *,
        button: str = "",
        follow: Sequence[Any] = (),
        **controls: ipywidgets.ValueWidget,
    ) -> None:
        self.controls, self._function = controls, function
        self._status = ipywidgets.Label()
        self._output = ipywidgets.Output()
        self._button = ipywidgets.Button(description=button, layout={"width": "auto"})
        self._button.on_click(self.run)
        row = {"flex_flow": "row wrap", "align_items": "flex-start", "grid_gap": "8px 20px"}
        status = [self._button, self._status] if button else [self._status]
        parts = ipywidgets.Box(list(controls.values()), layout=row), ipywidgets.HBox(status)
        super().__init__([*parts, self._output])
        if follow:
            follow[0].observe(self.run, list(follow[1:]))
        if not button:
            for control in controls.values():
                if control.has_trait("continuous_update"):
                    control.continuous_update = False  # or each step of a drag would be a run
                control.observe(self.run, "value")
            self.run()

    def run(self, change: object = None) -> None:
        self._status.value, self._button.disabled = "Working…", True
        result = error = None
        with self._output:
            clear_output(wait=True)
            try:
                result = self._function(**{name: c.value for name, c in self.controls.items()})
                shown = result if isinstance(result, tuple) else (result,)
            except Exception as caught:
                error, shown = caught, (HTML(_notice(caught)),)
            for part in shown:
                _display(part)
            show_inline_matplotlib_plots()
            display(HTML(""))  # or, with nothing to show, the last output would stay
        self._status.value, self._button.disabled = "", False
        self.set_trait("error", error)
        self.set_trait("result", result)

    def __repr__(self) -> str:
        return "<Live>"


def _display(part: object) -> None:
    if isinstance(part, str):
        display(HTML(html(None, part)))
    elif type(part).__module__.startswith("matplotlib"):
        show_inline_matplotlib_plots()
    elif part is not None:
        display(part)


def _notice(error: Exception) -> str:
    message = explain(error) or "".join(traceback.format_exception(error))
    style = f"{_NOTICE}; white-space: pre-wrap"
    return f'<div class="mathjax_ignore" role="status" style="{style}">{escape(message)}</div>'
