"""Parts of the workbench for notebooks. They take data and expose traits, and store nothing."""

from clozework.widgets.downloads import DownloadButton
from clozework.widgets.judging import Judge, SideBySide
from clozework.widgets.live import Live
from clozework.widgets.methods import MethodPicker
from clozework.widgets.words import Words

__all__ = ["DownloadButton", "Judge", "Live", "MethodPicker", "SideBySide", "Words"]
