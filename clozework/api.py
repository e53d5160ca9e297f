"""The Python interface: the same functions that the pages, commands and service use."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from clozework.corpus.library import Library
from clozework.errors import unknown
from clozework.generate import Generator
from clozework.generate.methods import method_named
from clozework.items import Batch, Entry, Settings
from clozework.model import Models, connect
from clozework.review.judgments import Judgments
from clozework.review.profiles import VARIETY, Profiles
from clozework.sets import Sets
from clozework.sets.remaking import Used
from clozework.workspace import Workspace


def open_generator(workspace: Workspace | None = None, models: Models | None = None) -> Generator:
    """A generator on the workspace's library, which never offers a sentence that was rejected."""
    workspace = workspace or Workspace()
    models = models or connect(workspace)
    rejected = Judgments(workspace).rejected_sentences
    return Generator(Library(workspace, models), models, rejected=rejected)


@lru_cache(maxsize=1)
def shared_generator(folder: Path) -> Generator:
    """One generator for repeated calls, so that the models load once."""
    return open_generator(Workspace(folder))


def new_tests(
    generator: Generator,
    words: Iterable[str | Entry],
    settings: Settings,
    *,
    reuse: bool = False,
    **options: Any,
) -> Batch:
    """Unless `reuse`, no sentence is one that a set holds. `options` are `Generator.stream`'s."""
    used = Used() if reuse else Sets(generator.library.workspace).used()
    batch = generator.generate(words, settings, avoid=used.sentences, **options)
    return replace(batch, missing=tuple(map(used.explain, batch.missing)))


def settings_from(workspace: Workspace, profile: str | None = None, **given: Any) -> Settings:
    """The profile's settings, or the defaults, overridden by each value that is not None."""
    base = Profiles(workspace).get(profile) if profile else Settings()
    base = replace(base, variety=base.variety or workspace.setting(VARIETY))
    base = replace(base, grammar=None)  # a profile says how to test, not what
    if strange := given.keys() - vars(base).keys():
        raise unknown("setting", min(strange), vars(base))
    changes = {name: value for name, value in given.items() if value is not None}
    if "grammar" in changes and base.type != "verb":
        changes.setdefault("type", "choice")
    settings = replace(base.with_method(changes.get("method", base.method)), **changes)
    if caveat := method_named(settings.method).caveat(settings):
        logging.getLogger("clozework").warning(caveat)
    return settings
