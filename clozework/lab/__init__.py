"""The experiments of Rasmus (2021) and of Zhou, Xu and Yang (2019). Nothing else imports it."""

from importlib.util import find_spec

from clozework.errors import ClozeworkError


def require_extra() -> None:
    """Called first, so that a missing library does not end a run after hours of training."""
    if find_spec("textblob") is None:
        raise ClozeworkError(
            "The lab is an extra, and is not installed. In clozework's folder, run "
            '`pip install ".[lab]"`, or use `python start.py lab`, which sets it up.'
        )
