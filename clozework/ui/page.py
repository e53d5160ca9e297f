"""The base class of every page.

To add a page named "notes":

1. Write `ui/notes.py`. Methods marked `@action` or `@job` can be called from the browser::

       class NotesPage(Page):
           @action                      # quick; actions run one after another, in order
           def save(self, text: str) -> int: ...

           @job                         # in a thread, with a progress bar and Cancel
           def count(self, file: Path, progress: Progress) -> Iterator[int]:
               yield ...                # optional: each value reaches the page as it comes

   Results may be JSON values, dataclasses or a `Download`, which the browser saves. A `File`
   among the arguments (or a list of them) arrives as a `Path` with the same file name, and is
   deleted when the method ends. Whatever is raised appears on the page.

2. Write `ui/static/notes.js`, and `notes.css` if `theme.css` is not enough::

       import { h, button } from "./kit.js";    // see also tests.js and charts.js

       export default async function mount(page) {
         page.root.append(button("Save", () => page.call("save", { text: "Hello" })));
       }

   `pages.js` describes `page`. Any script in `static/` can be imported as "./name.js".

3. Add its line to `PAGES` in `workbench.py`, and `notebooks/notes.ipynb`, whose last cell is
   `Workbench("notes", workspace=workspace)`; see `compare.ipynb`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from clozework.ui.session import Session

Method = TypeVar("Method", bound=Callable[..., object])


def action(method: Method) -> Method:
    """Lets the browser call a method that answers at once."""
    vars(method)["runs_as"] = "action"
    return method


def job(method: Method) -> Method:
    """Lets the browser call a slow method. It is given `progress` if it has that parameter."""
    vars(method)["runs_as"] = "job"
    return method


@dataclass(frozen=True)
class Download:
    """A file for the browser to save."""

    name: str
    data: bytes


class Page:
    """The Python side of one tab. It is imported and made when its tab is first opened."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.workspace = session.workspace

    @property
    def reviewer(self) -> str:
        """The name at the top of this browser tab."""
        return self.session.reviewer

    @job
    def read_word_list(
        self, file: Path | None = None, typed: str = "", column: str | None = None
    ) -> dict[str, Any]:
        """For `word-list.js`, on any page that takes words."""
        from clozework.corpus.word_lists import parse_list, read_list

        found = read_list(file, column) if file else parse_list(typed, column)
        return {**vars(found), "summary": found.summary, "typed": found.typed}
