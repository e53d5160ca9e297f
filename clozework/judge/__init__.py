"""One question, asked by everything: how well does each word fit this gap?"""

from clozework.judge.judge import Assessment, Judge

__all__ = ["Assessment", "Judge"]
