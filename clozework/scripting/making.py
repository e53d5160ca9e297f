"""Making tests, and asking the model about sentences."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from clozework import display
from clozework.api import new_tests, settings_from, shared_generator
from clozework.corpus.entries import as_entries
from clozework.corpus.word_lists import parse_list, read_list
from clozework.errors import ClozeworkError
from clozework.generate import check, written_test
from clozework.generate.gapped import gapped_item, read_gapped
from clozework.generate.methods import method_named
from clozework.items import BLANK, Batch, Entry, Item, Settings
from clozework.progress import progress_bar
from clozework.workspace import Workspace

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_SCORED = ("prompt", "answer", "score", "passes", "rank", "rivals", "guesses", "sentence")
_CANDIDATE = (*_SCORED, "options", "level", "word_class", "source", "id")
_LONGEST_FILE_NAME = 255


def read_words(source: str | Path, column: str | None = None) -> list[Entry]:
    """The entries of a word list in any layout: a file, or the list itself as text."""
    found = read_list(source, column) if _is_file(source) else parse_list(str(source), column)
    return list(found.entries)


def make_tests(
    words: Iterable[str | Entry] = (),
    *,
    article: str | None = None,
    per_word: int = 1,
    count: int | None = None,
    reuse: bool = False,
    profile: str | None = None,
    workspace: Workspace | None = None,
    **settings: Any,
) -> Batch:
    """A word may be written as in a list, "book (v)". `settings` are the fields of `Settings`.

    Unless `reuse`, no sentence is one that a set holds. In place of words, give a `grammar` point
    and a `count`.
    """
    workspace = workspace or Workspace()
    chosen, entries = settings_from(workspace, profile, **settings), as_entries(words)
    generator = shared_generator(workspace.path)
    with progress_bar() as progress:
        return new_tests(
            generator,
            entries,
            chosen,
            article=article,
            per_word=per_word,
            count=count,
            reuse=reuse,
            progress=progress,
        )


def candidates(
    word: str | Entry,
    *,
    limit: int = 20,
    profile: str | None = None,
    workspace: Workspace | None = None,
    **settings: Any,
) -> "DataFrame":
    """What the method would offer for the word with its threshold off, highest score first."""
    if limit < 1:
        raise ClozeworkError(f"The limit must be 1 or more, not {limit}.")
    workspace = workspace or Workspace()
    chosen = settings_from(workspace, profile, **settings)
    items = shared_generator(workspace.path).candidates(word, chosen, limit=limit)
    table = _scored(items, chosen, _CANDIDATE)
    return table.sort_values("score", ascending=False, kind="stable", ignore_index=True)


def score(
    pairs: "Iterable[tuple[str, str]] | DataFrame | str | Path",
    *,
    profile: str | None = None,
    workspace: Workspace | None = None,
    **settings: Any,
) -> "DataFrame":
    """A row for each pair of a sentence with ___ and its answer, in order.

    A DataFrame or a file needs the columns `sentence` and `answer`. A DataFrame's index is kept.
    """
    from pandas import DataFrame

    items = read_gapped(pairs) if isinstance(pairs, str | Path) else list(_gapped(pairs))
    workspace = workspace or Workspace()
    chosen, scored = settings_from(workspace, profile, **settings), list[Item]()
    with progress_bar() as progress:
        for item in shared_generator(workspace.path).scores(items, chosen):
            scored.append(item)
            progress("Scoring", len(scored), len(items))
    table = _scored(scored, chosen, _SCORED)
    return table.set_axis(pairs.index) if isinstance(pairs, DataFrame) else table


@dataclass(frozen=True)
class CheckedTest:
    """What the model makes of each gap of a written test."""

    findings: tuple[check.Finding, ...]

    def to_frame(self) -> "DataFrame":
        """A row for each gap, with the keys of `clozework check --json` and `prompt`."""
        rows = (asdict(f) | {"prompt": f.before + BLANK + f.after} for f in self.findings)
        return display.frame(rows, [*(each.name for each in fields(check.Finding)), "prompt"])

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """How hard each gap is."""
        labels = [f"{each.number}. {each.answer} ({each.verdict})" for each in self.findings]
        shares = [100 * each.share for each in self.findings]
        return display.bars(labels, shares, "Would give the key without options (%)", ax)

    def _repr_html_(self) -> str:
        sound = sum(each.verdict == "sound" for each in self.findings)
        shown = ["number", "prompt", "answer", "verdict", "difficulty", "rivals", "replacements"]
        summary = f"{display.counted(len(self.findings), 'gap')}, {sound} sound."
        return display.html(self.to_frame()[[*shown, "notes"]], summary)


def check_test(test: str | Path, *, workspace: Workspace | None = None) -> CheckedTest:
    """Finds ambiguous gaps and doubtful keys in a test of your own: a file, or its text."""
    gaps = written_test.read_test(test) if _is_file(test) else written_test.parse_test(str(test))
    generator = shared_generator((workspace or Workspace()).path)
    with progress_bar() as progress:
        return CheckedTest(tuple(check.check_test(generator.tools, gaps, progress)))


def _is_file(source: str | Path) -> bool:
    """One line that ends like a file's name is one, so that a missing file is an error."""
    if isinstance(source, Path):
        return True
    if "\n" in source or len(Path(source).name.encode(errors="replace")) > _LONGEST_FILE_NAME:
        return False
    return Path(source).suffix[1:].isalnum() or ("/" in source and Path(source).is_file())


def _gapped(pairs: "Iterable[tuple[str, str]] | DataFrame") -> Iterator[Item]:
    from pandas import DataFrame

    if isinstance(pairs, DataFrame):
        if not {"sentence", "answer"} <= set(pairs.columns):
            raise ClozeworkError("The table needs the columns `sentence` and `answer`.")
        pairs = zip(pairs["sentence"], pairs["answer"], strict=True)
    for number, pair in enumerate(pairs, 1):
        match pair if isinstance(pair, str) or not isinstance(pair, Iterable) else tuple(pair):
            case (str(sentence), str(answer)):
                yield gapped_item(sentence, answer)
            case _:
                raise ClozeworkError(
                    f"Pair {number} is {pair!r:.80}. Give a list of sentences with their "
                    f'answers, such as [("We drank {BLANK}.", "tea")].'
                )


def _scored(items: list[Item], settings: Settings, columns: tuple[str, ...]) -> "DataFrame":
    passes = method_named(settings.method).passes
    rows = (
        item.to_dict()
        | {
            "passes": passes(item, settings),
            "guesses": tuple(guess.word for guess in item.guesses),
            "source": item.credit.source,
        }
        for item in items
    )
    return display.frame(rows, columns).astype({"score": float, "rank": "Int64", "passes": bool})
