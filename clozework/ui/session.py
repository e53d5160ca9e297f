"""What the pages of one window share.

All of it is imported before any job starts: two threads that import parts of one package at once
can each see it half made.
"""

from contextvars import ContextVar
from functools import cached_property

from clozework.api import open_generator
from clozework.corpus.library import Library
from clozework.generate import Generator
from clozework.model import SharedModels
from clozework.model.interface import Models
from clozework.review.judgments import Judgments
from clozework.review.storage import usual_reviewer
from clozework.workspace import Workspace


class Session:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.judgments = Judgments(workspace)
        self.tab = ""  # names the browser tab, and outlasts a reload
        self._reviewer = ContextVar[str]("reviewer")
        self._usual = usual_reviewer(workspace)

    @property
    def reviewer(self) -> str:
        """Who asked. A job keeps the name that it was started under."""
        return self._reviewer.get(self._usual)

    @reviewer.setter
    def reviewer(self, name: str) -> None:
        self._reviewer.set(name)

    @cached_property
    def models(self) -> Models:
        return SharedModels(self.workspace)

    @cached_property
    def library(self) -> Library:
        return Library(self.workspace, self.models)

    @cached_property
    def generator(self) -> Generator:
        return open_generator(self.workspace, self.models)
