"""The ways of choosing a sentence. A new one is a file here and a line below."""

from clozework.errors import unknown
from clozework.generate.methods.base import Method
from clozework.generate.methods.bert import ThesisBert
from clozework.generate.methods.calibrated import Calibrated
from clozework.generate.methods.frequency import Frequency

METHODS: dict[str, Method] = {
    "frequency": Frequency(),
    "bert": ThesisBert(),
    "calibrated": Calibrated(),
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise unknown("method", name, METHODS)
    return METHODS[name]
