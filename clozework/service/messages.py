"""Between the protocol's messages and the package's values."""

from typing import Any

from google.protobuf.json_format import MessageToDict, ParseDict

from clozework.cefr import parse_level
from clozework.english.forms import BASE_FORM
from clozework.errors import unknown
from clozework.items import Batch, Entry
from clozework.service.clozework_pb2 import GenerateResponse

SERVICE = "clozework.v1.Tests"


def as_dict(message: Any) -> dict[str, Any]:
    return MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )


def to_entry(given: dict[str, Any]) -> Entry:
    level = given.pop("level", None)
    if given["word_class"] not in ("", *BASE_FORM):
        raise unknown("word class", given["word_class"], BASE_FORM)
    return Entry(**given, level=parse_level(level) if level else None)


def to_response(batch: Batch) -> GenerateResponse:
    return ParseDict(batch.to_dict(), GenerateResponse(), ignore_unknown_fields=True)


def from_response(response: GenerateResponse) -> Batch:
    return Batch.from_dict(as_dict(response))
