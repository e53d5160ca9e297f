"""A word list, typed, pasted or loaded from a file."""

from pathlib import Path
from typing import Any

import ipywidgets
import traitlets

from clozework.items import Entry
from clozework.widgets.bridge import action, job
from clozework.widgets.scripted import ScriptedWidget


@job
def read_word_list(
    file: Path | None = None, typed: str = "", column: str | None = None
) -> dict[str, Any]:
    """For `word-list.js`."""
    from clozework.corpus.word_lists import parse_list, read_list

    found = read_list(file, column) if file else parse_list(typed, column)
    return {**vars(found), "summary": found.summary, "typed": found.typed}


class Words(ScriptedWidget, ipywidgets.ValueWidget):
    """A box for words. `text` is what it holds, and `value` the entries that were read from it."""

    text = traitlets.Unicode().tag(sync=True)
    value = traitlets.List(traitlets.Instance(Entry))
    read_word_list = staticmethod(read_word_list)

    def __init__(self, text: str = "", *, label: str = "Words") -> None:
        self._loaded: list[Entry] = []
        super().__init__("words.js", {"label": label}, text=text)

    @action
    def use(self, text: str, loaded: list[Entry] | None = None) -> None:
        """`loaded` are a list's entries, which say more of each word than the box shows."""
        if loaded is not None:
            self._loaded = loaded
        self.text = text
        self._read()

    @traitlets.observe("text")
    def _read(self, change: object = None) -> None:
        from clozework.corpus.word_lists import with_details

        self.value = with_details(self.text, self._loaded)
