"""Drafts, sets and the editing of items."""

from clozework.sets.editing import Edit
from clozework.sets.store import APPROVED, Sets

__all__ = ["APPROVED", "Edit", "Sets"]
