"""The base class of every page.

To add a page named "notes":

1. Write `ui/notes.py`. Methods marked `@action` or `@job` can be called from the browser::

       class NotesPage(Page):
           @action                      # quick; actions run one after another, in order
           def save(self, text: str) -> int: ...

           @job                         # in a thread, with a progress bar and Cancel
           def count(self, file: Path, progress: Progress) -> Iterator[int]:
               yield ...                # optional: each value reaches the page as it comes

   Arguments are checked against the annotations. A `File` among them (or a list of them) arrives
   as a `Path` with the same file name, and is deleted when the method ends. Results may be JSON
   values, dataclasses or a `Download`, which the browser saves. Whatever is raised appears on
   the page.

2. Write `ui/static/notes.js`, and `notes.css` if `theme.css` is not enough::

       import { h, button } from "./kit.js";    // see also tests.js and charts.js

       export default async function mount(page) {
         page.root.append(button("Save", () => page.call("save", { text: "Hello" })));
       }

   `pages.js` describes `page`. Any script of `ui/static` or `widgets/static` can be imported
   as "./name.js".

3. Add its line to `PAGES` in `workbench.py`.
"""

from clozework.ui.session import Session
from clozework.widgets.bridge import Download, action, job
from clozework.widgets.words import read_word_list

__all__ = ["Download", "Page", "action", "job"]


class Page:
    """The Python side of one tab. It is imported and made when its tab is first opened."""

    read_word_list = staticmethod(read_word_list)  # for any page that takes words

    def __init__(self, session: Session) -> None:
        self.session = session
        self.workspace = session.workspace

    @property
    def reviewer(self) -> str:
        """The name at the top of this browser tab."""
        return self.session.reviewer
