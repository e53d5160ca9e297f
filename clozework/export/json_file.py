"""clozework's own format, which loses nothing and can be read back."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from clozework.errors import ClozeworkError
from clozework.export.format import Format, Quiz
from clozework.export.presenting import type_of
from clozework.items import Test

VERSION = 1
MAX_JSON_MB = 100


@dataclass(frozen=True)
class JsonSet:
    # The length limit also makes pydantic refuse text that is not valid Unicode.
    __pydantic_config__: ClassVar = {"allow_inf_nan": False, "str_max_length": 1_000_000}

    tests: tuple[Test, ...]
    title: str


def _write(quiz: Quiz) -> bytes:
    tests = [test.published() for test in quiz.tests]
    document = {"format": "clozework", "version": VERSION, "title": quiz.title, "tests": tests}
    return json.dumps(document, ensure_ascii=False, indent=2).encode()


def read_json(path: Path) -> JsonSet:
    """Reads what the JSON export or `clozework generate --json` wrote."""
    from pydantic import TypeAdapter, ValidationError

    def refusal(cause: str) -> ClozeworkError:
        return ClozeworkError(f"{path.name} cannot be imported. {cause}")

    advice = "Use a JSON file that clozework exported."
    if path.stat().st_size > MAX_JSON_MB * 1_000_000:
        raise refusal(f"It is over the limit of {MAX_JSON_MB} MB. Export it as smaller sets.")
    try:
        stored = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise refusal(f"It is not complete JSON in UTF-8 ({error}). {advice}") from error
    if not isinstance(stored, dict) or not stored.get("tests"):
        raise refusal(f"It holds no tests. {advice}")
    if str(stored.get("version", VERSION)) != str(VERSION):
        raise refusal(
            f"Its format version is {stored['version']}, not {VERSION}. Upgrade clozework."
        )
    try:
        document = TypeAdapter(JsonSet).validate_python({"title": path.stem} | stored)
        _check(document, stored["tests"])
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise refusal(f"At {place}: {first['msg']}. Correct that, or export it again.") from error
    except ClozeworkError as error:
        raise refusal(str(error)) from error
    return document


def _check(document: JsonSet, stored: list[dict]) -> None:
    for test, stored_test in zip(document.tests, stored, strict=True):
        type_of(test)  # refuses a type that this release lacks
        if not test.items:
            raise ClozeworkError("One of its tests has no items. Remove that test.")
        pairs = [*zip(test.items, stored_test["items"], strict=True)]
        pairs += [(test.example, stored_test["example"])] if test.example else []
        for item, stored_item in pairs:
            # Editing a sentence by hand moves the gap without anyone noticing.
            if stored_item.get("answer", item.answer) != item.answer:
                raise ClozeworkError(
                    f'In "{item.sentence}", start and end mark "{item.answer}", but the answer '
                    f'is "{stored_item["answer"]}". Correct start and end.'
                )


FORMAT = Format(
    label="JSON",
    suffix=".json",
    advice="Holds everything about each item. Another clozework can import it.",
    write=_write,
)
