"""What the readers hand to an import."""

from collections.abc import Iterable
from dataclasses import dataclass

from clozework.corpus.credits import NO_CREDIT
from clozework.items import Credit


@dataclass(frozen=True)
class Excerpt:
    """A document, a part of a long one, or one row of a table."""

    text: str
    credit: Credit = NO_CREDIT  # then the source's own applies
    level: str | None = None  # None: estimate it
    is_article: bool | None = None  # or a list of sentences; None: tell by its layout
    foreign: bool = False  # its publisher says that it is not English


@dataclass(frozen=True)
class Material:
    """Everything that is stored under one source name."""

    name: str
    excerpts: Iterable[Excerpt]
    origin: str = ""  # adding the same origin again brings the source up to date
    credit: Credit = NO_CREDIT  # the name stands in for an empty `source`
    folder: str = ""
    is_upload: bool = False  # it has no origin, so its words tell whether it is a new version
    is_optional: bool = False  # one of many files, which go on without it if it is unreadable
    is_pool: bool = False  # written for other uses too: what suits is taken, and no more is counted
