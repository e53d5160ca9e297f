"""The Library page: add and remove sentences, and see what there is."""

from itertools import islice
from pathlib import Path
from typing import Any

from clozework.corpus import starter
from clozework.corpus.cleaning import DROP_REASONS, LONGEST_LIMIT, LengthLimits
from clozework.corpus.downloads import CORPORA
from clozework.corpus.importing import Report
from clozework.corpus.library import Sentence
from clozework.corpus.overview import Coverage
from clozework.corpus.readers import KINDS
from clozework.errors import ClozeworkError
from clozework.items import Entry
from clozework.progress import Progress
from clozework.ui.page import Page, action, job
from clozework.widgets.bridge import MAX_UPLOAD_MB

_EXAMPLES = 8


class LibraryPage(Page):
    @action
    def describe(self) -> dict[str, Any]:
        return {
            "corpora": [
                {"name": one.name, "label": one.label, "summary": one.summary}
                for one in CORPORA.values()
            ],
            "kinds": list(KINDS),
            "reasons": DROP_REASONS,
            "starter": starter.NAME,
            "longestLimit": LONGEST_LIMIT,
            "maxUploadMb": MAX_UPLOAD_MB,
        }

    @job
    def overview(self) -> dict[str, Any]:
        library = self.session.library
        return {
            "sources": library.sources(),
            "levels": library.level_counts(),
            "isLarge": library.has_large_corpus(),
            "limits": library.length_limits,
            "blockLists": library.block_lists.all(),
            "ownLevels": len(library.word_levels.own()),
        }

    @job
    def add_named(self, name: str, progress: Progress) -> Report:
        """An open corpus, or the starter library."""
        return self.session.library.add([name], progress=progress)

    @job
    def add_path(self, path: str, credit: str, progress: Progress) -> Report:
        # "Copy as path" on Windows adds the quotes.
        if not (path := path.strip().strip("\"'")):
            raise ClozeworkError("No path was given. Type where the file or folder is.")
        source = Path.home() / Path(path).expanduser()
        return self.session.library.add([source], credit=credit, progress=progress)

    @job
    def add_files(self, files: list[Path], credit: str, progress: Progress) -> Report:
        uploads = ((file.name, file.read_bytes()) for file in files)
        return self.session.library.add_uploads(uploads, credit=credit, progress=progress)

    @job
    def add_text(self, text: str, name: str, credit: str, progress: Progress) -> Report:
        return self.session.library.add_text(text, name=name, credit=credit, progress=progress)

    @job
    def remove(self, name: str, progress: Progress) -> int:
        return self.session.library.remove(name, progress=progress)

    @action
    def set_limits(self, shortest: int, longest: int) -> None:
        self.session.library.length_limits = LengthLimits(shortest, longest)

    @job
    def coverage(self, entries: list[Entry]) -> list[Coverage]:
        if not entries:
            raise ClozeworkError("There are no words to look up. Type some, or load a word list.")
        return self.session.library.coverage(entries)

    @job
    def examples(self, word: str) -> list[Sentence]:
        return list(islice(self.session.library.sentences(word=word), _EXAMPLES))

    @job
    def block(self, typed: str) -> None:
        self.session.library.block(typed)

    @job
    def block_list(self, name: str, words: list[str]) -> None:
        self.session.library.block_lists.save(name, words)

    @action
    def unblock_word(self, word: str) -> None:
        self.session.library.block_lists.remove_word(word)

    @action
    def unblock(self, name: str) -> None:
        self.session.library.block_lists.remove(name)

    @job
    def load_levels(self, file: Path) -> None:
        self.session.library.word_levels.load(file)

    @action
    def clear_levels(self) -> None:
        self.session.library.word_levels.clear()
