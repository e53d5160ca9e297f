"""Where the shipped data and notebooks are, and marks that change when they do."""

from hashlib import blake2b
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries both folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"


def digest(*files: Path) -> str:
    """For a cache's keys: it changes with any of the code or data that a result depends on."""
    content = b"".join(file.read_bytes().replace(b"\r\n", b"\n") for file in files)
    return blake2b(content, digest_size=4).hexdigest()
