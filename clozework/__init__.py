"""Cloze tests that learners can really solve."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from clozework.errors import ClozeworkError
from clozework.items import Batch, Entry, Item, Missing, Settings, Test
from clozework.workspace import Workspace

if TYPE_CHECKING:
    from clozework.scripting.exporting import export_tests, open_set, save_set, set_names
    from clozework.scripting.making import candidates, check_test, make_tests, read_words, score
    from clozework.scripting.studies import open_study, run_study, tuning_round
    from clozework.scripting.tuning import tune
    from clozework.scripting.verdicts import judgments, save_verdicts

__all__ = [
    "Batch",
    "ClozeworkError",
    "Entry",
    "Item",
    "Missing",
    "Settings",
    "Test",
    "Workspace",
    "candidates",
    "check_test",
    "export_tests",
    "judgments",
    "make_tests",
    "open_set",
    "open_study",
    "read_words",
    "run_study",
    "save_set",
    "save_verdicts",
    "score",
    "set_names",
    "tune",
    "tuning_round",
]
_MODULES = ("verdicts", "exporting", "making", "studies", "tuning")  # the lightest first

# Otherwise ONNX Runtime reports its use to Microsoft, from the moment that it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def __getattr__(name: str) -> Any:
    """The functions are imported when one is first used, so that this import is quick."""
    for module in _MODULES if name in __all__ else ():
        if function := getattr(import_module(f"clozework.scripting.{module}"), name, None):
            return function
    raise AttributeError(f"module 'clozework' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
