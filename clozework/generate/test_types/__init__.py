"""The test types. A new one is a file here and a line below."""

from clozework.errors import unknown
from clozework.generate.test_types.base import TestType
from clozework.generate.test_types.c_test import CTest
from clozework.generate.test_types.choice import Choice
from clozework.generate.test_types.dictation import Dictation
from clozework.generate.test_types.drag import Drag
from clozework.generate.test_types.finish import Finish
from clozework.generate.test_types.formation import Formation
from clozework.generate.test_types.open_cloze import OpenCloze
from clozework.generate.test_types.verb_form import VerbForm

TEST_TYPES: dict[str, TestType] = {
    "drag": Drag(),
    "finish": Finish(),
    "choice": Choice(),
    "dictation": Dictation(),
    "verb": VerbForm(),
    "open": OpenCloze(),
    "formation": Formation(),
    "ctest": CTest(),
}


def type_named(name: str) -> TestType:
    if name not in TEST_TYPES:
        raise unknown("test type", name, TEST_TYPES)
    return TEST_TYPES[name]
