"""Open corpora, fetched from their publishers."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from clozework.corpus import readers
from clozework.corpus.excerpt import Excerpt, Material
from clozework.database import DRAFT_PREFIX
from clozework.errors import ClozeworkError
from clozework.items import Credit
from clozework.progress import Progress

LARGEST_DOWNLOAD = 2_000_000_000
_TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class Corpus:
    name: str
    label: str
    summary: str
    credit: Credit
    url: str
    signature: bytes  # how the file begins
    sha256: str = ""  # empty where the publisher rebuilds the file

    def material(self, progress: Progress) -> Material:
        excerpts = self._excerpts(progress)
        return Material(self.name, excerpts, origin=f"clozework:{self.name}", credit=self.credit)

    def _excerpts(self, progress: Progress) -> Iterator[Excerpt]:
        with TemporaryDirectory(prefix=DRAFT_PREFIX) as folder:
            path = Path(folder, self.url.rpartition("/")[2])
            self._download(path, progress)
            yield from readers.read_excerpts(path)

    def _download(self, path: Path, progress: Progress) -> None:
        import requests
        import truststore

        truststore.inject_into_ssl()  # a school's filter signs with a certificate of its own
        # Wikimedia and others refuse a library's default name.
        agent = f"clozework/{version('clozework')} requests/{requests.__version__}"
        digest, done = sha256(), 0
        try:
            with (
                requests.get(
                    self.url, headers={"User-Agent": agent}, stream=True, timeout=_TIMEOUT_SECONDS
                ) as response,
                path.open("wb") as file,
            ):
                if not response.ok:
                    raise self._failed(
                        f"the site answered {response.status_code} {response.reason}"
                    )
                total = int(response.headers.get("Content-Length", 0)) or None
                for chunk in response.iter_content(1 << 16):
                    done += file.write(chunk)
                    digest.update(chunk)
                    if done > LARGEST_DOWNLOAD:
                        raise self._failed(f"it is larger than {LARGEST_DOWNLOAD // 10**9} GB")
                    progress(f"Downloading {self.label}", done, total)
        except requests.exceptions.SSLError as error:
            raise self._failed("this computer does not trust the site's certificate") from error
        except requests.RequestException as error:
            cut = done or isinstance(error, requests.exceptions.ChunkedEncodingError)
            cause = "the connection was cut" if cut else "the site could not be reached"
            raise self._failed(cause) from error
        with path.open("rb") as saved:
            if saved.read(len(self.signature)) != self.signature:
                raise self._failed("the site sent a web page or an empty file instead")
        if self.sha256 and digest.hexdigest() != self.sha256:
            raise self._failed("the file is not the one that was published")

    def _failed(self, cause: str) -> ClozeworkError:
        return ClozeworkError(
            f"{self.label} could not be downloaded: {cause}. The library is unchanged. "
            f"Try again later, or save {self.url} with a browser and add that file."
        )


CORPORA = {
    corpus.name: corpus
    for corpus in (
        Corpus(
            name="tatoeba",
            label="Tatoeba",
            summary="Everyday sentences written by volunteers, mostly at the lower levels.",
            credit=Credit("Tatoeba", "", "CC BY 2.0 FR", "https://tatoeba.org"),
            url="https://downloads.tatoeba.org/exports/per_language/eng/"
            "eng_sentences_detailed.tsv.bz2",
            signature=b"BZh",
        ),
        Corpus(
            name="simplewiki",
            label="Simple English Wikipedia",
            summary="241,787 encyclopedia articles in plain English. A download of 157 MB.",
            credit=Credit(
                "Simple English Wikipedia", "", "CC BY-SA 3.0", "https://simple.wikipedia.org"
            ),
            url="https://huggingface.co/datasets/wikimedia/wikipedia/resolve/"
            "b04c8d1ceb2f5cd4588862100d08de323dccfbaa/20231101.simple/train-00000-of-00001.parquet",
            signature=b"PAR1",
            sha256="31bded16768a47c286becd292079122f5d7d4397a17b87d4250a00ccd581e6f0",
        ),
    )
}
