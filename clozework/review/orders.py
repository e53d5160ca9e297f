"""Studies that were asked for but are not made yet, kept so that the making can go on later."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING

from clozework.database import reading, writing
from clozework.errors import ClozeworkError
from clozework.items import Entry, Stored
from clozework.progress import Progress, silent
from clozework.review.design import TUNING, Design, Study
from clozework.review.studies import new_id
from clozework.workspace import Workspace

if TYPE_CHECKING:
    from clozework.generate import Generator

_PREFIX = "draft:"  # of their names among the settings, as release 0.1.0 stored them


@dataclass(frozen=True)
class Order(Stored):
    name: str
    design: Design
    words: Sequence[str | Entry] = field(default_factory=list)
    spare: Sequence[str | Entry] = field(default_factory=list)
    size: int = 0  # of a tuning round
    id: str = field(default_factory=new_id)  # the study's too, so that it is never made twice


class Orders:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def all(self) -> list[Order]:
        with reading(self._workspace.work) as db:
            rows = db.execute("SELECT value FROM settings WHERE name GLOB ?", (f"{_PREFIX}*",))
            return [Order.from_dict(json.loads(value)) for (value,) in rows]

    def remove(self, id: str) -> None:
        with writing(self._workspace.work) as db:
            db.execute("DELETE FROM settings WHERE name = ?", (_PREFIX + id,))

    def start(self, order: Order, generator: "Generator", progress: Progress = silent) -> Study:
        """The order is kept if the making is stopped, but not if it is refused."""
        self._workspace.set_setting(_PREFIX + order.id, asdict(order))
        try:
            return self.resume(order.id, generator, progress)
        except ClozeworkError:
            self.remove(order.id)
            raise

    def resume(self, id: str, generator: "Generator", progress: Progress = silent) -> Study:
        """The design has its seed, so the words that were done come from the cache."""
        from clozework.review.building import create_study, create_tuning_round

        order = next((each for each in self.all() if each.id == id), None)
        if order is None:
            raise ClozeworkError("That study was finished or removed in another tab. Reload.")
        common, design = (self._workspace, generator, order.name, order.words), order.design
        if design.mode == TUNING:
            settings = design.arms[0].settings
            study = create_tuning_round(
                *common, settings, size=order.size, id=id, progress=progress
            )
        else:
            study = create_study(*common, design, spare=order.spare, id=id, progress=progress)
        self.remove(id)
        return study
