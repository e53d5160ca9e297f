"""Choosing a method, and how strict it is."""

from typing import Any

import ipywidgets
import traitlets

from clozework.cefr import LEVELS
from clozework.items import MAX_TOP_K, Settings
from clozework.widgets.bridge import action, plain
from clozework.widgets.scripted import ScriptedWidget


def choices() -> dict[str, Any]:
    """The levels, test types and methods, as scripts take them."""
    from clozework.generate import METHODS, TEST_TYPES

    described = ("label", "summary", "scale", "top_k")
    return {
        "levels": LEVELS,
        "maxTopK": MAX_TOP_K,
        "types": {name: test_type.label for name, test_type in TEST_TYPES.items()},
        "methods": {
            name: {key: getattr(method, key) for key in described}
            for name, method in METHODS.items()
        },
    }


class MethodPicker(ScriptedWidget, ipywidgets.ValueWidget):
    """A list of the methods, with the chosen one's sliders.

    `value` holds settings for `make_tests`: `method`, and any `threshold` and `top_k`.
    """

    value = traitlets.Dict().tag(sync=True)

    def __init__(
        self, method: str = Settings.method, *, label: str = "Method", **limits: float
    ) -> None:
        setup = {"label": label, "choices": plain(choices())}
        super().__init__("method-picker.js", setup, value={"method": method, **limits})

    @action
    def choose(self, value: dict[str, Any]) -> None:
        self.value = value

    @traitlets.validate("value")
    def _known_method(self, proposal: Any) -> dict[str, Any]:
        from clozework.generate.methods import method_named

        settings = Settings(**proposal.value)
        method_named(settings.method).threshold(settings)
        return {"method": settings.method, **proposal.value}
