"""The nine-level CEFR scale."""

from clozework.errors import unknown

LEVELS = ("A1", "A2", "A2+", "B1", "B1+", "B2", "B2+", "C1", "C2")
BANDS = ("A1", "A2", "B1", "B2", "C1", "C2")


def parse_level(text: str) -> str:
    level = text.strip().upper()
    if level not in LEVELS:
        raise unknown("level", text, LEVELS)
    return level


def band(level: str) -> int:
    """From 0 for A1 to 5 for C2. A plus level is in the band that it is named after."""
    return BANDS.index(level[:2])
